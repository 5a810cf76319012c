"""Exact odds against values from an independent calculation, hand sums and icepool."""

import itertools
import threading

import pytest

from icepool_fight import chance_to_win
from island_table import EXAMPLE_ROSTER, card, fighter, rows_of, variant_of
from islandsim.content.conditions import Conditions
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.exact.solver import solve_fight
from islandsim.fights.match import FightRow, Match
from islandsim.studies.pairs import Pair
from simcore.run.budget import TooLargeError

NAMES = ("Aster", "Birch", "Cobalt", "Dune")
WITHOUT_CARDS = """0.5000 0.5664 0.4061 0.5060  0.4336 0.5000 0.0502 0.7627
                   0.5939 0.9498 0.5000 0.9998  0.4940 0.2373 0.0002 0.5000"""
DEALT = """0.500000 0.682188 0.516004 0.718902  0.317812 0.500000 0.150887 0.632524
           0.483996 0.849113 0.500000 0.935802  0.281098 0.367476 0.064198 0.500000"""
FULL_HANDS = ("Aster=Vanity,10 damage" + ",Observation Haki" * 4, "Cobalt=Counter,Greed,Greed,10 damage")
WINS, LOSSES, DRAWS = (FightRow.column("ends", end) for end in range(3))
ROUNDS, OUT_OF_ROUNDS, LEFT = map(FightRow.column, ("rounds", "out_of_rounds", "energies_left"))
# A hand that is never played takes a fight through the solver of cards without changing it.
BOTH_SOLVERS = pytest.mark.parametrize("hand", [(), ("Counter",)])


def first_wins(variant, a, b, cards="none", **conditions):
    pair = Pair.named(variant, (a, b), Conditions(cards, card_play="eager", **conditions))
    setup = pair.setup(variant.packer)
    return setup.solver(setup.packed)[pair.sides[0]]


def packed(variant, hand=(), enemy_hand=()):
    return variant.packer.match([Combatant("A", hand, "eager"), Combatant("B", enemy_hand, "eager")], Match)


@pytest.mark.parametrize(("cards", "table", "digits"), [("none", WITHOUT_CARDS, 4), ("dealt", DEALT, 6)])
def test_the_example_roster(cards, table, digits):
    variant = Variant.read(EXAMPLE_ROSTER)
    found = [f"{first_wins(variant, a, b, cards):.{digits}f}" for a, b in itertools.product(NAMES, NAMES)]
    assert found == table.split()


@pytest.mark.parametrize(("knockout", "chance"), [("at_zero", "0.973849362"), ("below_zero", "0.929245202")])
def test_blackbeard_against_luffys_strongest_form(knockout, chance):
    blackbeard = fighter("A", "block ability 1", "3 damage on 3+", initiative=18, attack=6, defence=6, energies=19)
    luffy = fighter("B", "add 1 to dice", "3 damage on 4+", initiative=16, attack=6, defence=5, energies=18)
    assert f"{first_wins(variant_of(blackbeard, luffy, knockout=knockout), 'A', 'B'):.9f}" == chance


def test_baroque_works_without_abilities():
    assert f"{first_wins(Variant.read(), 'Das Bones', 'Bentham', abilities=False):.9f}" == "0.977823039"
    assert f"{first_wins(Variant.read(), 'Bentham', 'Crocodile', abilities=False):.2e}" == "1.07e-06"


@pytest.mark.parametrize(
    ("hands", "limit", "chance"),
    [
        (("Aster=Armament Haki,Observation Haki", "Cobalt=Counter"), 5, "0.462081"),
        (("Aster=Armament Haki,Counter", "Aster=Armament 13,Observation Haki"), 5, "0.254519"),
        (("Aster=Vanity", "Cobalt="), 5, "0.581293"),
        (FULL_HANDS, 5, "0.503489"),
        (FULL_HANDS, 4, "0.057977"),
        (FULL_HANDS, 6, "0.724704"),
    ],
)
def test_fixed_hands(hands, limit, chance):
    stronger = card("Armament 13", "attack", "13 armament damage", needs="armament")
    variant = variant_of(*rows_of(EXAMPLE_ROSTER), more_cards=[stronger], cards_per_fight=limit)
    a, b = (hand.partition("=")[0] for hand in hands)
    assert f"{first_wins(variant, a, b, hands=hands):.6f}" == chance


