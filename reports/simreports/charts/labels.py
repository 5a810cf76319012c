"""Names on a chart: shortening them, and finding room for one beside each point of a scatter plot.

All lengths are inches, from the plot's bottom left.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simcore.result import Point, Scatter
from simcore.words import printable

Place = tuple[float, float]

WITHOUT_LEADER = 0.1  # a name this near its point needs no line to it
MOST_NAMES = 60
_LONGEST_LABEL = 40
_MARKER = 0.05  # the room kept clear around a point
_NEAREST, _STEP, _RINGS = 0.08, 0.07, 22
# In degrees, the best first. An upright leader would pass for an interval.
_TURNS = (0, 180, 20, -20, 160, -160, 40, -40, 140, -140, 60, -60, 120, -120)
_CROSSING = 0.3  # a name will go this much further away, to keep a leader off another name or point


@dataclass(frozen=True)
class Spot:
    """Where a name goes."""

    box: tuple[float, float, float, float]  # left, bottom, right, top
    anchor: Place  # where a leader from the point meets the box
    distance: float

    @property
    def centre(self) -> Place:
        left, bottom, right, top = self.box
        return (left + right) / 2, (bottom + top) / 2


def label(name: str) -> str:
    """Gives a name on one line. A very long one loses its middle, since a mark or a number may stand at its end."""
    name = printable(name)
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 9]}…{name[-8:]}"


def naming_order(chart: Scatter) -> list[Point]:
    """Gives the known points in the order that they get names: those in a group, then the furthest from the line."""
    intercept, slope = chart.line or (0, 0)
    known = [point for point in chart.points if math.isfinite(point.y.value)]
    return sorted(
        known,
        key=lambda point: (
            point.label not in chart.named_first,
            not point.group,
            -abs(point.y.value - intercept - slope * point.x),
        ),
    )


def find_spots(points: Sequence[Place], widths: dict[int, float], height: float, plot: Place) -> dict[int, Spot]:
    """Places names greedily, in the order of `widths`, each at the nearest free spot around its point.

    Takes the names' widths by the number of their point, their height, and the size of the plot. Gives a spot for
    each name that found room, by the same number.
    """
    taken = np.array([(x - _MARKER, y - _MARKER, x + _MARKER, y + _MARKER) for x, y in points])
    leaders = np.empty((0, 4))
    spots = {}
    for number, width in widths.items():
        best, least = None, math.inf
        for spot in _around(points[number], width, height, plot):
            if spot.distance >= least:
                break
            box, leader = np.array([spot.box]), _leader(points[number], spot)
            if not _touch(box, taken):
                crossings = _touch(leader, taken) + _touch(box, leaders)
                if (cost := spot.distance + _CROSSING * crossings) < least:
                    best, least = spot, cost
        if best:
            spots[number] = best
            taken, leaders = np.vstack([taken, best.box]), np.vstack([leaders, _leader(points[number], best)])
    return spots


def _around(point: Place, width: float, height: float, plot: Place) -> Iterator[Spot]:
    """Inside the plot, the nearest first."""
    for ring in range(_RINGS):
        distance = _NEAREST + ring * _STEP
        for turn in map(math.radians, _TURNS):
            x, y = point[0] + distance * math.cos(turn), point[1] + distance * math.sin(turn)
            side = 1 if math.cos(turn) > 0 else -1
            left = x + (side - 1) * width / 2
            bottom = y + (math.sin(turn) - 1) * height / 2
            if 0 <= left <= plot[0] - width and 0 <= bottom <= plot[1] - height:
                yield Spot((left, bottom, left + width, bottom + height), (x, y), distance)


def _leader(point: Place, spot: Spot) -> NDArray[np.float64]:
    """As a row of boxes of no size."""
    shares = np.append(np.arange(_NEAREST, spot.distance, _MARKER) / spot.distance, 1)
    dots = np.array(point) + np.outer(shares, np.subtract(spot.anchor, point))
    return np.hstack([dots, dots])


def _touch(boxes: NDArray[np.float64], others: NDArray[np.float64]) -> int:
    """How many of the boxes overlap any of the others."""
    meet = (boxes[:, None, :2] < others[:, 2:]) & (others[:, :2] < boxes[:, None, 2:])
    return int(np.count_nonzero(meet.prod(axis=2).sum(axis=1)))
