"""What the weighing bot sees in each thing that its hands might do. `weights.py` gives the meaning of each line.

It is worked out for `ABREAST` seats at once, as part of a `vectorised` function.
"""

from typing import NamedTuple, cast

from bentosim.bots.bot import MARGIN, Glance, Mind, Seen, Stock, Talents
from bentosim.bots.lanes import Notes, abreast, least, most, scaled
from bentosim.bots.survey import TOKEN, meat_meal, second_meal
from bentosim.bots.weights import PowerKinds
from bentosim.kernel.table import LEFT, RIGHT, Table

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
