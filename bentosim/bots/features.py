"""The features that the weighing bot sees in each thing that its hands might do. `weights.py` gives their meanings.

As a round begins, `summarise_table` notes every plate, every power, and how near Luffy and the end are. From that,
`features_of_hands` works out the features for `ABREAST` seats at once, as part of a `vectorised` function.
"""

from typing import Any, NamedTuple, cast

import numpy as np

from bentosim.bots.lanes import ABREAST, LocalRecord, abreast, fields, least, most, scaled, set_lane
from bentosim.bots.records import MARGIN, Features, FoodCounts, PowerSummary, Scratch, SeatSummary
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
_LONGEST_LEAD = 2.0
_EACH_SEAT = np.array([only(seat) for seat in range(ABREAST)])


@shared
def summarise_table(table: Table, scratch: Scratch) -> None:
    """Fills `scratch` with what all can see as a round begins."""
    if not scratch.rounds_seen:
        _note_worths(table, scratch)
        _note_powers(table, scratch)
    scratch.may_use_special = may_use_special(table)
    most_meat, juicy_in_bag, best, second = 0, table.rules.juicy_tokens, -MAX_POINTS, -MAX_POINTS
    for seat in range(table.players):
        own = score(table, seat)
        _count_food(table, scratch.food_counts, seat, own)
        most_meat = max(most_meat, count(table.plates[seat], MEAT))
        juicy_in_bag -= count(table.plates[seat], JUICY) + count(table.boxes[seat], JUICY)
        best, second = max(best, own), max(second, min(best, own))
    scratch.most_meat, scratch.best_score, scratch.second_score = (
        most_meat,
        scratch.point * best,
        scratch.point * second,
    )
    for first in range(0, table.players, ABREAST):
        _note_readiness_and_hands(table, scratch, first)
    for first in range(0, table.players, ABREAST):
        _note_food(table, scratch, first)
    _note_dangers(table, scratch, juicy_in_bag)
    _close_the_ring(scratch.summaries, table.players)
    standstill = table.bag_size == scratch.last_bag_size
    scratch.idle_rounds = 0.9 * scratch.idle_rounds + standstill if scratch.rounds_seen else 0.0
    scratch.last_bag_size = table.bag_size


@inlined
def _note_worths(table: Table, scratch: Scratch) -> None:
    rules = table.rules
    meat, food = rules.meat_tokens + rules.juicy_tokens, FOODS * rules.food_tokens
    scratch.point = TOKEN * (meat + food) / max(1, meat * rules.meat_points + food * rules.food_points)
    scratch.food_worth, scratch.meat_worth = scratch.point * rules.food_points, scratch.point * rules.meat_points


@inlined
def _note_powers(table: Table, scratch: Scratch) -> None:
    """Each power is about 1 for the Straw Hat who has it, and is capped, so that a new pirate is not too strange."""
    has, kinds = table.powers, scratch.one_special.powers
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
        scratch.one_special.free_tokens = kinds.taxing + min(at(has.grabs, seat) * table.rules.grab_tokens, 8) * TOKEN
        set_lane(scratch.specials, MARGIN + seat, scratch.one_special)
    _close_the_ring(scratch.specials, table.players)


@vectorised
def _close_the_ring(records: object, players: int) -> None:
    """Repeats the last seats before the first, and the first after the last."""
    for row in fields(records):
        row[:MARGIN] = row[players:][:MARGIN]
        row[players + MARGIN :][:MARGIN] = row[MARGIN:][:MARGIN]


@inlined
def _count_food(table: Table, food_counts: Any, seat: int, own_score: int) -> None:
    plate, own = table.plates[seat], favourite(seat)
    foods = ALL_FOODS & ~just(own)
    food_counts.favourites[seat], food_counts.meat[seat] = count(plate, own), count(plate, MEAT)
    food_counts.best_food[seat], food_counts.second_food[seat] = largest(plate, foods), second_largest(plate, foods)
    food_counts.lone_piles[seat] = count_bits(piles_of_size(plate, 1)) * at(table.powers.lone_favourites, seat)
    food_counts.plate_points[seat], food_counts.score[seat] = points(table, plate, ALL_PILES), own_score
    for side in range(2):
        theirs = table.plates[neighbour(table, seat, side)]
        food_counts.merged_food[side, seat] = largest_merged(plate, theirs, foods)
        food_counts.their_meat[side, seat], food_counts.my_food[side, seat] = count(theirs, MEAT), count(theirs, own)


