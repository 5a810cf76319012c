"""Settings: every number and ruling of a game, declared once with its default, its range and its meaning.

A game declares them as the fields of the record that its kernel reads, so the two cannot drift apart:

    class Rules(Record):
        meat_points: int = number(3, 0, 99, "Points for each meat token in the box.")
"""

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from simcore.errors import InputError
from simcore.names import fold, nearest, unknown
from simcore.words import listed, quoted

Value = int | bool | str
NUMBERS, RULINGS = "Rule numbers", "Rulings"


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

    def packed(self, value: Value) -> int:
        """As a kernel sees it. A ruling is the place of its value, so 0 is the default reading."""
        return self.allowed.values.index(str(value)) if isinstance(self.allowed, OneOf) else int(value)


def number(default: int, low: int, high: int, meaning: str) -> Any:
    return Setting(default, Whole(low, high), meaning)


def switch(default: bool, meaning: str) -> Any:
    return Setting(default, YesOrNo(), meaning)


def ruling(*readings: str, meaning: str) -> Any:
    """A point that the rulebook leaves open. The first reading is the default."""
    return Setting(readings[0], OneOf(readings), meaning, RULINGS)


@functools.cache
def declared_in(record: type) -> dict[str, Setting]:
    return {name: replace(each, name=name) for name, each in vars(record).items() if isinstance(each, Setting)}


def shown(value: Value) -> str:
    """A value as it would be typed."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def split_assignments(assignments: Iterable[str]) -> list[tuple[str, str]]:
    """Splits each `NAME=VALUE` at its last `=`, since a fighter's name may hold one."""
    pairs = []
    for assignment in assignments:
        name, _, value = assignment.rpartition("=")
        if not name.strip():
            raise InputError(f"{quoted(assignment)} is not a change of a setting. Write it as NAME=VALUE.")
        pairs.append((name.strip(), value.strip()))
    return pairs


@dataclass(frozen=True)
class Settings:
    """A value for every declared setting of one game."""

    game: str
    declared: Mapping[str, Setting]
    changes: Mapping[str, Value] = field(default_factory=dict)

    @classmethod
    def declaring(cls, game: str, settings: Iterable[Setting]) -> "Settings":
        return cls(game, {setting.name: setting for setting in settings})

    def __getitem__(self, name: str) -> Value:
        return self.changes.get(name, self.declared[name].default)

    @functools.cached_property
    def _by_folded_name(self) -> dict[str, Setting]:
        return {fold(name): setting for name, setting in self.declared.items()}

    def find(self, name: str) -> Setting:
        if setting := self._by_folded_name.get(fold(name)):
            return setting
        raise unknown(name, self.declared, "setting", f"`simulate {self.game} settings` lists them all.")

    def changed(self, changes: Iterable[tuple[str, Value]]) -> "Settings":
        """These settings with some values changed. Of two changes to one setting, the later holds."""
        values = dict(self.changes)
        for name, given in changes:
            setting = self.find(name)
            values[setting.name] = setting.read(given)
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
