"""Cards in a designer's words. They are model-written, and so is what each must mean; a blank means a refusal."""

import csv
import random
import re
from pathlib import Path

import pytest

from island_table import fighter, variant_of
from islandsim.content.abilities import ACardEffect, AnAbility
from simcore.inputs.errors import InputError

with (Path(__file__).parents[3] / "support" / "cards" / "printed.tsv").open(encoding="utf-8", newline="") as file:
    CARDS = list(csv.DictReader(file, delimiter="\t"))
READ = [each for each in CARDS if each["means"]]


def said_back(card, text):
    try:
        return (AnAbility(card["fighter"]) if card["fighter"] else ACardEffect()).read(text)
    except InputError:
        return ""


def test_each_is_read_as_it_is_meant_or_refused():
    assert {each["text"]: said_back(each, each["text"]) for each in CARDS} == {
        each["text"]: each["means"] for each in CARDS
    }


def test_no_number_of_a_rule_is_ignored():
    for card in READ[::2]:
        body = card["text"].find(":") + 1
        for found in re.compile(r"\d").finditer(card["text"], body):
            other = f"{card['text'][: found.start()]}{int(found[0]) % 6 + 1}{card['text'][found.end() :]}"
            assert said_back(card, other) != card["means"], other


def test_no_strange_condition_is_ignored():
    luck = random.Random(3)
    for card in READ[1::2]:
        words = card["text"].split()
        words.insert(luck.randint(0, len(words)), luck.choice(["if it snows,", "unless asleep", "at dusk"]))
        assert said_back(card, " ".join(words)) == "", " ".join(words)


@pytest.mark.parametrize(
    ("cell", "means"),
    [
        ("Plague Rounds\nWhen Queen hits,\nthe enemy is poisoned.", "when you hit, poison 1"),
        ("Reroll two of Queen's\nattack dice.", "reroll 2 dice"),
        ("• reroll 1s\n• when hurt, heal 1", "reroll 1s. when hurt, heal 1"),
        ("when wounded, reroll 1s\ndouble damage", "reroll 1s when wounded. double damage"),
    ],
)
def test_a_line_break_is_read_as_the_words_need(cell, means):
    assert variant_of(fighter("Queen", cell)).settings["Queen.ability1"] == means


@pytest.mark.parametrize(
    "heading",
    [
        "First attack",
        "Straight of 4",
        "Full House",
        "Snake Eyes",
        "Critical",
        "Two Pair",
        "vs. Armament Haki",
        "Odd rounds",
    ],
)
def test_a_heading_that_could_be_a_condition_is_never_taken_for_a_name(heading):
    assert said_back({"fighter": "Nami"}, f"{heading}: 2 extra damage") != "2 extra damage"


def test_the_next_round_is_not_this_one():
    def card(text):
        return said_back({"fighter": ""}, text)

    assert card("Until the end of the next round, gain 1 defence.") == card("Gain 1 defence for 2 rounds.") != ""
    assert card("Next round, gain 1 defence.") == ""


def test_once_per_attack_counts_the_dice_once():
    once, any_six = "When you roll a 6, heal 2 (once per attack).", "If you roll any 6, heal 2."
    assert said_back({"fighter": "Nami"}, once) == said_back({"fighter": "Nami"}, any_six) != ""


def test_a_setting_may_use_the_fighters_name():
    variant = variant_of(fighter("Queen")).changed([("Queen.ability1", "When Queen is hurt, he heals 1.")])
    assert variant.settings["Queen.ability1"] == "when hurt, heal 1"
