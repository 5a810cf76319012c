"""The entry from the studies: from a packed match to the mean of each column of its `FightRow`."""

import threading

import numpy as np

from islandsim.exact.dice_fight import Victim, size_up, solve_dice_fight
from islandsim.exact.refusals import too_large
from islandsim.exact.rolls import MOST_POOLS
from islandsim.exact.totals import COLUMNS, SOLVED, means
from islandsim.kernel.match import Match
from simcore.tally import copy_of


class FightSolver:
    def check(self, packed: Match) -> None:
        _prepared(packed)

    def __call__(self, packed: Match, stop: threading.Event | None = None) -> list[float]:
        (match, pools), totals = _prepared(packed), np.zeros(COLUMNS)
        if solve_dice_fight(match, np.empty(pools), Victim.array(2), totals) != SOLVED:
            raise too_large("it goes on for too many rounds")
        return means(totals)


def _prepared(packed: Match) -> tuple[Match, int]:
    """A copy to work in, and the pools of its largest roll."""
    match = copy_of(packed)
    if match.hand_sizes.any():
        raise too_large("it has cards")
    largest, together = size_up(match)
    if together > MOST_POOLS:
        raise too_large("its dice can fall in too many ways")
    return match, largest


solve_fight = FightSolver()