@vectorised
def _note_food(table: Table, scratch: Scratch, first: int) -> None:
    summary, counts = abreast(scratch.summaries, first + MARGIN), abreast(scratch.food_counts, first)
    favourites = counts.favourites * scratch.food_worth
    summary.score = scratch.point * counts.score
    summary.meat = counts.meat * scratch.meat_worth
    summary.best_pile = better_pile(scratch, most(counts.best_food, counts.favourites), counts.meat)
    summary.meal = meal = (
        better_pile(scratch, counts.best_food, meat_meal(table, counts.meat, counts.favourites)) + favourites
    )
    for side in (LEFT, RIGHT):
        meat = (counts.meat + counts.their_meat[side]) * (counts.their_meat[side] > 0)
        merged = better_pile(scratch, counts.merged_food[side], meat_meal(table, meat, counts.favourites))
        summary.feast[side][:] = most(merged + favourites - meal, counts.my_food[side] * scratch.food_worth)


@inlined
def _note_readiness_and_hands(table: Table, scratch: Scratch, first: int) -> None:
    dormant, skipped = table.powers.special & ~table.ready, BITS * first
    _note_seats(
        scratch,
        first,
        scratch.may_use_special >> skipped,
        dormant >> skipped,
        table.left_hands >> skipped,
        table.right_hands >> skipped,
    )


@vectorised
def _note_seats(scratch: Scratch, first: int, ready: int, dormant: int, left_hands: int, right_hands: int) -> None:
    """Each word of seats or hands begins at the `first` seat."""
    summary = abreast(scratch.summaries, first + MARGIN)
    summary.is_ready = ready & _EACH_SEAT != 0
    summary.could_wake = dormant & _EACH_SEAT != 0
    summary.just_grabbed = 0.5 * _shows(left_hands, GRAB) + 0.5 * _shows(right_hands, GRAB)
    for side in (LEFT, RIGHT):
        summary.just_attacked[side][:] = _shows(left_hands | right_hands, STEAL_LEFT + side)


def _shows(hands: int, action: int) -> float:
    return cast(float, hands & _EACH_SEAT << action != 0)


def meat_meal(table: Table, meat: float, favourites: float) -> float:
    """The meat that may be eaten, in tokens."""
    return meat * is_enough_meat(table, meat + favourites)


def second_meal(table: Table, scratch: Scratch, counts: FoodCounts) -> float:
    """What is left for a second EAT, when the first has taken the most points and the favourites."""
    meat_lead = meat_meal(table, counts.meat, counts.favourites) * table.rules.meat_points
    meat_lead -= counts.best_food * table.rules.food_points
    food = most(counts.second_food, counts.best_food * (meat_lead > 0))
    return better_pile(scratch, food, meat_meal(table, counts.meat, 0) * (meat_lead <= 0))


@vectorised
def better_pile(scratch: Scratch, food: float, meat: float) -> float:
    """The worth of a pile of food or a pile of meat, whichever is more."""
    return most(food * scratch.food_worth, meat * scratch.meat_worth)


@inlined
def _note_dangers(table: Table, scratch: Scratch, juicy_in_bag: int) -> None:
    """Anyone can count the tokens on the table, and so knows what the bag holds, though not in which order."""
    drawn = 0.8 * table.players * table.rules.grab_tokens / max(1, table.bag_size)  # a usual round's share of the bag
    last_call = is_last_call(table)
    step = either(last_call, table.rules.last_call_step, 1)
    needed, expected = (table.tracker + step - 1) // step, drawn * juicy_in_bag
    scratch.luffy = expected * expected / (expected * expected + 0.8 * (needed - 0.5) * (needed - 0.5))
    scratch.ending = max(scratch.luffy * last_call, min(1.0, drawn * drawn))


