"""The weighing bot's choice of hands: a softmax over every way to use two hands.

Each pair of actions appeals by the sum of its parts, and is chosen by chance, with odds that grow by a factor of e for
each point of appeal.
"""

import functools
import itertools
import math
import operator
from collections.abc import Iterator
from typing import Any

import numpy as np

from bentosim.bots.chance import draw, has_slipped, score_function
from bentosim.bots.features import features_of_hands
from bentosim.bots.lanes import (
    ABREAST,
    abreast,
    add_lane_scaled,
    fields,
    most,
    nth_float,
    odds_of,
    set_lane,
    set_nth_float,
    weighed,
)
from bentosim.bots.records import (
    BARS,
    LEARNS_HUNCHES,
    LEARNS_WEIGHTS,
    NO_BLOCK,
    NO_SPECIAL,
    NO_STEAL,
    WEIGHING,
    Bot,
    Features,
    Learning,
    Scratch,
)
from bentosim.bots.weights import FIRST_PICK, PICK_WEIGHTS, Weights
from bentosim.table.seats import action_of, at, each, stuck_hands
from bentosim.table.view import (
    BLOCK_LEFT,
    BLOCK_RIGHT,
    EAT,
    GRAB,
    LEFT,
    POSE,
    RIGHT,
    STEAL_LEFT,
    STEAL_RIGHT,
    Table,
    neighbour,
)
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import Stream
from simcore.jit.vectors import vectorised

# The first six parts are the actions themselves. Parts that go by side come left first.
NOTHING, GRAB_AGAIN, EAT_AGAIN, STEAL_AGAIN, _, STEAL_AND_EAT, _, STEAL_BOTH_WAYS, BLOCK_AND_EAT, SPECIAL = range(6, 16)
PARTS = 16
PART_NAMES = {
    "grab": GRAB,
    "grab_again": GRAB_AGAIN,
    "eat": EAT,
    "eat_again": EAT_AGAIN,
    "steal": STEAL_LEFT,
    "steal_again": STEAL_AGAIN,
    "steal_and_eat": STEAL_AND_EAT,
    "steal_both_ways": STEAL_BOTH_WAYS,
    "block": BLOCK_LEFT,
    "block_and_eat": BLOCK_AND_EAT,
    "special": SPECIAL,
}

_TOGETHER = {
    (GRAB, GRAB): (NOTHING, GRAB_AGAIN),
    (EAT, EAT): (NOTHING, EAT_AGAIN),
    (STEAL_LEFT, STEAL_LEFT): (NOTHING, STEAL_AGAIN),
    (STEAL_RIGHT, STEAL_RIGHT): (NOTHING, STEAL_AGAIN + 1),
    (EAT, STEAL_LEFT): (STEAL_LEFT, STEAL_AND_EAT),
    (EAT, STEAL_RIGHT): (STEAL_RIGHT, STEAL_AND_EAT + 1),
    (STEAL_LEFT, STEAL_RIGHT): (STEAL_RIGHT, STEAL_BOTH_WAYS),
    (EAT, BLOCK_LEFT): (BLOCK_LEFT, BLOCK_AND_EAT),
    (EAT, BLOCK_RIGHT): (BLOCK_RIGHT, BLOCK_AND_EAT),
    (POSE, POSE): (NOTHING, SPECIAL),
}
# A second BLOCK on one side adds nothing. A pair with one POSE is for a hand that is frozen in it.
_PAIRS = [
    pair
    for pair in itertools.combinations_with_replacement(range(POSE + 1), 2)
    if pair not in ((BLOCK_LEFT, BLOCK_LEFT), (BLOCK_RIGHT, BLOCK_RIGHT))
]
OPTIONS = len(_PAIRS)
USE_SPECIAL = OPTIONS - 1
ACTIONS_OF = np.array(_PAIRS, np.int64)
PARTS_OF = np.array([(a, *_TOGETHER.get((a, b), (b, NOTHING))) for a, b in _PAIRS], np.uint8)


def _showing(*actions: int) -> int:
    return sum(1 << option for option, pair in enumerate(_PAIRS) if set(pair) & set(actions))


def _ruled_out(barred: int) -> int:
    bars = {NO_BLOCK: _showing(BLOCK_LEFT, BLOCK_RIGHT), NO_STEAL: _showing(STEAL_LEFT, STEAL_RIGHT)}
    options = 1 << USE_SPECIAL if barred & NO_SPECIAL else 0
    for bar, showing in bars.items():
        options |= showing if barred & bar else 0
    return options


# Sets of options, with a bit for each.
FREE = POSE + 1  # stands where the action of a frozen hand would
_OPEN = [*(_showing(action) & ~_showing(POSE) for action in range(POSE)), _showing(POSE), ~_showing(POSE)]
OPEN_TO = np.array([options & (1 << USE_SPECIAL) - 1 for options in _OPEN])  # by frozen action; without SPECIAL
RULED_OUT_BY = np.array([_ruled_out(barred) for barred in range(1 << len(BARS))])


# Nobody at a real table keeps up a stand-off for ever. This is no weight, so that no training can unlearn it.
_IDLE_ROUNDS_ALLOWED, _GRAB_BONUS = 3.0, 4.0


