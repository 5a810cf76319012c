"""Figures: the cells of a sheet, each of which becomes a setting. A cell that ends in `?` is assumed."""

from dataclasses import dataclass

from simcore.errors import InputError
from simcore.settings import Allowed, Setting
from simcore.sheets import SheetRow

MAX_NAME = 80
UNKNOWN = "?"


@dataclass(frozen=True)
class Figure:
    column: str
    allowed: Allowed
    meaning: str
    if_unknown: str = ""  # what a lone `?` stands for

    @property
    def key(self) -> str:
        """The last part of its settings' names."""
        return self.column.replace(" ", "")

    def setting(self, row: SheetRow, owner: str, group: str) -> Setting:
        text = row[self.column]
        try:
            value = self.allowed.read(self.if_unknown if text == UNKNOWN else text.removesuffix(UNKNOWN).strip())
        except InputError as error:
            raise row.error(self.column, str(error)) from None
        return Setting(value, self.allowed, self.meaning, group, f"{owner}.{self.key}", text.endswith(UNKNOWN))


def name_in(row: SheetRow) -> str:
    name = " ".join(row["name"].split())
    if not 0 < len(name) <= MAX_NAME or any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in name):
        raise row.error("name", f"Every row needs a name of up to {MAX_NAME} printable characters.")
    return name
