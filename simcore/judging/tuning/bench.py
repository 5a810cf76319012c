"""Measures the aims under one plan after another, all on the same luck.

A cell's games are kept under the edits that touch it. So a plan plays only the cells that it changes, shares them
with every plan that changes them alike, and goes on from the games that it has.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

import numpy as np

from simcore.inputs.errors import quietly
from simcore.judging.meter import narrowed
from simcore.judging.targets import Aim
from simcore.judging.tuning.levers import Plan
from simcore.judging.tuning.tuner import Tuner
from simcore.run.budget import Budget
from simcore.run.tally import Metric, Tally
from simcore.stats.estimates import Estimate, mean_of
from simcore.stats.ratings import Floats
from simcore.stats.samples import Played, Sample
from simcore.study import Study, V

EXACT = 0  # in place of a number of games
NO_CHANGE: Plan = frozenset()


@dataclass(frozen=True)
class Trial:
    """Each aim's figure under one plan, as arrays to steer by. For verdicts, `Bench.estimate` has the intervals."""

    plan: Plan
    games: int  # of each cell
    values: Floats
    margins: Floats  # roughly, at 95%
    noise: Floats  # the part of each margin that comes from the cells which the plan changes


def _opened(aim: Aim, metric: Metric) -> Aim:
    """An end that no figure can pass is no limit, so the search need not keep clear of it."""
    low, high = -math.inf if aim.low <= metric.least else aim.low, math.inf if aim.high >= metric.most else aim.high
    return Aim(aim.gauge, low, high)


class Bench(Generic[V]):
    def __init__(self, tuner: Tuner[V], study: Study[V], aims: Sequence[Aim], budget: Budget) -> None:
        self.tuner, self.study, self.budget = tuner, study, budget
        self.cells = narrowed(study.cells(tuner.variant), [aim.gauge for aim in aims])
        self.played = self.solved = self._expected = 0
        self.samples: Sequence[Sample] = ()  # the last that were played
        self.plans: set[Plan] = set()  # all that were read
        self._figures: dict[tuple[int, Plan, int], Floats] = {}  # by metric: its value and its margin
        self._estimates: dict[tuple[int, Plan, int], dict[str, Estimate]] = {}  # the same in full, by metric's name
        self._tallies: dict[tuple[int, Plan], dict[int, Tally]] = {}  # by their games
        rows = [(place, metric.name) for place, cell in self.cells.items() for metric in cell.metrics]
        row_of = {source: row for row, source in enumerate(rows)}
        self._sources = np.array([row_of[source] for aim in aims for source in aim.gauge.sources])
        self._places = np.array([place for place, _ in rows])[self._sources]
        self._counts = np.array([len(aim.gauge.sources) for aim in aims])
        metrics = [self.cells[place].metric(name) for place, name in (aim.gauge.sources[0] for aim in aims)]
        self.is_rate = [metric.is_rate for metric in metrics]
        self.aims = [_opened(aim, metric) for aim, metric in zip(aims, metrics, strict=True)]
        self.touched_by = functools.cache(self._touched_by)

    def _touched_by(self, name: str) -> frozenset[int]:
        return frozenset(place for place, cell in self.cells.items() if self.tuner.touches(name, cell))

    def touched(self, plan: Plan) -> frozenset[int]:
        return frozenset().union(*(self.touched_by(edit.name) for edit in plan))

    def changed(self, plan: Plan) -> V:
        with quietly():
            return self.tuner.changed(plan)

    def expect(self, cells: int, games: int) -> None:
        """For the progress bar: about so much is to come."""
        self._expected = self.played + self.solved + cells * (games or 1)

    def read(self, plan: Plan, games: int) -> Trial:
        """Raises `InputError` if the plan makes a game that cannot be played."""
        parts = self._parts(plan)
        if missing := {place: part for place, part in parts.items() if (place, part, games) not in self._figures}:
            self._play(plan, missing, games)
        self.plans.add(plan)
        figures = np.concatenate([self._figures[place, part, games] for place, part in parts.items()])
        values, margins = figures[self._sources].T
        noise = margins * np.isin(self._places, list(self.touched(plan)))
        of_means = (np.sqrt(self._summed(each**2)) / self._counts for each in (margins, noise))
        return Trial(plan, games, self._summed(values) / self._counts, *of_means)

    def estimate(self, trial: Trial, aim: Aim) -> Estimate:
        parts = self._parts(trial.plan)
        return mean_of([self._estimates[at, parts[at], trial.games][name] for at, name in aim.gauge.sources])

    def _parts(self, plan: Plan) -> dict[int, Plan]:
        """The edits that touch each cell."""
        parts: dict[int, Plan] = dict.fromkeys(self.cells, NO_CHANGE)
        for edit in plan:
            for place in self.touched_by(edit.name):
                parts[place] |= {edit}
        return parts

    def _summed(self, by_source: Floats) -> Floats:
        return np.add.reduceat(by_source, np.cumsum(self._counts) - self._counts)

    def _play(self, plan: Plan, parts: dict[int, Plan], games: int) -> None:
        kept = [self._tallies.setdefault(key, {}) for key in parts.items()]
        earlier = [each.get(max((count for count in each if count < games), default=0)) for each in kept]
        had = sum(tally.games for tally in earlier if tally)
        start = self.played + self.solved - had

        def progress(done: int, expected: int) -> None:
            self.budget.progress(start + done, max(self._expected, start + expected))

        budget = replace(self.budget, games=games or None, precision=None, exact=games == EXACT, progress=progress)
        measured = self.study.play([self.cells[place] for place in parts], [self.changed(plan)], budget, earlier)
        if measured.partial:
            raise KeyboardInterrupt
        self.samples = measured.samples[0]
        self.played += games * len(parts) - had
        self.solved += len(parts) * (games == EXACT)
        for (place, part), sample in zip(parts.items(), self.samples, strict=True):
            found = {metric.name: sample[metric.name] for metric in sample.cell.metrics}
            self._estimates[place, part, games] = found
            self._figures[place, part, games] = np.array([(x.value, (x.high - x.low) / 2) for x in found.values()])
            if isinstance(sample, Played):
                self._tallies[place, part][games] = sample.tally