@inlined
def take_seat(scratch: Scratch, seat: int, bot: Bot) -> None:
    """Copies a bot's weights and bars into its seat's lane."""
    _lay_out_weights(scratch.weights[seat // ABREAST], seat % ABREAST, bot.weights)
    for weight in range(PICK_WEIGHTS):
        set_nth_float(scratch.picks[seat], weight, nth_float(bot.weights, FIRST_PICK + weight))
    for option in range(OPTIONS):
        scratch.hunch_odds[option, seat] = 1.0
    scratch.ruled_out[seat] = RULED_OUT_BY[bot.barred]
    scratch.weighers |= (bot.style == WEIGHING) << seat


@vectorised
def _lay_out_weights(laid_out: Features, lane: int, weights: Weights) -> None:
    for _, rows, own in _parts(laid_out, weights):
        set_lane(rows, lane, own)


@shared
def hands(
    table: Table, seat: int, bot: Bot, scratch: Scratch, learning: Learning | None, luck: Stream
) -> tuple[int, int, int]:
    """The left action, the right action, and 1 if the bot would use SPECIAL instead. After `weigh_round`."""
    frozen, slipped = _frozen_action(table, seat), has_slipped(bot, luck)
    if slipped:
        _level_odds(scratch, seat)
    chosen = draw(scratch, seat, OPTIONS, luck)
    if learning is not None and bot.learns == LEARNS_WEIGHTS and not slipped:
        _learn(scratch, learning.gradients[seat], learning.seen[seat // ABREAST], seat, seat % ABREAST, chosen)
    if learning is not None and bot.learns == LEARNS_HUNCHES:
        _note_chances(scratch, learning, seat, chosen)

    first, second = ACTIONS_OF[chosen, 0], ACTIONS_OF[chosen, 1]
    if frozen != FREE:
        first = second = first + second - frozen if chosen != USE_SPECIAL else GRAB
    elif at(scratch.may_use_special & table.powers.freeze, neighbour(table, seat, RIGHT)):
        first, second = second, first  # the earlier action is the safer one to have frozen
    return first, second, int(chosen == USE_SPECIAL)


@inlined
def _frozen_action(table: Table, seat: int) -> int:
    """If both hands are stuck there is nothing to choose, and it does not matter which this gives."""
    stuck = stuck_hands(table, LEFT) | stuck_hands(table, RIGHT)
    return action_of(stuck, seat) if at(stuck, seat) else FREE


@shared
def weigh_round(table: Table, scratch: Scratch, learning: Learning | None) -> None:
    """Every seat's odds, before any is drawn from: the processor can then work on one group while another waits."""
    for seat in range(table.players):
        _allow(scratch, seat, FREE)
    for seat in each(table.frozen_left | table.frozen_right | table.asleep_left | table.asleep_right):
        _allow(scratch, seat, _frozen_action(table, seat))
    for first in range(0, table.players, ABREAST):
        if scratch.weighers >> first & (1 << ABREAST) - 1:
            _weigh_group(table, scratch, learning, first // ABREAST)


@inlined
def _allow(scratch: Scratch, seat: int, frozen: int) -> None:
    scratch.allowed[seat] = (OPEN_TO[frozen] | at(scratch.may_use_special, seat) << USE_SPECIAL) & ~scratch.ruled_out[
        seat
    ]


@shared
def _weigh_group(table: Table, scratch: Scratch, learning: Learning | None, group: int) -> None:
    _add_up_odds(table, scratch, learning, group, group * ABREAST)


@vectorised
def _add_up_odds(table: Table, scratch: Scratch, learning: Learning | None, group: int, first: int) -> None:
    seen, weights, allowed = (
        features_of_hands(table, scratch, first),
        scratch.weights[group],
        abreast(scratch.allowed, first),
    )
    if learning is not None:
        for row, numbers in zip(fields(learning.seen[group]), fields(seen), strict=True):
            row[:] = numbers
        seen = learning.seen[group]
    appeal = {which: weighed(own, in_part) for which, own, in_part in _parts(weights, seen)}
    appeal[GRAB] += _GRAB_BONUS * most(scratch.idle_rounds - _IDLE_ROUNDS_ALLOWED, 0.0)
    odds, all_odds = {which: odds_of(value) for which, value in appeal.items()}, 0.0
    for option, parts in enumerate(PARTS_OF.tolist()):
        together = functools.reduce(operator.mul, [odds[which] for which in parts if which != NOTHING])
        all_odds = all_odds + together * abreast(scratch.hunch_odds[option], first) * (allowed & 1 << option != 0)
        abreast(scratch.odds_so_far[option + 1], first)[:] = all_odds


def _parts(*records: Any) -> Iterator[tuple[Any, ...]]:
    """Each part's number, with its field in each record. `Weights` has one field for the two sides."""
    for name, which in PART_NAMES.items():
        for side in range(math.prod(Features.dtype[name].shape)):
            yield which + side, *(one[name][side] if one.dtype[name].shape else one[name] for one in records)


@inlined
def _level_odds(scratch: Scratch, seat: int) -> None:
    for options in range(1, OPTIONS + 1):
        scratch.odds_so_far[options, seat] = count_bits(scratch.allowed[seat] & (1 << options) - 1)


@inlined
def _note_chances(scratch: Scratch, learning: Learning, seat: int, chosen: int) -> None:
    sums, learning.chosen[seat] = scratch.odds_so_far, chosen
    each_odds = 1 / sums[OPTIONS, seat]
    for option in range(OPTIONS):
        learning.chances[seat, option] = (sums[option + 1, seat] - sums[option, seat]) * each_odds


@vectorised
def _learn(scratch: Scratch, gradient: Weights, seen: Features, seat: int, lane: int, chosen: int) -> None:
    """Each part gets the credit of the options that it is part of."""
    earned = [0.0] * PARTS
    for option, parts in enumerate(PARTS_OF.tolist()):
        credit = score_function(scratch, seat, option, chosen, OPTIONS)
        for which in parts:
            earned[which] = earned[which] + credit
    for which, weights, in_part in _parts(gradient, seen):
        add_lane_scaled(weights, in_part, lane, earned[which])
