"""Every way to use two hands, and the parts that make up the appeal of each."""

import itertools

import numpy as np

from bentosim.bots.bot import BARS, NO_BLOCK, NO_SPECIAL, NO_STEAL
from bentosim.kernel.table import BLOCK_LEFT, BLOCK_RIGHT, EAT, GRAB, POSE, STEAL_LEFT, STEAL_RIGHT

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
