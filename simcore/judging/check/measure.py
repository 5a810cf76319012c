"""Plays until each aim is clearly met or missed, or the games run out.

This is a group-sequential test. The looks are fixed beforehand, and the 5% chance of error is shared equally among
every look at every aim (Bonferroni), so it may stop at the first look that is clear.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from simcore.inputs.errors import notices
from simcore.judging.differences import Experiment
from simcore.judging.targets import MET, MISSED, UNDECIDED, Aim, Target, all_of
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.study import Study, V

MOST_GAMES = 200_000  # for a cell, unless the designer says otherwise
_FIRST_LOOK = 1000
_HOPELESS = 10**9  # games for a cell
_ORDER = (MISSED, UNDECIDED, MET)
_UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def looks(most: int) -> list[int]:
    """The numbers of games at which verdicts are given: 1,000, then each twice the last, and lastly `most`."""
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
    def is_known(self) -> bool:
        """Whether any game has counted towards it."""
        return not math.isnan(self.result.value)

    @property
    def edge(self) -> float:
        """The end of the range that decides the matter. A rate cannot pass 0 or 1, so such an end never does."""
        ends = (self.aim.low, self.aim.high)
        within = [end for end in ends if self.result.low < end < self.result.high]
        return min(within or ends, key=lambda end: abs(end - self.result.value))

    @property
    def gap(self) -> float:
        """How far the figure lies from that edge."""
        return abs(self.result.value - self.edge)

    @property
    def games_to_settle(self) -> float:
        """The games that would shrink the interval to half of its distance from the edge, if the figure stayed put."""
        result, gap = self.result, self.edge - self.result.value
        if not abs(gap) > 0 or self.aim.low == self.aim.high == result.value:
            return math.inf
        excess = 2 * ((result.high if gap > 0 else result.low) - result.value) / gap
        never_seen = result.is_rate and result.value in (0, 1)  # its interval shrinks with the games, not their root
        return self.games * (excess if never_seen else excess**2)


def _judged(check: Check, figure: Estimate, games: int, among: int) -> Check:
    return replace(check, result=figure.among(among), verdict=check.aim.verdict(figure, among), games=games)


class GameCheck(Generic[V]):
    """The targets of one game, ready to play. Making one raises `InputError` for a target that cannot be used."""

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
        """The numbers of games at which it gives verdicts. Empty, for exact odds."""
        return looks(self.budget.games) if self.budget.games else []

    def solve(self, budget: Budget) -> None:
        """Settles `checks`, if the budget is for exact odds. Otherwise it is left for `play`."""
        self.budget = budget.or_games(MOST_GAMES)
        if budget.exact:
            (readings,) = self._experiment.read(budget)
            self.checks = [
                replace(check, result=reading.value, verdict=check.aim.verdict(reading.value, 1))
                for check, reading in zip(self.checks, readings, strict=True)
            ]

    def play(self, aims: int) -> None:
        """Updates `checks`, look by look. `aims` counts the sampled aims of all games, which share the 5%."""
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


@dataclass(frozen=True)
class Checked:
    """How every target of every game stands."""

    games: Sequence[GameCheck[Any]]
    partial: bool  # Ctrl-C cut it short

    @property
    def checks(self) -> list[Check]:
        return [each for game in self.games for each in game.checks]

    @property
    def verdict(self) -> str:
        return worst(self.checks)

    @property
    def by_target(self) -> list[list[Check]]:
        """The checks of each target. Missed targets come first, and then undecided ones."""
        targets: dict[tuple[str, str], list[Check]] = {}
        for each in self.checks:
            targets.setdefault((each.game, each.target.text), []).append(each)
        return sorted(targets.values(), key=lambda target: _ORDER.index(worst(target)))

    @property
    def not_met(self) -> list[Check]:
        """The missed, then the undecided. Each target's widest miss comes before any one's second widest."""
        placed = [
            (_ORDER.index(each.verdict), place, each)
            for target in self.by_target
            for verdict in (MISSED, UNDECIDED)
            for place, each in enumerate(sorted((x for x in target if x.verdict == verdict), key=lambda x: -x.gap))
        ]
        return [each for *_, each in sorted(placed, key=lambda each: each[:2])]

    @property
    def games_to_settle(self) -> int | None:
        """A round number of games that might decide the first undecided check. None, if no number would."""
        games = next((each.games_to_settle for each in self.not_met if each.verdict == UNDECIDED), math.inf)
        if not 0 < games <= _HOPELESS:
            return None
        step = 10 ** max(0, int(math.log10(games)))
        return int(math.ceil(games / step) * step)


def worst(checks: Sequence[Check]) -> str:
    """MISSED if any of them is, or else UNDECIDED if any is, or else MET."""
    return all_of([each.verdict for each in checks])


def measure(games: Sequence[GameCheck[Any]]) -> Checked:
    """Plays each game until its verdicts are clear. After Ctrl-C it gives those so far, if there are any."""
    try:
        for game in games:
            game.budget.spend(game.solve)
        sampled = sum(len(game.checks) for game in games if game.looks)
        for game in games:
            game.play(sampled)
    except KeyboardInterrupt:
        if not any(each.is_known for game in games for each in game.checks):
            raise
        return Checked(games, partial=True)
    return Checked(games, partial=False)
