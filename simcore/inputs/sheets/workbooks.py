"""Workbooks: xlsx, xls and ods, known by their content and not by their names."""

import functools
import io
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from simcore.inputs.errors import InputError
from simcore.inputs.sheets.formats.worksheet import Worksheet
from simcore.inputs.sheets.grid import MAX_UNPACKED_BYTES, Grid, check_span

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


@functools.lru_cache(maxsize=4)
def sheets_of(path: Path, data: bytes) -> tuple[Grid, ...]:
    """Remembered, since a run looks into one workbook for the roster, the decks and each sheet of the box."""
    grids, cells = [], 0
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in _worksheets(path, data):
                cells += sheet.height * sheet.width
                check_span(path, cells)
                grids.append(sheet.grid())
    except (InputError, ImportError):
        raise
    except Exception:  # on a damaged file, these libraries fail with errors of every kind
        raise InputError(
            f"{path} cannot be read as a workbook: it is damaged, has a password, or is another kind of file. "
            "Save it again as xlsx, ods or CSV."
        ) from None
    return tuple(grids)


def _worksheets(path: Path, data: bytes) -> Iterator[Worksheet]:
    """Each library is slow to import, so only the one that is needed is."""
    if data.startswith(_OLD_EXCEL):
        from simcore.inputs.sheets.formats import xls

        return xls.worksheets(path, data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            from simcore.inputs.sheets.formats import ods

            return ods.worksheets(path, _unpacked(path, archive, {}))
        from simcore.inputs.sheets.formats import xlsx

        return xlsx.worksheets(path, _unpacked(path, archive, xlsx.RESPELLINGS))


def _unpacked(path: Path, archive: zipfile.ZipFile, respellings: Mapping[bytes, bytes]) -> bytes:
    """The same archive without compression, once its size is known to be safe."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"{path} is too large. A workbook may unpack to {MAX_UNPACKED_BYTES // 10**6} MB.")
    unpacked = io.BytesIO()
    with zipfile.ZipFile(unpacked, "w") as copy:
        for part in archive.infolist():
            with archive.open(part) as packed:  # fails on a part that is larger than it claims to be
                content = packed.read(MAX_UNPACKED_BYTES)
            for old, new in respellings.items():
                content = content.replace(old, new)
            copy.writestr(part.filename, content)
    return unpacked.getvalue()
