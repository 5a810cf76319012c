"""Dealing from full decks. A guide leads from the first bits of a random word to its card, with next to no search."""

import numpy as np

from islandsim.kernel.records import DECK_COUNT, MAX_CARDS, Card, Hand
from simcore.jit.bits import high_product, never_negative
from simcore.jit.decorators import inlined
from simcore.jit.records import Array, Record, stored
from simcore.jit.streams import Stream, random_word

_GUIDE_LENGTH = 256


class Decks(Record):
    sizes: Array = stored(np.int64, DECK_COUNT)
    depth_after: Array = stored(np.int32, MAX_CARDS)  # by card: where its copies end in its deck
    guides: Array = stored(np.uint8, DECK_COUNT, _GUIDE_LENGTH)  # the top card of each equal part of a deck


def stack(decks: Decks, cards: list[Card]) -> None:
    """The cards must be in order of deck."""
    packed: Array = np.asarray(cards)
    for deck in range(DECK_COUNT):
        numbers = np.flatnonzero((packed["deck"] == deck) & (packed["copies"] > 0))
        if len(numbers):
            depths = decks.depth_after[numbers] = packed["copies"][numbers].cumsum()
            decks.sizes[deck] = depths[-1]
            tops = np.arange(_GUIDE_LENGTH) * depths[-1] // _GUIDE_LENGTH
            decks.guides[deck] = numbers[depths.searchsorted(tops, side="right")]


@inlined
def deal(decks: Decks, hand: Hand, stream: Stream) -> int:
    """One card from each deck that has any. Gives the size of the hand."""
    size = 0
    for deck in range(DECK_COUNT):
        luck = random_word(stream)
        if decks.sizes[deck]:
            depth = high_product(luck, decks.sizes[deck])
            card = never_negative(decks.guides[deck, high_product(luck, _GUIDE_LENGTH)])
            while depth >= decks.depth_after[card]:
                card = never_negative(card + 1)
            hand.cards[size] = card
            size += 1
    return size
