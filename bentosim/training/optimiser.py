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
from simcore.jit.matrices import singles_of
from simcore.jit.records import Array

SIZE = Network.dtype.itemsize // 4
_FIRST, _SECOND, _HUNCH = (layer.dtype.itemsize // 4 for layer in (FirstLayer, SecondLayer, Hunch))
_INPUTS = (SIZE - _SECOND * (_FIRST + _HUNCH)) // _FIRST
MOMENTUM=0.9
MODE='muon'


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
    blocks = [(RuleSight, [0]), (TableSight, [0]), (PowerSight, [0, 2, 1, 4, 3]), (SeatSight, [0, 2, 1]), (Glance, [1, 0])]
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
    squares: Array
    average: Array  # of the recent weights. It is steadier than the last, and is the one that is kept
    steps: int = 0

    @classmethod
    def starting_from(cls, weights: Array) -> Self:
        return cls(weights.copy(), np.zeros_like(weights), np.zeros_like(weights), weights.copy())

    def step(self, slopes: Array, rate: float, averaged_steps: float, decay: float = 0.0) -> None:
        self.steps += 1
        slopes = _symmetrical(slopes)
        self.momentum += np.float32(1 - MOMENTUM) * (slopes - self.momentum)
        self.squares += np.float32(max(0.005, 1 / self.steps)) * (slopes * slopes - self.squares)
        move = self.momentum / (np.sqrt(self.squares) + np.float32(1e-3)) if MODE!='muon' else self.momentum.copy()
        if MODE=='adam':
            move*=4
        else:
            for layer in layers_of(move):
                layer[:] = _orthogonal(layer) * np.float32(math.sqrt(len(layer)))
        self.weights += np.float32(rate) * (_symmetrical(move) - np.float32(decay) * self.weights)
        self.average += np.float32(1 / max(1, min(averaged_steps, self.steps))) * (self.weights - self.average)


def _orthogonal(tall: Array) -> Array:
    tall = tall / (np.linalg.norm(tall) + 1e-9)
    for _ in range(5):
        gram = tall.T @ tall
        tall = 3.4445 * tall + tall @ (-4.775 * gram + 2.0315 * gram @ gram)
    return tall
