"""The weighing bot's smaller choices: where to look, and which pile to take or eat, by its worth to the bot itself."""

from typing import Any

import numpy as np

from bentosim.bots.chance import choose_among, is_among, learn_from_pick
from bentosim.bots.features import better_pile, meat_meal
from bentosim.bots.lanes import most
from bentosim.bots.records import MARGIN, PICKS, Bot, Learning, Scratch
from bentosim.table.plates import ALL_FOODS, MEAT, Piles, Plate, count, just, largest, piles_on
from bentosim.table.seats import at, doing
from bentosim.table.view import BAG, EAT, LEFT, POSE, RIGHT, Table, favourite, is_enough_meat, neighbour
from simcore.jit.bits import count_bits, lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import Stream
from simcore.jit.vectors import vectorised

_PLACES = 1 << LEFT | 1 << RIGHT | 1 << BAG
_IS_MEAT, _IS_FOOD = is_among(just(MEAT)), is_among(ALL_FOODS)


@shared
def look(table: Table, seat: int, bot: Bot, scratch: Scratch, learning: Learning | None, luck: Stream) -> int:
    """`LEFT`, `RIGHT` or `BAG`."""
    _see_places(scratch, MARGIN + seat)
    chosen, learns = choose_among(bot, scratch, scratch.picks[seat].look, scratch.look, _PLACES, luck)
    if learning is not None and learns:
        learn_from_pick(scratch, learning.gradients[seat].look, scratch.look, _PLACES, chosen)
    return chosen


@vectorised
def _see_places(scratch: Scratch, me: int) -> None:
    summaries: Any = scratch.summaries
    seen: Any = scratch.look
    for side, away in ((LEFT, 1), (RIGHT, -1)):
        seen.loot[side] = summaries.best_pile[me + away]
        seen.coveted[side] = summaries.feast[LEFT + RIGHT - side][me + away]
        seen.scuffle[side] = summaries.feast[LEFT + RIGHT - side][me + 2 * away]
    seen.at_bag[BAG], seen.at_bag_at_ending[BAG], seen.at_bag_at_stake[BAG] = 1, scratch.ending, summaries.best_pile[me]


@shared
def loot(
    table: Table, seat: int, bot: Bot, scratch: Scratch, learning: Learning | None, luck: Stream, plate: Plate
) -> int:
    """The pile to take from `plate`, which is not empty."""
    piles, mine, own = piles_on(plate), table.plates[seat], favourite(seat)
    if count_bits(piles) == 1:
        return lowest_bit(piles)
    posing = at(doing(table.left_hands & table.right_hands, POSE), seat)
    eating = at(doing(table.left_hands | table.right_hands, EAT), seat) > 0
    boxing = posing * at(table.powers.piles_per_eater, seat) > 0
    taxing = posing * at(table.powers.tokens_per_grab, seat) > 0
    _see_loot(
        table, scratch, plate, mine, own, just(own), largest(mine, ALL_FOODS & ~just(own)), eating, boxing, taxing
    )
    chosen, learns = choose_among(bot, scratch, scratch.picks[seat].loot, scratch.loot, piles, luck)
    if learning is not None and learns:
        learn_from_pick(scratch, learning.gradients[seat].loot, scratch.loot, piles, chosen)
    return chosen


@vectorised
def _see_loot(
    table: Table,
    scratch: Scratch,
    plate: Plate,
    mine: Plate,
    own: int,
    own_pile: Piles,
    my_food: int,
    eating: bool,
    boxing: bool,
    taxing: bool,
) -> None:
    seen, is_own, keeping = scratch.loot, is_among(own_pile), np.logical_not(boxing)
    my_meat, favourites = mine.counts[MEAT] * 1.0, mine.counts[own]  # as a float, since a sum of bytes would wrap
    my_meal = better_pile(scratch, my_food, meat_meal(table, my_meat, favourites))
    short_of_meat = np.logical_not(is_enough_meat(table, my_meat + plate.counts[MEAT] + favourites))
    seen.worth = worth = _worths(scratch, plate)
    seen.merges = merges = _worths(scratch, mine) * keeping
    seen.meat = _IS_MEAT
    seen.favourite = worth * is_own * keeping
    seen.short_meat = short_meat = worth * _IS_MEAT * short_of_meat * keeping
    gain = most(worth + merges - my_meal, 0.0) * (short_meat == 0)
    seen.meal = (worth * is_own + gain * is_among(~own_pile)) * eating
    seen.luffy = worth * _IS_MEAT * scratch.luffy * keeping
    seen.boxed, seen.boxed_meat, seen.by_the_token = worth * boxing, _IS_MEAT * boxing, worth * taxing


@inlined
def victim(table: Table, seat: int, scratch: Scratch) -> int:
    """The side whose neighbour has the better pile."""
    on_left = _best_worth(scratch, table.plates[neighbour(table, seat, LEFT)])
    return LEFT if on_left >= _best_worth(scratch, table.plates[neighbour(table, seat, RIGHT)]) else RIGHT


@inlined
def _best_worth(scratch: Scratch, plate: Plate) -> float:
    return better_pile(scratch, largest(plate, ALL_FOODS), count(plate, MEAT))


@shared
def meal(
    table: Table,
    seat: int,
    bot: Bot,
    scratch: Scratch,
    learning: Learning | None,
    luck: Stream,
    allowed: Piles,
    favourites: Piles,
) -> int:
    """The pile to eat, of those `allowed`. The `favourites` would join any meal."""
    if count_bits(allowed) == 1:
        return lowest_bit(allowed)
    coveted = just(favourite(neighbour(table, seat, LEFT))) | just(favourite(neighbour(table, seat, RIGHT)))
    _see_meals(scratch, table.plates[seat], favourites, coveted)
    chosen, learns = choose_among(bot, scratch, scratch.picks[seat].meal, scratch.meal, allowed, luck)
    if learning is not None and learns:
        learn_from_pick(scratch, learning.gradients[seat].meal, scratch.meal, allowed, chosen)
    return chosen


@vectorised
def _see_meals(scratch: Scratch, plate: Plate, favourites: Piles, coveted: Piles) -> None:
    seen = scratch.meal
    seen.only_favourites = is_among(favourites)
    seen.worth = _worths(scratch, plate) * is_among(~favourites)
    seen.meat = _IS_MEAT
    seen.coveted = is_among(coveted)


def _worths(scratch: Scratch, plate: Plate) -> Any:
    """Of each pile."""
    return plate.counts[:PICKS] * (scratch.food_worth * _IS_FOOD + scratch.meat_worth * _IS_MEAT)
