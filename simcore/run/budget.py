"""How much to play, with which luck, and where."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self, TypeVar

from simcore.inputs import kinds
from simcore.inputs.errors import InputError, notices
from simcore.inputs.options import Option, Request, option, switch

if TYPE_CHECKING:
    from simcore.run.checkpoints import Checkpoint
    from simcore.run.recall import Recall

DEFAULT_SEED = 1
MAX_GAMES = 10**13
MAX_SEED = 2**64 - 1
MAX_THREADS = 1024
FINEST_PRECISION, COARSEST_PRECISION = 1e-6, 0.25
_FIRST_LOOK = 1000
_WIDEST_MARGIN = 0.98  # of a rate after one game

T = TypeVar("T")


class TooLargeError(InputError):
    """What a solver raises for a case that only sampling can answer."""


def _game_number(text: str) -> int:
    if (game := kinds.COUNT.read(text)) >= MAX_GAMES:
        raise InputError(f"There is no game {game:,}. Games are numbered from 0 to {MAX_GAMES - 1:,}.")
    return game


_AMOUNTS = ("games", "precision", "exact")
GAMES = option("games", kinds.COUNT, "Games to play for each case: 20000, 50k, 1e6.", other_flag="-n", rivals=_AMOUNTS)
PRECISION = option(
    "precision", kinds.FRACTION, "Instead of -n: play until every rate is known to ±P, such as 0.5%.", rivals=_AMOUNTS
)
EXACT = switch("exact", "Work the odds out exactly, instead of playing.", rivals=_AMOUNTS)
SEED = Option("seed", kinds.WHOLE, f"The same seed gives the same luck. By default {DEFAULT_SEED}.", DEFAULT_SEED)
THREADS = option("threads", kinds.WHOLE, "All cores by default. It never changes a result.")
# A scheduler can run code on this computer, so a file that was sent round may not name one.
SCHEDULER = option(
    "scheduler", kinds.text("ADDRESS"), "Play on this Dask cluster: tcp://HOST:8786.", is_in_scenarios=False
)
GAME_NUMBER = Option(
    "game", kinds.Kind("I", _game_number), "Which game of the run with the same options, counting from 0.", 0
)
BUDGET = (GAMES, PRECISION, SEED, THREADS, SCHEDULER)
BUDGET_OR_EXACT = (EXACT, *BUDGET)


def _show_nothing(played: int, expected: int) -> None:
    """Progress, for a caller who does not watch it."""


@dataclass(frozen=True)
class Budget:
    """`games` for each cell, or as many as give every rate a margin of `precision`; by default, the study's number."""

    games: int | None = None
    precision: float | None = None
    seed: int = DEFAULT_SEED
    threads: int | None = None
    progress: Callable[[int, int], None] = _show_nothing  # told the games played and the games expected
    exact: bool = False  # work the odds out instead of playing
    scheduler: str | None = None  # the address of a Dask cluster, to use instead of threads
    checkpoint: "Checkpoint | None" = None
    progress_of_solving: Callable[[int, int], None] = _show_nothing  # told the cases solved, and all the cases
    recall: "Recall | None" = None
    may_stop_early: bool = False  # nobody asked for these `games`, so a case whose verdict is settled may have fewer

    def __post_init__(self) -> None:
        if self.precision is not None and not FINEST_PRECISION <= self.precision <= COARSEST_PRECISION:
            raise InputError(
                f"A precision of {self.precision:g} cannot be used. It must be from {FINEST_PRECISION:.4%} to "
                f"{COARSEST_PRECISION:.0%}, written as 0.005 or 0.5%.",
                option=PRECISION.key,
            )
        _require(GAMES.key, "The number of games", self.games, 1, MAX_GAMES)
        _require(SEED.key, "The seed", self.seed, 0, MAX_SEED)
        _require(THREADS.key, "The number of threads", self.threads, 1, MAX_THREADS)

    @classmethod
    def of(cls, asked: Request) -> Self:
        amount = asked[GAMES], asked[PRECISION]
        return cls(*amount, asked[SEED], asked[THREADS], exact=asked[EXACT], scheduler=asked[SCHEDULER])

    def aside(self, games: int) -> "Budget":
        """For a short run inside a longer task, which shows its own progress."""
        return replace(self, games=games, precision=None, exact=False, progress=_show_nothing)

    def or_games(self, games: int) -> "Budget":
        """This budget, with so many games if it asks for no amount."""
        return self if self.games or self.precision or self.exact else replace(self, games=games, may_stop_early=True)

    def spend(self, work: Callable[["Budget"], T]) -> T:
        """If some case is too large to solve, all of the work is sampled, so that no answer mixes the two."""
        try:
            return work(self)
        except TooLargeError as error:
            if not self.exact:
                raise
            notices.warning(f"{error} So these odds are sampled, and not exact.")
        return work(replace(self, exact=False))


def _require(key: str, what: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise InputError(f"{what} cannot be {value:,}. It must be from {low:,} to {high:,}.", option=key)


def games_for(precision: float) -> int:
    """Enough for any rate that every game counts towards."""
    return math.ceil((_WIDEST_MARGIN / precision) ** 2)


def next_look(games: int) -> int:
    """The count at which a run to a precision next asks whether it has had enough."""
    return max(_FIRST_LOOK, games * 4 // 3)
