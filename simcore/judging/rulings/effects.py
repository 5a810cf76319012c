"""What each other reading of an unclear rule does to a study's gauges, and whether that is enough to matter.

The largest of many noisy differences is too large. So one set of games finds where a reading tells most, and bounds
what it does everywhere; fresh games then measure it in that one place.
"""

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from simcore.inputs.errors import InputError
from simcore.inputs.settings import OneOf, Setting
from simcore.judging.meter import Meter
from simcore.judging.moves import Move, moves
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Sample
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
    return not move.gauge.is_detail or (move.gauge.name[0] == "win_rate" and not move.gauge.square)


def _allowance(move: Move) -> int:
    return 1 if can_lead(move) else _DETAIL_ALLOWANCE


def _is_known(move: Move) -> bool:
    """Not so, if no game counted towards it."""
    return not math.isnan(move.difference.value)


def credible(survey: Sequence[Move]) -> list[Move]:
    """Those that a verdict may rest on: of tables that people might play, or failing those, of the likeliest."""
    least = min(0, max(move.gauge.standing for move in survey))
    return [move for move in survey if move.gauge.standing >= least]


@dataclass(frozen=True)
class Effect:
    """Of reading one ruling as `value`."""

    ruling: Setting
    in_force: str
    value: str
    readings: Mapping[str, str]  # the game's words for each
    survey: Sequence[Move]  # of every gauge
    lead: Move  # the gauge that it moves most
    detail: Move | None = None  # and the detail, if the study has any

    @property
    def label(self) -> str:
        return f"{self.ruling.name}={self.value}"

    @property
    def words(self) -> str:
        """`Jinbe takes one pile in all`."""
        return self._worded(self.value)

    @property
    def words_in_force(self) -> str:
        return self._worded(self.in_force)

    def _worded(self, value: str) -> str:
        name = self.ruling.name
        return self.readings.get(f"{name}={value}", f'{name} is "{value}"'.replace("_", " "))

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
        is_bounded = all(at_most(move) < SLIGHT_BELOW * _allowance(move) for move in credible(self.survey))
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
        effects = [
            self._surveyed(name, value, moves(in_force, readings, len(others)))
            for (name, value), readings in zip(self._readings, others, strict=True)
        ]
        if not budget.exact and not self.partial:
            self.partial = True
            with contextlib.suppress(KeyboardInterrupt):
                for place, effect in enumerate(effects):
                    effects[place] = self._afresh(effect, budget) if effect.exercised else effect
                self.partial = False
        return sorted(effects, key=lambda effect: (not effect.exercised, -size(effect.lead)))

    def _other_readings(self) -> Iterator[tuple[str, str]]:
        settings = self._variant.settings
        for ruling in self._study.rulings(self._variant):
            if isinstance(ruling.allowed, OneOf):
                yield from ((ruling.name, value) for value in ruling.allowed.values if value != settings[ruling.name])

    def _surveyed(self, name: str, value: str, survey: Sequence[Move]) -> Effect:
        """Until there are fresh games, the interval that allows for the search must serve."""
        lead, *detail = (replace(move, difference=move.sure) for move in _most_moved(credible(survey)))
        settings, words = self._variant.settings, self._variant.readings
        return Effect(settings.declared[name], str(settings[name]), value, words, survey, lead, *detail)

    def _afresh(self, effect: Effect, budget: Budget) -> Effect:
        other = self._readings[effect.ruling.name, effect.value]
        meter = Meter(self._study, [move.gauge for move in effect.chosen], [self._variant, other])
        games = max(move.games // len(move.gauge.sources) for move in effect.chosen)
        before, after = meter.read(replace(budget, games=games, precision=None))
        if meter.partial:  # the survey has more games
            raise KeyboardInterrupt
        lead, *detail = moves(before, after, len(self._readings))
        return replace(effect, lead=lead, detail=next(iter(detail), None))


def _most_moved(survey: Sequence[Move]) -> list[Move]:
    """Of the gauges that can lead, and then of any details."""
    families = ([move for move in survey if can_lead(move) == leads] for leads in (True, False))
    return [_without_rounding(max(family, key=_promise)) for family in families if family]


def _promise(move: Move) -> tuple[bool, float, float]:
    """Of those that seem to matter, the most credible; then the largest, less its margin, or the noisiest would win."""
    if not (move.differs and size(move)):
        return False, move.gauge.standing if _is_known(move) else -math.inf, 0.0
    least = size(move) - points(move, move.difference.margin)
    return True, move.gauge.standing if least > MATTERS_FROM * _allowance(move) else -math.inf, least


def _without_rounding(move: Move) -> Move:
    """Two sums for the same exact odds may part in their last digit."""
    if move.difference.exact and not move.differs:
        nothing = Estimate.known(0.0, move.difference.is_rate)
        return replace(move, difference=nothing)
    return move
