"""The seven sheets of the box: their columns, what their cells may hold, and what a token or an event may say."""

import functools
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from islandsim.content.box.components import KINDS, Effect, coordinates
from islandsim.content.cells import MAX_NAME, NONE, NOTES, Figure, Phrase, SomeOf, match_phrase, read_name, tidied
from islandsim.modes import rules
from islandsim.modes.rules import LINES, MAX_CANNONBALLS, MAX_DRAWS, MAX_POINTS, NUMBERS, SQUARES
from islandsim.modes.state import ROLLED
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.inputs.settings import OneOf, Whole, YesOrNo
from simcore.inputs.sheets import Column, Holds, Layout
from simcore.inputs.sheets.cells import bare_number, folded_figures, is_nothing
from simcore.words import quoted

STRONGEST, ALL = "strongest", "all"
_COORDINATES = re.compile(r"([a-z]) ?[-–—‑]? ?([0-9]{1,2})")
_SEPARATOR = re.compile(r"([/,;|])")

MODES = IN_STORY, IN_NEW_WORLD, IN_BATTLE = "story", "new world", "crews"
SIDES = CREW_SHIP, MARINE_SHIP = "crew", "marine"
YES, NO = "yes", "no"
MAX_COPIES = 99  # of one token or event
_MOST_ROWS = 1000


def is_coordinates(text: str) -> bool:
    """Whether on the board or not."""
    return bool(_COORDINATES.fullmatch(folded_figures(text)))


def square_of(text: str) -> int:
    found = _COORDINATES.fullmatch(folded_figures(text))
    if found and found[1].upper() in LINES and 1 <= int(found[2]) <= NUMBERS:
        return LINES.index(found[1].upper()) * NUMBERS + int(found[2]) - 1
    raise InputError(f"{quoted(text)} is not {ASquare()}.")


class ASquare:
    def __str__(self) -> str:
        return f"a square from {coordinates(0)} to {coordinates(SQUARES - 1)}"

    def read(self, text: str) -> str:
        try:
            return coordinates(square_of(text))
        except InputError:
            raise InputError(f"It must be {self}.") from None


class Amount(Whole):
    """A blank is 0."""

    def read(self, text: str) -> int:
        return super().read("0" if is_nothing(text) else bare_number(text, ("x", "×")))


@dataclass(frozen=True)
class Names:
    """Kept as typed: only the other sheets can tell whether they are known."""

    described: str
    most: int = 1
    if_blank: str = NONE

    def __str__(self) -> str:
        return self.described

    def read(self, text: str) -> str:
        if len(text) > (longest := self.most * (MAX_NAME + 2)):
            raise InputError(f"It may have at most {longest:,} characters.")
        if not _SEPARATOR.sub("", text).strip():
            return self.if_blank
        return NONE if is_nothing(text) else " ".join(text.split())


def names_in(text: str, known: Collection[str]) -> list[str]:
    """The items of a list. A separator within one of the `known` names, which are folded, does not split it."""
    pieces, names = [] if text == NONE else _SEPARATOR.split(text), []
    while pieces:
        ends = range(min(len(pieces), MAX_NAME + 1), 1, -2)
        end = next((end for end in ends if fold("".join(pieces[:end])) in known), 1)
        names.append("".join(pieces[:end]).strip())
        del pieces[: end + 1]
    return list(filter(None, names))


HAPPENINGS = (
    Phrase("move_to", r"move to (?!random)(\D.*)", "move to C-2", meaning="In place of the crew's next move."),
    Phrase("roll", r"move at random", "move at random", meaning="The same, to wherever the dice say."),
    Phrase("cannonballs", r"damage the ship (\d+)", "damage the ship 2", MAX_CANNONBALLS, "So many cannonballs."),
    Phrase("draws", r"draw (\d+) cards?", "draw 1 card", MAX_DRAWS, "From the decks of the crew's choice."),
    Phrase("points", r"gain (\d+) points?", "gain 5 points", MAX_POINTS, "Only in Battle Crews."),
    Phrase("loss", r"lose (\d+) points?", "lose 5 points", MAX_POINTS, "Only in Battle Crews."),
    Phrase("davy_back", r"davy back(?: fight)?", "davy back", meaning="Sail to another crew and challenge it."),
    Phrase("fight", r"fight (.*\D.*)", "fight Marines", meaning="One card of a deck on the islands sheet."),
    Phrase(NONE, NONE, NONE, meaning="Nothing happens."),
)
# Only before a phrase, since the name of a deck may hold an "and".
_BETWEEN = re.compile(r"(?:/| and )(?=(?:move|damage|draw|gain|lose|davy|fight|none)\b)")


