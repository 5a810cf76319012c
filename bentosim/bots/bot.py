"""A bot as the kernels see it, and the room in which the weighing bots think."""

from collections.abc import Sequence

import numpy as np

from bentosim.bots import weights as w
from bentosim.kernel.plates import MEAT, Plate
from bentosim.rules import MAX_PLAYERS
from simcore.compiled.records import Array, Record, stored

RANDOM, GREEDY, WEIGHING = range(3)
BARS = ("block", "steal", "special", "meat")
NO_BLOCK, NO_STEAL, NO_SPECIAL, NO_MEAT = (1 << place for place in range(len(BARS)))
_ROOM = 32  # for the parts of a choice, or for its options


class Bot(Record):
    style: int
    barred: int  # a bit for each of BARS
    is_learning: int
    slips: float  # the chance of a choice made without thought
    weights: w.Weights


class Glance(Record):
    """What anyone can see of one pirate as a round begins. A worth of 1 is four average tokens."""

    plate: float
    best_pile: float
    meal: float
    second_meal: float
    meat: float
    score: float
    has_most_meat: float
    is_ready: float
    could_wake: float
    feast: Array = stored(np.float64, 2)  # by side: what a neighbour's pile could add to the meal
    powers: w.PowerKinds
    ready_powers: w.PowerKinds


class Seen(Record):
    """What the bot whose turn it is to think sees in each part of its choice. Arrays go by side, or by option."""

    grab: w.Grab
    grab_again: w.GrabAgain
    eat: w.Eat
    eat_again: w.EatAgain
    steal: Sequence[w.Steal] = stored(w.Steal, 2)
    steal_again: Sequence[w.StealAgain] = stored(w.StealAgain, 2)
    steal_and_eat: Sequence[w.StealAndEat] = stored(w.StealAndEat, 2)
    steal_both_ways: w.StealBothWays
    block: Sequence[w.Block] = stored(w.Block, 2)
    block_and_eat: w.BlockAndEat
    special: w.Special
    look: Sequence[w.Look] = stored(w.Look, 3)
    loot: Sequence[w.Loot] = stored(w.Loot, MEAT + 1)
    meal: Sequence[w.Meal] = stored(w.Meal, MEAT + 1)


class Mind(Record):
    """Shared by a table's bots, so that what all can see is worked out once. It carries no bot's choice to another."""

    surveyed_round: int
    last_bag_size: int
    weariness: float  # about how many of the last ten rounds went by with no GRAB
    food_worth: float
    meat_worth: float
    luffy: float  # roughly, the chance of an attack this round
    ending: float  # and of the game's end
    best_score: float
    second_score: float
    glances: Sequence[Glance] = stored(Glance, MAX_PLAYERS)

    seen: Seen
    pooled: Plate
    parts: Array = stored(np.float64, _ROOM)
    odds_so_far: Array = stored(np.float64, _ROOM)  # of the options before each
    lessons: Sequence[w.Weights] = stored(w.Weights, MAX_PLAYERS)  # which way each weight would favour what was chosen
