"""Settings: every number and ruling of a game, declared once with its default, its range and its meaning.

A game declares them as the fields of the record that its kernel reads, so the two cannot drift apart:

    class Rules(Record):
        meat_points: int = number(3, 0, 99, "Points for each meat token in the box.")
"""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from simcore.inputs.errors import InputError, at_fault
from simcore.inputs.names import fold, nearest, unknown
from simcore.words import listed, quoted

Value = int | bool | str
NUMBERS, RULINGS = "Rule numbers", "Rulings"
EVERY = "*"  # in place of a character, a fighter or a form


class Allowed(Protocol):
    """The values that a setting may take. Its `str` completes "must be ..."."""

    def read(self, text: str) -> Value:
        """The value that `text` means. Raises `InputError` with what would work."""


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    def __str__(self) -> str:
        return f"{self.low:,} to {self.high:,}"

    def read(self, text: str) -> int:
        if re.fullmatch(r"[+-]?[0-9]{1,30}", text.strip()) and self.low <= int(text) <= self.high:
            return int(text)
        raise InputError(f"It must be a whole number from {self}.")


@dataclass(frozen=True)
class OneOf:
    values: tuple[str, ...]

    def __str__(self) -> str:
        return listed(self.values, "or")

    def read(self, text: str) -> str:
        wanted = fold(text).replace(" ", "_").replace("-", "_")
        if wanted in self.values:
            return wanted
        alike = nearest(wanted, self.values, most=1)
        raise InputError(f"It must be {self}." + (f" Did you mean {alike[0]}?" if alike else ""))


@dataclass(frozen=True)
class YesOrNo:
    def __str__(self) -> str:
        return "yes or no"

    def read(self, text: str) -> bool:
        if fold(text) in ("yes", "on", "true", "1"):
            return True
        if fold(text) in ("no", "off", "false", "0"):
            return False
        raise InputError(f"It must be {self}.")


@dataclass(frozen=True)
class Setting:
    default: Value
    allowed: Allowed
    meaning: str
    group: str = NUMBERS
    name: str = ""
    assumed: bool = False  # the default is a stand-in, not the rulebook's

    def read(self, given: Value) -> Value:
        try:
            return self.allowed.read(shown(given))
        except InputError as error:
            raise InputError(f"{self.name} cannot be {quoted(shown(given))}. {error}") from None

    def is_change(self, given: Value) -> bool:
        """Whether `given` is to be added to the value in force, as `+1` and `-2` are unless it can be negative."""
        can_be_negative = isinstance(self.allowed, Whole) and self.allowed.low < 0
        return is_signed(given) and type(self.default) is int and not can_be_negative

    def after(self, given: Value, now: Value) -> Value:
        """The value that it has once `given` is set, if it has `now` before."""
        if not self.is_change(given):
            return self.read(given)
        if not (step := re.fullmatch(r"[+-][0-9]{1,30}", fold(str(given)))):
            raise InputError(f"{self.name} cannot be {quoted(given)}. Write a change as a whole number: +1 or -2.")
        value = int(now) + int(step[0])
        try:
            return self.allowed.read(str(value))
        except InputError as error:
            raise InputError(f"{self.name} is {now}, so {step[0]} would make it {value}. {error}") from None

    def packed(self, value: Value) -> int:
        """As a kernel sees it. A ruling is the place of its value, so 0 is the default reading."""
        return self.allowed.values.index(str(value)) if isinstance(self.allowed, OneOf) else int(value)


def number(default: int, low: int, high: int, meaning: str) -> Any:
    return Setting(default, Whole(low, high), meaning)


def switch(default: bool, meaning: str) -> Any:
    return Setting(default, YesOrNo(), meaning)


def choice(*values: str, meaning: str) -> Any:
    """The first value is the default."""
    return Setting(values[0], OneOf(values), meaning)


def ruling(*readings: str, meaning: str) -> Any:
    """A point that the rulebook leaves open. The first reading is the default."""
    return Setting(readings[0], OneOf(readings), meaning, RULINGS)


@functools.cache
def declared_in(record: type) -> dict[str, Setting]:
    return {name: replace(each, name=name) for name, each in vars(record).items() if isinstance(each, Setting)}


