"""Levers: the settings that a search may change, and the values that each may take."""

import contextlib
import itertools
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from simcore.inputs.errors import InputError
from simcore.inputs.settings import OneOf, Setting, Settings, Value, shown
from simcore.words import listed, quoted

MOST_VALUES = 1000  # of one lever
_MOST_EACH_WAY = 12  # of the values that are tried unasked
_NUMBER = re.compile(r"([0-9]{1,9})")
_SPAN = re.compile(r"([+-]?[0-9]{1,12})\+?\s*(?:\.\.|[-–])\s*([+-]?[0-9]{1,12})\+?")


@dataclass(frozen=True)
class Edit:
    name: str
    old: Value
    new: Value
    is_free: bool = False  # it counts for nothing in the size of a plan

    @property
    def owner(self) -> str:
        """The character or card whose setting it is; nothing, for a rule."""
        return self.name.rpartition(".")[0]

    @property
    def steps(self) -> int:
        """Its size: how far its numbers move. Any other change is one step."""
        if isinstance(self.old, int) and isinstance(self.new, int):
            return abs(self.new - self.old)
        old, new = _NUMBER.split(shown(self.old)), _NUMBER.split(shown(self.new))
        if len(old) != len(new):
            return 1
        return max(1, sum(abs(int(a) - int(b)) for a, b in zip(old[1::2], new[1::2], strict=True)))


Plan = frozenset[Edit]  # at most one edit of each setting


def extent(plan: Plan) -> tuple[int, int]:
    """Fewest edits first, then the smallest."""
    steps = [edit.steps for edit in plan if not edit.is_free]
    return len(steps), sum(steps)


def names_in(plan: Plan) -> frozenset[str]:
    return frozenset(edit.name for edit in plan if not edit.is_free)


def repeats(plan: Plan, other: Plan) -> bool:
    """It pulls all the levers of the other, and is no smaller. So if the other works, it is no alternative."""
    return names_in(other) <= names_in(plan) and extent(other) <= extent(plan)


def in_order(plan: Plan) -> list[Edit]:
    return sorted(plan, key=lambda edit: edit.name)


def changes_of(plan: Plan) -> list[tuple[str, Value]]:
    return [(edit.name, edit.new) for edit in in_order(plan)]


@dataclass(frozen=True)
class Lever:
    name: str
    now: Value
    values: tuple[Value, ...]  # the others that it may take
    is_free: bool = False  # it is set anew with every change, and its `values` in turn push each figure one way

    @classmethod
    def of(cls, settings: Settings, name: str, values: Iterable[Value]) -> "Lever":
        """With those of the values that the setting allows."""
        allowed = []
        for value in values:
            with contextlib.suppress(InputError):
                allowed.append(settings.declared[name].read(value))
        return cls(name, settings[name], tuple(each for each in dict.fromkeys(allowed) if each != settings[name]))

    @property
    def edits(self) -> list[Edit]:
        return [Edit(self.name, self.now, value, self.is_free) for value in self.values]

    def told(self) -> str:
        """`2 to 6`, `yes`."""
        numbers = sorted(each for each in (self.now, *self.values) if type(each) is int)
        if len(self.values) > 2 and numbers and numbers[-1] - numbers[0] <= len(self.values):
            ends = sorted(map(int, self.values))
            return f"{ends[0]} to {ends[-1]}"
        if len(self.values) > 2 and isinstance(self.now, str) and _NUMBER.search(self.now):
            return f"{quoted(self.now)} with other numbers ({len(self.values):,} ways)"
        return listed(map(shown, self.values), "or", most=8)


def nearby(settings: Settings, name: str, reach: int | None = None) -> list[Value]:
    """A number within `reach`, by default a third of itself, or any value of a choice; and the way back to print."""
    setting, now = settings.declared[name], settings[name]
    if isinstance(now, bool):
        return [not now]
    if isinstance(now, str):
        return [*(setting.allowed.values if isinstance(setting.allowed, OneOf) else ()), setting.default]
    reach = reach or max(2, abs(now) // 3)
    stride = -(-reach // _MOST_EACH_WAY)
    around = {now + way * step for step in range(0, reach + 1, stride) for way in (-1, 1)}
    return [*sorted({int(setting.default), *around})]


def values_in(text: str, setting: Setting, now: Value) -> list[Value]:
    """Those of `2..6`, `2,4,6`, `no..yes`, or a range between two phrases that differ only in their numbers."""
    with contextlib.suppress(InputError):
        return [setting.after(text, now)]  # a phrase may hold a comma
    values = [value for part in text.split(",") for value in _between(part.strip(), setting, now)]
    _refuse_too_many(len(values), text)
    return [setting.after(value, now) for value in values]


def _between(text: str, setting: Setting, now: Value) -> Sequence[Value]:
    if span := _SPAN.fullmatch(text):
        numbers = _numbers(int(span[1]), int(span[2]), text)
        if isinstance(now, str) and _NUMBER.search(now):  # the first number of a phrase is its amount
            return [_NUMBER.sub(str(number), now, count=1) for number in numbers]
        return [f"{step:+}" for step in numbers] if any(map(setting.is_change, span.groups())) else numbers
    if ".." not in text:
        return [text]
    low, high = (setting.after(end.strip(), now) for end in text.split("..", 1))
    if isinstance(setting.allowed, OneOf):
        first, last = sorted((setting.packed(low), setting.packed(high)))
        return setting.allowed.values[first : last + 1]
    lows, highs = _NUMBER.split(shown(low)), _NUMBER.split(shown(high))
    if len(lows) != len(highs) or len(lows) == 1:
        return [low, high]
    choices: list[Sequence[Value]] = [
        _numbers(min(int(a), int(b)), max(int(a), int(b)), text) if place % 2 else [a]
        for place, (a, b) in enumerate(zip(lows, highs, strict=True))
    ]
    _refuse_too_many(math.prod(map(len, choices)), text)
    return [*("".join(map(str, parts)) for parts in itertools.product(*choices)), high]


def _numbers(low: int, high: int, text: str) -> range:
    if low > high:
        raise InputError(f"The range {quoted(text)} runs backwards. Put the lower end first.")
    _refuse_too_many(high - low + 1, text)
    return range(low, high + 1)


def _refuse_too_many(count: int, text: str) -> None:
    if count > MOST_VALUES:
        raise InputError(f"{quoted(text)} gives {count:,} values. Narrow it to {MOST_VALUES:,} at most.")
