"""Plays both sides of a comparison on the same luck, and gathers what moved."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from simcore.judging.compare.sides import Sides
from simcore.judging.differences import (
    Difference,
    Experiment,
    MovedMetric,
    Observation,
    by_metric,
    differences,
    moved_metrics,
    ranked,
)
from simcore.run.budget import Budget, next_look
from simcore.stats.samples import Sample
from simcore.study import BOT, Gauge


@dataclass(frozen=True)
class Comparison:
    """What a change does to each gauge of a study."""

    sides: Sides[Any]
    budget: Budget
    steps: Sequence[Sequence[Difference]]  # by after side, then by gauge
    newcomers: Sequence[Observation]  # what only the after side has
    samples: Sequence[Sample]
    partial: bool

    @cached_property
    def diffs(self) -> list[Difference]:
        """For each gauge, its largest significant difference over the values of a range."""
        return [max(each, key=lambda diff: (diff.significant, diff.size)) for each in zip(*self.steps, strict=True)]

    @cached_property
    def every_diff(self) -> list[Difference]:
        return [diff for step in self.steps for diff in step]

    @cached_property
    def moved_metrics(self) -> list[MovedMetric]:
        """The main metrics that really moved. With a range, all cells of each are at the value that moved it most."""
        found = []
        for metric in moved_metrics(self.diffs):
            step = self.along(metric.main.gauge).index(metric.main)
            found.append(MovedMetric([self.along(diff.gauge)[step] for diff in metric.diffs]))
        return found

    @cached_property
    def details(self) -> list[MovedMetric]:
        return moved_metrics(self.diffs, details=True)

    @cached_property
    def differs(self) -> bool:
        return any(diff.differs for diff in self.every_diff)

    @cached_property
    def kinds(self) -> dict[str, list[Difference]]:
        """The differences of the main gauges, by the first part of their names. The kind that moved most is first."""
        kinds: dict[str, list[Difference]] = {metric.main.gauge.name[0]: [] for metric in self.moved_metrics}
        for group in by_metric(diff for diff in self.diffs if not diff.gauge.is_detail):
            kinds.setdefault(group[0].gauge.name[0], []).extend(group)
        return kinds

    @cached_property
    def best_bot(self) -> object:
        """The bot of the foremost difference, or else the most credible one."""
        return (self.moved_metrics[0].main if self.moved_metrics else ranked(self.diffs)[0]).gauge.cell.get(BOT)

    def along(self, gauge: Gauge) -> list[Difference]:
        """The gauge's difference at each value of the range."""
        return [step[self._places[gauge]] for step in self.steps]

    @cached_property
    def _places(self) -> dict[Gauge, int]:
        return {diff.gauge: place for place, diff in enumerate(self.diffs)}

    @property
    def games(self) -> int:
        """The games that each side played."""
        return sum(sample.games for sample in self.samples)

    @cached_property
    def unpaired_factor(self) -> float | None:
        """How many times the games two separate runs would need for the same margin: the median over the figures."""
        factors = [
            sum((side.high - side.low) ** 2 for side in (diff.before, diff.after)) / width**2
            for diff in self.every_diff
            if not diff.gauge.is_detail and diff.difference.value
            if (width := diff.difference.high - diff.difference.low) > 0
        ]
        return statistics.median(factors) if factors else None


def measure(sides: Sides[Any], budget: Budget) -> Comparison:
    """Plays the "before" side and each "after" side within `budget`. After Ctrl-C it gives the games so far."""
    study, gauges = sides.study, sides.gauges
    share = study.default_games / (1 + len(sides.afters))  # so that a range takes no longer than one change
    budget = budget.or_games(int(float(f"{share:.2g}")))
    experiment = Experiment(study, gauges.shared, [sides.before, *sides.afters])
    before, *afters = _read(experiment, budget)
    newcomers: list[Observation] = []
    partial = experiment.partial
    if gauges.only_after and not sides.range and not partial:
        try:
            alone = Experiment(study, gauges.only_after, sides.afters)
            (newcomers,), partial = alone.read(budget), alone.partial
        except KeyboardInterrupt:
            partial = True
    steps = [differences(before, after, len(afters)) for after in afters]
    return Comparison(sides, budget, steps, newcomers, experiment.samples, partial)


def _read(experiment: Experiment[Any], budget: Budget) -> list[list[Observation]]:
    """Plays until any precision in `budget` holds for every rate, and for every difference of rates."""
    readings, partial = experiment.read(budget), experiment.partial
    if not budget.precision:
        return readings
    so_far = replace(budget, precision=None, games=1)  # plays no more, and reads all
    try:
        while not partial and (vague := _too_vague(readings, budget.precision)):
            games = next_look(min(each.games // len(each.gauge.sources) for each in vague))
            experiment.read(replace(so_far, games=games), list(dict.fromkeys(each.gauge for each in vague)))
            partial = experiment.partial
            readings = experiment.read(so_far)
    except KeyboardInterrupt:  # between two spells of play
        readings, partial = experiment.read(so_far), True
    experiment.partial = partial
    return readings


def _too_vague(readings: Sequence[Sequence[Observation]], precision: float) -> list[Observation]:
    return [each for side in readings for each in side if each.value.is_rate and each.difference.margin > precision]


def peers(comparison: Comparison) -> list[Difference]:
    """The leading figure and its like in the same cell, such as every character's wins at that table."""
    if not comparison.moved_metrics:
        return []
    main = comparison.moved_metrics[0].main.gauge
    return [diff for diff in comparison.kinds[main.name[0]] if diff.gauge.cell == main.cell]
