"""The aims as arrays: how far some figures are from meeting them all."""

from collections.abc import Sequence

import numpy as np

from simcore.judging.targets import Aim
from simcore.judging.tuning.bench import Trial
from simcore.stats.estimates import LEVEL, TAIL, tail_among, z_score
from simcore.stats.ratings import Floats


class Ranges:
    def __init__(self, aims: Sequence[Aim], start: Trial, looks: int, sharpest: float) -> None:
        """`sharpest` is the share of the margins of `start` that is left after all the games of the search."""
        self.low, self.high = np.array([(aim.low, aim.high) for aim in aims]).T
        width = self.high - self.low
        ends = np.nan_to_num(np.abs([self.low, self.high, start.values]), posinf=0).max(axis=0)
        # Rounds and rates are weighed together in half-widths of their ranges. An open range has none.
        self.unit = np.where(np.isfinite(width) & (width > 0), width / 2, np.where(ends > 0, ends / 4, 1))
        # A figure on the very edge could never be confirmed, so the search makes for two margins inside it.
        stretch = z_score(tail_among(len(aims) * looks)) / z_score(TAIL)
        margins = 2 * np.nan_to_num(start.margins) * sharpest * stretch
        self.inset = np.minimum(margins, np.minimum(self.unit, width) / 3)

    def misses(self, values: Floats, inset: Floats | float = 0.0) -> Floats:
        """Above 0 where a figure is too high, and below where it is too low. The last axis is the aims."""
        beyond = values - np.clip(values, self.low + inset, self.high - inset)
        return np.asarray(np.where(np.abs(beyond) > LEVEL, beyond, 0) / self.unit)

    def loss(self, values: Floats) -> Floats:
        """Squares, so that the worst fault counts most."""
        return np.asarray((self.misses(values, self.inset) ** 2).sum(axis=-1))

    def room(self, values: Floats) -> float:
        """How far the figure nearest to an edge lies inside its range."""
        return float((np.minimum(values - self.low, self.high - values) / self.unit).min())
