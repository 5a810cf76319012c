"""The figures that matter to a whole game, on every sheet, and which of them are stand-ins."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass

from islandsim.content import assumptions, decks
from islandsim.content.assumptions import figures_that_count
from islandsim.content.box.parts import PARTS
from islandsim.content.packing import Corner
from islandsim.content.variant import Variant

ROSTER, DECKS = "Roster", "Decks"  # beside the box's sheets
MEMBERS = "members"  # in place of a column: a crew's places, which rows of the roster fill


@dataclass(frozen=True)
class SheetFigure:
    sheet: str
    column: str
    setting: str  # a crew's place has none
    is_assumed: bool


def figures_behind(variant: Variant, mode: str) -> list[SheetFigure]:
    """Every figure that a game of this mode reads."""
    return [*_of_fighters(variant, mode), *_of_crews(variant, mode), *_of_decks(variant), *_of_box(variant, mode)]


def _of_fighters(variant: Variant, mode: str) -> Iterator[SheetFigure]:
    cast = assumptions.cast(variant, mode)
    own = [name for name in cast if name in variant.fighters]
    borrowed = [name for name in cast if name not in variant.fighters]
    for source, names in [(variant, own), *([(_bundled(), borrowed)] if borrowed else [])]:
        for _, form, figure in figures_that_count(source, [Corner(name, hand=None) for name in names]):
            setting = f"{form.label}.{figure.key}"
            yield SheetFigure(ROSTER, figure.column, setting, source.is_assumed(setting))


@functools.cache
def _bundled() -> Variant:
    return Variant.read()


def _of_crews(variant: Variant, mode: str) -> Iterator[SheetFigure]:
    for crew in assumptions.crews_in(variant, mode):
        places = len(assumptions.own_members(crew))  # a deck's cards are counted on the islands sheet
        for place in range(places):
            yield SheetFigure(ROSTER, MEMBERS, "", place >= places - crew.copies)


def _of_decks(variant: Variant) -> Iterator[SheetFigure]:
    for card in variant.cards:
        for figure in decks.FIGURES:
            if card.count or figure.column == "count":
                setting = f"{decks.card_label(card.name)}.{figure.key}"
                yield SheetFigure(DECKS, figure.column, setting, variant.is_assumed(setting))


def _of_box(variant: Variant, mode: str) -> Iterator[SheetFigure]:
    for part, share in zip(PARTS, assumptions.shares(variant, mode), strict=True):
        columns = {figure.key: figure.column for figure in part.figures}
        for setting in share.figures:
            yield SheetFigure(part.title, columns[setting.rpartition(".")[2]], setting, variant.is_assumed(setting))
