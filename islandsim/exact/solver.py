"""The entry from the studies: from a packed match to the exact mean of each column of its `FightRow`.

`dice_fight.py` solves a fight of plain abilities without cards. Any other is taken apart here into its pairs of forms.
A fight that would take too long or too much memory is refused.
"""

import itertools
import threading
from collections.abc import Iterator

import numpy as np

from islandsim.exact.card_duel import CardDuel
from islandsim.exact.deals import deals_of
from islandsim.exact.dice_fight import Defender, count_pools, solve_dice_fight
from islandsim.exact.rolls import MOST_POOLS
from islandsim.exact.scripted.duel import ScriptedDuel
from islandsim.exact.totals import (
    COLUMNS,
    ENDS,
    MANY_ROUNDS,
    MANY_THROWS,
    NEGLIGIBLE,
    OUT_OF_ROUNDS,
    SOLVED,
    means,
    too_large,
)
from islandsim.fights.match import Match
from islandsim.fights.records import (
    ANY_WEAKNESS,
    FACES,
    NOBODY,
)
from simcore.run.tally import copy_of

Duels = list[tuple[CardDuel | ScriptedDuel, float]]  # each with its chance


class FightSolver:
    def check(self, packed: Match) -> None:
        """Raises a `TooLargeError` if the fight is plainly too large, without solving it."""
        _prepared(packed)

    def __call__(self, packed: Match, stop: threading.Event | None = None) -> list[float]:
        """The exact mean of each column of the match's `FightRow`. Setting `stop` interrupts the work."""
        (match, pools, duels), totals = _prepared(packed), np.zeros(COLUMNS)
        if not duels and solve_dice_fight(match, np.empty(pools), Defender.array(2), totals) != SOLVED:
            raise too_large(MANY_ROUNDS)
        for duel, chance in duels:
            totals += chance * duel.totals(stop)
        if totals[OUT_OF_ROUNDS] < NEGLIGIBLE:
            totals[[ENDS + NOBODY, OUT_OF_ROUNDS]] -= totals[OUT_OF_ROUNDS]
        return means(totals)


def _prepared(packed: Match) -> tuple[Match, int, Duels]:
    """A copy to work in, the pools of its largest roll, and its duels unless plain dice are all there is to it."""
    match = copy_of(packed)
    largest, together = count_pools(match)
    if together > MOST_POOLS:
        raise too_large(MANY_THROWS)
    has_cards = bool(match.hand_sizes.any() and match.rules.cards_per_fight)
    return match, largest, list(_duels(match, has_cards)) if has_cards or match.pairing.is_scripted else []


def _duels(match: Match, has_cards: bool) -> Iterator[tuple[CardDuel | ScriptedDuel, float]]:
    faces = [np.bincount(row).tolist() for row in match.pairing.form_on_die]
    for (form, count), (other, other_count) in itertools.product(*map(enumerate, faces)):
        if count and other_count:
            is_plain = has_cards and not _is_scripted(match, 0, form) and not _is_scripted(match, 1, other)
            yield (CardDuel if is_plain else ScriptedDuel)(match, (form, other)), count * other_count / FACES**2


def _is_scripted(match: Match, side: int, form: int) -> bool:
    fighter = match.pairing.fighters[side]
    if fighter.scripts[form].is_scripted:
        return True
    return bool(match.has_scripted_cards and deals_of(match, side, fighter.forms[form], ANY_WEAKNESS).scripted_cards)


solve_fight = FightSolver()
