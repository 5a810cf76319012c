"""How much to play, with which luck, and where."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.running.checkpoints import Checkpoint

DEFAULT_SEED = 1
MAX_GAMES = 10**13
MAX_SEED = 2**64 - 1
MAX_THREADS = 1024
FINEST_PRECISION, COARSEST_PRECISION = 1e-6, 0.25
_FIRST_LOOK = 1000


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

    def __post_init__(self) -> None:
        if self.games is not None and self.precision is not None:
            raise InputError("Give a number of games or a precision, not both.")
        if self.exact and (self.games is not None or self.precision is not None):
            raise InputError("Exact odds play no games, so --exact takes neither -n nor --precision.")
        if self.precision is not None and not FINEST_PRECISION <= self.precision <= COARSEST_PRECISION:
            raise InputError(
                f"A precision of {self.precision:g} cannot be used. It must be from {FINEST_PRECISION:.4%} to "
                f"{COARSEST_PRECISION:.0%}, written as 0.005 or 0.5%."
            )
        _require("The number of games", self.games, 1, MAX_GAMES)
        check_seed(self.seed)
        _require("The number of threads", self.threads, 1, MAX_THREADS)

    def aside(self, games: int) -> "Budget":
        """For a short run inside a longer task, which shows its own progress."""
        return replace(self, games=games, precision=None, exact=False, progress=_show_nothing)

    def or_games(self, games: int) -> "Budget":
        """This budget, with so many games if it asks for no amount."""
        return self if self.games or self.precision or self.exact else replace(self, games=games)


def check_seed(seed: int) -> None:
    _require("The seed", seed, 0, MAX_SEED)


def _require(what: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise InputError(f"{what} cannot be {value:,}. It must be from {low:,} to {high:,}.")


def next_look(games: int) -> int:
    """The count at which a run to a precision next asks whether it has had enough."""
    return max(_FIRST_LOOK, games * 4 // 3)
