"""What each other reading of an unclear rule does to a study's gauges, and whether that is enough to matter.

The largest of many noisy differences is too large. So one set of games finds where a reading tells most, and bounds
what it does everywhere; fresh games then measure it in that one place.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from simcore.budget import Budget
from simcore.errors import InputError
from simcore.estimates import Estimate
from simcore.judging.meter import Meter
from simcore.judging.moves import Move, moves
from simcore.samples import Sample
from simcore.settings import OneOf, Setting
from simcore.study import Study, V

MATTERS, UNDECIDED, SLIGHT, NOT_EXERCISED = "matters", "undecided", "slight", "not exercised"

# In points. A slight effect is surely below the first where it tells most, and below the second everywhere.
MATTERS_FROM, SLIGHT_BELOW = 2, 5
_DETAIL_ALLOWANCE = 2  # one matchup among hundreds must move so many times as far
_EVEN_CHANCE = 50  # the standard deviation of a toss, in points
_OTHER_LUCK = 0x9E3779B97F4A7C15  # turns the seed into that of the search


def points(move: Move, amount: float) -> float:
    """A change of a rate in points; of any other figure, the change of an even chance that is as easily noticed."""
    return 100 * abs(amount) if move.before.is_rate else _EVEN_CHANCE * move.in_deviations(amount)


def size(move: Move) -> float:
    return points(move, move.difference.value) if _is_known(move) else 0.0


def furthest(move: Move) -> float:
    """The most that it can have moved, either way, in its own units."""
    return max(abs(move.sure.low), abs(move.sure.high))


def at_most(move: Move) -> float:
    return points(move, furthest(move)) if _is_known(move) else math.inf


def matters(move: Move) -> bool:
    nearest = min(abs(move.sure.low), abs(move.sure.high))
    return move.significant and points(move, nearest) > MATTERS_FROM * _allowance(move)


def can_lead(move: Move) -> bool:
    """A character's win rate may, though it is a detail: it says in plain points what the fair shares say."""
    return not move.gauge.is_detail or (move.before.is_rate and not move.gauge.square)


def _allowance(move: Move) -> int:
    return 1 if can_lead(move) else _DETAIL_ALLOWANCE


def _is_known(move: Move) -> bool:
    """Not so, if no game counted towards it."""
    return not math.isnan(move.difference.value)


@dataclass(frozen=True)
class Effect:
    """Of reading one ruling as `value`."""

    ruling: Setting
    in_force: str
    value: str
    survey: Sequence[Move]  # of every gauge
    lead: Move  # the gauge that it moves most
    detail: Move | None  # and the detail, if the study has any

    @property
    def label(self) -> str:
        return f"{self.ruling.name}={self.value}"

    @property
    def exercised(self) -> bool:
        return any(move.differs for move in self.survey)

    @property
    def chosen(self) -> list[Move]:
        return [self.lead, self.detail] if self.detail else [self.lead]

    @property
    def verdict(self) -> str:
        if not self.exercised:
            return NOT_EXERCISED
        if any(map(matters, self.chosen)):
            return MATTERS
        is_slight = all(at_most(move) <= MATTERS_FROM * _allowance(move) for move in self.chosen)
        is_bounded = all(at_most(move) < SLIGHT_BELOW * _allowance(move) for move in self.survey)
        return SLIGHT if is_slight and is_bounded else UNDECIDED


class Hearing(Generic[V]):
    """Plays every reading but those in force."""

    def __init__(self, study: Study[V], variant: V) -> None:
        self._study, self._variant = study, variant
        self._readings: dict[tuple[str, str], V] = {}
        self.refused: dict[str, str] = {}  # the readings that the other settings rule out, each with the reason
        self.samples: Sequence[Sample] = ()
        self.partial = False
        for name, value in self._other_readings():
            try:
                self._readings[name, value] = variant.changed([(name, value)])
            except InputError as error:
                self.refused[f"{name}={value}"] = str(error)

    def effects(self, budget: Budget) -> list[Effect]:
        """The largest first."""
        meter = Meter(self._study, self._study.gauges(self._variant), [self._variant, *self._readings.values()])
        in_force, *others = meter.read(replace(budget, seed=budget.seed ^ _OTHER_LUCK))
        self.samples, self.partial = meter.samples, meter.partial
        settings, effects = self._variant.settings, []
        for ((name, value), other), readings in zip(self._readings.items(), others, strict=True):
            survey = moves(in_force, readings, len(others))
            chosen = _most_moved(survey)
            if not budget.exact and any(move.differs for move in survey):
                chosen = self._afresh(chosen, other, budget)
            lead, *detail = chosen
            ruling = settings.declared[name]
            effects.append(Effect(ruling, str(settings[name]), value, survey, lead, detail[0] if detail else None))
        return sorted(effects, key=lambda effect: (not effect.exercised, -size(effect.lead)))

    def _other_readings(self) -> Iterator[tuple[str, str]]:
        settings = self._variant.settings
        for ruling in self._study.rulings(self._variant):
            if isinstance(ruling.allowed, OneOf):
                yield from ((ruling.name, value) for value in ruling.allowed.values if value != settings[ruling.name])

    def _afresh(self, chosen: Sequence[Move], other: V, budget: Budget) -> list[Move]:
        """After Ctrl-C there are no fresh games, and the interval that allows for the search must serve."""
        if not self.partial:
            meter = Meter(self._study, [move.gauge for move in chosen], [self._variant, other])
            games = max(move.games // len(move.gauge.sources) for move in chosen)
            try:
                before, after = meter.read(replace(budget, games=games, precision=None))
            except KeyboardInterrupt:
                self.partial = True
            else:
                self.partial = meter.partial
                return moves(before, after, len(self._readings))
        return [replace(move, difference=move.sure) for move in chosen]


def _most_moved(survey: Sequence[Move]) -> list[Move]:
    """Of the gauges that can lead, and then of any details."""
    families = ([move for move in survey if can_lead(move) == leads] for leads in (True, False))
    return [_without_rounding(max(family, key=_promise)) for family in families if family]


def _promise(move: Move) -> tuple[bool, float]:
    """Less its margin, or the noisiest gauge would win."""
    if not (move.differs and size(move)):
        return False, 0.0 if _is_known(move) else -math.inf
    return True, size(move) - points(move, move.difference.margin)


def _without_rounding(move: Move) -> Move:
    """Two sums for the same exact odds may part in their last digit."""
    if move.difference.exact and not move.differs:
        return replace(move, difference=Estimate.known(0.0, move.difference.is_rate))
    return move
