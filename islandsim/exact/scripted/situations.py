"""The nodes of the chain. A node is a pair of wounds in a situation: all else that the rest of the fight depends on.

A situation is kept as a row of words, and each different row only once.
"""

from typing import NamedTuple

import numpy as np

from islandsim.exact.card_steps import duel_on
from islandsim.exact.scripted.agenda import MOST_TASKS, UNDECIDED, To, Walk, next_task
from islandsim.exact.states import dealt_card, lay_out, remembered, restore
from islandsim.fights.kits import hand_place_of, lay_out_effects
from islandsim.fights.match import DEALT, Match
from islandsim.fights.scripts import FIRST_CARD_PLACE, KIT_SIZE, Memory
from simcore.jit.bits import each_bit, high_product, never_negative, wrapping_product
from simcore.jit.decorators import inlined, shared
from simcore.jit.records import Array, Record, stored

LONGEST_ROW = 16 + 2 * KIT_SIZE + 2 * MOST_TASKS
_SCATTER = 0x2545F4914F6CDD1D
_BITS = 12  # of each small number that shares a word
_SMALL = 2**_BITS - 1
_ANY_CARD_PLACE = -1 << FIRST_CARD_PLACE


class Node(Record):
    _whole = np.int32

    situation: int = stored(np.int64)
    wounds: Array = stored(np.int16, 2)
    first_edge: int
    edges: int  # none, until it is explored
    opens_round: int
    chance: float  # that has arrived, and is yet to be passed on
    next_chance: float  # that waits for the next round


class Counts(Record):
    """How much of each array is in use."""

    rows: int
    nodes: int
    edges: int
    is_full: int
    latest_row: int  # the outcomes of a roll mostly lead to one situation, so that one is tried first


class Chain(NamedTuple):
    """The arrays that Python allocates. Only the parts that are reached take up memory."""

    words: Array
    row_starts: Array
    slots: Array  # a hash table of each row's number, from 1
    node_at: Array  # flat, by situation and the wounds of each side: the node's number, from 1
    nodes: Array
    targets: Array  # by edge: a node, or an ending as `~place`
    shares: Array  # and its chance
    first_forks: Array  # by the row of what bears on a roll; from 1


@shared
def node_of(match: Match, walk: Walk, chain: Chain, counts: Counts) -> int:
    """The number of the node at which the walk has stopped."""
    situation = situation_of(match, walk, chain, counts)
    out_at, wounds = duel_on(match).out_at, (match.sides[0].wounds, match.sides[1].wounds)
    place = (situation * (out_at[0] + 1) + wounds[0]) * (out_at[1] + 1) + wounds[1]
    if not chain.node_at[place]:
        if counts.nodes == len(chain.nodes):
            counts.is_full = True
            return 0
        node = chain.nodes[counts.nodes]
        node.situation, node.opens_round = situation, next_task(walk).to == To.OPEN_ROUND
        node.wounds[0], node.wounds[1] = wounds
        chain.node_at[place] = counts.nodes = counts.nodes + 1
    return int(chain.node_at[place]) - 1


@shared
def situation_of(match: Match, walk: Walk, chain: Chain, counts: Counts) -> int:
    return row_of(chain, counts, _write(match, walk, chain.words, chain.row_starts[counts.rows]))


@shared
def row_of(chain: Chain, counts: Counts, end: int) -> int:
    """The number of the row that has been written after the last one, up to `end`. It is kept if it is new."""
    words, starts, scattered = chain.words, chain.row_starts, 0
    start = starts[counts.rows]
    if counts.rows and _is_row(chain, counts.latest_row, start, end):
        return counts.latest_row
    for place in range(start, end):
        scattered = wrapping_product(scattered ^ scattered >> 29 ^ words[place], _SCATTER)
    slot = high_product(scattered, len(chain.slots))
    while chain.slots[slot]:
        counts.latest_row = int(chain.slots[slot]) - 1
        if _is_row(chain, counts.latest_row, start, end):
            return counts.latest_row
        slot = slot + 1 if slot + 1 < len(chain.slots) else 0
    if counts.rows + 1 == len(starts) or end + LONGEST_ROW > len(words):
        counts.is_full = True
        return 0
    chain.slots[slot] = counts.rows = counts.rows + 1
    starts[counts.rows] = end
    return counts.rows - 1


@inlined
def _is_row(chain: Chain, row: int, start: int, end: int) -> bool:
    kept = never_negative(chain.row_starts[row])
    difference = chain.row_starts[row + 1] - kept - (end - start)
    for place in range(0 if difference else end - start):
        difference |= chain.words[kept + place] ^ chain.words[never_negative(start) + place]
    return not difference


@inlined
def _packed(a: int, b: int, c: int, d: int, e: int) -> int:
    return int(a) | int(b) << _BITS | int(c) << 2 * _BITS | int(d) << 3 * _BITS | int(e) << 4 * _BITS


@inlined
def _unpacked(word: int) -> tuple[int, int, int, int, int]:
    return (
        word & _SMALL,
        word >> _BITS & _SMALL,
        word >> 2 * _BITS & _SMALL,
        word >> 3 * _BITS & _SMALL,
        word >> 4 * _BITS,
    )


