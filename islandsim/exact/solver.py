"""The entry from the studies: from a packed match to the exact mean of each column of its `FightRow`.

`dice_fight.py` solves a fight without cards. One with cards is taken apart here into its pairs of forms and its
starting hands, for `card_fight.py`. A fight that would take too long or too much memory is refused.
"""

import functools
import itertools
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from islandsim.exact.card_fight import KEPT_ROLLS, Roll, advance
from islandsim.exact.dice_fight import Defender, count_pools, solve_dice_fight
from islandsim.exact.rolls import MOST_POOLS
from islandsim.exact.states import Progress, State, Workspace, hand_word
from islandsim.exact.totals import (
    COLUMNS,
    ENDS,
    NEGLIGIBLE,
    OUT_OF_ROUNDS,
    SOLVED,
    TOO_LARGE,
    TOO_LONG,
    UNFINISHED,
    means,
    too_large,
)
from islandsim.fights.cards import is_usable
from islandsim.fights.match import DEALT, Match
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import (
    ANY_WEAKNESS,
    DECKS,
    FACES,
    FIRST_ROUND,
    HEAL,
    MORE_DICE,
    NOBODY,
    SHARED,
    WEAKNESS,
    WEAKNESSES,
    Card,
    Form,
)
from simcore.jit.records import Array
from simcore.run.tally import copy_of

_MOST_HANDS = 20_000
_NOTHING_USABLE = -1

_MOST_CELLS = 2**26  # a gigabyte of tables, of which only those that are reached take up memory
_MOST_STATES = 2**20
_MOST_STEPS = 10**10
_SLACK = 8  # players reach only a small part of the states that their cards allow
_MANY_CARDS = "it has too many different cards for fighters with so many energies"


@dataclass(frozen=True)
class Deals:
    """The hands that one form can start with, and their chances: only the usable cards, with equal hands merged."""

    words: Sequence[int]
    chances: Sequence[float]
    most_cards: int
    most_dice: int  # that boosts can add to a roll
    most_delay: int  # rounds that cards, their healing and their weakening can add to a fight
    stages: int  # at most so many different hands and effects follow from these as cards are spent


def _deals_of(match: Match, side: int, form: Form, enemy: Form) -> Deals:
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


