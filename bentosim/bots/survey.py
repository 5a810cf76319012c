"""Sizing up the table as a round begins: every plate, every power, and how near Luffy and the end are."""

from bentosim.bots.bot import Glance, Mind
from bentosim.bots.sums import set_scaled
from bentosim.kernel.plates import (
    ALL_PILES,
    FOODS,
    JUICY,
    MEAT,
    Piles,
    Plate,
    count,
    just,
    largest,
    piles_on,
    pool,
    richest,
)
from bentosim.kernel.readiness import may_use_special
from bentosim.kernel.seats import at
from bentosim.kernel.table import Table, edible, favourite, is_last_call, neighbour, points, score
from simcore.compiled.bits import either, without_lowest_bit
from simcore.compiled.jit import inlined, shared

TOKEN = 0.25  # the worth of an average token


@shared
def survey(table: Table, mind: Mind) -> None:
    rules = table.rules
    meat, food = rules.meat_tokens + rules.juicy_tokens, FOODS * rules.food_tokens
    point = TOKEN * (meat + food) / max(1, meat * rules.meat_points + food * rules.food_points)
    mind.food_worth, mind.meat_worth = point * rules.food_points, point * rules.meat_points
    most_meat, juicy_in_bag, ready = 0, rules.juicy_tokens, may_use_special(table)
    for seat in range(table.players):
        most_meat = max(most_meat, count(table.plates[seat], MEAT))
        juicy_in_bag -= count(table.plates[seat], JUICY) + count(table.boxes[seat], JUICY)

    best = second = -1e9
    for seat in range(table.players):
        glance, plate = mind.glances[seat], table.plates[seat]
        if not mind.surveyed_round:
            _note_powers(table, seat, glance)
        glance.is_ready = at(ready, seat)
        glance.could_wake = at(table.powers.special & ~table.ready, seat)
        set_scaled(glance.ready_powers, glance.powers, glance.is_ready)
        glance.plate = point * points(table, plate, ALL_PILES)
        glance.has_most_meat = count(plate, MEAT) == most_meat
        glance.score = point * score(table, seat)
        best, second = max(best, glance.score), max(second, min(best, glance.score))
        _note_food(table, mind, seat, glance)
    mind.best_score, mind.second_score = best, second
    _note_dangers(table, mind, juicy_in_bag)
    standstill = table.bag_size == mind.last_bag_size
    mind.weariness = 0.9 * mind.weariness + standstill if mind.surveyed_round else 0.0
    mind.surveyed_round, mind.last_bag_size = table.round_number, table.bag_size


@inlined
def _note_powers(table: Table, seat: int, glance: Glance) -> None:
    """Each power is about 1 for the Straw Hat who has it, and is capped, so that a new pirate is not too strange."""
    has, kinds = table.powers, glance.powers
    kinds.stealing = min(2 * at(has.steal_hands, seat) + at(has.look_hands, seat), 6) / 4
    kinds.shield = at(has.shield, seat)
    kinds.feeding = min(at(has.meals_per_attacker, seat), 2)
    kinds.revenge = min(at(has.piles_per_attacker, seat), 2)
    kinds.cooking = min(at(has.meals, seat), 2)
    kinds.snatching = min(at(has.piles_per_eater, seat), 2)
    kinds.taxing = min(at(has.tokens_per_grab, seat), 4) / 2
    kinds.lending = min(at(has.lent_hands, seat), 1)
    kinds.freezing = at(has.freeze, seat)


@inlined
def _note_food(table: Table, mind: Mind, seat: int, glance: Glance) -> None:
    plate, own = table.plates[seat], just(favourite(seat))
    favourites = count(plate, favourite(seat))
    meals = edible(table, plate, favourites) & ~own
    first = richest(plate, table.prices, meals) & meals
    others = edible(table, plate, 0) & ~own & ~(first ^ without_lowest_bit(first))
    glance.best_pile = best_worth(mind, plate, ALL_PILES)
    glance.meal = best_worth(mind, plate, meals) + favourites * mind.food_worth
    glance.second_meal = best_worth(mind, plate, others)
    glance.meat = count(plate, MEAT) * mind.meat_worth
    for side in range(2):
        theirs = table.plates[neighbour(table, seat, side)]
        pool(mind.pooled, plate, theirs)
        merged = best_worth(mind, mind.pooled, piles_on(theirs) & edible(table, mind.pooled, favourites) & ~own)
        gain = merged + favourites * mind.food_worth - glance.meal
        glance.feast[side] = max(gain, count(theirs, favourite(seat)) * mind.food_worth)


@inlined
def best_worth(mind: Mind, plate: Plate, piles: Piles) -> float:
    meat = either(piles & just(MEAT), count(plate, MEAT), 0)
    return max(largest(plate, piles & ~just(MEAT)) * mind.food_worth, meat * mind.meat_worth)


@inlined
def _note_dangers(table: Table, mind: Mind, juicy_in_bag: int) -> None:
    """Anyone can count the tokens on the table, and so knows what the bag holds, though not in which order."""
    drawn = 0.8 * table.players * table.rules.grab_tokens / max(1, table.bag_size)  # a usual round's share of the bag
    last_call = is_last_call(table)
    step = either(last_call, table.rules.last_call_step, 1)
    needed, expected = (table.tracker + step - 1) // step, drawn * juicy_in_bag
    mind.luffy = expected * expected / (expected * expected + 0.8 * (needed - 0.5) * (needed - 0.5))
    mind.ending = max(mind.luffy * last_call, min(1.0, drawn * drawn))
