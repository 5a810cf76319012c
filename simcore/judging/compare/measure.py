"""Plays both sides of a comparison on the same luck, and gathers what moved."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

from simcore.judging.compare.sides import Sides
from simcore.judging.differences import (
    Difference,
    Experiment,
    MovedMetric,
    Observation,
    by_bot,
    by_metric,
    credible,
    differences,
    moved_metrics,
)
from simcore.run.budget import Budget, next_look
from simcore.study import BOT, Facts, Gauge

_WINS = ("win_rate", "win_ratio")


class Outcome(Enum):
    SAME_GAME = auto()  # no setting differs
    NO_EFFECT = auto()  # the change has no part in these games, so every difference is exactly 0
    NEVER_AROSE = auto()  # no game that was played went differently
    UNCLEAR = auto()  # games went differently, but no main figure clearly moved
    MOVED = auto()


@dataclass(frozen=True, kw_only=True)
class Comparison(Facts[Any]):
    """What a change does to each gauge of a study."""

    sides: Sides[Any]
    steps: Sequence[Sequence[Difference]]  # by after side, then by gauge
    newcomers: Sequence[Observation]  # what only the after side has
    verdicts: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # the study's own, where they change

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
    def outcome(self) -> Outcome:
        if self.differs:
            return Outcome.MOVED if any(diff.significant for diff in self.rows) else Outcome.UNCLEAR
        if self.sides.are_alike:
            return Outcome.SAME_GAME
        return Outcome.NO_EFFECT if all(diff.difference.exact for diff in self.every_diff) else Outcome.NEVER_AROSE

    @cached_property
    def rows(self) -> list[Difference]:
        """The largest difference of each main metric that moved in credible play, under the best bots that show it.

        First come the wins of whoever was changed, whether they moved or not. The rest follow, the largest first.
        """
        largest = [min(group, key=_best_first) for group in by_metric(self._credible)] if self.differs else []
        rows = [diff for diff in largest if diff.significant or self._is_of_the_changed(diff.gauge)]
        return sorted(
            rows, key=lambda diff: (not self._is_of_the_changed(diff.gauge), not diff.significant, -_weight(diff))
        )

    @property
    def lead(self) -> Difference | None:
        """The difference that opens the answer."""
        return self.rows[0] if self.outcome == Outcome.MOVED else None

    @property
    def is_firm(self) -> bool:
        """Whether every credible bot shows the leading difference."""
        return not self.lead or not any(by_bot(self.lead, self.beside(self.lead))[1:])

    @property
    def gainers_and_losers(self) -> tuple[list[str], list[str]]:
        """Who really wins more, and who less, but for the subject of the lead. Each list starts with the largest."""
        others = [(who, diff.direction) for diff in self.rows[1:] if (who := _winner(diff.gauge))]
        return [who for who, way in others if way > 0], [who for who, way in others if way < 0]

    @property
    def loosest(self) -> Difference | None:
        """If the answer opens with no clear change: the difference behind it that leaves room for the largest one."""
        if not self.differs or (self.lead and self.lead.significant):
            return None
        behind = [self.lead] if self.lead else self._credible
        unclear = [diff for each in behind for diff in self.along(each.gauge) if diff.difference.margin > 0]
        return max(unclear, key=lambda diff: diff.in_deviations(diff.furthest), default=None)

    @property
    def largest_detail(self) -> Difference | None:
        """Of the single pairs that really moved; or of any details, if no main figure did."""
        details = (metric.main for metric in moved_metrics(self.diffs, details=True))
        return next((diff for diff in details if diff.gauge.square or not self.lead), None)

    @property
    def only_for_simple_bots(self) -> list[Difference]:
        """The noticeable differences of metrics that did not move in credible play."""
        moved = {diff.gauge.name for diff in self.rows if diff.significant}
        mains = (metric.main for metric in self.moved_metrics)
        return [diff for diff in mains if diff.is_noticeable and diff.gauge.name not in moved]

    @property
    def credible_newcomers(self) -> list[Observation]:
        return [each for each in self.newcomers if each.gauge.cell.get(BOT) == self.best_bot]

    @cached_property
    def _credible(self) -> list[Difference]:
        return [diff for diff in credible(self.diffs) if not diff.gauge.is_detail]

    def _is_of_the_changed(self, gauge: Gauge) -> bool:
        return bool(_winner(gauge)) and gauge.name[1] in self.sides.changed

    def beside(self, diff: Difference) -> Sequence[Difference]:
        """The differences of all gauges, at the same value of the range as this one."""
        return self.steps[self.along(diff.gauge).index(diff)]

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
        """The bot of the leading difference, or else the most credible one."""
        return (self.lead or max(self.diffs, key=lambda diff: diff.gauge.standing)).gauge.cell.get(BOT)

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
    """Plays the "before" side and each "after" side within `budget`. After Ctrl-C it gives the games so far.

    By default the sides share the study's usual games. A precision is asked of every rate, and of every difference.
    """
    study, gauges = sides.study, sides.gauges
    share = study.default_games / (1 + len(sides.afters))  # so that a range takes no longer than one change
    budget = budget.or_games(int(float(f"{share:.2g}")))
    comparison = compared(sides, Experiment(study, gauges.shared, [sides.before, *sides.afters]), budget)
    if sides.range or comparison.partial or (not comparison.differs and sides.are_alike):
        return comparison
    try:
        was, now = (study.verdicts(side, budget) for side in (sides.before, sides.after))
    except KeyboardInterrupt:
        return replace(comparison, partial=True)
    return replace(
        comparison, verdicts={name: (was[name], now[name]) for name in was if was[name] != now.get(name, was[name])}
    )


def compared(sides: Sides[Any], experiment: Experiment[Any], budget: Budget) -> Comparison:
    """From an experiment on the gauges that the sides share, which may have played some games already."""
    study, gauges = sides.study, sides.gauges
    before, *afters = _read(experiment, budget)
    newcomers: list[Observation] = []
    partial = experiment.partial
    if gauges.only_after and len(afters) == 1 and not sides.range and not partial:
        try:
            alone = Experiment(study, gauges.only_after, sides.afters)
            (newcomers,), partial = alone.read(budget), alone.partial
        except KeyboardInterrupt:
            partial = True
    steps = [differences(before, after, len(afters)) for after in afters]
    return Comparison(
        variant=sides.before,
        budget=budget,
        samples=experiment.samples,
        partial=partial,
        sides=sides,
        steps=steps,
        newcomers=newcomers,
    )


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


def _best_first(diff: Difference) -> tuple[bool, int, float]:
    return not diff.significant, -diff.gauge.standing, -_weight(diff)


def _weight(diff: Difference) -> float:
    """The change of a rate. Of any other figure, that of an even chance which is as many standard deviations."""
    if diff.size and (diff.gauge.fair or diff.before.is_rate):
        return abs(diff.difference.value) * (diff.gauge.fair or 1)
    return diff.size / 2


def _winner(gauge: Gauge) -> str:
    """The character, fighter or crew whose wins it counts, as they are shown. Empty, for any other gauge."""
    if gauge.name[0] not in _WINS or len(gauge.name) != 2:
        return ""
    return gauge.square[0] if gauge.square else gauge.name[1]
