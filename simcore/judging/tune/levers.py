"""What a search may change: edits, plans of edits, levers, and the `Tuner` through which a game offers them."""

import contextlib
import itertools
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from simcore.inputs.errors import InputError, OptionName
from simcore.inputs.names import fold
from simcore.inputs.settings import NUMBERS, OneOf, Setting, Settings, Value, shown
from simcore.result import Table
from simcore.run.budget import Budget
from simcore.stats.samples import Cell
from simcore.study import Gauge, Study, V
from simcore.words import listed, quoted

MOST_VALUES = 1000  # of one lever
_ENOUGH_TO_CHOOSE = 10_000  # games; beyond this, the search plays a quarter of what the confirmation may
_MOST_EACH_WAY = 12  # of the values that are tried unasked
_STEP_OF_A_PHRASE = 4  # from "3 damage" to "2 damage" is far more than from 19 energies to 18
_NUMBER = re.compile(r"([0-9]{1,9})")
_SPAN = re.compile(r"([+-]?[0-9]{1,12})\+?\s*(?:\.\.|[-–])\s*([+-]?[0-9]{1,12})\+?")


@dataclass(frozen=True)
class Edit:
    """One setting changed from `old` to `new`."""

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
        """How far its numbers move, summed. A change that is not of numbers is one step."""
        if isinstance(self.old, int) and isinstance(self.new, int):
            return abs(self.new - self.old)
        old, new = _NUMBER.split(shown(self.old)), _NUMBER.split(shown(self.new))
        if len(old) != len(new):
            return 1
        return max(1, sum(abs(int(a) - int(b)) for a, b in zip(old[1::2], new[1::2], strict=True)))

    @property
    def size(self) -> int:
        return self.steps * (_STEP_OF_A_PHRASE if isinstance(self.old, str) and _NUMBER.search(self.old) else 1)


Plan = frozenset[Edit]  # at most one edit of each setting


def extent(plan: Plan) -> tuple[int, int]:
    """The size of a plan, as a sort key: its number of edits, and then their sizes."""
    sizes = [edit.size for edit in plan if not edit.is_free]
    return len(sizes), sum(sizes)


def names_in(plan: Plan) -> frozenset[str]:
    """The settings that a plan changes, but for free ones."""
    return frozenset(edit.name for edit in plan if not edit.is_free)


def repeats(plan: Plan, other: Plan) -> bool:
    """Whether `plan` changes every setting that `other` does and is no smaller, and so is no alternative to it."""
    return names_in(other) <= names_in(plan) and extent(other) <= extent(plan)


def in_order(plan: Plan) -> list[Edit]:
    return sorted(plan, key=lambda edit: edit.name)


def changes_of(plan: Plan) -> list[tuple[str, Value]]:
    """The plan as `Variant.changed` takes it."""
    return [(edit.name, edit.new) for edit in in_order(plan)]


@dataclass(frozen=True)
class Lever:
    """A setting that the search may change, with the values that it may try."""

    name: str
    now: Value
    values: tuple[Value, ...]  # the others that it may take
    is_free: bool = False  # it is set anew with every change, and its `values` in turn push each figure one way

    @classmethod
    def of(cls, settings: Settings, name: str, values: Iterable[Value]) -> "Lever":
        """The lever of setting `name`, with those of `values` that it allows and does not have now."""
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
    """Values to try for a setting: its default, and every choice or the numbers within `reach` (or a third of it)."""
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
    """The values of `2..6`, `2,4,6`, `no..yes`, or a range between two phrases that differ only in their numbers."""
    with contextlib.suppress(InputError):
        return [setting.after(text, now)]  # a phrase may hold a comma
    if text.count("..") == 1 and isinstance(now, str):
        with contextlib.suppress(InputError):  # so may each end of a range
            return [setting.after(value, now) for value in _between(text.strip(), setting, now)]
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
    lows, highs = (_NUMBER.split(re.sub(r"\bonce\b", "1 times", shown(end))) for end in (low, high))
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


OffTarget = tuple[Gauge, int]  # one that is not safely in range: 1 if it is high, -1 if it is low