def shown(value: Value) -> str:
    """A value as it would be typed."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def is_signed(given: Value) -> bool:
    return isinstance(given, str) and fold(given).startswith(("+", "-"))


def split_assignments(text: str) -> tuple[tuple[str, str], ...]:
    """Several, with commas between them. An ability may hold commas of its own."""
    return tuple(map(split_assignment, re.split(r"[,;]\s*(?=[^,;=]+=)", text.strip())))


def split_assignment(assignment: str) -> tuple[str, str]:
    """Splits `NAME=VALUE` at its last `=`, since a fighter's name may hold one."""
    name, _, value = assignment.rpartition("=")
    if not name.strip():
        raise InputError(f"{quoted(assignment)} is not a change of a setting. Write it as NAME=VALUE.")
    return name.strip(), value.strip()


@dataclass(frozen=True)
class Settings:
    """A value for every declared setting of one game."""

    game: str
    declared: Mapping[str, Setting]
    changes: Mapping[str, Value] = field(default_factory=dict)
    # Each character or fighter, with the first part of its settings' names in each of its forms.
    forms: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def declaring(
        cls, game: str, settings: Iterable[Setting], forms: Mapping[str, Sequence[str]] | None = None
    ) -> "Settings":
        return cls(game, {setting.name: setting for setting in settings}, {}, forms or {})

    def __getitem__(self, name: str) -> Value:
        return self.changes.get(name, self.declared[name].default)

    @functools.cached_property
    def _by_folded_name(self) -> dict[str, Setting]:
        return {fold(name): setting for name, setting in self.declared.items()}

    def find(self, name: str) -> Setting:
        if setting := self._by_folded_name.get(fold(name)):
            return setting
        raise unknown(name, self.declared, "setting", f"`simulate {self.game} settings` lists them all.")

    @functools.cached_property
    def _forms_by_pattern(self) -> dict[str, Sequence[str]]:
        everyone = [form for forms in self.forms.values() for form in forms]
        patterns = {fold(f"{name}@{EVERY}"): forms for name, forms in self.forms.items()}
        return patterns | {EVERY: everyone, f"{EVERY}@{EVERY}": everyone}

    def meant(self, name: str, given: Value) -> list[Setting]:
        """Those that `name=given` sets. `*` is everyone and `Luffy@*` every form; a change to Luffy is to each form."""
        owner, _, figure = fold(name).rpartition(".")
        named = self._by_folded_name.get(fold(name))
        if named and not named.is_change(given):
            return [named]
        patterns = [f"{owner}@{EVERY}"] if named else [owner, *([f"{owner}@{EVERY}"] if is_signed(given) else [])]
        forms = next((self._forms_by_pattern[each] for each in patterns if each in self._forms_by_pattern), ())
        found = [setting for form in forms if (setting := self._by_folded_name.get(f"{fold(form)}.{figure}"))]
        return found or [self.find(name)]

    def changed(self, changes: Iterable[tuple[str, Value]]) -> "Settings":
        """These settings with some values changed, each in turn."""
        values = dict(self.changes)
        for name, given in changes:
            with at_fault(setting=name):
                for setting in self.meant(name, given):
                    values[setting.name] = setting.after(given, values.get(setting.name, setting.default))
        return replace(self, changes=values)

    def pack(self, record: Any, declaration: type, prefix: str = "") -> None:
        """Fills the fields of `record` that `declaration` declares, from the settings named `prefix` + field."""
        for name, setting in declared_in(declaration).items():
            record[name] = setting.packed(self[prefix + name])

    def told_changes(self) -> str:
        """So that no result of a changed game can be taken for the rulebook's."""
        changes = [f"{name}={shown(value)}" for name, value in self.changes.items()]
        return f"Played with {listed(changes, most=8)}." if changes else ""

    def as_json(self) -> dict[str, Any]:
        """Every rule number and ruling, and whatever else was changed."""
        rules = [name for name, setting in self.declared.items() if setting.group in (NUMBERS, RULINGS)]
        return {"rules": {name: self[name] for name in rules}, "set": dict(self.changes)}
