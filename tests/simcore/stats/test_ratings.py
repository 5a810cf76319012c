"""Planted tables, with answers worked out by hand."""

import itertools
import math

import numpy as np
import pytest
from scipy.optimize import linprog

from simcore.stats.estimates import Estimate
from simcore.stats.ratings import (
    Crosstable,
    Fit,
    bradley_terry,
    cycles,
    nash_average,
    outclassed_by,
    tiers_within,
    trend,
)

RING = np.array([[0.5, 0.9, 0.1], [0.1, 0.5, 0.9], [0.9, 0.1, 0.5]])
# Each one's weight is in proportion to the edge between the other two: 0.2, 0.3 and 0.1.
UNEVEN_RING = np.array([[0.5, 0.6, 0.2], [0.4, 0.5, 0.7], [0.8, 0.3, 0.5]])


def misfit(table, fit):
    """How far the predicted score lies from the one seen, in the mean pair. 100 points double the odds."""
    predicted = 1 / (1 + 2 ** ((fit.values - fit.values[:, None]) / 100))
    return np.abs(predicted - table.scores).sum() / (len(table) * (len(table) - 1))


def exact(wins):
    return Crosstable(np.array(wins, dtype=float), np.zeros(np.shape(wins)))


def sampled(wins, games, rng):
    seen = np.zeros_like(wins)
    for a, b in itertools.combinations(range(len(wins)), 2):
        chances = wins[a, b], wins[b, a], max(0, 1 - wins[a, b] - wins[b, a])
        seen[a, b], seen[b, a], _ = rng.multinomial(games, chances) / games
    return Crosstable(seen, games * (1 - np.eye(len(wins))))


def by_odds(*strengths):
    strengths = np.array(strengths, dtype=float)
    return strengths[:, None] / (strengths[:, None] + strengths)


def with_clones(wins, *players):
    return wins[np.ix_(players, players)]


def test_a_hundred_points_double_the_odds():
    table = exact(by_odds(4, 2, 1))
    fit = bradley_terry(table)
    assert fit.values == pytest.approx([100, 0, -100], abs=0.2)
    assert all(rating.exact for rating in fit.estimates())
    assert misfit(table, fit) < 0.0005


@pytest.mark.parametrize(
    ("wins", "ratings"),
    [
        ([[0, 0.6], [0.2, 0]], np.array([50, -50]) * math.log2(0.6998 / 0.3002)),  # the draws are split
        ([[0, 1], [0, 0]], np.array([50, -50]) * math.log2(1999)),
        (np.zeros((4, 4)), [0] * 4),
        ([[0]], [0]),
        (RING, [0] * 3),
    ],
)
def test_ratings_of_odd_tables(wins, ratings):
    assert bradley_terry(exact(wins)).values == pytest.approx(ratings, abs=1e-6)


def test_a_long_ladder_of_certain_wins_is_rated_in_order():
    table = exact(np.triu(np.ones((300, 300)), 1))
    values = bradley_terry(table).values
    assert (np.diff(values) < 0).all()
    assert values == pytest.approx(-values[::-1], abs=1e-5)
    assert nash_average(table).weights == [1] + [0] * 299
    assert [len(betters) for betters in outclassed_by(table)] == list(range(300))


def test_the_interval_of_two_players_is_that_of_their_log_odds():
    table = Crosstable(np.array([[0, 0.8], [0.2, 0]]), 1e6 * (1 - np.eye(2)))
    margin = 1.96 * 50 / math.log(2) / math.sqrt(1e6 * 0.8 * 0.2)
    assert bradley_terry(table).estimates()[0].margin == pytest.approx(margin, rel=0.003)


@pytest.mark.parametrize(
    ("wins", "games", "most"),
    [
        (with_clones(RING, 0, 0, 1, 2, 2), 400, 0.97),  # the model's own intervals would be far too wide
        (0.4 * by_odds(9, 5, 2, 1, 1), 400, 0.97),  # mostly draws
        (by_odds(3000, 100, 30, 3, 1), 2000, 0.98),
        (by_odds(3000, 100, 30, 3, 1), 20, 1),  # many clean sweeps
    ],
)
def test_intervals_cover_the_truth_where_the_model_is_wrong(wins, games, most):
    def figures(table):
        fit = bradley_terry(table)
        return [*fit.estimates(), *trend(fit, [9, 7, 8, 3, 1]).excesses]

    rng, truth, runs = np.random.default_rng(1), figures(exact(wins)), 600
    covered = [
        [
            seen.low <= true.value <= seen.high
            for seen, true in zip(figures(sampled(wins, games, rng)), truth, strict=True)
        ]
        for _ in range(runs)
    ]
    assert np.mean(covered, axis=0).min() > 0.95 - 3.5 * math.sqrt(0.95 * 0.05 / runs)
    assert np.mean(covered) <= most


@pytest.mark.parametrize(
    ("low", "high", "tiers"),
    [(300, 300, "S"), (90, 110, "AB"), (-99, 99, "B"), (-900, -301, "D"), (-400, 400, "SABCD")],
)
def test_tiers(low, high, tiers):
    assert tiers_within(Estimate(low, low, high)) == list(tiers)


def test_the_line_and_what_lies_off_it():
    fit = Fit(np.array([-100.0, 50, 50]), np.zeros((3, 3)))
    line = trend(fit, [1, 2, 3])
    assert (line.slope.value, line.intercept) == pytest.approx((75, -150))
    assert [each.value for each in line.excesses] == pytest.approx([-25, 50, -25])
    assert [each.value for each in trend(fit, [7, 7, 7]).excesses] == pytest.approx([-100, 50, 50])


