"""A number with its 95% interval, sums of such numbers, and the one way to draw a verdict from them."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple, Protocol

CONFIDENCE = 0.95
TAIL = (1 - CONFIDENCE) / 2  # the chance that an interval lies wholly above the truth; and again, wholly below
LEVEL = 1e-9  # exact figures that differ by less differ only by rounding
MARGIN_NOTE = f"± gives the {CONFIDENCE:.0%} interval; verdicts widen it to allow for the number of figures."

Bounds = tuple[float, float]


def tail_among(count: int) -> float:
    """The tail of each of `count` intervals that must all hold together (Bonferroni)."""
    return TAIL / max(count, 1)


@functools.lru_cache(maxsize=256)
def z_score(tail: float) -> float:
    """The number of standard errors beyond which a normal distribution has `tail`."""
    return -NormalDist().inv_cdf(tail)


class Estimator(Protocol):
    """What an estimate keeps of its sample, to give its interval at any level."""

    @property
    def standard_error(self) -> float: ...

    def bounds(self, tail: float) -> Bounds: ...


@dataclass(frozen=True)
class Estimate:
    """A value and its interval. Without an `estimator`, each side of the interval is taken to be normal."""

    value: float
    low: float
    high: float
    exact: bool = False
    is_rate: bool = False
    estimator: Estimator | None = field(default=None, compare=False, repr=False)
    tail: float = field(default=TAIL, compare=False, repr=False)  # of `low` and `high`

    @classmethod
    def known(cls, value: float, is_rate: bool = False) -> "Estimate":
        return cls(value, value, value, exact=True, is_rate=is_rate)

    @classmethod
    def of(cls, value: float, estimator: Estimator, is_rate: bool = False) -> "Estimate":
        """With the 95% interval that `estimator` gives."""
        low, high = estimator.bounds(TAIL)
        return cls(value, min(low, value), max(high, value), False, is_rate, estimator)

    @property
    def margin(self) -> float:
        """The longer side of the interval."""
        return max(self.high - self.value, self.value - self.low)

    @property
    def standard_error(self) -> float:
        if self.estimator is None:
            return min(self.high - self.value, self.value - self.low) / z_score(self.tail)
        return self.estimator.standard_error

    def bounds(self, tail: float) -> Bounds:
        """The interval that lies above the truth with a chance of at most `tail`, and below it likewise."""
        if tail == self.tail or self.exact or math.isnan(self.value):
            return self.low, self.high
        if self.estimator is not None:
            low, high = self.estimator.bounds(tail)
            return min(low, self.value), max(high, self.value)
        ratio = z_score(tail) / z_score(self.tail)
        return self.value - ratio * (self.value - self.low), self.value + ratio * (self.high - self.value)

    def among(self, count: int) -> "Estimate":
        """With the interval on which a verdict rests, if it is one of `count`."""
        tail = tail_among(count)
        return Estimate(self.value, *self.bounds(tail), self.exact, self.is_rate, self.estimator, tail)

    def scaled(self, factor: float, is_rate: bool = False, plus: float = 0.0) -> "Estimate":
        """`plus + factor * self`."""
        scaled = _Scaled(self, factor, plus)
        return Estimate(plus + factor * self.value, *scaled.bounds(self.tail), self.exact, is_rate, scaled, self.tail)

    def complement(self) -> "Estimate":
        """The rate of the opposite."""
        return self.scaled(-1, self.is_rate, plus=1)

    def brief(self, decimals: int = 1) -> str:
        """The value alone. A rate is never written as 0% or 100% unless that is certain."""
        if math.isnan(self.value):
            return "-"
        if not self.is_rate:
            return f"{self.value:z,.{decimals}f}"
        step, rounded = 10.0**-decimals, round(100 * self.value, decimals)
        if not (self.exact and self.value in (0, 1)):
            # A rate that was never seen in a few games may still be far from 0.
            if rounded == 0 and self.low >= 0:
                return f"<{_rounded_up(100 * self.high, step):.{decimals}f}%"
            if rounded == 100:
                return f">{100 - _rounded_up(100 - 100 * self.low, step):.{decimals}f}%"
        return f"{rounded:z.{decimals}f}%"

    def __format__(self, spec: str) -> str:
        """`41.6% ±0.3`. A format such as `.2` sets the decimals."""
        decimals = int(spec.removeprefix(".") or 1)
        text = self.brief(decimals)
        if self.exact or text[0] in "<>" or math.isnan(self.value):
            return text
        margin = _rounded_up(self.margin * (100 if self.is_rate else 1), 10.0**-decimals)
        return f"{text} ±{margin:,.{decimals}f}"

    def __str__(self) -> str:
        return format(self)


def _rounded_up(amount: float, step: float) -> float:
    return max(1, math.ceil(amount / step - 1e-9)) * step


class Verdict(NamedTuple):
    """Where a figure surely stands to a range. With `side` 0 and not `within`, the games cannot tell."""

    side: int  # 1 if it is above the range, -1 if below, else 0
    within: bool
    interval: Estimate  # on which this rests


def verdict(estimate: Estimate, low: float = 0.0, high: float | None = None, *, among: int) -> Verdict:
    """Judges a figure against the range from `low` to `high`, or against `low` alone.

    `among` counts the verdicts drawn together, this one included. The chance that any of them is wrong is at most 5%,
    by Bonferroni's correction.
    """
    interval = estimate.among(among)
    low, high = low - LEVEL, (low if high is None else high) + LEVEL
    side = int(interval.low > high) - int(interval.high < low)
    return Verdict(side, low <= interval.low and interval.high <= high, interval)


class Binomial(NamedTuple):
    """A `share` of yes-or-no `trials`, on a scale from `least` to `most`. Its interval: Clopper and Pearson, 1934."""

    share: float
    trials: float
    least: float = 0.0
    most: float = 1.0

    @property
    def standard_error(self) -> float:
        """From the unbiased variance. One trial shows none, so it is given the most that a trial can have."""
        variance = self.share * (1 - self.share) / (self.trials - 1) if self.trials >= 2 else 1 / (4 * self.trials)
        return (self.most - self.least) * math.sqrt(variance)

    def bounds(self, tail: float) -> Bounds:
        low, high = _clopper_pearson(self.share, self.trials, tail)
        span = self.most - self.least
        return self.least + span * low, self.least + span * high


@functools.lru_cache(maxsize=2**14)  # the cells of a large table have few different counts
def _clopper_pearson(share: float, trials: float, tail: float) -> Bounds:
    from scipy.special import betaincinv

    hits, misses = trials * share, trials * (1 - share)
    low = float(betaincinv(hits, misses + 1, tail)) if hits > 0 else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - tail)) if misses > 0 else 1.0
    return low, high


class Student(NamedTuple):
    """A `mean` with Student's interval, cut off at `least` and `most`. With endless `freedom` it is the normal one."""

    mean: float
    standard_error: float
    freedom: float = math.inf
    least: float = -math.inf
    most: float = math.inf
    step: float = 0.0  # by which one game could move the mean in a way too rare to have been seen

    def bounds(self, tail: float) -> Bounds:
        margin = _t_score(self.freedom, tail) * math.hypot(self.standard_error, z_score(tail) * self.step)
        return max(self.least, self.mean - margin), min(self.most, self.mean + margin)


