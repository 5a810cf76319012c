"""The games of the last answer, kept for the next, so that only the cells that an edit touches are played again."""

from collections.abc import Hashable, Sequence
from typing import Any

from simcore.run.tally import Tally

Amount = tuple[int | None, float | None]  # the games or the precision that a run is asked for


class Recall:
    """A cell is known by all that decides its games. What one whole answer did not use is forgotten."""

    def __init__(self) -> None:
        self.takes_any = False  # for a first look, which may show more games than it asks for
        self._kept: dict[Hashable, dict[Hashable, Any]] = {}  # by cell, then by the amount that was asked for
        self._used: set[Hashable] = set()

    def __len__(self) -> int:
        return len(self._kept)

    def games(self, cell: Hashable, amount: Amount, sure: int) -> Tally | None:
        """Those of a run to the same amount, or else the most that are among the `sure` games of such a run."""
        kept = self._of(cell)
        if same := kept.get(amount):
            return same  # type: ignore[no-any-return]
        fitting = [each for each in kept.values() if isinstance(each, Tally) and (self.takes_any or each.games <= sure)]
        return max(fitting, key=lambda each: each.games, default=None)

    def keep_games(self, cell: Hashable, amount: Amount, tally: Tally) -> None:
        self._of(cell)[amount if amount[1] else (tally.games, None)] = tally

    def odds(self, cell: Hashable) -> Sequence[Sequence[float]] | None:
        return self._of(cell).get(None)

    def keep_odds(self, cell: Hashable, means: Sequence[Sequence[float]]) -> None:
        self._of(cell)[None] = means

    def forget_the_unused(self) -> None:
        self._kept, self._used = {cell: self._kept[cell] for cell in self._used}, set()

    def start_again(self) -> None:
        """For an answer that is given up. What it alone played is dropped, unless the next one uses it."""
        self._used = set()

    def _of(self, cell: Hashable) -> dict[Hashable, Any]:
        self._used.add(cell)
        return self._kept.setdefault(cell, {})
