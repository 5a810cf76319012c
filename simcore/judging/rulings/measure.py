"""What each other reading of an unclear rule does to a study's gauges, and whether that is enough to matter.

The largest of many noisy differences is too large (the winner's curse). So one set of games, the screening, finds
where a reading tells most and bounds what it does everywhere. Fresh games then measure it in that one place.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from simcore.inputs.errors import InputError
from simcore.inputs.settings import OneOf, Setting
from simcore.judging.differences import Difference, Experiment, by_bot, credible, differences
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.study import Facts, Study, V, Variant

MATTERS, UNDECIDED, SLIGHT, NOT_EXERCISED = "matters", "undecided", "slight", "not exercised"

# In points. A slight effect is surely below the first where it tells most, and below the second everywhere.
MATTERS_FROM, SLIGHT_BELOW = 2, 5
_DETAIL_ALLOWANCE = 2  # one matchup among hundreds must move so many times as far
_EVEN_CHANCE = 50  # the standard deviation of a toss, in points
_OTHER_LUCK = 0x9E3779B97F4A7C15  # turns the seed into that of the screening
_SHARE_OF_GAMES = 4  # of a study's usual games, one in so many: each is played under every reading


def points(diff: Difference, amount: float) -> float:
    """An amount of a rate, in percentage points.

    Any other amount becomes the change of an even chance that is as large in standard deviations of one game.
    """
    return 100 * abs(amount) if diff.before.is_rate else _EVEN_CHANCE * diff.in_deviations(amount)


def size(diff: Difference) -> float:
    """How far the gauge moved, in `points`."""
    return points(diff, diff.difference.value) if _is_known(diff) else 0.0


def at_most(diff: Difference) -> float:
    """The most that the gauge can have moved, in `points`."""
    return points(diff, diff.furthest) if _is_known(diff) else math.inf


def matters(diff: Difference) -> bool:
    """Whether its whole interval lies beyond the size from which a ruling is worth rewriting."""
    nearest = min(abs(diff.interval.low), abs(diff.interval.high))
    return diff.significant and points(diff, nearest) > MATTERS_FROM * _allowance(diff)


def is_main(diff: Difference) -> bool:
    """Whether it can stand for a reading. A character's win rate can, though it is a detail: it is in plain points."""
    return not diff.gauge.is_detail or (diff.gauge.name[0] == "win_rate" and not diff.gauge.square)


def _allowance(diff: Difference) -> int:
    return 1 if is_main(diff) else _DETAIL_ALLOWANCE


def _is_known(diff: Difference) -> bool:
    """Whether any game counted towards it."""
    return not math.isnan(diff.difference.value)


@dataclass(frozen=True)
class OtherReading:
    """One ruling read as `value` instead of as it is in force, and what that does."""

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
        """Whether any game went differently under it."""
        return any(diff.differs for diff in self.screening)

    @property
    def chosen(self) -> list[Difference]:
        return [self.main, self.detail] if self.detail else [self.main]

    @property
    def decisive(self) -> Difference:
        """The main difference, unless only the detail makes the ruling matter."""
        return next(filter(matters, self.chosen), self.main)

    @property
    def is_firm(self) -> bool:
        """Whether every credible bot shows the decisive difference."""
        return not any(by_bot(self.decisive, self.screening)[1:])

    @property
    def for_simple_bots(self) -> Difference | None:
        """The largest difference that would matter, if only it came from a table that people might play."""
        largest = max(filter(matters, self.screening), key=size, default=None)
        return largest if largest and largest.gauge.standing < 0 else None

    @cached_property
    def verdict(self) -> str:
        """MATTERS, UNDECIDED, SLIGHT or NOT_EXERCISED."""
        if not self.exercised:
            return NOT_EXERCISED
        if any(map(matters, self.chosen)):
            return MATTERS
        is_slight = all(at_most(diff) <= MATTERS_FROM * _allowance(diff) for diff in self.chosen)
        is_bounded = all(at_most(diff) < SLIGHT_BELOW * _allowance(diff) for diff in credible(self.screening))
        return SLIGHT if is_slight and is_bounded else UNDECIDED


