"""A number with its 95% interval, and how it is written for people."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

CONFIDENCE = 0.95
LEVEL = 1e-9  # exact figures that differ by less differ only by rounding
MARGIN_NOTE = f"± gives the {CONFIDENCE:.0%} interval; verdicts widen it to allow for the number of figures."


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    exact: bool = False
    is_rate: bool = False

    @classmethod
    def known(cls, value: float, is_rate: bool = False) -> "Estimate":
        return cls(value, value, value, exact=True, is_rate=is_rate)

    @property
    def margin(self) -> float:
        """The longer side of the interval."""
        return max(self.high - self.value, self.value - self.low)

    def scaled(self, factor: float, is_rate: bool = False) -> "Estimate":
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor, low, high, self.exact, is_rate)

    def complement(self) -> "Estimate":
        """The rate of the opposite."""
        return replace(self, value=1 - self.value, low=1 - self.high, high=1 - self.low)

    def widened(self, among: int) -> "Estimate":
        """With an interval that holds together with those of `among` like it (Bonferroni): the one for verdicts."""
        from scipy.special import ndtri

        tail = (1 - CONFIDENCE) / 2
        stretch = float(ndtri(tail / max(among, 1)) / ndtri(tail))
        low, high = self.value - stretch * (self.value - self.low), self.value + stretch * (self.high - self.value)
        return replace(self, low=low, high=high)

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


def weighted_sum(estimates: Sequence[Estimate], weights: Sequence[float], is_rate: bool = False) -> Estimate:
    """A sum over cells, which must be independent. Each side of the interval adds in quadrature (MOVER)."""
    terms = [estimate.scaled(weight) for estimate, weight in zip(estimates, weights, strict=True)]
    value = math.fsum(term.value for term in terms)
    below = math.hypot(*(term.value - term.low for term in terms))
    above = math.hypot(*(term.high - term.value for term in terms))
    return Estimate(value, value - below, value + above, all(term.exact for term in terms), is_rate)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """The mean over independent cells."""
    return weighted_sum(estimates, [1 / len(estimates)] * len(estimates), estimates[0].is_rate)


def side_of(estimate: Estimate, centre: float, among: int, margin: float = 0) -> int:
    """1 or -1 if the whole interval, corrected for `among` like it, is more than `margin` above or below; else 0."""
    wide = estimate.widened(among)
    return (wide.low > centre + margin) - (wide.high < centre - margin)
