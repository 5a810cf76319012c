"""The table as every pirate sees it. This, and nothing else of a game, is shown to the bots."""

from collections.abc import Sequence

import numpy as np

from bentosim.rules import MAX_PLAYERS, MOST_MEAT, MOST_TOKENS, Powers, Rules
from bentosim.table.plates import ALL_PILES, MEAT, Piles, Plate, Prices, count, just, piles_on, tokens_in
from simcore.jit.bits import either
from simcore.jit.decorators import inlined
from simcore.jit.records import Array, Record, stored

GRAB, EAT, STEAL_LEFT, STEAL_RIGHT, BLOCK_LEFT, BLOCK_RIGHT, POSE = range(7)
ORDINARY_ACTIONS = 6
LEFT, RIGHT, BAG = range(3)  # the two sides, and the third place where Zoro may look


class Table(Record):
    plates: Sequence[Plate] = stored(Plate, MAX_PLAYERS)
    boxes: Sequence[Plate] = stored(Plate, MAX_PLAYERS)
    prices: Prices
    rules: Rules
    powers: Powers  # each field holds a count for every seat
    bonus_points: Array = stored(np.int64, MAX_PLAYERS)  # the character's own, and those that SPECIALs have scored
    neighbours: Array = stored(np.uint8, MAX_PLAYERS, 2)
    players: int
    round_number: int
    bag_size: int
    tracker: int
    tracker_start: int
    attacks: int

    # Sets of seats, and hands, as `seats.py` packs them.
    everyone: int
    ready: int
    frozen_left: int
    frozen_right: int
    asleep_left: int
    asleep_right: int
    left_hands: int  # as they were last shown
    right_hands: int


@inlined
def neighbour(table: Table, seat: int, side: int) -> int:
    return int(np.int64(table.neighbours[seat, side]))


@inlined
def favourite(seat: int) -> int:
    return seat


@inlined
def is_enough_meat(table: Table, tokens: float) -> bool:
    return tokens >= table.rules.meat_minimum


@inlined
def edible(table: Table, plate: Plate, favourites: int) -> Piles:
    """Any pile may be eaten, but meat only if it makes the minimum with the favourites that join it."""
    enough_meat = is_enough_meat(table, count(plate, MEAT) + favourites)
    return piles_on(plate) & either(enough_meat, ALL_PILES, ~just(MEAT))


@inlined
def points(table: Table, plate: Plate, piles: Piles) -> int:
    meat = either(piles & just(MEAT), count(plate, MEAT), 0)
    return tokens_in(plate, piles & ~just(MEAT)) * table.rules.food_points + meat * table.rules.meat_points


@inlined
def score(table: Table, seat: int) -> int:
    return points(table, table.boxes[seat], ALL_PILES) + int(table.bonus_points[seat])


@inlined
def temptation(table: Table, seat: int) -> int:
    """Luffy attacks those who have the most of this."""
    if table.rules.luffy_attacks == MOST_MEAT:
        return count(table.plates[seat], MEAT)
    return tokens_in(table.plates[seat], ALL_PILES) if table.rules.luffy_attacks == MOST_TOKENS else score(table, seat)


@inlined
def is_last_call(table: Table) -> bool:
    return table.attacks == table.rules.attacks - 1
