"""Chance flows through the chain, round by round, so that healing may lead back to any node and the last round is met.

A node is explored when enough chance first reaches it. So a count that could grow for ever costs only the values that
a fight is not too unlikely to see.
"""

import numpy as np

from islandsim.abilities import MAX_THROWN
from islandsim.exact.scripted.agenda import UNDECIDED, Task, To, Walk, next_task, put_in_order, then
from islandsim.exact.scripted.attacks import go_to_fork, read_roll
from islandsim.exact.scripted.in_force import energies_of
from islandsim.exact.scripted.situations import Chain, Counts, go_to, node_of, row_of, situation_of, take_up, visit
from islandsim.exact.scripted.turns import walk_on
from islandsim.exact.totals import FAINT, NEEDS_ROLL, NEGLIGIBLE, SOLVED, TOO_LARGE, UNFINISHED
from islandsim.fights.deadlock import last_round
from islandsim.fights.match import Match
from islandsim.fights.records import FACES, MAX_ENERGIES, NOBODY
from islandsim.fights.scripts import FIRST_CARD_PLACE
from simcore.jit.bits import each_bit, lowest_bit
from simcore.jit.decorators import inlined, kernel, shared
from simcore.jit.records import Array, Record, stored

_LEAST = NEGLIGIBLE / 100  # a smaller chance is not passed on
_STEPS_A_CALL = 5_000_000  # so that Ctrl-C is noticed
_STEPS_AN_EDGE = 50  # to find it, against one to pass chance along it
_MOST_POOLED = 256
_ENDINGS = MAX_ENERGIES + 1  # for each winner

# By a die's sides and the number of dice: the chance of each total.
_TOTALS = np.zeros((FACES + 1, MAX_THROWN + 1, FACES * MAX_THROWN + 1))
for _sides, _dice in np.ndindex(FACES, MAX_THROWN + 1):
    _chances = np.polynomial.polynomial.polypow([0, *[1 / (_sides + 1)] * (_sides + 1)], _dice)
    _TOTALS[_sides + 1, _dice, : len(_chances)] = _chances


class Flow(Record):
    """How far the solving has got, and what it has found."""

    walk: Walk
    counts: Counts
    steps: int
    wanted_roll: int  # the row for which Python is to work out a roll
    # Places in the queue of nodes that have chance to pass on, which is a ring.
    head: int
    tail: int
    openers: int  # nodes that wait for the next round
    searched: int  # all nodes before this one are explored
    # While a node is explored: the branches of the further throws that its choices lead to, all in one situation.
    pool: Array = stored(np.int64, _MOST_POOLED)
    pooled: int
    pool_situation: int

    rounds: int
    last_round: int
    has_dropped: int
    mean_rounds: float
    undecided: float  # after the last round
    endings: Array = stored(np.float64, (NOBODY + 1) * _ENDINGS)  # by winner, and the energies that they have left
    winners: int  # a bit for each that has an ending


@kernel
def advance(
    match: Match, flow: Flow, chain: Chain, branches: Array, queues: Array, deals: Array, deal_chances: Array
) -> int:
    """Solves on for a while. It starts from the deals, each a pair of hand words, if there are no nodes yet."""
    for deal in range(0 if flow.counts.nodes else len(deals)):
        _arrive(
            flow, chain, queues, _first_node(match, flow, chain, (deals[deal, 0], deals[deal, 1])), deal_chances[deal]
        )
    pause = flow.steps + _STEPS_A_CALL
    while flow.steps < pause and not flow.counts.is_full:
        is_flowing = flow.head != flow.tail or _next_round(flow, chain, queues)
        if not (is_flowing or _may_hide_a_win(flow)):
            return SOLVED
        number = int(queues[0, flow.head % len(chain.nodes)]) if is_flowing else flow.searched
        node = chain.nodes[number]
        if (
            not node.edges
            and (node.chance >= _LEAST or not is_flowing)
            and not _explore(match, flow, chain, branches, number)
        ):
            return TOO_LARGE if flow.counts.is_full else NEEDS_ROLL
        if is_flowing:
            _pass_on(flow, chain, queues, number)
        else:
            flow.searched += 1
    return TOO_LARGE if flow.counts.is_full else UNFINISHED


@inlined
def _may_hide_a_win(flow: Flow) -> bool:
    """To say that a fighter cannot win, even the least likely nodes must be explored."""
    return bool(flow.has_dropped and flow.winners & 0b11 != 0b11 and flow.searched < flow.counts.nodes)


