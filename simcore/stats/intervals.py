"""From integer sums to estimates with 95% intervals, which leave 2.5% in each tail.

Every metric is a ratio of two sums. Its scatter is the sum of each game's squared residual about that ratio (the delta
method), which allows for a denominator that is itself random.

A rate has Clopper-Pearson's interval, which holds near 0 and 1, where the normal one collapses. Shared wins scatter
less than coin tosses, and so count as more trials. An average has Student's, with 1.96² added to the sum of squares for
a step of one too rare to have been seen, so that no sampled interval has zero width.

Intervals err on the wide side where few games differ. They can be too narrow for the average of a very skewed quantity
over a few dozen games, or of one that hides a rare, huge value.
"""

import bisect
import functools
import itertools
import math
from collections.abc import Sequence

from scipy.special import betainc

from simcore.run.tally import Metric, Tally, Term, term
from simcore.stats.estimates import TAIL, Binomial, Estimate, Student


def estimate(tally: Tally, metric: Metric, variant: int = 0) -> Estimate:
    """Gives a metric's value under one variant, from the sums of its games.

    A rate, or anything else between 0 and a limit, has the interval of Korn and Graubard (1998). Any other ratio has
    Student's, with its variance by the delta method.
    """
    count = tally.total(term(variant, metric.per))
    if not count:
        return Estimate(math.nan, math.nan, math.nan, is_rate=metric.is_rate)
    value = _value(tally, metric, variant)
    scatter = _sum_of_squares(tally, _residual(tally, metric, variant)) / (count * metric.unit) ** 2
    most = 1.0 if metric.is_rate else metric.most
    if metric.least == 0 and math.isfinite(most):  # a rate on some scale, and as lopsided as one
        return _rate(value, count, tally.games, scatter, most, metric.is_rate)
    return Estimate.of(value, _student(value, count, tally.games, scatter, metric.least, most))


def paired_difference(tally: Tally, metric: Metric, variant: int) -> Estimate:
    """Gives a variant's value less the first variant's, with Student's paired interval (common random numbers)."""
    before, after = (tally.total(term(each, metric.per)) for each in (0, variant))
    if not before or not after:
        return Estimate(math.nan, math.nan, math.nan, is_rate=metric.is_rate)
    value = _value(tally, metric, variant) - _value(tally, metric, 0)
    residual = [(each, weight * before**2) for each, weight in _residual(tally, metric, variant)]
    residual += [(each, -weight * after**2) for each, weight in _residual(tally, metric, 0)]
    count = min(before, after)
    scatter = _sum_of_squares(tally, residual) * count**2 / (before**2 * after**2 * metric.unit) ** 2
    span = metric.most - metric.least
    return Estimate.of(value, _student(value, count, tally.games, scatter, -span, span), metric.is_rate)


def percentile(counts: Sequence[int], share: float) -> Estimate:
    """Gives the value that `share` of the games do not exceed, from the count of games at each value from 0.

    Its interval is distribution-free: the order statistics at the binomial bounds of its rank.
    A whole value stands for all that rounds to it, so the interval reaches half a step beyond each end.
    """
    reached = list(itertools.accumulate(counts))
    games = reached[-1]

    def at(rank: float) -> int:
        return min(bisect.bisect_left(reached, rank), len(counts) - 1)

    def most_below(chance: float) -> int:
        """That quantile of the number of games that fall below the true percentile."""
        return bisect.bisect_left(range(games), chance, key=lambda k: float(betainc(games - k, k + 1, 1 - share)))

    return Estimate(at(games * share), max(0, at(most_below(TAIL)) - 0.5), at(most_below(1 - TAIL) + 1) + 0.5)


def share(count: int, of: int) -> Estimate:
    """Gives the rate of something that happened in `count` games `of` so many, with Clopper and Pearson's interval."""
    return Estimate.of(count / of, Binomial(count / of, of), is_rate=True)


def _value(tally: Tally, metric: Metric, variant: int) -> float:
    return tally.total(term(variant, metric.column)) / (tally.total(term(variant, metric.per)) * metric.unit)


def _residual(tally: Tally, metric: Metric, variant: int) -> list[tuple[Term, int]]:
    """How far one game lies from the ratio, as whole weights on its columns; scaled by the ratio's denominator."""
    top, bottom = term(variant, metric.column), term(variant, metric.per)
    return [(top, tally.total(bottom)), (bottom, -tally.total(top))]


def _sum_of_squares(tally: Tally, weights: list[tuple[Term, int]]) -> int:
    return sum(x * y * tally.total(a, b) for a, x in weights for b, y in weights)


@functools.lru_cache(maxsize=2**14)  # the cells of a large table have few different counts
def _rate(value: float, count: int, games: int, scatter: float, most: float = 1.0, is_rate: bool = True) -> Estimate:
    """Clopper-Pearson, on the yes-or-no trials that would scatter as these games did (Korn-Graubard).

    One game's worth of variation is taken to be unseen, since the trials within a game may all go one way.
    """
    rate, per_game = value / most, max(1, count / games)
    trials = count * (count * rate * (1 - rate) + per_game) / (scatter / most**2 + per_game**2)
    return Estimate.of(value, Binomial(rate, trials, most=most), is_rate)


def _student(value: float, count: int, games: int, scatter: float, least: float, most: float) -> Student:
    """Student's t, allowing for steps of one too rare to have been seen. One game alone scatters by its own size."""
    freedom = min(count, games) - 1
    if not freedom:
        return Student(value, max(abs(value), 1), 1, least, most)
    step = math.sqrt((freedom + 1) / freedom) / count
    return Student(value, step * math.sqrt(scatter), freedom, least, most, step)