class CardDuel:
    """One pair of forms with cards, and the arrays to solve it in. One that is plainly too large is refused at once."""

    def __init__(self, match: Match, numbers: tuple[int, int], chance: float) -> None:
        self._match, self._numbers, self._chance = match, numbers, chance
        self._duel = match.pairing.duels[duel_of(*numbers)]
        forms = [match.pairing.fighters[side].forms[numbers[side]] for side in range(2)]
        self._deals = [_deals_of(match, side, forms[side], forms[1 - side]) for side in range(2)]
        self._pools, self._damages = map(max, *map(_roll_size, forms, [each.most_dice for each in self._deals]))
        self._cells = math.prod(self._duel.out_at.tolist())
        sizes = [each.most_cards for each in self._deals]
        self._counts_cards = (sum if match.rules.card_limit == SHARED else max)(sizes) > match.rules.cards_per_fight
        # No fight has more rounds that change anything. If each round changes something with at least this chance,
        # then by Chernoff's bound the chance of reaching the round limit is negligible.
        changes = sum(self._duel.out_at.tolist()) + sum(each.most_delay + 1 for each in self._deals)
        self._least_change = 2 * (changes - math.log(NEGLIGIBLE)) / int(match.rules.round_limit)
        if self._pools > MOST_POOLS:
            raise too_large("its dice can fall in too many ways")
        self._states(counts_rounds=self._least_change > 1)

    @classmethod
    def all_of(cls, match: Match) -> Iterator["CardDuel"]:
        faces = [np.bincount(row).tolist() for row in match.pairing.form_on_die]
        for (form, count), (other, other_count) in itertools.product(*map(enumerate, faces)):
            if count and other_count:
                yield cls(match, (form, other), count * other_count / FACES**2)

    def totals(self, stop: threading.Event | None) -> Array:
        firsts, totals = sorted(set(self._duel.first.tolist())), np.zeros(COLUMNS)
        for first in firsts:
            for counts_rounds in (self._least_change > 1, True):
                if (solved := self._solve(first, stop, counts_rounds)) is not None:
                    totals += solved
                    break
        return totals * self._chance / len(firsts)

    def _solve(self, first: int, stop: threading.Event | None, counts_rounds: bool) -> Array | None:
        """None if rounds must be counted after all."""
        match, progress, work = self._match, Progress.new(), self._workspace(self._states(counts_rounds))
        match.first, progress.duel = first, duel_of(*self._numbers)
        progress.counts_rounds, progress.counts_cards = counts_rounds, self._counts_cards
        progress.least_change = 0.0 if counts_rounds else self._least_change
        for side, number in zip(match.sides, self._numbers, strict=True):
            side.form, side.weaknesses = number, ANY_WEAKNESS
        deals = np.array(list(itertools.product(*(each.words for each in self._deals))), np.int64)
        chances = np.outer(self._deals[0].chances, self._deals[1].chances).ravel()
        totals = np.zeros(COLUMNS)
        while (status := advance(match, progress, work, deals, chances, totals)) == UNFINISHED:
            if stop and stop.is_set():
                raise KeyboardInterrupt
        if status == TOO_LARGE:
            raise too_large(_MANY_CARDS)
        return None if status == TOO_LONG else totals

    def _states(self, counts_rounds: bool) -> int:
        """How many card states to make room for."""
        rules, states = self._match.rules, math.prod(each.stages for each in self._deals) + 1
        most = min(_MOST_STATES, _MOST_CELLS // self._cells, _MOST_STEPS // (self._cells * self._damages))
        if states > _SLACK * most:
            raise too_large(_MANY_CARDS)
        states *= int(rules.round_limit) + 1 if counts_rounds else 1 + int(rules.weakness_window == FIRST_ROUND)
        if counts_rounds and states > _SLACK * most:
            raise too_large(f"with cards, it may last until the round limit of {rules.round_limit:,}")
        return min(states, most)

    def _workspace(self, states: int) -> Workspace:
        return Workspace(
            State.array(states),
            slots=np.zeros(2 * states, np.int32),
            tables=np.zeros(2 * states * self._cells),
            rolls=Roll.array(KEPT_ROLLS),
            damages=np.empty((KEPT_ROLLS, self._damages), np.int64),
            chances=np.empty((KEPT_ROLLS, self._damages)),
            pools=np.empty(self._pools),
            targets=np.empty((2, self._damages), np.int64),
            shares=np.empty((2, self._damages)),
            endings=np.zeros((2, COLUMNS)),
        )


def _roll_size(form: Form, boost_dice: int) -> tuple[int, int]:
    """The most pools and the most different damages of this form's rolls, whatever cards and the enemy do."""
    abilities: Array = np.asarray(form.abilities)
    dice = int(form.attack + abilities["more_dice"].sum()) + boost_dice
    worths = {0, 1, *abilities["damage"].ravel().tolist()}
    levels = min(len(worths), FACES)
    return math.comb(dice + levels, levels), dice * max(worths) + 1


class FightSolver:
    def check(self, packed: Match) -> None:
        """Raises a `TooLargeError` if the fight is plainly too large, without solving it."""
        _prepared(packed)

    def __call__(self, packed: Match, stop: threading.Event | None = None) -> list[float]:
        """The exact mean of each column of the match's `FightRow`. Setting `stop` interrupts the work."""
        (match, pools, card_duels), totals = _prepared(packed), np.zeros(COLUMNS)
        if not card_duels and solve_dice_fight(match, np.empty(pools), Defender.array(2), totals) != SOLVED:
            raise too_large("it goes on for too many rounds")
        for duel in card_duels:
            totals += duel.totals(stop)
        if totals[OUT_OF_ROUNDS] < NEGLIGIBLE:
            totals[[ENDS + NOBODY, OUT_OF_ROUNDS]] -= totals[OUT_OF_ROUNDS]
        return means(totals)


def _prepared(packed: Match) -> tuple[Match, int, list[CardDuel]]:
    """A copy to work in, the pools of its largest roll, and its duels if there are cards to play."""
    match = copy_of(packed)
    largest, together = count_pools(match)
    if together > MOST_POOLS:
        raise too_large("its dice can fall in too many ways")
    has_cards = match.hand_sizes.any() and match.rules.cards_per_fight
    return match, largest, list(CardDuel.all_of(match)) if has_cards else []


solve_fight = FightSolver()
