"""One pair of forms: the room that `flow.py` needs for it, its starts, and the rolls that it asks for."""

import itertools
import math
import threading
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from islandsim.abilities import Test
from islandsim.exact.deals import Deals, can_reach_limit, deals_of, pairs_of
from islandsim.exact.scripted.agenda import Branch
from islandsim.exact.scripted.flow import Flow, advance
from islandsim.exact.scripted.plans import Plan, plan_of
from islandsim.exact.scripted.roll_tree import MOST_EFFORT, packed_tree
from islandsim.exact.scripted.situations import Chain, Node
from islandsim.exact.totals import (
    COLUMNS,
    ENDS,
    ENERGIES_LEFT,
    MANY_ROUNDS,
    MANY_THROWS,
    NEEDS_ROLL,
    NEGLIGIBLE,
    OUT_OF_ROUNDS,
    ROUNDS,
    SOLVED,
    TOO_LARGE,
    too_large,
)
from islandsim.fights.match import Match
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import ANY_WEAKNESS, FIRST_ROUND, NOBODY, WEAKNESSES
from simcore.jit.records import Array
from simcore.run.tally import copy_of

# Each takes a few seconds to reach, and together they take half a gigabyte.
_MOST_NODES, _MOST_EDGES, _MOST_STEPS = 2**22, 2**24, 2 * 10**9
_MOST_ROWS, _MOST_WORDS, _MOST_CELLS, _MOST_BRANCHES = 2**18, 2**23, 2**27, 2**18
_EFFORT_A_PLAN = 200  # to read it, as `MOST_EFFORT` counts
_SLACK = 8  # players reach only a small part of the states that their cards allow
_MANY_STATES = "its abilities and cards can stand in too many ways, for fighters with so many energies"


class ScriptedDuel:
    """One that is plainly too large is refused at once."""

    def __init__(self, match: Match, numbers: tuple[int, int]) -> None:
        self._match, self._numbers = match, numbers
        self._duel, fighters = match.pairing.duels[duel_of(*numbers)], match.pairing.fighters
        self._forms = [fighter.forms[number] for fighter, number in zip(fighters, numbers, strict=True)]
        scripts = [fighter.scripts[number] for fighter, number in zip(fighters, numbers, strict=True)]
        self._effects: list[Array] = [np.asarray(script.effects)[: script.length] for script in scripts]
        of_cards = np.asarray(match.card_scripts)["effects"][: match.card_count].ravel()
        self._conditions: Array = np.concatenate([each["conditions"] for each in (*self._effects, of_cards)]).ravel()
        self._cells = math.prod((self._duel.out_at + 1).tolist())
        stages = math.prod(each.stages for each in self._deals([form.weaknesses for form in self._forms]))
        if self._cells * stages > _SLACK * _MOST_NODES:
            raise too_large(_MANY_STATES)

    def totals(self, stop: threading.Event | None) -> Array:
        starts = list(itertools.product(set(self._duel.first.tolist()), *map(self._weaknesses, range(2))))
        return np.mean([self._solve(first, weaknesses, stop) for first, *weaknesses in starts], axis=0)  # type: ignore[no-any-return]

    def _deals(self, weaknesses: Sequence[int]) -> list[Deals]:
        return [deals_of(self._match, side, form, weaknesses[1 - side]) for side, form in enumerate(self._forms)]

    def _named(self, *tests: Test) -> list[int]:
        return self._conditions["number"][np.isin(self._conditions["test"], tests)].tolist()  # type: ignore[no-any-return]

    def _weaknesses(self, side: int) -> Iterator[int]:
        """An unknown one is drawn here only if a condition asks for it. The deals allow for it otherwise."""
        if self._forms[side].weaknesses == ANY_WEAKNESS and self._named(Test.WEAKNESS):
            yield from (1 << bit for bit in range(len(WEAKNESSES)))
        else:
            yield self._forms[side].weaknesses

    def _solve(self, first: int, weaknesses: Sequence[int], stop: threading.Event | None) -> Array:
        match, flow, deals = copy_of(self._match), Flow.new(), self._deals(weaknesses)
        walk = flow.walk
        walk.usual_first, walk.counts_cards = first, can_reach_limit(match, deals)
        rounds = [named + 1 for named in self._named(Test.IN_ROUND, Test.FROM_ROUND)]
        walk.last_named_round = max(rounds, default=match.rules.weakness_window == FIRST_ROUND)
        for side, effects in enumerate(self._effects):
            match.sides[side].form, match.sides[side].weaknesses = self._numbers[side], weaknesses[side]
            walk.limited[side] = sum(1 << np.flatnonzero(effects["per_fight"] | effects["per_round"]))
        chain, queues, hands = self._chain(), np.empty((2, _MOST_NODES), np.int32), pairs_of(deals)
        rolls = _Rolls()
        while (status := advance(match, flow, chain, rolls.branches, queues, *hands)) != SOLVED:
            if status == TOO_LARGE or flow.steps > _MOST_STEPS:
                raise too_large(_MANY_STATES if status == TOO_LARGE else MANY_ROUNDS)
            if status == NEEDS_ROLL:
                chain.first_forks[flow.wanted_roll] = 1 + rolls.first_fork(plan_of(match, walk))
            if stop and stop.is_set():
                raise KeyboardInterrupt
        return _totals(flow, match.rules.round_limit)

    def _chain(self) -> Chain:
        rows = min(_MOST_ROWS, _MOST_CELLS // self._cells)
        return Chain(
            words=np.empty(_MOST_WORDS, np.int64),
            row_starts=np.zeros(rows + 1, np.int64),
            slots=np.zeros(2 * rows, np.int32),
            node_at=np.zeros(rows * self._cells, np.int32),
            nodes=Node.array(_MOST_NODES),
            targets=np.empty(_MOST_EDGES, np.int32),
            shares=np.zeros(_MOST_EDGES),
            first_forks=np.zeros(rows, np.int32),
        )


class _Rolls:
    """Those that one chain has asked for."""

    def __init__(self) -> None:
        self.branches, self._used, self._effort = Branch.array(_MOST_BRANCHES), 0, 0
        self._first_forks: dict[Plan, int] = {}

    def first_fork(self, plan: Plan) -> int:
        self._effort += _EFFORT_A_PLAN
        if plan not in self._first_forks:
            tree, effort = packed_tree(plan)
            start, self._used, self._effort = self._used, self._used + len(tree), self._effort + effort
            if self._used > len(self.branches):
                raise too_large(MANY_THROWS)
            self.branches[start : self._used], self._first_forks[plan] = tree, start
        if self._effort > 2 * MOST_EFFORT:
            raise too_large(MANY_THROWS)
        return self._first_forks[plan]


def _totals(flow: Flow, round_limit: Any) -> Array:
    endings, totals = flow.endings.reshape(NOBODY + 1, -1), np.zeros(COLUMNS)
    undecided = flow.undecided if flow.undecided >= NEGLIGIBLE else 0.0
    totals[ENDS : ENDS + NOBODY + 1] = endings.sum(axis=1)
    totals[ENERGIES_LEFT : ENERGIES_LEFT + 2] = endings[:NOBODY] @ np.arange(endings.shape[1])
    totals[ENDS + NOBODY] += undecided
    totals[ROUNDS], totals[OUT_OF_ROUNDS] = flow.mean_rounds, undecided * (flow.last_round == round_limit)
    return totals
