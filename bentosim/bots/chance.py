"""How the weighing bot mixes its choices."""

from collections.abc import Sequence
from typing import Any

from bentosim.bots.bot import Bot, Mind
from bentosim.bots.sums import add_scaled, odds_of, weighed
from simcore.compiled.jit import inlined
from simcore.compiled.streams import Stream, below

_STEPS = 2**53


@inlined
def _fraction(luck: Stream) -> float:
    """Above 0, and at most 1."""
    return (below(luck, _STEPS) + 1) * (1 / _STEPS)


@inlined
def has_slipped(bot: Bot, luck: Stream) -> bool:
    return bot.slips > 0 and _fraction(luck) <= bot.slips


@inlined
def draw(mind: Mind, options: int, luck: Stream) -> int:
    """One of the first options, by the running sum of their odds."""
    mark, chosen = _fraction(luck) * mind.odds_so_far[options], 0
    for option in range(1, options):
        chosen += mind.odds_so_far[option] < mark
    return chosen


@inlined
def surprise(mind: Mind, option: int, chosen: int, options: int) -> float:
    """How much more an option was chosen than was to be expected."""
    sums = mind.odds_so_far
    return float((option == chosen) - (sums[option + 1] - sums[option]) * (1 / sums[options]))


@inlined
def weigh_up(bot: Bot, mind: Mind, weights: Any, lesson: Any, seen: Sequence[Any], options: int, luck: Stream) -> int:
    """One of the first options of `seen`, each of which appeals by the same weights."""
    slipped, first, all_odds = has_slipped(bot, luck), weighed(weights, seen[0]), 1.0
    mind.odds_so_far[1] = all_odds
    for option in range(1, options):
        all_odds += 1.0 if slipped else odds_of(weighed(weights, seen[option]) - first)
        mind.odds_so_far[option + 1] = all_odds
    chosen = draw(mind, options, luck)
    if bot.is_learning and not slipped:
        for option in range(options):
            add_scaled(lesson, seen[option], surprise(mind, option, chosen, options))
    return chosen
