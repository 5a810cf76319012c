"""A look inside an xlsx or ods file before calamine reads it.

Calamine shows an error cell as a blank, and sets memory aside for every cell up to the farthest one.
"""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse

from simcore.errors import InputError
from simcore.sheets.cells import is_error
from simcore.sheets.grid import ERROR, MAX_UNPACKED_BYTES, NO_RESULT, Place, check_reach, where


@dataclass
class Survey:
    """What calamine leaves out of one sheet."""

    faults: dict[Place, tuple[str, str]] = field(default_factory=dict)  # what the cell shows, and the advice
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # the first and last cell of each block
    height: int = 0
    width: int = 0

    def reach(self, sheet: str, row: int, column: int) -> None:
        """Takes note of a filled cell."""
        check_reach(sheet, row, column)
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)


def survey_zip(path: Path, data: bytes) -> defaultdict[str, Survey]:
    """By the sheet's title."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path} is too large. A workbook may unpack to {MAX_UNPACKED_BYTES // 10**6} MB.")
        for part in archive.infolist():  # fails on a part that is larger than it claims to be
            with archive.open(part) as content:
                content.read(MAX_UNPACKED_BYTES)
        sheets = _ods(path, archive) if "content.xml" in archive.namelist() else _xlsx(path, archive)
        return defaultdict(Survey, sheets)


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each element of these kinds once it is whole, with no namespaces."""
    with archive.open(part) as content:
        for _, element in iterparse(content):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _xlsx(path: Path, archive: zipfile.ZipFile) -> Iterator[tuple[str, Survey]]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    parts = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"]) for link in links}
    for sheet in map(_attributes, _elements(archive, "xl/workbook.xml", "sheet")):
        part = posixpath.normpath(parts[sheet["id"]]).lstrip("/")
        yield sheet["name"], _xlsx_sheet(where(path, sheet["name"]), _elements(archive, part, "row"))


def _xlsx_sheet(sheet: str, rows: Iterator[Element]) -> Survey:
    survey, row = Survey(), -1
    for line in rows:
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line:
            row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            if len(cell):
                survey.reach(sheet, row, column)
            if cell.get("t") == "e":
                survey.faults[row, column] = cell.findtext("v") or "#ERROR!", ERROR
            elif cell.find("f") is not None and not cell.findtext("v") and cell.get("t") != "str":
                survey.faults[row, column] = f"={cell.findtext('f')}", NO_RESULT
        line.clear()
    return survey


def _place(reference: str) -> Place:
    """Of `C7`."""
    letters, digits, _ = re.split(r"(\d+)", reference.upper())
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
    return int(digits) - 1, column - 1


def _ods(path: Path, archive: zipfile.ZipFile) -> Iterator[tuple[str, Survey]]:
    for table in _elements(archive, "content.xml", "table"):
        title, survey, row = _attributes(table).get("name", ""), Survey(), 0
        for line in table.iter("table-row"):
            repeats = int(_attributes(line).get("number-rows-repeated", 1))
            _ods_row(where(path, title), line, range(row, row + repeats), survey)
            row += repeats
        yield title, survey


def _ods_row(sheet: str, line: Element, rows: range, survey: Survey) -> None:
    columns = range(0)
    for cell in line:
        about, shown = _attributes(cell), "".join(text for each in cell.findall("p") for text in each.itertext())
        columns = range(columns.stop, columns.stop + int(about.get("number-columns-repeated", 1)))
        if shown or any("value" in name or name == "formula" for name in about):
            survey.reach(sheet, rows.stop - 1, columns.stop - 1)
        if about.get("value-type") == "error" or is_error(shown):
            survey.faults |= {(row, column): (shown or "#ERROR!", ERROR) for row in rows for column in columns}
        if (height := int(about.get("number-rows-spanned", 1))) > 1:
            survey.merged.append(((rows.start, columns.start), (rows.start + height - 1, columns.start)))
