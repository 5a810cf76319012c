"""Nash averaging: each player is judged against the mix of players that nobody can beat on average.

Weak players get no weight in that mix, so beating a heap of them counts for nothing. Of all such mixes it takes the
most even one (maximum entropy), so that clones share their weight.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog, minimize
from scipy.special import logsumexp, softmax

from simcore.estimates import Estimate
from simcore.ratings.crosstable import LEVEL, Crosstable, Floats, doubt, estimates

_DECIMALS = 6  # a smaller edge would be lost in the tolerances of the linear programme


@dataclass(frozen=True)
class Nash:
    weights: list[float]
    scores: list[Estimate]  # against the mix, taken as given


def nash_average(table: Crosstable) -> Nash:
    """Luck must not decide between equals: lookalikes are pooled, and an edge that may be luck counts as none."""
    members = np.equal.outer(np.unique(groups := _lookalikes(table)), groups)
    sizes = members.sum(axis=1).astype(float)
    means = members / sizes[:, None]
    variances = means**2 @ table.variances @ means.T**2
    pooled = Crosstable(means @ table.scores @ means.T, variances)
    edges = np.round((pooled.scores - 0.5) * pooled.surely_beats(), _DECIMALS)
    weights = _most_even_equilibrium(edges - edges.T, sizes) @ means
    return Nash(weights.tolist(), estimates(table.scores @ weights, table.variances @ weights**2, is_rate=True))


def _lookalikes(table: Crosstable) -> NDArray[np.intp]:
    """For each player, the first one whose results against everyone cannot be told from its own."""
    groups = np.arange(len(table))
    for player in range(1, len(table)):
        earlier = np.unique(groups[:player])
        allowed = doubt(table.variances[earlier] + table.variances[player], len(table) ** 2)
        alike = earlier[(np.abs(table.scores[earlier] - table.scores[player]) <= allowed).all(axis=1)]
        groups[player] = alike[0] if len(alike) else player
    return groups


def _most_even_equilibrium(payoffs: Floats, sizes: Floats) -> Floats:
    """The weight of each group of so many players. Solved through the dual, on the groups that can have any."""
    used = _ever_used(payoffs)
    # Those in use must break even against the mix, and the others must not gain.
    _, lengths, directions = np.linalg.svd(payoffs[np.ix_(used, used)])
    even, others = directions[lengths > LEVEL], payoffs[np.ix_(~used, used)]
    limits = np.vstack([even, others / np.maximum(np.linalg.norm(others, axis=1, keepdims=True), LEVEL)])
    prior = np.log(sizes[used])

    def dual(prices: Floats) -> tuple[float, Floats]:
        exponents = prior - prices @ limits
        return float(logsumexp(exponents)), -limits @ softmax(exponents)

    prices = np.zeros(len(limits))
    if len(limits):
        bounds = [(-np.inf, np.inf)] * len(even) + [(0.0, np.inf)] * len(others)
        prices = minimize(dual, prices, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-15).x
    weights = np.zeros(len(payoffs))
    weights[used] = softmax(prior - prices @ limits)
    return weights


def _ever_used(payoffs: Floats) -> NDArray[np.bool_]:
    """Some equilibrium has each player either in use or losing to it (Tucker). This finds the clearest such."""
    count = len(payoffs)
    # The unknowns are the weights, and then the least of anyone's weight plus loss.
    limits = np.block([[payoffs, np.zeros((count, 1))], [payoffs - np.eye(count), np.ones((count, 1))]])
    least = np.append(np.zeros(count), 1)
    solved = linprog(-least, A_ub=limits, b_ub=np.zeros(2 * count), A_eq=(1 - least)[None], b_eq=[1])
    weights = np.asarray(solved.x)[:count]
    return np.asarray(weights > np.maximum(-payoffs @ weights, 0))
