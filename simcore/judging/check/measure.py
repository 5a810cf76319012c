"""Plays until each aim is clearly met or missed, or the games run out.

Every look at every aim is a chance to err, so the 5% that a check may spend is shared equally among them all. The
looks are fixed beforehand, which is what lets it stop at the first that is clear.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from simcore.inputs.errors import notices
from simcore.judging.differences import Experiment
from simcore.judging.targets import UNDECIDED, Aim, Target
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.study import Study, V

MOST_GAMES = 200_000  # for a cell, unless the designer says otherwise
_FIRST_LOOK = 1000
_UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def looks(most: int) -> list[int]:
    """The counts at which verdicts are given: each twice the last, and then the most."""
    doubling = (_FIRST_LOOK * 2**step for step in range(most.bit_length()))
    return [*(games for games in doubling if games < most), most]


@dataclass(frozen=True)
class Check:
    """How one aim stands, at the look that decided it or else at the last."""

    game: str
    target: Target
    aim: Aim
    result: Estimate = _UNKNOWN  # with the interval on which the verdict rests
    verdict: str = UNDECIDED
    games: int = 0  # of each of its cells

    @property
    def edge(self) -> float:
        """The end of the range that decides the matter. A rate cannot pass 0 or 1, so such an end never does."""
        ends = (self.aim.low, self.aim.high)
        within = [end for end in ends if self.result.low < end < self.result.high]
        return min(within or ends, key=lambda end: abs(end - self.result.value))

    @property
    def games_to_settle(self) -> float:
        """That would shrink the interval to half of its distance from the edge, if the figure stayed where it is."""
        result, gap = self.result, self.edge - self.result.value
        if not abs(gap) > 0 or self.aim.low == self.aim.high == result.value:
            return math.inf
        excess = 2 * ((result.high if gap > 0 else result.low) - result.value) / gap
        never_seen = result.is_rate and result.value in (0, 1)  # its interval shrinks with the games, not their root
        return self.games * (excess if never_seen else excess**2)


def _judged(check: Check, figure: Estimate, games: int, among: int) -> Check:
    return replace(check, result=figure.among(among), verdict=check.aim.verdict(figure, among), games=games)


class GameCheck(Generic[V]):
    """The targets of one game."""

    def __init__(self, study: Study[V], variant: V, budget: Budget, targets: Sequence[str]) -> None:
        self.study, self.variant = study, variant
        if budget.precision:
            notices.warning("A check plays until its verdicts are clear, so it has no use for precision.")
        self.budget = replace(budget, precision=None).or_games(MOST_GAMES)
        gauges, cells, game = study.gauges(variant), study.cells(variant), variant.settings.game
        self.checks = [
            Check(game, target, aim)
            for target in map(Target.read, dict.fromkeys(targets))
            for aim in target.reachable_aims(gauges, cells)
        ]
        self._experiment = Experiment(study, [check.aim.gauge for check in self.checks], [variant])

    @property
    def looks(self) -> list[int]:
        """None, for exact odds."""
        return looks(self.budget.games) if self.budget.games else []

    def play(self, aims: int) -> None:
        """`aims` counts those of the whole check that are sampled. Ctrl-C leaves the verdicts so far."""
        if self.budget.exact:
            (readings,) = self._experiment.read(self.budget)
            self.checks = [
                replace(check, result=reading.value, verdict=check.aim.verdict(reading.value, 1))
                for check, reading in zip(self.checks, readings, strict=True)
            ]
        for games in self.looks:
            waiting = [at for at, check in enumerate(self.checks) if check.verdict == UNDECIDED]
            if not waiting:
                return
            gauges = [self.checks[at].aim.gauge for at in waiting]
            (readings,) = self._experiment.read(replace(self.budget, games=games), gauges)
            if self._experiment.partial:  # it fell short of the look, so no verdict may be drawn from it
                raise KeyboardInterrupt
            checks = list(self.checks)
            for at, reading in zip(waiting, readings, strict=True):
                checks[at] = _judged(checks[at], reading.value, games, aims * len(self.looks))
            self.checks = checks
