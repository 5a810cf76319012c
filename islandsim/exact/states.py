"""Card states: all that a fight has to remember between two attacks, other than the wounds.

Cards only get spent, so each change leads to a state of higher rank. Each state has a table of chances, by the two
fighters' wounds and by whose turn it is.
"""

from typing import NamedTuple

import numpy as np

from islandsim.exact.card_steps import duel_on
from islandsim.fights import cards
from islandsim.fights.card_play import EAGER, find_reach
from islandsim.fights.cards import BOOST, by_use, places_at
from islandsim.fights.match import DEALT, Match
from islandsim.fights.records import DECKS, FIRST_ROUND, MAX_HAND
from simcore.jit.bits import count_bits, high_product, wrapping_product
from simcore.jit.decorators import inlined, shared
from simcore.jit.records import Array, Record, stored

# One side's part of a state is a word: the cards held, then a byte each for the rest.
_PLAYED, _WEAKENED, _HAS_ROLLED, _DEALT_CARDS = 16, 24, 32, 40
_HELD, _BYTE = 2**MAX_HAND - 1, 255
_DECK_COUNT = len(DECKS)
_SCATTER = 0x2545F4914F6CDD1D


class State(Record):
    sides: Array = stored(np.int64, 2)
    rounds: int
    rank: int


class Progress(Record):
    """How far the solving of one duel has got."""

    duel: int
    counts_rounds: int  # so that the round limit is met exactly, at the price of more states
    counts_cards: int  # false if the hands are too small to reach the limit on cards
    least_change: float  # of a round, if the round limit is to be out of reach
    states: int
    is_full: int
    rank: int  # being solved
    oldest: int  # all states before this one are solved
    state: int  # being solved
    wounds: int  # of side 0: the next row of its table


class Workspace(NamedTuple):
    """The arrays that Python allocates."""

    states: Array
    slots: Array  # a hash table of each state's number, from 1
    tables: Array  # flat: by state, the wounds of each side, and turn
    rolls: Array
    damages: Array  # by roll: those that can happen
    chances: Array  # and the chance of each
    pools: Array
    targets: Array  # by turn: the places in `tables` to which it can lead
    shares: Array  # and the chance of each
    endings: Array  # by turn: what it adds to each column of the totals


def hand_word(held: int, dealt: tuple[int, ...] = ()) -> int:
    """A side before the fight. A dealt hand has a place for each deck."""
    return held | sum(card << _DEALT_CARDS + 8 * place for place, card in enumerate(dealt))


@inlined
def side_word(match: Match, side: int) -> int:
    """What can change in a turn."""
    me = match.sides[side]
    return match.hands[side].held | me.cards_played << _PLAYED | me.weakened << _WEAKENED | me.has_rolled << _HAS_ROLLED


@inlined
def restore(match: Match, words: tuple[int, int], wounds: tuple[int, int]) -> None:
    """Puts both sides back as their `side_word`s and wounds give them."""
    for side in range(2):
        me, word = match.sides[side], words[side]
        match.hands[side].held = word & _HELD
        me.cards_played, me.weakened = word >> _PLAYED & _BYTE, word >> _WEAKENED & _BYTE
        me.has_rolled, me.wounds = word >> _HAS_ROLLED & 1, wounds[side]
    cards.find_playable(match)


@shared
def lay_out(match: Match, words: tuple[int, int]) -> None:
    """Puts the cards of a state in the hands. It holds only those that can be used."""
    for side in range(2):
        hand, usable, answers = match.hands[side], 0, 0
        for place in range(MAX_HAND):
            if words[side] >> place & 1:
                if match.hand_sizes[side] == DEALT:
                    hand.cards[place] = words[side] >> _DEALT_CARDS + 8 * place & _BYTE
                at_moment, as_answer = by_use(1 << place, match.cards[hand.cards[place]].kind)
                usable, answers = usable | at_moment, answers | as_answer
        cards.keep_sorted(hand, usable, answers, match.rules)
    restore(match, words, (0, 0))
    for side in range(2):
        find_reach(match, match.pairing, duel_on(match), side)


@shared
def state_of(match: Match, progress: Progress, work: Workspace) -> int:
    """The number of the state that lies on the table, without what can no longer matter."""
    matter = cards.cards_still_matter(match)
    words = remembered(match, progress.counts_cards, 0, matter), remembered(match, progress.counts_cards, 1, matter)
    rounds = match.rounds
    if not progress.counts_rounds:
        rounds = min(rounds, 1) if matter and match.rules.weakness_window == FIRST_ROUND else 1
    scattered = wrapping_product(wrapping_product(words[0] ^ rounds << 12, _SCATTER) ^ words[1], _SCATTER)
    slot = high_product(scattered, len(work.slots))
    while work.slots[slot]:
        state = work.states[work.slots[slot] - 1]
        if state.sides[0] == words[0] and state.sides[1] == words[1] and state.rounds == rounds:
            return int(work.slots[slot] - 1)
        slot = (slot + 1) % len(work.slots)
    if progress.states == len(work.states):
        progress.is_full = True
        return 0
    state = work.states[progress.states]
    state.sides[0], state.sides[1], state.rounds, state.rank = words[0], words[1], rounds, _rank(words, rounds)
    progress.states += 1
    work.slots[slot] = progress.states
    return progress.states - 1


@inlined
def remembered(match: Match, counts_cards: int, side: int, cards_matter: bool) -> int:
    """A side's word, with its dealt cards and without what can no longer matter."""
    hand, word = match.hands[side], side_word(match, side) if cards_matter else 0
    if not (cards_matter and _is_watched(match)):
        if not counts_cards:
            word &= ~(_BYTE << _PLAYED)
        if not word & places_at(BOOST, hand.usable):
            word |= 1 << _HAS_ROLLED
    if match.hand_sizes[side] == DEALT:
        for place in range(_DECK_COUNT):
            word |= (word >> place & 1) * dealt_card(match, side, place)
    return word


@inlined
def dealt_card(match: Match, side: int, place: int) -> int:
    """Its part of a side's word."""
    return int(match.hands[side].cards[place]) << _DEALT_CARDS + 8 * place


@inlined
def _is_watched(match: Match) -> bool:
    """Whether a choice to come may rest on who has rolled and how many cards each has played. Eager's do not."""
    watched = False
    for side in range(2):
        watched |= match.hands[side].held != 0 and match.hands[side].card_play != EAGER
    return watched


@inlined
def _rank(words: tuple[int, int], rounds: int) -> int:
    """Rounds go by, cards are spent, first rolls are made, and weakness cards wear off."""
    held = rolled = weakened = 0
    for word in words:
        held += count_bits(word & _HELD)
        rolled += word >> _HAS_ROLLED & 1
        weakened += word >> _WEAKENED & _BYTE
    return (rounds + 1 << 24) - (held << 16) + (rolled << 10) - weakened
