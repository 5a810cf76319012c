"""From the rows under a header to a `Sheet`. Whatever is left out gets a notice."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import fold
from simcore.inputs.sheets.cells import as_list, as_prose, cleaned, is_date, is_error, is_nothing
from simcore.inputs.sheets.columns import Columns, reads
from simcore.inputs.sheets.grid import DATE, ERROR, Grid, letters
from simcore.inputs.sheets.layout import Column, Header, Holds, Layout
from simcore.inputs.sheets.rows import MOST_PROBLEMS, Sheet, SheetRow
from simcore.inputs.sheets.totals import Totals, totals_among
from simcore.words import listed, quoted

_RULE = re.compile(r"[-=_:+*0]*")  # a blank row, a row of links to one, or a line drawn across it
_ROOM_FOR_TOTALS = 3  # rows with different names for each real one
_MERGED = "The number to its left is merged across it. Part the cells, and give each its own figure."

_Lines = Mapping[int, Sequence[str]]  # by row number


def read_body(path: Path, header: Header) -> Sheet:
    grid, layout, lines = header.grid, header.layout, _filled_lines(header)
    columns = Columns.under(header, lines.values())
    sheet = Sheet(path, grid.title, columns.headings, header=header, places=columns.places)
    sheet.problems.extend((header.row + 1, f"row {header.row + 1}: {problem}") for problem in columns.problems)
    asides = []
    for number, line in lines.items():
        row = SheetRow(str(sheet), number, _cells(line, columns), sheet.headings)
        if _is_aside(line, row, layout.columns[0]) and not any(row[each] for each in layout.stands_alone):
            asides.append(number)
        elif problem := _misfit(line, header):
            sheet.problems.append((number, f"row {number}: {problem}"))
        else:
            sheet.rows.append(row)
    _check_count(sheet, layout, room=_ROOM_FOR_TOTALS * layout.most)  # before the slower search for totals
    labels = {number: next(filter(None, line)) for number, line in lines.items()}
    labels |= {row.number: name for row in sheet.rows if any(map(str.isalpha, name := row[layout.columns[0].name]))}
    faulty = {cleaned(grid.rows[row][column]) for row, column in grid.faults}
    totals = totals_among(sheet.rows, labels, layout, faulty)
    sheet.rows[:] = [row for row in sheet.rows if not totals.leaves_out(row.number)]
    _check_count(sheet, layout, room=layout.most)
    for column in layout.columns:
        if column.holds is not Holds.NUMBER and column.name in columns.places:
            _blank_zeros(sheet, column, columns.places[column.name][0], grid)
    for row in sheet.rows:
        if len(sheet.problems) > MOST_PROBLEMS:
            break
        for column in layout.columns:
            _read_cell(sheet, row, column, columns.places.get(column.name, []), grid)
    _notice_ignored_columns(sheet, header, columns, lines.values())
    if asides:
        notices.warning(f"{sheet}: Left out as a heading or note: {_rows(asides, labels)}.")
    _notice_totals(sheet, layout, totals, labels)
    if grid.guessed_encoding and not all(text.isascii() for row in sheet.rows for text in row.cells.values()):
        notices.warning(f'{sheet} was read as {grid.guessed_encoding}. If a name looks wrong, save it as "CSV UTF-8".')
    return sheet


def _rows(numbers: Collection[int], labels: Mapping[int, str]) -> str:
    named = [f"{number} ({quoted(labels[number])})" for number in sorted(numbers)]
    return f"{'row' if len(named) == 1 else 'rows'} {listed(named, most=40)}"


def _filled_lines(header: Header) -> _Lines:
    """Without repeats of the header."""
    lines = {}
    for number, cells in enumerate(header.grid.rows[header.row + 1 :], start=header.row + 2):
        line = [cell and cleaned(cell) for cell in cells]
        if not _RULE.fullmatch("".join(line)) and line != header.headings:
            lines[number] = line
    return lines


def _cells(line: Sequence[str], columns: Columns) -> dict[str, str]:
    return {name: " ".join(filter(None, line[places[0] : places[-1] + 1])) for name, places in columns.places.items()}


def _is_aside(line: Sequence[str], row: SheetRow, naming: Column) -> bool:
    """A heading or a note stands alone, at the left or in the place of a name."""
    first, *others = filter(None, line)
    if not any(row.cells.values()) or (line[0].startswith("# ") and len(others) < 2):
        return True
    return not others and first in (line[0], row[naming.name]) and not is_error(first)


def _misfit(line: Sequence[str], header: Header) -> str:
    if not header.layout.missing_from(line):
        return "A second table begins here. Keep one table to a sheet."
    if header.grid.title is None and any(line[len(header.headings) :]):
        return "More cells than columns. Name every column, and put a cell that has commas in quotes."
    return ""


def _check_count(sheet: Sheet, layout: Layout, room: int) -> None:
    count = len({fold(row[layout.columns[0].name]) for row in sheet.rows})
    if not (count or sheet.problems):
        raise InputError(f"{sheet} has 0 {layout.what}. Fill in a row under its headings.")
    if count > room:
        raise InputError(f"{sheet} has {count:,} {layout.what}. It must name from 1 to {layout.most:,} different ones.")


def _blank_zeros(sheet: Sheet, column: Column, place: int, grid: Grid) -> None:
    """A spreadsheet shows a link to a blank cell as 0. Among other numbers, a typed 0 may be a name."""
    is_numbered = any(row[column.name].isdecimal() and row[column.name] != "0" for row in sheet.rows)
    guessed = []
    for row in sheet.rows:
        is_formula = (row.number - 1, place) in grid.formulas
        if row[column.name] == "0" and (is_formula or not is_numbered):
            row.cells[column.name] = ""
            if not is_formula and column.holds is Holds.GROUP:
                guessed.append(row.number)
    if guessed:
        notices.warning(
            f"{sheet}, column {quoted(sheet.headings[column.name])}: 0 is read as a blank, "
            f"since a link to a blank cell shows it (first in row {guessed[0]})."
        )


def _read_cell(sheet: Sheet, row: SheetRow, column: Column, places: Sequence[int], grid: Grid) -> None:
    line = grid.rows[row.number - 1]
    places = [place for place in places if place < len(line)]
    if column.read is None:
        row.values[column.name] = row[column.name]
        return
    if fault := _fault(column, row.number - 1, places, grid):
        sheet.complain(row, column.name, fault)
        return
    cells = [line[place] for place in places if line[place] != "0" or column.holds is Holds.NUMBERS]
    if read_prose := column.read_prose:
        column = replace(column, read=lambda cell: read_prose(cell, row["name"]))
    if read_prose and row[column.name]:
        ways = as_prose("\n".join(cells))
        row.cells[column.name] = next((each for each in ways if len(ways) == 1 or reads(column, each)), ways[0])
    elif column.holds in (Holds.LIST, Holds.NUMBERS) and row[column.name]:
        row.cells[column.name] = _items(column, cells)
    try:
        row.values[column.name] = (column.read or str)(row[column.name])
    except InputError as error:
        sheet.complain(row, column.name, DATE if is_date(row[column.name]) else str(error))


def _items(column: Column, cells: Sequence[str]) -> str:
    """The cells of a list as one line. A line break parts two items, unless it only wraps a long text."""
    parted, wrapped = as_list("\n".join(cells)), as_list("\n".join(map(cleaned, cells)))
    if parted == wrapped or not reads(column, wrapped):
        return parted
    has_separators = any(separator in cell for cell in cells for separator in "/,;|")
    return wrapped if has_separators or not reads(column, parted) else parted


def _fault(column: Column, row: int, places: Sequence[int], grid: Grid) -> str:
    """Why the cells are not what they seem, if they are not."""
    for place in places:
        if fault := grid.faults.get((row, place)):
            return fault
        if is_error(cleaned(grid.rows[row][place])):
            return ERROR
        if column.holds is Holds.NUMBER and (row, place) in grid.covered:
            origin = next(each for each in range(place, -1, -1) if (row, each) not in grid.covered)
            if any(map(str.isdecimal, grid.rows[row][origin])):
                return _MERGED
    return ""


def _notice_ignored_columns(sheet: Sheet, header: Header, columns: Columns, lines: Collection[Sequence[str]]) -> None:
    for heading in columns.ignored:
        hint = header.layout.hint_for(heading, taken=sheet.headings)
        notices.warning(f"{sheet}: The column {quoted(heading)} is ignored. {hint}".strip())
    filled = {place for line in lines for place, text in enumerate(line) if text and not is_nothing(text)}
    unnamed = filled.difference(*columns.places.values(), (place for place, text in enumerate(header.headings) if text))
    if unnamed and not sheet.problems:
        word = "column" if len(unnamed) == 1 else "columns"
        notices.warning(
            f"{sheet}: Ignored for want of a heading: {word} {listed(map(letters, sorted(unnamed)), most=8)}."
        )


def _notice_totals(sheet: Sheet, layout: Layout, totals: Totals, labels: Mapping[int, str]) -> None:
    if totals.called:
        notices.warning(f"{sheet}: Left out as a total or average: {_rows(totals.called, labels)}.")
    if totals.shown:
        notices.warning(
            f"{sheet}: Left out, since the figures sum up other rows, or nearly: {_rows(totals.shown, labels)}. "
            'To keep such a row, write something under "notes".'
        )
    if totals.doubtful:
        notices.warning(
            f"{sheet}: Read among the {layout.what}, though it may sum up other rows: "
            f'{_rows(totals.doubtful, labels)}. To leave out such a row, call it "Total".'
        )
