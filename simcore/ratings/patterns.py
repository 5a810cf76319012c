"""What one number for each player hides: who is outclassed in every matchup, and who beats whom in a circle."""

import heapq
from dataclasses import dataclass

import numpy as np

from simcore.estimates import LEVEL
from simcore.ratings.crosstable import Crosstable

# Against an opponent whom both always beat, no sample could show that one does at least as well as the other.
SLACK = 0.005


def outclassed_by(table: Crosstable) -> list[list[int]]:
    """For each player, those who surely beat it and surely do as well against everyone else, to within `SLACK`."""
    # A claim stands only if all its parts do, so the parts need no correction of their own.
    below, above = table.score_margins(among=table.pairs)
    betters = []
    for player in range(len(table)):
        rivals = np.flatnonzero(table.surely_beats[:, player])
        unsure = np.hypot(below[rivals], above[player]) + LEVEL
        leads = table.scores[rivals] - table.scores[player] - unsure
        betters.append(rivals[(leads >= -SLACK).all(axis=1)].tolist())
    return betters


@dataclass(frozen=True)
class Cycles:
    count: int
    clearest: list[tuple[int, int, int]]  # each beats the next; by the narrowest of the three wins, the widest first


def cycles(table: Crosstable, most: int) -> Cycles:
    """The rings of three in which each surely beats the next."""
    edges = np.where(table.surely_beats, table.scores, 0)
    count, found = 0, []
    for first in range(len(table)):
        seconds, thirds = (first + np.flatnonzero(line[first:]) for line in (edges[first], edges[:, first]))
        narrowest = np.minimum(
            edges[np.ix_(seconds, thirds)], np.minimum.outer(edges[first, seconds], edges[thirds, first])
        )
        rows, columns = np.nonzero(narrowest)
        count += len(rows)
        for ring in np.argsort(-narrowest[rows, columns], kind="stable")[:most]:
            row, column = rows[ring], columns[ring]
            found.append((-narrowest[row, column], (first, int(seconds[row]), int(thirds[column]))))
    return Cycles(count, [ring for _, ring in heapq.nsmallest(most, found)])
