"""What the weighing bot sees in each thing that its hands might do. `weights.py` gives the meaning of each line."""

from bentosim.bots.bot import Glance, Mind
from bentosim.bots.sums import set_scaled
from bentosim.bots.survey import TOKEN
from bentosim.kernel.plates import MEAT, count, just, piles_of_size
from bentosim.kernel.seats import at, doing
from bentosim.kernel.table import GRAB, LEFT, RIGHT, STEAL_LEFT, Table, edible, favourite, neighbour
from simcore.compiled.bits import count_bits
from simcore.compiled.jit import inlined

_LONGEST_LEAD = 2.0


@inlined
def appraise(table: Table, mind: Mind, seat: int) -> None:
    me = mind.glances[seat]
    left, right = mind.glances[neighbour(table, seat, LEFT)], mind.glances[neighbour(table, seat, RIGHT)]
    lead = _lead(me.score - (mind.second_score if me.score == mind.best_score else mind.best_score))
    _appraise_grabs(table, mind, seat, (left, right), lead)
    _appraise_meals(table, mind, seat, (left, right), lead)
    for side in range(2):
        _appraise_side(table, mind, seat, side)
    mind.seen.steal_both_ways.liking, mind.seen.steal_both_ways.at_stake = 1, me.best_pile
    mind.seen.block_and_eat.liking, mind.seen.block_and_eat.meal = 1, me.meal
    if me.is_ready:
        _appraise_special(table, mind, seat, (left, right))


@inlined
def _lead(worth: float) -> float:
    return max(-_LONGEST_LEAD, min(worth / 2, _LONGEST_LEAD))


@inlined
def _appraise_grabs(table: Table, mind: Mind, seat: int, neighbours: tuple[Glance, Glance], lead: float) -> None:
    me, plate, grab, again = mind.glances[seat], table.plates[seat], mind.seen.grab, mind.seen.grab_again
    left, right = neighbours[LEFT].ready_powers, neighbours[RIGHT].ready_powers
    short_by = table.rules.meat_minimum - count(plate, MEAT) - count(plate, favourite(seat))
    grab.liking = again.liking = 1
    grab.plate = again.plate = me.plate / 2
    grab.meat_nearly = (short_by > 0) & (short_by <= 2)
    grab.luffy = again.luffy = mind.luffy
    grab.luffy_on_me = mind.luffy * me.has_most_meat
    grab.ending = again.ending = mind.ending
    grab.lead = lead
    grab.lead_at_ending = lead * mind.ending
    grab.thieves = left.stealing + right.stealing
    grab.taxed = again.taxed = left.taxing + right.taxing
    grab.frozen = left.freezing + right.freezing


@inlined
def _appraise_meals(table: Table, mind: Mind, seat: int, neighbours: tuple[Glance, Glance], lead: float) -> None:
    me, plate, eat, again = mind.glances[seat], table.plates[seat], mind.seen.eat, mind.seen.eat_again
    left, right, grab = neighbours[LEFT], neighbours[RIGHT], mind.seen.grab
    favourites = count(plate, favourite(seat))
    eat.liking = again.liking = 1
    eat.any_meal = me.meal > 0
    eat.meal = again.first_meal = me.meal
    eat.fair_meal = min(me.meal, 3 * TOKEN)
    eat.favourites = favourites * TOKEN
    eat.meat = me.meat * ((edible(table, plate, favourites) & just(MEAT)) != 0)
    eat.coveted = left.feast[RIGHT] + right.feast[LEFT]
    eat.luffy = me.meal * mind.luffy
    eat.luffy_on_me = me.meal * grab.luffy_on_me
    eat.ending = me.meal * mind.ending
    eat.lead = lead
    eat.could_wake = me.meal * me.could_wake
    eat.thieves = me.meal * grab.thieves
    eat.snatcher = again.snatcher = left.ready_powers.snatching + right.ready_powers.snatching
    eat.snatched = eat.snatcher * me.best_pile
    eat.taxed = me.meal * grab.taxed
    eat.frozen = grab.frozen
    again.any_meal = me.second_meal > 0
    again.meal = me.second_meal
    again.luffy_on_me = me.second_meal * grab.luffy_on_me
    again.ending = me.second_meal * mind.ending


