"""Tables as files for a designer to edit: one workbook, or a CSV file for each."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import xlsxwriter

from simcore.errors import InputError
from simcore.result import Table
from simreports.disk import write_new
from simreports.spreadsheets.csv_files import as_csv

_WIDEST_COLUMN = 60


def export_tables(path: Path, tables: Sequence[Table], guides: Sequence[Table] = ()) -> list[Path]:
    """Gives the file of each table. Only a workbook has room for the `guides`; further CSV files go beside `path`."""
    if path.suffix.lower() == ".xlsx":
        write_new({path: as_workbook([*tables, *guides])})
        return [path] * len(tables)
    if path.suffix.lower() != ".csv":
        raise InputError(f"Cannot export to {path}. The file's name must end in .xlsx or .csv.")
    paths = [path, *(path.with_stem(f"{path.stem}-{table.name.lower()}") for table in tables[1:])]
    write_new(dict(zip(paths, map(as_csv, tables), strict=True)))
    return paths


def as_workbook(tables: Sequence[Table]) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for table in tables:
            _add_sheet(book, table)
    return content.getvalue()


def _add_sheet(book: Any, table: Table) -> None:
    """A column of words is formatted as text, so that nothing typed into it becomes a date or a formula."""
    sheet = book.add_worksheet(table.name)
    bold = book.add_format({"bold": True, "bottom": 1})
    words, figures = book.add_format({"num_format": "@"}), book.add_format({"align": "left"})
    sheet.freeze_panes(1, 1)
    for column, heading in enumerate(table.rows[0]):
        entries = [row[heading] for row in table.rows]
        width = min(max(len(str(entry)) for entry in [heading, *entries]) + 2, _WIDEST_COLUMN)
        sheet.set_column(column, column, width, figures if any(isinstance(each, int) for each in entries) else words)
        sheet.write_string(0, column, heading, bold)
        for row, entry in enumerate(entries, start=1):
            if isinstance(entry, int):
                sheet.write_number(row, column, entry)
            elif entry:
                sheet.write_string(row, column, str(entry))
