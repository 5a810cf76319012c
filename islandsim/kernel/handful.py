"""Six dice from one random word, two at a time: a number below 36 is both faces, and one look-up gives their pool."""

import numpy as np

from islandsim.kernel.records import FACES, Attack
from simcore.jit.bits import never_negative
from simcore.jit.decorators import inlined
from simcore.jit.streams import split_off

HANDFUL = 6
PAIRS = HANDFUL // 2
_ONE_DIE, _TWO_DICE = 1, 1 + FACES  # where their falls start in `pool_of_fall`, after that of no dice

# By the dice in a handful, and by pair: how many of its two are thrown, and what follows from that.
_THROWN = np.clip(np.arange(HANDFUL + 1, dtype=np.int64)[:, None] - 2 * np.arange(PAIRS), 0, 2)
_FALLS = FACES**_THROWN
_FIRST_FALL = np.array([0, _ONE_DIE, _TWO_DICE], np.int64)[_THROWN]


@inlined
def list_falls(attack: Attack) -> None:
    for face in range(FACES):
        die = attack.pool_of_fall[_ONE_DIE + face] = attack.die_showing[face]
        for other in range(FACES):
            attack.pool_of_fall[_TWO_DICE + FACES * face + other] = die + attack.die_showing[other]


@inlined
def handful(attack: Attack, luck: int, dice: int, pairs: int) -> int:
    """The pool of dice that fit in so many pairs. They show the faces that splitting them off one by one would give."""
    pool, dice = 0, never_negative(dice)
    for pair in range(pairs):
        fall, luck = split_off(luck, _FALLS[dice, pair])
        pool += attack.pool_of_fall[never_negative(_FIRST_FALL[dice, pair] + fall)]
    return pool
