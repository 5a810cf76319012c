"""A way of playing, as the studies hand it about."""

from dataclasses import dataclass, field, replace

import numpy as np

from bentosim.bots.lanes import floats_of
from bentosim.bots.records import BARS, WEIGHING, Bot
from bentosim.bots.weights import NAMES
from bentosim.rules import MAX_PLAYERS, MIN_PLAYERS
from simcore.inputs.errors import InputError
from simcore.jit.records import Array

__all__ = ["BARS", "PLAYER_COUNTS", "Player"]

PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
_SHAPE = (len(PLAYER_COUNTS), len(NAMES))


@dataclass(frozen=True)
class Player:
    name: str
    style: int = WEIGHING
    packed_weights: bytes = np.zeros(_SHAPE).tobytes()  # as bytes, so that a player can key a cache
    slips: float = 0.0
    bars: frozenset[str] = frozenset()
    base: "Player | None" = None
    base_shares: tuple[float, ...] = ()  # how much of each of the base's weights is in this player's
    trust: float = 0.0  # in its network's hunches; with 0 it has none
    network: bytes = field(default=b"", repr=False)

    @property
    def is_yardstick(self) -> bool:
        return self.style != WEIGHING

    @property
    def weights(self) -> Array:
        """By player count, from the lowest; then in the order of `NAMES`."""
        return np.frombuffer(self.packed_weights).reshape(_SHAPE)

    def weights_for(self, players: int) -> Array:
        return np.array(self.weights[players - MIN_PLAYERS])

    def with_weights(self, weights: Array, counts: range | tuple[int, ...] = PLAYER_COUNTS) -> "Player":
        """No longer based on another, since what it has learnt is its own."""
        table = self.weights.copy()
        table[[players - MIN_PLAYERS for players in counts]] = weights
        return replace(self, packed_weights=table.tobytes(), base=None, base_shares=())

    @property
    def root(self) -> "Player":
        return self.base.root if self.base else self

    def rooted_in(self, root: "Player") -> "Player":
        """This player, had it been based on `root` instead."""
        if self.base is None:
            return root
        base = self.base.rooted_in(root)
        weights = self.weights + (base.weights - self.base.weights) * self.base_shares
        return replace(self, packed_weights=weights.tobytes(), base=base)

    def barred(self, rule: str) -> "Player":
        """This player, but never doing `rule`, which is one of `BARS`."""
        if self.is_yardstick:
            raise InputError(f"{self.name} is a yardstick, and cannot be changed. Use a bot such as expert.")
        return replace(self, bars=self.bars | {rule})

    def pack(self, bot: Bot, players: int) -> None:
        """Writes this player, for a table of so many, into a kernel's record."""
        bot.style, bot.slips, bot.trust = self.style, self.slips, self.trust
        bot.barred = sum(1 << BARS.index(rule) for rule in self.bars)
        floats_of(bot.weights)[:] = self.weights[players - MIN_PLAYERS]
