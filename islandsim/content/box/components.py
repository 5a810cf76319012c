"""What the box holds, with the figures now in force. Squares are numbered line by line, from 0 for A-1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from islandsim.content.roster import Form
from islandsim.modes.rules import LINES, NUMBERS

KINDS = ("island", "base", "prison", "colosseum", "empty")  # of square. The prison is a Marine base too
MARINES = "Marines"  # the deck of enemies that a Marine ship draws from


def coordinates(square: int) -> str:
    return f"{LINES[square // NUMBERS]}-{square % NUMBERS + 1}"


@dataclass(frozen=True)
class Foes:
    """The character cards of one island, or of one deck of enemies. A fighter may be on several cards."""

    fighters: Sequence[str] = ()
    boss: str | None = None  # its first card, if the fighter is on several
    marines: frozenset[str] = frozenset()  # to lose to one is to go to prison
    is_assumed: bool = False


@dataclass(frozen=True)
class Square:
    name: str
    kind: str
    log_pose: int  # cards that lead here
    foes: Foes


@dataclass(frozen=True)
class Effect:
    """Of a token or an event."""

    move_to: int | None = None  # a square or `ROLLED`, in place of the crew's next move
    cannonballs: int = 0
    draws: int = 0
    points: int = 0  # gained or lost; only Battle Crews has points
    davy_back: bool = False  # sail to another crew and challenge it; only in Battle Crews
    fight: str | None = None  # one card of this deck of enemies


@dataclass(frozen=True)
class Token:
    name: str
    in_story: int  # copies
    in_battle: int
    points: int  # to the crew that holds it
    effect: Effect


@dataclass(frozen=True)
class Event:
    name: str
    in_story: int  # copies
    in_battle: int
    effect: Effect


@dataclass(frozen=True)
class Mission:
    name: str
    square: int
    points: int


@dataclass(frozen=True)
class Ship:
    name: str
    spaces: int  # for cannonballs
    log_pose: int  # cards drawn each turn
    rerolls: int  # of the direction dice, in a game
    dodges: int  # cannonballs, in a turn
    cannonballs: int  # dealt to a ship that it meets


@dataclass(frozen=True)
class Crew:
    name: str
    members: Sequence[str]  # the captain first, and any copies last; at least `size` of them
    size: int  # if there are more members, so many are drawn for each game
    copies: int  # of the members, so many only stand in for cards that are not known
    ship: Ship
    deck: str | None = None  # of enemies, whose cards are this crew's too
    from_deck: tuple[str, ...] = ()  # those of the members that it has only from there
    keeps_captain: bool = True  # or else all are drawn, and the first of them leads


@dataclass(frozen=True)
class Box:
    board: Sequence[Square]  # by square
    enemy_decks: Mapping[str, Foes]  # in order of name; it has `MARINES`
    missions: Sequence[Mission]  # like all below, in order of name
    tokens: Sequence[Token]
    events: Sequence[Event]
    marine_ships: Sequence[Ship]
    crews: Sequence[Crew]  # that play Battle Crews; there may be none
    story_crews: tuple[Crew, Crew]  # before and in the New World. Each has `size` members, who match place by place
    fighters: Mapping[str, Sequence[Form]]  # all who are named above, in order of name
