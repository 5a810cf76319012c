"""The race: each plan plays a few games, then more, until it is ruled out, clearly meets the aims, or has had all."""

from collections.abc import Iterable, Sequence
from typing import Generic

import numpy as np

from simcore.inputs.errors import InputError
from simcore.judging.targets import MET, MISSED
from simcore.judging.tuning.bench import EXACT, NO_CHANGE, Bench, Trial
from simcore.judging.tuning.levers import Plan, changes_of, extent, repeats
from simcore.judging.tuning.ranges import Ranges
from simcore.study import V

_MOST_CLOSE = 4  # after so many close calls, only a plan that looks good is given the last and dearest games
_SEMI_FINALISTS = 6
_EDIT_COST = 0.03  # of the loss: a further edit must gain more than luck could


class Race(Generic[V]):
    def __init__(self, bench: Bench[V], rungs: Sequence[int]) -> None:
        """`rungs` are the games of each cell at which a plan is looked at."""
        self.bench, self.rungs = bench, rungs
        self.middle = rungs[max(0, len(rungs) - 2)]  # enough to steer by
        self.start = bench.read(NO_CHANGE, self.middle)
        sharpest = (self.middle / rungs[-1]) ** 0.5 if rungs[-1] else 0.0
        self.ranges = Ranges(bench.aims, self.start, len(rungs), sharpest)
        self.trials: dict[Plan, Trial] = {}  # the longest of each
        self.illegal: set[Plan] = set()
        self.clear: list[Plan] = []
        self.close: list[Plan] = []  # neither ruled out nor clear
        self.ruled_out: set[Plan] = set()

    def read(self, plan: Plan, games: int) -> Trial | None:
        """None, if the game would be illegal."""
        if plan in self.illegal:
            return None
        try:
            trial = self.bench.read(plan, games)
        except InputError:
            if games == EXACT:  # perhaps it is only too large to solve
                return self.read(plan, self.bench.study.default_games)
            self.illegal.add(plan)
            return None
        if plan not in self.trials or games == EXACT or EXACT < self.trials[plan].games < games:
            self.trials[plan] = trial
        return trial

    def run(self, plan: Plan) -> None:
        for games in self.rungs:
            if (trial := self.read(plan, games)) is None:
                return
            if self._rules_out(trial):
                self.ruled_out.add(plan)
                return
            if self._clears(trial):
                self.clear.append(plan)
                return
            if games == self.middle and self.rungs[-1] and len(self.close) >= _MOST_CLOSE and self.loss(plan):
                break
        self.close.append(plan)

    def _rules_out(self, trial: Trial) -> bool:
        """The furthest out is judged first, since one is enough."""
        misses = np.abs(self.ranges.misses(trial.values))
        return any(self._verdict(trial, at) == MISSED for at in np.argsort(-misses).tolist() if misses[at])

    def overshoots(self, earlier: Trial, trial: Trial) -> bool:
        """Some figure is surely out of range, and has not moved towards it since the earlier trial."""
        misses = self.ranges.misses(trial.values)
        pushed_out = (misses != 0) & (misses * (trial.values - earlier.values) >= 0)
        return any(self._verdict(trial, at) == MISSED for at in np.flatnonzero(pushed_out).tolist())

    def _clears(self, trial: Trial) -> bool:
        return all(self._verdict(trial, at) == MET for at in range(len(self.bench.aims)))

    def _verdict(self, trial: Trial, place: int) -> str:
        aim = self.bench.aims[place]
        return aim.verdict(self.bench.estimate(trial, aim), len(self.bench.aims) * len(self.rungs))

    def has_run(self, plan: Plan) -> bool:
        return plan in self.ruled_out or plan in self.illegal or plan in self.clear or plan in self.close

    def is_new(self, plan: Plan) -> bool:
        return not any(repeats(plan, each) for each in self.clear if each)

    def loss(self, plan: Plan) -> float:
        return float(self.ranges.loss(self.trials[plan].values))

    def by_extent(self, plans: Iterable[Plan]) -> list[Plan]:
        """Of two plans of one size, the one that lies better within the ranges."""
        return sorted(plans, key=lambda plan: (extent(plan), self.loss(plan), str(changes_of(plan))))

    def by_nearness(self, plans: Iterable[Plan]) -> list[Plan]:
        def distance(plan: Plan) -> float:
            return round(self.loss(plan) * (1 + _EDIT_COST * len(plan) * (self.rungs[-1] != EXACT)), 12)

        return sorted(self.by_extent(plans), key=distance)

    def nearest(self, plans: Iterable[Plan]) -> list[Plan]:
        """The best few, after each has played enough not to be there by luck."""
        leaders = self.by_nearness(plans)[:_SEMI_FINALISTS]
        self.bench.expect(len(leaders) * len(self.bench.cells), self.middle)
        return self.by_nearness(plan for plan in leaders if self.read(plan, self.middle))

    @property
    def in_full(self) -> int:
        """The games that it would have taken to give every plan the most, in each cell that it touches."""
        cells = len(self.bench.cells) + sum(len(self.bench.touched(plan)) for plan in self.trials)
        return cells * max(self.rungs)


def rungs_up_to(most: int, fewest: int, factor: int) -> list[int]:
    rungs = [most]
    while rungs[0] // factor >= fewest:
        rungs.insert(0, rungs[0] // factor)
    return rungs
