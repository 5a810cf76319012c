"""How the two yardstick bots decide. They never change, so that results stay comparable with other programs'.

`random` picks evenly among all that is allowed. `greedy` eats once it has a fair meal, steals when a neighbour has a
large pile, grabs otherwise, and always picks the most points. Both use SPECIAL half of the times that they may.
"""

from bentosim.bots.records import GREEDY, RANDOM, Bot
from bentosim.table.plates import (
    ALL_FOODS,
    EVERYTHING,
    MEAT,
    Piles,
    Plate,
    any_of,
    count,
    just,
    largest,
    piles_on,
    richest,
)
from bentosim.table.view import (
    EAT,
    GRAB,
    LEFT,
    ORDINARY_ACTIONS,
    RIGHT,
    STEAL_LEFT,
    Table,
    favourite,
    is_enough_meat,
    neighbour,
    points,
)
from simcore.jit.bits import count_bits, either, lowest_bit
from simcore.jit.decorators import inlined
from simcore.jit.streams import Stream, below, random_word, split_off

_MEAL_WANTED, _LOOT_WANTED = 3, 4  # tokens


@inlined
def hands(table: Table, seat: int, bot: Bot, luck: Stream) -> tuple[int, int, int]:
    chance = random_word(luck)
    wants_special, coin = chance & 1, chance >> 1 & 1
    if bot.style == GREEDY:
        return _greedy_left_hand(table, seat), _greedy_right_hand(table, seat, coin), wants_special
    left, chance = split_off(chance, ORDINARY_ACTIONS)
    right, chance = split_off(chance, ORDINARY_ACTIONS)
    return left, right, wants_special


@inlined
def _greedy_left_hand(table: Table, seat: int) -> int:
    plate = table.plates[seat]
    favourites = count(plate, favourite(seat))
    meat = count(plate, MEAT) * is_enough_meat(table, count(plate, MEAT) + favourites)
    meal = max(largest(plate, ALL_FOODS & ~just(favourite(seat))), meat) + favourites
    return either(meal >= _MEAL_WANTED, EAT, GRAB)


@inlined
def _greedy_right_hand(table: Table, seat: int, coin: int) -> int:
    on_left = largest(table.plates[neighbour(table, seat, LEFT)], EVERYTHING)
    on_right = largest(table.plates[neighbour(table, seat, RIGHT)], EVERYTHING)
    side = either(on_right + coin > on_left, RIGHT, LEFT)  # the coin tells only in a tie
    return either(max(on_left, on_right) >= _LOOT_WANTED, STEAL_LEFT + side, GRAB)


@inlined
def look(table: Table, seat: int, bot: Bot, luck: Stream) -> int:
    return below(luck, 3)


@inlined
def loot(table: Table, seat: int, bot: Bot, luck: Stream, plate: Plate) -> int:
    return any_of(_candidate_piles(table, bot, plate), luck)


@inlined
def gift(table: Table, seat: int, bot: Bot, luck: Stream) -> int:
    """Every bot but `random` gives the pile that is worth the fewest points."""
    plate = table.plates[seat]
    piles = piles_on(plate)
    cheaper = piles * (bot.style != RANDOM)
    while cheaper:
        piles, cheaper = cheaper, cheaper & ~richest(plate, table.prices, cheaper)
    return any_of(piles, luck)


@inlined
def victim(table: Table, seat: int, bot: Bot, luck: Stream) -> int:
    """The side on which lies the pile that the bot would pick among those of both neighbours."""
    left, right = table.plates[neighbour(table, seat, LEFT)], table.plates[neighbour(table, seat, RIGHT)]
    on_left, on_right = _candidate_piles(table, bot, left), _candidate_piles(table, bot, right)
    if bot.style == GREEDY:
        lead = points(table, left, just(lowest_bit(on_left))) - points(table, right, just(lowest_bit(on_right)))
        if lead:
            return LEFT if lead > 0 else RIGHT
    return LEFT if below(luck, count_bits(on_left) + count_bits(on_right)) < count_bits(on_left) else RIGHT


@inlined
def _candidate_piles(table: Table, bot: Bot, plate: Plate) -> Piles:
    if bot.style == GREEDY:
        return piles_on(plate) & richest(plate, table.prices, EVERYTHING)
    return piles_on(plate)


@inlined
def meal(table: Table, seat: int, bot: Bot, luck: Stream, allowed: Piles, favourites: Piles) -> int:
    if bot.style == GREEDY:
        # The favourites join any meal, so only the other pile tells two meals apart.
        allowed &= richest(table.plates[seat], table.prices, allowed & ~favourites)
    return any_of(allowed, luck)
