"""A bot as the kernels see it, and the records in which the weighing bots work."""

from collections.abc import Sequence

import numpy as np

from bentosim.bots import weights as w
from bentosim.bots.lanes import ABREAST, side_by_side
from bentosim.rules import MAX_PLAYERS
from simcore.jit.records import Array, Record, stored

RANDOM, GREEDY, WEIGHING = range(3)
LEARNS_NOTHING, LEARNS_WEIGHTS, LEARNS_HUNCHES = range(3)
BARS = ("block", "steal", "special", "meat")
NO_BLOCK, NO_STEAL, NO_SPECIAL, NO_MEAT = (1 << place for place in range(len(BARS)))
PICKS = 12  # lanes for the piles of a plate
MARGIN = 2  # the seats repeated at each end of the summaries, so that neighbours always lie in the lanes beside
_ROOM = 32  # for the options of a choice
_GROUPS = -(-MAX_PLAYERS // ABREAST)
_SEATS = _GROUPS * ABREAST


class Bot(Record):
    style: int
    barred: int  # a bit for each of BARS
    learns: int
    network: int  # which of the game's
    trust: float  # multiplies the network's hunches. With 0, the bot has none
    slips: float  # the chance of a choice made without thought
    weights: w.Weights


class FoodCounts(Record):
    """One pirate's food as a round begins, in tokens or points. The `food` here is neither meat nor the favourite."""

    _whole = np.int32

    favourites: int
    meat: int
    best_food: int
    second_food: int
    lone_piles: int  # that a SPECIAL would count as favourites
    plate_points: int
    score: int

    # By side.
    merged_food: Array = stored(np.int32, 2)  # the largest pile that one of that neighbour's would make with mine
    their_meat: Array = stored(np.int32, 2)
    my_food: Array = stored(np.int32, 2)  # my favourites on their plate


class SeatSummary(Record):
    """What anyone can see of one pirate as a round begins. A worth of 1 is four average tokens."""

    best_pile: float
    meal: float
    meat: float
    score: float
    is_ready: float
    could_wake: float
    just_grabbed: float
    just_attacked: Array = stored(np.float64, 2)  # by side
    feast: Array = stored(np.float64, 2)  # by side: what a neighbour's pile could add to the meal


class PowerSummary(Record):
    """What one pirate's SPECIAL can do."""

    powers: w.PowerKinds
    free_tokens: float


class Features(Record):
    """What a bot sees in each part of its choice of hands. Arrays go by side."""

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


class Scratch(Record):
    """Shared by a table's bots, so that what all can see is worked out once. It carries no bot's choice to another."""

    # The hands of a group of `ABREAST` seats are weighed at once, each by its own weights.
    # Rows come first: one that straddles two vectors of memory is slow to read and to write.
    weights: Sequence[Features] = side_by_side(Features, ABREAST, _GROUPS)
    ruled_out: Array = stored(np.int64, _SEATS)  # sets of options
    allowed: Array = stored(np.int64, _SEATS)
    odds_so_far: Array = stored(np.float64, _ROOM, _SEATS)  # of the options before each
    hunch_odds: Array = stored(np.float64, _ROOM, _SEATS)  # by which a network multiplies those of each option

    # A smaller choice has all its options weighed at once.
    appeal: Array = stored(np.float64, PICKS)
    look: w.Look = side_by_side(w.Look, PICKS)
    loot: w.Loot = side_by_side(w.Loot, PICKS)
    meal: w.Meal = side_by_side(w.Meal, PICKS)

    summaries: SeatSummary = side_by_side(SeatSummary, MARGIN + _SEATS + MARGIN)
    specials: PowerSummary = side_by_side(PowerSummary, MARGIN + _SEATS + MARGIN)
    food_counts: FoodCounts = side_by_side(FoodCounts, _SEATS)
    one_special: PowerSummary  # on its way into its lane
    picks: Sequence[w.Picks] = stored(w.Picks, MAX_PLAYERS)  # each seat's weights for this round's smaller choices
    prospects: Array = stored(np.float64, MAX_PLAYERS)  # a rough guess at each seat's wins, in fair shares
    rounds_seen: int
    last_bag_size: int
    idle_rounds: float  # about how many of the last ten rounds went by with no GRAB
    food_worth: float
    meat_worth: float
    luffy: float  # roughly, the chance of an attack this round
    ending: float  # and of the game's end
    best_score: float
    second_score: float
    point: float  # the worth of one
    most_meat: int
    may_use_special: int
    weighers: int  # a bit for each seat that has a weighing bot


class Learning(Record):
    """Where bots keep what they learn. Only a `TrainingGame` has one, so no other game compiles learning."""

    # Which way each weight would favour what was chosen.
    gradients: Sequence[w.Weights] = stored(w.Weights, MAX_PLAYERS)
    seen: Sequence[Features] = side_by_side(Features, ABREAST, _GROUPS)

    # By seat, of the round's choice of hands, for a bot that learns its hunches.
    chosen: Array = stored(np.int64, MAX_PLAYERS)
    chances: Array = stored(np.float64, MAX_PLAYERS, _ROOM)
