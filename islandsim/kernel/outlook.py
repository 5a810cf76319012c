"""A player's rough idea of a roll: a bell curve with about the right mean and spread. No rule depends on it."""

import math
from typing import NamedTuple

from islandsim.kernel.records import FACES, Attack, Duel
from simcore.jit.decorators import inlined, shared

# Throwing a bell curve again whenever it falls on one side of its mean moves it, and narrows it, by so much.
_REROLL_SHIFT, _REROLL_NARROWING = 0.4, 0.83
_LEAST_SPREAD = 0.25
_LEAST_MEAN = 0.01


class Roll(NamedTuple):
    mean: float  # 0 just when the roll cannot hurt
    spread: float


@inlined
def expected_roll(duel: Duel, side: int, weakened: int, enemy_weakened: int) -> Roll:
    case = side, 1 if weakened > 0 else 0, 1 if enemy_weakened > 0 else 0
    return Roll(duel.mean_damage[case], duel.damage_spread[case])


@shared
def size_up(attack: Attack) -> Roll:
    dice, die = attack.dice, attack.par / (FACES * attack.dice)
    squares = shortfall = 0.0
    poor_faces = best = 0
    for face in range(FACES):
        worth = attack.worth[face]
        squares += (worth - die) ** 2 / FACES
        shortfall += max(0.0, die - worth) / FACES
        poor_faces += worth < die
        best = max(best, worth)
    mean, spread = dice * die, math.sqrt(dice * squares)
    if attack.reroll_all:
        mean, spread = mean + _REROLL_SHIFT * spread, _REROLL_NARROWING * spread
    if attack.reroll and poor_faces:
        mean += min(dice, attack.reroll * FACES / poor_faces) * shortfall
    if attack.enemy_rerolls_all:
        mean, spread = mean - _REROLL_SHIFT * spread, _REROLL_NARROWING * spread
    if attack.enemy_rerolls_any:
        mean -= dice * shortfall  # the good faces lie as far above the mean as the poor ones below it
    kept = max(0, dice - attack.dodge)
    mean = max(mean - attack.dodge * best, mean * (kept / dice) ** 2) - attack.less_damage
    return Roll(max(mean, _LEAST_MEAN) if attack.can_hurt else 0.0, max(spread, _LEAST_SPREAD))


@inlined
def chance_to_deal(roll: Roll, damage: float, rolls: int) -> float:
    """Of at least so much damage in so many rolls. The curve is a cubic, which is quick and near enough."""
    lead = (rolls * roll.mean - damage + 0.5) / (2.2 * math.sqrt(rolls) * roll.spread)
    lead = min(1.0, max(-1.0, lead))
    return 0.5 + lead * (0.75 - 0.25 * lead * lead)
