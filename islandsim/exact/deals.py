"""The hands that a fighter can start a fight with."""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from islandsim.exact.memories import effects_of, ways_to_stand
from islandsim.exact.states import hand_word
from islandsim.fights.cards import is_usable
from islandsim.fights.match import DEALT, Match
from islandsim.fights.records import ANY_WEAKNESS, DECKS, HEAL, MORE_DICE, SHARED, WEAKNESS, WEAKNESSES, Card, Form
from simcore.jit.records import Array
from simcore.run.budget import TooLargeError

_MOST_HANDS = 20_000
_NOTHING_USABLE = -1


@dataclass(frozen=True)
class Deals:
    """The hands that one form can start with, and their chances: only the usable cards, with equal hands merged."""

    words: Sequence[int]
    chances: Sequence[float]
    most_cards: int
    most_dice: int  # that boosts can add to a roll
    most_delay: int  # rounds that cards, their healing and their weakening can add to a fight
    stages: int  # at most so many different hands and effects follow from these as cards are spent
    has_scripts: bool


def deals_of(match: Match, side: int, form: Form, enemy_weaknesses: int) -> Deals:
    size = match.hand_sizes[side] if match.rules.cards_per_fight else 0
    hand = None if size == DEALT else tuple(match.hands[side].cards[:size].tolist())
    cards = np.asarray(match.cards).tobytes()
    scripts = tuple(map(effects_of, match.card_scripts[: match.card_count * match.has_scripted_cards]))
    return _deals(cards, scripts, hand, form.haki, form.crew, enemy_weaknesses, match.rules.cards_per_fight)


def pairs_of(deals: Sequence[Deals]) -> tuple[Array, Array]:
    """Each pair of hands that the two sides can start with, and its chance."""
    words = np.array(list(itertools.product(*(each.words for each in deals))), np.int64)
    return words, np.outer(deals[0].chances, deals[1].chances).ravel()


def can_reach_limit(match: Match, deals: Sequence[Deals]) -> bool:
    """Whether the hands are large enough for the limit on cards to matter."""
    sizes = [each.most_cards for each in deals]
    return bool((sum(sizes) if match.rules.card_limit == SHARED else max(sizes)) > match.rules.cards_per_fight)


@functools.lru_cache(maxsize=512)
def _deals(
    packed: bytes,
    scripts: tuple[bytes, ...],
    hand: tuple[int, ...] | None,
    haki: int,
    crew: int,
    weaknesses: int,
    limit: int,
) -> Deals:
    records = np.frombuffer(packed, Card.dtype)
    cards = {
        number: records[number] for number in (np.flatnonzero(records["copies"]).tolist() if hand is None else hand)
    }
    scripted = {number: ways_to_stand(effects) for number, effects in enumerate(scripts) if effects}
    effects = {
        number: (card.deck, card.kind, card.amount, number if number in scripted else None)
        for number, card in cards.items()
    }
    drawn = [1 << bit for bit in range(len(WEAKNESSES))] if weaknesses == ANY_WEAKNESS else [weaknesses]
    chances: dict[int, float] = defaultdict(float)
    ever: set[int] = set()
    for weakness in drawn:
        usable = {number for number, card in cards.items() if is_usable(card, haki, crew, weakness)}
        ever |= usable
        for word, chance in _dealt(cards, effects, usable) if hand is None else [(_fixed(hand, usable), 1.0)]:
            chances[word] += chance / len(drawn)
    if hand is None:
        places = [[number for number in ever if cards[number].deck == deck] for deck in range(len(DECKS))]
        places = [place for place in places if place]
        options = [1 + sum({effects[each]: scripted.get(each, 1) for each in place}.values()) for place in places]
        # An empty place may have held a card that was played, or none that could be used.
        hands = math.prod(options) + sum(math.prod(options) // each for each in options)
    else:
        places = [[number] for number in hand if number in ever]
        hands = len(chances) * _remainders(Counter(number for number in hand if number in ever), limit)
        hands *= math.prod(sorted((scripted.get(number, 1) for (number,) in places), reverse=True)[:limit])

    def most(*kinds: int) -> list[int]:
        return [max(int(cards[each].amount) * (cards[each].kind in kinds) for each in place) for place in places]

    stages = hands * (1 + max(most(WEAKNESS), default=0)) * 2  # before and after the first roll
    delay = len(places) + sum(most(HEAL, WEAKNESS))
    has_scripts = not ever.isdisjoint(scripted)
    return Deals(list(chances), list(chances.values()), len(places), sum(most(MORE_DICE)), delay, stages, has_scripts)


def _fixed(hand: Sequence[int], usable: set[int]) -> int:
    return hand_word(sum(1 << place for place, number in enumerate(hand) if number in usable))


def _dealt(cards: dict[int, Card], effects: Mapping[int, object], usable: set[int]) -> Iterator[tuple[int, float]]:
    """Each usable card stands for all those of its deck that have the same effect."""
    standing_for = {effects[number]: number for number in sorted(usable)}
    decks: list[Counter[int]] = [Counter() for _ in DECKS]
    for number, card in cards.items():
        decks[card.deck][standing_for[effects[number]] if number in usable else _NOTHING_USABLE] += int(card.copies)
    decks = [deck or Counter([_NOTHING_USABLE]) for deck in decks]
    if math.prod(map(len, decks)) > _MOST_HANDS:
        raise TooLargeError("the decks hold too many different cards")
    for hand in itertools.product(*decks):
        held = sum(1 << place for place, number in enumerate(hand) if number != _NOTHING_USABLE)
        chance = math.prod(deck[number] / deck.total() for deck, number in zip(decks, hand, strict=True))
        yield hand_word(held, tuple(max(0, number) for number in hand)), chance


def _remainders(copies: Counter[int], limit: int) -> int:
    """How many different hands can be left once up to `limit` of these cards are spent."""
    by_cards_spent = functools.reduce(np.convolve, ([1] * (count + 1) for count in copies.values()), np.ones(1, int))
    return int(by_cards_spent[: limit + 1].sum())
