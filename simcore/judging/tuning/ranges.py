"""The aims as arrays: how far some figures are from meeting them all."""

from collections.abc import Sequence

import numpy as np

from simcore.estimates import LEVEL, Estimate
from simcore.judging.targets import Aim
from simcore.judging.tuning.bench import Trial
from simcore.ratings.crosstable import Floats


class Ranges:
    def __init__(self, aims: Sequence[Aim], start: Trial, looks: int, sharpest: float) -> None:
        """`sharpest` is the share of the margins of `start` that is left after all the games of the search."""
        self.low, self.high = np.array([(aim.low, aim.high) for aim in aims]).T
        width = self.high - self.low
        ends = np.nan_to_num(np.abs([self.low, self.high, start.values]), posinf=0).max(axis=0)
        # Rounds and rates are weighed together in half-widths of their ranges. An open range has none.
        self.unit = np.where(np.isfinite(width) & (width > 0), width / 2, np.where(ends > 0, ends / 4, 1))
        self.stretch = Estimate(0, -1, 1).widened(len(aims) * looks).high
        # A figure on the very edge could never be confirmed, so the search makes for two margins inside it.
        margins = np.nan_to_num(start.below + start.above) * sharpest * self.stretch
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

    def rules_out(self, trial: Trial) -> bool:
        low, high = self._interval(trial)
        return bool(((high < self.low - LEVEL) | (low > self.high + LEVEL)).any())

    def clears(self, trial: Trial) -> bool:
        low, high = self._interval(trial)
        return bool(((low >= self.low - LEVEL) & (high <= self.high + LEVEL)).all())

    def _interval(self, trial: Trial) -> tuple[Floats, Floats]:
        return trial.values - self.stretch * trial.below, trial.values + self.stretch * trial.above
