"""Finding the box's sheets in a designer's files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from islandsim.box.parts import PARTS, Part
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import fold
from simcore.inputs.sheets import Sheet, read_sheets
from simcore.inputs.sheets.books import contents, nearest_complaint
from simcore.words import listed


@dataclass(frozen=True, eq=False)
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


def files_by_part(files: Sequence[BoxFile]) -> Mapping[Part, BoxFile]:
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
