"""Honest error bars: how often do intervals from many independent tables cover the value worked out by hand?"""

import functools
import math

import numpy as np
import pytest

import toy
from simcore.run.budget import Budget
from simcore.stats.estimates import mean_of, weighted_sum
from simcore.stats.intervals import _rate, percentile, share

TABLES = 2000
NAMES = [metric.name for metric in toy.METRICS]


@functools.cache
def samples(games, **changes):
    """By the rulebook and with some changes, on the same luck."""
    return toy.Tables(TABLES).sample([toy.variant(), toy.variant(**changes)], Budget(games, threads=1)).samples


def assert_covers(estimates, truth, at_most=0.98):
    """95% or more, within three standard errors; and not so often that the intervals must be too wide."""
    estimates = [each for each in estimates if not math.isnan(each.value)]
    covered = sum(each.low <= truth <= each.high for each in estimates) / len(estimates)
    assert 0.95 - 3 * math.sqrt(0.95 * 0.05 / len(estimates)) <= covered <= at_most


@pytest.mark.parametrize("metric", NAMES)
def test_rates_shared_wins_ratios_and_means(metric):
    rare = metric == "jackpot"  # two in 1,000 games, where no interval can be both safe and tight
    assert_covers([each[metric] for each in samples(1000, bonus=1)[0]], toy.exactly()[metric], 1 if rare else 0.98)


@pytest.mark.parametrize("metric", ["win_rate", "top", "jackpot", "win_rate_on_top", "total"])
@pytest.mark.parametrize("games", [3, 30])
def test_very_few_games(games, metric):
    assert_covers([each[metric] for each in samples(games, bonus=1)[0]], toy.exactly()[metric], at_most=1)


@pytest.mark.parametrize("games", [1, 2, 3, 10, 1000])
def test_a_rate_of_many_trials_in_each_game(games):
    """Each game has 40 hands and its own liking for an action, which is 5 / (5 + 15) on average."""
    luck, hands = np.random.default_rng(1), 40
    tables = luck.binomial(hands, luck.beta(5, 15, (TABLES, games)))
    rates = [_rate(each.mean() / hands, games * hands, games, games * each.var()) for each in tables]
    assert_covers(rates, 0.25, at_most=0.98 if games == 1000 else 1)


@pytest.mark.parametrize(
    ("metric", "change"),
    [
        ("win_rate", {"bonus": 1}),
        ("win_rate_on_top", {"bonus": 1}),
        *((name, {"sides": 8}) for name in NAMES if name != "jackpot"),
    ],
)
def test_paired_differences(metric, change):
    truth = toy.exactly(**change)[metric] - toy.exactly()[metric]
    at_most = 1 if metric == "win_rate_on_top" else 0.99  # in so few games, the allowance for the unseen shows
    assert_covers([each.difference(metric) for each in samples(1000, **change)[1]], truth, at_most)


def test_a_paired_difference_that_few_games_show():
    assert_covers([each.difference("jackpot") for each in samples(1000, tickets=250)[1]], 1 / 250 - 1 / 500, at_most=1)


def test_pairing_narrows_the_interval():
    before, after = (each[0] for each in samples(1000, bonus=1))
    assert after.difference("win_rate").margin < 0.6 * math.hypot(before["win_rate"].margin, after["win_rate"].margin)


@pytest.mark.parametrize("part", [0.1, 0.5, 0.9, 0.99])
@pytest.mark.parametrize("games", [30, 1000])
def test_percentiles(games, part):
    truth = math.ceil(math.log(1 - part) / math.log(5 / 6))  # of the rolls that it takes to get a six
    assert_covers([percentile(each.counts("rolls"), part) for each in samples(games, bonus=1)[0]], truth, at_most=1)


def test_a_percentile_by_hand():
    median = percentile([0, 4000, 2000, 4000], 0.5)
    assert (median.low, median.value, median.high) == (1.5, 2, 2.5)


@pytest.mark.parametrize("metric", ["win_rate", "rolls", "jackpot"])
def test_means_and_differences_over_cells(metric):
    cells = [each[metric] for each in samples(1000, bonus=1)[0]]
    fours = [cells[first : first + 4] for first in range(0, TABLES, 4)]
    at_most = 1 if metric == "jackpot" else 0.985
    assert_covers([mean_of(four) for four in fours], toy.exactly()[metric], at_most)
    assert_covers([weighted_sum(four, [2, -1, 1, -2]) for four in fours], 0, at_most)


def assert_tails(estimates, truth, tail=0.025, at_least=0.0):
    """Each side misses no more often than it may, within three standard errors."""
    above, below = np.mean([(each.low > truth, each.high < truth) for each in estimates], axis=0)
    assert at_least <= min(above, below)
    assert max(above, below) <= tail + 3 * math.sqrt(tail / len(estimates))


def sums(chances, games, weights, runs=1500):
    """Of independent yes-or-no cells, in many runs."""
    rate = functools.cache(lambda hits: share(hits, games))
    tables = np.random.default_rng(1).binomial(games, chances, (runs, len(chances))).tolist()
    return [weighted_sum([*map(rate, hits)], weights) for hits in tables]


