"""The two sides of a comparison: what differs between them, and which gauges they share.

One change may have several values: `meat_points=2..6`, `2-6` or `2,4,6`; or `-1..+2`, from the value in force.
"""

import contextlib
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, Self

from simcore.inputs.errors import InputError, at_fault
from simcore.inputs.settings import OneOf, Setting, Settings, Value, YesOrNo, shown
from simcore.study import Gauge, Study, V
from simcore.words import listed, quoted

MOST_VALUES = 25
_WHOLE = r"([+-]?(?:0|[1-9][0-9]{0,17}))"  # no leading zeros, so that 1,000 is not taken for a list
_SPAN = re.compile(rf"{_WHOLE}(?:\s*(?:-|–|\.\.)\s*{_WHOLE})?")

Change = tuple[str, Value]


@dataclass(frozen=True)
class Range:
    """The values that one setting takes in turn on the "after" side."""

    name: str
    values: Sequence[Value]

    @property
    def numbers(self) -> list[int]:
        """Its values, if they are numbers. Empty, if they are words."""
        return [value for value in self.values if type(value) is int]


def split_range(changes: Sequence[Change], settings: Settings) -> tuple[list[Change], Range | None]:
    """Parts the changes into those with one value, and the one with several, if there is one."""
    fixed: list[Change] = []
    ranges = []
    for name, given in changes:
        meant = settings.meant(name, _signed_end(given))
        values = _values(meant[0], given, settings[meant[0].name])
        if len(values) == 1 and (meant[1:] or meant[0].is_change(given)):
            fixed.append((name, given))
        elif len(values) == 1:
            fixed.append((meant[0].name, values[0]))
        elif meant[1:]:
            names = listed((each.name for each in meant), most=4)
            raise InputError(
                f"A range is for one setting, but {name}={given} is for {names}. "
                "Name one of them, with numbers that have no sign."
            )
        else:
            ranges.append(Range(meant[0].name, values))
    if len(ranges) > 1:
        names = listed(each.name for each in ranges)
        raise InputError(f"Only one change may have a range, but there is one for {names}. Give the others one value.")
    if ranges and any(each.name == ranges[0].name for change in fixed for each in settings.meant(*change)):
        raise InputError(f"{ranges[0].name} is given both a range and one value. Keep one.")
    return fixed, ranges[0] if ranges else None


def _signed_end(given: Value) -> Value:
    """`0..+2` is a range of changes, as `-1..2` is."""
    found = re.search(r"(?:\.\.|[,–-])\s*([+-][0-9]+)", shown(given))
    return found[1] if found else given


def _values(setting: Setting, given: Value, now: Value) -> list[Value]:
    """What the setting takes as one value is one value, whatever commas or dashes it holds."""
    try:
        return [setting.after(given, now)]
    except InputError:
        parts = [part.strip() for part in shown(given).split(",")]
        spans = [found for part in parts if (found := _SPAN.fullmatch(part))]
        if len(spans) == len(parts):
            numbers = _numbers(spans, f"{setting.name}={given}")
            if setting.is_change(_signed_end(given)):
                return [setting.after(f"{number:+}", now) for number in numbers]
            return [setting.read(number) for number in numbers]
        if isinstance(setting.allowed, OneOf | YesOrNo):
            return list(dict.fromkeys(map(setting.read, parts)))
        raise


def _numbers(spans: Sequence[re.Match[str]], change: str) -> list[int]:
    numbers: set[int] = set()
    for span in spans:
        first, last = int(span[1]), int(span[2] or span[1])
        if first > last:
            raise InputError(f"The range {quoted(change)} runs backwards. Write {last}..{first}.")
        numbers.update(range(first, last + 1)[: MOST_VALUES + 1])
    if len(numbers) > MOST_VALUES:
        raise InputError(f"{quoted(change)} is too wide. It may hold {MOST_VALUES} values: list some, as in 2,10,50.")
    return sorted(numbers)


def on_the_after_side() -> contextlib.AbstractContextManager[None]:
    """A context in which errors say that they are about the "after" side, since options serve both."""
    return at_fault(opening='On the "after" side: ')


@dataclass(frozen=True)
class SettingChange:
    setting: str
    before: Value
    after: Value
    meaning: str