@inlined
def _traced(walk: Walk, memory: Memory, side: int) -> int:
    """The effects whose traces may hold anything."""
    return int(walk.limited[side] | memory.running | memory.waiting)


@inlined
def _write(match: Match, walk: Walk, words: Array, at: int) -> int:
    """Gives where the row ends."""
    rounds = min(match.rounds, walk.last_named_round + (match.rounds - walk.last_named_round) % walk.cycle)
    words[at] = _packed(match.first, rounds, walk.has_hit, walk.is_falling, walk.depth)
    words[at + 1], words[at + 2] = _side_word(match, walk, 0), _side_word(match, walk, 1)
    at += 3
    for side in range(2):
        memory = match.effects.memories[side]
        words[at] = _packed(memory.tokens, memory.poison, memory.skips, memory.again, memory.is_attacking_again)
        words[at + 1], words[at + 2], words[at + 3] = memory.running, memory.waiting, walk.in_play[side]
        at += 4
        for place in each_bit(_traced(walk, memory, side)):
            trace = memory.traces[place]
            words[at] = _packed(trace.strength, trace.rounds, trace.wait_rounds, trace.uses, trace.uses_this_round)
            at += 1
    for task in range(walk.depth):
        words[at + 2 * task], words[at + 2 * task + 1] = walk.tasks[task, 0], walk.tasks[task, 1]
    return at + 2 * walk.depth


@inlined
def _side_word(match: Match, walk: Walk, side: int) -> int:
    matter = match.hands[0].held | match.hands[1].held | match.sides[0].weakened | match.sides[1].weakened != 0
    word = remembered(match, walk.counts_cards, side, matter)
    for place in each_bit(_lingering(match, walk, side) if match.hand_sizes[side] == DEALT else 0):
        word |= dealt_card(match, side, place)
    return word


@inlined
def _lingering(match: Match, walk: Walk, side: int) -> int:
    """The places in the hand of the cards that are spent, but still have effects on the table."""
    memory, places = match.effects.memories[side], 0
    for place in each_bit((walk.in_play[side] | memory.running | memory.waiting) & _ANY_CARD_PLACE):
        places |= 1 << hand_place_of(place)
    return places


@inlined
def visit(match: Match, walk: Walk, chain: Chain, number: int, situation: int) -> None:
    """Like `go_to`, from a node at which the fighters may hold other cards."""
    go_to(match, walk, chain, number, situation)
    at = chain.row_starts[situation]
    sides = chain.words[at + 1], chain.words[at + 2]
    if match.has_scripted_cards or sides[0] != walk.laid_out[0] or sides[1] != walk.laid_out[1]:
        take_up(match, walk, sides)
        go_to(match, walk, chain, number, situation)


@shared
def take_up(match: Match, walk: Walk, sides: tuple[int, int]) -> None:
    """Lays out the hands, and the kits that go with them. Nothing is remembered afterwards."""
    with_spent = sides[0] | _lingering(match, walk, 0), sides[1] | _lingering(match, walk, 1)
    for side in range(2):
        _forget(walk, match.effects.memories[side], side)
        walk.laid_out[side] = sides[side]
    if match.has_scripted_cards:
        lay_out(match, with_spent)
    lay_out_effects(match, match.pairing, duel_on(match))
    lay_out(match, sides)  # how far a careful player looks ahead depends on the kits


@inlined
def _forget(walk: Walk, memory: Memory, side: int) -> None:
    for place in each_bit(_traced(walk, memory, side)):
        trace = memory.traces[place]
        trace.strength = trace.rounds = trace.wait_rounds = trace.uses = trace.uses_this_round = 0


@shared
def go_to(match: Match, walk: Walk, chain: Chain, number: int, situation: int) -> None:
    """Puts the table and the walk as they are in this situation, with the wounds of this node."""
    node, words, at = chain.nodes[number], chain.words, int(chain.row_starts[situation])
    match.first, match.rounds, walk.has_hit, walk.is_falling, walk.depth = _unpacked(words[at])
    sides, at = (words[at + 1], words[at + 2]), at + 3
    for side in range(2):
        memory = match.effects.memories[side]
        _forget(walk, memory, side)
        memory.tokens, memory.poison, memory.skips, memory.again, memory.is_attacking_again = _unpacked(words[at])
        memory.running, memory.waiting, walk.in_play[side] = words[at + 1], words[at + 2], words[at + 3]
        at += 4
        for place in each_bit(_traced(walk, memory, side)):
            trace = memory.traces[place]
            trace.strength, trace.rounds, trace.wait_rounds, trace.uses, trace.uses_this_round = _unpacked(words[at])
            at += 1
    for task in range(walk.depth):
        walk.tasks[task, 0], walk.tasks[task, 1] = words[at + 2 * task], words[at + 2 * task + 1]
    restore(match, sides, (int(node.wounds[0]), int(node.wounds[1])))
    walk.winner = UNDECIDED
