"""A pool of dice in one word, so that adding two words pools their dice.

Seven bits count the dice of each level of worth, and the bits above them hold the total worth. That is room for 127
dice worth 16,000 each.
"""

from islandsim.kernel.records import FACES
from simcore.jit.decorators import inlined

_COUNT_BITS = 7
_TOTAL_SHIFT = FACES * _COUNT_BITS
MOST_DICE = (1 << _COUNT_BITS) - 1


@inlined
def one_die(level: int, worth: int) -> int:
    return (worth << _TOTAL_SHIFT) + (1 << level * _COUNT_BITS)


@inlined
def dice_at(pool: int, level: int) -> int:
    return (pool >> level * _COUNT_BITS) & MOST_DICE


@inlined
def total_worth(pool: int) -> int:
    return pool >> _TOTAL_SHIFT
