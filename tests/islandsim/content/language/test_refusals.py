"""Nothing is guessed or dropped."""

import re

import pytest

from island_table import fighter, variant_of
from islandsim.content.abilities import parse_ability, parse_card
from islandsim.content.language.reading import MAX_LENGTH
from simcore.inputs.errors import InputError


def refusal(text, parse=parse_ability):
    with pytest.raises(InputError) as caught:
        parse(text)
    return str(caught.value)


def underlined(message):
    lines = re.findall(r"^(.*)\n( *\^[ ^]*)$", message, re.MULTILINE)
    return [line[slice(*marks.span())] for line, under in lines for marks in re.finditer(r"\^+", under)]


def suggested(message):
    return re.findall(r'"([^"]*)"\.$', message.splitlines()[-1])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("reroll 2 dice underwater", ["underwater"]),
        ("Storm: at night, add 1 to dice", ["at night"]),
        ("when hurt, teleport away and heal 1", ["teleport away"]),
        ("when hurt, heal 1000", ["heal 1000"]),
        ("10 times per fight, reroll any", ["10 times per fight"]),
        (f"{'reroll 1s and ' * 6}dance wildly", ["dance wildly"]),
    ],
)
def test_the_words_at_fault_are_underlined(text, words):
    assert underlined(refusal(text)) == words


@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("when wounded, rerol 2 dice", ["reroll 2 dice when wounded"]),
        ("once per game, against Marines, take no damage", ["once per fight, against Marine, take no damage"]),
        ("when hurt, roll 1 more die", ["when hurt, roll 1 more die on your next attack"]),
        ("rerol 2 dice when it rains", []),
        ("Once per fight, deal 5 damage. The enemy skips their next attack.", []),
        ("Block 1 attack per round.", []),
        ("when the enemy rolls doubles, take no damage", []),
    ],
)
def test_a_suggestion_keeps_every_clause_or_is_not_made(text, nearest):
    assert suggested(refusal(text)) == nearest


@pytest.mark.parametrize(
    "text",
    [
        "heal 2",
        "If it rains: reroll all",
        "5-6: roll 1 more die",
        "Costs 2 berries: reroll all",
        "reroll all...",
        "Kaido rolls 2 more dice",
        "Enmy loses 1 die",
        "The enemy rolls 1 fewer die while transformed.",
        "when you hit, when hurt, heal 1",
        "when you roll a 6, deal 3 damage instead",
        "start with 2 Rage tokens and 2 Calm tokens",
        "pay 2 to reroll all",
        "when hurt, roll 1 more die for your next 2 attacks",
        "If this attack hits, heal 2",
        "cancel anything",
        "Ignore the first 3 damage in each fight.",
        "Ignore the first 3 damage of the fight.",
        "Ignore the first 3 damage you take.",
        "Prevent up to 5 damage per fight.",
        "You get 3 rerolls per fight.",
        "Dodge 2 dice per fight.",
        "If the enemy misses, he skips his next attack.",
        "The enemy loses 1 energy when attacking.",
        "The enemy takes 1 damage when hit.",
        "The enemy rolls 1 fewer die when wounded.",
        "Gear Second: once per fight, lose 2 energies. Roll 3 more dice.",
        "When wounded, roll 1 more die. Also add 1 to dice.",
    ],
)
def test_an_ability_that_could_mean_two_things_is_refused(text):
    assert refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "Armament Haki: 11 damage",
        "Against Marines, the enemy loses 10 energies.",
        "cancel anything against Marine",
        "Take 2 less damage from this attack. If it hits, heal 1.",
        "Play after your roll. Roll 2 more dice.",
        "steal 5 points",
        "Play after your roll. Heal 1 for each hit.",
        "Play after the enemy's roll. The enemy loses 1 energy for each 1 they rolled.",
        "Play at the start of the fight. Take 1 less damage from each attack.",
        "All your attacks deal 1 extra damage.",
        "Roll 1 more die each round.",
        "Whenever you hit, deal 2 extra damage.",
        "Roll 3 more dice this turn. Roll 1 fewer die on your next attack.",
        "Roll 2 more dice on this attack and roll 2 fewer dice next turn.",
        "Deal 8 damage, +4 damage against Marines.",
        "8 damage. If the enemy is a Marine, deal 4 more damage.",
        "Heal 4. If you are below half energies, heal 8.",
    ],
)
def test_so_is_a_card(text):
    assert refusal(text, parse_card)


@pytest.mark.parametrize(
    ("parse", "make", "most"),
    [
        (parse_ability, lambda count: "reroll all".ljust(count), MAX_LENGTH),
        (parse_ability, lambda count: ". ".join(["reroll 1s"] * count), 8),
        (parse_card, lambda count: ". ".join(["5 damage", *["poison 1"] * count]), 3),
        (parse_ability, lambda count: "when hurt, " + " or ".join(f"heal {n + 1}" for n in range(count)), 3),
        (parse_ability, lambda count: "reroll 1s" + "".join(f" from round {n + 2}" for n in range(count)), 4),
        (parse_ability, lambda count: f"start with {count} tokens", 15),
        (parse_ability, lambda count: f"when hurt, deal {count}d6 damage", 10),
        (parse_ability, lambda count: f"when hurt, reroll 1s for {count} rounds", 99),
    ],
)
def test_each_limit_is_read_at_its_edge_and_refused_beyond(parse, make, most):
    assert parse(make(most))
    assert str(most) in refusal(make(most + 1), parse)


def test_a_sheet_names_the_cell_and_a_crew_that_is_none():
    with pytest.raises(InputError, match='row 3, column "ability 2"'):
        variant_of(fighter("Ash"), fighter("Birch", "", "add 1 to dice against Ash"))
