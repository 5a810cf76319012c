"""The network's inputs: what any pirate can see of the table. They hold powers and numbers, and never a name.

What lasts a whole game (the rules, and the characters' cards) is put into numbers once, by Python. The rest is seen
anew as each round begins. A worth of 1 is four average tokens, and arrays of two go by side.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from bentosim.bots.features import TOKEN
from bentosim.bots.records import MARGIN, Scratch
from bentosim.rules import MAX_PLAYERS, MAX_POINTS, MIN_PLAYERS, RULEBOOK_TRACKER, Powers, Rules
from bentosim.table.plates import JUICY, count, piles_on
from bentosim.table.seats import Counts, at, stuck_hands
from bentosim.table.view import (
    BLOCK_LEFT,
    EAT,
    GRAB,
    LEFT,
    POSE,
    RIGHT,
    STEAL_LEFT,
    Table,
    is_enough_meat,
    is_last_call,
    temptation,
)
from simcore.inputs.settings import OneOf, declared_in
from simcore.jit.bits import count_bits, either
from simcore.jit.decorators import inlined, shared
from simcore.jit.matrices import Singles, add_row, clear_row, copy_row
from simcore.jit.records import Array, stored

_RULES = declared_in(Rules)
_NUMBERS = [name for name, rule in _RULES.items() if not isinstance(rule.allowed, OneOf) and name != "stall_rounds"]
_CHOICES = [
    (name, place)
    for name, rule in _RULES.items()
    if isinstance(rule.allowed, OneOf)
    for place in range(1, len(rule.allowed.values))
]
_POWERS = [name for name in declared_in(Powers) if name != "starts_ready"]  # which the table shows soon enough
_PLACES = [list(declared_in(Powers)).index(name) for name in _POWERS]
_LARGEST = 6.0  # no input is larger, so that huge piles are not too strange


class RuleSight(Singles):
    """Each rule is 0 as the rulebook has it."""

    always: float
    players: Array = stored(np.float32, MAX_PLAYERS - MIN_PLAYERS + 1)  # 1 for this count
    crowd: float
    tracker_start: float
    numbers: Array = stored(np.float32, len(_NUMBERS))
    choices: Array = stored(np.float32, len(_CHOICES))


class PowerSight(Singles):
    """The square root of each power, and last that of the tracker's steps downwards."""

    amounts: Array = stored(np.float32, len(_POWERS) + 1)


class Actions(Singles):
    grab: float
    eat: float
    steal: Array = stored(np.float32, 2)
    block: Array = stored(np.float32, 2)
    pose: float


class Glance(Singles):
    """All that is seen of a pirate two seats away."""

    ready_powers: PowerSight  # none, unless SPECIAL may be used now
    best_pile: float
    meal: float
    feast: Array = stored(np.float32, 2)  # what that neighbour's pile could add to the meal
    prospect: float


class SeatSight(Singles):
    """Of oneself and of each neighbour."""

    glance: Glance
    is_ready: float
    favourites: float
    meat: float
    meat_meal: float
    meat_short: float  # tokens that it lacks to be eaten
    best_food: float
    second_food: float
    piles: float
    lone_piles: float
    plate: float
    my_food: Array = stored(np.float32, 2)
    tempts_luffy: float  # how near to being the one he attacks
    danger: float  # the chance that he attacks this pirate now
    lead: float  # in points, over the best of the others
    is_leading: float
    last_round: Actions
    stuck: Actions  # frozen or asleep
    habits: Actions  # over the game so far


class TableSight(Singles):
    ready_powers: PowerSight  # of all the pirates
    luffy: float
    ending: float
    juicy_to_attack: float
    attacks_left: float
    is_last_call: float
    bag: float
    bag_nearly_empty: float
    juicy_share: float
    rounds_left: float
    leaders_pile: float


class Sight(Singles):
    table: TableSight
    seats: Sequence[SeatSight] = stored(SeatSight, MAX_PLAYERS)


def see_rules(seen: RuleSight, table: Table) -> None:
    rules: Any = table.rules
    seen.players[:] = np.arange(MIN_PLAYERS, MAX_PLAYERS + 1) == table.players
    seen.always, seen.crowd = 1, 2 * _departure(table.players, 5)
    seen.tracker_start = _departure(table.tracker_start, RULEBOOK_TRACKER[table.players])
    seen.numbers[:] = [_departure(rules[name], int(_RULES[name].default)) for name in _NUMBERS]
    seen.choices[:] = [rules[name] == place for name, place in _CHOICES]


def _departure(number: int, usual: int) -> float:
    """Between -3 and 3, and near the logarithm of their ratio."""
    return 3 * (int(number) - usual) / (int(number) + usual + 1)


def see_powers(powers: Array, specials: bool) -> Array:
    """From a row of `Powers` for each character, a row of `PowerSight`."""
    amounts = np.column_stack([powers[:, _PLACES], -powers[:, _PLACES[_POWERS.index("tracker_steps")]]])
    has_special = amounts[:, _POWERS.index("special"), None] * specials
    return np.asarray(np.sqrt(np.maximum(amounts, 0) * has_special))


