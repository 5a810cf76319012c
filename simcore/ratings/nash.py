"""Nash averaging: each player is judged against the mix of players that nobody can beat on average.

Weak players get no weight in that mix, so beating a heap of them counts for nothing. Of all such mixes it takes the
most even one (maximum entropy), so that clones share their weight.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp, softmax

from simcore.estimates import LEVEL, Estimate
from simcore.ratings.crosstable import Crosstable, Floats

_SMOOTHINGS = [10.0**-power for power in range(14)]
_LEAST_WEIGHT = 1e-5  # any less is a trace of the smoothing
_MOST_STEPS = 50


@dataclass(frozen=True)
class Nash:
    weights: list[float]
    scores: list[Estimate]  # against the mix, taken as given


def nash_average(table: Crosstable) -> Nash:
    """Luck must not decide between equals: lookalikes are pooled, and an edge that may be luck counts as none."""
    members = np.equal.outer(np.unique(groups := _lookalikes(table)), groups)
    sizes = members.sum(axis=1).astype(float)
    means = members / sizes[:, None]
    games = members @ table.games @ members.T
    won = members @ (table.wins * table.games) @ members.T
    pooled = Crosstable(np.where(games > 0, won / np.maximum(games, 1), means @ table.wins @ means.T), games)
    edges = (pooled.scores - 0.5) * pooled.surely_beats
    weights = _most_even_equilibrium(edges - edges.T, sizes) @ means
    return Nash(weights.tolist(), table.scores_against(weights))


def _lookalikes(table: Crosstable) -> NDArray[np.intp]:
    """For each player, the first one whose results against everyone cannot be told from its own."""
    groups = np.arange(len(table))
    below, above = table.score_margins(among=len(table) ** 2)
    for player in range(1, len(table)):
        earlier = np.unique(groups[:player])
        leads = table.scores[earlier] - table.scores[player]
        ahead, behind = below[earlier] ** 2 + above[player] ** 2, above[earlier] ** 2 + below[player] ** 2
        alike = earlier[(np.abs(leads) <= np.sqrt(np.where(leads > 0, ahead, behind)) + LEVEL).all(axis=1)]
        groups[player] = alike[0] if len(alike) else player
    return groups


def _most_even_equilibrium(payoffs: Floats, sizes: Floats) -> Floats:
    """The weight of each group of so many players.

    The dual problem puts a price on each one's gain against the mix. It is followed along ever weaker smoothing, which
    stays sound where some edges are a million times smaller than others; a linear programme does not.
    """
    prior, prices = np.log(sizes), np.ones(len(payoffs))
    for smoothing in _SMOOTHINGS:
        prices = _best_prices(payoffs, prior, prices, smoothing)
    weights = softmax(prior - prices @ payoffs)
    weights[weights < _LEAST_WEIGHT] = 0
    return np.asarray(weights / weights.sum())


def _best_prices(payoffs: Floats, prior: Floats, prices: Floats, smoothing: float) -> Floats:
    """By Newton's method. The smoothing keeps the prices above 0 and finite."""

    def cost(prices: Floats) -> float:
        return float(logsumexp(prior - prices @ payoffs) + smoothing * (prices @ prices / 2 - np.log(prices).sum()))

    for _ in range(_MOST_STEPS):
        weights = softmax(prior - prices @ payoffs)
        gains = payoffs @ weights
        spread = (payoffs - gains[:, None]) * np.sqrt(weights)
        slope = smoothing * (prices - 1 / prices) - gains
        step = -np.linalg.solve(spread @ spread.T + np.diag(smoothing * (1 + prices**-2)), slope)
        if -slope @ step < smoothing / 10:
            break
        now = cost(prices)
        trials = (prices + step / 2**halvings for halvings in range(_MOST_STEPS))
        better = next((trial for trial in trials if trial.min() > 0 and cost(trial) < now), None)
        if better is None:
            break
        prices = better
    return prices
