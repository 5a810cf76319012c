"""What a table of everyone against everyone says of each player: ratings, Nash averages, cycles and trends."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logsumexp, softmax

from simcore.stats.estimates import LEVEL, Binomial, Estimate, Student, verdict
from simcore.stats.intervals import share

Floats = NDArray[np.float64]

_UNSEEN = 2  # wins and losses added when judging the scatter, since a clean sweep does not prove a certainty


@dataclass(frozen=True)
class Crosstable:
    """The results of everyone against everyone.

    Pairs are independent of each other. The two cells of one pair are the same games.
    """

    wins: Floats  # the row's rate of wins against the column
    games: Floats  # where none were played, that rate is exact

    def __len__(self) -> int:
        return len(self.wins)

    @property
    def pairs(self) -> int:
        return len(self) * (len(self) - 1) // 2

    @cached_property
    def scores(self) -> Floats:
        """The row's share of wins against the column, a draw counting half; a half against itself."""
        return 0.5 + (self.wins - self.wins.T) / 2

    @cached_property
    def variances(self) -> Floats:
        """Of the scores."""
        wins, games, trials = self.wins, self.games, self.games + 2 * _UNSEEN
        decided = ((wins + wins.T) * games + 2 * _UNSEEN) / trials
        scatter = (decided - ((wins - wins.T) * games / trials) ** 2) / 4
        return np.where(games > 0, scatter / np.maximum(games, 1), 0.0)

    @cached_property
    def surely_beats(self) -> NDArray[np.bool_]:
        """Whether the row beats the column more often than it loses: the sign test, for all pairs at once."""
        won = np.rint(self.wins * self.games)
        beats = np.greater(self.scores, 0.5 + LEVEL)
        sampled = beats & (self.games > 0)
        rates, places = _distinct_rates(won[sampled], (won + won.T)[sampled])
        beats[sampled] = np.array([verdict(rate, 0.5, among=self.pairs).side > 0 for rate in rates], bool)[places]
        return beats

    def score_margins(self, among: int) -> tuple[Floats, Floats]:
        """How far below and above each score the truth may lie, for one verdict of `among`.

        A score is at its lowest with the fewest wins and the most losses that their intervals allow.
        """
        sampled = self.games > 0
        rates, places = _distinct_rates(np.rint(self.wins * self.games)[sampled], self.games[sampled])
        intervals = [rate.among(among) for rate in rates]
        fewer, more = np.zeros((2, *self.wins.shape))
        fewer[sampled] = np.array([each.value - each.low for each in intervals])[places]
        more[sampled] = np.array([each.high - each.value for each in intervals])[places]
        return (fewer + more.T) / 2, (more + fewer.T) / 2

    def mean_scores(self, field: Floats | None = None) -> list[Estimate]:
        """Against all the others, or those with a 1 in `field`. They stay precise after a clean sweep."""
        weights = (1 - np.eye(len(self))) * (1 if field is None else field)
        return self.scores_against(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1))

    def scores_against(self, weights: Floats) -> list[Estimate]:
        """Each row's score against a mix of the columns: one mix for all, or one for each row.

        The interval is Clopper-Pearson's, on the number of trials that would scatter alike (Korn-Graubard). That is
        never less than the games behind the score, since games with unlike chances scatter less than like ones.
        """
        values = np.clip(0.5 + ((self.scores - 0.5) * weights).sum(axis=1), 0, 1)
        variances = (self.variances * weights**2).sum(axis=1)
        steps = np.where(self.games > 0, weights / np.maximum(self.games, 1), 0.0).max(axis=1)
        return [
            Estimate.of(value, Binomial(value, max(value * (1 - value) / variance, 1 / step)), is_rate=True)
            if variance
            else Estimate.known(value, is_rate=True)
            for value, variance, step in zip(values.tolist(), variances.tolist(), steps.tolist(), strict=True)
        ]


def _distinct_rates(hits: Floats, trials: Floats) -> tuple[list[Estimate], NDArray[np.intp]]:
    """Each different count once, and the place of every cell among them: a large table repeats most."""
    counts, places = np.unique(hits + 1j * trials, return_inverse=True)  # far quicker than by rows of two
    return [share(int(each.real), int(each.imag)) for each in counts.tolist()], places


DOUBLING = 100
TIERS = {"S": 300, "A": 100, "B": -100, "C": -300, "D": -math.inf}  # the lowest rating of each
_POINTS = DOUBLING / math.log(2)
# Every score is drawn this far towards a half, so that the unbeaten have a finite rating. It does not depend on the
# number of games, so that sampled and exact ratings measure the same thing.
_SHRINK = 0.001
_MOST_RATING_STEPS = 100


