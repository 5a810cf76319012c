"""The weighing bot's smaller choices: where to look, and which pile to take or eat, by its worth to the bot itself."""

from typing import Any

import numpy as np

from bentosim.bots.chance import is_among, learn_from_pick, weigh_up
from bentosim.bots.features import better_pile, meat_meal
from bentosim.bots.lanes import most
from bentosim.bots.records import MARGIN, PICKS, Bot, Mind, School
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
def look(table: Table, seat: int, bot: Bot, mind: Mind, school: School | None, luck: Stream) -> int:
    _see_places(mind, MARGIN + seat)
    chosen, teaches = weigh_up(bot, mind, bot.weights.look, mind.look, _PLACES, luck)
    if school is not None and teaches:
        learn_from_pick(mind, school.lessons[seat].look, mind.look, _PLACES, chosen)
    return chosen


@vectorised
def _see_places(mind: Mind, me: int) -> None:
    glances: Any = mind.glances
    seen: Any = mind.look
    for side, away in ((LEFT, 1), (RIGHT, -1)):
        seen.loot[side] = glances.best_pile[me + away]
        seen.coveted[side] = glances.feast[LEFT + RIGHT - side][me + away]
        seen.scuffle[side] = glances.feast[LEFT + RIGHT - side][me + 2 * away]
    seen.at_bag[BAG], seen.at_bag_at_ending[BAG], seen.at_bag_at_stake[BAG] = 1, mind.ending, glances.best_pile[me]


@shared
def loot(table: Table, seat: int, bot: Bot, mind: Mind, school: School | None, luck: Stream, plate: Plate) -> int:
    piles, mine, own = piles_on(plate), table.plates[seat], favourite(seat)
    if count_bits(piles) == 1:
        return lowest_bit(piles)
    posing = at(doing(table.left_hands & table.right_hands, POSE), seat)
    eating = at(doing(table.left_hands | table.right_hands, EAT), seat) > 0
    boxing = posing * at(table.powers.piles_per_eater, seat) > 0
    taxing = posing * at(table.powers.tokens_per_grab, seat) > 0
    _see_loot(table, mind, plate, mine, own, just(own), largest(mine, ALL_FOODS & ~just(own)), eating, boxing, taxing)
    chosen, teaches = weigh_up(bot, mind, bot.weights.loot, mind.loot, piles, luck)
    if school is not None and teaches:
        learn_from_pick(mind, school.lessons[seat].loot, mind.loot, piles, chosen)
    return chosen


@vectorised
def _see_loot(
    table: Table,
    mind: Mind,
    plate: Plate,
    mine: Plate,
    own: int,
    own_pile: Piles,
    my_food: int,
    eating: bool,
    boxing: bool,
    taxing: bool,
) -> None:
    seen, is_own, keeping = mind.loot, is_among(own_pile), np.logical_not(boxing)
    my_meat, favourites = mine.counts[MEAT] * 1.0, mine.counts[own]  # as a float, since a sum of bytes would wrap
    my_meal = better_pile(mind, my_food, meat_meal(table, my_meat, favourites))
    short_of_meat = np.logical_not(is_enough_meat(table, my_meat + plate.counts[MEAT] + favourites))
    seen.worth = worth = _worths(mind, plate)
    seen.merges = merges = _worths(mind, mine) * keeping
    seen.meat = _IS_MEAT
    seen.favourite = worth * is_own * keeping
    seen.short_meat = short_meat = worth * _IS_MEAT * short_of_meat * keeping
    gain = most(worth + merges - my_meal, 0.0) * (short_meat == 0)
    seen.meal = (worth * is_own + gain * is_among(~own_pile)) * eating
    seen.luffy = worth * _IS_MEAT * mind.luffy * keeping
    seen.boxed, seen.boxed_meat, seen.by_the_token = worth * boxing, _IS_MEAT * boxing, worth * taxing


@inlined
def victim(table: Table, seat: int, mind: Mind) -> int:
    on_left = _best_worth(mind, table.plates[neighbour(table, seat, LEFT)])
    return LEFT if on_left >= _best_worth(mind, table.plates[neighbour(table, seat, RIGHT)]) else RIGHT


@inlined
def _best_worth(mind: Mind, plate: Plate) -> float:
    return better_pile(mind, largest(plate, ALL_FOODS), count(plate, MEAT))


@shared
def meal(
    table: Table,
    seat: int,
    bot: Bot,
    mind: Mind,
    school: School | None,
    luck: Stream,
    allowed: Piles,
    favourites: Piles,
) -> int:
    if count_bits(allowed) == 1:
        return lowest_bit(allowed)
    coveted = just(favourite(neighbour(table, seat, LEFT))) | just(favourite(neighbour(table, seat, RIGHT)))
    _see_meals(mind, table.plates[seat], favourites, coveted)
    chosen, teaches = weigh_up(bot, mind, bot.weights.meal, mind.meal, allowed, luck)
    if school is not None and teaches:
        learn_from_pick(mind, school.lessons[seat].meal, mind.meal, allowed, chosen)
    return chosen


@vectorised
def _see_meals(mind: Mind, plate: Plate, favourites: Piles, coveted: Piles) -> None:
    seen = mind.meal
    seen.only_favourites = is_among(favourites)
    seen.worth = _worths(mind, plate) * is_among(~favourites)
    seen.meat = _IS_MEAT
    seen.coveted = is_among(coveted)


def _worths(mind: Mind, plate: Plate) -> Any:
    """Of each pile."""
    return plate.counts[:PICKS] * (mind.food_worth * _IS_FOOD + mind.meat_worth * _IS_MEAT)
