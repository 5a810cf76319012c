"""One pair of forms: the room that `flow.py` needs for it, its starts, and the rolls that it asks for."""

import itertools
import math
import mmap
import threading
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import DTypeLike

from islandsim.abilities import Test
from islandsim.exact.deals import Deals, can_reach_limit, deals_of, pairs_of
from islandsim.exact.memories import effects_of, ways_to_stand
from islandsim.exact.scripted.agenda import Branch
from islandsim.exact.scripted.flow import Flow, advance
from islandsim.exact.scripted.plans import Plan, plan_on_table
from islandsim.exact.scripted.roll_tree import MOST_EFFORT, packed_tree
from islandsim.exact.scripted.situations import Chain, Node
from islandsim.exact.scripted.sizes import effort_of_rolls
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
)
from islandsim.fights.match import Match
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import ANY_WEAKNESS, FIRST_ROUND, NOBODY, WEAKNESSES
from islandsim.fights.scripts import Effect
from simcore.jit.records import Array
from simcore.run.budget import TooLargeError
from simcore.run.tally import copy_of

# Each takes a few seconds to reach, and together they take half a gigabyte.
_MOST_NODES, _MOST_EDGES, _MOST_STEPS = 2**22, 2**24, 2 * 10**9
_MOST_ROWS, _MOST_WORDS, _MOST_CELLS, _MOST_BRANCHES = 2**18, 2**23, 2**27, 2**18
_EFFORT_A_PLAN = 50  # to read it, as `MOST_EFFORT` counts
_NODES_A_ROUND, _STAGES_A_NODE = 4, 40  # players reach only a small part of the stages that their cards allow
_MANY_STATES = "its abilities and cards can stand in too many ways, for fighters with so many energies"


