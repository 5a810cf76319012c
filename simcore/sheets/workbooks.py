"""Workbooks: xlsx, xls and ods, known by their content and not by their names."""

import datetime
import io
import struct
import zipfile
import zlib
from pathlib import Path
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from simcore.errors import InputError
from simcore.sheets.grid import DATE, MAX_CELLS, Grid
from simcore.sheets.survey import Survey, survey_zip
from simcore.sheets.survey_xls import survey_xls

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, struct.error, ParseError),
    *(EOFError, LookupError, OSError, RuntimeError, ValueError),
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheets_of(path: Path, data: bytes) -> list[Grid]:
    try:
        surveys = survey_zip(path, data) if data.startswith(_ZIP) else survey_xls(path, data)
        if sum(survey.height * survey.width for survey in surveys.values()) > MAX_CELLS:
            raise InputError(f"{path} is too large. Its sheets may span {MAX_CELLS:,} cells in all.")
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                _grid(book.get_sheet_by_name(each.name), surveys[each.name], each.visible != SheetVisibleEnum.Visible)
                for each in book.sheets_metadata
                if each.typ == SheetTypeEnum.WorkSheet
            ]
    except InputError:
        raise
    except BaseException as error:
        # A panic in calamine's Rust is no `Exception`, and its class cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            f"{path} cannot be read as a workbook: it is damaged, has a password, or is another kind of file. "
            "Save it again as xlsx, ods or CSV."
        ) from None


def _grid(sheet: CalamineSheet, survey: Survey, hidden: bool) -> Grid:
    values = sheet.to_python(skip_empty_area=False)
    rows = [list(map(_text, line)) for line in values]
    faults = {
        (row, column): DATE
        for row, line in enumerate(values)
        for column, value in enumerate(line)
        if value != "" and isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    }
    for (row, column), (shown, advice) in survey.faults.items():
        rows += [[] for _ in range(len(rows), row + 1)]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column], faults[row, column] = shown, advice
    # A cell that is merged downwards speaks for each row that it covers.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or survey.merged:
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if column < min(len(rows[top]), len(rows[row])):
                rows[row][column] = rows[top][column]
                if (top, column) in faults:
                    faults[row, column] = faults[top, column]
    return Grid(rows, sheet.name, hidden, faults)


def _text(value: object) -> str:
    """Fifteen digits, as a spreadsheet shows: a formula's 11.000000000000002 is 11."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)