@inlined
def _first_node(match: Match, flow: Flow, chain: Chain, hands: tuple[int, int]) -> int:
    walk = flow.walk
    take_up(match, walk, hands)
    flow.last_round, walk.depth, match.rounds, match.first = last_round(match), 0, 0, walk.usual_first
    for side in range(2):
        match.sides[side].wounds = match.starting_wounds[side]
    then(walk, To.START_FIGHT, 0, 0, 0)
    then(walk, To.PAUSE, 0, 0, 0)
    return node_of(match, walk, chain, flow.counts)


@inlined
def _next_round(flow: Flow, chain: Chain, queues: Array) -> bool:
    """False if no chance is left to play it."""
    flow.rounds += 1
    for opener in range(flow.openers):
        node = chain.nodes[queues[1, opener]]
        if flow.rounds > flow.last_round:
            flow.undecided += node.next_chance
        else:
            flow.mean_rounds += node.next_chance
            node.chance = node.next_chance
            _enqueue(flow, queues, int(queues[1, opener]))
        node.next_chance = 0.0
    flow.openers = 0
    return flow.head != flow.tail


@inlined
def _enqueue(flow: Flow, queues: Array, number: int) -> None:
    queues[0, flow.tail % queues.shape[1]] = number
    flow.tail += 1


@inlined
def _pass_on(flow: Flow, chain: Chain, queues: Array, number: int) -> None:
    node = chain.nodes[number]
    chance, node.chance = node.chance, 0.0
    flow.head += 1
    if chance < _LEAST:
        flow.has_dropped = True
        return
    flow.steps += node.edges
    for edge in range(node.first_edge, node.first_edge + node.edges):
        target, share = int(chain.targets[edge]), chance * chain.shares[edge]
        if target < 0:
            flow.endings[~target] += share
        else:
            _arrive(flow, chain, queues, target, share)


@inlined
def _arrive(flow: Flow, chain: Chain, queues: Array, number: int, chance: float) -> None:
    node = chain.nodes[number]
    if node.opens_round:
        if not node.next_chance:
            queues[1, flow.openers] = number
            flow.openers += 1
        node.next_chance += chance + FAINT
    else:
        if not node.chance:
            _enqueue(flow, queues, number)
        node.chance += chance + FAINT


@shared
def _explore(match: Match, flow: Flow, chain: Chain, branches: Array, number: int) -> bool:
    """Finds the node's edges. False if its roll must be worked out first, or there is no room."""
    walk, counts, node = flow.walk, flow.counts, chain.nodes[number]
    visit(match, walk, chain, number, node.situation)
    task = next_task(walk)
    if task.to == To.ROLL:
        read_roll(match, walk, task.side, task.number)
        flow.wanted_roll = _row_of_roll(match, walk, chain, counts)
        if not chain.first_forks[flow.wanted_roll]:
            return False
        task = Task(To.DRAW_BRANCH.value, task.side, int(chain.first_forks[flow.wanted_roll]) - 1, task.effects)
    outcomes = _outcomes(match, branches, task)
    counts.is_full |= counts.edges + outcomes + _MOST_POOLED > len(chain.targets)
    node.first_edge, flow.pooled = counts.edges, 0
    for outcome in range(0 if counts.is_full else outcomes):
        if outcome:
            go_to(match, walk, chain, number, node.situation)
        walk.depth = older = walk.depth - 1
        chance = _let_happen(match, walk, branches, task, outcome)
        if chance:
            put_in_order(walk, older)
            walk_on(match, walk, branches)
            if not (task.to == To.DRAW_BRANCH.value and _joins_pool(match, flow, chain, branches, chance)):
                _add_edge(match, flow, chain, number, chance)
    for each in range(0 if counts.is_full else flow.pooled):
        branch = branches[flow.pool[each]]
        chance, branch.pooled = branch.pooled, 0.0
        go_to(match, walk, chain, number, flow.pool_situation)
        then(walk, To.FOLLOW_BRANCH, task.side, flow.pool[each], 0)
        walk_on(match, walk, branches)
        _add_edge(match, flow, chain, number, chance)
    flow.steps += _STEPS_AN_EDGE * (outcomes + flow.pooled)
    node.edges = counts.edges - node.first_edge
    return not counts.is_full


