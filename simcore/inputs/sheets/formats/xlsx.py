"""Excel workbooks, through openpyxl.

Its `load_workbook` will not do: it gives either a formula or its result, makes an object for every cell under a merge,
and fails on colours and filters that are nothing to us. So the readers of the parts that we need are called one by one.
"""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, NumberFormatList, is_date_format
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring, iterparse

from simcore.inputs.sheets.formats.worksheet import Worksheet, raised, shown
from simcore.inputs.sheets.grid import DATE, ERROR, NO_RESULT

# To be made in each part before openpyxl sees it.
RESPELLINGS = {
    # An escaped underscore, which openpyxl would drop in this spelling.
    b"_x005F_": b"_x005f_",
    # Excel's "Strict Open XML" has other names for the same things, and openpyxl knows only the usual ones.
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b' conformance="strict"': b"",
}
_MERGE_TAG = f"{{{SHEET_MAIN_NS}}}mergeCell"


def worksheets(path: Path, data: bytes) -> Iterator[Worksheet]:
    book = ExcelReader(io.BytesIO(data), keep_links=False, rich_text=True)
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    formats, is_calculated = _number_formats(book), _is_calculated(book)
    dates = {style for style, code in enumerate(formats) if is_date_format(code)}
    parts = set()
    for about, link in book.parser.find_sheets():
        if link.target in parts:
            raise ValueError("Two sheets share their cells.")
        parts.add(link.target)
        if link.Type.endswith("/worksheet"):
            sheet = Worksheet(path, unescape(about.name), about.state != "visible")
            parser = WorkSheetParser(None, book.shared_strings, data_only=True, date_formats=dates, rich_text=True)
            with book.archive.open(link.target) as content:
                for _, element in iterparse(content):
                    if element.tag == ROW_TAG:
                        for cell, source in zip(parser.parse_row(element)[1], element, strict=True):
                            _put(sheet, cell, source.findtext(FORMULA_TAG), formats, is_calculated)
                        element.clear()
                    elif element.tag == _MERGE_TAG:
                        left, top, right, bottom = range_boundaries(element.get("ref"))
                        sheet.merges.append((range(top - 1, bottom), range(left - 1, right)))
            yield sheet


def _number_formats(book: ExcelReader) -> list[str]:
    """By the number of a cell's style."""
    if ARC_STYLE not in book.valid_files:
        return []
    styles = fromstring(book.archive.read(ARC_STYLE))
    codes = dict(BUILTIN_FORMATS)
    for custom in styles.iterfind("{*}numFmts"):
        codes |= {each.numFmtId: each.formatCode for each in NumberFormatList.from_tree(custom).numFmt}
    return [codes.get(int(style.get("numFmtId", 0)), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]


def _is_calculated(book: ExcelReader) -> bool:
    """A program that cannot calculate asks the spreadsheet to. openpyxl would report that of every file."""
    settings = fromstring(book.archive.read(book.parser.workbook_part_name)).iterfind("{*}calcPr")
    return all(each.get("fullCalcOnLoad") not in ("1", "true") for each in settings)


def _put(
    sheet: Worksheet, cell: dict[str, Any], formula: str | None, formats: Sequence[str], is_calculated: bool
) -> None:
    place, value, kind = (cell["row"] - 1, cell["column"] - 1), cell["value"], cell["data_type"]
    is_missing = value is None and kind != "str"  # an empty text is a true result
    if kind == "e":
        sheet.put(place, value or "#ERROR!", ERROR)
    elif formula is not None and (is_missing or (value == 0 and not is_calculated)):
        sheet.put(place, f"={formula}", NO_RESULT)
    elif isinstance(value, str | CellRichText):
        sheet.put(place, unescape(value if isinstance(value, str) else "".join(map(_run, value))))
    elif value is not None:
        style = cell["style_id"] or 0
        text = shown(value, formats[style] if style < len(formats) else "")
        sheet.put(place, text, DATE if kind == "d" else "", formula is not None)


def _run(run: str | TextBlock) -> str:
    return raised(run.text) if isinstance(run, TextBlock) and run.font.vertAlign == "superscript" else str(run)
