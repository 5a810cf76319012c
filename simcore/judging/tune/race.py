"""Evaluates plans on the same luck, and races them: each plays more games only while its verdict is open.

This is a racing algorithm (Maron and Moore, Hoeffding races, 1993), with Bonferroni intervals at fixed numbers of
games.
"""

import functools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

import numpy as np

from simcore.inputs.errors import InputError, quietly
from simcore.judging.differences import needed_cells
from simcore.judging.targets import MET, MISSED, Aim
from simcore.judging.tune.levers import Plan, Tuner, changes_of, extent, repeats
from simcore.run.budget import Budget
from simcore.run.tally import Metric, Tally
from simcore.stats.estimates import LEVEL, TAIL, Estimate, mean_of, tail_among, z_score
from simcore.stats.ratings import Floats
from simcore.stats.samples import Played, Sample
from simcore.study import Study, V

EXACT = 0  # in place of a number of games
NO_CHANGE: Plan = frozenset()


@dataclass(frozen=True)
class Evaluation:
    """Each aim's figure under one plan, as arrays to steer by. For verdicts, `Evaluator.estimate` has the intervals."""

    plan: Plan
    games: int  # of each cell
    values: Floats
    margins: Floats  # roughly, at 95%
    noise: Floats  # the part of each margin that comes from the cells which the plan changes


def _opened(aim: Aim, metric: Metric) -> Aim:
    """The aim without any end that its metric cannot pass, since the search need not keep clear of that."""
    low, high = -math.inf if aim.low <= metric.least else aim.low, math.inf if aim.high >= metric.most else aim.high
    return Aim(aim.gauge, low, high)


class Evaluator(Generic[V]):
    """Measures the aims under one plan after another, all on the same luck.

    A cell's games are kept under the edits that touch it. So a plan plays only the cells that it changes, shares them
    with every plan that changes them alike, and goes on from the games that it has.
    """

    def __init__(self, tuner: Tuner[V], study: Study[V], aims: Sequence[Aim], budget: Budget) -> None:
        self.tuner, self.study, self.budget = tuner, study, budget
        self.cells = needed_cells(study.cells(tuner.variant), [aim.gauge for aim in aims])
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
        """The places of the cells whose games the plan can change."""
        return frozenset().union(*(self.touched_by(edit.name) for edit in plan))

    def changed(self, plan: Plan) -> V:
        with quietly():
            return self.tuner.changed(plan)

    def expect(self, cells: int, games: int) -> None:
        """Tells the progress bar that about so many cells of so many games are to come."""
        self._expected = self.played + self.solved + cells * (games or 1)

    def read(self, plan: Plan, games: int) -> Evaluation:
        """The aims' figures under a plan, on `games` of each cell. Raises `InputError` if the game would be illegal."""
        parts = self._parts(plan)
        if missing := {place: part for place, part in parts.items() if (place, part, games) not in self._figures}:
            self._play(plan, missing, games)
        self.plans.add(plan)
        figures = np.concatenate([self._figures[place, part, games] for place, part in parts.items()])
        values, margins = figures[self._sources].T
        noise = margins * np.isin(self._places, list(self.touched(plan)))
        of_means = (np.sqrt(self._summed(each**2)) / self._counts for each in (margins, noise))
        return Evaluation(plan, games, self._summed(values) / self._counts, *of_means)

    def estimate(self, evaluation: Evaluation, aim: Aim) -> Estimate:
        """One aim's figure in an evaluation, with its interval."""
        return self.estimates(evaluation, [aim])[0]

    def estimates(self, evaluation: Evaluation, aims: Iterable[Aim]) -> list[Estimate]:
        parts, games = self._parts(evaluation.plan), evaluation.games
        return [
            mean_of([self._estimates[at, parts[at], games][name] for at, name in aim.gauge.sources]) for aim in aims
        ]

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
        if games == EXACT:
            self.solved += len(parts)
        for (place, part), sample in zip(parts.items(), self.samples, strict=True):
            found = {metric.name: sample[metric.name] for metric in sample.cell.metrics}
            self._estimates[place, part, games] = found
            self._figures[place, part, games] = np.array([(x.value, (x.high - x.low) / 2) for x in found.values()])
            if isinstance(sample, Played):
                self._tallies[place, part][games] = sample.tally


class TargetRanges:
    """The aims as arrays, to tell how far some figures are from meeting them all."""

    def __init__(self, aims: Sequence[Aim], start: Evaluation, looks: int, sharpest: float) -> None:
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
        """How far each figure is out of its range, in half-widths: above 0 if too high. The last axis is the aims."""
        beyond = values - np.clip(values, self.low + inset, self.high - inset)
        return np.asarray(np.where(np.abs(beyond) > LEVEL, beyond, 0) / self.unit)

    def loss(self, values: Floats) -> Floats:
        """The sum of the squared misses, from ranges narrowed by `inset`."""
        return np.asarray((self.misses(values, self.inset) ** 2).sum(axis=-1))

    def room(self, values: Floats) -> float:
        """How far the figure nearest to an edge lies inside its range."""
        return float((np.minimum(values - self.low, self.high - values) / self.unit).min())


_MOST_CLOSE = 4  # after so many close calls, only a plan that looks good is given the last and dearest games
_SHORTLIST = 6
_EDIT_COST = 0.03  # of the loss: a further edit must gain more than luck could