@inlined
def _appraise_side(table: Table, mind: Mind, seat: int, side: int) -> None:
    seen, other_side, victim = mind.seen, LEFT + RIGHT - side, neighbour(table, seat, side)
    steal, again, and_eat, block = seen.steal[side], seen.steal_again[side], seen.steal_and_eat[side], seen.block[side]
    me, them = mind.glances[seat], mind.glances[victim]
    beyond, behind = mind.glances[neighbour(table, victim, side)], mind.glances[neighbour(table, seat, other_side)]
    steal.liking = again.liking = and_eat.liking = block.liking = 1
    steal.any_loot = them.best_pile > 0
    steal.loot = again.loot = and_eat.loot = them.best_pile
    steal.feast = and_eat.feast = me.feast[side]
    steal.my_food = count(table.plates[victim], favourite(seat)) * TOKEN
    steal.their_meal = them.meal
    steal.their_lead = _lead(them.score - me.score)
    steal.at_stake = block.at_stake = me.best_pile
    steal.coveted = again.coveted = block.coveted = them.feast[other_side]
    steal.scuffle = again.scuffle = beyond.feast[other_side]
    steal.rival_thief = beyond.ready_powers.stealing
    steal.other_threat = behind.feast[side]
    steal.luffy = them.meat * mind.luffy
    steal.ending = them.best_pile * mind.ending
    steal.lender = behind.ready_powers.lending
    steal.frozen = seen.grab.frozen
    steal.just_grabbed = at(doing(table.left_hands, GRAB) + doing(table.right_hands, GRAB), victim) / 2
    pointed_at_me = doing(table.left_hands | table.right_hands, STEAL_LEFT + other_side)
    steal.just_attacked = block.just_attacked = at(pointed_at_me, victim)
    set_scaled(steal.ready, them.powers, them.is_ready)
    set_scaled(steal.wakes, them.powers, them.could_wake)
    again.thief = them.ready_powers.stealing
    and_eat.no_meal = me.meal == 0
    and_eat.ending = mind.ending
    block.thief = me.best_pile * them.ready_powers.stealing
    block.could_wake = me.could_wake


@inlined
def _appraise_special(table: Table, mind: Mind, seat: int, neighbours: tuple[Glance, Glance]) -> None:
    """By what each of its powers would bring now, whoever's they are."""
    me, special, (left, right) = mind.glances[seat], mind.seen.special, neighbours
    has, loot, meals = me.powers, left.best_pile + right.best_pile, left.meal + right.meal
    two_left = mind.glances[neighbour(table, neighbour(table, seat, LEFT), LEFT)]
    two_right = mind.glances[neighbour(table, neighbour(table, seat, RIGHT), RIGHT)]
    guarded = left.best_pile * left.ready_powers.shield + right.best_pile * right.ready_powers.shield
    lone = count_bits(piles_of_size(table.plates[seat], 1)) * at(table.powers.lone_favourites, seat)
    special.liking = 1
    special.at_stake = me.best_pile
    special.ending = mind.ending
    special.luffy_on_me = mind.seen.grab.luffy_on_me
    special.loot = has.stealing * loot
    special.guarded_loot = has.stealing * guarded
    special.parry = has.stealing * me.best_pile
    special.loot_at_ending = has.stealing * mind.ending
    special.sheltered = has.shield * me.best_pile
    special.thieves = has.shield * mind.seen.grab.thieves
    special.fed = has.feeding * me.meal
    special.avenged = has.revenge * (left.best_pile * left.feast[RIGHT] + right.best_pile * right.feast[LEFT])
    special.meal = has.cooking * me.meal
    special.lone_piles = lone * TOKEN
    special.snatched = has.snatching * loot
    special.eaters = has.snatching * meals
    special.snatched_at_ending = has.snatching * mind.ending
    special.free_tokens = has.taxing + min(2.0, at(table.powers.grabs, seat) * table.rules.grab_tokens * TOKEN)
    special.busy_neighbours = has.taxing * meals
    special.borrowed = has.lending * (two_left.best_pile + two_right.best_pile)
    special.frozen_meals = has.freezing * meals
    set_scaled(special.has, has, 1.0)
