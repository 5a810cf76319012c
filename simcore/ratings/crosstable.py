"""The results of everyone against everyone, and how far they can be trusted."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from simcore.estimates import CONFIDENCE, LEVEL, Estimate

Floats = NDArray[np.float64]

_UNSEEN = 2  # wins and losses added when judging the scatter, since a clean sweep does not prove a certainty


@dataclass(frozen=True)
class Crosstable:
    """Pairs are independent of each other. The two cells of one pair are the same games."""

    scores: Floats  # the row's share of wins against the column, a draw counting half; a half against itself
    variances: Floats

    @classmethod
    def of(cls, wins: Floats, games: Floats) -> Self:
        """From the row's rate of wins against the column. Where no games were played, that rate is exact."""
        lead = wins - wins.T
        trials = games + 2 * _UNSEEN
        decided = ((wins + wins.T) * games + 2 * _UNSEEN) / trials
        scatter = (decided - (lead * games / trials) ** 2) / 4
        return cls(0.5 + lead / 2, np.where(games > 0, scatter / np.maximum(games, 1), 0.0))

    def __len__(self) -> int:
        return len(self.scores)

    def mean_scores(self) -> list[Estimate]:
        """Against all the others. They rank the players as ratings do, and stay precise after a clean sweep."""
        others = max(len(self) - 1, 1)
        leads = (self.scores - 0.5).sum(axis=1)
        return estimates(0.5 + leads / others, self.variances.sum(axis=1) / others**2, is_rate=True)

    def surely_beats(self) -> NDArray[np.bool_]:
        """Whether the row beats the column more often than it loses, judged for all pairs at once."""
        pairs = len(self) * (len(self) - 1) // 2
        return np.greater(self.scores - 0.5, doubt(self.variances, pairs))


def doubt(variances: Floats, among: int) -> Floats:
    """How large a difference must be to count, when so many are looked at (Bonferroni)."""
    return _standard_errors(among) * np.sqrt(variances) + LEVEL


def estimates(values: Floats, variances: Floats, is_rate: bool = False) -> list[Estimate]:
    margins = _standard_errors(1) * np.sqrt(np.maximum(variances, 0))
    least, most = (0.0, 1.0) if is_rate else (-np.inf, np.inf)
    return [
        Estimate(value, max(least, value - margin), min(most, value + margin), not margin, is_rate)
        for value, margin in zip(values.tolist(), margins.tolist(), strict=True)
    ]


def _standard_errors(among: int) -> float:
    return -float(ndtri((1 - CONFIDENCE) / 2 / max(among, 1)))
