"""Reads some gauges of a study under several variants, playing only the cells and metrics that they need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from simcore.run.budget import Budget
from simcore.run.tally import Tally
from simcore.stats.estimates import Estimate, mean_of
from simcore.stats.samples import Cell, Played, Sample
from simcore.study import Gauge, Study, V


@dataclass(frozen=True)
class Reading:
    """One gauge under one variant."""

    gauge: Gauge
    value: Estimate
    difference: Estimate  # less the first variant's value, on the same luck
    games: int  # of all its cells together; none, if it is exact
    differs: bool  # some game of its cells went otherwise than under the first variant
    share: float = 1.0  # of the games, those that count towards it


class Meter(Generic[V]):
    """Each reading goes on from the games of the one before, so all must be on one seed."""

    def __init__(self, study: Study[V], gauges: Sequence[Gauge], variants: Sequence[V]) -> None:
        """The `gauges` are some of `study.gauges(variants[0])`."""
        self.study, self.gauges, self.variants = study, gauges, variants
        self.partial = False  # Ctrl-C cut the last reading short
        self.samples: list[Sample] = []  # of the last reading's cells, under the first variant
        self._cells = narrowed(study.cells(variants[0]), gauges)
        self._played: dict[int, Tally] = {}

    def read(self, budget: Budget, only: Sequence[Gauge] | None = None) -> list[list[Reading]]:
        """By variant, then by gauge, once each cell has the games of `budget`."""
        gauges = self.gauges if only is None else only
        places = sorted({place for gauge in gauges for place, _ in gauge.sources})
        cells, played = [self._cells[place] for place in places], [self._played.get(place) for place in places]
        measured = self.study.play(cells, self.variants, budget, played)
        self.partial, self.samples = measured.partial, list(measured.samples[0])
        by_place = [dict(zip(places, samples, strict=True)) for samples in measured.samples]
        self._played |= {place: each.tally for place, each in by_place[0].items() if isinstance(each, Played)}
        return [[_reading(gauge, samples) for gauge in gauges] for samples in by_place]


def narrowed(cells: Sequence[Cell], gauges: Sequence[Gauge]) -> dict[int, Cell]:
    wanted: dict[int, set[str]] = {}
    for gauge in gauges:
        for place, metric in gauge.sources:
            wanted.setdefault(place, set()).add(metric)
    return {
        place: replace(cell, metrics=tuple(each for each in cell.metrics if each.name in wanted[place]), histograms=())
        for place, cell in enumerate(cells)
        if place in wanted
    }


def _reading(gauge: Gauge, samples: dict[int, Sample]) -> Reading:
    sources = [(samples[place], metric) for place, metric in gauge.sources]
    games = sum(sample.games for sample, _ in sources)
    return Reading(
        gauge,
        mean_of([sample[metric] for sample, metric in sources]),
        mean_of([sample.difference(metric) for sample, metric in sources]),
        games,
        any(sample.differs for sample, _ in sources),
        sum(sample.trials(metric) for sample, metric in sources) / games if gauge.only_games and games else 1.0,
    )
