"""Reads a clean CSV file into rows that can say where a problem lies."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from simcore.errors import InputError, notices
from simcore.names import fold, nearest
from simcore.words import listed, quoted

MAX_BYTES = 5_000_000


@dataclass(frozen=True)
class SheetRow:
    file: str
    number: int  # as a spreadsheet shows it
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def place(self, column: str) -> str:
        return f"{self.file}, row {self.number}, column {quoted(column)}"

    def error(self, column: str, advice: str) -> InputError:
        found = f"{quoted(self[column])} cannot be used" if self[column] else "The cell is empty"
        return InputError(f"{self.place(column)}: {found}. {advice}")


@dataclass(frozen=True)
class Sheet:
    path: Path
    text: str
    rows: Sequence[SheetRow]


def read_sheet(path: Path, needed: Sequence[str], optional: Sequence[str]) -> Sheet:
    """The first row names the columns, in any order and case. Blank rows are skipped."""
    text = _text_of(path)
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    try:
        header, *lines = [[cell.strip() for cell in line] for line in reader] or [[]]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: This is not CSV ({error}). Check its quotes.") from None
    columns = [fold(cell) for cell in header]
    _check_columns(path, columns, needed, optional)
    rows = []
    for number, line in enumerate(lines, start=2):
        if any(line[len(columns) :]):
            raise InputError(f"{path}, row {number}: More cells than columns. Put a cell that has commas in quotes.")
        if any(line):
            rows.append(SheetRow(str(path), number, dict(zip(columns, line, strict=False))))
    return Sheet(path, text, rows)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is too large. A sheet may have {MAX_BYTES:,} bytes.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None


def _check_columns(path: Path, columns: Sequence[str], needed: Sequence[str], optional: Sequence[str]) -> None:
    known = [*needed, *optional]
    if missing := [column for column in needed if column not in columns]:
        raise InputError(
            f"{path}, row 1: There is no column called {listed(map(quoted, missing), 'or')}. "
            f"The first row must name {listed(needed)}, with commas between them."
        )
    for column in known:
        if columns.count(column) > 1:
            raise InputError(f"{path}, row 1: Two columns are called {quoted(column)}. Keep one.")
    for column in dict.fromkeys(columns):
        if column and column not in known:
            alike = nearest(column, [each for each in known if each not in columns], most=1)
            hint = f" Did you mean {quoted(alike[0])}?" if alike else ""
            notices.warning(f"{path}: The column {quoted(column)} is ignored.{hint}")
