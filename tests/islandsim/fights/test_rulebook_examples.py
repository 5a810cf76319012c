"""Every roll and fight that the rulebook works through."""

import pytest

from island_table import PASS, A, B, card, fighter, one_roll, play, rows_of, variant_of
from islandsim.content.roster import BUNDLED_ROSTER
from islandsim.content.variant import Variant

CROCODILE = ("", "3 damage on 1/3/5")
BLACKBEARD = ("block ability 1", "3 damage on 3+")
LUFFY = ("add 1 to dice", "3 damage on 4+")
GEAR_2, MORIA = ("", "3 damage on 5+"), ("", "enemy loses 1 die")
ROLLS = {
    "sixes that match no ability deal one each": ([6, 6, 6, 6], CROCODILE, (), 4, 6, 4),
    "ability damage ignores the defence": ([1, 3, 5, 6], CROCODILE, (), 4, 6, 10),
    "ability damage replaces the ordinary hit": ([3, 3, 4, 5, 6, 6], BLACKBEARD, (), 6, 5, 18),
    "a blocked ability adds nothing": ([1, 2, 3, 4, 5, 6], LUFFY, BLACKBEARD, 6, 6, 9),
    "without abilities only the six scores": ([1, 2, 3, 4, 5, 6], (), BLACKBEARD, 6, 6, 1),
    "without abilities fives and sixes score": ([1, 2, 5, 5, 5, 6], (), LUFFY, 6, 5, 4),
    "the seven printed dice would deal more than the book says": ([2, 3, 4, 5, 6, 6, 6], LUFFY, (), 7, 6, 18),
    "six of the seven printed dice give the book's sum": ([2, 3, 4, 5, 6, 6], LUFFY, (), 6, 6, 15),
    "so do all seven with nothing added": ([2, 3, 4, 5, 6, 6, 6], ("", LUFFY[1]), (), 7, 6, 15),
    "Sanji deals two a die": ([4, 5, 5, 6], ("2 damage on 3+",), (), 4, 6, 8),
    "Moria takes away a die": ([1, 4, 5, 6], GEAR_2, MORIA, 5, 6, 6),
    "Moria takes it away again": ([4, 5, 6, 6], GEAR_2, MORIA, 5, 6, 9),
    "Fujitora without abilities must reach the defence": ([1, 2, 3, 5, 5, 6], (), (), 6, 5, 3),
    "added pips stop at six": ([1, 3, 3, 4, 6], ("3 damage on 5+", "add 2 to dice"), (), 5, 4, 12),
    "ability damage and ordinary hits add up": (
        [1, 1, 3, 4, 6, 6], ("enemy loses 2 defence", "3 damage on 1/3/4/5"), (), 6, 5, 14,
    ),
    "an added pip lifts a three into the ability": ([1, 3, 4, 5, 5, 6], LUFFY, (), 6, 5, 15),
    "a forced reroll stands, even if it is better": (
        [1, 3, 4, 5, 5, 6, 3, 3, 4, 5, 5, 5], LUFFY, ("enemy rerolls all",), 6, 5, 18,
    ),
}  # fmt: skip
CAPTAINS, THIRD_FORM = ("Blackbeard", "Luffy (New World)"), (1, 3)
ALL_HIGH = [3, 3, 4, 5, 6, 6]


@pytest.fixture(scope="module")
def book():
    return Variant.read()


def book_with(*fighters, **more):
    bundled = [{key: cell for key, cell in row.items() if key != "notes"} for row in rows_of(BUNDLED_ROSTER)]
    return variant_of(*bundled, *fighters, **more)


@pytest.mark.parametrize("example", ROLLS)
def test_roll(example):
    faces, attacker, defender, dice, defence, damage = ROLLS[example]
    assert one_roll(faces, attacker, defender, dice, defence) == damage


def test_blackbeard_wins_with_one_roll_of_exactly_luffys_energies(book):
    played = play(book, CAPTAINS, dice=(ALL_HIGH, ()), opening=THIRD_FORM)
    assert (played.forms[B], played.winner, played.rounds, played.left) == ("Luffy (New World)@3+", A, 1, [19, 0])


def test_luffy_dodges_with_observation_and_wins_with_armament(book):
    hands = ["10 damage"], ["Observation Haki", "Armament Haki"]
    choices = [PASS, "10 damage"], ["Observation Haki", PASS, "Armament Haki"]
    played = play(book, CAPTAINS, hands, (ALL_HIGH, [1, 2, 3, 4, 5, 6]), choices, THIRD_FORM)
    assert played.hits == [(A, 9), (B, 10), (A, 11)]
    assert (played.winner, played.left[B], played.unspent) == (B, 8, [[], []])


def test_vanity_lifts_blackbeards_block_for_a_round_but_akainu_wins(book):
    dice = [1, 2, 5, 5, 5, 6], [2, 3, 4, 5, 6, 6]
    played = play(book, CAPTAINS, (["Akainu"], ["Vanity"]), dice, ([PASS, "Akainu"], ()), THIRD_FORM)
    assert played.hits == [(B, 4), (A, 15), (B, 14)]
    assert (played.winner, played.wounds[A], played.left[B]) == (A, 15, 0)


def test_hogback_cannot_use_observation_and_falls_to_sanji():
    variant = book_with(fighter("Hogback", initiative=6, energies=7))
    played = play(variant, ("Sanji", "Hogback"), ((), ["Observation Haki"]), ([4, 5, 5, 6], ()))
    assert (played.winner, played.wounds, played.plays) == (A, [0, 8], [])


def test_gear_2_counters_morias_card_and_wins_unhurt(book):
    dice = [1, 4, 5, 6, 4, 5, 6, 6], ()
    played = play(book, ("Luffy", "Moria"), (["Counter"], ["3 Sword Technique"]), dice, opening=(4, 1))
    assert played.plays == [(B, "3 Sword Technique"), (A, "Counter")]
    assert (played.hits, played.winner) == ([(B, 6), (B, 9)], A)


def test_seastone_holds_fujitora_for_one_round_only():
    variant = book_with(more_cards=[card("King Haki", "attack", "20 damage", needs="king")])
    hands = ["Seastone"], ["King Haki", "Observation Haki"]
    dice = [1, 3, 3, 4, 6], [1, 2, 3, 5, 5, 6, 1, 1, 3, 4, 6, 6]
    played = play(variant, ("Zoro (New World)", "Fujitora"), hands, dice, ((), [PASS]), wounds=(13 - 9, 0))
    assert played.plays == [(A, "Seastone"), (B, "Observation Haki")]
    assert (played.hits, played.winner, played.unspent[B]) == ([(A, 3), (A, 14)], B, ["King Haki"])


def test_doflamingo_forces_a_reroll_that_knocks_him_out():
    # The book does not say what his Awakening does. He falls before it could be played.
    variant = book_with(more_cards=[card("Awakening", "attack", "20 damage")])
    dice = [1, 3, 4, 5, 5, 6, 3, 3, 4, 5, 5, 5], ()
    names, hands = ("Luffy (New World)", "Doflamingo"), ((), ["Awakening", "Fear"])
    played = play(variant, names, hands, dice, opening=(4, 1), wounds=(18 - 12, 0))
    assert (played.hits, played.winner, played.left[A], played.plays) == ([(B, 18)], A, 12, [])