@pytest.mark.parametrize(
    ("wins", "weights"),
    [
        (UNEVEN_RING, [2 / 6, 3 / 6, 1 / 6]),
        (with_clones(RING, 0, 1, 2, 2), [1 / 3, 1 / 3, 1 / 6, 1 / 6]),
        (by_odds(5, 5, 1, 1, 1), [0.5, 0.5, 0, 0, 0]),
        (np.zeros((4, 4)), [0.25] * 4),
        ([[0]], [1]),
        # The first two are level, but the third would gain unless the first had three times the second's weight.
        ([[0.5, 0.5, 0.6], [0.5, 0.5, 0.2], [0.4, 0.8, 0.5]], [0.75, 0.25, 0]),
    ],
)
def test_nash_weights(wins, weights):
    nash = nash_average(exact(wins))
    assert nash.weights == pytest.approx(weights, abs=1e-6)
    assert max(score.value for score in nash.scores) == pytest.approx(0.5, abs=1e-6)


def test_nash_weights_are_an_equilibrium_that_no_other_beats_for_entropy():
    rng = np.random.default_rng(2)
    for _ in range(40):
        count = rng.integers(2, 10)
        edges = np.triu(rng.choice([-0.4, -0.1, 0, 0, 0, 0.1, 0.4], (count, count)), 1)
        edges -= edges.T
        weights = np.array(nash_average(exact(0.5 + edges)).weights)
        assert (edges @ weights).max() < 1e-6
        # Entropy is concave, so it is greatest where no step towards another equilibrium raises it.
        slope = -np.log(np.maximum(weights, 1e-5))
        best = linprog(-slope, A_ub=edges, b_ub=np.zeros(count), A_eq=np.ones((1, count)), b_eq=[1])
        assert -best.fun < slope @ weights + 1e-4


def test_nash_weights_stay_sound_among_edges_of_every_size():
    rng = np.random.default_rng(0)
    for _ in range(60):
        count = rng.integers(6, 14)
        edges = np.triu(rng.choice([-0.5, -0.1, -1e-5, -2e-6, 0, 1e-7, 3e-6, 1e-3, 0.2, 0.5], (count, count)), 1)
        edges -= edges.T
        assert (edges @ nash_average(exact(0.5 + edges)).weights).max() < 1e-4


def test_sampled_clones_share_their_weight():
    table = sampled(with_clones(UNEVEN_RING, 0, 1, 1, 2), 10_000, np.random.default_rng(3))
    weights = nash_average(table).weights
    assert weights[1] == weights[2]
    assert weights == pytest.approx([1 / 3, 1 / 4, 1 / 4, 1 / 6], abs=4 * 0.007)


def test_a_heap_of_weak_players_flatters_a_rating_but_not_a_nash_score():
    # The first loses narrowly to the second, but is far better at beating the third.
    wins = with_clones(np.array([[0.5, 0.45, 0.99], [0.55, 0.5, 0.6], [0.01, 0.4, 0.5]]), 0, 1, *[2] * 8)
    assert bradley_terry(exact(wins)).values.argmax() == 0
    assert [score.value for score in nash_average(exact(wins)).scores[:3]] == pytest.approx([0.45, 0.5, 0.4])


def test_outclassed_means_worse_against_everyone():
    assert outclassed_by(exact(by_odds(4, 2, 2, 1))) == [[], [0], [0], [0, 1, 2]]
    assert outclassed_by(exact(RING)) == [[], [], []]


def test_cycles_are_counted_once_and_the_clearest_comes_first():
    wins = with_clones(RING, 0, 1, 2, 2)
    wins[1, 2], wins[2, 1] = 0.6, 0.4
    found = cycles(exact(wins), most=1)
    assert (found.count, found.clearest) == (2, [(0, 1, 3)])


def test_luck_alone_shows_no_pattern():
    table = sampled(np.full((30, 30), 0.5), 500, np.random.default_rng(4))
    assert cycles(table, 5).count == 0
    assert not any(outclassed_by(table))
    assert nash_average(table).weights == pytest.approx([1 / 30] * 30)


@pytest.mark.parametrize(("players", "games"), [(2, 4), (2, 10), (20, 10), (20, 50), (20, 100)])
def test_among_equals_nobody_surely_beats_anybody_however_few_the_games(players, games):
    rng, runs = np.random.default_rng(5), 400
    upper = np.triu(np.ones((players, players)), 1)
    wrong = 0
    for _ in range(runs):
        won = rng.binomial(games, 0.5, upper.shape) / games
        wrong += Crosstable(won * upper + ((1 - won) * upper).T, games * (upper + upper.T)).surely_beats.any()
    assert wrong / runs <= 0.05 + 2 * math.sqrt(0.05 * 0.95 / runs)


@pytest.mark.parametrize(
    ("won", "lost", "games", "sure"), [(5, 0, 5, False), (6, 0, 6, True), (6, 0, 900, True), (8, 2, 10, False)]
)
def test_surely_beats_is_the_sign_test_on_the_games_that_were_decided(won, lost, games, sure):
    """Five heads come once in 32 times, six once in 64, and eight of ten once in 18."""
    table = Crosstable(np.array([[0, won], [lost, 0]]) / games, games * (1 - np.eye(2)))
    assert table.surely_beats.tolist() == [[False, sure], [False, False]]
    assert outclassed_by(table)[0] == []


def test_the_score_of_a_clean_sweep_has_the_binomial_interval():
    table = Crosstable(np.triu(np.ones((3, 3)), 1), 4 * (1 - np.eye(3)))
    best = table.mean_scores()[0]
    assert (best.low, best.among(5).low, best.high) == pytest.approx((0.025 ** (1 / 8), 0.005 ** (1 / 8), 1))
    assert nash_average(table).scores[0].high <= 1