class ScriptedDuel:
    """One that is plainly too large is refused at once. Its `size` is the share of the limits that it may take."""

    def __init__(self, match: Match, numbers: tuple[int, int]) -> None:
        self._match, self._numbers, pairing = match, numbers, match.pairing
        self._duel, fighters = pairing.duels[duel_of(*numbers)], pairing.fighters
        self._forms = [fighter.forms[number] for fighter, number in zip(fighters, numbers, strict=True)]
        scripts = [fighter.scripts[number] for fighter, number in zip(fighters, numbers, strict=True)]
        self._effects = [effects_of(script) for script in scripts]
        of_cards = map(effects_of, match.card_scripts[: match.card_count * match.has_scripted_cards])
        self._conditions = np.frombuffer(b"".join((*self._effects, *of_cards)), Effect.dtype)["conditions"].ravel()
        rounds = [named + 1 for named in self._named(Test.IN_ROUND, Test.FROM_ROUND)]
        self._cycle = math.lcm(*self._named(Test.EVERY_NTH_ROUND))
        self._last_named_round = max(rounds, default=int(match.rules.weakness_window == FIRST_ROUND or self._cycle > 1))
        self._cells = math.prod((self._duel.out_at + 1).tolist())
        deals = self._deals([form.weaknesses for form in self._forms])
        self.size = max(self._nodes(deals, [int(each.tokens.sum()) for each in scripts]), self._throws(deals))

    def totals(self, stop: threading.Event | None) -> Array:
        starts = list(itertools.product(set(self._duel.first.tolist()), *map(self._weaknesses, range(2))))
        totals: Array = np.mean([self._solve(first, weaknesses, stop) for first, *weaknesses in starts], axis=0)
        return totals

    def _nodes(self, deals: Sequence[Deals], tokens: Sequence[int]) -> float:
        situations = math.prod(map(ways_to_stand, self._effects, tokens)) * (
            max(1, self._last_named_round) + self._cycle - 1
        )
        stages = math.prod(each.stages for each in deals)
        nodes = self._cells * situations * (_NODES_A_ROUND + stages // _STAGES_A_NODE)
        if nodes > _MOST_NODES:
            raise TooLargeError(_MANY_STATES)
        return nodes / _MOST_NODES

    def _throws(self, deals: Sequence[Deals]) -> float:
        effort = 0
        for own, enemys in (0, 1), (1, 0):
            figures = int(self._forms[own].attack), int(self._forms[enemys].defence), deals[own].most_dice
            effort += effort_of_rolls(*figures, self._effects[own], self._effects[enemys])
        if effort > MOST_EFFORT:
            raise TooLargeError(MANY_THROWS)
        return effort / MOST_EFFORT

    def _deals(self, weaknesses: Sequence[int]) -> list[Deals]:
        return [deals_of(self._match, side, form, weaknesses[1 - side]) for side, form in enumerate(self._forms)]

    def _named(self, *tests: Test) -> list[int]:
        return [number for test, number in self._conditions[["test", "number"]].tolist() if test in tests]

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
        walk.last_named_round, walk.cycle = self._last_named_round, self._cycle
        for side, player in enumerate(match.sides):
            player.form, player.weaknesses = self._numbers[side], weaknesses[side]
            effects = np.frombuffer(self._effects[side], Effect.dtype)
            walk.limited[side] = sum(1 << np.flatnonzero(effects["per_fight"] | effects["per_round"]))
        chain, queues, hands = self._chain(), _room(2 * _MOST_NODES, np.int32).reshape(2, -1), pairs_of(deals)
        rolls = _Rolls()
        while (status := advance(match, flow, chain, rolls.branches, queues, *hands)) != SOLVED:
            if status == TOO_LARGE or flow.steps > _MOST_STEPS:
                raise TooLargeError(_MANY_STATES if status == TOO_LARGE else MANY_ROUNDS)
            if status == NEEDS_ROLL:
                chain.first_forks[flow.wanted_roll] = 1 + rolls.first_fork(plan_on_table(match, walk.roll))
            if stop and stop.is_set():
                raise KeyboardInterrupt
        return _totals(flow, match.rules.round_limit)

    def _chain(self) -> Chain:
        rows = min(_MOST_ROWS, _MOST_CELLS // self._cells)
        return Chain(
            words=_room(_MOST_WORDS, np.int64),
            row_starts=_room(rows + 1, np.int64),
            slots=_room(2 * rows, np.int32),
            node_at=_room(rows * self._cells, np.int32),
            nodes=_room(_MOST_NODES, Node.dtype),
            targets=_room(_MOST_EDGES, np.int32),
            shares=_room(_MOST_EDGES, np.float64),
            first_forks=_room(rows, np.int32),
        )


class _Rolls:
    """Those that one chain has asked for."""

    def __init__(self) -> None:
        self.branches, self._used, self._effort = _room(_MOST_BRANCHES, Branch.dtype), 0, 0
        self._first_forks: dict[Plan, int] = {}

    def first_fork(self, plan: Plan) -> int:
        self._effort += _EFFORT_A_PLAN
        if plan not in self._first_forks:
            tree, effort = packed_tree(plan)
            start, self._used, self._effort = self._used, self._used + len(tree), self._effort + effort
            if self._used > len(self.branches):
                raise TooLargeError(MANY_THROWS)
            self.branches[start : self._used], self._first_forks[plan] = tree, start
        if self._effort > 2 * MOST_EFFORT:
            raise TooLargeError(MANY_THROWS)
        return self._first_forks[plan]


def _room(length: int, dtype: DTypeLike) -> Array:
    """Zeros. NumPy's own would come in pages of 2 MB, and clearing those takes longer than solving a small fight."""
    return np.frombuffer(mmap.mmap(-1, length * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY), dtype)


def _totals(flow: Flow, round_limit: int) -> Array:
    endings, totals = flow.endings.reshape(NOBODY + 1, -1), np.zeros(COLUMNS)
    undecided = flow.undecided if flow.undecided >= NEGLIGIBLE else 0.0
    totals[ENDS : ENDS + NOBODY + 1] = endings.sum(axis=1)
    totals[ENERGIES_LEFT : ENERGIES_LEFT + 2] = endings[:NOBODY] @ np.arange(endings.shape[1])
    totals[ENDS + NOBODY] += undecided
    totals[ROUNDS], totals[OUT_OF_ROUNDS] = flow.mean_rounds, undecided * (flow.last_round == round_limit)
    return totals