@dataclass(frozen=True)
class Fit:
    """Ratings, with their covariance."""

    values: Floats
    covariance: Floats
    freedom: float = math.inf  # of Student's t

    def estimates(self) -> list[Estimate]:
        errors = np.sqrt(np.maximum(np.diag(self.covariance), 0))
        return [
            Estimate.of(value, Student(value, error, self.freedom)) if error else Estimate.known(value)
            for value, error in zip(self.values.tolist(), errors.tolist(), strict=True)
        ]

    def mapped(self, matrix: Floats) -> "Fit":
        """Weighted sums of the ratings, one for each row of weights."""
        return Fit(matrix @ self.values, matrix @ self.covariance @ matrix.T, self.freedom)


def bradley_terry(table: Crosstable) -> Fit:
    """Gives the ratings under which each player's expected total score is the one it has (Bradley and Terry, 1952).

    0 is the average, and each lead of 100 points doubles the odds of winning. All pairs weigh the same. No real game
    follows the model, so its likelihood says nothing of the error: a rating is taken as a summary of the true table,
    and each pair's error is carried through to it by the delta method.
    """
    totals = (0.5 + (1 - _SHRINK) * (table.scores - 0.5)).sum(axis=1)
    strengths = np.zeros(len(table))
    for _ in range(_MOST_RATING_STEPS):  # Newton's method
        expected = expit(strengths[:, None] - strengths)
        # Adding a constant to the matrix holds the mean at 0.
        response = np.linalg.inv(_laplacian(expected * expected.T) + 1 / len(table))
        step = response @ (totals - expected.sum(axis=1))
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < LEVEL:
            break
    response *= _POINTS * (1 - _SHRINK)
    freedom = max(1.0, float(np.maximum(table.games - 1, 0).sum(axis=1).min()))
    return Fit(_POINTS * strengths, response @ _laplacian(table.variances) @ response, freedom)


def tiers_within(rating: Estimate) -> list[str]:
    """The tiers that its interval reaches, the highest first."""
    ceilings = [math.inf, *TIERS.values()]
    return [
        tier
        for (tier, floor), ceiling in zip(TIERS.items(), ceilings, strict=False)
        if rating.high + LEVEL >= floor and rating.low + LEVEL < ceiling
    ]


def capped_gaps(table: Crosstable, fit: Fit) -> list[tuple[int, int]]:
    """Neighbours in rating where all above (nearly) always beat all below. The cap sets such a gap, not the games."""
    order = np.argsort(-fit.values, kind="stable")
    scores = table.scores[np.ix_(order, order)]
    least = np.minimum.accumulate(np.minimum.accumulate(scores[:, ::-1], axis=1)[:, ::-1], axis=0)
    return [(int(order[cut]), int(order[cut + 1])) for cut in np.flatnonzero(least.diagonal(1) > 1 - _SHRINK)]


def _laplacian(weights: Floats) -> Floats:
    """Of the graph whose edges have these weights: what one player of a pair gains, the other loses."""
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)


_SMOOTHINGS = [10.0**-power for power in range(14)]
_LEAST_WEIGHT = 1e-5  # any less is a trace of the smoothing
_MOST_NASH_STEPS = 50


@dataclass(frozen=True)
class Nash:
    weights: list[float]
    scores: list[Estimate]  # against the mix, taken as given


def nash_average(table: Crosstable) -> Nash:
    """Gives the mix of players that nobody beats on average, and each one's score against it.

    This is Nash averaging (Balduzzi, Tuyls, Perolat and Graepel, 2018). Weak players get no weight, so beating many of
    them counts for nothing. Of all such mixes it takes the one of maximum entropy, so that clones share their weight.
    Luck must not decide between equals: lookalikes are pooled, and an edge that may be luck counts as none.
    """
    members = np.equal.outer(np.unique(groups := _lookalikes(table)), groups)
    sizes = members.sum(axis=1).astype(float)
    means = members / sizes[:, None]
    games = members @ table.games @ members.T
    won = members @ (table.wins * table.games) @ members.T
    pooled = Crosstable(np.where(games > 0, won / np.maximum(games, 1), means @ table.wins @ means.T), games)
    edges = (pooled.scores - 0.5) * pooled.surely_beats
    weights = _most_even_equilibrium(edges - edges.T, sizes) @ means
    return Nash(weights.tolist(), table.scores_against(weights))


def _lookalikes(table: Crosstable) -> NDArray[np.intp]:
    """For each player, the first one whose results against everyone cannot be told from its own."""
    groups = np.arange(len(table))
    below, above = table.score_margins(among=len(table) ** 2)
    for player in range(1, len(table)):
        earlier = np.unique(groups[:player])
        leads = table.scores[earlier] - table.scores[player]
        ahead, behind = below[earlier] ** 2 + above[player] ** 2, above[earlier] ** 2 + below[player] ** 2
        alike = earlier[(np.abs(leads) <= np.sqrt(np.where(leads > 0, ahead, behind)) + LEVEL).all(axis=1)]
        groups[player] = alike[0] if len(alike) else player
    return groups


