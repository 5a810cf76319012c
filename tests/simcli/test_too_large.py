"""A fight that is too large for `--exact` is sampled, and the answer says so."""

import json

import pytest

import islandsim
from island_table import ROSTER_COLUMNS, fighter, write_sheet

# Twelve different cards each, and a million pairs of wounds. The first to strike wins with any of them.
DECKS = "name,deck,count,effect\n" + "".join(f"C{n},attack,1,{987 + n} damage\n" for n in range(12))
HANDS = [f"{name}={','.join(f'C{n}' for n in range(12))}" for name in "AB"]


@pytest.fixture(autouse=True)
def sheets(write):
    write(DECKS, "decks.csv")
    write_sheet(write("", "roster.csv"), ROSTER_COLUMNS, [fighter(name, energies=980) for name in "AB"])


@pytest.mark.parametrize("command", ["fight A B", "matchups", "compare --change B.attack=2"])
def test_the_answer_is_the_one_without_exact(simulate, command):
    line = f"island {command} --roster roster.csv --decks decks.csv --card-play eager --threads 1 --json"
    line += "".join(f" --hand {hand}" for hand in HANDS)
    status, out, err = simulate(line, "--exact")
    assert (status, err.count("A against B is too large")) == (0, 1)
    assert json.loads(out) == json.loads(simulate(line)[1])
    assert not json.loads(out)["settings"]["exact"]


def test_python_keeps_the_notice():
    answer = islandsim.fight("A", "B", roster="roster.csv", decks="decks.csv", hand=HANDS, exact=True, threads=1)
    assert sum("too large" in notice for notice in answer.notices) == 1
    assert not answer.document["rounds"]["exact"]


def test_a_check_plays_until_its_verdict_is_clear(write, document):
    asked = f"roster = 'roster.csv'\ndecks = 'decks.csv'\nhand = {HANDS}\ncard_play = 'eager'\nexact = true"
    write(f"[island]\n{asked}\ntargets = ['win_rate.A=90%..100%']", "aims.toml")
    found = document("check aims.toml --threads 1")
    assert [(each["verdict"], each["result"]["exact"]) for each in found["checks"]] == [("met", False)]


@pytest.mark.parametrize(
    ("ability", "is_exact"), [("once per round, reroll all", True), ("when hurt, poison d6", False)]
)
def test_tune_solves_unasked_only_what_is_quick(write, ability, is_exact):
    write_sheet(write("", "roster.csv"), ROSTER_COLUMNS, [fighter("A", ability, energies=9), fighter("B", energies=9)])
    answer = islandsim.tune("win_rate.A=1%..100%", study="matchups", roster="roster.csv", cards="none", threads=1)
    assert ('"exact": true' in json.dumps(answer.document)) == is_exact
