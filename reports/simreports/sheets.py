"""Tables as spreadsheets: CSV files, sheets for a designer to edit, and the workbook beside a page."""

import csv
import datetime
import io
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import xlsxwriter
from rich.cells import cell_len

from simcore.inputs.errors import InputError
from simcore.inputs.settings import shown
from simcore.result import PARTIAL, Entry, Page, Result, Table
from simcore.stats.estimates import CONFIDENCE, Estimate
from simcore.words import printable
from simreports.disk import numbered, write_new
from simreports.entries import by_column, flat_columns, particulars

_FORMULA_SIGNS = ("=", "+", "-", "@")
_FIRST_SHEET = "Findings"
_LONGEST_NAME = 31
_RESERVED = "History"  # by Excel
_LARGEST_EXACT = 10**15  # a spreadsheet rounds away the last digits of a longer number, such as a seed
_WIDEST_COLUMN, _SIDE_WIDTH, _TEXT_WIDTH, _LINE_HEIGHT = 60, 34, 110, 15
_ROOM_TO_WRITE = 11
_MOST_ROWS = 100_000  # of a sheet of results. More take minutes to write, and over a million would be cut off
_UNDATED = datetime.datetime(1980, 1, 1)  # so that the same results give the same bytes
_FORMATS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "heading": {"bold": True, "bottom": 1, "bg_color": "#f0f2f5", "num_format": "@"},
    "prose": {"text_wrap": True, "valign": "top", "num_format": "@"},
    "link": {"valign": "top", "font_color": "#1f5c99", "underline": 1},
    "words": {"num_format": "@"},
    "rates": {"num_format": "0.00%"},
    "fractions": {"num_format": "#,##0.000"},
    "counts": {},
}


def as_csv(table: Table, partial: bool = False) -> bytes:
    """Gives a table as a CSV file in UTF-8, with a byte-order mark, without which Excel guesses the encoding."""
    columns = flat_columns(table, partial)
    content = io.BytesIO()
    text = io.TextIOWrapper(content, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in zip(*columns.values(), strict=True))
    text.flush()
    return content.getvalue()


def _csv_cell(entry: Entry) -> str:
    if isinstance(entry, str):
        text = printable(entry)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
    if isinstance(entry, np.generic):
        entry = entry.item()
    if isinstance(entry, float):
        return f"{entry:z.10g}" if math.isfinite(entry) else ""
    return shown(entry) if isinstance(entry, int) else ""


def export_tables(path: Path, tables: Sequence[Table], guides: Sequence[Table] = ()) -> list[Path]:
    """Writes tables for a designer to edit, as one new workbook or as CSV files, by the ending of `path`.

    Gives the file of each table. Only a workbook has room for the `guides`; further CSV files go beside `path`.
    """
    if path.suffix.lower() == ".xlsx":
        write_new({path: as_workbook([*tables, *guides])})
        return [path] * len(tables)
    if path.suffix.lower() != ".csv":
        raise InputError(f"Cannot export to {path}. The file's name must end in .xlsx or .csv.")
    paths = [path, *(path.with_stem(f"{path.stem}-{table.name.lower()}") for table in tables[1:])]
    write_new(dict(zip(paths, map(as_csv, tables), strict=True)))
    return paths


