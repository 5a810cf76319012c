"""From integer sums to estimates with 95% intervals. `docs/numbers.md` gives the reasons for each method."""

import bisect
import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from scipy.special import betaincinv, ndtri, stdtrit

from simcore.estimates import CONFIDENCE, Estimate
from simcore.metrics import Metric
from simcore.tally import Tally, Term, term

_TAIL = (1 - CONFIDENCE) / 2
_Z = float(ndtri(1 - _TAIL))


def estimate(tally: Tally, metric: Metric, variant: int = 0) -> Estimate:
    count = tally.total(term(variant, metric.per))
    if not count:
        return Estimate(math.nan, math.nan, math.nan, is_rate=metric.is_rate)
    value = _value(tally, metric, variant)
    scatter = _sum_of_squares(tally, _residual(tally, metric, variant)) / (count * metric.unit) ** 2
    if metric.is_rate:
        return _rate(value, count, tally.games, scatter)
    margin = _margin(scatter, count, tally.games, value)
    return Estimate(value, max(metric.least, value - margin), min(metric.most, value + margin))


def one_of_many(tally: Tally, metric: Metric, among: int) -> Estimate:
    """With an interval that holds together with `among` like it, worked out at that level.

    Stretching the usual one would be too bold about rare events, and would reach past 0 and 1.
    """
    usual, tail = estimate(tally, metric), _TAIL / among
    count, span = tally.total(term(0, metric.per)), metric.most - metric.least
    if not count:
        return usual
    scatter = _sum_of_squares(tally, _residual(tally, metric, 0)) / (count * metric.unit) ** 2
    if math.isinf(span):
        margin = _margin(scatter, count, tally.games, usual.value, tail)
        return replace(usual, low=max(metric.least, usual.value - margin), high=min(metric.most, usual.value + margin))
    # Whatever lies between two ends is a rate on another scale, and as lopsided as one.
    rate = _rate((usual.value - metric.least) / span, count, tally.games, scatter / span**2, tail)
    return replace(usual, low=metric.least + span * rate.low, high=metric.least + span * rate.high)


def paired_difference(tally: Tally, metric: Metric, variant: int) -> Estimate:
    """A variant's value less the first variant's, from games that shared their luck."""
    before, after = (tally.total(term(each, metric.per)) for each in (0, variant))
    if not before or not after:
        return Estimate(math.nan, math.nan, math.nan, is_rate=metric.is_rate)
    value = _value(tally, metric, variant) - _value(tally, metric, 0)
    residual = [(each, weight * before**2) for each, weight in _residual(tally, metric, variant)]
    residual += [(each, -weight * after**2) for each, weight in _residual(tally, metric, 0)]
    count = min(before, after)
    scatter = _sum_of_squares(tally, residual) * count**2 / (before**2 * after**2 * metric.unit) ** 2
    margin, span = _margin(scatter, count, tally.games, value), metric.most - metric.least
    return Estimate(value, max(-span, value - margin), min(span, value + margin), is_rate=metric.is_rate)


def percentile(counts: Sequence[int], share: float) -> Estimate:
    """The value that `share` of the games do not exceed, with the interval of that rank.

    A whole value stands for all that rounds to it, so the interval reaches half a step beyond each end.
    """
    reached = list(itertools.accumulate(counts))
    games = reached[-1]
    ranks = _Z * math.sqrt(games * share * (1 - share))

    def at(rank: float) -> int:
        return min(bisect.bisect_left(reached, rank), len(counts) - 1)

    rank = games * share
    return Estimate(at(rank), max(0, at(rank - ranks) - 0.5), at(rank + ranks + 1) + 0.5)


def share(count: int, of: int) -> Estimate:
    """The rate of something that did or did not happen in each of so many games."""
    return _rate(count / of, of, of, count * (of - count) / of)


def _value(tally: Tally, metric: Metric, variant: int) -> float:
    return tally.total(term(variant, metric.column)) / (tally.total(term(variant, metric.per)) * metric.unit)


def _residual(tally: Tally, metric: Metric, variant: int) -> list[tuple[Term, int]]:
    """How far one game lies from the ratio, as whole weights on its columns; scaled by the ratio's denominator."""
    top, bottom = term(variant, metric.column), term(variant, metric.per)
    return [(top, tally.total(bottom)), (bottom, -tally.total(top))]


def _sum_of_squares(tally: Tally, weights: list[tuple[Term, int]]) -> int:
    return sum(x * y * tally.total(a, b) for a, x in weights for b, y in weights)


def _rate(value: float, count: int, games: int, scatter: float, tail: float = _TAIL) -> Estimate:
    """Clopper-Pearson, on the number of yes-or-no trials that would scatter as these did (Korn-Graubard).

    One game's worth of variation is taken to be unseen, since the trials within a game may all go one way.
    """
    per_game = max(1, count / games)
    trials = count * (count * value * (1 - value) + per_game) / (scatter + per_game**2)
    hits, misses = trials * value, trials * (1 - value)
    low = float(betaincinv(hits, misses + 1, tail)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - tail)) if misses else 1.0
    return Estimate(value, low, high, is_rate=True)


def _margin(scatter: float, count: int, games: int, value: float, tail: float = _TAIL) -> float:
    """Student's margin. The added scatter allows for steps of one too rare to have been seen."""
    freedom = min(count, games) - 1
    if not freedom:
        return float(stdtrit(1, 1 - tail)) * max(abs(value), 1)
    unseen = float(ndtri(1 - tail)) ** 2
    return float(stdtrit(freedom, 1 - tail)) * math.sqrt((scatter + unseen) * (freedom + 1) / freedom) / count
