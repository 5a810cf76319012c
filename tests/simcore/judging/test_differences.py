"""Gauges, targets and the playtest planner."""

import math

import numpy as np
import pytest
from scipy import stats

import toy
from simcore.inputs.errors import InputError
from simcore.judging.differences import Experiment
from simcore.judging.targets import MET, MISSED, UNDECIDED, Target
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.stats.estimates import Estimate
from simcore.study import Gauge

STUDY = toy.Tables(3)


def experiment(*variants):
    return Experiment(STUDY, [each for each in STUDY.gauges(variants[0]) if each.metric == "win_rate"], variants)


def test_a_reading_in_steps_has_the_digits_of_one_at_once():
    variants = toy.variant(), toy.variant(bonus=1)
    stepwise = experiment(*variants)
    stepwise.read(Budget(700), stepwise.gauges[:1])
    figures = [
        [(each.value, each.difference) for each in one.read(Budget(3000))[1]]
        for one in (stepwise, experiment(*variants))
    ]
    assert figures[0] == figures[1]


def test_a_variant_differs_only_if_some_game_went_otherwise():
    plain = toy.variant(lottery=False)
    readings = experiment(plain, plain, plain.changed([("bonus", 1)]), plain.changed([("tickets", 499)])).read(
        Budget(50)
    )
    assert [each[0].differs for each in readings] == [False, False, True, False]
    assert readings[1][0].difference == Estimate.known(0.0, is_rate=True)


GAUGES = [
    Gauge(name, {"players": players, "bot": bot}, "", ())
    for name in [
        ("rounds",),
        ("win_rate", "Mr. 1"),
        ("win_rate", "=1+1"),
        ("win_rate", "[red]"),
        ("win_rate", "a", "b"),
    ]
    for players in (3, 5, 8)
    for bot in ("greedy", "skilled")
]


@pytest.mark.parametrize(
    ("text", "count", "low", "high"),
    [
        ("rounds=9..12", 6, 9, 12),
        ("Rounds [players=5, bot=Greedy] = 9-12", 1, 9, 12),
        ("rounds[players=3,8]=..12", 4, -math.inf, 12),
        ("rounds[players=4-9]=-1.5..", 4, -1.5, math.inf),
        ("win_rate.*=40..60%", 18, 0.4, 0.6),
        ("win_rate.*.*=0%..5%", 6, 0, 0.05),
        ("win_rate.mr. 1=.4...6", 6, 0.4, 0.6),
        ("win_rate.=1+1=0..1", 6, 0, 1),
        ("win_rate.[red]=0..1", 6, 0, 1),
    ],
)
def test_targets_name_their_gauges(text, count, low, high):
    assert [(aim.low, aim.high) for aim in Target.read(text).aims(GAUGES)] == [(low, high)] * count


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("rounds", "METRIC=LOW..HIGH"),
        ("rounds=10", "METRIC=LOW..HIGH"),
        ("rounds=..", "METRIC=LOW..HIGH"),
        ("rounds=12..9", "backwards"),
        ("round=1..2", "Did you mean rounds"),
        ("rounds[player=5]=1..2", "Did you mean players"),
        ("rounds[players=4]=1..2", "players=3,5,8"),
    ],
)
def test_a_bad_target_says_what_would_work(text, advice):
    with pytest.raises(InputError, match=advice):
        Target.read(text).aims(GAUGES)


def test_a_verdict_needs_the_whole_interval():
    aim = Target.read("rounds=9..12").aims(GAUGES)[0]
    values = (7.9, 8.5, 10.5, 11.5, 13.1, math.nan)
    verdicts = [aim.verdict(Estimate(value, value - 1, value + 1), 1) for value in values]
    assert verdicts == [MISSED, UNDECIDED, MET, UNDECIDED, MISSED, UNDECIDED]


def test_the_planner_gives_the_textbook_sample_sizes():
    # 60% against 50% needs 194 trials, and 385 on each side to tell from a measured 50%.
    half, more = Estimate.known(0.5, is_rate=True), Estimate.known(0.6, is_rate=True)
    assert playtests.games_to_notice(more, 0, 0.5) == 200
    assert playtests.games_to_tell_apart(half, more, 0) == 770
    assert playtests.games_to_tell_apart(half, half, 0) is None


def test_a_playtest_of_the_planned_length_notices_four_times_in_five():
    games = playtests.games_to_notice(Estimate(13.0, 13 - 0.0784, 13 + 0.0784), 10_000, 12)  # one game scatters by 4
    trials = np.random.default_rng(1).normal(13, 4, (4000, games))
    noticed = np.mean(stats.ttest_1samp(trials, 12, axis=1).pvalue < 0.05)
    assert noticed == pytest.approx(0.8, abs=4 * math.sqrt(0.16 / 4000))
