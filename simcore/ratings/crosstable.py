"""The results of everyone against everyone, and how far they can be trusted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from simcore.estimates import LEVEL, Binomial, Estimate, verdict
from simcore.intervals import share

Floats = NDArray[np.float64]

_UNSEEN = 2  # wins and losses added when judging the scatter, since a clean sweep does not prove a certainty


@dataclass(frozen=True)
class Crosstable:
    """Pairs are independent of each other. The two cells of one pair are the same games."""

    wins: Floats  # the row's rate of wins against the column
    games: Floats  # where none were played, that rate is exact

    def __len__(self) -> int:
        return len(self.wins)

    @property
    def pairs(self) -> int:
        return len(self) * (len(self) - 1) // 2

    @cached_property
    def scores(self) -> Floats:
        """The row's share of wins against the column, a draw counting half; a half against itself."""
        return 0.5 + (self.wins - self.wins.T) / 2

    @cached_property
    def variances(self) -> Floats:
        """Of the scores."""
        wins, games, trials = self.wins, self.games, self.games + 2 * _UNSEEN
        decided = ((wins + wins.T) * games + 2 * _UNSEEN) / trials
        scatter = (decided - ((wins - wins.T) * games / trials) ** 2) / 4
        return np.where(games > 0, scatter / np.maximum(games, 1), 0.0)

    @cached_property
    def surely_beats(self) -> NDArray[np.bool_]:
        """Whether the row beats the column more often than it loses: the sign test, for all pairs at once."""
        won = np.rint(self.wins * self.games)
        beats = np.greater(self.scores, 0.5 + LEVEL)
        sampled = beats & (self.games > 0)
        rates, places = _distinct_rates(won[sampled], (won + won.T)[sampled])
        beats[sampled] = np.array([verdict(rate, 0.5, among=self.pairs).side > 0 for rate in rates], bool)[places]
        return beats

    def score_margins(self, among: int) -> tuple[Floats, Floats]:
        """How far below and above each score the truth may lie, for one verdict of `among`.

        A score is at its lowest with the fewest wins and the most losses that their intervals allow.
        """
        sampled = self.games > 0
        rates, places = _distinct_rates(np.rint(self.wins * self.games)[sampled], self.games[sampled])
        intervals = [rate.among(among) for rate in rates]
        fewer, more = np.zeros((2, *self.wins.shape))
        fewer[sampled] = np.array([each.value - each.low for each in intervals])[places]
        more[sampled] = np.array([each.high - each.value for each in intervals])[places]
        return (fewer + more.T) / 2, (more + fewer.T) / 2

    def mean_scores(self) -> list[Estimate]:
        """Against all the others. They rank the players as ratings do, and stay precise after a clean sweep."""
        return self.scores_against((1 - np.eye(len(self))) / max(len(self) - 1, 1))

    def scores_against(self, weights: Floats) -> list[Estimate]:
        """Each row's score against a mix of the columns: one mix for all, or one for each row.

        The interval is Clopper-Pearson's, on the number of trials that would scatter alike (Korn-Graubard). That is
        never less than the games behind the score, since games with unlike chances scatter less than like ones.
        """
        values = np.clip(0.5 + ((self.scores - 0.5) * weights).sum(axis=1), 0, 1)
        variances = (self.variances * weights**2).sum(axis=1)
        steps = np.where(self.games > 0, weights / np.maximum(self.games, 1), 0.0).max(axis=1)
        return [
            Estimate.of(value, Binomial(value, max(value * (1 - value) / variance, 1 / step)), is_rate=True)
            if variance
            else Estimate.known(value, is_rate=True)
            for value, variance, step in zip(values.tolist(), variances.tolist(), steps.tolist(), strict=True)
        ]


def _distinct_rates(hits: Floats, trials: Floats) -> tuple[list[Estimate], NDArray[np.intp]]:
    """Each different count once, and the place of every cell among them: a large table repeats most."""
    counts, places = np.unique(hits + 1j * trials, return_inverse=True)  # far quicker than by rows of two
    return [share(int(each.real), int(each.imag)) for each in counts.tolist()], places
