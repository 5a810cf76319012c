"""The very words of compare, tune, rulings and check, on small seeded runs; and that each next command runs."""

import shlex
from pathlib import Path

import pytest

from snapshots import MOST_COLUMNS, MOST_LINES, assert_snapshot

TARGETS = """[bento]
players = 4
bots = "greedy"
targets = ["win_ratio.*=0.95..1.05", "rounds=1.."]
"""
RUNS = {
    "bento-compare": "bento compare --players 4 --bots greedy -n 2000 --change brook.bonus_points=4",
    "bento-compare-range": "bento compare --study run --bots greedy -n 500 --change attacks=1..4",
    "bento-rulings": "bento rulings --players 4 --bots greedy -n 500",
    "bento-tune": "bento tune --study run --bots greedy -n 500 --target rounds=..6 --vary attacks",
    "island-compare": "island compare --cards none --exact --change Zoro.attack=5",
    "island-rulings": "island rulings --only Luffy,Garp,Kaido -n 2000",
    "island-tune": "island tune --cards none --target win_rate.Crocodile=60%..70% --max-edits 1",
    "check": "check targets.toml -n 4000",
}


@pytest.mark.parametrize("name", RUNS)
def test_the_short_answer_fits_a_screen_and_its_next_command_runs(simulate, name):
    Path("targets.toml").write_text(TARGETS, encoding="utf-8")
    _, out, _ = simulate(RUNS[name], "--out", "out")
    answer, _, ending = out.partition("Next:  ")
    assert len(out.splitlines()) <= MOST_LINES
    assert max(map(len, answer.splitlines())) <= MOST_COLUMNS
    assert_snapshot(name, out.replace("\\", "/"))

    program, *words = shlex.split(ending.splitlines()[0].replace("\\", "/"))
    fewer_games = [] if {"-n", "--games", "--exact"} & set(words) else ["-n", "20"]
    status, _, err = simulate("", *words, *fewer_games, "--json")
    assert (program, status != 2) == ("simulate", True), err
