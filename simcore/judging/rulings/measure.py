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
from simcore.judging.differences import Difference, Experiment, differences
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


def points(diff: Difference, amount: float) -> float:
    """A change of a rate in points; of any other figure, the change of an even chance that is as easily noticed."""
    return 100 * abs(amount) if diff.before.is_rate else _EVEN_CHANCE * diff.in_deviations(amount)


def size(diff: Difference) -> float:
    return points(diff, diff.difference.value) if _is_known(diff) else 0.0


def furthest(diff: Difference) -> float:
    """The most that it can have moved, either way, in its own units."""
    return max(abs(diff.sure.low), abs(diff.sure.high))


def at_most(diff: Difference) -> float:
    return points(diff, furthest(diff)) if _is_known(diff) else math.inf


def matters(diff: Difference) -> bool:
    nearest = min(abs(diff.sure.low), abs(diff.sure.high))
    return diff.significant and points(diff, nearest) > MATTERS_FROM * _allowance(diff)


def is_main(diff: Difference) -> bool:
    """A character's win rate may, though it is a detail: it says in plain points what the fair shares say."""
    return not diff.gauge.is_detail or (diff.gauge.name[0] == "win_rate" and not diff.gauge.square)


def _allowance(diff: Difference) -> int:
    return 1 if is_main(diff) else _DETAIL_ALLOWANCE


def _is_known(diff: Difference) -> bool:
    """Not so, if no game counted towards it."""
    return not math.isnan(diff.difference.value)


def credible(screening: Sequence[Difference]) -> list[Difference]:
    """Those that a verdict may rest on: of tables that people might play, or failing those, of the likeliest."""
    least = min(0, max(diff.gauge.standing for diff in screening))
    return [diff for diff in screening if diff.gauge.standing >= least]


@dataclass(frozen=True)
class OtherReading:
    """Of reading one ruling as `value`."""

    ruling: Setting
    in_force: str
    value: str
    readings: Mapping[str, str]  # the game's words for each
    screening: Sequence[Difference]  # of every gauge
    main: Difference  # the gauge that it moves most
    detail: Difference | None = None  # and the detail, if the study has any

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
        return any(diff.differs for diff in self.screening)

    @property
    def chosen(self) -> list[Difference]:
        return [self.main, self.detail] if self.detail else [self.main]

    @property
    def verdict(self) -> str:
        if not self.exercised:
            return NOT_EXERCISED
        if any(map(matters, self.chosen)):
            return MATTERS
        is_slight = all(at_most(diff) <= MATTERS_FROM * _allowance(diff) for diff in self.chosen)
        is_bounded = all(at_most(diff) < SLIGHT_BELOW * _allowance(diff) for diff in credible(self.screening))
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

    def effects(self, budget: Budget) -> list[OtherReading]:
        """The largest first."""
        experiment = Experiment(
            self._study, self._study.gauges(self._variant), [self._variant, *self._readings.values()]
        )
        in_force, *others = experiment.read(replace(budget, seed=budget.seed ^ _OTHER_LUCK))
        self.samples, self.partial = experiment.samples, experiment.partial
        effects = [
            self._screened(name, value, differences(in_force, readings, len(others)))
            for (name, value), readings in zip(self._readings, others, strict=True)
        ]
        if not budget.exact and not self.partial:
            self.partial = True
            with contextlib.suppress(KeyboardInterrupt):
                for place, effect in enumerate(effects):
                    effects[place] = self._afresh(effect, budget) if effect.exercised else effect
                self.partial = False
        return sorted(effects, key=lambda effect: (not effect.exercised, -size(effect.main)))

    def _other_readings(self) -> Iterator[tuple[str, str]]:
        settings = self._variant.settings
        for ruling in self._study.rulings(self._variant):
            if isinstance(ruling.allowed, OneOf):
                yield from ((ruling.name, value) for value in ruling.allowed.values if value != settings[ruling.name])

    def _screened(self, name: str, value: str, screening: Sequence[Difference]) -> OtherReading:
        """Until there are fresh games, the interval that allows for the search must serve."""
        main, *detail = (replace(diff, difference=diff.sure) for diff in _most_moved(credible(screening)))
        settings, words = self._variant.settings, self._variant.readings
        return OtherReading(settings.declared[name], str(settings[name]), value, words, screening, main, *detail)

    def _afresh(self, effect: OtherReading, budget: Budget) -> OtherReading:
        other = self._readings[effect.ruling.name, effect.value]
        experiment = Experiment(self._study, [diff.gauge for diff in effect.chosen], [self._variant, other])
        games = max(diff.games // len(diff.gauge.sources) for diff in effect.chosen)
        before, after = experiment.read(replace(budget, games=games, precision=None))
        if experiment.partial:  # the survey has more games
            raise KeyboardInterrupt
        main, *detail = differences(before, after, len(self._readings))
        return replace(effect, main=main, detail=next(iter(detail), None))


def _most_moved(screening: Sequence[Difference]) -> list[Difference]:
    """Of the gauges that can lead, and then of any details."""
    families = ([diff for diff in screening if is_main(diff) == mains] for mains in (True, False))
    return [_without_rounding(max(family, key=_promise)) for family in families if family]


def _promise(diff: Difference) -> tuple[bool, float, float]:
    """Of those that seem to matter, the most credible; then the largest, less its margin, or the noisiest would win."""
    if not (diff.differs and size(diff)):
        return False, diff.gauge.standing if _is_known(diff) else -math.inf, 0.0
    least = size(diff) - points(diff, diff.difference.margin)
    return True, diff.gauge.standing if least > MATTERS_FROM * _allowance(diff) else -math.inf, least


def _without_rounding(diff: Difference) -> Difference:
    """Two sums for the same exact odds may part in their last digit."""
    if diff.difference.exact and not diff.differs:
        nothing = Estimate.known(0.0, diff.difference.is_rate)
        return replace(diff, difference=nothing)
    return diff
