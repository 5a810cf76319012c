"""Sizing up the table as a round begins: every plate, every power, and how near Luffy and the end are."""

from typing import Any, cast

import numpy as np

from bentosim.bots.bot import MARGIN, Mind, Stock
from bentosim.bots.lanes import ABREAST, abreast, fields, most, set_lane
from bentosim.kernel.plates import (
    ALL_FOODS,
    ALL_PILES,
    FOODS,
    JUICY,
    MEAT,
    count,
    just,
    largest,
    largest_merged,
    piles_of_size,
    second_largest,
)
from bentosim.kernel.readiness import may_use_special
from bentosim.kernel.seats import BITS, at, only
from bentosim.kernel.table import (
    GRAB,
    LEFT,
    RIGHT,
    STEAL_LEFT,
    Table,
    favourite,
    is_enough_meat,
    is_last_call,
    neighbour,
    points,
    score,
)
from bentosim.rules import MAX_POINTS
from simcore.jit.bits import count_bits, either
from simcore.jit.decorators import inlined, shared
from simcore.jit.vectors import vectorised

TOKEN = 0.25  # the worth of an average token
_EACH_SEAT = np.array([only(seat) for seat in range(ABREAST)])


@shared
def survey(table: Table, mind: Mind) -> None:
    if not mind.surveyed_round:
        _note_worths(table, mind)
        _note_talents(table, mind)
    mind.may_use_special = may_use_special(table)
    most_meat, juicy_in_bag, best, second = 0, table.rules.juicy_tokens, -MAX_POINTS, -MAX_POINTS
    for seat in range(table.players):
        own = score(table, seat)
        _take_stock(table, mind.stocks, seat, own)
        most_meat = max(most_meat, count(table.plates[seat], MEAT))
        juicy_in_bag -= count(table.plates[seat], JUICY) + count(table.boxes[seat], JUICY)
        best, second = max(best, own), max(second, min(best, own))
    mind.most_meat, mind.best_score, mind.second_score = most_meat, mind.point * best, mind.point * second
    for first in range(0, table.players, ABREAST):
        _note_bearing(table, mind, first)
    for first in range(0, table.players, ABREAST):
        _note_food(table, mind, first)
    _note_dangers(table, mind, juicy_in_bag)
    _close_the_ring(mind.glances, table.players)
    standstill = table.bag_size == mind.last_bag_size
    mind.weariness = 0.9 * mind.weariness + standstill if mind.surveyed_round else 0.0
    mind.surveyed_round, mind.last_bag_size = table.round_number, table.bag_size


@inlined
def _note_worths(table: Table, mind: Mind) -> None:
    rules = table.rules
    meat, food = rules.meat_tokens + rules.juicy_tokens, FOODS * rules.food_tokens
    mind.point = TOKEN * (meat + food) / max(1, meat * rules.meat_points + food * rules.food_points)
    mind.food_worth, mind.meat_worth = mind.point * rules.food_points, mind.point * rules.meat_points


@inlined
def _note_talents(table: Table, mind: Mind) -> None:
    """Each power is about 1 for the Straw Hat who has it, and is capped, so that a new pirate is not too strange."""
    has, kinds = table.powers, mind.talent.powers
    for seat in range(table.players):
        kinds.stealing = min(2 * at(has.steal_hands, seat) + at(has.look_hands, seat), 6) / 4
        kinds.shield = at(has.shield, seat)
        kinds.feeding = min(at(has.meals_per_attacker, seat), 2)
        kinds.revenge = min(at(has.piles_per_attacker, seat), 2)
        kinds.cooking = min(at(has.meals, seat), 2)
        kinds.snatching = min(at(has.piles_per_eater, seat), 2)
        kinds.taxing = min(at(has.tokens_per_grab, seat), 4) / 2
        kinds.lending = min(at(has.lent_hands, seat), 1)
        kinds.freezing = at(has.freeze, seat)
        mind.talent.free_tokens = kinds.taxing + min(at(has.grabs, seat) * table.rules.grab_tokens, 8) * TOKEN
        set_lane(mind.talents, MARGIN + seat, mind.talent)
    _close_the_ring(mind.talents, table.players)


@vectorised
def _close_the_ring(records: object, players: int) -> None:
    """Repeats the last seats before the first, and the first after the last."""
    for row in fields(records):
        row[:MARGIN] = row[players:][:MARGIN]
        row[players + MARGIN :][:MARGIN] = row[MARGIN:][:MARGIN]


