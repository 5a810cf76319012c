"""Finding the box's sheets in a designer's files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from islandsim.box.parts import PARTS, Part
from simcore.errors import InputError
from simcore.names import fold
from simcore.sheets import Sheet, read_sheets
from simcore.sheets.books import contents, holds_sheets, nearest_complaint
from simcore.words import listed


@dataclass(frozen=True)
class BoxFile:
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
    def beside(cls, roster: Path) -> "BoxFile | None":
        """Only a workbook can hold more than the roster."""
        return cls.open(roster) if holds_sheets(roster) else None

    def chosen(self, titles: Sequence[str]) -> list[str]:
        """Those of `--sheet` that are meant for the box."""
        return [title for title in titles if fold(title) in map(fold, self.titles)]

    def sheet(self, part: Part, titles: Sequence[str]) -> Sheet:
        [sheet] = read_sheets([(self.path, part.layout)], self._chosen_for(part, titles))
        return sheet

    def _chosen_for(self, part: Part, titles: Sequence[str]) -> list[str]:
        if not self.chosen(titles):
            return []
        return BoxFile(self.path, [part], contents(self.path, [part.layout]).fitting).chosen(titles)


def files_by_part(files: Sequence[BoxFile]) -> Mapping[Part, BoxFile]:
    """Of the files given to `--box`."""
    found: dict[Part, BoxFile] = {}
    for file in files:
        if not file.parts:
            raise _holds_nothing(file.path)
        for part in file.parts:
            if (first := found.setdefault(part, file)).path != file.path:
                raise InputError(
                    f"{first.path} and {file.path} both hold the {part.name}. Give --box only one of them."
                )
    return found


def _holds_nothing(path: Path) -> InputError:
    """With the complaint of the sheet that it most looks like."""
    if complaint := nearest_complaint(path, [part.layout for part in PARTS]):
        return InputError(complaint)
    names = listed((part.name for part in PARTS), "or")
    return InputError(
        f"{path} holds none of the box's sheets: {names}. `simulate island roster --export box.xlsx` writes them all."
    )
