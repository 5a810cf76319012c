"""The box's figures now in force, looked up so that a problem can be traced to its cell or to its `--set`."""

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from islandsim.content.box.parts import ALL, STRONGEST, Part, names_in
from islandsim.content.box.sheets import BoxSheets, bundled_sheet
from islandsim.content.cells import Figure
from islandsim.content.roster import BUNDLED_ROSTER, ROSTER_LAYOUT, Form, Roster
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold, unknown
from simcore.inputs.settings import Settings
from simcore.inputs.sheets import SheetRow, read_sheets
from simcore.inputs.sheets.rows import MOST_PROBLEMS
from simcore.words import listed, quoted

Fighters = Mapping[str, Sequence[Form]]


@functools.cache
def bundled_fighters() -> Fighters:
    roster = Roster.of(*read_sheets([(BUNDLED_ROSTER, ROSTER_LAYOUT)]))
    settings = Settings.declaring("island", roster.settings())
    return {name: roster.forms(name, settings) for name in roster.labels}


class BoxReader:
    """Gives the rows of the box's sheets, and gathers their problems and the fighters whom they name."""

    def __init__(self, sheets: BoxSheets, settings: Settings, roster: Fighters) -> None:
        self.sheets, self.settings, self.roster = sheets, settings, roster
        self.spellings = {fold(name): name for name in roster}
        self.cast: dict[str, Sequence[Form]] = {}
        self.problems = list(sheets.complaints)
        self.setting_at_fault = ""  # of the latest problem that is a setting's

    def rows(self, part: Part) -> list["Row"]:
        """In order of name, so that the order of a sheet changes no game."""
        rows = [Row(self, part, name, row) for name, row in self.sheets.rows(part).items()]
        return sorted(rows, key=lambda row: fold(row.name))

    def source(self, part: Part) -> str:
        return str(self.sheets.sheets[part]) if self.sheets.is_own(part) else f"The bundled sheet of {part.what}"

    def complain(self, part: Part, advice: str) -> None:
        self.problems.append(f"{self.source(part)}: {advice}")

    def check_count(self, part: Part, names: Collection[object], what: str, most: int) -> None:
        if len(names) > most:
            self.complain(part, f"There are {len(names):,} {what}. A game has room for {most}.")

    def refuse_problems(self) -> None:
        if len(self.problems) > 1:
            count = len(self.problems)
            raise InputError("\n- ".join([f"The box has {count:,} problems.", *self.problems[:MOST_PROBLEMS]]))
        if self.problems:
            raise InputError(self.problems[0], setting=self.setting_at_fault)

    def fighter(self, name: str, may_borrow: Collection[str] = ()) -> str | None:
        """As the roster spells it, or else as the bundled roster does if it is one of `may_borrow`."""
        if spelling := self.spellings.get(fold(name)):
            self.cast[spelling] = self.roster[spelling]
        elif spelling := next((each for each in may_borrow if fold(each) == fold(name)), None):
            self.cast[spelling] = bundled_fighters()[spelling]
        return spelling

    def by_strength(self, names: Collection[str]) -> list[str]:
        """From the highest initiative down."""
        return sorted(names, key=lambda name: (-self.cast[name][0].initiative, fold(name)))


@dataclass(frozen=True)
class Row:
    """One row of a sheet, with any changed settings in place of its cells."""

    reader: BoxReader
    part: Part
    name: str
    row: SheetRow

    def text(self, figure: Figure) -> str:
        return str(self.reader.settings[self.part.setting(self.name, figure)])

    def number(self, figure: Figure) -> int:
        return int(self.reader.settings[self.part.setting(self.name, figure)])

    def is_assumed(self, figure: Figure) -> bool:
        setting, settings = self.part.setting(self.name, figure), self.reader.settings
        return settings.declared[setting].assumed and setting not in settings.changes

    def complain(self, figure: Figure | None, advice: object) -> None:
        """With no figure, it is about the row's name."""
        setting = self.part.setting(self.name, figure) if figure else ""
        if figure and (setting in self.reader.settings.changes or not self.reader.sheets.is_own(self.part)):
            self.reader.problems.append(f"{setting} cannot be {quoted(self.text(figure))}. {advice}")
            self.reader.setting_at_fault = setting
        else:
            column = figure.column if figure else self.part.noun
            found = f"{quoted(self.row[column])} cannot be used" if self.row[column] else "The cell is empty"
            self.reader.problems.append(f"{self.reader.source(self.part)}, {self.row.place(column)}: {found}. {advice}")

    def fighters(self, figure: Figure) -> list[str]:
        """The known ones of a list. Whoever the bundled sheet has may be borrowed."""
        found = []
        for name in names_in(self.text(figure), self.reader.spellings):
            if fighter := self.reader.fighter(name, _bundled_names(self.part)):
                found.append(fighter)
            elif len(self.reader.problems) < MOST_PROBLEMS:
                self.complain(figure, unknown(name, self.reader.roster, "fighter"))
        return found

    def named(self, figure: Figure) -> list[str]:
        """As `fighters`, of a cell that may hold a word instead. An unknown name is left for `some_of` to refuse."""
        text = self.text(figure)
        names = [] if fold(text) in (STRONGEST, ALL) else names_in(text, self.reader.spellings)
        return list(filter(None, (self.reader.fighter(name, _bundled_names(self.part)) for name in names)))

    def leader(self, figure: Figure, among: Sequence[str]) -> str | None:
        """A boss or a captain."""
        if fold(self.text(figure)) == STRONGEST:
            return next(iter(self.reader.by_strength(among)), None)
        named = self.some_of(figure, among)
        if len(named) > 1:
            self.complain(figure, "Name one fighter.")
        return next(iter(named), None)

    def some_of(self, figure: Figure, among: Sequence[str]) -> list[str]:
        spellings = {fold(name): name for name in among}
        names = names_in(self.text(figure), spellings)
        if strangers := [quoted(name) for name in names if fold(name) not in spellings]:
            choice = f" Choose from {listed(spellings.values(), 'or', 12)}." if among else ""
            self.complain(figure, f"{self.name} has no character called {listed(strangers, 'or', 5)}.{choice}")
        return [spellings[fold(name)] for name in names if fold(name) in spellings]


@functools.cache
def _bundled_names(part: Part) -> set[str]:
    """The fighters whom the bundled sheet lists."""
    return {
        name
        for row in bundled_sheet(part).rows
        for column in ("characters", "also")
        if column in row.values
        for name in names_in(row.values[column], ())
    }
