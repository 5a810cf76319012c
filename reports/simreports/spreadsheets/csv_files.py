"""A tidy table as a CSV file that opens right in a spreadsheet."""

import csv
import io
import math

import numpy as np

from simcore.result import Entry, Table
from simcore.settings import shown
from simcore.words import printable
from simreports.entries import flat_columns

_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(table: Table, partial: bool = False) -> bytes:
    """With a byte-order mark, without which Excel guesses the encoding."""
    columns = flat_columns(table, partial)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in zip(*columns.values(), strict=True))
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
