"""The entries from Python: many fights between two fighters, each with its own luck and a fresh deal."""

import numpy as np

from islandsim.fights.fight import fight, fight_with_dice_alone
from islandsim.fights.pairing import prepare
from islandsim.fights.records import DECK_COUNT, MAX_CARDS, NOBODY, ROUND_LIMIT, Card, Hand, Pairing, Table
from simcore.jit.bits import high_product
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, Row, stored
from simcore.jit.streams import Stream, random_word, start
from simcore.jit.tape import Tape

_GUIDE_LENGTH = 256

DEALT = -1
_OPENING, _DICE, _DEAL = 0, 1, 3  # sources of luck; the last two have one for each side


class Decks(Record):
    """The full decks, for dealing by the guide table method (Chen and Asau, 1974), which needs next to no search."""

    sizes: Array = stored(np.int64, DECK_COUNT)
    depth_after: Array = stored(np.int32, MAX_CARDS)  # by card: where its copies end in its deck
    guides: Array = stored(np.uint8, DECK_COUNT, _GUIDE_LENGTH)  # the top card of each equal part of a deck


def stack(decks: Decks, cards: list[Card]) -> None:
    """Fills in `decks` from the cards, which must be in order of deck."""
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
            card = int(decks.guides[deck, high_product(luck, _GUIDE_LENGTH)])
            while depth >= decks.depth_after[card]:
                card += 1
            hand.cards[size] = card
            size += 1
    return size


class Match(Table):
    pairing: Pairing
    is_prepared: int
    starting_wounds: Array = stored(np.int64, 2)
    decks: Decks
    deal_luck: Stream


class TapedMatch(Match):
    tape: Tape


class FightRow(Row):
    ends: Array = stored(np.int32, NOBODY + 1)  # 1 for the winner: either side, or nobody
    rounds: int
    out_of_rounds: int
    energies_left: Array = stored(np.int32, 2)  # of the winner; 0 for anyone else


@kernel
def play_fights(match: Match, key: int, first: int, rows: Array) -> None:
    """Plays a fight for each row, numbered from `first`. Its luck follows from `key` and its number alone."""
    _play(match, key, first, rows)


@kernel
def play_taped_fights(match: TapedMatch, key: int, first: int, rows: Array) -> None:
    _play(match, key, first, rows)


@kernel
def prepare_match(match: Match) -> None:
    """For a study that reads the pairing."""
    prepare(match.pairing, match.rules)


@inlined
def _play(match: Match, key: int, first: int, rows: Array) -> None:
    if not match.is_prepared:
        prepare(match.pairing, match.rules)
        match.is_prepared = True
    if match.hand_sizes[0] | match.hand_sizes[1] | match.pairing.is_scripted:
        for index in range(len(rows)):
            _set_up(match, key, first + index)
            _fill_hands(match, key, first + index)
            _report(match, fight(match, match.pairing), rows[index])
    else:  # quicker in a loop of its own
        for index in range(len(rows)):
            _set_up(match, key, first + index)
            _report(match, fight_with_dice_alone(match, match.pairing), rows[index])


@inlined
def _set_up(match: Match, key: int, game: int) -> None:
    start(match.opening_luck, key, game, _OPENING)
    for side in range(2):
        start(match.dice_luck[side], key, game, _DICE + side)
        match.sides[side].wounds = match.starting_wounds[side]


@inlined
def _fill_hands(match: Match, key: int, game: int) -> None:
    for side in range(2):
        size = match.hand_sizes[side]
        if size == DEALT:
            start(match.deal_luck, key, game, _DEAL + side)
            size = deal(match.decks, match.hands[side], match.deal_luck)
        match.hands[side].held = (1 << size) - 1


@inlined
def _report(match: Match, winner: int, row: FightRow) -> None:
    row.ends[winner] = 1
    if winner != NOBODY:
        victor = match.sides[winner]
        row.energies_left[winner] = match.pairing.fighters[winner].forms[victor.form].energies - victor.wounds
    row.rounds = match.rounds
    row.out_of_rounds = match.ending == ROUND_LIMIT
