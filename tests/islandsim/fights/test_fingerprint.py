"""A regression fingerprint: the hashes come from the code itself, and say nothing of whether it is right.

They show that a speed-up changes no fight, so that saved results repeat. A commit that changes one must say why.
"""

import hashlib
import itertools

import pytest

from island_table import EXAMPLE_ROSTER, card, fighter, variant_of
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.fights.match import FightRow
from islandsim.studies.pairs import Pair

FIGHTS = 1500
SECOND_READINGS = {
    "knockout": "below_zero",
    "initiative_from": "base",
    "damage_card": "with_dice",
    "weakness_window": "first_round",
    "card_limit": "shared",
    "counter_stops": "cards_and_dice",
}
ODD_FIGHTERS = (
    fighter("A", "reroll all and reroll 2 dice", "4 damage on 5+", attack=8, energies=30, haki="armament/observation"),
    fighter("A", "dodge 2 dice", "2 damage on 1/3", transformation=4, attack=14, energies=33, weaknesses="fear"),
    fighter("B", "enemy rerolls any", "take 2 less damage", attack=7, energies=24, weaknesses="?", haki="observation"),
    fighter("C", "enemy rerolls all and block ability 2", "3 damage on 6", attack=3, energies=19, initiative=10),
    fighter("D", defence=7, energies=12, haki="armament", weaknesses="fear/greed"),
    fighter("E", defence=7, energies=25, weaknesses="?"),
)
ODD_CARDS = (
    card("Blow", "attack", "9 damage", 3),
    card("Haki", "attack", "7 armament damage", 2, needs="armament"),
    card("Great Haki", "attack", "12 armament damage", 1, needs="armament"),
    card("Dice", "attack", "roll 2 more dice", 2),
    card("Pips", "attack", "add 1 to dice", 2),
    card("Counter", "defence", "cancel an attack card", 3),
    card("Sight", "defence", "cancel anything", 3, needs="observation"),
    card("Heal", "defence", "heal 5", 2),
    card("Flee", "defence", "flee", 1),
    card("Fear", "weakness", "exploit fear for 2 rounds", 2),
    card("Greed", "weakness", "exploit greed for 1 round", 1),
)
FULL_HAND = (*(each["name"] for each in ODD_CARDS), "Blow")
FEW = ("Blackbeard", "Luffy (New World)", "Zoro (New World)", "Moria", "Doflamingo", "Crocodile", "Kaido")


def examples():
    variant = Variant.read(EXAMPLE_ROSTER)
    return variant, variant.fighters


def bundled(**settings):
    both = {f"Luffy (New World){form}.ability1": "reroll all and enemy rerolls any" for form in ("", "@2+")}
    return Variant.read().changed((both | settings).items()), FEW  # plain phrases only


def odd(**settings):
    return variant_of(*ODD_FIGHTERS, cards=ODD_CARDS, **settings), "ABCDE"


CASES = {
    "examples": examples,
    "bundled": bundled,
    "bundled, other rulings": lambda: bundled(**SECOND_READINGS),
    "bundled, two cards": lambda: bundled(cards_per_fight=2, card_limit="shared", counter_stops="cards_and_dice"),
    "odd": lambda: odd(round_limit=300),
    "odd, other rulings": lambda: odd(round_limit=300, cards_per_fight=24, **SECOND_READINGS),
    "odd, cut short": lambda: odd(round_limit=3, cards_per_fight=1),
}
FINGERPRINTS = {
    "examples": "eda42418 ed7e040e b0dd19a9 5d7c1c8d e25afefc",
    "bundled": "6de3728e e37b401f 37b2f4c8 0348b9d4 73f760ac",
    "bundled, other rulings": "a31ec044 e9bc6551 df0e0c43 b4bf3e5c 900559e6",
    "bundled, two cards": "6de3728e 311fd16b 2b583463 6821b114 06406a20",
    "odd": "58bac895 dcd8781e 54c9d08d 3ebe3997 ecd86696",
    "odd, other rulings": "3e2abdd1 5e9384b6 54f9cba7 cbc748a2 e2e2fd8d",
    "odd, cut short": "1aec7e7e a72a2397 f042d8ce 1af460e1 93d4a586",
}


def fingerprints(case):
    """Without cards; dealt, eager and careful; then with a fixed hand and wounds against a dealt one, each way."""
    variant, names = CASES[case]()
    held = FULL_HAND if case.startswith("odd") else ("Akainu", "10 damage", "Counter", "Observation Haki", "Seastone")
    ways = [
        ({"hand": ()}, {"hand": ()}),
        *(({"hand": None, "card_play": play},) * 2 for play in ("eager", "careful")),
        ({"hand": held, "card_play": "careful", "wounds": 3}, {"hand": None, "card_play": "eager"}),
        ({"hand": (), "card_play": "eager"}, {"hand": held, "card_play": "careful"}),
    ]
    hashes = []
    for way in ways:
        digest = hashlib.blake2b(digest_size=4)
        for key, pair in enumerate(itertools.combinations_with_replacement(names, 2)):
            setup = Pair([Combatant(name, **each) for name, each in zip(pair, way, strict=True)]).setup(variant.packer)
            rows = FightRow.array(FIGHTS)
            setup.kernel(setup.packed, key, 0, rows)
            for field in ("ends", "rounds", "out_of_rounds", "energies_left"):
                digest.update(rows[field].astype("<i4").tobytes())
        hashes.append(digest.hexdigest())
    return " ".join(hashes)


@pytest.mark.parametrize("case", CASES)
def test_fixed_seeds_give_the_fights_that_they_always_gave(case):
    assert fingerprints(case) == FINGERPRINTS[case]