@BOTH_SOLVERS
@pytest.mark.parametrize("wounds", [(0, 0), (4, 1)])
def test_a_fight_agrees_with_icepool(hand, wounds):
    a = fighter("A", "2 damage on 1/6", attack=3, defence=5, energies=9)
    match = packed(variant_of(a, fighter("B", "3 damage on 6", attack=4, defence=3, energies=8)), hand)
    match.starting_wounds[:] = wounds
    chance = chance_to_win((3, [2, 0, 1, 1, 1, 2], 9 - wounds[0]), (4, [0, 0, 0, 0, 1, 3], 8 - wounds[1]))
    assert solve_fight(match)[WINS] == pytest.approx(chance, rel=1e-12)


@BOTH_SOLVERS
def test_waiting_for_a_six(hand):
    means = solve_fight(packed(variant_of(fighter("A", defence=7), fighter("B", defence=6, energies=1)), hand))
    assert (means[WINS], means[LOSSES], means[DRAWS]) == (1, 0, 0)
    assert (means[ROUNDS], means[LEFT]) == pytest.approx((6, 50), rel=1e-12)


@BOTH_SOLVERS
@pytest.mark.parametrize("limit", [1, 3, 200])
def test_the_round_limit_is_met_exactly(hand, limit):
    variant = variant_of(fighter("A", defence=7, energies=1), fighter("B", defence=6, energies=1), round_limit=limit)
    means, no_six = solve_fight(packed(variant, hand)), (5 / 6) ** limit
    expected = [no_six, no_six, 6 * (1 - no_six)]
    assert [means[DRAWS], means[OUT_OF_ROUNDS], means[ROUNDS]] == pytest.approx(expected, rel=1e-12, abs=0)


@BOTH_SOLVERS
def test_a_stalemate_is_certain(hand):
    means = solve_fight(packed(variant_of(fighter("A", defence=7), fighter("B", defence=7)), hand))
    assert (means[WINS], means[LOSSES], means[DRAWS], means[ROUNDS], means[OUT_OF_ROUNDS]) == (0, 0, 1, 0, 0)


@BOTH_SOLVERS
def test_a_chance_too_small_for_a_float_is_still_a_chance(hand):
    a = fighter("A", attack=30, defence=6, energies=40)
    means = solve_fight(packed(variant_of(a, fighter("B", defence=2, energies=1)), hand))
    assert 0 < means[LOSSES] < 1e-100
    assert 1 - 1e-15 < means[WINS] < 1


def test_a_case_that_is_too_large_is_refused_before_solving():
    cards = [card(f"C{n}", "attack", f"{n} damage") for n in range(1, 13)]
    hand = tuple(each["name"] for each in cards)
    variant = variant_of(fighter("A", energies=999), fighter("B", energies=999), cards=cards)
    with pytest.raises(TooLargeError, match=r"too many different cards"):
        solve_fight.check(packed(variant, hand, hand))


def test_a_fight_with_cards_that_may_drag_on_to_a_distant_round_limit_is_refused():
    a = fighter("A", defence=7, attack=8)
    variant = variant_of(a, fighter("B", "dodge 7 dice", defence=6))
    with pytest.raises(TooLargeError, match=r"round limit of 100,000"):
        solve_fight(packed(variant, ("Counter",)))


def test_a_long_solving_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(KeyboardInterrupt):
        solve_fight(packed(variant_of(fighter("A", energies=999), fighter("B", energies=999)), ("Counter",)), stop)
