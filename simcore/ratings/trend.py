"""The straight line through ratings against a figure that is meant to follow them, such as a price."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simcore.estimates import Estimate
from simcore.ratings.bradley_terry import Fit


@dataclass(frozen=True)
class Trend:
    intercept: float
    slope: Estimate  # 0 if all have the same figure
    excesses: Sequence[Estimate]  # of each rating over the line, allowing for the line's own error

    def at(self, figure: float) -> float:
        return self.intercept + self.slope.value * figure


def trend(fit: Fit, figures: Sequence[float]) -> Trend:
    """By least squares."""
    count, centre = len(figures), float(np.mean(figures))
    offsets = np.array(figures, dtype=float) - centre
    to_slope = offsets / (offsets @ offsets or 1)
    [slope] = fit.mapped(to_slope[None]).estimates()
    excesses = fit.mapped(np.eye(count) - 1 / count - np.outer(offsets, to_slope)).estimates()
    return Trend(float(fit.values.mean()) - slope.value * centre, slope, excesses)
