"""Every kind of card, chains of answers, the rulings about cards, and eager play."""

import itertools

import pytest

from island_table import NOBODY, PASS, A, B, card, fighter, play, variant_of
from islandsim.fights import events

HAKI = "armament/observation"
ARMAMENT, OBSERVATION, COUNTER, TEN = "Armament Haki", "Observation Haki", "Counter", "10 damage"
MORE_CARDS = [
    card("Armament 12", "attack", "12 armament damage", needs="armament"),
    card("Armament 13", "attack", "13 armament damage", needs="armament"),
    card("Long Fear", "weakness", "exploit fear for 2 rounds"),
    card("Royal", "attack", "7 damage", needs="king"),
    card("Flag", "attack", "7 damage", crew="Dawn"),
]
MISSES = [1], [1]


def duel(a=None, b=None, **settings):
    usual = {"haki": HAKI, "weaknesses": "fear"}
    fighters = fighter("A", **usual | (a or {})), fighter("B", **usual | (b or {}))
    return variant_of(*fighters, more_cards=MORE_CARDS, **{"round_limit": 1, **settings})


def cards_played(played):
    return [name for _, name in played.plays]


def test_a_damage_card_ignores_defence_and_abilities():
    shielded = duel(b={"defence": 9, "ability1": "dodge 5 dice and take 9 less damage"})
    assert play(shielded, hands=([TEN], ())).dealt_by(A) == [10]


@pytest.mark.parametrize(
    ("reading", "answers", "damage"),
    [
        ("instead_of_dice", [], [10]),
        ("instead_of_dice", [COUNTER], []),
        ("with_dice", [], [10, 1]),
        ("with_dice", [COUNTER], [1]),
    ],
)
def test_damage_card(reading, answers, damage):
    assert play(duel(b={"defence": 1}, damage_card=reading), hands=([TEN], answers)).dealt_by(A) == damage


@pytest.mark.parametrize(
    ("name", "figures", "usable"),
    [
        (ARMAMENT, {"haki": "armament"}, True),
        (ARMAMENT, {"haki": "observation/king"}, False),
        ("Akainu", {"haki": "observation/king"}, True),
        ("Akainu", {"haki": "armament/observation/king"}, True),
        ("Akainu", {"haki": "armament"}, False),
        ("Royal", {"haki": "king"}, True),
        ("Royal", {}, False),
        ("Flag", {"crew": "DAWN"}, True),
        ("Flag", {"crew": "Dusk"}, False),
        ("Flag", {}, False),
        ("Fear", {}, True),
        ("Greed", {}, False),
    ],
)
def test_what_a_card_needs(name, figures, usable):
    played = play(duel(a=figures), hands=([name], ()))
    assert (cards_played(played), played.unspent[A]) == (([name], []) if usable else ([], [name]))


@pytest.mark.parametrize(
    ("mine", "theirs", "chain", "damage"),
    [
        ([TEN], [COUNTER], [TEN, COUNTER], 0),
        ([TEN], [OBSERVATION], [TEN, OBSERVATION], 0),
        ([TEN, OBSERVATION], [COUNTER], [TEN, COUNTER, OBSERVATION], 10),
        ([TEN, OBSERVATION, COUNTER], [OBSERVATION], [TEN, OBSERVATION], 0),
        ([TEN, COUNTER], [COUNTER], [TEN, COUNTER], 0),
        ([TEN, OBSERVATION], [COUNTER, OBSERVATION], [TEN, COUNTER, OBSERVATION], 10),
        ([TEN], ["Armament 13"], [TEN], 10),
        ([ARMAMENT], [ARMAMENT], [ARMAMENT], 11),
        ([ARMAMENT], ["Armament 13", "Armament 12", COUNTER], [ARMAMENT, "Armament 12"], 0),
        ([ARMAMENT, COUNTER], ["Armament 12"], [ARMAMENT, "Armament 12", COUNTER], 11),
        ([ARMAMENT, COUNTER], ["Armament 12", OBSERVATION], [ARMAMENT, "Armament 12", COUNTER, OBSERVATION], 0),
    ],
)
def test_chains_of_answers(mine, theirs, chain, damage):
    played = play(duel(b={"energies": 1}), hands=(mine, theirs))
    first_attack = list(zip(itertools.cycle((A, B)), chain))
    assert played.plays[: len(chain)] == first_attack
    assert sum(played.dealt_by(A)) == damage
    # Whatever follows is B's own attack.
    later = [event.what for event in played.events if event.what in (events.PLAYS, events.ANSWERS)][len(chain) :]
    assert later[:1] in ([], [events.PLAYS])


