"""The solver against the sampler, for any roster, decks, hands, wounds and rulings."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

import random_rules
from island_table import card, fighter, variant_of
from islandsim.content.packing import Combatant, Packer
from islandsim.exact.solver import solve_fight
from islandsim.fights.card_play import CARD_PLAYS
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.fights.records import DECKS, Rules
from simcore.inputs.settings import RULINGS, declared_in
from simcore.run.budget import TooLargeError

FIGHTS, SCRIPTED_MATCHES = 40_000, 30
PLAYERS = pytest.mark.parametrize("card_plays", [*((play, play) for play in CARD_PLAYS), CARD_PLAYS[:2]], ids="-".join)
ABILITIES = [
    "2 damage on 1", "3 damage on 4+", "5 damage on 6", "4 damage on 2/5", "add 1 to dice", "reroll all",
    "reroll 2 dice", "enemy rerolls all", "enemy rerolls any", "enemy loses 1 die", "enemy loses 2 defence",
    "dodge 1 die", "take 1 less damage", "block ability 1", "block ability 2", "roll 1 more die",
]  # fmt: skip
EFFECTS = [
    "3 damage", "7 damage", "4 armament damage", "7 armament damage", "cancel an attack card", "cancel anything",
    "cancel anything", "exploit fear for 1 round", "exploit greed for 1 round", "exploit fear for 3 rounds",
    "roll 2 more dice", "add 1 to dice", "heal 3", "flee",
]  # fmt: skip


def random_variant(luck):
    """Drawn evenly, since a fight tests little unless both sides have a chance and cards to play."""
    rows = [
        fighter(
            name,
            *(" and ".join(luck.sample(ABILITIES, luck.randint(0, 2))) for _ in range(2)),
            transformation=number,
            initiative=luck.randint(0, 1),
            attack=luck.randint(1, 5),
            defence=luck.choice([2, 3, 4, 4, 5, 5, 6, 7]),
            energies=luck.randint(4, 12),
            haki=luck.choice(["", "king", "armament/observation"]),
            weaknesses=luck.choice(["", "fear", "fear/greed", "?"]),
            crew=luck.choice(["", "Dawn"]),
        )
        for name in "AB"
        for number in ["", *luck.sample("23456", luck.randint(0, 1))]
    ]
    needs = [{}] * 6 + [{"needs": "king"}, {"needs": "2 haki"}, {"crew": "Dawn"}]
    cards = [
        card(f"C{n}", luck.choice(DECKS), luck.choice(EFFECTS), luck.randint(0, 3), **luck.choice(needs))
        for n in range(luck.randint(1, 8))
    ]
    rules = {
        each.name: luck.choice(each.allowed.values) for each in declared_in(Rules).values() if each.group == RULINGS
    }
    limits = {"cards_per_fight": luck.choice([0, 1, 2, 3, 5, 5]), "round_limit": luck.choice([3, 100_000, 100_000])}
    return variant_of(*rows, cards=cards, **rules, **limits)


def random_match(luck, card_plays):
    variant = random_variant(luck)
    return _dealt(luck, variant.packer, variant.cards, card_plays, most_cards=5)


def scripted_match(luck, card_plays):
    """Few energies, so that the states stay few and a small fault in a rule moves the odds far."""
    variant = random_variant(luck)

    def scripted(form):
        abilities = tuple(random_rules.ability(luck) if luck.random() < 0.7 else each for each in form.abilities)
        return replace(form, abilities=abilities, energies=min(form.energies, 7), defence=min(form.defence, 5))

    fighters = {name: [scripted(form) for form in forms] for name, forms in variant.fighters.items()}
    cards = [
        replace(each, effect=random_rules.card_effect(luck)) if luck.random() < 0.6 else each
        for each in variant.cards[:4]
    ]
    return _dealt(luck, Packer(variant.settings, fighters, cards), cards, card_plays, most_cards=2)


def _dealt(luck, packer, cards, card_plays, most_cards):
    names = [each.name for each in cards]
    hands = [luck.choice([None, tuple(luck.choices(names, k=luck.randint(0, most_cards)))]) for _ in "AB"]
    hands = [(), ()] if luck.random() < 0.15 else hands
    match = packer.match([Combatant(*each) for each in zip("AB", hands, card_plays, strict=True)], Match)
    match.starting_wounds[:] = [luck.choice([0, 0, 1, 3]) for _ in "AB"]
    return match


@PLAYERS
@settings(max_examples=80, suppress_health_check=[HealthCheck.too_slow])
@given(luck=st.randoms(use_true_random=True))
def test_every_column_agrees_with_the_sampler(card_plays, luck):
    try:
        assert_agreement(random_match(luck, card_plays))
    except TooLargeError:
        reject()


@PLAYERS
def test_so_it_does_with_any_abilities_and_cards(card_plays):
    """To search further, raise the number of matches."""
    matches = (scripted_match(random.Random(f"{card_plays}{seed}"), card_plays) for seed in itertools.count())
    for match in itertools.islice(filter(is_small, matches), SCRIPTED_MATCHES):
        assert_agreement(match)


def is_small(match):
    try:
        return solve_fight.check(match) < 0.02
    except TooLargeError:
        return False


def assert_agreement(match):
    means = np.array(solve_fight(match))
    rows = FightRow.array(FIGHTS if means[FightRow.column("rounds")] < 100 else 100)
    play_fights(match, 7, 0, rows)
    columns = rows.view(np.int32).reshape(len(rows), -1)
    # Five standard errors, and a few fights' worth for what is very rare.
    margin = 5 * columns.std(axis=0) / len(rows) ** 0.5 + 12 * np.maximum(columns.max(axis=0), 4) / len(rows)
    assert np.all(np.abs(columns.mean(axis=0) - means) <= margin), (columns.mean(axis=0), means)
    for end in range(3):
        column = FightRow.column("ends", end)
        assert means[column] not in (0, 1) or np.all(columns[:, column] == means[column])
