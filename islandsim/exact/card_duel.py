"""One pair of forms with cards and plain abilities: the room that `card_fight.py` needs for it, and its starts."""

import math
import threading

import numpy as np

from islandsim.exact.card_fight import KEPT_ROLLS, Roll, advance
from islandsim.exact.deals import can_reach_limit, deals_of, pairs_of
from islandsim.exact.rolls import MOST_POOLS
from islandsim.exact.states import Progress, State, Workspace
from islandsim.exact.totals import COLUMNS, MANY_THROWS, NEGLIGIBLE, TOO_LARGE, TOO_LONG, UNFINISHED
from islandsim.fights.match import Match
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import ANY_WEAKNESS, FACES, FIRST_ROUND, Form
from simcore.jit.records import Array
from simcore.run.budget import TooLargeError

_MOST_CELLS = 2**26  # a gigabyte of tables, of which only those that are reached take up memory
_MOST_STATES = 2**20
_MOST_STEPS = 10**10
_SLACK = 8  # players reach only a small part of the states that their cards allow
_MANY_CARDS = "it has too many different cards for fighters with so many energies"


class CardDuel:
    """One pair of forms with cards, and the arrays to solve it in. One that is plainly too large is refused at once."""

    def __init__(self, match: Match, numbers: tuple[int, int]) -> None:
        self._match, self._numbers = match, numbers
        self._duel = match.pairing.duels[duel_of(*numbers)]
        forms = [match.pairing.fighters[side].forms[numbers[side]] for side in range(2)]
        self._deals = [deals_of(match, side, forms[side], forms[1 - side].weaknesses) for side in range(2)]
        self._pools, self._damages = map(max, *map(_roll_size, forms, [each.most_dice for each in self._deals]))
        self._cells = math.prod(self._duel.out_at.tolist())
        # No fight has more rounds that change anything. If each round changes something with at least this chance,
        # then by Chernoff's bound the chance of reaching the round limit is negligible.
        changes = sum(self._duel.out_at.tolist()) + sum(each.most_delay + 1 for each in self._deals)
        self._least_change = 2 * (changes - math.log(NEGLIGIBLE)) / int(match.rules.round_limit)
        if self._pools > MOST_POOLS:
            raise TooLargeError(MANY_THROWS)
        self._states(counts_rounds=self._least_change > 1)

    def totals(self, stop: threading.Event | None) -> Array:
        firsts, totals = sorted(set(self._duel.first.tolist())), np.zeros(COLUMNS)
        for first in firsts:
            for counts_rounds in (self._least_change > 1, True):
                if (solved := self._solve(first, stop, counts_rounds)) is not None:
                    totals += solved
                    break
        return totals / len(firsts)

    def _solve(self, first: int, stop: threading.Event | None, counts_rounds: bool) -> Array | None:
        """None if rounds must be counted after all."""
        match, progress, work = self._match, Progress.new(), self._workspace(self._states(counts_rounds))
        match.first, progress.duel = first, duel_of(*self._numbers)
        progress.counts_rounds, progress.counts_cards = counts_rounds, can_reach_limit(match, self._deals)
        progress.least_change = 0.0 if counts_rounds else self._least_change
        for side, number in zip(match.sides, self._numbers, strict=True):
            side.form, side.weaknesses = number, ANY_WEAKNESS
        (deals, chances), totals = pairs_of(self._deals), np.zeros(COLUMNS)
        while (status := advance(match, progress, work, deals, chances, totals)) == UNFINISHED:
            if stop and stop.is_set():
                raise KeyboardInterrupt
        if status == TOO_LARGE:
            raise TooLargeError(_MANY_CARDS)
        return None if status == TOO_LONG else totals

    def _states(self, counts_rounds: bool) -> int:
        """How many card states to make room for."""
        rules, states = self._match.rules, math.prod(each.stages for each in self._deals) + 1
        most = min(_MOST_STATES, _MOST_CELLS // self._cells, _MOST_STEPS // (self._cells * self._damages))
        if states > _SLACK * most:
            raise TooLargeError(_MANY_CARDS)
        states *= int(rules.round_limit) + 1 if counts_rounds else 1 + int(rules.weakness_window == FIRST_ROUND)
        if counts_rounds and states > _SLACK * most:
            raise TooLargeError(f"with cards, it may last until the round limit of {rules.round_limit:,}")
        return min(states, most)

    def _workspace(self, states: int) -> Workspace:
        return Workspace(
            State.array(states),
            slots=np.zeros(2 * states, np.int32),
            tables=np.zeros(2 * states * self._cells),
            rolls=Roll.array(KEPT_ROLLS),
            damages=np.empty((KEPT_ROLLS, self._damages), np.int64),
            chances=np.empty((KEPT_ROLLS, self._damages)),
            pools=np.empty(self._pools),
            targets=np.empty((2, self._damages), np.int64),
            shares=np.empty((2, self._damages)),
            endings=np.zeros((2, COLUMNS)),
        )


def _roll_size(form: Form, boost_dice: int) -> tuple[int, int]:
    """The most pools and the most different damages of this form's rolls, whatever cards and the enemy do."""
    abilities: Array = np.asarray(form.abilities)
    dice = int(form.attack + abilities["more_dice"].sum()) + boost_dice
    worths = {0, 1, *abilities["damage"].ravel().tolist()}
    levels = min(len(worths), FACES)
    return math.comb(dice + levels, levels), dice * max(worths) + 1
