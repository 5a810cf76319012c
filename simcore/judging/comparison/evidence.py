"""Playing both sides, and what came of it."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from simcore.judging.comparison.sides import Sides
from simcore.judging.meter import Meter, Reading
from simcore.judging.moves import Move, Shift, by_metric, moves, ranked, shifts
from simcore.run.budget import Budget, next_look
from simcore.stats.samples import Sample
from simcore.study import BOT, Gauge


@dataclass(frozen=True)
class Evidence:
    sides: Sides[Any]
    budget: Budget
    steps: Sequence[Sequence[Move]]  # by after side, then by gauge
    newcomers: Sequence[Reading]  # what only the after side has
    samples: Sequence[Sample]
    partial: bool

    @classmethod
    def gather(cls, sides: Sides[Any], budget: Budget) -> Self:
        study, gauges = sides.study, sides.gauges
        share = study.default_games / (1 + len(sides.afters))  # so that a range takes no longer than one change
        budget = budget.or_games(int(float(f"{share:.2g}")))
        meter = Meter(study, gauges.shared, [sides.before, *sides.afters])
        before, *afters = _read(meter, budget)
        newcomers: list[Reading] = []
        partial = meter.partial
        if gauges.only_after and not sides.range and not partial:
            try:
                alone = Meter(study, gauges.only_after, sides.afters)
                (newcomers,), partial = alone.read(budget), alone.partial
            except KeyboardInterrupt:
                partial = True
        steps = [moves(before, after, len(afters)) for after in afters]
        return cls(sides, budget, steps, newcomers, meter.samples, partial)

    @cached_property
    def moves(self) -> list[Move]:
        """For each gauge, the farthest that it really moved."""
        return [max(each, key=lambda move: (move.significant, move.size)) for each in zip(*self.steps, strict=True)]

    @cached_property
    def every_move(self) -> list[Move]:
        return [move for step in self.steps for move in step]

    @cached_property
    def shifts(self) -> list[Shift]:
        """Of a range, each is told at the value that moved it farthest, so that its cells are alike in that."""
        found = []
        for shift in shifts(self.moves):
            step = self.along(shift.lead.gauge).index(shift.lead)
            found.append(Shift([self.along(move.gauge)[step] for move in shift.moves]))
        return found

    @cached_property
    def details(self) -> list[Shift]:
        return shifts(self.moves, details=True)

    @cached_property
    def differs(self) -> bool:
        return any(move.differs for move in self.every_move)

    @cached_property
    def kinds(self) -> dict[str, list[Move]]:
        """The gauges that may lead, by the first part of their names; the weightiest kind first."""
        kinds: dict[str, list[Move]] = {shift.lead.gauge.name[0]: [] for shift in self.shifts}
        for group in by_metric(move for move in self.moves if not move.gauge.is_detail):
            kinds.setdefault(group[0].gauge.name[0], []).extend(group)
        return kinds

    @cached_property
    def best_bot(self) -> object:
        """That of the leading move, or else the most credible."""
        return (self.shifts[0].lead if self.shifts else ranked(self.moves)[0]).gauge.cell.get(BOT)

    def along(self, gauge: Gauge) -> list[Move]:
        """Its move at each value of the range."""
        return [step[self._places[gauge]] for step in self.steps]

    @cached_property
    def _places(self) -> dict[Gauge, int]:
        return {move.gauge: place for place, move in enumerate(self.moves)}

    @property
    def games(self) -> int:
        """On each side."""
        return sum(sample.games for sample in self.samples)

    @cached_property
    def unpaired_factor(self) -> float | None:
        """How many times the games two separate runs would need for the same margin: the median over the figures."""
        factors = [
            sum((side.high - side.low) ** 2 for side in (move.before, move.after)) / width**2
            for move in self.every_move
            if not move.gauge.is_detail and move.difference.value
            if (width := move.difference.high - move.difference.low) > 0
        ]
        return statistics.median(factors) if factors else None


def _read(meter: Meter[Any], budget: Budget) -> list[list[Reading]]:
    """A precision is asked of every rate, and then of every difference of rates."""
    readings, partial = meter.read(budget), meter.partial
    if not budget.precision:
        return readings
    so_far = replace(budget, precision=None, games=1)  # plays no more, and reads all
    try:
        while not partial and (vague := _too_vague(readings, budget.precision)):
            games = next_look(min(each.games // len(each.gauge.sources) for each in vague))
            meter.read(replace(so_far, games=games), list(dict.fromkeys(each.gauge for each in vague)))
            partial = meter.partial
            readings = meter.read(so_far)
    except KeyboardInterrupt:  # between two spells of play
        readings, partial = meter.read(so_far), True
    meter.partial = partial
    return readings


def _too_vague(readings: Sequence[Sequence[Reading]], precision: float) -> list[Reading]:
    return [each for side in readings for each in side if each.value.is_rate and each.difference.margin > precision]
