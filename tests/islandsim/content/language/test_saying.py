"""Rules drawn at random are said back in words that mean just those rules."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import random_rules
from islandsim.abilities import Amount, Do, Rule
from islandsim.content.abilities import parse_ability, parse_card
from islandsim.content.language.grammar.effects import EFFECTS
from islandsim.content.language.saying import say_ability, say_card
from simcore.inputs.errors import InputError

DRAWS = 150


def effects_of(rules):
    """Each with all that covers it, however the effects are grouped into sentences."""
    return Counter(
        (
            replace(effect, conditions=(), amount=effect.amount if EFFECTS[effect.do].most > 1 else Amount()),
            frozenset(rule.conditions + effect.conditions),
            replace(rule, options=(), conditions=()),
            choice if len(rule.options) > 1 else None,
        )
        for rule in rules
        for choice, option in enumerate(rule.options)
        for effect in option
    )


def drawn_ability(luck):
    drawn = random_rules.ability(luck)
    return drawn.rules, drawn.tokens, say_ability(drawn.rules, drawn.tokens)


def read_ability(text):
    read = parse_ability(text)
    return read.rules, read.tokens, read.text


def drawn_card(luck):
    """A rule that only holds for a time is the same as effects that last so long, which is how it is read."""
    card = random_rules.card_effect(luck)
    is_spelt_otherwise = any(rule == Rule(rule.options, lasts=rule.lasts) for rule in card.rules)
    is_limited = any((rule.per_fight or rule.per_round) and not rule.lasts for rule in card.rules)
    return drawn_card(luck) if is_spelt_otherwise or is_limited else as_card(card)


def as_card(card):
    return card.rules, replace(card, rules=()), say_card(card)


@pytest.mark.parametrize(
    ("draw", "read"),
    [(drawn_ability, read_ability), (drawn_card, lambda text: as_card(parse_card(text)))],
    ids=["ability", "card"],
)
def test_what_is_said_back_reads_as_the_same_rules(draw, read):
    """Some draws make no sense, such as a defence that lasts for one's own attack. Those may be refused."""
    luck, taken = random.Random(16), 0
    for rules, rest, text in (draw(luck) for _ in range(DRAWS)):
        try:
            read_rules, read_rest, said = read(text)
        except InputError:
            continue
        taken += 1
        assert (effects_of(read_rules), read_rest) == (effects_of(rules), rest), text
        assert read(said) == (read_rules, read_rest, said)
    assert taken > DRAWS / 2


def test_the_grammar_has_an_entry_for_each_effect():
    assert set(EFFECTS) == set(Do)
