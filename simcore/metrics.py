"""What a study measures: ratios of two sums over the rows that its kernel reports, and histograms."""

import math
from dataclasses import dataclass

WHOLE_WIN = 2520  # a win, in shares: any number of tied winners up to ten divides it
GAMES = -1  # stands for a column that holds 1 in every row


@dataclass(frozen=True)
class Metric:
    """The sum of one column over the sum of another (by default, over the games), in `unit`s.

    A rate counts something that happens at most once for each of `per`, so it lies between 0 and 1.
    """

    name: str
    column: int
    per: int = GAMES
    unit: int = 1
    is_rate: bool = False
    least: float = 0.0
    most: float = math.inf


def rate(name: str, column: int, per: int = GAMES, unit: int = 1) -> Metric:
    return Metric(name, column, per, unit, is_rate=True, most=1.0)


@dataclass(frozen=True)
class Histogram:
    """How often a column held each of 0 to `highest`. Larger values count as `highest`."""

    name: str
    column: int
    highest: int