class Race(Generic[V]):
    """The plans tried so far, each of them clear (it surely meets the aims), ruled out, close or illegal."""

    def __init__(self, evaluator: Evaluator[V], rungs: Sequence[int]) -> None:
        """`rungs` are the games of each cell at which a plan is looked at."""
        self.evaluator, self.rungs = evaluator, rungs
        self.middle = rungs[max(0, len(rungs) - 2)]  # enough to steer by
        self.start = evaluator.read(NO_CHANGE, self.middle)
        sharpest = (self.middle / rungs[-1]) ** 0.5 if rungs[-1] else 0.0
        self.ranges = TargetRanges(evaluator.aims, self.start, len(rungs), sharpest)
        self.evaluations: dict[Plan, Evaluation] = {}  # the longest of each
        self.illegal: set[Plan] = set()
        self.clear: list[Plan] = []
        self.close: list[Plan] = []  # neither ruled out nor clear
        self.ruled_out: set[Plan] = set()

    def read(self, plan: Plan, games: int) -> Evaluation | None:
        """The plan's evaluation on so many games. None, if the game would be illegal."""
        if plan in self.illegal:
            return None
        try:
            evaluation = self.evaluator.read(plan, games)
        except InputError:
            if games == EXACT:  # perhaps it is only too large to solve
                return self.read(plan, self.evaluator.study.default_games)
            self.illegal.add(plan)
            return None
        if plan not in self.evaluations or games == EXACT or EXACT < self.evaluations[plan].games < games:
            self.evaluations[plan] = evaluation
        return evaluation

    def run(self, plan: Plan) -> None:
        """Plays the plan rung by rung, until it is ruled out, is clear, or has had all its games."""
        for games in self.rungs:
            if (evaluation := self.read(plan, games)) is None:
                return
            if self._rules_out(evaluation):
                self.ruled_out.add(plan)
                return
            if self._clears(evaluation):
                self.clear.append(plan)
                return
            if games == self.middle and self.rungs[-1] and len(self.close) >= _MOST_CLOSE and self.loss(plan):
                break
        self.close.append(plan)

    def _rules_out(self, evaluation: Evaluation) -> bool:
        """Whether some aim is surely missed. The furthest out is judged first, since one is enough."""
        misses = np.abs(self.ranges.misses(evaluation.values))
        return any(self._verdict(evaluation, at) == MISSED for at in np.argsort(-misses).tolist() if misses[at])

    def overshoots(self, earlier: Evaluation, evaluation: Evaluation) -> bool:
        """Whether some figure is surely out of range, and has not moved towards it since the earlier evaluation."""
        misses = self.ranges.misses(evaluation.values)
        pushed_out = (misses != 0) & (misses * (evaluation.values - earlier.values) >= 0)
        return any(self._verdict(evaluation, at) == MISSED for at in np.flatnonzero(pushed_out).tolist())

    def _clears(self, evaluation: Evaluation) -> bool:
        return all(self._verdict(evaluation, at) == MET for at in range(len(self.evaluator.aims)))

    def _verdict(self, evaluation: Evaluation, place: int) -> str:
        aim = self.evaluator.aims[place]
        return aim.verdict(self.evaluator.estimate(evaluation, aim), len(self.evaluator.aims) * len(self.rungs))

    def has_run(self, plan: Plan) -> bool:
        return plan in self.ruled_out or plan in self.illegal or plan in self.clear or plan in self.close

    def is_new(self, plan: Plan) -> bool:
        """Whether it is a real alternative to every plan that is clear."""
        return not any(repeats(plan, each) for each in self.clear if each)

    def loss(self, plan: Plan) -> float:
        return float(self.ranges.loss(self.evaluations[plan].values))

    def by_extent(self, plans: Iterable[Plan]) -> list[Plan]:
        """The plans, the smallest first; of two of one size, that with the lower loss."""
        return sorted(plans, key=lambda plan: (extent(plan), self.loss(plan), str(changes_of(plan))))

    def by_nearness(self, plans: Iterable[Plan]) -> list[Plan]:
        """The plans, the lowest loss first."""

        def distance(plan: Plan) -> float:
            cost = 0 if self.rungs[-1] == EXACT else _EDIT_COST * len(plan)
            return round(self.loss(plan) * (1 + cost), 12)

        return sorted(self.by_extent(plans), key=distance)

    def nearest(self, plans: Iterable[Plan]) -> list[Plan]:
        """The best few, after each has played enough not to be there by luck."""
        leaders = self.by_nearness(plans)[:_SHORTLIST]
        self.evaluator.expect(len(leaders) * len(self.evaluator.cells), self.middle)
        return self.by_nearness(plan for plan in leaders if self.read(plan, self.middle))

    @property
    def in_full(self) -> int:
        """The games that it would have taken to give every plan the most, in each cell that it touches."""
        cells = len(self.evaluator.cells) + sum(len(self.evaluator.touched(plan)) for plan in self.evaluations)
        return cells * max(self.rungs)


def rungs_up_to(most: int, fewest: int, factor: int) -> list[int]:
    """Numbers of games that end at `most`, each `factor` times the last, and start no lower than `fewest`."""
    rungs = [most]
    while rungs[0] // factor >= fewest:
        rungs.insert(0, rungs[0] // factor)
    return rungs