class _SeatView(NamedTuple):
    """The table from a seat. Lists go by side."""

    me: SeatSummary
    counts: FoodCounts
    specials: PowerSummary
    neighbours: list[SeatSummary]
    powers: list[PowerKinds]
    ready_powers: list[PowerKinds]
    beyond: list[SeatSummary]
    ready_powers_beyond: list[PowerKinds]


def features_of_hands(table: Table, scratch: Scratch, first: int) -> Features:
    """The features of `ABREAST` seats, from seat `first` on. `summarise_table` must have come first."""
    seen, view = cast(Features, LocalRecord(Features.dtype)), _seat_view(scratch, first)
    me = view.me
    rival = scratch.second_score * (me.score == scratch.best_score) + scratch.best_score * (
        me.score != scratch.best_score
    )
    lead = _lead(me.score - rival)
    _grab_features(table, scratch, view, seen, lead)
    _eat_features(table, scratch, view, seen, lead)
    for side in (LEFT, RIGHT):
        _side_features(scratch, view, seen, side)
    seen.steal_both_ways.liking, seen.steal_both_ways.at_stake = 1, me.best_pile
    seen.block_and_eat.liking, seen.block_and_eat.meal = 1, me.meal
    _special_features(scratch, view, seen)
    return seen


def _seat_view(scratch: Scratch, first: int) -> _SeatView:
    places = [first + (MARGIN + to_the_left) for to_the_left in (1, -1, 2, -2)]
    others = [abreast(scratch.summaries, place) for place in places]
    powers = [abreast(scratch.specials, place).powers for place in places]
    ready = [scaled(has, other.is_ready) for has, other in zip(powers, others, strict=True)]
    me, specials = abreast(scratch.summaries, first + MARGIN), abreast(scratch.specials, first + MARGIN)
    return _SeatView(
        me, abreast(scratch.food_counts, first), specials, others[:2], powers[:2], ready[:2], others[2:], ready[2:]
    )


def _lead(worth: float) -> float:
    return most(least(worth / 2, _LONGEST_LEAD), -_LONGEST_LEAD)


def _grab_features(table: Table, scratch: Scratch, view: _SeatView, seen: Features, lead: float) -> None:
    counts, grab, again = view.counts, seen.grab, seen.grab_again
    left, right = view.ready_powers
    short_by = table.rules.meat_minimum - counts.meat - counts.favourites
    grab.liking = again.liking = 1
    grab.plate = again.plate = scratch.point * counts.plate_points / 2
    grab.meat_nearly = (short_by > 0) * (short_by <= 2)
    grab.luffy = again.luffy = scratch.luffy
    grab.luffy_on_me = scratch.luffy * (counts.meat == scratch.most_meat)
    grab.ending = again.ending = scratch.ending
    grab.lead = lead
    grab.lead_at_ending = lead * scratch.ending
    grab.thieves = left.stealing + right.stealing
    grab.taxed = again.taxed = left.taxing + right.taxing
    grab.frozen = left.freezing + right.freezing


def _eat_features(table: Table, scratch: Scratch, view: _SeatView, seen: Features, lead: float) -> None:
    me, counts, eat, again = view.me, view.counts, seen.eat, seen.eat_again
    (left, right), grab, second = view.neighbours, seen.grab, second_meal(table, scratch, counts)
    eat.liking = again.liking = 1
    eat.any_meal = me.meal > 0
    eat.meal = again.first_meal = me.meal
    eat.fair_meal = least(me.meal, 3 * TOKEN)
    eat.favourites = counts.favourites * TOKEN
    eat.meat = meat_meal(table, counts.meat, counts.favourites) * scratch.meat_worth
    eat.coveted = left.feast[RIGHT] + right.feast[LEFT]
    eat.luffy = me.meal * scratch.luffy
    eat.luffy_on_me = me.meal * grab.luffy_on_me
    eat.ending = me.meal * scratch.ending
    eat.lead = lead
    eat.could_wake = me.meal * me.could_wake
    eat.thieves = me.meal * grab.thieves
    eat.snatcher = again.snatcher = view.ready_powers[LEFT].snatching + view.ready_powers[RIGHT].snatching
    eat.snatched = eat.snatcher * me.best_pile
    eat.taxed = me.meal * grab.taxed
    eat.frozen = grab.frozen
    again.any_meal = second > 0
    again.meal = second
    again.luffy_on_me = second * grab.luffy_on_me
    again.ending = second * scratch.ending


