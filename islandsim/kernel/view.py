"""What a player is shown when choosing a card, besides their own hand. The enemy's hand is no part of it."""

from typing import NamedTuple

from islandsim.kernel.records import NOBODY, Card, Duel, Pairing, Rules, Side
from simcore.jit.decorators import inlined

NO_CARD = -1


class View(NamedTuple):
    side: int
    first: int  # the side that strikes first
    me: Side
    enemy: Side
    enemy_is_empty_handed: bool
    cards: list[Card]
    pairing: Pairing
    duel: Duel
    rules: Rules


class Threat(NamedTuple):
    """The card or roll that opened a chain of answers. It stays the same all along the chain."""

    side: int  # whose it is
    card: int  # its number, or `NO_CARD` for a roll
    damage: int  # of a roll; 0 for a card


UNPROVOKED = Threat(NOBODY, NO_CARD, 0)


@inlined
def as_side(number: int) -> int:
    """Shows the compiler that it is 0 or 1, which shortens every look-up by side."""
    return number & 1
