"""Where the cells of each known column lie under a header."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from simcore.inputs.errors import InputError
from simcore.inputs.sheets.cells import as_list, is_nothing
from simcore.inputs.sheets.grid import letters
from simcore.inputs.sheets.layout import Column, Header, Holds
from simcore.words import listed, quoted


@dataclass
class Columns:
    places: dict[str, list[int]] = field(default_factory=dict)  # a list may have several
    headings: dict[str, str] = field(default_factory=dict)  # what the sheet calls each
    ignored: list[str] = field(default_factory=list)  # headings
    problems: list[str] = field(default_factory=list)

    @classmethod
    def under(cls, header: Header, lines: Collection[Sequence[str]]) -> "Columns":
        layout, columns = header.layout, cls()
        called = {column.name for column in map(layout.column_called, header.headings) if column}
        for place, heading in enumerate(header.headings):
            column = layout.column_headed(heading)
            is_about_another = column and column.name in called and not layout.column_called(heading)
            if column and is_about_another and not _holds_items(column, place, lines):
                column = None  # `crew[colour]` beside `crew`
            if column and column.name in columns.places:
                both = (columns.places[column.name][0], place)
                twins = listed(f"{quoted(header.headings[each])} ({letters(each)})" for each in both)
                columns.problems.append(f"Two columns stand for {column.name}: {twins}. Remove or rename one.")
            elif column:
                columns.places[column.name], columns.headings[column.name] = [place], heading
            elif heading:
                columns.ignored.append(heading)
        for column in [each for each in layout.columns if each.holds is Holds.LIST and each.name in columns.places]:
            columns._widen(column, header, lines)
        return columns

    def _widen(self, column: Column, header: Header, lines: Collection[Sequence[str]]) -> None:
        """Takes in the cells to its right under the same heading. `Abilities` over two columns heads 1 and 2."""
        heading, start = self.headings[column.name], self.places[column.name][0]
        for place in range(start + 1, len(header.headings)):
            # A merged heading leaves no trace in CSV, so there the cells must show it.
            is_covered = (header.row, place) in header.grid.covered
            if header.headings[place] or not (is_covered or _holds_items(column, place, lines)):
                return
            following = header.layout.column_called(re.sub(r"\d+$", lambda last: str(int(last[0]) + 1), column.name))
            if following and following.name not in self.places:
                column = following
                self.places[column.name], self.headings[column.name] = [], f"{heading} ({letters(place)})"
            elif not following and (filled := _filled(lines, place)):
                limit = header.layout.hint_for(f"{column.name}0", self.places)
                self.problems.append(f"{quoted(filled[0])} ({letters(place)}) is one too many for {heading}. {limit}")
            self.places[column.name].append(place)


def _filled(lines: Collection[Sequence[str]], place: int) -> list[str]:
    return [line[place] for line in lines if place < len(line) and line[place] != "0" and not is_nothing(line[place])]


def _holds_items(column: Column, place: int, lines: Collection[Sequence[str]]) -> bool:
    """Whether the cells there are in this list's own words. A list of names, which takes any, cannot tell."""
    cells = _filled(lines, place) if column.holds is Holds.LIST else []
    return bool(cells) and all(reads(column, as_list(each)) for each in cells) and not reads(column, "any other words")


def reads(column: Column, text: str) -> bool:
    try:
        if column.read:
            column.read(text)
    except InputError:
        return False
    return True
