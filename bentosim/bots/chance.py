"""How the weighing bot mixes its choices."""

from typing import Any, cast

import numpy as np

from bentosim.bots.lanes import add_lane_scaled, odds_of, weighed
from bentosim.bots.records import PICKS, Bot, Mind
from bentosim.table.plates import MEAT
from simcore.jit.bits import lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined
from simcore.jit.streams import Stream, below
from simcore.jit.vectors import vectorised

_MOST_OPTIONS = MEAT + 1  # of a smaller choice
_EACH_OPTION = 1 << np.arange(PICKS)
_STEPS = 2**53
_STRIDE = 5


@inlined
def _fraction(luck: Stream) -> float:
    """Above 0, and at most 1."""
    return (below(luck, _STEPS) + 1) * (1 / _STEPS)


@inlined
def has_slipped(bot: Bot, luck: Stream) -> bool:
    return bot.slips > 0 and _fraction(luck) <= bot.slips


@inlined
def draw(mind: Mind, lane: int, options: int, luck: Stream) -> int:
    """One of the first options, by the running sum of their odds, which is searched in strides and then in steps."""
    sums = mind.odds_so_far
    mark, skipped = _fraction(luck) * sums[options, lane], 0
    for option in range(_STRIDE, options, _STRIDE):
        skipped += _STRIDE * (sums[option, lane] < mark)
    chosen = skipped
    for step in range(1, _STRIDE):
        chosen += sums[min(skipped + step, options), lane] < mark
    return chosen


@vectorised
def surprise(mind: Mind, lane: int, option: int, chosen: int, options: int) -> float:
    """How much more an option was chosen than was to be expected."""
    sums = mind.odds_so_far
    return cast(float, (option == chosen) - (sums[option + 1][lane] - sums[option][lane]) * (1 / sums[options][lane]))


def is_among(options: int) -> Any:
    """For the lane of each option of a smaller choice, whether it is in a set."""
    return options & _EACH_OPTION != 0


@inlined
def weigh_up(bot: Bot, mind: Mind, weights: Any, seen: Any, options: int, luck: Stream) -> tuple[int, bool]:
    """One of a set of options, which are seen side by side and appeal by the same weights; and whether it teaches."""
    heeds = not has_slipped(bot, luck)
    _add_up_odds(mind, weights, seen, options, lowest_bit(options), heeds)
    mark, chosen = _fraction(luck) * mind.odds_so_far[_MOST_OPTIONS, 0], 0
    for option in range(1, _MOST_OPTIONS):  # too few to be worth the strides of `draw`
        chosen += mind.odds_so_far[option, 0] < mark
    return chosen, heeds and bot.is_learning != 0


@inlined
def learn_from_pick(mind: Mind, lesson: Any, seen: Any, options: int, chosen: int) -> None:
    while options:
        option, options = lowest_bit(options), without_lowest_bit(options)
        add_lane_scaled(lesson, seen, option, surprise(mind, 0, option, chosen, _MOST_OPTIONS))


@vectorised
def _add_up_odds(mind: Mind, weights: Any, seen: Any, options: int, first: int, heeds: bool) -> None:
    mind.appeal[:] = appeal = weighed(weights, seen)
    odds, all_odds = odds_of((appeal - mind.appeal[first]) * heeds) * is_among(options), 0.0
    for option in range(_MOST_OPTIONS):
        mind.odds_so_far[option + 1][0] = all_odds = all_odds + odds[option]
