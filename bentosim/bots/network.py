"""The network that `expert` adds to the weighing bot: two hidden layers, from a seat's sight to its hunches.

A hunch adds to the appeal of each pair of hands, and to the weights by which piles are picked in that round. So the
weights remain a bot's habits, which a designer can read and edit, and the network fits them to the table.
"""

from collections.abc import Sequence

import numpy as np

from bentosim.bots.lanes import nth_float, odds_of, set_nth_float
from bentosim.bots.records import Bot, Scratch
from bentosim.bots.sight import Actions, Glance, PowerSight, RuleSight, SeatSight, Sight, TableSight, see_table
from bentosim.bots.weighing import OPTIONS
from bentosim.bots.weights import FIRST_PICK, PICK_WEIGHTS
from bentosim.rules import MAX_CHARACTERS, MAX_PLAYERS
from bentosim.table.seats import each
from bentosim.table.view import LEFT, RIGHT, Table, neighbour
from simcore.jit.decorators import inlined, shared
from simcore.jit.matrices import Matrix, Singles, add_product, clear_row, copy_row, keep_where_positive, matrix
from simcore.jit.records import Array, Record, gap_after, stored

PICK_SCALE = 3.0  # those weights are larger than the appeals
NEAR, SEEN = 3, 5  # seats: oneself, the left and the right neighbour, and then the seat beyond each


class FirstLayer(Singles):
    units: Array = stored(np.float32, 128)


class SecondLayer(Singles):
    units: Array = stored(np.float32, 96)


class Hunch(Singles):
    hands: Array = stored(np.float32, OPTIONS)
    picks: Array = stored(np.float32, PICK_WEIGHTS)
    outlook: float  # how much better the seat stands than `prospects` guesses. Only training uses it
    spare: float  # makes whole vectors


class Network(Singles):
    from_rules: Matrix = matrix(RuleSight, FirstLayer)
    from_table: Matrix = matrix(TableSight, FirstLayer)
    from_powers: Sequence[Matrix] = matrix(PowerSight, FirstLayer, SEEN)
    from_near: Sequence[Matrix] = matrix(SeatSight, FirstLayer, NEAR)
    from_far: Sequence[Matrix] = matrix(Glance, FirstLayer, SEEN - NEAR)
    to_second: Matrix = matrix(FirstLayer, SecondLayer)
    to_hunch: Matrix = matrix(SecondLayer, Hunch)


class _Thoughts(Singles):
    first: Sequence[FirstLayer] = stored(FirstLayer, MAX_PLAYERS)
    second: Sequence[SecondLayer] = stored(SecondLayer, MAX_PLAYERS)
    hunches: Sequence[Hunch] = stored(Hunch, MAX_PLAYERS)
    seen: Sight


class Thoughts(_Thoughts):
    """Of one round, by seat."""

    gap: Array = gap_after(_Thoughts)


class Mind(Record):
    """What the networks at a table keep through a game."""

    settled: Sequence[FirstLayer] = stored(FirstLayer, MAX_PLAYERS)  # the part of each first layer that never changes
    rules: RuleSight
    characters: Sequence[PowerSight] = stored(PowerSight, MAX_CHARACTERS)
    powers: Sequence[PowerSight] = stored(PowerSight, MAX_PLAYERS)  # of those who are seated
    habits: Sequence[Actions] = stored(Actions, MAX_PLAYERS)
    seats: int  # those whose bot has a network


@inlined
def seat_seen(table: Table, seat: int, place: int) -> int:
    """The seat at one of the `SEEN` places."""
    if not place:
        return seat
    side = LEFT if place % 2 else RIGHT
    return neighbour(table, seat if place < NEAR else neighbour(table, seat, side), side)


@shared
def think(
    table: Table, bots: Sequence[Bot], networks: Sequence[Network], mind: Mind, thoughts: Thoughts, scratch: Scratch
) -> None:
    """Gives each bot with a network its hunches for the round. `summarise_table` must have come first.

    Each matrix serves all seats before the next is touched, since only one fits the processor's nearest cache.
    """
    seen, first, second, hunches = thoughts.seen, thoughts.first, thoughts.second, thoughts.hunches
    if not scratch.rounds_seen:
        _settle(table, bots, networks, mind)
    see_table(table, scratch, mind.powers, mind.habits, seen)
    for seat in each(mind.seats):
        network = networks[bots[seat].network]
        copy_row(first[seat], mind.settled[seat])
        add_product(first[seat], seen.table, network.from_table)
        for place in range(NEAR, SEEN):
            add_product(first[seat], seen.seats[seat_seen(table, seat, place)].glance, network.from_far[place - NEAR])
    for place in range(NEAR):
        for seat in each(mind.seats):
            network = networks[bots[seat].network]
            add_product(first[seat], seen.seats[seat_seen(table, seat, place)], network.from_near[place])
    for seat in each(mind.seats):
        keep_where_positive(first[seat], first[seat])
        clear_row(second[seat])
        add_product(second[seat], first[seat], networks[bots[seat].network].to_second)
    for seat in each(mind.seats):
        keep_where_positive(second[seat], second[seat])
        clear_row(hunches[seat])
        add_product(hunches[seat], second[seat], networks[bots[seat].network].to_hunch)
    for seat in each(mind.seats):
        _heed(scratch, seat, bots[seat], hunches[seat])


@inlined
def _settle(table: Table, bots: Sequence[Bot], networks: Sequence[Network], mind: Mind) -> None:
    for seat in each(mind.seats):
        network = networks[bots[seat].network]
        clear_row(mind.settled[seat])
        add_product(mind.settled[seat], mind.rules, network.from_rules)
        for place in range(SEEN):
            add_product(mind.settled[seat], mind.powers[seat_seen(table, seat, place)], network.from_powers[place])


@inlined
def _heed(scratch: Scratch, seat: int, bot: Bot, hunch: Hunch) -> None:
    for option in range(OPTIONS):
        scratch.hunch_odds[option, seat] = odds_of(bot.trust * hunch.hands[option])
    for weight in range(PICK_WEIGHTS):
        own = nth_float(bot.weights, FIRST_PICK + weight)
        set_nth_float(scratch.picks[seat], weight, own + PICK_SCALE * bot.trust * hunch.picks[weight])