@functools.lru_cache(maxsize=256)
def _t_score(freedom: float, tail: float) -> float:
    from scipy.special import stdtrit

    return z_score(tail) if math.isinf(freedom) else -float(stdtrit(freedom, tail))


class _Scaled(NamedTuple):
    estimate: Estimate
    factor: float
    plus: float

    @property
    def standard_error(self) -> float:
        return abs(self.factor) * self.estimate.standard_error

    def bounds(self, tail: float) -> Bounds:
        low, high = sorted(self.plus + self.factor * end for end in self.estimate.bounds(tail))
        return low, high


class _Sum:
    """A weighted sum of independent estimates. Each side of their intervals adds in quadrature.

    That is the method of variance estimates recovery, or MOVER (Newcombe, 2013).
    A rare event's interval is short towards 0, but a sum of many such is nearly normal. So no side counts for less
    than the normal one. That is too wide where the sum itself is rare, and there two other safe intervals are
    narrower: that of all terms erring the same way, and that of all their trials pooled.
    """

    def __init__(self, terms: Sequence[Estimate], weights: Sequence[float], per: int) -> None:
        self._terms, self._weights = tuple(terms), tuple(weights)
        self._per = per  # dividing last keeps a mean of rates from passing 1 by rounding
        self._total = math.fsum(weight * term.value for term, weight in zip(terms, weights, strict=True))
        self._errors = [abs(weight) * term.standard_error for term, weight in zip(terms, weights, strict=True)]
        self.value, self.standard_error = self._total / per, math.hypot(*self._errors) / per
        self._pooled = _pooled(terms, weights)
        self._bounds: dict[float, Bounds] = {}

    def bounds(self, tail: float) -> Bounds:
        if tail not in self._bounds:
            self._bounds[tail] = self._work_out(tail)
        return self._bounds[tail]

    def _work_out(self, tail: float) -> Bounds:
        z = z_score(tail)
        lowest = highest = below = above = 0.0  # the last two are sums of squares
        for term, weight, error in zip(self._terms, self._weights, self._errors, strict=True):
            low, high = term.bounds(tail) if weight > 0 else term.bounds(tail)[::-1]
            lowest += weight * low
            highest += weight * high
            below += max(weight * (term.value - low), z * error) ** 2
            above += max(weight * (high - term.value), z * error) ** 2
        intervals = [(self._total - math.sqrt(below), self._total + math.sqrt(above)), (lowest, highest)]
        if self._pooled is not None:
            intervals.append(self._pooled.bounds(tail))
        return max(low for low, _ in intervals) / self._per, min(high for _, high in intervals) / self._per


def _pooled(terms: Sequence[Estimate], weights: Sequence[float]) -> Binomial | None:
    """A sum of rates as one rate, with every trial as weighty as the weightiest. None, unless all are binomial.

    Trials with different chances scatter less than they would with the mean of those chances (Hoeffding, 1956).
    """
    start = span = reached = 0.0
    steps = []
    for term, weight in zip(terms, weights, strict=True):
        if term.exact:
            start += weight * term.value
        elif isinstance(term.estimator, Binomial):
            share, trials, least, most = term.estimator
            if weight < 0:
                share, least, most = 1 - share, most, least
            width = weight * (most - least)
            start, span, reached = start + weight * least, span + width, reached + width * share
            steps.append(width / trials)
        else:
            return None
    return Binomial(reached / span, span / max(steps), start, start + span) if span else None


def weighted_sum(
    estimates: Sequence[Estimate], weights: Sequence[float], is_rate: bool = False, per: int = 1
) -> Estimate:
    """A sum over cells, which must be independent, divided by `per`."""
    total = _Sum(estimates, weights, per)
    if math.isnan(total.value):
        return Estimate(math.nan, math.nan, math.nan, all(each.exact for each in estimates), is_rate)
    if all(each.exact for each in estimates):
        return Estimate.known(total.value, is_rate)
    return Estimate.of(total.value, total, is_rate)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """The mean over independent cells."""
    if len(estimates) == 1:
        return estimates[0]
    return weighted_sum(estimates, [1] * len(estimates), estimates[0].is_rate, per=len(estimates))