def test_armament_outbids_armament_and_deals_only_the_first_cards_damage():
    played = play(duel(), hands=([ARMAMENT, "Armament 13"], ["Armament 12"]), dice=((), [1]), choices=([ARMAMENT], ()))
    assert (cards_played(played), played.wounds) == ([ARMAMENT, "Armament 12", "Armament 13"], [0, 11])


@pytest.mark.parametrize(
    ("reading", "mine", "theirs", "face", "chain", "wounds"),
    [
        ("cards", [], [OBSERVATION], 6, [OBSERVATION], 0),
        ("cards", [], [OBSERVATION], 1, [], 0),
        ("cards", [], [COUNTER], 6, [], 1),
        ("cards_and_dice", [], [COUNTER], 6, [COUNTER], 0),
        ("cards_and_dice", [], [OBSERVATION, COUNTER], 6, [COUNTER], 0),
        ("cards_and_dice", [OBSERVATION], [COUNTER], 6, [COUNTER, OBSERVATION], 1),
    ],
)
def test_counter_stops(reading, mine, theirs, face, chain, wounds):
    played = play(duel(counter_stops=reading), hands=(mine, theirs), dice=([face], [1]))
    assert (cards_played(played), played.wounds[B]) == (chain, wounds)


@pytest.mark.parametrize(
    ("hand", "answers", "window", "damage"),
    [
        (["Fear"], [], "any_round", [1, 5, 5, 5]),
        (["Long Fear"], [], "any_round", [1, 1, 5, 5]),
        (["Fear", "Long Fear"], [], "any_round", [1, 1, 1, 5]),
        (["Fear", "Long Fear"], [], "first_round", [1, 1, 5, 5]),
        (["Fear"], [COUNTER], "any_round", [1, 5, 5, 5]),
        (["Fear", "Fear"], [OBSERVATION], "any_round", [5, 1, 5, 5]),
    ],
)
def test_how_long_weakness_cards_last(hand, answers, window, damage):
    variant = duel(b={"ability1": "5 damage on 6"}, round_limit=4, weakness_window=window)
    assert play(variant, hands=(hand, answers), dice=([1] * 4, [6] * 4)).dealt_by(B) == damage


def test_a_weakness_card_turns_off_defensive_abilities_and_blocks_but_not_cards():
    variant = duel({"ability1": "5 damage on 6"}, {"ability1": "block ability 1", "ability2": "dodge 1 die"})
    assert play(variant, hands=(["Fear"], [ARMAMENT]), dice=([6], ())).hits == [(B, 5), (A, 11)]


def test_the_first_attackers_weakness_card_is_settled_first():
    played = play(duel(b={"initiative": 99}), hands=(["Fear"], ["Fear"]))
    assert played.plays == [(B, "Fear"), (A, "Fear")]


def test_an_unknown_weakness_is_drawn_anew_for_each_fight():
    variant, hand = duel(b={"weaknesses": "?"}), ["Vanity", "Treasure", "Greed", "Naivety", "Fear", "Seastone"]
    fights = [play(variant, hands=(hand, ()), game=game) for game in range(60)]
    assert {name for played in fights for name in cards_played(played)} == set(hand)
    for played in fights:
        assert f"Weakness, drawn for this fight: {cards_played(played)[0].lower()}." in played.story


