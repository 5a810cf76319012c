"""A page of cells as text, whatever file it came from, and the limits on its size."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from simcore.inputs.errors import InputError
from simcore.words import quoted

MAX_UNPACKED_BYTES = 25_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 1_000_000  # in a workbook, with the empty ones above and left of the filled

ERROR = "It is a spreadsheet's error. Mend the formula, or type the value."
DATE = "A spreadsheet makes a date or a time of entries such as 1/3/6. Format the cell as text, and type it again."
NO_RESULT = (
    "The formula was saved without its result. "
    "Open the file in a spreadsheet, recalculate it (Ctrl+Shift+F9 in LibreOffice), and save it again."
)

Place = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[str]]
    title: str | None = None  # of a workbook's sheet
    hidden: bool = False
    faults: Mapping[Place, str] = field(default_factory=dict)  # why a cell is not what it seems
    formulas: Collection[Place] = ()  # as far as the format tells
    covered: Collection[Place] = ()  # by a cell that is merged from the left
    broken: str = ""  # why the rows stop short
    guessed_encoding: str = ""
    separator: str = ","  # of a text


def where(file: object, title: str | None) -> str:
    return str(file) if title is None else f"{file}, sheet {quoted(title)}"


def letters(column: int) -> str:
    """As a spreadsheet heads it."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def check_span(file: object, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{file} is too large. Its sheets may span {MAX_CELLS:,} cells in all.")


def check_reach(sheet: str, row: int, column: int) -> None:
    """Refuses a filled cell so far out that the empty ones before it would fill the memory."""
    if row >= MAX_ROWS or column >= MAX_COLUMNS:
        raise InputError(
            f"{sheet}: There is something in cell {letters(column)}{row + 1}. "
            f"A sheet may reach {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. Delete what lies beyond."
        )
