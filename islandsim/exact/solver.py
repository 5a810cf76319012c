"""The entry from the studies: from a packed match to the mean of each column of its `FightRow`."""

import threading

import numpy as np

from islandsim.exact.dice_fight import Victim, size_up, solve_dice_fight
from islandsim.exact.duels import CardDuel
from islandsim.exact.refusals import too_large
from islandsim.exact.rolls import MOST_POOLS
from islandsim.exact.totals import COLUMNS, ENDS, NEGLIGIBLE, OUT_OF_ROUNDS, SOLVED, means
from islandsim.kernel.match import Match
from islandsim.kernel.records import NOBODY
from simcore.run.tally import copy_of


class FightSolver:
    def check(self, packed: Match) -> None:
        _prepared(packed)

    def __call__(self, packed: Match, stop: threading.Event | None = None) -> list[float]:
        (match, pools, card_duels), totals = _prepared(packed), np.zeros(COLUMNS)
        if not card_duels and solve_dice_fight(match, np.empty(pools), Victim.array(2), totals) != SOLVED:
            raise too_large("it goes on for too many rounds")
        for duel in card_duels:
            totals += duel.totals(stop)
        if totals[OUT_OF_ROUNDS] < NEGLIGIBLE:
            totals[[ENDS + NOBODY, OUT_OF_ROUNDS]] -= totals[OUT_OF_ROUNDS]
        return means(totals)


def _prepared(packed: Match) -> tuple[Match, int, list[CardDuel]]:
    """A copy to work in, the pools of its largest roll, and its duels if there are cards to play."""
    match = copy_of(packed)
    largest, together = size_up(match)
    if together > MOST_POOLS:
        raise too_large("its dice can fall in too many ways")
    has_cards = match.hand_sizes.any() and match.rules.cards_per_fight
    return match, largest, list(CardDuel.all_of(match)) if has_cards else []


solve_fight = FightSolver()
