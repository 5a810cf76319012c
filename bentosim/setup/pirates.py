"""The nine Straw Hats, and a designer's own pirates: a sheet with a row for each, and a column for each power.

The kernels know powers, not people: a character is a name with some powers.
"""

import difflib
import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from bentosim.rules import MAX_CHARACTERS, Character, Powers
from simcore.inputs.errors import InputError, OptionName, notices
from simcore.inputs.names import fold
from simcore.inputs.settings import Setting, Value, Whole, YesOrNo, declared_in
from simcore.inputs.sheets import Column, Holds, Layout, Sheet, SheetRow
from simcore.inputs.sheets.cells import bare_number, is_nothing, unsigned
from simcore.inputs.sheets.grid import Grid
from simcore.inputs.sheets.layout import HEADER_WITHIN, Header
from simcore.words import listed, quoted

Levers = Mapping[str, Value]  # those of one character that differ from having no powers
Cast = Mapping[str, Levers]

LEVERS = declared_in(Powers) | declared_in(Character)

STRAW_HATS: Cast = {
    "zoro": {"steal_hands": 1, "look_hands": 1},
    "nami": {"tokens_per_grab": 2},
    "usopp": {"piles_per_eater": 1},
    "sanji": {"meals": 1, "lone_favourites": True},
    "chopper": {"shield": True, "meals_per_attacker": 1},
    "robin": {"lent_hands": 1},
    "franky": {"steal_hands": 2},
    "brook": {"freeze": True},
    "jinbe": {"shield": True, "piles_per_attacker": 1},
}

_LONGEST_NAME = 40
_TICKS = ("x", "y", "×", "✓", "✔", "✔\ufe0f", "☑", "✅", "wahr", "vrai", "verdadero")
_CROSSED_OUT = ("n", "☐", "falsch", "faux", "falso")
_UNITS = ("x", "×", "pt", "pts", "point", "points", "step", "steps", "hand", "hands", "pile", "piles")
_MISTYPED_FROM = 0.8  # the likeness of two spellings


class Name(str):
    """A name in lower case, as settings and JSON have it, which remembers the designer's capitals."""

    written: str

    def __new__(cls, written: str) -> Self:
        name = super().__new__(cls, written.lower())
        name.written = written
        return name


def spoken(character: str) -> str:
    """A character's name as it stands in a sentence."""
    if isinstance(character, Name) and character.written != character:
        return character.written
    return character[:1].upper() + character[1:]


def unusual(levers: Levers) -> Levers:
    """Those of the levers that differ from their defaults."""
    return {
        lever: levers[lever] for lever, usual in LEVERS.items() if levers.get(lever, usual.default) != usual.default
    }


def heading_of(lever: str) -> str:
    return _SPECIAL_POINTS if lever == "points" else lever.replace("_", " ")


_SPECIAL_POINTS = "special points"  # which cannot be taken for the bonus
_HEADINGS = [heading_of(lever) for lever in LEVERS]
_BEYOND_THE_RULEBOOK = {
    heading_of(lever)
    for lever in ("sleep", "piles_from_leader", "swap_piles", "tracker_steps", "keeps_plate", "ready_after_luffy")
}


def _read_name(cell: str) -> Name:
    if is_nothing(cell):
        raise InputError("Every pirate needs a name.")
    if "," in cell:
        raise InputError("Leave out the comma, since ", OptionName("characters"), " has commas between names.")
    if len(cell) > _LONGEST_NAME:
        raise InputError(f"A name may have {_LONGEST_NAME} letters.")
    return Name(fold(cell) if fold(cell) in STRAW_HATS else cell)


def _read_lever(lever: Setting, cell: str) -> Value:
    if not cell:
        return lever.default
    if is_nothing(cell):
        return lever.allowed.read("0")
    if isinstance(lever.allowed, YesOrNo) and fold(cell) in (*_TICKS, *_CROSSED_OUT):
        return fold(cell) in _TICKS
    number = bare_number(cell.replace("−", "-").replace("–", "-"), _UNITS)
    may_be_negative = isinstance(lever.allowed, Whole) and lever.allowed.low < 0
    return lever.allowed.read(number if may_be_negative else unsigned(number))


@functools.lru_cache(maxsize=4096)
def _mistyped_for(heading: str) -> list[str]:
    """Not for `special points`, which is too like the `special notes` that a sheet may well have."""
    headings = [each for each in _HEADINGS if each != _SPECIAL_POINTS]
    return difflib.get_close_matches(fold(heading).replace("_", " ")[:80], headings, 1, _MISTYPED_FROM)


class _PiratesHeader(Header):
    def complaint(self, sheet: str) -> str:
        return (
            f"{sheet}: No table of pirates was found. One of the first {HEADER_WITHIN} rows must have the heading "
            f'"name", and one or more of {listed(_HEADINGS, "or")}. '
            "`simulate bento pirates --export FILE` writes a sheet to start from."
        )