@pytest.mark.parametrize(
    ("chances", "games", "weights", "at_least"),
    [
        ([0.000239] * 37, 8000, [1] * 37, 0.01),
        ([0.000239] * 37, 1000, [1] * 37, 0.003),
        ([1 - 0.000239] * 37, 8000, [1] * 37, 0.01),
        ([0.002] * 36 + [1], 1000, [1] * 37, 0),  # a sure cell keeps the rest from being pooled
        ([0.002] * 20 + [0.999] * 2, 1000, [1] * 22, 0),
        ([0.002] * 20 + [0.0001] * 3, 1000, [1] * 20 + [-1] * 3, 0),
        ([0.003] * 20, 1000, list(range(1, 21)), 0),
        ([0.1] * 37, 10, [1] * 37, 0.01),
        ([0.5] * 20, 1, [1] * 20, 0.003),
        ([0.2] * 15 + [0.9] * 5, 3, [1] * 20, 0),
    ],
)
def test_each_tail_of_a_sum_of_rare_cells_or_of_few_games(chances, games, weights, at_least):
    found, truth = sums(chances, games, weights), np.dot(chances, weights)
    assert_tails(found, truth, at_least=at_least)
    assert_tails([each.among(5) for each in found], truth, tail=0.005)


def test_a_mean_of_ordinary_cells_is_hardly_wider_than_the_normal_interval():
    cells = [share(hits, 10_000) for hits in range(500, 10_000, 500)]
    normal = 1.96 * math.sqrt(sum(each.value * (1 - each.value) for each in cells) / 10_000) / len(cells)
    assert mean_of(cells).margin == pytest.approx(normal, rel=0.02)


@pytest.mark.parametrize("metric", ["win_rate", "top", "jackpot", "total"])
@pytest.mark.parametrize("games", [3, 30])
def test_verdicts_on_very_few_games(games, metric):
    assert_tails([each[metric].among(10) for each in samples(games, bonus=1)[0]], toy.exactly()[metric], tail=0.0025)


@pytest.mark.parametrize("games", [3, 30])
def test_verdicts_on_the_differences_of_very_few_games(games):
    truth = toy.exactly(bonus=1)["win_rate"] - toy.exactly()["win_rate"]
    differences = [each.difference("win_rate") for each in samples(games, bonus=1)[1]]
    assert_tails([each.among(10) for each in differences], truth, tail=0.0025)
    assert_tails([mean_of(differences[first : first + 4]) for first in range(0, TABLES, 4)], truth)


@pytest.mark.parametrize("part", [0.05, 0.5, 0.95])
@pytest.mark.parametrize("games", [1, 10, 50, 100])
def test_each_tail_of_a_percentile_where_no_two_games_are_alike(games, part):
    """The interval then depends on ranks alone, so the binomial gives its chance of missing."""
    found = percentile([0, *[1] * games, 0], part)
    chances = [math.comb(games, count) * part**count * (1 - part) ** (games - count) for count in range(games + 1)]
    first, last = math.ceil(found.low), math.floor(found.high)
    assert sum(chances[:first]) <= 0.025 < sum(chances[: first + 1])
    assert sum(chances[last:]) <= 0.025 < sum(chances[last - 1 :])


def test_intervals_for_verdicts_all_hold_together():
    cells = [each["win_rate"].among(10) for each in samples(1000, bonus=1)[0]]
    families = [cells[first : first + 10] for first in range(0, TABLES, 10)]
    spoilt = sum(any(not each.low <= 1 / 3 <= each.high for each in family) for family in families)
    assert spoilt / len(families) <= 0.05 + 3 * math.sqrt(0.95 * 0.05 / len(families))


@pytest.mark.parametrize(("metric", "precision"), [("win_rate", 0.02), ("jackpot", 0.002)])
def test_stopping_at_a_precision(metric, precision):
    study = toy.Tables(1000, (toy.METRICS[NAMES.index(metric)],))
    stopped = study.sample([toy.variant()], Budget(precision=precision, threads=1)).samples[0]
    assert len({each.games for each in stopped}) > 1 or stopped[0].games > 1000
    assert_covers([each[metric] for each in stopped], toy.exactly()[metric], at_most=1)


@pytest.mark.parametrize(
    ("count", "of", "low", "high"), [(0, 10, 0, 1 - 0.025**0.1), (10, 10, 0.025**0.1, 1), (5, 10, 0.18709, 0.81291)]
)
def test_a_plain_rate_has_the_clopper_pearson_interval(count, of, low, high):
    assert (share(count, of).low, share(count, of).high) == pytest.approx((low, high), abs=1e-5)


def test_a_variant_differs_from_itself_by_exactly_nothing():
    _, (again,) = toy.Tables().sample([toy.variant(), toy.variant(bonus=0)], Budget(500)).samples
    differences = [again.difference(name) for name in NAMES]
    assert all(each.exact and each.low == each.value == each.high == 0 for each in differences)


@pytest.mark.parametrize("games", [1, 2, 50, 100_000])
def test_no_other_interval_has_zero_width_even_where_nothing_varied(games):
    certain = toy.variant(bonus=9, lottery=False, sides=2)
    (before,), (after,) = toy.Tables().sample([certain, certain.changed([("tickets", 2)])], Budget(games)).samples
    estimates = [before[name] for name in NAMES] + [after.difference(name) for name in NAMES]
    estimates.append(percentile(before.counts("rolls"), 0.25))
    assert before["win_rate"].value == 1
    for each in estimates:
        assert math.isnan(each.value) or (each.low <= each.value <= each.high and each.low < each.high)
        assert not each.exact


def test_a_ratio_over_games_that_never_came_is_unknown():
    (sample,) = toy.Tables().sample([toy.variant(sides=1000)], Budget(2)).samples[0]
    assert sample["top"].value == 0
    assert str(sample["win_rate_on_top"]) == "-"