def _most_even_equilibrium(payoffs: Floats, sizes: Floats) -> Floats:
    """The weight of each group of so many players.

    The dual problem puts a price on each one's gain against the mix. It is followed along ever weaker smoothing, which
    stays sound where some edges are a million times smaller than others; a linear programme does not.
    """
    prior, prices = np.log(sizes), np.ones(len(payoffs))
    for smoothing in _SMOOTHINGS:
        prices = _best_prices(payoffs, prior, prices, smoothing)
    weights = softmax(prior - prices @ payoffs)
    weights[weights < _LEAST_WEIGHT] = 0
    return np.asarray(weights / weights.sum())


def _best_prices(payoffs: Floats, prior: Floats, prices: Floats, smoothing: float) -> Floats:
    """By Newton's method. The smoothing keeps the prices above 0 and finite."""

    def cost(prices: Floats) -> float:
        return float(logsumexp(prior - prices @ payoffs) + smoothing * (prices @ prices / 2 - np.log(prices).sum()))

    for _ in range(_MOST_NASH_STEPS):
        weights = softmax(prior - prices @ payoffs)
        gains = payoffs @ weights
        spread = (payoffs - gains[:, None]) * np.sqrt(weights)
        slope = smoothing * (prices - 1 / prices) - gains
        step = -np.linalg.solve(spread @ spread.T + np.diag(smoothing * (1 + prices**-2)), slope)
        if -slope @ step < smoothing / 10:
            break
        now = cost(prices)
        trials = (prices + step / 2**halvings for halvings in range(_MOST_NASH_STEPS))
        better = next((trial for trial in trials if trial.min() > 0 and cost(trial) < now), None)
        if better is None:
            break
        prices = better
    return prices


# Against an opponent whom both always beat, no sample could show that one does at least as well as the other.
SLACK = 0.005


def outclassed_by(table: Crosstable) -> list[list[int]]:
    """For each player, those who surely beat it and surely do as well against everyone else, to within `SLACK`."""
    # A claim stands only if all its parts do, so the parts need no correction of their own.
    below, above = table.score_margins(among=table.pairs)
    betters = []
    for player in range(len(table)):
        rivals = np.flatnonzero(table.surely_beats[:, player])
        unsure = np.hypot(below[rivals], above[player]) + LEVEL
        leads = table.scores[rivals] - table.scores[player] - unsure
        betters.append(rivals[(leads >= -SLACK).all(axis=1)].tolist())
    return betters


@dataclass(frozen=True)
class Cycles:
    count: int
    clearest: list[tuple[int, int, int]]  # each beats the next; by the narrowest of the three wins, the widest first


def cycles(table: Crosstable, most: int) -> Cycles:
    """The rings of three in which each surely beats the next."""
    edges = np.where(table.surely_beats, table.scores, 0)
    count, found = 0, []
    for first in range(len(table)):
        seconds, thirds = (first + np.flatnonzero(line[first:]) for line in (edges[first], edges[:, first]))
        narrowest = np.minimum(
            edges[np.ix_(seconds, thirds)], np.minimum.outer(edges[first, seconds], edges[thirds, first])
        )
        rows, columns = np.nonzero(narrowest)
        count += len(rows)
        for ring in np.argsort(-narrowest[rows, columns], kind="stable")[:most]:
            row, column = rows[ring], columns[ring]
            found.append((-narrowest[row, column], (first, int(seconds[row]), int(thirds[column]))))
    return Cycles(count, [ring for _, ring in heapq.nsmallest(most, found)])


@dataclass(frozen=True)
class Trend:
    intercept: float
    slope: Estimate  # 0 if all have the same figure
    over_line: Fit  # each rating's excess, allowing for the line's own error

    def at(self, figure: float) -> float:
        return self.intercept + self.slope.value * figure

    @cached_property
    def excesses(self) -> list[Estimate]:
        return self.over_line.estimates()


def trend(fit: Fit, figures: Sequence[float], field: Floats | None = None) -> Trend:
    """Gives the least-squares line through the ratings, against a figure that they should follow, such as a price.

    With a `field`, only those who have a 1 in it decide the line.
    """
    field = np.ones(len(figures)) if field is None else field
    to_mean = field / field.sum()
    centre = float(np.average(figures, weights=field))
    offsets = np.array(figures, dtype=float) - centre
    to_slope = field * offsets / (field * offsets @ offsets or 1)
    [slope] = fit.mapped(to_slope[None]).estimates()
    over_line = fit.mapped(np.eye(len(figures)) - to_mean - np.outer(offsets, to_slope))
    return Trend(float(np.average(fit.values, weights=field)) - slope.value * centre, slope, over_line)
