"""Figures: the cells of a sheet, each of which becomes a setting. A cell that ends in `?` is assumed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from simcore.inputs.errors import InputError
from simcore.inputs.settings import Allowed, Setting, Value, Whole
from simcore.inputs.sheets import Column, Holds, SheetRow
from simcore.inputs.sheets.cells import bare_number, unsigned

MAX_NAME = 80
UNKNOWN = "?"
NOTES = Column("notes", None, ("note",))


@dataclass(frozen=True)
class Figure:
    column: str
    allowed: Allowed
    meaning: str
    other_names: Sequence[str] = ()  # for its column
    units: Sequence[str] = ()  # that may stand beside its number
    if_unknown: str = ""  # what a lone `?` stands for
    holds: Holds = Holds.TEXT  # unless it is a whole number
    usual_most: float = math.inf
    is_gain: bool = False  # so that `+5` is 5

    @property
    def key(self) -> str:
        """The last part of its settings' names."""
        return self.column.replace(" ", "")

    def as_column(self, needed: bool = False) -> Column:
        holds = Holds.NUMBER if isinstance(self.allowed, Whole) else self.holds
        return Column(self.column, self.read, self.other_names, needed, holds, self.usual_most)

    def read(self, cell: str) -> Value:
        text = self.if_unknown if cell == UNKNOWN else cell.removesuffix(UNKNOWN).strip()
        if isinstance(self.allowed, Whole):
            number = bare_number(text, self.units)
            return self.allowed.read(number if self.is_gain else unsigned(number))
        return self.allowed.read(bare_number(text, self.units) if self.units else text)

    def setting(self, row: SheetRow, owner: str, group: str) -> Setting:
        assumed = row[self.column].endswith(UNKNOWN)
        return Setting(row.values[self.column], self.allowed, self.meaning, group, f"{owner}.{self.key}", assumed)


def name_column(*other_names: str) -> Column:
    return Column("name", read_name, other_names, needed=True)


def read_name(cell: str) -> str:
    if not 0 < len(cell) <= MAX_NAME:
        raise InputError(f"Every row needs a name of up to {MAX_NAME} characters.")
    return cell
