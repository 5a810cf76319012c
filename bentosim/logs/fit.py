"""How well one bot's games fit the logged ones.

Bots are ranked by a synthetic likelihood (Wood, 2010). Whether one fits at all is a Monte Carlo test: the log's totals
are set among those of many logs that the bot made at the same tables, so no figure need follow a bell curve.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bentosim.logs.log import LoggedGame
from bentosim.logs.twins import EMPTY_BAG, LENGTH, SPREAD, TRAITS, Figures
from simcore.stats.ratings import Floats

WINS, LEAD = "wins", "lead"
# The chances of a false alarm, on the way of playing and on any character. Together they stay under one in twenty.
_ALARM_ON_TRAITS, _ALARM_ON_CHARACTERS = 0.015, 0.025
_LOGS = 20_000
_LEAST_SCATTER = 0.01
_ODD_GAMES = 8  # the freedom of Student's t, whose long tails keep one odd game from choosing the bot


class Total(NamedTuple):
    """One figure, over the logged games that have it."""

    games: int
    real: float  # its mean in the log
    expected: float  # and among the bots
    error: float  # of `expected`, from the bots' own luck
    side: int  # 1 if the log's is higher than luck could make it, and -1 if lower


@dataclass(frozen=True)
class Fit:
    bot: str
    games: Sequence[LoggedGame]
    twins: Sequence[Figures]  # of each game
    seed: int

    @cached_property
    def _logged(self) -> list[Figures]:
        return list(map(Figures.logged, self.games))

    @cached_property
    def likelihood(self) -> float:
        """Its logarithm, but for a constant."""
        return sum(map(_likelihood, (each.traits[0] for each in self._logged), (each.traits for each in self.twins)))

    @cached_property
    def traits(self) -> dict[Hashable, Total]:
        """By trait, for those that the log has."""
        columns = (
            [(trait, real.traits[0, trait], twin.traits[:, trait]) for trait in TRAITS] for real, twin in self._pairs
        )
        return self._totals(list(columns), _ALARM_ON_TRAITS)

    @cached_property
    def characters(self) -> dict[Hashable, Total]:
        """By character and WINS or LEAD. A hidden bonus shows in the points long before it does in the wins."""
        columns = [
            [
                ((name, what), real[0, seat], twin[:, seat])
                for what, real, twin in ((WINS, logged.wins, twins.wins), (LEAD, logged.leads, twins.leads))
                for seat, name in enumerate(game.line_up)
            ]
            for game, (logged, twins) in zip(self.games, self._pairs, strict=True)
        ]
        return self._totals(columns, _ALARM_ON_CHARACTERS)

    @property
    def fits(self) -> bool:
        return not any(total.side for total in self.traits.values())

    @property
    def _pairs(self) -> Iterator[tuple[Figures, Figures]]:
        return zip(self._logged, self.twins, strict=True)

    def _totals(
        self, by_game: Sequence[Sequence[tuple[Hashable, float, Floats]]], alarm: float
    ) -> dict[Hashable, Total]:
        """Each figure of each game is given with its name, its logged value and its twins' values."""
        luck, sums = np.random.Generator(np.random.PCG64(self.seed)), dict[Hashable, Floats]()
        in_bots_logs: dict[Hashable, Floats] = {}
        for figures in by_game:
            draws = luck.random(_LOGS)
            for name, real, twins in figures:
                if not math.isnan(real):
                    sums[name] = sums.get(name, 0) + np.array([1, real, twins.mean(), twins.var() / len(twins)])
                    in_bots_logs[name] = in_bots_logs.get(name, 0) + twins[(draws * len(twins)).astype(int)]
        totals = {}
        for name, (games, real, expected, variance) in sums.items():
            # The twins' own luck shifts all those logs alike.
            slack = 1e-9 + math.sqrt(variance) / 2
            as_high, as_low = (in_bots_logs[name] >= real - slack).mean(), (in_bots_logs[name] <= real + slack).mean()
            side = int(as_high < alarm / 2 / len(sums)) - int(as_low < alarm / 2 / len(sums))
            totals[name] = Total(int(games), real / games, expected / games, math.sqrt(variance) / games, side)
        return totals


def _likelihood(real: Floats, twins: Floats) -> float:
    """Of one game's traits. Lengths and spreads lean to the high side, so their logarithms are taken."""
    found = 0.0
    if not math.isnan(real[EMPTY_BAG]):
        found = math.log(((twins[:, EMPTY_BAG] == real[EMPTY_BAG]).sum() + 0.5) / (len(twins) + 1))
    rows = np.vstack([real, twins])[:, :EMPTY_BAG]
    rows[:, [LENGTH, SPREAD]] = np.log1p(rows[:, [LENGTH, SPREAD]])
    rows = rows[:, ~np.isnan(rows[0])]
    if size := rows.shape[1]:
        gaps = rows - rows[1:].mean(axis=0)
        covariance = gaps[1:].T @ gaps[1:] / len(twins) + _LEAST_SCATTER**2 * np.eye(size)
        distance = gaps[0] @ np.linalg.solve(covariance, gaps[0])
        found -= np.linalg.slogdet(covariance)[1] / 2 + (_ODD_GAMES + size) / 2 * math.log1p(distance / _ODD_GAMES)
    return float(found)
