"""The hands that one form can start with: only the usable cards, and with equal hands merged."""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from islandsim.exact.refusals import too_large
from islandsim.exact.states import hand_word
from islandsim.kernel.match import DEALT, Match
from islandsim.kernel.needs import is_usable
from islandsim.kernel.records import (
    ANY_WEAKNESS,
    DECKS,
    HEAL,
    MORE_DICE,
    WEAKNESS,
    WEAKNESSES,
    Card,
    Form,
)

_MOST_HANDS = 20_000
_NOTHING_USABLE = -1


@dataclass(frozen=True)
class Deals:
    words: Sequence[int]
    chances: Sequence[float]
    most_cards: int
    most_dice: int  # that boosts can add to a roll
    most_delay: int  # rounds that cards, their healing and their weakening can add to a fight
    stages: int  # at most so many different hands and effects follow from these as cards are spent


def deals_of(match: Match, side: int, form: Form, enemy: Form) -> Deals:
    size = match.hand_sizes[side]
    hand = None if size == DEALT else tuple(match.hands[side].cards[:size].tolist())
    cards: Any = match.cards
    return _deals(bytes(cards.data), hand, form.haki, form.crew, enemy.weaknesses, match.rules.cards_per_fight)


@functools.lru_cache(maxsize=512)
def _deals(packed: bytes, hand: tuple[int, ...] | None, haki: int, crew: int, weaknesses: int, limit: int) -> Deals:
    records = np.frombuffer(packed, Card.dtype)
    cards = {
        number: records[number] for number in (np.flatnonzero(records["copies"]).tolist() if hand is None else hand)
    }
    drawn = [1 << bit for bit in range(len(WEAKNESSES))] if weaknesses == ANY_WEAKNESS else [weaknesses]
    chances: dict[int, float] = defaultdict(float)
    ever: set[int] = set()
    for weakness in drawn:
        usable = {number for number, card in cards.items() if is_usable(card, haki, crew, weakness)}
        ever |= usable
        for word, chance in _dealt(cards, usable) if hand is None else [(_fixed(hand, usable), 1.0)]:
            chances[word] += chance / len(drawn)
    if hand is None:
        places = [[cards[number] for number in ever if cards[number].deck == deck] for deck in range(len(DECKS))]
        places = [place for place in places if place]
        options = [1 + len(set(map(_effect, place))) for place in places]
        # An empty place may have held a card that was played, or none that could be used.
        hands = math.prod(options) + sum(math.prod(options) // each for each in options)
    else:
        places = [[cards[number]] for number in hand if number in ever]
        hands = len(chances) * _remainders(Counter(number for number in hand if number in ever), limit)

    def most(*kinds: int) -> list[int]:
        return [max(int(card.amount) * (card.kind in kinds) for card in place) for place in places]

    stages = hands * (1 + max(most(WEAKNESS), default=0)) * 2  # before and after the first roll
    delay = len(places) + sum(most(HEAL, WEAKNESS))
    return Deals(list(chances), list(chances.values()), len(places), sum(most(MORE_DICE)), delay, stages)


def _fixed(hand: Sequence[int], usable: set[int]) -> int:
    return hand_word(sum(1 << place for place, number in enumerate(hand) if number in usable))


def _dealt(cards: dict[int, Card], usable: set[int]) -> Iterator[tuple[int, float]]:
    """Each usable card stands for all those of its deck that have the same effect."""
    standing_for = {_effect(card): number for number, card in cards.items()}
    decks: list[Counter[int]] = [Counter() for _ in DECKS]
    for number, card in cards.items():
        decks[card.deck][standing_for[_effect(card)] if number in usable else _NOTHING_USABLE] += int(card.copies)
    decks = [deck or Counter([_NOTHING_USABLE]) for deck in decks]
    if math.prod(map(len, decks)) > _MOST_HANDS:
        raise too_large("the decks hold too many different cards")
    for hand in itertools.product(*decks):
        held = sum(1 << place for place, number in enumerate(hand) if number != _NOTHING_USABLE)
        chance = math.prod(deck[number] / deck.total() for deck, number in zip(decks, hand, strict=True))
        yield hand_word(held, tuple(max(0, number) for number in hand)), chance


def _effect(card: Card) -> tuple[int, int, int]:
    return card.deck, card.kind, card.amount


def _remainders(copies: Counter[int], limit: int) -> int:
    """How many different hands can be left once up to `limit` of these cards are spent."""
    by_cards_spent = functools.reduce(np.convolve, ([1] * (count + 1) for count in copies.values()), np.ones(1, int))
    return int(by_cards_spent[: limit + 1].sum())