def _side_features(scratch: Scratch, view: _SeatView, seen: Features, side: int) -> None:
    other_side = LEFT + RIGHT - side
    steal, again, and_eat, block = seen.steal[side], seen.steal_again[side], seen.steal_and_eat[side], seen.block[side]
    me, them, beyond, behind = (
        view.me,
        view.neighbours[side],
        view.beyond[side],
        view.neighbours[other_side],
    )
    steal.liking = again.liking = and_eat.liking = block.liking = 1
    steal.any_loot = them.best_pile > 0
    steal.loot = again.loot = and_eat.loot = them.best_pile
    steal.feast = and_eat.feast = me.feast[side]
    steal.my_food = view.counts.my_food[side] * TOKEN
    steal.their_meal = them.meal
    steal.their_lead = _lead(them.score - me.score)
    steal.at_stake = block.at_stake = me.best_pile
    steal.coveted = again.coveted = block.coveted = them.feast[other_side]
    steal.scuffle = again.scuffle = beyond.feast[other_side]
    steal.rival_thief = view.ready_powers_beyond[side].stealing
    steal.other_threat = behind.feast[side]
    steal.luffy = them.meat * scratch.luffy
    steal.ending = them.best_pile * scratch.ending
    steal.lender = view.ready_powers[other_side].lending
    steal.frozen = seen.grab.frozen
    steal.just_grabbed = them.just_grabbed
    steal.just_attacked = block.just_attacked = them.just_attacked[other_side]
    steal.ready = view.ready_powers[side]
    steal.wakes = scaled(view.powers[side], them.could_wake)
    again.thief = steal.ready.stealing
    and_eat.no_meal = me.meal == 0
    and_eat.ending = scratch.ending
    block.thief = me.best_pile * steal.ready.stealing
    block.could_wake = me.could_wake


def _special_features(scratch: Scratch, view: _SeatView, seen: Features) -> None:
    """By what each of its powers would bring now, whoever's they are."""
    me, special, (left, right), (two_left, two_right) = view.me, seen.special, view.neighbours, view.beyond
    has, loot, meals = view.specials.powers, left.best_pile + right.best_pile, left.meal + right.meal
    guarded = left.best_pile * view.ready_powers[LEFT].shield + right.best_pile * view.ready_powers[RIGHT].shield
    special.liking = 1
    special.at_stake = me.best_pile
    special.ending = scratch.ending
    special.luffy_on_me = seen.grab.luffy_on_me
    special.loot = has.stealing * loot
    special.guarded_loot = has.stealing * guarded
    special.parry = has.stealing * me.best_pile
    special.loot_at_ending = has.stealing * scratch.ending
    special.sheltered = has.shield * me.best_pile
    special.thieves = has.shield * seen.grab.thieves
    special.fed = has.feeding * me.meal
    special.avenged = has.revenge * (left.best_pile * left.feast[RIGHT] + right.best_pile * right.feast[LEFT])
    special.meal = has.cooking * me.meal
    special.lone_piles = view.counts.lone_piles * TOKEN
    special.snatched = has.snatching * loot
    special.eaters = has.snatching * meals
    special.snatched_at_ending = has.snatching * scratch.ending
    special.free_tokens = view.specials.free_tokens
    special.busy_neighbours = has.taxing * meals
    special.borrowed = has.lending * (two_left.best_pile + two_right.best_pile)
    special.frozen_meals = has.freezing * meals
    special.has = has
