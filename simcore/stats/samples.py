"""What is known of one cell under one variant: from games played, or from working the odds out exactly."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.run.tally import GAMES, Histogram, Metric, Tally, term
from simcore.stats import intervals
from simcore.stats.estimates import Estimate


@dataclass(frozen=True, slots=True)
class Cell:
    """One entry of a study, such as a pair of fighters or a player count."""

    labels: Mapping[str, Any]
    luck: tuple[str | int, ...]  # the names that key its games: never a row number, never a setting being varied
    metrics: tuple[Metric, ...]
    histograms: tuple[Histogram, ...] = ()
    products: tuple[tuple[int, int], ...] = ()  # further pairs of columns, whose products are summed too

    def metric(self, name: str) -> Metric:
        return {metric.name: metric for metric in self.metrics}[name]


@dataclass(frozen=True, slots=True)
class Sample(ABC):
    """`sample["rounds"]` is the estimate of that metric."""

    cell: Cell

    @property
    @abstractmethod
    def games(self) -> int:
        """How many were played: none, if the odds are exact."""

    @abstractmethod
    def __getitem__(self, metric: str) -> Estimate: ...

    @abstractmethod
    def difference(self, metric: str) -> Estimate:
        """This variant less the first, on the same luck."""

    @property
    @abstractmethod
    def differs(self) -> bool:
        """Whether any game went otherwise than under the first variant."""

    def trials(self, metric: str) -> int:
        """The sum that the metric is taken over, such as the games that a character played."""
        return self.games

    def counts(self, histogram: str) -> list[int]:
        """Empty if no games were played."""
        return []


@dataclass(frozen=True, slots=True)
class Played(Sample):
    tally: Tally
    variant: int = 0
    unchanged: bool = True  # this cell's games are those of the first variant, to the last bit

    @property
    def games(self) -> int:
        return self.tally.games

    def __getitem__(self, metric: str) -> Estimate:
        return intervals.estimate(self.tally, self.cell.metric(metric), self.variant)

    def difference(self, metric: str) -> Estimate:
        if self.unchanged:
            return Estimate.known(0.0, self.cell.metric(metric).is_rate)
        return intervals.paired_difference(self.tally, self.cell.metric(metric), self.variant)

    @property
    def differs(self) -> bool:
        return self.variant in self.tally.differing

    def trials(self, metric: str) -> int:
        return self.tally.total(term(self.variant, self.cell.metric(metric).per))

    def counts(self, histogram: str) -> list[int]:
        return self.tally.counts(self.variant, histogram)


@dataclass(frozen=True)
class Solved(Sample):
    means: Sequence[float]  # of each column of a game's row
    first_means: Sequence[float]  # the same, under the first variant

    @property
    def games(self) -> int:
        return 0

    def __getitem__(self, metric: str) -> Estimate:
        return Estimate.known(self._value(metric, self.means), self.cell.metric(metric).is_rate)

    def difference(self, metric: str) -> Estimate:
        change = self._value(metric, self.means) - self._value(metric, self.first_means)
        return Estimate.known(change, self.cell.metric(metric).is_rate)

    @property
    def differs(self) -> bool:
        return not all(math.isclose(*pair, abs_tol=1e-12) for pair in zip(self.means, self.first_means, strict=True))

    def _value(self, name: str, means: Sequence[float]) -> float:
        metric = self.cell.metric(name)
        per = 1.0 if metric.per == GAMES else means[metric.per]
        return float(means[metric.column] / per / metric.unit) if per else math.nan
