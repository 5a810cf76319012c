"""The box as it was read: a sheet for each part, whose every cell is a setting."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from islandsim.box.content import coordinates
from islandsim.box.files import BoxFile, files_by_part
from islandsim.box.parts import BOARD, CREWS, IN_BATTLE, IN_NEW_WORLD, IN_STORY, PARTS, Part
from islandsim.box.values import STRONGEST, names_in
from islandsim.figures import UNKNOWN
from islandsim.modes.limits import SQUARES
from islandsim.phrases import NONE
from islandsim.roster import Roster
from simcore.errors import InputError
from simcore.names import fold
from simcore.settings import Setting
from simcore.sheets import Sheet, SheetRow, read_sheets
from simcore.words import listed

_UNLISTED_CREW = {
    "plays in": IN_BATTLE + UNKNOWN,
    "captain": STRONGEST + UNKNOWN,
    "size": "7" + UNKNOWN,
    "ship": "Thousand Sunny" + UNKNOWN,
}


@dataclass(frozen=True)
class BoxSheets:
    sheets: Mapping[Part, Sheet]
    # Of sheets that only came along with the roster. The bundled ones stand in, so that single fights can be played.
    complaints: Sequence[str]
    were_asked_for: bool  # with `--box`

    @classmethod
    def read(
        cls, roster: Roster, given: Sequence[BoxFile], beside: BoxFile | None, titles: Sequence[str]
    ) -> "BoxSheets":
        """`given` are the files of `--box`, and `beside` is the workbook that the roster came in."""
        asked = files_by_part(given)
        files = {**(dict.fromkeys(beside.parts, beside) if beside else {}), **asked}
        sheets = {part: bundled_sheet(part) for part in PARTS}
        complaints = {}
        for file in dict.fromkeys(files.values()):
            try:
                sheets |= _sheets_of(file, [part for part in PARTS if files.get(part) is file], titles)
            except InputError as error:
                complaints[file] = str(error)
        if complaints.keys() - {beside}:
            raise InputError("\n".join(complaints.values()))
        if sheets[CREWS].path == CREWS.bundled:
            sheets[CREWS] = _crews_of(roster)
        return cls(sheets, list(complaints.values()), bool(given))

    def is_own(self, part: Part) -> bool:
        return self.sheets[part].path != part.bundled

    def rows(self, part: Part) -> dict[str, SheetRow]:
        """By name, in the sheet's order."""
        return {row.values[part.noun]: row for row in self.sheets[part].rows}

    def settings(self) -> Iterator[Setting]:
        for part in PARTS:
            for name, row in self.rows(part).items():
                yield from (figure.setting(row, f"{part.noun}.{name}", part.title) for figure in part.figures)


@functools.cache
def bundled_sheet(part: Part) -> Sheet:
    [sheet] = read_sheets([(part.bundled, part.layout)])
    return sheet


def _sheets_of(file: BoxFile, parts: Sequence[Part], titles: Sequence[str]) -> dict[Part, Sheet]:
    sheets = dict(zip(parts, file.sheets(parts, titles), strict=True))
    if complaints := list(filter(None, map(_complaint, sheets, sheets.values()))):
        raise InputError("\n".join(complaints))
    return sheets


def _complaint(part: Part, sheet: Sheet) -> str:
    seen: dict[str, SheetRow] = {}
    for row in sheet.rows:
        if part.noun in row.values and (first := seen.setdefault(fold(row.values[part.noun]), row)) is not row:
            sheet.complain(row, part.noun, f"Row {first.number} has the same {part.noun}. Each may have one row.")
    missing = [each for each in map(coordinates, range(SQUARES)) if fold(each) not in seen]
    if part is BOARD and missing and not sheet.problems:
        return f"{sheet}: There is no row for {listed(missing, 'or', 8)}. The board has {SQUARES} squares."
    return sheet.complaint()


def _crews_of(roster: Roster) -> Sheet:
    """The bundled sheet, fitted to the crews that this roster has."""
    sheet = bundled_sheet(CREWS)
    crews = {fold(crew): crew for name in roster.labels if (crew := roster.rows[name].values["crew"]) != NONE}
    fighters = {fold(name): fold(roster.rows[name].values["crew"]) for name in roster.labels}
    rows = []
    for row in sheet.rows:
        cells, key = dict(row.cells), fold(row["crew"])
        if key in crews:
            cells["crew"] = crews.pop(key)
            cells["also"] = "/".join(name for name in names_in(row["also"], ()) if fold(name) in fighters)
            if fighters.get(fold(row.values["captain"])) != key:
                cells["captain"] = _UNLISTED_CREW["captain"]
        elif modes := [mode for mode in (IN_STORY, IN_NEW_WORLD) if mode in row["plays in"]]:
            cells["plays in"] = "/".join(modes)
        else:
            continue
        rows.append(cells)
    rows += [{"crew": crews[key], **_UNLISTED_CREW} for key in sorted(crews)]
    return replace(sheet, rows=[_row(sheet, number, cells) for number, cells in enumerate(rows, start=2)])


def _row(sheet: Sheet, number: int, cells: dict[str, str]) -> SheetRow:
    values = {figure.column: figure.read(cells.get(figure.column, "")) for figure in CREWS.figures}
    return SheetRow(str(sheet), number, cells, sheet.headings, {"crew": cells["crew"], **values})