@dataclass(frozen=True)
class Tuner(Generic[V]):
    """What a game tells the search. Without overriding, it serves any study that is tuned by its rule numbers."""

    study: Study[V]
    variant: V

    game: ClassVar[str] = "The game"
    # All plans of one length are tried if they come to no more cells than this. It goes by what a cell costs to play.
    most_cases: ClassVar[int] = 700

    def default_targets(self, budget: Budget) -> tuple[list[str], str]:
        """The targets to use if none is given, as a designer would type them; and their purpose in a few words."""
        if targets := self.study.usual_targets(self.variant):
            return targets, ""
        raise InputError(
            f"`{self.study.command}` has no usual target. Give one, such as ",
            OptionName("targets"),
            f' "{self.study.gauges(self.variant)[0].metric}=LOW..HIGH".',
        )

    def sensible_levers(self, faults: Sequence[OffTarget]) -> list[Lever]:
        """The levers to use if none is given, for the gauges that are off target."""
        declared = self.variant.settings.declared.values()
        return [self.lever(each.name) for each in declared if each.group == NUMBERS and type(each.default) is int]

    def sensible_values(self, name: str) -> Iterable[Value]:
        return nearby(self.variant.settings, name)

    def changed(self, plan: Plan) -> V:
        """The game with those edits. Raises `InputError` if it does not allow them."""
        return self.variant.changed(changes_of(plan))

    def told(self, edit: Edit) -> str:
        """The edit in the game's words, to stand inside a sentence."""
        return f"{edit.name} is {shown(edit.new)}, not {shown(edit.old)}"

    @property
    def other_way(self) -> str:
        """What else to try, if no change meets the default targets."""
        return ""

    def caveats(self, changed: V, aimed_at: Sequence[Gauge]) -> list[str]:
        return self.study.caveats(changed)

    def touches(self, name: str, cell: Cell) -> bool:
        """Whether that setting can change the games of that cell."""
        return True

    @property
    def searching(self) -> Study[V]:
        """The study as the search plays it, if that can be cheaper than the confirmation."""
        return self.study

    def games_to_choose(self, to_confirm: int) -> int:
        """The most games of a cell that the search gives a plan, if the confirmation may give it so many."""
        return max(to_confirm // 4, min(to_confirm, _ENOUGH_TO_CHOOSE))

    def is_only_screened(self, changed: V) -> bool:
        """Whether `searching` plays that game with worse players than the confirmation would."""
        return False

    @property
    def solves_quickly(self) -> bool:
        """Whether exact odds are faster than playing."""
        return False

    def sheets(self, changed: V, edits: Sequence[Edit]) -> list[Table]:
        """The designer's sheets as they would be after the edits, if the edits are in them."""
        return []

    def own_files(self, changed: V) -> dict[str, bytes]:
        """Copies of the files that add the designer's own cards, with the changed cells marked, by name."""
        return {}

    def lever(self, name: str) -> Lever:
        return Lever.of(self.variant.settings, name, self.sensible_values(name))

    def is_assumed(self, name: str) -> bool:
        """Whether the setting's value is a guess of ours that the designer has not replaced."""
        return self.variant.settings.declared[name].assumed and name not in self.variant.settings.changes

    def asked_levers(self, texts: Iterable[str]) -> tuple[list[Lever], set[str]]:
        """The levers for texts such as `NAME=LOW..HIGH`, `NAME` or `*.attack`; and the settings named without a `*`."""
        settings = self.variant.settings
        values: dict[str, list[Value]] = {}
        named = set()
        for text in texts:
            try:
                pattern, span = self._split(text)
                names = self._matching(pattern)
                for name in names or [settings.find(pattern).name]:
                    given = values_in(span, settings.declared[name], settings[name]) if span else None
                    values.setdefault(name, []).extend(given or self.sensible_values(name))
                    if not names:
                        named.add(name)
            except InputError as error:
                raise InputError(
                    OptionName("vary"), f" {quoted(text)} cannot be used. ", *error.words, option="vary"
                ) from None
        levers = [Lever.of(settings, name, each) for name, each in values.items()]
        if levers and not any(lever.values for lever in levers):
            raise InputError(
                OptionName("vary"),
                f" allows no change: {levers[0].name} is {shown(levers[0].now)} already. "
                "Give other values, as NAME=LOW..HIGH.",
                option="vary",
            )
        return levers, named

    def _split(self, text: str) -> tuple[str, str]:
        """At the last `=`, unless that is part of a name."""
        name, equals, span = text.rpartition("=")
        if not equals or fold(text) in map(fold, self.variant.settings.declared):
            return text.strip(), ""
        return name.strip(), span.strip()

    def _matching(self, pattern: str) -> list[str]:
        declared = self.variant.settings.declared
        if fold(pattern) in map(fold, declared):
            return []
        wanted = fold(pattern).rpartition(".")[::2]
        return [
            name
            for name in declared
            if "." in name
            and all(want in ("*", part) for want, part in zip(wanted, fold(name).rpartition(".")[::2], strict=True))
        ]
