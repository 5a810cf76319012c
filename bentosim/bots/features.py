"""Sizing up the table as a round begins: every plate, every power, and how near Luffy and the end are.

What the weighing bot sees in each thing that its hands might do. `weights.py` gives the meaning of each line.

It is worked out for `ABREAST` seats at once, as part of a `vectorised` function.
"""

from typing import Any, NamedTuple, cast

import numpy as np

from bentosim.bots.lanes import ABREAST, Notes, abreast, fields, least, most, scaled, set_lane
from bentosim.bots.records import MARGIN, Glance, Mind, Seen, Stock, Talents
from bentosim.bots.weights import PowerKinds
from bentosim.rules import MAX_POINTS
from bentosim.table.plates import (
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
from bentosim.table.seats import BITS, at, may_use_special, only
from bentosim.table.view import (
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


_LONGEST_LEAD = 2.0


class _Outlook(NamedTuple):
    """The table from a seat. Lists go by side."""

    me: Glance
    stock: Stock
    talents: Talents
    neighbours: list[Glance]
    powers: list[PowerKinds]
    ready_powers: list[PowerKinds]
    beyond: list[Glance]
    ready_powers_beyond: list[PowerKinds]


def appraise(table: Table, mind: Mind, first: int) -> Seen:
    seen, outlook = cast(Seen, Notes(Seen.dtype)), _outlook(mind, first)
    me = outlook.me
    rival = mind.second_score * (me.score == mind.best_score) + mind.best_score * (me.score != mind.best_score)
    lead = _lead(me.score - rival)
    _appraise_grabs(table, mind, outlook, seen, lead)
    _appraise_meals(table, mind, outlook, seen, lead)
    for side in (LEFT, RIGHT):
        _appraise_side(mind, outlook, seen, side)
    seen.steal_both_ways.liking, seen.steal_both_ways.at_stake = 1, me.best_pile
    seen.block_and_eat.liking, seen.block_and_eat.meal = 1, me.meal
    _appraise_special(mind, outlook, seen)
    return seen


def _outlook(mind: Mind, first: int) -> _Outlook:
    places = [first + (MARGIN + to_the_left) for to_the_left in (1, -1, 2, -2)]
    others = [abreast(mind.glances, place) for place in places]
    powers = [abreast(mind.talents, place).powers for place in places]
    ready = [scaled(has, other.is_ready) for has, other in zip(powers, others, strict=True)]
    me, talents = abreast(mind.glances, first + MARGIN), abreast(mind.talents, first + MARGIN)
    return _Outlook(me, abreast(mind.stocks, first), talents, others[:2], powers[:2], ready[:2], others[2:], ready[2:])


def _lead(worth: float) -> float:
    return most(least(worth / 2, _LONGEST_LEAD), -_LONGEST_LEAD)


def _appraise_grabs(table: Table, mind: Mind, outlook: _Outlook, seen: Seen, lead: float) -> None:
    stock, grab, again = outlook.stock, seen.grab, seen.grab_again
    left, right = outlook.ready_powers
    short_by = table.rules.meat_minimum - stock.meat - stock.favourites
    grab.liking = again.liking = 1
    grab.plate = again.plate = mind.point * stock.plate_points / 2
    grab.meat_nearly = (short_by > 0) * (short_by <= 2)
    grab.luffy = again.luffy = mind.luffy
    grab.luffy_on_me = mind.luffy * (stock.meat == mind.most_meat)
    grab.ending = again.ending = mind.ending
    grab.lead = lead
    grab.lead_at_ending = lead * mind.ending
    grab.thieves = left.stealing + right.stealing
    grab.taxed = again.taxed = left.taxing + right.taxing
    grab.frozen = left.freezing + right.freezing


def _appraise_meals(table: Table, mind: Mind, outlook: _Outlook, seen: Seen, lead: float) -> None:
    me, stock, eat, again = outlook.me, outlook.stock, seen.eat, seen.eat_again
    (left, right), grab, second = outlook.neighbours, seen.grab, second_meal(table, mind, stock)
    eat.liking = again.liking = 1
    eat.any_meal = me.meal > 0
    eat.meal = again.first_meal = me.meal
    eat.fair_meal = least(me.meal, 3 * TOKEN)
    eat.favourites = stock.favourites * TOKEN
    eat.meat = meat_meal(table, stock.meat, stock.favourites) * mind.meat_worth
    eat.coveted = left.feast[RIGHT] + right.feast[LEFT]
    eat.luffy = me.meal * mind.luffy
    eat.luffy_on_me = me.meal * grab.luffy_on_me
    eat.ending = me.meal * mind.ending
    eat.lead = lead
    eat.could_wake = me.meal * me.could_wake
    eat.thieves = me.meal * grab.thieves
    eat.snatcher = again.snatcher = outlook.ready_powers[LEFT].snatching + outlook.ready_powers[RIGHT].snatching
    eat.snatched = eat.snatcher * me.best_pile
    eat.taxed = me.meal * grab.taxed
    eat.frozen = grab.frozen
    again.any_meal = second > 0
    again.meal = second
    again.luffy_on_me = second * grab.luffy_on_me
    again.ending = second * mind.ending


def _appraise_side(mind: Mind, outlook: _Outlook, seen: Seen, side: int) -> None:
    other_side = LEFT + RIGHT - side
    steal, again, and_eat, block = seen.steal[side], seen.steal_again[side], seen.steal_and_eat[side], seen.block[side]
    me, them, beyond, behind = (
        outlook.me,
        outlook.neighbours[side],
        outlook.beyond[side],
        outlook.neighbours[other_side],
    )
    steal.liking = again.liking = and_eat.liking = block.liking = 1
    steal.any_loot = them.best_pile > 0
    steal.loot = again.loot = and_eat.loot = them.best_pile
    steal.feast = and_eat.feast = me.feast[side]
    steal.my_food = outlook.stock.my_food[side] * TOKEN
    steal.their_meal = them.meal
    steal.their_lead = _lead(them.score - me.score)
    steal.at_stake = block.at_stake = me.best_pile
    steal.coveted = again.coveted = block.coveted = them.feast[other_side]
    steal.scuffle = again.scuffle = beyond.feast[other_side]
    steal.rival_thief = outlook.ready_powers_beyond[side].stealing
    steal.other_threat = behind.feast[side]
    steal.luffy = them.meat * mind.luffy
    steal.ending = them.best_pile * mind.ending
    steal.lender = outlook.ready_powers[other_side].lending
    steal.frozen = seen.grab.frozen
    steal.just_grabbed = them.just_grabbed
    steal.just_attacked = block.just_attacked = them.just_attacked[other_side]
    steal.ready = outlook.ready_powers[side]
    steal.wakes = scaled(outlook.powers[side], them.could_wake)
    again.thief = steal.ready.stealing
    and_eat.no_meal = me.meal == 0
    and_eat.ending = mind.ending
    block.thief = me.best_pile * steal.ready.stealing
    block.could_wake = me.could_wake


def _appraise_special(mind: Mind, outlook: _Outlook, seen: Seen) -> None:
    """By what each of its powers would bring now, whoever's they are."""
    me, special, (left, right), (two_left, two_right) = outlook.me, seen.special, outlook.neighbours, outlook.beyond
    has, loot, meals = outlook.talents.powers, left.best_pile + right.best_pile, left.meal + right.meal
    guarded = left.best_pile * outlook.ready_powers[LEFT].shield + right.best_pile * outlook.ready_powers[RIGHT].shield
    special.liking = 1
    special.at_stake = me.best_pile
    special.ending = mind.ending
    special.luffy_on_me = seen.grab.luffy_on_me
    special.loot = has.stealing * loot
    special.guarded_loot = has.stealing * guarded
    special.parry = has.stealing * me.best_pile
    special.loot_at_ending = has.stealing * mind.ending
    special.sheltered = has.shield * me.best_pile
    special.thieves = has.shield * seen.grab.thieves
    special.fed = has.feeding * me.meal
    special.avenged = has.revenge * (left.best_pile * left.feast[RIGHT] + right.best_pile * right.feast[LEFT])
    special.meal = has.cooking * me.meal
    special.lone_piles = outlook.stock.lone_piles * TOKEN
    special.snatched = has.snatching * loot
    special.eaters = has.snatching * meals
    special.snatched_at_ending = has.snatching * mind.ending
    special.free_tokens = outlook.talents.free_tokens
    special.busy_neighbours = has.taxing * meals
    special.borrowed = has.lending * (two_left.best_pile + two_right.best_pile)
    special.frozen_meals = has.freezing * meals
    special.has = has