def parse_effect(text: str) -> Effect:
    """The name of a deck is left tidied, and unchecked."""
    parts: dict[str, Any] = {}
    for phrase in _BETWEEN.split(tidied(text)):
        part, value = _part(phrase)
        if part in parts:
            raise InputError(f"{quoted(phrase)} is the second phrase of its kind. Keep one.")
        parts[part] = value
    parts.pop(NONE, None)
    if "move_to" in parts and "davy_back" in parts:
        raise InputError('"davy back" is itself a move. Keep one of the two.')
    return Effect(**parts)


def _part(phrase: str) -> tuple[str, Any]:
    """A field of `Effect`, and its value."""
    effect, amount, words = match_phrase(phrase, HAPPENINGS, "the effect of a token or an event")
    match effect:
        case "move_to":
            return effect, square_of(words[0])
        case "roll":
            return "move_to", ROLLED
        case "loss":
            return "points", -amount
        case "davy_back":
            return effect, True
        case "fight":
            return effect, words[0]
    return effect, amount


class AnEffect:
    def __str__(self) -> str:
        return 'phrases such as "draw 1 card", joined by "and"; or none'

    def read(self, text: str) -> str:
        return NONE if parse_effect(text) == Effect() else " ".join(text.split())


@dataclass(frozen=True, eq=False)
class Part:
    """One sheet. Its settings are called `NOUN.ROW.FIGURE`."""

    name: str
    what: str  # that its rows are
    naming: Column  # its name is the noun, and no other sheet has the same needed columns
    needed: Sequence[Figure]
    figures: Sequence[Figure]

    @property
    def noun(self) -> str:
        return self.naming.name

    @property
    def title(self) -> str:
        """In a workbook, and as the group of its settings."""
        return self.name.capitalize()

    @property
    def bundled(self) -> Path:
        return Path(__file__).parents[2] / "data" / f"{self.name}.csv"

    @functools.cached_property
    def layout(self) -> Layout:
        columns = (figure.as_column(figure in self.needed) for figure in self.figures)
        return Layout(self.what, [self.naming, *columns, NOTES], _MOST_ROWS)

    def setting(self, row: str, figure: Figure) -> str:
        return f"{self.noun}.{row}.{figure.key}"


def _named(noun: str, *other_names: str) -> Column:
    return Column(noun, read_name, (f"{noun} name", *other_names), needed=True)


def _island_or_deck(cell: str) -> str:
    return ASquare().read(cell) if is_coordinates(cell) else read_name(cell)


class _AWord(OneOf):
    def read(self, text: str) -> str:
        return super().read(tidied(text))


class _YesIfBlank(OneOf):
    def read(self, text: str) -> str:
        return YES if not text or YesOrNo().read(text) else NO


class _Modes(SomeOf):
    def read(self, text: str) -> str:
        return super().read(tidied(text).replace("battle crews", IN_BATTLE).replace("story mode", IN_STORY))


_FIGHTERS = Names("fighters, with / between them", rules.MAX_FOES)
_LEADER = Names(f"a fighter, or {STRONGEST}", if_blank=STRONGEST)
_POINTS = ("pt", "pts", "point", "points", "vp")

NAME = Figure("name", Names("a name"), "What the square is called.")
KIND = Figure("kind", _AWord(KINDS), "What happens there.", ("type",))
LOG_POSE_CARDS = Figure("log pose", Amount(0, 9), "Log Pose cards that lead there.", ("log pose cards",))

CHARACTERS = Figure("characters", _FIGHTERS, "One name for each card.", ("fighters", "cards"), holds=Holds.LIST)
BOSS = Figure("boss", _LEADER, "The character that its mission names.", if_unknown=STRONGEST)
ARE_MARINES = Figure(
    "marines",
    Names(f"some of its characters, {ALL} or {NONE}", rules.MAX_FOES),
    "Who sends the beaten to prison.",
    holds=Holds.LIST,
)

