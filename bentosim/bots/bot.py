"""A bot as the kernels see it: a way of playing, and its weights."""

import numpy as np

from simcore.compiled.records import Array, Record, stored

RANDOM, GREEDY = range(2)
WEIGHTS = MEAL_WANTED, LOOT_WANTED = range(2)


class Bot(Record):
    style: int
    weights: Array = stored(np.float64, len(WEIGHTS))
