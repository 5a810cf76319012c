"""The same look inside an old Excel file: a stream of records, kept in chains of sectors."""

import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from simcore.sheets.grid import ERROR, where
from simcore.sheets.survey import Survey

_BEGIN, _END, _SHEET, _FORMULA, _TRUTH_OR_ERROR = 0x809, 0x0A, 0x85, 0x06, 0x205
_FILLED_CELLS = {_FORMULA, _TRUTH_OR_ERROR, 0xBD, 0xD6, 0xFD, 0x203, 0x204, 0x27E}
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_ENTRY, _SMALL_SECTOR, _SMALL_STREAM = 128, 64, 4096


def survey_xls(path: Path, data: bytes) -> defaultdict[str, Survey]:
    """By the sheet's title."""
    stream, surveys = _workbook_stream(data), defaultdict[str, Survey](Survey)
    for kind, body in _records(stream, 0):
        if kind == _SHEET:
            start, _, length, wide = struct.unpack_from("<IHBB", body)
            title = body[8:].decode("utf-16-le" if wide & 1 else "latin-1", "replace")[:length]
            surveys[title] = _sheet(where(path, title), _records(stream, start))
    return surveys


def _sheet(sheet: str, records: Iterator[tuple[int, bytes]]) -> Survey:
    survey = Survey()
    for kind, body in records:
        if kind in _FILLED_CELLS:
            row, column = struct.unpack_from("<HH", body)
            survey.reach(sheet, row, column)
            if kind == _TRUTH_OR_ERROR and body[7]:
                survey.faults[row, column] = _ERRORS.get(body[6], "#ERROR!"), ERROR
            elif kind == _FORMULA and (body[6], body[12:14]) == (2, b"\xff\xff"):
                survey.faults[row, column] = _ERRORS.get(body[8], "#ERROR!"), ERROR
    return survey


def _records(stream: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    """Those of the part that begins at `start`, without the charts that are set into it."""
    depth = 0
    while True:
        kind, size = struct.unpack_from("<HH", stream, start)
        depth += (kind == _BEGIN) - (kind == _END)
        if depth <= 0:
            return
        if depth == 1:
            yield kind, stream[start + 4 : start + 4 + size]
        start += 4 + size


def _workbook_stream(data: bytes) -> bytes:
    sectors = _cut(data, 1 << min(data[30], 12))[1:]
    directory_start, small_links_start = struct.unpack_from("<i8xi", data, 48)
    links = _numbers(b"".join(sectors[each] for each in _numbers(data[76:512]) if each >= 0))
    directory = _cut(_chain(sectors, links, directory_start), _ENTRY)
    names = [entry[:64].decode("utf-16-le", "replace").partition("\0")[0].lower() for entry in directory]
    start, size = struct.unpack_from("<iI", directory[names.index("workbook")], 116)
    if size >= _SMALL_STREAM:
        return _chain(sectors, links, start)
    small_sectors = _cut(_chain(sectors, links, struct.unpack_from("<i", directory[0], 116)[0]), _SMALL_SECTOR)
    return _chain(small_sectors, _numbers(_chain(sectors, links, small_links_start)), start)


def _chain(sectors: Sequence[bytes], links: Sequence[int], sector: int) -> bytes:
    pieces: dict[int, bytes] = {}
    while sector >= 0 and sector not in pieces:
        pieces[sector], sector = sectors[sector], links[sector]
    return b"".join(pieces.values())


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def _numbers(data: bytes) -> list[int]:
    return [number for (number,) in struct.iter_unpack("<i", data)]
