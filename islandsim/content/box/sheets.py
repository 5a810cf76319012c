"""The box as it was read from a designer's files: a sheet for each part, whose every cell is a setting."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from islandsim.content.box.components import coordinates
from islandsim.content.box.parts import (
    BOARD,
    CREWS,
    IN_BATTLE,
    IN_NEW_WORLD,
    IN_PLAY,
    IN_STORY,
    MISSIONS,
    PARTS,
    STRONGEST,
    YES,
    Part,
    names_in,
)
from islandsim.content.cells import NONE, UNKNOWN
from islandsim.content.roster import Roster
from islandsim.modes.rules import SQUARES
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import fold
from simcore.inputs.settings import Setting, Value
from simcore.inputs.sheets import Sheet, SheetRow, read_sheets
from simcore.inputs.sheets.books import contents, nearest_complaint
from simcore.words import listed

_UNLISTED_CREW = {
    "plays in": IN_BATTLE + UNKNOWN,
    "captain": STRONGEST + UNKNOWN,
    "size": "7" + UNKNOWN,
    "ship": "Thousand Sunny" + UNKNOWN,
}


@dataclass(frozen=True, eq=False)
class BoxFile:
    """A file, and the parts of the box that it holds."""

    path: Path
    parts: Sequence[Part]
    titles: Sequence[str]  # of the workbook's sheets that hold them

    @classmethod
    def open(cls, path: Path) -> "BoxFile":
        """A sheet with a part's title counts even if it lacks a column, so that it is refused and not passed over."""
        found = contents(path, [part.layout for part in PARTS])
        unfit = [fold(title) for title in found.titles if title not in found.fitting]
        return cls(path, [part for part in PARTS if part.layout in found.layouts or part.name in unfit], found.fitting)

    @classmethod
    def giving(cls, files: Mapping[str, Path]) -> list["BoxFile"]:
        """From the file of each part, by its name."""
        parts: dict[Path, list[Part]] = {}
        for part in PARTS:
            if part.name in files:
                parts.setdefault(files[part.name], []).append(part)
        return [replace(cls.open(path), parts=each) for path, each in parts.items()]

    def chosen(self, titles: Sequence[str]) -> list[str]:
        """Those of `--sheet` that are meant for the box."""
        return [title for title in titles if fold(title) in map(fold, self.titles)]

    def sheets(self, parts: Sequence[Part], titles: Sequence[str]) -> list[Sheet]:
        layouts, chosen = [part.layout for part in parts], self.chosen(titles)
        if chosen:  # another file may give the part that a title is meant for
            chosen = BoxFile(self.path, parts, contents(self.path, layouts).fitting).chosen(chosen)
        return read_sheets([(self.path, layout) for layout in layouts], chosen)


def _files_by_part(files: Sequence[BoxFile]) -> Mapping[Part, BoxFile]:
    """Of the files given to `--box`. A later one's sheet takes the place of an earlier one's."""
    found: dict[Part, BoxFile] = {}
    for file in files:
        if not file.parts:
            raise _holds_nothing(file.path)
        if again := [part.name for part in file.parts if found.get(part, file).path != file.path]:
            notices.warning(f"{file.path} gives the {listed(again)}, in place of an earlier file of the box.")
        found |= dict.fromkeys(file.parts, file)
    return found


def _holds_nothing(path: Path) -> InputError:
    """With the complaint of the sheet that it most looks like."""
    if complaint := nearest_complaint(path, [part.layout for part in PARTS]):
        return InputError(complaint)
    names = listed((part.name for part in PARTS), "or")
    return InputError(
        f"{path} holds none of the box's sheets: {names}. `simulate island roster --export box.xlsx` writes them all."
    )


@dataclass(frozen=True)
class BoxSheets:
    sheets: Mapping[Part, Sheet]
    # Of sheets that only came along with another. The bundled ones stand in, so that single fights can be played.
    complaints: Sequence[str]
    were_asked_for: bool  # with `--box`

    @classmethod
    def read(
        cls, roster: Roster, given: Sequence[BoxFile], beside: Sequence[BoxFile], titles: Sequence[str]
    ) -> "BoxSheets":
        """`given` are the files of `--box`, and `beside` those that were exported with a file that was named."""
        asked = _files_by_part(given)
        files = {**{part: file for file in beside for part in file.parts}, **asked}
        sheets = {part: bundled_sheet(part) for part in PARTS}
        complaints = {}
        for file in dict.fromkeys(files.values()):
            try:
                sheets |= _sheets_of(file, [part for part in PARTS if files.get(part) is file], titles)
            except InputError as error:
                complaints[file] = str(error)
        if complaints.keys() - set(beside):
            raise InputError("\n".join(complaints.values()))
        sheets[CREWS] = _fitted_to_roster(roster, sheets[CREWS])
        if sheets[BOARD].path == BOARD.bundled:
            sheets[BOARD] = _board_for(sheets[MISSIONS])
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


def _fitted_to_roster(roster: Roster, crews: Sheet) -> Sheet:
    """The rows that are still as they were exported follow the roster, which may have lost or gained fighters since."""
    fitted = _crews_of(roster)
    given, bundled = _marked_rows(crews), _marked_rows(bundled_sheet(CREWS))
    if crews.path == CREWS.bundled or given == bundled != _marked_rows(fitted):
        return fitted
    fitting = {fold(row["crew"]): row for row in fitted.rows}
    unlisted = _marked(_UNLISTED_CREW)
    rows = []
    for row in crews.rows:
        key = fold(row["crew"])
        if given[key] != bundled.get(key, unlisted):
            rows.append(row)
        elif fit := fitting.get(key):
            rows.append(replace(row, cells={**fit.cells, "notes": row["notes"]}, values=fit.values))
    return replace(crews, rows=rows)


def _marked_rows(crews: Sheet) -> dict[str, list[tuple[Value, bool]]]:
    return {fold(row["crew"]): _marked(row.cells) for row in crews.rows}


def _marked(cells: Mapping[str, str]) -> list[tuple[Value, bool]]:
    """Each figure of a crew, and whether it is assumed."""
    texts = [cells.get(figure.column, "") for figure in CREWS.figures]
    return [(figure.read(text), text.endswith(UNKNOWN)) for figure, text in zip(CREWS.figures, texts, strict=True)]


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
    return _bundled_with(CREWS, rows)


def _board_for(missions: Sheet) -> Sheet:
    """The bundled sheet, with a Log Pose card for each of these missions' islands."""
    wanted = {row.values["square"] for row in missions.rows if row.values[IN_PLAY.column] == YES}
    rows = [
        {**row.cells, "log pose": "1" + UNKNOWN}
        if row["square"] in wanted and row.values["kind"] != "empty" and not row.values["log pose"]
        else row.cells
        for row in bundled_sheet(BOARD).rows
    ]
    return _bundled_with(BOARD, rows)


def _bundled_with(part: Part, rows: Sequence[dict[str, str]]) -> Sheet:
    sheet, read = bundled_sheet(part), []
    for number, cells in enumerate(rows, start=2):
        values = {figure.column: figure.read(cells.get(figure.column, "")) for figure in part.figures}
        read.append(SheetRow(str(sheet), number, cells, sheet.headings, {part.noun: cells[part.noun], **values}))
    return replace(sheet, rows=read)
