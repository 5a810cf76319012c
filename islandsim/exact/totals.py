"""What a solver adds up, and how that becomes the mean of each column of a `FightRow`."""

import math

import numpy as np

from islandsim.fights.match import FightRow
from islandsim.fights.records import NOBODY
from simcore.jit.records import Array

COLUMNS = FightRow.dtype.itemsize // np.dtype(np.int32).itemsize
ENDS, ROUNDS, OUT_OF_ROUNDS, ENERGIES_LEFT = map(FightRow.column, ("ends", "rounds", "out_of_rounds", "energies_left"))

FAINT = 1e-120  # what can happen is given at least this chance, so that no product of chances rounds to 0
NEGLIGIBLE = 1e-18  # a smaller chance of reaching the round limit counts as none

SOLVED, UNFINISHED, TOO_LARGE, TOO_LONG, NEEDS_ROLL = range(5)
MANY_THROWS, MANY_ROUNDS = "its dice can fall in too many ways", "it goes on for too many rounds"


def means(totals: Array) -> list[float]:
    """Each total over the whole chance. An outcome gets exactly 1 if, and only if, no other can happen."""
    columns: list[float] = totals.tolist()
    ends = range(ENDS, ENDS + NOBODY + 1)
    whole = math.fsum(columns[end] for end in ends)
    columns = [each / whole for each in columns]
    if sum(columns[end] > 0 for end in ends) > 1:
        for column in (*ends, OUT_OF_ROUNDS):
            columns[column] = min(columns[column], math.nextafter(1, 0))
    return columns
