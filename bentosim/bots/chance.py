"""How the weighing bot draws a choice from its odds (a softmax), and the gradient of that choice for training."""

from typing import Any, cast

import numpy as np

from bentosim.bots.lanes import add_lane_scaled, odds_of, weighed
from bentosim.bots.records import LEARNS_NOTHING, PICKS, Bot, Scratch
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
def draw(scratch: Scratch, lane: int, options: int, luck: Stream) -> int:
    """One of the first options, by the running sum of their odds, which is searched in strides and then in steps."""
    sums = scratch.odds_so_far
    mark, skipped = _fraction(luck) * sums[options, lane], 0
    for option in range(_STRIDE, options, _STRIDE):
        skipped += _STRIDE * (sums[option, lane] < mark)
    chosen = skipped
    for step in range(1, _STRIDE):
        chosen += sums[min(skipped + step, options), lane] < mark
    return chosen


@vectorised
def score_function(scratch: Scratch, lane: int, option: int, chosen: int, options: int) -> float:
    """The slope of the log chance of `chosen` in the appeal of `option`: 1 if it was chosen, less its chance."""
    sums = scratch.odds_so_far
    return cast(float, (option == chosen) - (sums[option + 1][lane] - sums[option][lane]) * (1 / sums[options][lane]))


def is_among(options: int) -> Any:
    """For the lane of each option of a smaller choice, whether it is in a set."""
    return options & _EACH_OPTION != 0


@inlined
def choose_among(bot: Bot, scratch: Scratch, weights: Any, seen: Any, options: int, luck: Stream) -> tuple[int, bool]:
    """Draws one of a set of options, whose features lie side by side. Also gives whether to learn from it."""
    is_careful = not has_slipped(bot, luck)
    _add_up_odds(scratch, weights, seen, options, lowest_bit(options), is_careful)
    mark, chosen = _fraction(luck) * scratch.odds_so_far[_MOST_OPTIONS, 0], 0
    for option in range(1, _MOST_OPTIONS):  # too few to be worth the strides of `draw`
        chosen += scratch.odds_so_far[option, 0] < mark
    return chosen, is_careful and bot.learns != LEARNS_NOTHING


@inlined
def learn_from_pick(scratch: Scratch, gradient: Any, seen: Any, options: int, chosen: int) -> None:
    """Adds the gradient of the log chance of `chosen`, among that set of options, to `gradient`."""
    while options:
        option, options = lowest_bit(options), without_lowest_bit(options)
        add_lane_scaled(gradient, seen, option, score_function(scratch, 0, option, chosen, _MOST_OPTIONS))


@vectorised
def _add_up_odds(scratch: Scratch, weights: Any, seen: Any, options: int, first: int, is_careful: bool) -> None:
    scratch.appeal[:] = appeal = weighed(weights, seen)
    odds, all_odds = odds_of((appeal - scratch.appeal[first]) * is_careful) * is_among(options), 0.0
    for option in range(_MOST_OPTIONS):
        scratch.odds_so_far[option + 1][0] = all_odds = all_odds + odds[option]