@inlined
def _take_stock(table: Table, stocks: Any, seat: int, own_score: int) -> None:
    plate, own = table.plates[seat], favourite(seat)
    foods = ALL_FOODS & ~just(own)
    stocks.favourites[seat], stocks.meat[seat] = count(plate, own), count(plate, MEAT)
    stocks.best_food[seat], stocks.second_food[seat] = largest(plate, foods), second_largest(plate, foods)
    stocks.lone_piles[seat] = count_bits(piles_of_size(plate, 1)) * at(table.powers.lone_favourites, seat)
    stocks.plate_points[seat], stocks.score[seat] = points(table, plate, ALL_PILES), own_score
    for side in range(2):
        theirs = table.plates[neighbour(table, seat, side)]
        stocks.merged_food[side, seat] = largest_merged(plate, theirs, foods)
        stocks.their_meat[side, seat], stocks.my_food[side, seat] = count(theirs, MEAT), count(theirs, own)


@vectorised
def _note_food(table: Table, mind: Mind, first: int) -> None:
    glance, stock = abreast(mind.glances, first + MARGIN), abreast(mind.stocks, first)
    favourites = stock.favourites * mind.food_worth
    glance.score = mind.point * stock.score
    glance.meat = stock.meat * mind.meat_worth
    glance.best_pile = better_pile(mind, most(stock.best_food, stock.favourites), stock.meat)
    glance.meal = meal = better_pile(mind, stock.best_food, meat_meal(table, stock.meat, stock.favourites)) + favourites
    for side in (LEFT, RIGHT):
        meat = (stock.meat + stock.their_meat[side]) * (stock.their_meat[side] > 0)
        merged = better_pile(mind, stock.merged_food[side], meat_meal(table, meat, stock.favourites))
        glance.feast[side][:] = most(merged + favourites - meal, stock.my_food[side] * mind.food_worth)


@inlined
def _note_bearing(table: Table, mind: Mind, first: int) -> None:
    dormant, skipped = table.powers.special & ~table.ready, BITS * first
    _note_seats(
        mind,
        first,
        mind.may_use_special >> skipped,
        dormant >> skipped,
        table.left_hands >> skipped,
        table.right_hands >> skipped,
    )


@vectorised
def _note_seats(mind: Mind, first: int, ready: int, dormant: int, left_hands: int, right_hands: int) -> None:
    """Each word of seats or hands begins at the `first` seat."""
    glance = abreast(mind.glances, first + MARGIN)
    glance.is_ready = ready & _EACH_SEAT != 0
    glance.could_wake = dormant & _EACH_SEAT != 0
    glance.just_grabbed = 0.5 * _shows(left_hands, GRAB) + 0.5 * _shows(right_hands, GRAB)
    for side in (LEFT, RIGHT):
        glance.just_attacked[side][:] = _shows(left_hands | right_hands, STEAL_LEFT + side)


def _shows(hands: int, action: int) -> float:
    return cast(float, hands & _EACH_SEAT << action != 0)


def meat_meal(table: Table, meat: float, favourites: float) -> float:
    """The meat that may be eaten, in tokens."""
    return meat * is_enough_meat(table, meat + favourites)


def second_meal(table: Table, mind: Mind, stock: Stock) -> float:
    """What is left for a second EAT, when the first has taken the most points and the favourites."""
    meat_lead = meat_meal(table, stock.meat, stock.favourites) * table.rules.meat_points
    meat_lead -= stock.best_food * table.rules.food_points
    food = most(stock.second_food, stock.best_food * (meat_lead > 0))
    return better_pile(mind, food, meat_meal(table, stock.meat, 0) * (meat_lead <= 0))


@vectorised
def better_pile(mind: Mind, food: float, meat: float) -> float:
    """The worth of a pile of food or a pile of meat, whichever is more."""
    return most(food * mind.food_worth, meat * mind.meat_worth)


@inlined
def _note_dangers(table: Table, mind: Mind, juicy_in_bag: int) -> None:
    """Anyone can count the tokens on the table, and so knows what the bag holds, though not in which order."""
    drawn = 0.8 * table.players * table.rules.grab_tokens / max(1, table.bag_size)  # a usual round's share of the bag
    last_call = is_last_call(table)
    step = either(last_call, table.rules.last_call_step, 1)
    needed, expected = (table.tracker + step - 1) // step, drawn * juicy_in_bag
    mind.luffy = expected * expected / (expected * expected + 0.8 * (needed - 0.5) * (needed - 0.5))
    mind.ending = max(mind.luffy * last_call, min(1.0, drawn * drawn))
