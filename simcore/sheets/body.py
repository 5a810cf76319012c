"""From the rows under a header to a `Sheet`. Whatever is left out gets a notice."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from simcore.errors import InputError, notices
from simcore.names import fold
from simcore.sheets.cells import cleaned, is_date, is_error, is_nothing
from simcore.sheets.grid import DATE, ERROR, letters
from simcore.sheets.layout import Column, Header, Layout
from simcore.sheets.rows import MOST_PROBLEMS, Sheet, SheetRow
from simcore.words import listed, quoted

_RULE = re.compile(r"[-=_:+*]*")  # a blank row, or a line drawn across it
_TOTALS = (
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "average",
    "averages",
    "avg",
    "mean",
    "median",
    "minimum",
    "maximum",
)


def read_body(path: Path, header: Header) -> Sheet:
    grid, layout = header.grid, header.layout
    places, doubles = _places(header)
    sheet = Sheet(path, grid.title, {name: header.headings[place] for name, place in places.items()})
    sheet.problems.extend((header.row + 1, double) for double in doubles)
    lines = _filled_lines(header)
    asides = []
    for number, line in lines.items():
        cells = {name: line[place] for name, place in places.items() if place < len(line)}
        row = SheetRow(str(sheet), number, cells, sheet.headings)
        if _is_aside(line, row, layout.columns[0]):
            asides.append(f"{number} ({quoted(next(filter(None, line)))})")
        elif problem := _misfit(line, header):
            sheet.problems.append((number, f"row {number}: {problem}"))
        else:
            sheet.rows.append(row)
    _check_count(sheet, layout)
    for row in sheet.rows:
        if len(sheet.problems) > MOST_PROBLEMS:
            break
        for column in layout.columns:
            _read_cell(sheet, row, column, grid.faults.get((row.number - 1, places.get(column.name, -1)), ""))
    _notice_ignored_columns(sheet, header, list(lines.values()))
    if asides:
        rows = "row" if len(asides) == 1 else "rows"
        notices.warning(f"{sheet}: Left out as a heading, note, total or average: {rows} {listed(asides, most=8)}.")
    if grid.guessed_encoding and not all(text.isascii() for row in sheet.rows for text in row.cells.values()):
        notices.warning(f'{sheet} was read as {grid.guessed_encoding}. If a name looks wrong, save it as "CSV UTF-8".')
    return sheet


def _places(header: Header) -> tuple[dict[str, int], list[str]]:
    """Where each known column is, and a problem for each that comes again."""
    places: dict[str, int] = {}
    doubles = []
    for place, heading in enumerate(header.headings):
        if (column := header.layout.column_headed(heading)) and places.setdefault(column.name, place) != place:
            both = (f"{quoted(header.headings[each])} ({letters(each)})" for each in (places[column.name], place))
            advice = f"Two columns stand for {column.name}: {listed(both)}. Remove or rename one."
            doubles.append(f"row {header.row + 1}: {advice}")
    return places, doubles


def _filled_lines(header: Header) -> Mapping[int, Sequence[str]]:
    """By row number, without repeats of the header."""
    lines = {}
    for number, cells in enumerate(header.grid.rows[header.row + 1 :], start=header.row + 2):
        line = [cell and cleaned(cell) for cell in cells]
        if not _RULE.fullmatch("".join(line)) and line != header.headings:
            lines[number] = line
    return lines


def _is_aside(line: Sequence[str], row: SheetRow, naming: Column) -> bool:
    """A heading or a note stands alone, at the left or in the place of a name. A total has only figures beside it."""
    first, *others = filter(None, line)
    if not any(row.cells.values()) or (line[0].startswith("# ") and len(others) < 2):
        return True
    if not others:
        return first in (line[0], row[naming.name]) and not is_error(first)
    return fold(first).rstrip(":.") in _TOTALS and not any(map(str.isalpha, "".join(others)))


def _misfit(line: Sequence[str], header: Header) -> str:
    if not header.layout.missing_from(line):
        return "A second table begins here. Keep one table to a sheet."
    if header.grid.title is None and any(line[len(header.headings) :]):
        return "More cells than columns. Name every column, and put a cell that has commas in quotes."
    return ""


def _check_count(sheet: Sheet, layout: Layout) -> None:
    count = len({fold(row[layout.columns[0].name]) for row in sheet.rows})
    if count > layout.most or not (count or sheet.problems):
        raise InputError(f"{sheet} has {count:,} {layout.what}. It must name from 1 to {layout.most:,} different ones.")


def _read_cell(sheet: Sheet, row: SheetRow, column: Column, fault: str) -> None:
    text = row[column.name]
    if column.read is None:
        row.values[column.name] = text
    elif fault or is_error(text):
        sheet.complain(row, column.name, fault or ERROR)
    else:
        try:
            row.values[column.name] = column.read(text)
        except InputError as error:
            sheet.complain(row, column.name, DATE if is_date(text) else str(error))


def _notice_ignored_columns(sheet: Sheet, header: Header, lines: Sequence[Sequence[str]]) -> None:
    filled = {place for line in lines for place, text in enumerate(line) if text and not is_nothing(text)}
    for heading in header.headings:
        if heading and not header.layout.column_headed(heading):
            hint = header.layout.hint_for(heading, taken=sheet.headings)
            notices.warning(f"{sheet}: The column {quoted(heading)} is ignored. {hint}".strip())
    unnamed = filled - {place for place, heading in enumerate(header.headings) if heading}
    if unnamed and not sheet.problems:
        columns = listed(map(letters, sorted(unnamed)), most=8)
        word = "column" if len(unnamed) == 1 else "columns"
        notices.warning(f"{sheet}: Ignored for want of a heading: {word} {columns}.")
