"""Reads a designer's sheet as it was saved: CSV, TSV, xlsx, xls or ods. It knows no game.

A game declares a `Layout` of `Column`s, each with its other names and a reader for its cells:

    CHARACTERS = Layout("characters", [Column("name", needed=True), Column("points", read_points, ["score"])])
    [sheet] = read_sheets([(path, CHARACTERS)])

A bad cell is not raised but kept in `sheet.problems`, so that the game can add its own and refuse them all at once.
"""

from simcore.inputs.sheets.books import read_sheets
from simcore.inputs.sheets.layout import Column, Holds, Layout
from simcore.inputs.sheets.rows import Sheet, SheetRow

__all__ = ["Column", "Holds", "Layout", "Sheet", "SheetRow", "read_sheets"]
