"""The chance of each damage of one roll.

A pool is so many dice of each level of worth. `pools` holds the chance of every pool of up to all the dice, smaller
pools first. Each reroll moves chance to the pool that is kept, and one pass then throws the missing dice.
"""

import math

import numpy as np

from islandsim.fights.dice import MOST_DICE, dice_at, total_worth
from islandsim.fights.records import FACES, Attack
from simcore.inputs.errors import InputError
from simcore.jit.decorators import inlined, kernel, shared
from simcore.jit.records import Array

MOST_POOLS = 4_000_000

# By levels and dice: how many pools of so many levels hold fewer dice than that.
_SMALLER = np.array(
    [[math.comb(dice + level, level + 1) for dice in range(MOST_DICE + 2)] for level in range(FACES)], np.int64
)
_REROLL_ALL, _REROLL, _ENEMY_REROLLS_ALL, _ENEMY_REROLLS_ANY = range(4)


def damage_chances(attack: Attack) -> Array:
    """The chance of each damage from 0 to the most that a prepared attack can deal."""
    count = math.comb(int(attack.dice + attack.levels), int(attack.levels))
    if count > MOST_POOLS:
        raise InputError(f"A roll of {attack.dice} dice of {attack.levels} different worths is too large to work out.")
    chances = np.zeros(attack.dice * attack.worth.max() + 1)
    _roll_out(attack, np.zeros(count), chances)
    chances /= chances.sum()
    return chances[: np.flatnonzero(chances)[-1] + 1]


@kernel
def _roll_out(attack: Attack, pools: Array, chances: Array) -> None:
    roll_out(attack, pools, chances, len(chances) - 1)


@inlined
def pool_count(dice: int, levels: int) -> int:
    """How many different pools there are of up to so many dice, with so many levels of worth."""
    return int(_SMALLER[levels - 1, dice + 1])


@shared
def roll_out(attack: Attack, pools: Array, chances: Array, most: int) -> None:
    """Fills `chances` by damage, up to `most`. That place also takes all greater damage."""
    end = pool_count(attack.dice, attack.levels)
    for place in range(end):
        pools[place] = 0.0
    for damage in range(most + 1):
        chances[damage] = 0.0
    pools[0] = 1.0
    _throw_missing(attack, pools)
    full = pool_count(attack.dice - 1, attack.levels)
    rerolls = (attack.reroll_all, attack.reroll, attack.enemy_rerolls_all, attack.enemy_rerolls_any)
    for step in range(len(rerolls)):
        if rerolls[step]:
            pool = attack.dice * attack.die_of_level[attack.levels - 1]
            for place in range(full, end):
                chance, pools[place] = pools[place], 0.0
                pools[_place(attack, _kept(attack, pool, step))] += chance
                pool = _next(attack, pool)
            _throw_missing(attack, pools)
    pool = attack.dice * attack.die_of_level[attack.levels - 1]
    for place in range(full, end):
        chances[min(_damage(attack, pool), most)] += pools[place]
        pool = _next(attack, pool)


@shared
def _throw_missing(attack: Attack, pools: Array) -> None:
    pool = 0
    for place in range(pool_count(attack.dice - 1, attack.levels)):
        if pools[place]:
            share, pools[place] = pools[place] / FACES, 0.0
            for face in range(FACES):
                pools[_place(attack, pool + attack.die_showing[face])] += share
        pool = _next(attack, pool)


@inlined
def _kept(attack: Attack, pool: int, step: int) -> int:
    """What is left on the table by one step of the rerolls."""
    if step == _REROLL_ALL:
        return 0 if FACES * total_worth(pool) < attack.par else pool
    if step == _ENEMY_REROLLS_ALL:
        return 0 if FACES * total_worth(pool) > attack.par else pool
    rerolls = attack.reroll
    for level in range(attack.levels):
        die, count = attack.die_of_level[level], dice_at(pool, level)
        above_mean = FACES * attack.dice * total_worth(die) - attack.par
        if step == _REROLL and above_mean < 0:
            pool -= min(count, rerolls) * die
            rerolls -= min(count, rerolls)
        elif step == _ENEMY_REROLLS_ANY and above_mean > 0:
            pool -= count * die
    return pool


@inlined
def _damage(attack: Attack, pool: int) -> int:
    """After the dodge, only the dice worth least count."""
    worth, counting = 0, max(0, attack.dice - attack.dodge)
    for level in range(attack.levels):
        count = min(dice_at(pool, level), counting)
        worth += count * total_worth(attack.die_of_level[level])
        counting -= count
    return max(0, worth - attack.less_damage)


@inlined
def _place(attack: Attack, pool: int) -> int:
    """Pools are in order of size, then of size without their best level, and so on down."""
    place = dice = 0
    for level in range(attack.levels):
        dice += dice_at(pool, level)
        place += _SMALLER[level, dice]
    return place


@shared
def _next(attack: Attack, pool: int) -> int:
    """The pool in the next place."""
    die, poorest = attack.die_of_level, dice_at(pool, 0)
    for level in range(1, attack.levels):
        if dice_at(pool, level):
            return int(pool - poorest * die[0] - die[level] + (poorest + 1) * die[level - 1])
    return int((poorest + 1) * die[attack.levels - 1])
