"""The three decks: a row for each different card."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from islandsim.abilities import CardEffect
from islandsim.content.cells import (
    HAKI,
    NOTES,
    AName,
    Figure,
    Phrase,
    SomeOf,
    match_phrase,
    name_column,
    spelt_out,
    tidied,
)
from islandsim.fights import records
from islandsim.fights.records import DECKS, FACES, MAX_BOOST_DICE, MAX_CARDS, MAX_DAMAGE, MAX_ENERGIES, WEAKNESSES
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.inputs.settings import OneOf, Setting, Settings, Whole
from simcore.inputs.sheets import Holds, Layout, Sheet, SheetRow
from simcore.words import listed, quoted

BUNDLED_DECKS = Path(__file__).parents[1] / "data" / "decks.csv"
CARDS = "Cards"
HAKI_COUNTS = ("1 haki", "2 haki", "3 haki")

_KINDS = {
    Phrase("damage", r"(\d+) damage", "10 damage", MAX_DAMAGE, meaning="Dealt whatever the defence."): records.DAMAGE,
    Phrase(
        "armament",
        r"(\d+) armament damage",
        "11 armament damage",
        MAX_DAMAGE,
        meaning="Damage, or an answer to a lower Armament Haki.",
    ): records.ARMAMENT,
    Phrase(
        "counter",
        r"cancel an attack card",
        "cancel an attack card",
        meaning="Answers a card of the attack deck, as Counter does.",
    ): records.COUNTER,
    Phrase(
        "observation",
        r"cancel anything",
        "cancel anything",
        meaning="Answers a roll or a card, as Observation Haki does.",
    ): records.OBSERVATION,
    Phrase(
        "weakness",
        r"exploit ([a-z]+) for (\d+) rounds?",
        "exploit fear for 1 round",
        99,
        meaning="Turns off the abilities of an enemy with that weakness.",
    ): records.WEAKNESS,
    Phrase(
        "more_dice", r"roll (\d+) more dice", "roll 2 more dice", MAX_BOOST_DICE, meaning="Boosts one roll."
    ): records.MORE_DICE,
    Phrase(
        "add_to_dice", r"add (\d+) to dice", "add 1 to dice", FACES - 1, meaning="Raises each face of one roll."
    ): records.ADD_TO_DICE,
    Phrase("heal", r"heal (\d+)", "heal 5", MAX_ENERGIES, meaning="Gives back energies."): records.HEAL,
    Phrase("flee", r"flee", "flee", meaning="Ends the fight in a draw."): records.FLEE,
}
EFFECTS = tuple(_KINDS)
_KIND_OF = {phrase.effect: kind for phrase, kind in _KINDS.items()}


def parse_card(text: str) -> CardEffect:
    effect, amount, words = match_phrase(text, EFFECTS, "the effect of a card")
    weakness = words[0] if effect == "weakness" else ""
    if weakness and weakness not in WEAKNESSES:
        raise InputError(f"{quoted(weakness)} is not a weakness. Choose from {listed(WEAKNESSES, 'or')}.")
    return CardEffect(_KIND_OF[effect], amount, weakness)


class _AnEffect:
    def __str__(self) -> str:
        return 'a phrase such as "10 damage" or "heal 5"'

    def read(self, text: str) -> str:
        parse_card(tidied(text))
        return spelt_out(tidied(text))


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
    Figure("effect", _AnEffect(), "What it does.", ("effects",)),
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
    sheet: Sheet
    rows: Mapping[str, SheetRow]  # by the card's name

    @classmethod
    def of(cls, sheet: Sheet) -> "Decks":
        """What is wrong with them is added to the sheet's problems."""
        seen: dict[str, SheetRow] = {}
        for row in sheet.rows:
            if "name" in row.values and (first := seen.setdefault(fold(row["name"]), row)) is not row:
                sheet.complain(row, "name", f"Row {first.number} has the same name. Give each different card its own.")
        return cls(sheet, {row["name"]: row for row in sheet.rows})

    def settings(self) -> Iterator[Setting]:
        for name, row in self.rows.items():
            yield from (figure.setting(row, card_label(name), CARDS) for figure in FIGURES)

    def cards(self, settings: Settings) -> list[Card]:
        """By deck and name, so that the order of the rows changes no deal."""
        cards = [Card.of(name, settings) for name in self.rows]
        return sorted(cards, key=lambda card: (DECKS.index(card.deck), fold(card.name)))
