"""The workbook beside a page: its findings, a guide, and a sheet for each tidy table."""

import datetime
import io
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import xlsxwriter
from rich.cells import cell_len

from simcore.estimates import CONFIDENCE, Estimate
from simcore.result import PARTIAL, Entry, Page, Result, Table
from simcore.words import printable
from simreports.disk import numbered
from simreports.entries import by_column, flat_columns, particulars

_FIRST_SHEET = "Findings"
_LONGEST_NAME = 31
_RESERVED = "History"  # by Excel
_LARGEST_EXACT = 10**15  # a spreadsheet rounds away the last digits of a longer number, such as a seed
_WIDEST_COLUMN, _SIDE_WIDTH, _TEXT_WIDTH, _LINE_HEIGHT = 60, 34, 110, 15
_UNDATED = datetime.datetime(1980, 1, 1)  # so that the same results give the same bytes
_LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 16},
    "heading": {"bold": True, "bottom": 1, "bg_color": "#f0f2f5", "num_format": "@"},
    "prose": {"text_wrap": True, "valign": "top", "num_format": "@"},
    "link": {"valign": "top", "font_color": "#1f5c99", "underline": 1},
    "words": {"num_format": "@"},
    "rates": {"num_format": "0.00%"},
    "fractions": {"num_format": "#,##0.000"},
    "counts": {},
}


def as_results_workbook(page: Page, results: Sequence[Result], partial: bool) -> bytes:
    tables = [(result, table) for result in results for table in result.tables if table.rows]
    names = _sheet_names([table.name for _, table in tables])
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"title": printable(page.title), "created": _UNDATED})
        looks = {name: book.add_format(look) for name, look in _LOOKS.items()}
        front = _Front(book.add_worksheet(_FIRST_SHEET), looks)
        front.tell(page, partial)
        front.heading(
            "Sheets", f"A column x_low and a column x_high hold the ends of the {CONFIDENCE:.0%} interval of x."
        )
        for name, (result, table) in zip(names, tables, strict=True):
            front.guide(name, result, table)
            _fill(book.add_worksheet(name), looks, table, result.partial)
    return content.getvalue()


class _Front:
    """The first sheet, written from the top down."""

    def __init__(self, sheet: Any, looks: dict[str, Any]) -> None:
        self._sheet, self._looks, self._row = sheet, looks, 0
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, _SIDE_WIDTH)
        sheet.set_column(1, 1, _TEXT_WIDTH)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def tell(self, page: Page, partial: bool) -> None:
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
                "Found": [*section.findings, *section.asides],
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
        columns = ", ".join(by_column(table))
        self._line("", f"{result.title}. Rows: {len(table.rows):,}. Columns: {columns}. {table.note}".strip(". ") + ".")
        self._sheet.write_url(self._row, 0, f"internal:'{name}'!A1", self._looks["link"], name)

    def _line(self, side: str, text: str) -> None:
        if text:
            self._row += 1
            self._sheet.set_row(self._row, _LINE_HEIGHT * math.ceil(cell_len(text) / _TEXT_WIDTH) + 3)
            for column, words in enumerate((side, text)):
                _write_text(self._sheet, self._row, column, words, self._looks["prose"])


def _write_text(sheet: Any, row: int, column: int, text: str, look: Any = None) -> None:
    """Never as a formula, a link or markup."""
    text = printable(text)
    if text.startswith("<r>") and text.endswith("</r>"):  # which XlsxWriter would copy into the file as its own XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [look]))
    else:
        sheet.write_string(row, column, text, look)


def _fill(sheet: Any, looks: dict[str, Any], table: Table, partial: bool) -> None:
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
        sheet.set_column(
            column, column, min(width, _WIDEST_COLUMN), looks["rates" if heading in rates else _kind(entries)]
        )
        _write_text(sheet, 0, column, heading, looks["heading"])
        for row, entry in enumerate(entries, start=1):
            if isinstance(entry, bool):
                sheet.write_boolean(row, column, entry)
            elif isinstance(entry, float | int) and abs(entry) < _LARGEST_EXACT:
                sheet.write_number(row, column, entry)
            elif isinstance(entry, str | int) and entry:
                _write_text(sheet, row, column, str(entry), looks["words"])
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table.rows), len(columns) - 1)


def _kind(entries: Sequence[Entry]) -> str:
    return "fractions" if any(isinstance(entry, float) for entry in entries) else "counts"


def _sheet_names(wanted: Sequence[str]) -> Iterator[str]:
    """A name that is too long loses its middle, since tables of one study differ at the end."""
    taken = {_FIRST_SHEET.casefold(), _RESERVED.casefold()}
    for each in wanted:
        plain = re.sub(r"\W+", "-", each).strip("-") or "table"
        short = (name if len(name) <= _LONGEST_NAME else f"{name[:14]}…{name[-16:]}" for name in numbered(plain))
        name = next(name for name in short if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
