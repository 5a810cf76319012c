"""A tidy table as a CSV file that opens right in a spreadsheet."""

import csv
import io
import math

import numpy as np

from simcore.result import Entry, Table
from simcore.settings import shown
from simcore.words import printable

_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(table: Table, partial: bool = False) -> bytes:
    """With a byte-order mark, without which Excel guesses the encoding. A partial run gains a column to say so."""
    rows = [{**row, "partial": True} if partial else row for row in table.flat_rows()]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(entry: Entry) -> str:
    if isinstance(entry, str):
        text = printable(entry)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
    if isinstance(entry, np.generic):
        entry = entry.item()
    if isinstance(entry, float):
        return f"{entry:z.10g}" if math.isfinite(entry) else ""
    return shown(entry) if isinstance(entry, int) else ""