@dataclass(frozen=True, kw_only=True)
class Audit(Facts[V]):
    """What every other reading of a study's unclear rules does."""

    study: Study[V]
    readings: Sequence[OtherReading]  # the largest effect first
    refused: Mapping[str, str]  # each `ruling=value` that the other settings rule out, with the reason

    @property
    def by_verdict(self) -> list[OtherReading]:
        """The readings that matter first, then the undecided, the slight, and those that never arose."""
        return sorted(self.readings, key=lambda each: (MATTERS, UNDECIDED, SLIGHT, NOT_EXERCISED).index(each.verdict))

    @property
    def verdicts(self) -> dict[str, str]:
        """By ruling. One with several other readings has the weightiest verdict among them."""
        return {each.ruling.name: each.verdict for each in reversed(self.by_verdict)}

    @property
    def foremost(self) -> OtherReading | None:
        """The reading with the largest effect, of those that matter."""
        return next((each for each in self.readings if each.verdict == MATTERS), None)


def measure(study: Study[V], variant: V, budget: Budget) -> Audit[V]:
    """Screens every reading but those in force, then measures each on fresh games where it told most.

    The fresh games are those of the budget's seed, so `compare` with as many games gives the same digits.
    """
    budget = budget.or_games(max(1, study.default_games // _SHARE_OF_GAMES))
    others, refused = _other_variants(study, variant)
    experiment = Experiment(study, study.gauges(variant), [variant, *others.values()])
    in_force, *observed = experiment.read(replace(budget, seed=budget.seed ^ _OTHER_LUCK))
    readings = [
        _screened(variant, name, value, differences(in_force, each, len(others)))
        for (name, value), each in zip(others, observed, strict=True)
    ]
    partial = experiment.partial
    if not budget.exact and not partial:
        try:
            for place, (reading, other) in enumerate(zip(readings, others.values(), strict=True)):
                if reading.exercised:
                    fresh = Experiment(study, [diff.gauge for diff in reading.chosen], [variant, other])
                    readings[place] = _confirmed(reading, fresh, budget, len(others))
        except KeyboardInterrupt:
            partial = True
    readings.sort(key=lambda reading: (not reading.exercised, -size(reading.main)))
    return Audit(
        variant=variant,
        budget=budget,
        samples=experiment.samples,
        partial=partial,
        study=study,
        readings=readings,
        refused=refused,
    )


def _other_variants(study: Study[V], variant: V) -> tuple[dict[tuple[str, str], V], dict[str, str]]:
    """The game under each other reading, by ruling and value; and why any reading cannot be played."""
    others, refused = {}, {}
    for ruling in study.rulings(variant):
        for value in ruling.allowed.values if isinstance(ruling.allowed, OneOf) else ():
            if value != variant.settings[ruling.name]:
                try:
                    others[ruling.name, value] = variant.changed([(ruling.name, value)])
                except InputError as error:
                    refused[f"{ruling.name}={value}"] = str(error)
    return others, refused


def _screened(variant: Variant, name: str, value: str, screening: Sequence[Difference]) -> OtherReading:
    """Until there are fresh games, its chosen differences have the intervals that allow for the screening."""
    main, *detail = (replace(diff, difference=diff.interval) for diff in _most_moved(credible(screening)))
    settings = variant.settings
    return OtherReading(settings.declared[name], str(settings[name]), value, variant.readings, screening, main, *detail)


def _confirmed(reading: OtherReading, fresh: Experiment[V], budget: Budget, among: int) -> OtherReading:
    """With its chosen differences measured again, on as many games as the screening had."""
    games = max(diff.games // len(diff.gauge.sources) for diff in reading.chosen)
    before, after = fresh.read(replace(budget, games=games, precision=None))
    if fresh.partial:  # the screening has more games
        raise KeyboardInterrupt
    main, *detail = differences(before, after, among)
    return replace(reading, main=main, detail=next(iter(detail), None))


def _most_moved(screening: Sequence[Difference]) -> list[Difference]:
    """The main gauge that moved most and, if there are details, the detail that did."""
    families = ([diff for diff in screening if is_main(diff) == mains] for mains in (True, False))
    return [_without_rounding(max(family, key=_promise)) for family in families if family]


def _promise(diff: Difference) -> tuple[bool, float, float]:
    """A sort key. Of those that seem to matter, the most credible; then the largest less its margin, lest noise win."""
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
