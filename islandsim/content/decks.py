"""The three decks: a row for each different card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from islandsim.abilities import CardEffect
from islandsim.content.abilities import ACardEffect, parse_card
from islandsim.content.cells import (
    HAKI,
    NOTES,
    AName,
    Figure,
    SomeOf,
    name_column,
    tidied,
)
from islandsim.fights.records import DECKS, MAX_CARDS
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.inputs.settings import OneOf, Setting, Settings, Whole
from simcore.inputs.sheets import Holds, Layout, Sheet, SheetRow

BUNDLED_DECKS = Path(__file__).parents[1] / "data" / "decks.csv"
CARDS = "Cards"
HAKI_COUNTS = ("1 haki", "2 haki", "3 haki")


class _ADeck(OneOf):
    def read(self, text: str) -> str:
        return super().read(tidied(text).removesuffix(" deck"))


_NEEDED = (
    Figure("deck", _ADeck(DECKS), "The deck that it is dealt from.", ("pile",), holds=Holds.GROUP),
    Figure(
        "count",
        Whole(0, 999),
        "Copies in the deck.",
        ("copies", "quantity", "qty"),
        ("x", "×", "copy", "copies", "cards"),
    ),
    Figure("effect", ACardEffect(), "What it does.", ("effects",), allowed_of=lambda _: ACardEffect()),
)
_OPTIONAL = (
    Figure(
        "needs",
        SomeOf(HAKI + HAKI_COUNTS),
        "The Haki that its player must have.",
        ("requires", "requirement", "requirements", "haki"),
        holds=Holds.LIST,
    ),
    Figure("crew", AName(), "The only crew that may play it.", ("team", "faction")),
)
FIGURES = (*_NEEDED, *_OPTIONAL)
DECKS_LAYOUT = Layout(
    "cards",
    [name_column("card", "card name"), *(figure.as_column(figure in _NEEDED) for figure in FIGURES), NOTES],
    MAX_CARDS,
)


def card_label(name: str) -> str:
    """As settings name it."""
    return f"deck.{name}"


@dataclass(frozen=True)
class Card:
    """One card, with the figures now in force."""

    name: str
    deck: str
    count: int
    text: str
    effect: CardEffect
    needs: str
    crew: str

    @classmethod
    def of(cls, name: str, settings: Settings) -> "Card":
        deck, count, text, needs, crew = (str(settings[f"{card_label(name)}.{figure.key}"]) for figure in FIGURES)
        return cls(name, deck, int(count), text, parse_card(text), needs, crew)


@dataclass(frozen=True)
class Decks:
    sheets: Sequence[Sheet]  # the one in force, and then those that are added to it
    rows: Mapping[str, SheetRow]  # by the card's name

    @classmethod
    def of(cls, *sheets: Sheet) -> "Decks":
        """A later sheet's row takes the place of the same card's. What is wrong is added to its sheet's problems."""
        rows: dict[str, SheetRow] = {}
        for sheet in sheets:
            seen: dict[str, SheetRow] = {}
            for row in sheet.rows:
                if (first := seen.setdefault(fold(row["name"]), row)) is not row and "name" in row.values:
                    advice = f"Row {first.number} has the same name. Give each different card its own."
                    sheet.complain(row, "name", advice)
            rows |= seen
        if len(rows) > MAX_CARDS:
            raise InputError(f"With {sheets[-1]} there are {len(rows):,} different cards. The most is {MAX_CARDS:,}.")
        return cls(sheets, {row["name"]: row for row in rows.values()})

    @property
    def sheet(self) -> Sheet:
        return self.sheets[0]

    def settings(self) -> Iterator[Setting]:
        for name, row in self.rows.items():
            yield from (figure.setting(row, card_label(name), CARDS) for figure in FIGURES)

    def cards(self, settings: Settings) -> list[Card]:
        """By deck and name, so that the order of the rows changes no deal."""
        cards = [Card.of(name, settings) for name in self.rows]
        return sorted(cards, key=lambda card: (DECKS.index(card.deck), fold(card.name)))
