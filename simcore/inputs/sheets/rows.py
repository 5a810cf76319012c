"""A sheet as it was understood: rows that can say where a problem lies, and every problem found so far."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simcore.inputs.sheets.grid import where
from simcore.inputs.sheets.layout import Header
from simcore.words import quoted

MOST_PROBLEMS = 200  # beyond which the cells are no longer read


@dataclass(frozen=True)
class SheetRow:
    sheet: str  # as a message names it
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]  # by the column's own name
    headings: Mapping[str, str]  # what the sheet calls each column
    values: dict[str, Any] = field(default_factory=dict)  # from the columns' readers; a bad cell has none

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def place(self, column: str) -> str:
        return f"row {self.number}, column {quoted(self.headings.get(column, column))}"


@dataclass(frozen=True)
class Sheet:
    path: Path
    title: str | None  # in a workbook
    headings: Mapping[str, str]  # what the sheet calls each column that it has
    rows: list[SheetRow] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)  # each with the number of its row
    # Where its cells lie in the file.
    header: Header | None = field(default=None, compare=False, repr=False)
    places: Mapping[str, Sequence[int]] = field(default_factory=dict, compare=False)

    def __str__(self) -> str:
        return where(self.path, self.title)

    def holds(self, row: SheetRow) -> bool:
        return row.sheet == str(self)

    def complain(self, row: SheetRow, column: str, advice: str) -> None:
        found = f"{quoted(row[column])} cannot be used" if row[column] else "The cell is empty"
        self.problems.append((row.number, f"{row.place(column)}: {found}. {advice}"))

    def complaint(self) -> str:
        """Every problem, from the top down; empty if there is none."""
        problems = [problem for _, problem in sorted(self.problems, key=lambda each: each[0])]
        if len(problems) < 2:
            return "".join(f"{self}, {problem}" for problem in problems)
        count = f"more than {MOST_PROBLEMS}" if len(problems) > MOST_PROBLEMS else len(problems)
        lines = (f"- {problem}" for problem in problems[:MOST_PROBLEMS])
        return "\n".join([f"{self} has {count} problems.", *lines])

    def lines(self) -> Sequence[str]:
        """The cells that were read, as plain CSV that reads back the same."""
        text = io.StringIO()
        rows = ([row[column] for column in self.headings] for row in self.rows)
        csv.writer(text).writerows([self.headings, *rows])
        return text.getvalue().splitlines()