@dataclass(frozen=True)
class Sides(Generic[V]):
    """A study, and the versions of the game that it is to compare."""

    study: Study[V]
    before: V
    after: V  # at the first value of any range
    range: Range | None
    afters: Sequence[V]  # one for each value of the range, or else `after` alone

    @classmethod
    def of(
        cls, study: Study[V], before: V, changes: Sequence[Change] = (), other: tuple[Study[V], V] | None = None
    ) -> Self:
        """The after side is `other`, or else `before`, with the `changes` made to it."""
        other_study, after = other or (study, before)
        asked, also = study.options(), other_study.options()
        if unlike := [name for name in asked | also if asked.get(name) != also.get(name)]:
            raise InputError(
                f'The "after" side asks another question: it differs in {listed(unlike)}. Both sides must be played '
                "in the same way: leave that out of its file, and give it for the first side only.",
                option="after",
            )
        with at_fault("change"):
            fixed, swept = split_range(changes, after.settings)
            if not swept:
                before, after = study.lined_up(before, after.changed(fixed))
                return cls(study, before, after, None, [after])
            before, after = study.lined_up(before, after)
            afters = [after.changed([*fixed, (swept.name, value)]) for value in swept.values]
            return cls(study, before, afters[0], swept, afters)

    @cached_property
    def edits(self) -> list[SettingChange]:
        """Every setting that differs, wherever its value came from; but for that of the range."""
        old, new = self.before.settings, self.after.settings
        return [
            SettingChange(name, old[name], new[name], setting.meaning)
            for name, setting in new.declared.items()
            if name in old.declared and old[name] != new[name] and not (self.range and name == self.range.name)
        ]

    @cached_property
    def added(self) -> list[str]:
        """The characters, fighters and cards that only the "after" side has."""
        return _owners(self.after.settings, self.before.settings)

    @cached_property
    def removed(self) -> list[str]:
        return _owners(self.before.settings, self.after.settings)

    @cached_property
    def changed(self) -> set[str]:
        """The characters, fighters and crews that a changed setting belongs to, as in `crew.NAME.size`."""
        names = [*(edit.setting for edit in self.edits), *([self.range.name] if self.range else [])]
        owners = {name.rpartition(".")[0] for name in names}
        forms = {owner.rpartition("@")[0] for owner in owners}
        return owners | forms | {owner.removeprefix("crew.") for owner in owners}

    @property
    def are_alike(self) -> bool:
        return not (self.range or self.edits or self.added or self.removed)

    @cached_property
    def gauges(self) -> "Gauges":
        """The study's gauges, parted into those that both sides have and those that only one has.

        A win rate against the field counts only the fighters on both sides. A renamed fighter is one removed and one
        added. A new pirate joins the draw, so the others' figures include playing against them.
        """
        old = _SideGauges(self.study, self.before)
        with on_the_after_side():
            news = [_SideGauges(self.study, after) for after in self.afters]
        shared, trimmed = [], False
        for key, gauge in old.gauges.items():
            theirs = [new.read_from(key) for new in news]
            if sources := tuple(
                each for each in gauge.sources if all(old.identities[each] in identities for identities in theirs)
            ):
                shared.append(replace(gauge, sources=sources))
                trimmed |= len(sources) < max(len(gauge.sources), *map(len, theirs))
        if not shared:
            raise InputError("The two sides have no figure in common, so there is nothing to compare.")
        compared = set(map(_key, shared))
        gone, come = (
            [gauge for key, gauge in side.gauges.items() if key not in compared and not gauge.is_detail]
            for side in (old, news[0])
        )
        return Gauges(shared, gone, come, trimmed)


@dataclass(frozen=True)
class Gauges:
    shared: Sequence[Gauge]
    only_before: Sequence[Gauge]
    only_after: Sequence[Gauge]  # of the first after side
    trimmed: bool  # some mean leaves out the cells that one side lacks


class _SideGauges(Generic[V]):
    """A side's gauges, and for each source an identity that is equal only if the very same thing is counted."""

    def __init__(self, study: Study[V], variant: V) -> None:
        self.gauges = {_key(gauge): gauge for gauge in study.gauges(variant)}
        self.identities: dict[tuple[int, str], Hashable] = {
            (place, metric.name): (tuple(cell.labels.items()), metric.name, metric.column, metric.per, metric.unit)
            for place, cell in enumerate(study.cells(variant))
            for metric in cell.metrics
        }

    def read_from(self, key: Hashable) -> set[Hashable]:
        return {self.identities[source] for source in self.gauges[key].sources} if key in self.gauges else set()


def _key(gauge: Gauge) -> Hashable:
    return gauge.name, tuple(gauge.cell.items())


def _owners(ours: Settings, theirs: Settings) -> list[str]:
    """The pirates, fighters, forms and cards that have settings on our side alone."""
    return list(dict.fromkeys(name.rpartition(".")[0] for name in ours.declared if name not in theirs.declared))