PLAYS_IN = Figure("plays in", _Modes(MODES), "Where it is played.", ("modes",), holds=Holds.LIST)
CAPTAIN = Figure("captain", _LEADER, "Who cannot be recruited by another crew.", ("leader",), if_unknown=STRONGEST)
ALSO = Figure("also", _FIGHTERS, "Members whom the roster puts in another crew.", holds=Holds.LIST)
DRAWN_FROM = Figure("drawn from", Names("a deck of enemies"), "A deck of enemies whose cards are this crew's too.")
SIZE = Figure("size", Whole(1, rules.MAX_MEMBERS), "Characters that it starts with.", units=("members",))
SHIP = Figure("ship", Names("a ship"), "The ship that it sails.")

SQUARE = Figure("square", ASquare(), "Where it is completed.", ("coordinates",))
MISSION_POINTS = Figure(
    "points",
    Whole(0, rules.MAX_POINTS),
    "For completing it in Battle Crews.",
    ("victory points", "vp"),
    _POINTS,
    is_gain=True,
)
IN_PLAY = Figure("in play", _YesIfBlank((YES, NO)), "Whether its card is in the deck.")

STORY_COUNT = Figure("story count", Amount(0, MAX_COPIES), "Copies in Story mode.")
CREWS_COUNT = Figure("crews count", Amount(0, MAX_COPIES), "Copies in Battle Crews.", ("battle crews count",))
TOKEN_POINTS = Figure(
    "points",
    Amount(0, rules.MAX_POINTS),
    "For holding it in Battle Crews.",
    ("victory points", "vp"),
    _POINTS,
    is_gain=True,
)
EFFECT = Figure("effect", AnEffect(), "What it does.", ("effects",), holds=Holds.LIST)

SIDE = Figure("side", _AWord(SIDES), "Whether a crew sails it, or the dice move it.")
SPACES = Figure("spaces", Amount(0, rules.MAX_CANNONBALLS), "Cannonballs that fill it.", ("damage spaces",))
LOG_POSE_DRAWS = Figure("log pose", Amount(0, rules.MAX_DRAWS), "Log Pose cards drawn each turn of Story mode.")
REROLLS = Figure("rerolls", Amount(0, rules.MAX_ROUNDS), "Of the direction dice, in a game.")
DODGES = Figure("dodges", Amount(0, rules.MAX_CANNONBALLS), "Cannonballs dodged in a turn.")
CANNONBALLS = Figure("cannonballs", Amount(0, rules.MAX_CANNONBALLS), "Dealt to a ship that it meets.")

_COUNTS = (STORY_COUNT, CREWS_COUNT)
_SHIP_FIGURES = (SIDE, SPACES, LOG_POSE_DRAWS, REROLLS, DODGES, CANNONBALLS)
PARTS = BOARD, ISLANDS, CREWS, MISSIONS, TOKENS, SHIPS, EVENTS = (
    Part(
        "board",
        "squares",
        Column("square", ASquare().read, ("coordinates",), needed=True),
        (KIND, LOG_POSE_CARDS),
        (NAME, KIND, LOG_POSE_CARDS),
    ),
    Part(
        "islands",
        "islands",
        Column("island", _island_or_deck, ("island or deck",), needed=True),
        (CHARACTERS,),
        (CHARACTERS, BOSS, ARE_MARINES),
    ),
    Part("crews", "crews", _named("crew"), (PLAYS_IN, SIZE, SHIP), (PLAYS_IN, CAPTAIN, ALSO, DRAWN_FROM, SIZE, SHIP)),
    Part("missions", "missions", _named("mission"), (SQUARE, MISSION_POINTS), (SQUARE, MISSION_POINTS, IN_PLAY)),
    Part("tokens", "tokens", _named("token"), (*_COUNTS, EFFECT), (*_COUNTS, TOKEN_POINTS, EFFECT)),
    Part("ships", "ships", _named("ship"), (SIDE, SPACES), _SHIP_FIGURES),
    Part("events", "events", _named("event"), (*_COUNTS, EFFECT), (*_COUNTS, EFFECT)),
)
