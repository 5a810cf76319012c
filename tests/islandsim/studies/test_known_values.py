"""Agreement with chances that were worked out exactly by an independent program."""

import itertools

import pytest

from island_table import EXAMPLE_ROSTER, assert_near, card, fight_keys, fighter, rows_of, variant_of
from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant
from islandsim.studies.matchups.study import Matchups
from simcore.run.budget import Budget

GAMES = 500_000
NAMES = ("Aster", "Birch", "Cobalt", "Dune")
PAIRS = list(itertools.combinations(NAMES, 2))
KNOWN = {
    "matchups_without_cards": [0.5664, 0.4061, 0.5060, 0.0502, 0.7627, 0.9998],
    "matchups": [0.682188, 0.516004, 0.718902, 0.150887, 0.632524, 0.935802],
}
FULL_HANDS = "Aster=Vanity,10 damage" + ",Observation Haki" * 4, "Cobalt=Counter,Greed,Greed,10 damage"


def first_wins(variant, a, b, conditions, games=GAMES):
    return fight_keys(variant, a, b, conditions, games)["fighters"][0]["win_rate"]


def test_the_example_roster_with_cards_and_without():
    keys = Matchups(conditions=Conditions(card_play="eager")).run(Variant.read(EXAMPLE_ROSTER), Budget(GAMES)).keys
    for key, chances in KNOWN.items():
        rates = {(row["fighter"], row["opponent"]): row["win_rate"] for row in keys[key]}
        assert len(keys[key]) == len(rates) == 12
        for pair, chance in zip(PAIRS, chances, strict=True):
            assert_near(rates[pair], chance, GAMES)
            assert_near(rates[pair[::-1]], 1 - chance, GAMES)


@pytest.mark.parametrize("cards", ["none", "dealt"])
@pytest.mark.parametrize("name", NAMES)
def test_a_fighter_is_level_with_itself(name, cards):
    assert_near(first_wins(Variant.read(EXAMPLE_ROSTER), name, name, Conditions(cards)), 0.5, GAMES)


@pytest.mark.parametrize(("knockout", "chance"), [("at_zero", 0.973849362), ("below_zero", 0.929245202)])
def test_blackbeard_against_luffys_third_form(knockout, chance):
    blackbeard = fighter("A", "block ability 1", "3 damage on 3+", initiative=18, attack=6, defence=6, energies=19)
    luffy = fighter("B", "add 1 to dice", "3 damage on 4+", initiative=16, attack=6, defence=5, energies=18)
    assert_near(
        first_wins(variant_of(blackbeard, luffy, knockout=knockout), "A", "B", Conditions("none")), chance, GAMES
    )


@pytest.mark.parametrize(
    ("a", "b", "chance", "games"),
    [("Das Bones", "Bentham", 0.977823039, GAMES), ("Bentham", "Crocodile", 1.07e-6, 10_000_000)],
)
def test_baroque_works_without_abilities(a, b, chance, games):
    rate = first_wins(Variant.read(), a, b, Conditions("none", abilities=False), games)
    assert rate.value > 0
    assert_near(rate, chance, games)


@pytest.mark.parametrize(
    ("hands", "limit", "chance"),
    [
        (("Aster=Armament Haki,Observation Haki", "Cobalt=Counter"), 5, 0.462081),
        (("Aster=Armament Haki,Counter", "Aster=Armament 13,Observation Haki"), 5, 0.254519),
        (("Aster=Vanity", "Cobalt="), 5, 0.581293),
        (FULL_HANDS, 5, 0.503489),
        (FULL_HANDS, 4, 0.057977),
        (FULL_HANDS, 6, 0.724704),
    ],
)
def test_fixed_hands(hands, limit, chance):
    stronger = card("Armament 13", "attack", "13 armament damage", needs="armament")
    variant = variant_of(*rows_of(EXAMPLE_ROSTER), more_cards=[stronger], cards_per_fight=limit)
    a, b = (hand.partition("=")[0] for hand in hands)
    assert_near(first_wins(variant, a, b, Conditions(hands=hands, card_play="eager")), chance, GAMES)


def test_the_mean_length_of_a_fight_is_that_of_waiting_for_a_six():
    variant = variant_of(fighter("A", defence=7), fighter("B", defence=6, energies=1))
    assert fight_keys(variant, "A", "B", games=GAMES)["rounds"].value == pytest.approx(6, abs=4 * (30 / GAMES) ** 0.5)


def test_cards_are_dealt_in_proportion_to_their_counts():
    cards = [
        card("Dud", "attack", "1 damage", 7),
        card("Gone", "attack", "9 damage"),
        card("Win", "attack", "9 damage", 3),
    ]
    variant = variant_of(fighter("A", energies=1), fighter("B", energies=9), cards=cards)
    assert_near(first_wins(variant, "A", "B", Conditions()), 0.3, GAMES)
