"""An expansion: the designer's own sheets of fighters and cards, laid over those in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from islandsim.content.decks import DECKS_LAYOUT, Decks, card_label
from islandsim.content.roster import ROSTER_LAYOUT, Roster
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.inputs.sheets import Layout, Sheet, SheetRow, read_sheets
from simcore.inputs.sheets.books import contents, nearest_complaint, titles_among

LAYOUTS = (ROSTER_LAYOUT, DECKS_LAYOUT)


def added_sheets(paths: Sequence[Path], titles: Sequence[str]) -> tuple[list[Sheet], list[Sheet]]:
    """Those of fighters, and those of cards. A workbook may hold one of each."""
    found: tuple[list[Sheet], list[Sheet]] = [], []
    for path in dict.fromkeys(paths):
        layouts = _layouts_in(path)
        sheets = read_sheets([(path, each) for each in layouts], titles_among(titles, (path, layouts)))
        for layout, sheet in zip(layouts, sheets, strict=True):
            found[LAYOUTS.index(layout)].append(sheet)
    return found


def _layouts_in(path: Path) -> Sequence[Layout]:
    """A sheet that lacks only one column counts, so that it is refused and not passed over."""
    found = contents(path, LAYOUTS)
    if layouts := [each for each in LAYOUTS if each in found.layouts or each in found.near_layouts]:
        return layouts
    raise InputError(
        nearest_complaint(path, LAYOUTS)
        or f"{path} holds no fighters or cards. `simulate island roster --export cards.xlsx` shows their columns."
    )


@dataclass(frozen=True)
class Expansion:
    """A row that only repeats a card in force adds nothing."""

    sheets: Sequence[Sheet] = ()
    fighters: Sequence[str] = ()  # of whom some form is added or replaced, in order of name
    cards: Sequence[str] = ()
    rows: Mapping[str, SheetRow] = field(default_factory=dict)  # all of its own that are in force, by their labels

    @classmethod
    def of(cls, roster: Roster, decks: Decks) -> Self:
        sheets = [*roster.sheets[1:], *decks.sheets[1:]]
        labelled = {**roster.rows, **{card_label(name): row for name, row in decks.rows.items()}}
        rows = {label: row for label, row in labelled.items() if any(each.holds(row) for each in sheets)}
        printed = {_figures(row) for row in (*roster.sheet.rows, *decks.sheet.rows)} if sheets else set()
        new = {label for label, row in rows.items() if _figures(row) not in printed}
        fighters = [name for name, labels in roster.labels.items() if new.intersection(labels)]
        return cls(sheets, fighters, [name for name in decks.rows if card_label(name) in new], rows)


def _figures(row: SheetRow) -> tuple[object, ...]:
    return fold(row["name"]), *(value for column, value in row.values.items() if column not in ("name", "notes"))
