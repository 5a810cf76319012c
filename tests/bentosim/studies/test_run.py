"""Whole runs, against an independent program and against themselves."""

import math
import re

import pytest

from bento_table import variant_with
from bentosim.setup.pirates import STRAW_HATS
from bentosim.setup.seating import Seating
from bentosim.setup.variant import CHARACTERS, LEVERS, Variant
from bentosim.studies.replay import replay
from bentosim.studies.run import Run
from bentosim.studies.tracker.study import Tracker
from simcore.inputs.settings import OneOf
from simcore.run.budget import Budget

RULEBOOK = Variant.rulebook()
NINE = " ".join(STRAW_HATS)
GAMES, REFERENCE_GAMES = 150_000, 2_000_000

# From benchmarks/baselines/bento_native.c: characters, bots, settings, rounds, ended by the bag, win rates.
REFERENCE = [
    ("zoro nami usopp", "random", {}, 63.49, 0, [0.4157, 0.1487, 0.4356]),
    ("sanji chopper robin franky brook", "greedy", {}, 10.519, 0.0001, [0.2217, 0.1879, 0.1957, 0.2348, 0.1599]),
    (NINE, "random", {}, 29.156, 0.0122, [0.1517, 0.0674, 0.1839, 0.1050, 0.1188, 0.0569, 0.1861, 0.0290, 0.1011]),
    (NINE, "greedy", {}, 6.906, 0.2565, [0.1073, 0.1158, 0.1333, 0.1178, 0.1025, 0.1077, 0.1252, 0.0902, 0.1002]),
    (
        "jinbe brook nami zoro",
        "greedy random",
        {"tracker.4": 3, "specials": False},
        9.78,
        0,
        [0.4356, 0.0642, 0.4358, 0.0644],
    ),
]


def assert_agrees(estimate, reference, rounding=0.00005):
    """Within four standard errors of the two runs together."""
    error = estimate.margin / 1.96 * math.sqrt(1 + GAMES / REFERENCE_GAMES)
    assert abs(estimate.value - reference) <= 4 * error + rounding


@pytest.mark.parametrize(("characters", "bots", "settings", "rounds", "bag", "wins"), REFERENCE)
def test_agrees_with_the_independent_program(characters, bots, settings, rounds, bag, wins):
    variant, characters = variant_with(settings), characters.split()
    seating = Seating.of(variant, characters=characters, seat_bots=(bots.split() * 9)[: len(characters)])
    keys = Run(seating).run(variant, Budget(GAMES)).keys
    assert_agrees(keys["rounds"], rounds, rounding=0.005)
    assert_agrees(keys["ended_by"]["bag"], bag)
    for seat, win_rate in zip(keys["seats"], wins, strict=True):
        assert_agrees(seat["win_rate"], win_rate)


@pytest.mark.parametrize("amount", [{"games": 30_001}, {"precision": 0.01}])
def test_threads_change_no_digit(amount):
    study = Run(Seating.of(RULEBOOK, 4, bot="skilled"))
    one, many = (study.run(RULEBOOK, Budget(**amount, threads=threads)).keys for threads in (1, 5))
    assert one == many


def test_turning_the_table_changes_nothing_beyond_noise():
    def rates(characters):
        seating = Seating.of(RULEBOOK, characters=characters.split(), bot="greedy")
        seats = Run(seating).run(RULEBOOK, Budget(40_000, seed=characters.index("zoro"))).keys["seats"]
        return {seat["character"]: seat["win_rate"] for seat in seats}

    before, after = rates("zoro nami usopp brook robin"), rates("usopp brook robin zoro nami")
    for name, rate in before.items():
        assert abs(rate.value - after[name].value) <= 4 * math.hypot(rate.margin, after[name].margin) / 1.96


