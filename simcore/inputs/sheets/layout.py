"""The columns that a game expects, and finding the row that names them."""

import enum
import functools
import math
import re
import string
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.inputs.names import fold, nearest
from simcore.inputs.sheets.cells import cleaned
from simcore.inputs.sheets.grid import MAX_COLUMNS, Grid
from simcore.words import listed, quoted

HEADER_WITHIN = 100  # rows
_LONGEST_HEADING = 80


class Holds(enum.Enum):
    TEXT = enum.auto()
    NUMBER = enum.auto()
    LIST = enum.auto()  # whose items may stand on several lines, or in several cells under one heading
    NUMBERS = enum.auto()  # a list in which 0 is an item like any other
    GROUP = enum.auto()  # a name that rows share, and by which they may be totalled


@dataclass(frozen=True)
class Column:
    name: str
    read: Callable[[str], Any] | None = str  # raises `InputError` with what would work; with None, anything goes
    other_names: Sequence[str] = ()
    needed: bool = False
    holds: Holds = Holds.TEXT
    usual_most: float = math.inf  # a larger figure speaks for a row's being a total
    read_prose: Callable[[str, str], Any] | None = None  # for sentences, given the cell and the name of its row


@dataclass(frozen=True)
class Layout:
    what: str  # that the rows are: `fighters`
    columns: Sequence[Column]  # the first names the row
    most: int = 1000  # different names
    stands_alone: Collection[str] = ()  # columns whose cell is no heading, even if the rest of its row is blank

    @functools.cached_property
    def _by_key(self) -> dict[str, Column]:
        return {_key(name): column for column in self.columns for name in (column.name, *column.other_names)}

    def column_headed(self, heading: str) -> Column | None:
        """`Attack (dice)` is `attack`, and `Ability (2)` is `ability 2`."""
        if not 0 < len(heading) <= _LONGEST_HEADING:
            return None
        return self.column_called(heading) or self.column_called(re.sub(r"[(\[].*", "", heading))

    def column_called(self, heading: str) -> Column | None:
        """By the whole heading."""
        return self._by_key.get(_key(heading))

    def hint_for(self, heading: str, taken: Collection[str]) -> str:
        """What an unknown heading may have meant, if anything. The sheet already has the columns that are `taken`."""
        stem = _key(heading).rstrip(string.digits)
        series = [column.name for column in self.columns if re.fullmatch(rf"{re.escape(stem)}\d+", _key(column.name))]
        if series and stem != _key(heading):
            return f"The limit is {len(series)}: {listed(map(quoted, series))}."
        free = {
            name: column.name
            for column in self.columns
            if column.name not in taken
            for name in (column.name, *column.other_names)
        }
        words = [word for word in fold(heading[:_LONGEST_HEADING]).split() if len(word) > 3]
        starts = [name for word in words for name in free if fold(name).startswith(word)]
        alike = nearest(heading, dict.fromkeys(free.values()), most=1) or starts
        return f"Did you mean {quoted(free[alike[0]])}?" if alike else ""

    def missing_from(self, headings: Sequence[str]) -> list[str]:
        found = {column.name for heading in headings if (column := self.column_headed(heading))}
        return [column.name for column in self.columns if column.needed and column.name not in found]

    def header_of(self, grid: Grid) -> "Header":
        """The first row that names every needed column, or else the one that comes nearest."""
        rows = [row[:MAX_COLUMNS] for row in grid.rows[:HEADER_WITHIN]] or [[]]
        missing = [self.missing_from(row) for row in rows]
        best = min(range(len(rows)), key=lambda row: len(missing[row]))
        return Header(self, grid, best, [cleaned(cell) for cell in rows[best]], missing[best])


@dataclass(frozen=True)
class Header:
    layout: Layout
    grid: Grid
    row: int  # from 0
    headings: Sequence[str]
    missing: Sequence[str]

    def complaint(self, sheet: str) -> str:
        """Why this is no header."""
        needed = [column.name for column in self.layout.columns if column.needed]
        lack = f"There is no column called {listed(map(quoted, self.missing), 'or')}."
        advice = f"A sheet of {self.layout.what} must name {listed(needed)} in one of its first {HEADER_WITHIN} rows."
        if len(self.missing) == len(needed):
            return f"{sheet}: {lack} {advice}"
        spare = [heading for heading in self.headings if heading and not self.layout.column_headed(heading)]
        hints = [
            f"Is {quoted(alike)} meant for {quoted(name)}?"
            for name in self.missing
            for alike in nearest(name, spare, most=1)
        ]
        return " ".join([f"{sheet}, row {self.row + 1}: {lack}", *hints, advice])


@functools.lru_cache(maxsize=4096)
def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, fold(heading)))
