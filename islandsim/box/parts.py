"""The seven sheets of the box, and their columns."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from islandsim.box.content import KINDS
from islandsim.box.effects import AnEffect
from islandsim.box.values import ALL, STRONGEST, Amount, ASquare, Names, is_coordinates
from islandsim.figures import NOTES, Figure, read_name
from islandsim.modes import limits
from islandsim.phrases import NONE, SomeOf, tidied
from simcore.inputs.settings import OneOf, Whole, YesOrNo
from simcore.inputs.sheets import Column, Holds, Layout

MODES = IN_STORY, IN_NEW_WORLD, IN_BATTLE = "story", "new world", "crews"
SIDES = CREW_SHIP, MARINE_SHIP = "crew", "marine"
YES, NO = "yes", "no"
MAX_COPIES = 99  # of one token or event
_MOST_ROWS = 1000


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
        return Path(__file__).parents[1] / "data" / f"{self.name}.csv"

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


_FIGHTERS = Names("fighters, with / between them", limits.MAX_FOES)
_LEADER = Names(f"a fighter, or {STRONGEST}", if_blank=STRONGEST)
_POINTS = ("pt", "pts", "point", "points", "vp")

NAME = Figure("name", Names("a name"), "What the square is called.")
KIND = Figure("kind", _AWord(KINDS), "What happens there.", ("type",))
LOG_POSE_CARDS = Figure("log pose", Amount(0, 9), "Log Pose cards that lead there.", ("log pose cards",))

CHARACTERS = Figure("characters", _FIGHTERS, "One name for each card.", ("fighters", "cards"), holds=Holds.LIST)
BOSS = Figure("boss", _LEADER, "The character that its mission names.", if_unknown=STRONGEST)
ARE_MARINES = Figure(
    "marines",
    Names(f"some of its characters, {ALL} or {NONE}", limits.MAX_FOES),
    "Who sends the beaten to prison.",
    holds=Holds.LIST,
)

PLAYS_IN = Figure("plays in", _Modes(MODES), "Where it is played.", ("modes",), holds=Holds.LIST)
CAPTAIN = Figure("captain", _LEADER, "Who cannot be recruited by another crew.", ("leader",), if_unknown=STRONGEST)
ALSO = Figure("also", _FIGHTERS, "Members whom the roster puts in another crew.", holds=Holds.LIST)
DRAWN_FROM = Figure("drawn from", Names("a deck of enemies"), "A deck of enemies whose cards are this crew's too.")
SIZE = Figure("size", Whole(1, limits.MAX_MEMBERS), "Characters that it starts with.", units=("members",))
SHIP = Figure("ship", Names("a ship"), "The ship that it sails.")

SQUARE = Figure("square", ASquare(), "Where it is completed.", ("coordinates",))
MISSION_POINTS = Figure(
    "points",
    Whole(0, limits.MAX_POINTS),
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
    Amount(0, limits.MAX_POINTS),
    "For holding it in Battle Crews.",
    ("victory points", "vp"),
    _POINTS,
    is_gain=True,
)
EFFECT = Figure("effect", AnEffect(), "What it does.", ("effects",), holds=Holds.LIST)

SIDE = Figure("side", _AWord(SIDES), "Whether a crew sails it, or the dice move it.")
SPACES = Figure("spaces", Amount(0, limits.MAX_CANNONBALLS), "Cannonballs that fill it.", ("damage spaces",))
LOG_POSE_DRAWS = Figure("log pose", Amount(0, limits.MAX_DRAWS), "Log Pose cards drawn each turn of Story mode.")
REROLLS = Figure("rerolls", Amount(0, limits.MAX_ROUNDS), "Of the direction dice, in a game.")
DODGES = Figure("dodges", Amount(0, limits.MAX_CANNONBALLS), "Cannonballs dodged in a turn.")
CANNONBALLS = Figure("cannonballs", Amount(0, limits.MAX_CANNONBALLS), "Dealt to a ship that it meets.")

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