@inlined
def _joins_pool(match: Match, flow: Flow, chain: Chain, branches: Array, chance: float) -> bool:
    """Spares a reroll its own node. Whichever dice were rerolled, each damage is then followed only once."""
    walk = flow.walk
    if walk.winner != UNDECIDED or next_task(walk).to != To.DRAW_BRANCH.value:
        return False
    fork = next_task(walk).number
    walk.depth -= 1
    situation = situation_of(match, walk, chain, flow.counts)
    walk.depth += 1
    if (flow.pooled and situation != flow.pool_situation) or flow.pooled + branches[fork].fork_size > _MOST_POOLED:
        return False
    flow.pool_situation = situation
    for number in range(fork, fork + branches[fork].fork_size):
        twin = number + branches[number].twin
        if not branches[twin].pooled:
            flow.pool[flow.pooled] = twin
            flow.pooled += 1
        branches[twin].pooled += chance * branches[number].chance + FAINT
    return True


@inlined
def _row_of_roll(match: Match, walk: Walk, chain: Chain, counts: Counts) -> int:
    """All that its plan follows from. No situation starts with a word below 0."""
    roll, words, at = walk.roll, chain.words, int(chain.row_starts[counts.rows])
    words[at] = ~(roll.side | roll.more_dice << 1 | roll.pips << 16)
    at += 1
    for side in range(2):
        kit, memory = match.effects.kits[side], match.effects.memories[side]
        words[at], words[at + 1], words[at + 2] = roll.sure[side], roll.offered[side], roll.watching[side]
        varying = (words[at] | words[at + 1] | words[at + 2]) & (memory.running | -1 << FIRST_CARD_PLACE)
        at += 3
        for place in each_bit(varying):
            words[at] = place | int(kit.effects[place].slot) << 8 | int(memory.traces[place].strength) << 24
            at += 1
    return row_of(chain, counts, at)


@inlined
def _outcomes(match: Match, branches: Array, task: Task) -> int:
    """How many ways there are to go on from a node with this task."""
    if task.to == To.DRAW_BRANCH:
        return int(branches[task.number].fork_size)
    if task.to == To.THROW_AMOUNT:
        effect = match.effects.kits[task.side].effects[lowest_bit(task.effects)]
        return int(effect.dice) * (int(effect.sides) - 1) + 1
    return 2 if task.effects else 1


@inlined
def _let_happen(match: Match, walk: Walk, branches: Array, task: Task, outcome: int) -> float:
    """Puts one of them on the agenda, and gives its chance."""
    to, side, number, effects = task
    if to == To.DRAW_BRANCH:
        then(walk, To.FOLLOW_BRANCH, side, number + outcome, 0)
        return float(branches[number + outcome].chance)
    if to == To.OPEN_ROUND:
        then(walk, To.BEGIN_ROUND, 0, 0, 0)
    if not effects:
        return 1.0
    effect = match.effects.kits[side].effects[lowest_bit(effects)]
    if to == To.THROW_AMOUNT:
        total = int(effect.dice) + outcome
        then(walk, To.ACT, side, number + total, effects)
        return float(_TOTALS[effect.sides, effect.dice, total])
    if to == To.TRY_OFFER:
        offer = branches[number >> 1]
        go_to_fork(walk, branches, number & 1, (number >> 1) + int(offer.taken if outcome else offer.wasted))
    else:
        if outcome:
            then(walk, To.DO, side, 0, effects)
        if number > 1:
            then(walk, To.TRY_RULE, side, number - 1, effects)
    chance = 0.0
    for total in range(FACES * effect.chance_dice + 1):
        chance += _TOTALS[FACES, effect.chance_dice, total] * (effect.totals >> total & 1 == outcome)
    return chance


@inlined
def _target(match: Match, flow: Flow, chain: Chain) -> int:
    winner = flow.walk.winner
    if winner == UNDECIDED:
        return node_of(match, flow.walk, chain, flow.counts)
    ending = winner * _ENDINGS + (0 if winner == NOBODY else energies_of(match, winner) - match.sides[winner].wounds)
    flow.endings[ending] += FAINT
    flow.winners |= 1 << winner
    return ~ending


@shared
def _add_edge(match: Match, flow: Flow, chain: Chain, number: int, chance: float) -> None:
    """To where the walk has got. Branches are in order of damage, so those that lead to one place mostly meet."""
    counts, target = flow.counts, _target(match, flow, chain)
    if counts.edges == chain.nodes[number].first_edge or chain.targets[counts.edges - 1] != target:
        chain.targets[counts.edges] = target
        counts.edges += 1
    chain.shares[counts.edges - 1] += chance