@shared
def see_table(
    table: Table, scratch: Scratch, powers: Sequence[PowerSight], habits: Sequence[Actions], seen: Sight
) -> None:
    """Fills `seen` as a round begins, and brings the `habits` up to date. `summarise_table` must have come first."""
    most, next_most, juicy = -MAX_POINTS, -MAX_POINTS, table.rules.juicy_tokens
    for seat in range(table.players):
        own = temptation(table, seat)
        most, next_most = max(most, own), max(next_most, min(most, own))
        juicy -= count(table.plates[seat], JUICY) + count(table.boxes[seat], JUICY)
    _see_luffy_and_bag(table, scratch, juicy, seen.table)
    stuck = stuck_hands(table, LEFT) | stuck_hands(table, RIGHT)
    for seat in range(table.players):
        pirate, own = seen.seats[seat], temptation(table, seat)
        clear_row(pirate)
        _see_food(table, scratch, seat, pirate)
        pirate.tempts_luffy = max(0.0, min(1 + TOKEN * (own - either(own == most, next_most, most)), 2.0))
        pirate.danger = scratch.luffy * (own == most)
        pirate.is_ready = at(table.ready, seat)
        if at(scratch.may_use_special, seat):
            copy_row(pirate.glance.ready_powers, powers[seat])
            add_row(seen.table.ready_powers, powers[seat])
        if pirate.is_leading:
            seen.table.leaders_pile = max(seen.table.leaders_pile, pirate.glance.best_pile)
        _see_hands(stuck, 0, seat, pirate.stuck)
        _see_hands(table.left_hands, table.right_hands, seat, pirate.last_round)
        _keep_up_habits(habits[seat], pirate.last_round, table.round_number)
        copy_row(pirate.habits, habits[seat])


@inlined
def _see_luffy_and_bag(table: Table, scratch: Scratch, juicy: int, seen: TableSight) -> None:
    rules, last_call = table.rules, is_last_call(table)
    clear_row(seen)
    seen.luffy, seen.ending, seen.is_last_call = scratch.luffy, scratch.ending, last_call
    to_attack = table.tracker / either(last_call, rules.last_call_step, 1)
    later_attacks = rules.attacks - table.attacks - 1
    to_end = to_attack + table.tracker_start * (later_attacks - 1 + 1 / rules.last_call_step) * (later_attacks > 0)
    drawn, bag = table.players * rules.grab_tokens, max(1, table.bag_size)
    seen.juicy_to_attack, seen.attacks_left = _capped(TOKEN * to_attack), _capped(later_attacks / 2)
    seen.bag, seen.bag_nearly_empty = _capped(bag / 100), max(0.0, 2 - bag / (2 * drawn))
    seen.juicy_share = _capped(8 * juicy / bag)
    seen.rounds_left = _capped(math.sqrt(bag * min(1.0, to_end / max(1, juicy)) / drawn) / 2)


@inlined
def _see_food(table: Table, scratch: Scratch, seat: int, seen: SeatSight) -> None:
    summaries: Any = scratch.summaries
    counts: Any = scratch.food_counts
    me, favourites, meat = MARGIN + seat, counts.favourites[seat], counts.meat[seat]
    seen.glance.best_pile, seen.glance.meal = _capped(summaries.best_pile[me]), _capped(summaries.meal[me])
    seen.glance.prospect = math.sqrt(scratch.prospects[seat])
    seen.favourites, seen.meat = _capped(2 * TOKEN * favourites), _capped(summaries.meat[me])
    seen.meat_meal = seen.meat * is_enough_meat(table, meat + favourites)
    seen.meat_short = _capped(TOKEN * max(0, table.rules.meat_minimum - meat - favourites))
    seen.best_food = _capped(2 * TOKEN * counts.best_food[seat])
    seen.second_food = _capped(2 * TOKEN * counts.second_food[seat])
    seen.piles, seen.lone_piles = TOKEN * count_bits(piles_on(table.plates[seat])), TOKEN * counts.lone_piles[seat]
    seen.plate = _capped(scratch.point * counts.plate_points[seat] / 2)
    for side in range(LEFT, RIGHT + 1):
        seen.glance.feast[side] = _capped(summaries.feast[side, me])
        seen.my_food[side] = _capped(2 * TOKEN * counts.my_food[side, seat])
    is_leading = summaries.score[me] == scratch.best_score
    lead = (summaries.score[me] - (scratch.second_score if is_leading else scratch.best_score)) / 2
    seen.lead, seen.is_leading = max(-_LARGEST, _capped(lead)), is_leading


@inlined
def _capped(amount: float) -> float:
    return min(amount, _LARGEST)


@inlined
def _see_hands(left: Counts, right: Counts, seat: int, seen: Actions) -> None:
    hands = at(left, seat) | at(right, seat)
    seen.grab = (at(left, seat) >> GRAB & 1) + (at(right, seat) >> GRAB & 1)
    seen.eat, seen.pose = hands >> EAT & 1, hands >> POSE & 1
    for side in range(LEFT, RIGHT + 1):
        seen.steal[side], seen.block[side] = hands >> STEAL_LEFT + side & 1, hands >> BLOCK_LEFT + side & 1


@inlined
def _keep_up_habits(habits: Actions, last_round: Actions, rounds: int) -> None:
    """Twice the mean over the rounds so far, which the first few move less."""
    if not rounds:
        clear_row(habits)
    share = 1 / (rounds + 2)
    habits.grab += share * (last_round.grab - habits.grab)
    habits.eat += share * (2 * last_round.eat - habits.eat)
    for side in range(LEFT, RIGHT + 1):
        habits.steal[side] += share * (2 * last_round.steal[side] - habits.steal[side])
        habits.block[side] += share * (2 * last_round.block[side] - habits.block[side])