def as_workbook(tables: Sequence[Table]) -> bytes:
    """Gives an xlsx file for a designer to edit, with a sheet for each table."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for table in tables:
            _add_editable_sheet(book, table)
    return content.getvalue()


def _add_editable_sheet(book: Any, table: Table) -> None:
    """A column of words is formatted as text, so that nothing typed into it becomes a date or a formula."""
    sheet = book.add_worksheet(table.name)
    bold = book.add_format({"bold": True, "bottom": 1})
    words, figures = book.add_format({"num_format": "@"}), book.add_format({"align": "left"})
    sheet.freeze_panes(1, 1)
    if not any(entry for row in table.rows for entry in row.values()):
        _make_a_form(sheet, table)
    for column, heading in enumerate(table.rows[0]):
        entries = [row[heading] for row in table.rows]
        width = min(max(len(str(entry)) for entry in [heading, *entries]) + 2, _WIDEST_COLUMN)
        width = width if any(entries) else max(width, _ROOM_TO_WRITE)
        sheet.set_column(column, column, width, figures if any(isinstance(each, int) for each in entries) else words)
        sheet.write_string(0, column, heading, bold)
        for row, entry in enumerate(entries, start=1):
            if isinstance(entry, int):
                sheet.write_number(row, column, entry)
            elif entry:
                sheet.write_string(row, column, str(entry))


def _make_a_form(sheet: Any, table: Table) -> None:
    """A blank table prints on one page, with lines to write between."""
    sheet.set_landscape()
    sheet.fit_to_pages(1, 1)
    sheet.hide_gridlines(0)
    sheet.print_area(0, 0, len(table.rows), len(table.rows[0]) - 1)
    for row in range(1, len(table.rows) + 1):
        sheet.set_row(row, 2 * _LINE_HEIGHT)


def as_results_workbook(page: Page, results: Sequence[Result], partial: bool) -> bytes:
    """Gives the xlsx file that goes beside a page: its findings, a guide, and a sheet for each table of the results."""
    tables = [(result, table) for result in results for table in result.tables if table.rows]
    names = _sheet_names([table.name for _, table in tables])
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"title": printable(page.title), "created": _UNDATED})
        formats = {name: book.add_format(cell_format) for name, cell_format in _FORMATS.items()}
        front = _FindingsSheet(book.add_worksheet(_FIRST_SHEET), formats)
        front.write_findings(page, partial)
        front.heading(
            "Sheets", f"A column x_low and a column x_high hold the ends of the {CONFIDENCE:.0%} interval of x."
        )
        for name, (result, table) in zip(names, tables, strict=True):
            front.guide(name, result, table)
            fitting = table if len(table.rows) <= _MOST_ROWS else _pointer_to(table)
            _write_table(book.add_worksheet(name), formats, fitting, result.partial)
    return content.getvalue()


def _pointer_to(table: Table) -> Table:
    heading = f"Too long for a workbook: {len(table.rows):,} rows"
    return Table(table.name, [{heading: f"See {table.name}.csv, which a report keeps in data/"}])


class _FindingsSheet:
    """The first sheet, written from the top down."""

    def __init__(self, sheet: Any, formats: dict[str, Any]) -> None:
        self._sheet, self._looks, self._row = sheet, formats, 0
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, _SIDE_WIDTH)
        sheet.set_column(1, 1, _TEXT_WIDTH)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def write_findings(self, page: Page, partial: bool) -> None:
        _write_text(self._sheet, 0, 0, page.title, self._looks["title"])
        for sentence in [PARTIAL if partial else "", page.lead]:
            self._line("", sentence)
        for number, headline in enumerate(page.headlines, start=1):
            self.heading(f"Finding {number}", headline.topic)
            for term, text in {"": headline.sentence, **particulars(headline), "Dig deeper": headline.command}.items():
                self._line(term, text)
        self._line("", page.note if page.headlines else "")
        for number, section in enumerate(page.sections, start=1):
            self.heading(f"Part {number}", section.title)
            for term, texts in {
                "Found": section.findings,
                "Assumed": section.assumed,
                "Method": [section.method],
            }.items():
                for place, text in enumerate(texts):
                    self._line("" if place else term, text)

    def heading(self, side: str, text: str) -> None:
        self._row += 2
        for column, words in enumerate((side, text)):
            _write_text(self._sheet, self._row, column, words, self._looks["heading"])

    def guide(self, name: str, result: Result, table: Table) -> None:
        columns = ", ".join(dict.fromkeys(heading for row in table.rows for heading in row))
        self._line("", f"{result.title}. Rows: {len(table.rows):,}. Columns: {columns}. {table.note}".strip(". ") + ".")
        self._sheet.write_url(self._row, 0, f"internal:'{name}'!A1", self._looks["link"], name)

    def _line(self, side: str, text: str) -> None:
        if text:
            self._row += 1
            self._sheet.set_row(self._row, _LINE_HEIGHT * math.ceil(cell_len(text) / _TEXT_WIDTH) + 3)
            for column, words in enumerate((side, text)):
                _write_text(self._sheet, self._row, column, words, self._looks["prose"])


def _write_text(sheet: Any, row: int, column: int, text: str, cell_format: Any = None) -> None:
    """Never as a formula, a link or markup."""
    text = printable(text)
    if text.startswith("<r>") and text.endswith("</r>"):  # which XlsxWriter would copy into the file as its own XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [cell_format]))
    else:
        sheet.write_string(row, column, text, cell_format)


def _write_table(sheet: Any, formats: dict[str, Any], table: Table, partial: bool) -> None:
    rates = {
        heading + end
        for heading, entries in by_column(table).items()
        if any(isinstance(entry, Estimate) and entry.is_rate for entry in entries)
        for end in ("", "_low", "_high")
    }
    columns = flat_columns(table, partial)
    for column, (heading, entries) in enumerate(columns.items()):
        entries = [entry.item() if isinstance(entry, np.generic) else entry for entry in entries]
        words = {entry for entry in entries if isinstance(entry, str)}
        width = max(10, cell_len(heading) + 4, *(cell_len(each) + 2 for each in words))
        kind = "fractions" if any(isinstance(entry, float) for entry in entries) else "counts"
        sheet.set_column(column, column, min(width, _WIDEST_COLUMN), formats["rates" if heading in rates else kind])
        _write_text(sheet, 0, column, heading, formats["heading"])
        for row, entry in enumerate(entries, start=1):
            if isinstance(entry, bool):
                sheet.write_boolean(row, column, entry)
            elif isinstance(entry, float | int) and abs(entry) < _LARGEST_EXACT:
                sheet.write_number(row, column, entry)
            elif isinstance(entry, str | int) and entry:
                _write_text(sheet, row, column, str(entry), formats["words"])
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table.rows), len(columns) - 1)


def _sheet_names(wanted: Sequence[str]) -> Iterator[str]:
    """A name that is too long loses its middle, since tables of one study differ at the end."""
    taken = {_FIRST_SHEET.casefold(), _RESERVED.casefold()}
    for each in wanted:
        plain = re.sub(r"\W+", "-", each).strip("-") or "table"
        short = (name if len(name) <= _LONGEST_NAME else f"{name[:14]}…{name[-16:]}" for name in numbered(plain))
        name = next(name for name in short if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
