"""The entry from the studies: from a packed match to the exact mean of each column of its `FightRow`.

A fight is taken apart into duels, one for each pair of forms. `dice_fight.py` solves all those of plain abilities
without cards, `card_fight.py` one with plain cards, and `scripted/` any other. One that would take too long is refused.
"""

import contextlib
import itertools
import threading
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from islandsim.exact.card_duel import CardDuel
from islandsim.exact.deals import deals_of
from islandsim.exact.dice_fight import Defender, count_pools, solve_dice_fight
from islandsim.exact.rolls import MOST_POOLS
from islandsim.exact.scripted.duel import ScriptedDuel
from islandsim.exact.totals import COLUMNS, ENDS, MANY_ROUNDS, MANY_THROWS, NEGLIGIBLE, OUT_OF_ROUNDS, SOLVED, means
from islandsim.fights.match import Match
from islandsim.fights.records import ANY_WEAKNESS, FACES, NOBODY
from simcore.run.budget import TooLargeError
from simcore.run.tally import copy_of

Duels = list[tuple[CardDuel | ScriptedDuel, float]]  # each with its chance


@dataclass(frozen=True)
class FightSolver:
    title: str = "A fight"  # for a refusal

    def check(self, packed: Match) -> float:
        """Refuses a fight that is plainly too large. Otherwise gives the share of the limits that scripts may take."""
        with self._naming_it():
            _, _, duels = _prepared(packed)
        return max((duel.size for duel, _ in duels if isinstance(duel, ScriptedDuel)), default=0.0)

    def __call__(self, packed: Match, stop: threading.Event | None = None) -> list[float]:
        """The exact mean of each column of the match's `FightRow`. Setting `stop` interrupts the work."""
        with self._naming_it():
            (match, pools, duels), totals = _prepared(packed), np.zeros(COLUMNS)
            if pools and solve_dice_fight(match, np.empty(pools), Defender.array(2), totals) != SOLVED:
                raise TooLargeError(MANY_ROUNDS)
            for duel, chance in duels:
                totals += chance * duel.totals(stop)
        if totals[OUT_OF_ROUNDS] < NEGLIGIBLE:
            totals[[ENDS + NOBODY, OUT_OF_ROUNDS]] -= totals[OUT_OF_ROUNDS]
        return means(totals)

    @contextlib.contextmanager
    def _naming_it(self) -> Iterator[None]:
        try:
            yield
        except TooLargeError as error:
            raise TooLargeError(f"{self.title} is too large to work out exactly: {error}.") from None


def _prepared(packed: Match) -> tuple[Match, int, Duels]:
    """A copy to work in, the pools that `dice_fight.py` needs if it has a part, and the other duels."""
    match = copy_of(packed)
    largest, together = count_pools(match)
    if together > MOST_POOLS:
        raise TooLargeError(MANY_THROWS)
    if match.hand_sizes.any() and match.rules.cards_per_fight:
        return match, 0, list(_duels(match, has_cards=True))
    return match, largest, list(_duels(match, has_cards=False)) if match.pairing.is_scripted else []


def _duels(match: Match, has_cards: bool) -> Iterator[tuple[CardDuel | ScriptedDuel, float]]:
    faces = [np.bincount(row).tolist() for row in match.pairing.form_on_die]
    for (form, count), (other, other_count) in itertools.product(*map(enumerate, faces)):
        if chance := count * other_count / FACES**2:
            if _is_scripted(match, 0, form) or _is_scripted(match, 1, other):
                yield ScriptedDuel(match, (form, other)), chance
            elif has_cards:
                yield CardDuel(match, (form, other)), chance


def _is_scripted(match: Match, side: int, form: int) -> bool:
    fighter = match.pairing.fighters[side]
    if fighter.scripts[form].is_scripted:
        return True
    return bool(match.has_scripted_cards and deals_of(match, side, fighter.forms[form], ANY_WEAKNESS).has_scripts)


solve_fight = FightSolver()
