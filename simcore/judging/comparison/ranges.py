"""A change with several values: `meat_points=2..6`, `2-6` or `2,4,6`; or `-1..+2`, from the value in force."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from simcore.inputs.errors import InputError
from simcore.inputs.settings import OneOf, Setting, Settings, Value, YesOrNo, shown
from simcore.words import listed, quoted

MOST_VALUES = 25
_WHOLE = r"([+-]?(?:0|[1-9][0-9]{0,17}))"  # no leading zeros, so that 1,000 is not taken for a list
_SPAN = re.compile(rf"{_WHOLE}(?:\s*(?:-|–|\.\.)\s*{_WHOLE})?")

Change = tuple[str, Value]


@dataclass(frozen=True)
class Range:
    name: str
    values: Sequence[Value]

    @property
    def numbers(self) -> list[int]:
        """Nothing, if its values are words."""
        return [value for value in self.values if type(value) is int]


def split_range(changes: Sequence[Change], settings: Settings) -> tuple[list[Change], Range | None]:
    """The changes that have one value, and the one that has several."""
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