class _PiratesLayout(Layout):
    """No one power is needed, but some power is. A mistyped one is kept under its own heading, to be refused."""

    def column_headed(self, heading: str) -> Column | None:
        return super().column_headed(heading) or (Column(heading) if heading and _mistyped_for(heading) else None)

    def missing_from(self, headings: Sequence[str]) -> list[str]:
        if missing := super().missing_from(headings):
            return [*missing, "a power"]
        return [] if self._powers_in(self._with_points_settled(headings)) else ["a power"]

    def header_of(self, grid: Grid) -> Header:
        header = _PiratesHeader(**vars(super().header_of(grid)))
        return replace(header, headings=self._with_points_settled(header.headings))

    def hint_for(self, heading: str, taken: Collection[str]) -> str:
        if "point" in fold(heading):
            return f'Points for each SPECIAL go under "{_SPECIAL_POINTS}", and those given once under "bonus points".'
        return super().hint_for(heading, taken)

    def _powers_in(self, headings: Sequence[str]) -> set[str]:
        return {column.name for column in map(self.column_headed, headings) if column} - {"name", "notes"}

    def _with_points_settled(self, headings: Sequence[str]) -> Sequence[str]:
        """`points` is the power, except beside the rulebook's powers alone: in such a sheet it may mean anything."""
        powers = self._powers_in(headings)
        if _SPECIAL_POINTS in powers or (powers and not powers & _BEYOND_THE_RULEBOOK):
            return headings
        return [_SPECIAL_POINTS if fold(heading) == "points" else heading for heading in headings]


PIRATES_LAYOUT = _PiratesLayout(
    "pirates",
    [
        Column("name", _read_name, ("pirate", "character", "pirate name", "character name"), needed=True),
        *(
            Column(
                heading_of(name),
                functools.partial(_read_lever, lever),
                [heading_of(name).replace("favour", "favor")],
                holds=Holds.NUMBER,
            )
            for name, lever in LEVERS.items()
        ),
        Column("notes", None, ("note", "comment", "comments", "description")),
    ],
    MAX_CHARACTERS,
)


@dataclass(frozen=True)
class Pirates:
    """A sheet of pirates that has been read and checked."""

    sheet: Sheet
    rows: dict[str, SheetRow]  # by name, in order of name, so that sorting a sheet changes no result

    @classmethod
    def of(cls, sheet: Sheet) -> "Pirates":
        """Refuses a sheet with all of its problems at once."""
        _check_headings(sheet)
        rows: dict[str, SheetRow] = {}
        for row in sheet.rows:
            if "name" in row.values and (first := rows.setdefault(fold(row["name"]), row)) is not row:
                sheet.complain(row, "name", f"Row {first.number} has the same name. Rename or remove one.")
        if sheet.problems:
            raise InputError(sheet.complaint())
        pirates = cls(sheet, {row.values["name"]: row for _, row in sorted(rows.items())})
        if len(pirates.cast) > MAX_CHARACTERS:
            raise InputError(
                f"{sheet} adds {len(pirates.added)} pirates to the nine. "
                f"It may add {MAX_CHARACTERS - len(STRAW_HATS)}, which makes {MAX_CHARACTERS} characters."
            )
        _notice_blank_specials(sheet)
        _notice_never_ready(sheet)
        return pirates

    @functools.cached_property
    def cast(self) -> Cast:
        """The nine, of whom the sheet may replace any, and then the newcomers."""
        return {**STRAW_HATS, **{name: _levers(row) for name, row in self.rows.items()}}

    @property
    def added(self) -> list[str]:
        return [name for name in self.rows if name not in STRAW_HATS]

    @property
    def replaced(self) -> list[str]:
        """A row that repeats the rulebook replaces nobody."""
        return [name for name, levers in STRAW_HATS.items() if self.cast[name] != levers]

    def news(self) -> str:
        """`adds Law, and changes Brook`; empty if the characters are the rulebook's."""
        deeds = {"adds": self.added, "changes": self.replaced}
        return ", and ".join(f"{verb} {listed(map(spoken, names), most=5)}" for verb, names in deeds.items() if names)

    def as_json(self) -> dict[str, Any]:
        """The lines themselves, since the file may be edited before the run is repeated."""
        return {"file": str(self.sheet.path), "sheet": self.sheet.title, "lines": self.sheet.lines()}


def _levers(row: SheetRow) -> Levers:
    return unusual({lever: row.values[heading_of(lever)] for lever in LEVERS})


def _check_headings(sheet: Sheet) -> None:
    """Left out with a notice, a mistyped column would still give figures for a pirate whom nobody meant."""
    known = [column.name for column in PIRATES_LAYOUT.columns]
    for heading in sheet.headings:
        if heading not in known:
            advice = f"Did you mean {quoted(_mistyped_for(heading)[0])}? Mend the heading, or remove the column."
            sheet.problems.append((0, f"column {quoted(heading)}: There is no such power. {advice}"))


def _notice_blank_specials(sheet: Sheet) -> None:
    """This is the one column in which a blank means yes, which is not plain where other rows say so."""
    blank = [row["name"] for row in sheet.rows if not row["special"]]
    if blank and any(row["special"] and row.values["special"] for row in sheet.rows):
        notices.warning(f'{sheet}: "special" is blank for {listed(blank)}, and is taken as yes. Write "no" for none.')


def _notice_never_ready(sheet: Sheet) -> None:
    """These two need no use of the SPECIAL, so a designer may well think that they need no SPECIAL at all."""
    for column in map(heading_of, ("keeps_plate", "ready_after_luffy")):
        if idle := [row["name"] for row in sheet.rows if row.values[column] and not row.values["special"]]:
            notices.warning(
                f'{sheet}: "{column}" does nothing for {listed(idle)}, since a pirate without a SPECIAL is never '
                'READY. Write "yes" under "special".'
            )
