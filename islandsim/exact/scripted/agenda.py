"""The agenda: what is still to happen in a fight, as a stack of tasks. It lets the solver stop wherever luck has a say.

A task does a little, and says with `then` what follows. Those tasks come in that order, before any older ones.
"""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from islandsim.fights.scripts import KIT_SIZE
from simcore.jit.decorators import inlined
from simcore.jit.records import Array, Record, stored

MOST_TASKS = 48 + 2 * KIT_SIZE  # a few for each stage of a round, and one for each rule that a roll can wake
UNDECIDED = -1


class To(IntEnum):
    """What a task is to do."""

    START_FIGHT = auto()
    BEGIN_ROUND = auto()
    START_TURNS = auto()
    START_TURN = auto()
    ATTACK = auto()
    BOOST = auto()
    FOLLOW_BRANCH = auto()
    SUM_UP_ATTACK = auto()
    END_WAITS = auto()
    ATTACK_AGAIN = auto()
    END_ROUND = auto()
    CLOSE_ROUND = auto()
    TEST_STALEMATE = auto()
    WAKE = auto()
    OFFER_CARDS = auto()
    TAKE_EFFECT = auto()
    DO = auto()
    ACT = auto()
    CHECK_OTHER = auto()
    JUDGE = auto()
    # The chain has a node before each of the rest.
    OPEN_ROUND = auto()
    PAUSE = auto()
    ROLL = auto()
    DRAW_BRANCH = auto()
    TRY_RULE = auto()
    TRY_OFFER = auto()
    THROW_AMOUNT = auto()


class Task(NamedTuple):
    to: int
    side: int
    number: int
    effects: int  # a set


class Roll(Record):
    """What bears on the roll at hand. Arrays are sets of effects, by side."""

    side: int
    more_dice: int  # of boost cards
    pips: int
    sure: Array = stored(np.int64, 2)
    offered: Array = stored(np.int64, 2)
    watching: Array = stored(np.int64, 2)  # the first effect of each rule that dice wake


class Branch(Record):
    """One way for a roll to go on, as `roll_tree.py` packs it. A fork is known by its first branch."""

    _whole = np.int32

    chance: float
    fork_size: int
    twin: int  # so many branches further on is the one that stands for all that end like this
    pooled: float  # room for `flow.py` to add up their chances
    damage: int

    # If there is a gain, the owner of an effect has a choice. The forks that follow are so many branches further on.
    side: int
    place: int
    gain: int
    taken: int
    declined: int
    wasted: int

    wakes_any: int
    counts: Array = stored(np.uint8, 2, KIT_SIZE)  # the times that the dice wake each rule


class Walk(Record):
    """One way through a fight, from a node to the next. The rest of it lies on the table."""

    usual_first: int  # by initiative or the coin
    last_named_round: int  # later ones are all alike,
    cycle: int  # but for their place among so many
    counts_cards: int  # false if the hands are too small to reach the limit on cards
    limited: Array = stored(np.int64, 2)  # the abilities' effects whose uses are counted
    laid_out: Array = stored(np.int64, 2)  # the hands that the kits were made for

    winner: int
    in_play: Array = stored(np.int64, 2)  # the effects of the cards that were played in this round
    has_hit: int  # the attack under way
    is_falling: int  # somebody is out, and has their last say
    roll: Roll
    depth: int
    tasks: Array = stored(np.int64, MOST_TASKS, 2)


@inlined
def then(walk: Walk, to: To, side: int, number: int, effects: int) -> None:
    walk.tasks[walk.depth, 0], walk.tasks[walk.depth, 1] = to.value | side << 8 | number << 9, effects
    walk.depth += 1


@inlined
def next_task(walk: Walk) -> Task:
    word = walk.tasks[walk.depth - 1, 0]
    return Task(word & 255, word >> 8 & 1, word >> 9, walk.tasks[walk.depth - 1, 1])


@inlined
def put_in_order(walk: Walk, older: int) -> None:
    """Turns over the tasks that were added to so many older ones, so that the first of them is on top."""
    low, high = older, walk.depth - 1
    while low < high:
        for word in range(2):
            walk.tasks[low, word], walk.tasks[high, word] = walk.tasks[high, word], walk.tasks[low, word]
        low, high = low + 1, high - 1
