"""Old Excel workbooks, through xlrd. It gives a formula's result, and does not say that the cell has a formula."""

import io
import itertools
from collections.abc import Iterator
from pathlib import Path

import xlrd
from xlrd.compdoc import CompDoc

from simcore.inputs.sheets.formats.worksheet import Worksheet, raised, shown
from simcore.inputs.sheets.grid import DATE, ERROR, NO_RESULT

_SUPERSCRIPT = 1


def worksheets(path: Path, data: bytes) -> Iterator[Worksheet]:
    log = io.StringIO()
    _refuse_circle(CompDoc(data, logfile=log))
    with xlrd.open_workbook(
        file_contents=data,
        logfile=log,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,  # an overlap of sectors that some writers leave, and Excel takes
    ) as book:
        for source in book:
            sheet = Worksheet(path, source.name, bool(source.visibility))
            for row in range(source.nrows):
                for column, kind in enumerate(source.row_types(row)):
                    if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                        sheet.put((row, column), *_read(book, source, row, column))
            sheet.merges = [(range(top, end), range(left, right)) for top, end, left, right in source.merged_cells]
            book.unload_sheet(source.number)
            yield sheet


def _refuse_circle(file: CompDoc) -> None:
    """xlrd would follow a circle of small sectors until the memory is full."""
    passed = set()
    for entry in file.dirlist:
        sector = entry.first_SID
        while entry.name.lower() in ("workbook", "book") and entry.tot_size < file.min_size_std_stream and sector >= 0:
            if sector in passed:
                raise ValueError("The sectors run in a circle.")
            passed.add(sector)
            sector = file.SSAT[sector]


def _read(book: xlrd.Book, sheet: xlrd.sheet.Sheet, row: int, column: int) -> tuple[str, str]:
    """The text of a cell, and its fault if it has one."""
    cell = sheet.cell(row, column)
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(int(cell.value), "#ERROR!"), ERROR
        case xlrd.XL_CELL_BOOLEAN:
            return shown(bool(cell.value)), ""
        case xlrd.XL_CELL_DATE:
            return _date(float(cell.value), book), DATE
        case xlrd.XL_CELL_NUMBER:
            look = book.format_map.get(book.xf_list[sheet.cell_xf_index(row, column)].format_key)
            return shown(cell.value, (look and look.format_str) or ""), ""
    text = str(cell.value)
    # An empty text is a formula's. It is a true result only from a spreadsheet, and those record their country.
    if not text and book.countries == (0, 0):
        return "=…", NO_RESULT
    runs = [(0, 0), *sheet.rich_text_runlist_map.get((row, column), ()), (len(text), 0)]
    return "".join(
        raised(text[start:end]) if book.font_list[font].escapement == _SUPERSCRIPT else text[start:end]
        for (start, font), (end, _) in itertools.pairwise(sorted(runs))
    ), ""


def _date(days: float, book: xlrd.Book) -> str:
    try:
        return str(xlrd.xldate_as_datetime(days, book.datemode))
    except OverflowError:
        return shown(days)
