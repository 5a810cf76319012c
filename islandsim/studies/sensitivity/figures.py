"""The figures that matter to a whole game, on every sheet, and which of them are guesses.

Each place in a crew counts as a figure, and is a guess if a copy fills it. A fighter borrowed from the bundled roster
brings its guesses along. A figure that is typed without its `?`, or is set, is no guess.
"""

import functools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from islandsim.content import assumptions, decks
from islandsim.content.assumptions import figures_that_count
from islandsim.content.box.parts import PARTS
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from simcore.inputs.settings import Value

ROSTER, DECKS = "Roster", "Decks"  # beside the box's sheets
MEMBERS = "members"  # in place of a column: a crew's places, which rows of the roster fill
FEW_GUESSES = 0.25  # of the figures. An answer that rests on more is not firm, and does not open a report


@dataclass(frozen=True)
class SheetFigure:
    sheet: str
    column: str
    setting: str  # a crew's place has none
    value: Value
    is_assumed: bool


@dataclass(frozen=True)
class Guessed:
    """How many of a game's figures are guesses."""

    by_sheet: Counter[str]
    figures: int

    @classmethod
    def of(cls, variant: Variant, mode: str) -> "Guessed":
        figures = figures_behind(variant, mode)
        return cls(Counter(each.sheet for each in figures if each.is_assumed), len(figures))

    @property
    def count(self) -> int:
        return self.by_sheet.total()

    @property
    def is_too_much(self) -> bool:
        return self.count > FEW_GUESSES * self.figures


def figures_behind(variant: Variant, mode: str) -> list[SheetFigure]:
    """Every figure that a game of this mode reads."""
    return [*_of_fighters(variant, mode), *_of_crews(variant, mode), *_of_decks(variant), *_of_box(variant, mode)]


def _of_fighters(variant: Variant, mode: str) -> Iterator[SheetFigure]:
    cast = assumptions.cast(variant, mode)
    own = [name for name in cast if name in variant.fighters]
    borrowed = [name for name in cast if name not in variant.fighters]
    for source, names in [(variant, own), *([(_bundled(), borrowed)] if borrowed else [])]:
        for _, form, figure in figures_that_count(source, [Combatant(name, hand=None) for name in names]):
            setting = f"{form.label}.{figure.key}"
            yield SheetFigure(ROSTER, figure.column, setting, source.settings[setting], source.is_assumed(setting))


@functools.cache
def _bundled() -> Variant:
    return Variant.read()


def _of_crews(variant: Variant, mode: str) -> Iterator[SheetFigure]:
    for crew in assumptions.crews_in(variant, mode):
        places = len(assumptions.own_members(crew))  # a deck's cards are counted on the islands sheet
        for place in range(places):
            yield SheetFigure(ROSTER, MEMBERS, "", "", place >= places - crew.copies)


def _of_decks(variant: Variant) -> Iterator[SheetFigure]:
    for card in variant.cards:
        for figure in decks.FIGURES:
            if card.count or figure.column == "count":
                setting = f"{decks.card_label(card.name)}.{figure.key}"
                yield SheetFigure(DECKS, figure.column, setting, variant.settings[setting], variant.is_assumed(setting))


def _of_box(variant: Variant, mode: str) -> Iterator[SheetFigure]:
    for part, share in zip(PARTS, assumptions.shares(variant, mode), strict=True):
        columns = {figure.key: figure.column for figure in part.figures}
        for setting in share.figures:
            yield SheetFigure(
                part.title,
                columns[setting.rpartition(".")[2]],
                setting,
                variant.settings[setting],
                variant.is_assumed(setting),
            )
