"""Text files: any usual encoding, with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from simcore.inputs.errors import InputError
from simcore.inputs.files import decoded
from simcore.inputs.sheets.grid import MAX_COLUMNS, MAX_ROWS, Grid, check_reach

_SEPARATORS = ",;\t|"


def readings_of(path: Path, data: bytes) -> Iterator[Grid]:
    """The file as each separator would cut it. The right one is that which finds the header."""
    if not (reading := decoded(data)):
        raise InputError(f'{path} is not a sheet, or its encoding is unknown. Save it as "CSV UTF-8", xlsx or ods.')
    text, guess = reading
    text = text.rstrip("\x1a\r\n").replace("\r\r\n", "\r\n")
    for separator in _SEPARATORS:
        rows, broken = _split(path, text, separator)
        if broken:
            rows, broken = _split_loosely(path, text, separator)
        yield Grid(rows, broken=broken, guessed_encoding=guess, separator=separator)


def _split_loosely(path: Path, text: str, separator: str) -> tuple[list[list[str]], str]:
    """People pad quoted cells with spaces, and between tabs or bars they type quotes as plain letters."""
    rows, broken = _split(path, re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text), separator)
    return _split(path, text, separator, quote=None) if broken and separator in "\t|" else (rows, broken)


def _split(path: Path, text: str, separator: str, quote: str | None = '"') -> tuple[list[list[str]], str]:
    """The rows, and why they stop short if they do."""
    lines = io.StringIO(text, newline="")
    rows: list[list[str]] = []
    number = 0
    try:
        for row in csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True):
            if number >= MAX_ROWS and "".join(row).strip(_SEPARATORS + " "):
                check_reach(str(path), number, 0)
            if number < MAX_ROWS:
                rows.append(row)
            number += 1
            if any(row[MAX_COLUMNS:]):
                return rows, f"{path}, row {number}: A sheet may reach {MAX_COLUMNS} columns. Delete what lies beyond."
    except csv.Error as error:
        return rows, f"{path}, row {number + 1}: This is not CSV ({error}). Check its quotes."
    return rows, ""