def test_drawn_line_ups_seat_every_character_alike():
    # A character with 99 points more, in a game that scores nothing else, shows where they sat.
    variant = variant_with({"food_points": 0, "meat_points": 0, "jinbe.bonus_points": 99, "stall_rounds": 1})
    for seat in Run(Seating.of(variant, 4)).run(variant, Budget(GAMES)).keys["seats"]:
        assert_agrees(seat["score"], 99 / 9)


def another_value(setting):
    if isinstance(setting.allowed, OneOf):
        return setting.allowed.values[1]
    if isinstance(setting.default, bool):
        return not setting.default
    return 5 if setting.name == "stall_rounds" else setting.default + 1


RULE_SETTINGS = [name for name, setting in RULEBOOK.settings.declared.items() if setting.group != CHARACTERS]


@pytest.mark.parametrize("name", RULE_SETTINGS + [f"sanji.{lever}" for lever in LEVERS])
def test_each_setting_changes_some_result(name):
    variant = RULEBOOK.changed([(name, another_value(RULEBOOK.settings.declared[name]))])
    players = int(name[-1]) if name.startswith("tracker") else 9
    study = Run(Seating.of(RULEBOOK, players, bot="random"))
    (_,), (after,) = study.sample([RULEBOOK, variant], Budget(200)).samples
    assert any(after.difference(metric.name).value for metric in after.cell.metrics)


def test_a_game_that_nobody_can_end_is_counted_as_stalled():
    variant = variant_with({"stall_rounds": 2, "tracker.3": 99})
    result = Run(Seating.of(variant, 3)).run(variant, Budget(100))
    assert (result.keys["ended_by"]["stalled"].value, result.keys["rounds"].value) == (1, 2)


def test_a_percentile_is_capped_only_where_games_stall():
    def run(**settings):
        variant = variant_with(settings | {"tracker.3": 99})
        return Run(Seating.of(variant, 3, bot="random")).run(variant, Budget(100))

    stopped, free = run(stall_rounds=100), run(stall_rounds=10_000)
    assert stopped.keys["rounds_p90"].value == 100 < free.keys["rounds_p90"].value


def test_a_planted_winner_is_found_and_nobody_at_a_fair_table():
    def sides(**settings):
        variant = variant_with(settings | {"specials": False})
        seating = Seating.of(variant, characters=["zoro", "nami", "usopp"], bot="greedy")
        return [seat.side for seat in Run(seating).measure(variant, Budget(2000)).seats]

    assert (sides(nami__bonus_points=20), sides()) == ([-1, 1, -1], [0, 0, 0])


def test_few_games_cannot_clear_a_table():
    study = Run(Seating.of(RULEBOOK, 4, bot="greedy"))
    assert [study.measure(RULEBOOK, Budget(games)).is_rough for games in (50, 1000)] == [True, False]


def test_the_points_told_in_a_replay_add_up_to_the_scores():
    result = replay(Seating.of(RULEBOOK, 4, seat_bots=["greedy"] * 4), RULEBOOK, 1, 7)
    story = "\n".join(result.story)
    for seat in result.keys["seats"]:
        name = seat["character"].title()
        eaten = sum(map(int, re.findall(rf"{name} eats .* for (\d+) point", story)))
        snatched = re.findall(rf"{name} snatches (\d+) (\w+)", story)
        assert eaten + sum(int(tokens) * (3 if kind == "meat" else 2) for tokens, kind in snatched) == seat["score"]
    assert story.count("Luffy attacks!") == result.keys["attacks"]
    assert len(re.findall(r"^Round \d+", story, re.MULTILINE)) == result.keys["rounds"]


def test_a_tracker_cell_is_the_run_of_that_table():
    (cell,) = Tracker([6], [4], ["greedy"]).run(RULEBOOK, Budget(500)).keys["cells"]
    variant = RULEBOOK.changed((f"tracker.{players}", 4) for players in range(3, 10))
    run = Run(Seating.of(variant, 6, bot="greedy")).run(variant, Budget(500)).keys
    assert (cell["rounds"], cell["ended_by"]) == (run["rounds"], run["ended_by"])
