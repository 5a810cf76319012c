"""Opening files, and choosing the sheet that holds each thing."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simcore.inputs.errors import InputError, OptionName
from simcore.inputs.files import MAX_BYTES, bytes_of
from simcore.inputs.names import find, fold
from simcore.inputs.sheets import text, workbooks
from simcore.inputs.sheets.body import read_body
from simcore.inputs.sheets.grid import Grid, where
from simcore.inputs.sheets.layout import Header, Layout
from simcore.inputs.sheets.rows import Sheet
from simcore.words import listed, quoted


@dataclass(frozen=True)
class _Book:
    path: Path
    grids: Sequence[Grid]  # the sheets of a workbook, or the readings of a text

    @classmethod
    def open(cls, path: Path) -> "_Book":
        try:
            data = bytes_of(path)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from None
        if len(data) > MAX_BYTES:
            raise InputError(f"{path} is too large. A file may have {MAX_BYTES // 10**6} MB.")
        if not data:
            raise InputError(f"{path} is empty. Save the sheet again, or name another file.")
        grids = workbooks.sheets_of(path, data) if workbooks.is_workbook(data) else text.readings_of(path, data)
        return cls(path, list(grids) or [Grid([])])

    def fitting(self, layout: Layout, chosen: Sequence[str] = ()) -> list[Header]:
        """The chosen sheets that fit; failing those, the ones in view; failing those, the hidden."""
        fit = [header for header in map(layout.header_of, self.grids) if not header.missing]
        named = [header for header in fit if header.grid.title in chosen]
        return named or [header for header in fit if not header.grid.hidden] or fit

    def header(self, layout: Layout, chosen: Sequence[str]) -> Header:
        headers = self.fitting(layout, chosen) or [
            min(map(layout.header_of, self.grids), key=lambda each: (len(each.missing), each.grid.title not in chosen))
        ]
        first = headers[0]
        if first.grid.broken:
            raise InputError(first.grid.broken)
        if first.missing:
            raise InputError(first.complaint(where(self.path, first.grid.title)))
        if len(headers) > 1 and first.grid.title is not None:
            titles = listed(quoted(header.grid.title) for header in headers)
            raise InputError(
                f"{self.path}: The sheets {titles} each hold {layout.what}. Choose one with ", OptionName("sheet"), "."
            )
        return first


def read_sheets(wanted: Sequence[tuple[Path, Layout]], titles: Sequence[str] = ()) -> list[Sheet]:
    """A sheet for each file and layout. Each of `titles` picks a sheet for the layout that it fits."""
    books = {path: _Book.open(path) for path in dict(wanted)}
    known = [grid.title for book in books.values() for grid in book.grids if grid.title is not None]
    if titles and not known:
        raise InputError(
            OptionName("sheet"), " chooses a sheet of a workbook (xlsx, xls or ods), but no workbook was given."
        )
    chosen = [title if title in known else find(title, known, "sheet") for title in titles]
    headers = [(path, books[path].header(layout, chosen)) for path, layout in wanted]
    for title in chosen:
        if all(header.grid.title != title for _, header in headers):
            raise _unfit(title, [(books[path], layout) for path, layout in wanted])
    return [read_body(path, header) for path, header in headers]


@dataclass(frozen=True)
class Contents:
    titles: Sequence[str]  # of a workbook's sheets
    layouts: Sequence[Layout]
    fitting: Sequence[str]  # the titles of the sheets that have one of the layouts
    near_layouts: Sequence[Layout]  # of which some other sheet in view lacks just one column


def contents(path: Path, layouts: Sequence[Layout] = ()) -> Contents:
    """What a file holds, of these layouts, without reading its rows."""
    book = _Book.open(path)
    titles = [grid.title for grid in book.grids if grid.title]
    headers = [book.fitting(layout, titles) for layout in layouts]
    held = [layout for layout, fit in zip(layouts, headers, strict=True) if fit]
    fitting = [header.grid.title for fit in headers for header in fit if header.grid.title]
    others = [grid for grid in book.grids if grid.title and grid.title not in fitting and not grid.hidden]
    near = [each for each in layouts if any(len(each.header_of(grid).missing) == 1 for grid in others)]
    return Contents(titles, held, fitting, near)


def holds_sheets(path: Path) -> bool:
    """Whether it is a workbook."""
    try:
        return workbooks.is_workbook(bytes_of(path))
    except OSError:
        return False


def nearest_complaint(path: Path, layouts: Sequence[Layout]) -> str:
    """What keeps a file from having the layout that it is most like. Empty if it is like none."""
    headers = [layout.header_of(grid) for grid in _Book.open(path).grids for layout in layouts]
    header = max(headers, key=lambda each: (_known_columns(each), -len(each.missing)))
    if _known_columns(header) < 2:
        return ""
    return header.grid.broken or header.complaint(where(path, header.grid.title))


def _known_columns(header: Header) -> int:
    return sum(header.layout.column_headed(heading) is not None for heading in header.headings)


def _unfit(title: str, wanted: Sequence[tuple[_Book, Layout]]) -> InputError:
    tried = [(book, layout.header_of(grid)) for book, layout in wanted for grid in book.grids if grid.title == title]
    book, header = min(tried, key=lambda each: len(each[1].missing))
    return InputError(header.complaint(where(book.path, title)))


def titles_among(titles: Sequence[str], *read: tuple[Path | None, Sequence[Layout]]) -> list[str]:
    """Those of the sheets that were asked for by name that fit a layout which their file is read for."""
    there = {fold(title) for path, layouts in read if path and titles for title in contents(path, layouts).fitting}
    return [title for title in titles if fold(title) in there]
