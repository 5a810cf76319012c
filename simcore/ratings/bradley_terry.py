"""Bradley-Terry ratings: 0 is the average, and each lead of 100 points doubles the odds of winning.

No real game follows the model, so its likelihood says nothing of the error. A rating is taken as a summary of the true
table, and the error of each pair is carried through to it.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from simcore.estimates import LEVEL, Estimate, Student
from simcore.ratings.crosstable import Crosstable, Floats

DOUBLING = 100
TIERS = {"S": 300, "A": 100, "B": -100, "C": -300, "D": -math.inf}  # the lowest rating of each
_POINTS = DOUBLING / math.log(2)
# Every score is drawn this far towards a half, so that the unbeaten have a finite rating. It does not depend on the
# number of games, so that sampled and exact ratings measure the same thing.
_SHRINK = 0.001
_MOST_STEPS = 100


@dataclass(frozen=True)
class Fit:
    values: Floats
    covariance: Floats
    freedom: float = math.inf  # of Student's t

    def estimates(self) -> list[Estimate]:
        errors = np.sqrt(np.maximum(np.diag(self.covariance), 0))
        return [
            Estimate.of(value, Student(value, error, self.freedom)) if error else Estimate.known(value)
            for value, error in zip(self.values.tolist(), errors.tolist(), strict=True)
        ]

    def mapped(self, matrix: Floats) -> "Fit":
        """Weighted sums of the ratings, one for each row of weights."""
        return Fit(matrix @ self.values, matrix @ self.covariance @ matrix.T, self.freedom)


def bradley_terry(table: Crosstable) -> Fit:
    """The ratings under which each player's expected total score is the one it has. All pairs weigh the same."""
    totals = (0.5 + (1 - _SHRINK) * (table.scores - 0.5)).sum(axis=1)
    strengths = np.zeros(len(table))
    for _ in range(_MOST_STEPS):  # Newton's method
        expected = expit(strengths[:, None] - strengths)
        # Adding a constant to the matrix holds the mean at 0.
        response = np.linalg.inv(_laplacian(expected * expected.T) + 1 / len(table))
        step = response @ (totals - expected.sum(axis=1))
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < LEVEL:
            break
    response *= _POINTS * (1 - _SHRINK)
    freedom = max(1.0, float(np.maximum(table.games - 1, 0).sum(axis=1).min()))
    return Fit(_POINTS * strengths, response @ _laplacian(table.variances) @ response, freedom)


def tiers_within(rating: Estimate) -> list[str]:
    """The tiers that its interval reaches, the highest first."""
    ceilings = [math.inf, *TIERS.values()]
    return [
        tier
        for (tier, floor), ceiling in zip(TIERS.items(), ceilings, strict=False)
        if rating.high + LEVEL >= floor and rating.low + LEVEL < ceiling
    ]


def capped_gaps(table: Crosstable, fit: Fit) -> list[tuple[int, int]]:
    """Neighbours in rating where all above (nearly) always beat all below. The cap sets such a gap, not the games."""
    order = np.argsort(-fit.values, kind="stable")
    scores = table.scores[np.ix_(order, order)]
    least = np.minimum.accumulate(np.minimum.accumulate(scores[:, ::-1], axis=1)[:, ::-1], axis=0)
    return [(int(order[cut]), int(order[cut + 1])) for cut in np.flatnonzero(least.diagonal(1) > 1 - _SHRINK)]


def misfit(table: Crosstable, fit: Fit) -> float:
    """How far the score that the ratings predict lies from the one seen, in the mean pair."""
    predicted = expit((fit.values[:, None] - fit.values) / _POINTS)
    return float(np.abs(predicted - table.scores).sum()) / max(1, len(table) * (len(table) - 1))


def _laplacian(weights: Floats) -> Floats:
    """What one player of a pair gains, the other loses."""
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)
