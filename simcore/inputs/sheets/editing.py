"""A copy of the designer's own file, with some cells changed and marked, and all else as it was."""

import csv
import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from simcore.inputs.files import bytes_of
from simcore.inputs.settings import Value, shown
from simcore.inputs.sheets import workbooks
from simcore.inputs.sheets.grid import Grid, Place
from simcore.inputs.sheets.rows import Sheet, SheetRow

_CHANGED = "changed"  # the heading of the marks, where cells can have no colour

Cells = Mapping[Place, int | str]


class CellEdit(NamedTuple):
    sheet: Sheet
    row: SheetRow
    column: str  # if the sheet lacks it, it is added at the right
    value: Value


def marked_copies(edits: Iterable[CellEdit]) -> dict[str, bytes]:
    """One for each file that is edited, under its own name. An xls file becomes an xlsx, of its values only."""
    by_file: dict[Path, dict[str | None, list[CellEdit]]] = {}
    for edit in edits:
        by_file.setdefault(edit.sheet.path, {}).setdefault(edit.sheet.title, []).append(edit)
    copies: dict[str, bytes] = {}
    for path, by_title in by_file.items():
        suffix, content = _copy(path, by_title)
        is_taken = path.stem + suffix in copies
        copies[f"{path.stem}-{len(copies) + 1}{suffix}" if is_taken else path.stem + suffix] = content
    return copies


def _copy(path: Path, by_title: Mapping[str | None, Sequence[CellEdit]]) -> tuple[str, bytes]:
    if None in by_title:
        return path.suffix, _as_text(by_title[None])
    from simcore.inputs.sheets.formats import marking

    data, cells = bytes_of(path), {str(title): _cells(edits) for title, edits in by_title.items()}
    grids = workbooks.sheets_of(path, data)
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return ".xlsx", marking.xlsx(_of_values(grids), cells, recalculates=False)
    if "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist():
        return ".ods", marking.ods(data, cells)
    # In a file that asks to be recalculated, a formula's 0 cannot be told from a missing result.
    has_zero = any(grid.rows[row][column] == "0" for grid in grids for row, column in grid.formulas)
    return ".xlsm" if path.suffix.casefold() == ".xlsm" else ".xlsx", marking.xlsx(data, cells, not has_zero)


def _cells(edits: Sequence[CellEdit]) -> Cells:
    sheet = edits[0].sheet
    assert sheet.header
    places, width = dict(sheet.places), max(map(len, sheet.header.grid.rows))
    cells: dict[Place, int | str] = {}
    for edit in edits:
        if edit.column not in places:
            places[edit.column], cells[sheet.header.row, width] = [width], edit.column
            width += 1
        first, *others = places[edit.column]
        cells[edit.row.number - 1, first] = shown(edit.value) if isinstance(edit.value, bool) else edit.value
        cells |= {(edit.row.number - 1, other): "" for other in others}
    return cells


def _as_text(edits: Sequence[CellEdit]) -> bytes:
    header, cells = edits[0].sheet.header, dict(_cells(edits))
    assert header
    width = max(*map(len, header.grid.rows), *(column + 1 for _, column in cells))
    marks = header.headings.index(_CHANGED) if _CHANGED in header.headings else width
    lines = [[*row, *[""] * (max(width, marks + 1) - len(row))] for row in header.grid.rows]
    for (row, column), value in cells.items():
        lines[row][column] = str(value)
    for line in lines[header.row :]:
        line[marks] = ""
    lines[header.row][marks] = _CHANGED
    for edit in edits:
        line = lines[edit.row.number - 1]
        line[marks] = "; ".join(filter(None, (line[marks], f"{edit.column} was {edit.row[edit.column] or 'blank'}")))
    text = io.StringIO()
    csv.writer(text, delimiter=header.grid.separator).writerows(lines)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _of_values(grids: Sequence[Grid]) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "strings_to_formulas": False}) as book:
        for grid in grids:
            sheet = book.add_worksheet(grid.title)
            for number, row in enumerate(grid.rows):
                sheet.write_row(number, 0, [int(each) if each.isdecimal() and each[0] != "0" else each for each in row])
    return content.getvalue()