@pytest.mark.parametrize(
    ("boosts", "answers", "faces", "damage"),
    [
        (["More Dice"], [], [6, 6, 6, 6], [3, 1]),
        (["Better Dice"], [], [3, 3], [1, 0]),
        (["More Dice", "Better Dice"], [], [3, 3, 3, 3], [3, 0]),
        (["More Dice"], [COUNTER], [6, 6], [1, 1]),
    ],
)
def test_a_boost_serves_one_roll(boosts, answers, faces, damage):
    played = play(duel(round_limit=2), hands=(boosts, answers), dice=(faces, ()))
    assert (played.dealt_by(A), played.thrown[A]) == (damage, len(faces))


@pytest.mark.parametrize(
    ("before", "answers", "choices", "after"),
    [(5, [], [], 0), (4, [], [], 4), (4, [], ["Heal"], 0), (7, [COUNTER], [], 2), (7, [OBSERVATION], [], 7)],
)
def test_healing(before, answers, choices, after):
    played = play(duel(), hands=(["Heal"], answers), dice=MISSES, choices=(choices, ()), wounds=(before, 0))
    assert played.wounds[A] == after


def test_a_flight_is_a_draw_unless_it_is_cancelled():
    fled = play(duel(), hands=(["Flee"], ()), choices=(["Flee"], ()))
    assert (fled.winner, fled.ending, fled.thrown) == (NOBODY, "flight", [0, 0])
    held = play(duel(b={"energies": 1}), hands=(["Flee"], [OBSERVATION]), dice=([6], ()), choices=(["Flee"], ()))
    assert held.winner == A


def test_eager_never_flees():
    played = play(duel(round_limit=1000), hands=(["Flee"], ()), wounds=(49, 0))
    assert (played.ending, played.unspent[A]) == ("knockout", ["Flee"])


def test_eager_attacks_with_its_highest_card_and_armament_last_among_equals():
    played = play(duel(round_limit=4), hands=([TEN, "Armament 12", "3 Sword Technique", "Akainu"], ()))
    assert cards_played(played) == ["Akainu", "3 Sword Technique", "Armament 12", TEN]


@pytest.mark.parametrize(
    ("settings", "plays"),
    [
        ({}, [5, 5]),
        ({"cards_per_fight": 2}, [2, 2]),
        ({"cards_per_fight": 0}, [0, 0]),
        ({"card_limit": "shared"}, [3, 2]),
    ],
)
def test_the_card_limit_counts_answers_and_cancelled_cards(settings, plays):
    played = play(duel(round_limit=9, **settings), hands=([TEN] * 6, [COUNTER] * 6))
    assert [sum(side == who for who, _ in played.plays) for side in (A, B)] == plays


def test_a_card_that_the_rules_do_not_allow_is_not_played():
    played = play(duel(), hands=([TEN], [COUNTER, "Flee"]), choices=((), ["Flee", PASS]))
    assert (cards_played(played), played.wounds[B]) == ([TEN], 10)


@pytest.mark.parametrize(
    ("hand", "rounds"),
    [([OBSERVATION, COUNTER, "Flee", "Heal", "Greed"], 0), ([TEN, TEN], 2), (["Long Fear"], 2), (["Better Dice"], 1)],
)
def test_a_draw_waits_only_for_cards_that_would_be_played(hand, rounds):
    played = play(duel({"defence": 7}, {"defence": 7}, round_limit=1000), hands=(hand, ()))
    assert (played.ending, played.rounds) == ("stalemate", rounds)


def test_card_play_does_not_depend_on_the_hidden_hand():
    """Until B shows a card, A must do just what it does against an empty hand."""
    variant, hand = duel(round_limit=9), ["Fear", "Heal", TEN, ARMAMENT, "More Dice", OBSERVATION]

    def until_b_plays(theirs):
        log = play(variant, hands=(hand, theirs), wounds=(6, 0), choices=((), [PASS] * 3 * bool(theirs))).events
        seen = [event for event in log if event.what != events.HOLDS]
        return list(itertools.takewhile(lambda e: e.who == A or e.what not in (events.PLAYS, events.ANSWERS), seen))

    alone = until_b_plays(())
    for theirs in ([OBSERVATION], [COUNTER, OBSERVATION], ["Armament 13", COUNTER], ["Akainu"]):
        seen = until_b_plays(theirs)
        assert seen == alone[: len(seen)]
        assert sum(event.what == events.PLAYS for event in seen) >= 3
