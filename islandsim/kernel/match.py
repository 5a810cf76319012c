"""The entries from Python: many fights between two fighters, each with its own luck and a fresh deal."""

import numpy as np

from islandsim.kernel.deal import Decks, deal
from islandsim.kernel.fight import fight
from islandsim.kernel.pairing import prepare
from islandsim.kernel.records import NOBODY, ROUND_LIMIT, Pairing, Table
from simcore.jit.bits import never_negative
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Row, stored
from simcore.jit.streams import Stream, start
from simcore.jit.tape import Tape

DEALT = -1
_OPENING, _DICE, _DEAL = 0, 1, 3  # sources of luck; the last two have one for each side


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
    for index in range(len(rows)):
        game = first + index
        start(match.opening_luck, key, game, _OPENING)
        for side in range(2):
            start(match.dice_luck[side], key, game, _DICE + side)
            match.sides[side].wounds = match.starting_wounds[side]
            size = match.hand_sizes[side]
            if size == DEALT:
                start(match.deal_luck, key, game, _DEAL + side)
                size = deal(match.decks, match.hands[side], match.deal_luck)
            match.hands[side].held = (1 << size) - 1
        row = rows[index]
        winner = never_negative(fight(match, match.pairing))
        row.ends[winner] = 1
        if winner != NOBODY:
            victor = match.sides[winner]
            form = match.pairing.fighters[winner].forms[never_negative(victor.form)]
            row.energies_left[winner] = form.energies - victor.wounds
        row.rounds = match.rounds
        row.out_of_rounds = match.ending == ROUND_LIMIT
