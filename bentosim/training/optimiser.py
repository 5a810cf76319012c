"""How a network's weights move, given their slopes. Every processor gets the same digits.

The method is Muon (Jordan et al., 2024): the momentum of each layer is made nearly orthogonal, so that directions which
are seldom met move as fast as the common ones. The game is all but the same in a mirror, so the network is kept exactly
so: each game then teaches both hands.
"""

import functools
import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bentosim.bots.network import FirstLayer, Hunch, Network, SecondLayer
from bentosim.bots.sight import Glance, PowerSight, RuleSight, SeatSight, TableSight
from bentosim.bots.weighing import ACTIONS_OF
from bentosim.table.view import BLOCK_LEFT, BLOCK_RIGHT, STEAL_LEFT, STEAL_RIGHT
from bentosim.training.curriculum import Dice
from simcore.jit.decorators import kernel
from simcore.jit.records import Array

SIZE = Network.dtype.itemsize // 4
_FIRST, _SECOND, _HUNCH = (layer.dtype.itemsize // 4 for layer in (FirstLayer, SecondLayer, Hunch))
_INPUTS = (SIZE - _SECOND * (_FIRST + _HUNCH)) // _FIRST
_MOMENTUM, _DECAY = 0.9, 0.1
_PACES = (2, 1, 1)  # of each layer. Most of the first one's inputs are 0
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


def layers_of(weights: Array) -> list[Array]:
    """A network's three matrices, as views."""
    first, second, last = np.split(weights, [_INPUTS * _FIRST, (_INPUTS + _SECOND) * _FIRST])
    return [first.reshape(_INPUTS, _FIRST), second.reshape(_FIRST, _SECOND), last.reshape(_SECOND, _HUNCH)]


def novice(seed: int) -> Array:
    """Random weights, but for the last layer: at first it has no hunches."""
    dice = Dice("novice", seed)
    weights = np.array([2 * dice.fraction() - 1 for _ in range(SIZE)], np.float32)
    for layer, size in zip(layers_of(weights), (0.3, 0.25, 0.0), strict=True):
        layer *= np.float32(size)
    return _symmetrical(weights)


def _symmetrical(weights: Array) -> Array:
    return np.asarray((weights + weights[_mirror()]) / 2)


@functools.cache
def _mirror() -> Array:
    """For each weight, the place of the one that does its job with left and right exchanged."""
    blocks = [
        (RuleSight, [0]),
        (TableSight, [0]),
        (PowerSight, [0, 2, 1, 4, 3]),
        (SeatSight, [0, 2, 1]),
        (Glance, [1, 0]),
    ]
    inputs: list[int] = []
    for sight, places in blocks:
        within = _mirrored_places(sight.dtype)
        inputs += [len(inputs) + place * len(within) + each for place in places for each in within]
    other = {STEAL_LEFT: STEAL_RIGHT, STEAL_RIGHT: STEAL_LEFT, BLOCK_LEFT: BLOCK_RIGHT, BLOCK_RIGHT: BLOCK_LEFT}
    pairs = ACTIONS_OF.tolist()
    hunches = [pairs.index(sorted(other.get(action, action) for action in pair)) for pair in pairs]
    orders: list[Any] = [inputs, np.arange(_FIRST) ^ 1, np.arange(_SECOND) ^ 1, [*hunches, *range(len(pairs), _HUNCH)]]
    layers = layers_of(np.arange(SIZE))
    return np.concatenate([each[np.ix_(*orders[nth : nth + 2])].ravel() for nth, each in enumerate(layers)])


def _mirrored_places(layout: np.dtype[Any], start: int = 0) -> list[int]:
    if layout.fields:
        return [each for kind, at, *_ in layout.fields.values() for each in _mirrored_places(kind, start + at // 4)]
    places = list(range(start, start + layout.itemsize // 4))
    return places[::-1] if layout.shape == (2,) else places


@dataclass
class Optimiser:
    weights: Array
    momentum: Array
    average: Array  # of the recent weights. It is steadier than the last, and is the one that is kept

    @classmethod
    def starting_from(cls, weights: Array) -> Self:
        return cls(weights.copy(), np.zeros_like(weights), weights.copy())

    def step(self, slopes: Array, rate: float, averaged_steps: float) -> None:
        """Each weight moves by about `rate`."""
        self.momentum += (1 - _MOMENTUM) * (_symmetrical(slopes) - self.momentum)
        layers = zip(layers_of(self.momentum), _PACES, strict=True)
        move = np.concatenate([pace * math.sqrt(len(layer)) * _orthogonal(layer).ravel() for layer, pace in layers])
        self.weights += rate * (_symmetrical(move) - _DECAY * self.weights)
        self.average += (self.weights - self.average) / max(1, averaged_steps)


def _orthogonal(tall: Array) -> Array:
    """The same directions, each with a strength near 1, by five steps of the Newton-Schulz iteration."""
    a, b, c = _NEWTON_SCHULZ
    tall = tall / (math.sqrt(_product(tall.reshape(1, -1), tall.reshape(-1, 1)).item()) + 1e-9)
    for _ in range(5):
        gram = _product(tall.T, tall)
        tall = a * tall + _product(tall, b * gram + c * _product(gram, gram))
    return tall


def _product(left: Array, right: Array) -> Array:
    """NumPy's own would add in another order on another processor."""
    product = np.zeros((len(left), right.shape[1]), np.float32)
    _multiply(np.ascontiguousarray(left), np.ascontiguousarray(right), product)
    return product


@kernel
def _multiply(left: Array, right: Array, product: Array) -> None:
    for row in range(len(left)):
        for term in range(len(right)):
            factor = left[row, term]
            for column in range(right.shape[1]):
                product[row, column] += factor * right[term, column]
