"""Text files: any usual encoding, with any usual separator."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from simcore.errors import InputError
from simcore.sheets.grid import MAX_COLUMNS, MAX_ROWS, Grid, check_reach

_SEPARATORS = ",;\t|"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def readings_of(path: Path, data: bytes) -> Iterator[Grid]:
    """The file as each separator would cut it. The right one is that which finds the header."""
    text, guess = _decoded(path, data)
    text = text.rstrip("\x1a\x00\r\n").replace("\r\r\n", "\r\n")
    for separator in _SEPARATORS:
        rows, broken = _split(path, text, separator)
        if broken:
            rows, broken = _split_loosely(path, text, separator)
        yield Grid(rows, broken=broken, guessed_encoding=guess)


def _decoded(path: Path, data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text, guess = data.decode(encoding), ""
    except UnicodeDecodeError:
        text, guess = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace"), "Windows-1252"
    if "\x00" in text.rstrip("\x00"):
        raise InputError(f"{path} is not a sheet. Save it as CSV, TSV, xlsx, xls or ods.")
    return text, guess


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
