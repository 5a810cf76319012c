"""One sheet of a workbook, gathered cell by cell, and made into the grid that a designer sees."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from simcore.inputs.sheets.grid import Grid, Place, check_reach, check_span, where

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SHOWS_PLUS = re.compile(r'(\[[^]]*\])*["\\]?\+')


def shown(value: object, number_format: str = "") -> str:
    """Fifteen digits, as a spreadsheet shows: a formula's 11.000000000000002 is 11. A format may add a plus sign."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return f"{value:+.15g}" if value > 0 and _SHOWS_PLUS.match(number_format) else f"{value:z.15g}"


def raised(text: str) -> str:
    """Text that is set as a superscript, so that a footnote's mark does not join the number before it."""
    return text.translate(_RAISED)


@dataclass
class Worksheet:
    path: Path
    title: str
    hidden: bool
    texts: dict[Place, str] = field(default_factory=dict)
    faults: dict[Place, str] = field(default_factory=dict)
    formulas: set[Place] = field(default_factory=set)
    merges: list[tuple[range, range]] = field(default_factory=list)  # the rows and columns of each
    height: int = 0
    width: int = 0

    def put(self, place: Place, text: str, fault: str = "", is_formula: bool = False) -> None:
        if not text:
            return
        if place[0] >= self.height or place[1] >= self.width:
            check_reach(where(self.path, self.title), *place)
            self.height, self.width = max(self.height, place[0] + 1), max(self.width, place[1] + 1)
            check_span(self.path, self.height * self.width)
        self.texts[place] = text
        if fault:
            self.faults[place] = fault
        if is_formula:
            self.formulas.add(place)

    def grid(self) -> Grid:
        """A merged cell speaks for each row that it covers. Whatever lies hidden under it is dropped."""
        origins = self._origins()
        rows = [[""] * self.width for _ in range(self.height)]
        faults, formulas, covered = {}, set(), set()
        for place in self.texts.keys() | origins.keys():
            origin = origins.get(place, place)
            if origin[1] != place[1]:
                covered.add(place)
                continue
            rows[place[0]][place[1]] = self.texts.get(origin, "")
            if origin in self.faults:
                faults[place] = self.faults[origin]
            if origin in self.formulas:
                formulas.add(place)
        return Grid(rows, self.title, self.hidden, faults, formulas, covered)

    def _origins(self) -> dict[Place, Place]:
        """For each cell of a merged block, the block's first."""
        origins: dict[Place, Place] = {}
        for rows, columns in dict.fromkeys(self.merges):
            if not (0 <= rows.start < self.height and 0 <= columns.start < min(self.width, columns.stop)):
                continue
            for row in range(rows.start, min(rows.stop, self.height)):
                for column in range(columns.start, min(columns.stop, self.width)):
                    if (row, column) in origins:
                        raise ValueError("Merged cells overlap.")
                    origins[row, column] = rows.start, columns.start
        return origins
