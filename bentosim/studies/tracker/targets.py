"""What a designer asks of the Luffy Tracker: a length of game, few empty bags, and the groups on the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bentosim.rules import MAX_PLAYERS, MIN_PLAYERS
from simcore.inputs.errors import InputError, OptionName
from simcore.words import listed

MAX_BAG = 0.05  # of games that may end on an empty bag, which cuts everyone's last meal
SECONDS_PER_ROUND = 30.0  # a stand-in: the rulebook gives no time
LEEWAY = 0.15  # about a single length, since one step of the tracker can add a third to a game
_LARGEST = 10_000

Band = tuple[int, ...]  # player counts that share one start on the board


class Span(NamedTuple):
    """A range of lengths. A single length is one whose ends are equal."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def with_leeway(self) -> "Span":
        return self if self.low < self.high else Span(self.low * (1 - LEEWAY), self.high * (1 + LEEWAY))

    def __str__(self) -> str:
        return " to ".join(dict.fromkeys(f"{round(end, 2):g}" for end in self))


@dataclass(frozen=True)
class Targets:
    rounds: Span | None = None
    minutes: Span | None = None
    seconds_per_round: float | None = None
    max_bag: float = MAX_BAG

    def __post_init__(self) -> None:
        amounts = {
            "target_rounds": self.rounds or (),
            "target_minutes": self.minutes or (),
            "seconds_per_round": (self.pace,),
        }
        for option, ends in amounts.items():
            if wrong := [end for end in ends if not 0 < end <= _LARGEST]:
                raise InputError(
                    OptionName(option), f" cannot be {wrong[0]:g}. It must be above 0, and {_LARGEST:,} at most."
                )
        if not 0 <= self.max_bag <= 1:
            raise InputError(
                OptionName("max_bag"), f" cannot be {self.max_bag:g}. It is a share of the games, such as 5% or 0.05."
            )

    @property
    def pace(self) -> float:
        return SECONDS_PER_ROUND if self.seconds_per_round is None else self.seconds_per_round

    @property
    def is_timed(self) -> bool:
        return self.minutes is not None or self.seconds_per_round is not None

    @property
    def length(self) -> Span | None:
        """In rounds, if one was asked for."""
        return Span(*(60 * end / self.pace for end in self.minutes)) if self.minutes else self.rounds

    @property
    def bag_limit(self) -> str:
        return f"{100 * self.max_bag:g}%"

    def assumed(self) -> list[str]:
        if not self.minutes or self.seconds_per_round is not None:
            return []
        return [
            f"A round takes {self.pace:g} seconds. The rulebook gives no time: time a few rounds, and give "
            "--seconds-per-round."
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "target_rounds": self.rounds,
            "target_minutes": self.minutes,
            "seconds_per_round": self.pace if self.is_timed else None,
            "max_bag": self.max_bag,
        }


def bands_of(players: Sequence[int], asked: Sequence[Band]) -> list[Band]:
    """The rows of the board, for the player counts that are studied. A count in no band has a row of its own."""
    named = [count for band in asked for count in band]
    if strays := [count for count in named if not MIN_PLAYERS <= count <= MAX_PLAYERS]:
        raise InputError(
            OptionName("bands"), f" names {strays[0]} players. Bento Panic is for {MIN_PLAYERS} to {MAX_PLAYERS}."
        )
    if twice := sorted({count for count in named if named.count(count) > 1}):
        raise InputError(
            OptionName("bands"), f" names {listed(twice)} players twice. Write each once, as in 3-4,5,6-7,8-9."
        )
    bands = [tuple(count for count in band if count in players) for band in asked]
    return sorted([*filter(None, bands), *((count,) for count in players if count not in named)])


def band_name(band: Band) -> str:
    if len(band) > 1 and band == tuple(range(band[0], band[-1] + 1)):
        return f"{band[0]}-{band[-1]}"
    return ",".join(map(str, band))
