"""The ledger by character instead of by seat, for tables whose line-up is drawn anew for each game."""

import numpy as np

from bentosim.kernel.ledger import WatchedGame, WatchedOutcome, play_watched_games
from bentosim.kernel.state import ENDINGS, Outcome
from bentosim.rules import MAX_CHARACTERS
from simcore.jit.decorators import kernel
from simcore.jit.records import Array, stored


class CharacterOutcome(Outcome):
    """Each further field is by character, and 0 for those who sat out."""

    played: Array = stored(np.int32, MAX_CHARACTERS)
    won: Array = stored(np.int32, MAX_CHARACTERS)  # in shares
    rounds_played: Array = stored(np.int32, MAX_CHARACTERS)
    ready_rounds: Array = stored(np.int32, MAX_CHARACTERS)
    specials_used: Array = stored(np.int32, MAX_CHARACTERS)
    specials_successful: Array = stored(np.int32, MAX_CHARACTERS)


class NeighbourOutcome(CharacterOutcome):
    """By character, then by neighbour on either side. It is large, so only cells that need it ask for it."""

    played_beside: Array = stored(np.int32, MAX_CHARACTERS, MAX_CHARACTERS)
    won_beside: Array = stored(np.int32, MAX_CHARACTERS, MAX_CHARACTERS)


def play_by_character(game: WatchedGame, key: int, first: int, rows: Array) -> None:
    """Stands where a kernel does, and fills rows of either kind."""
    watched, players = WatchedOutcome.array(len(rows)), int(game.table.players)
    play_watched_games(game, key, first, watched)
    _by_character(watched, players, rows)
    if rows.dtype == NeighbourOutcome.dtype:
        _by_neighbour(watched, players, rows)


@kernel
def _by_character(watched: Array, players: int, rows: Array) -> None:
    for number in range(len(rows)):
        game, row = watched[number], rows[number]
        row.rounds, row.attacks = game.rounds, game.attacks
        for ending in range(len(ENDINGS)):
            row.ended_by[ending] = game.ended_by[ending]
        for seat in range(players):
            row.wins[seat], row.scores[seat] = game.wins[seat], game.scores[seat]
            character = game.line_up[seat]
            row.played[character] = 1
            row.won[character] = game.wins[seat]
            row.rounds_played[character] = game.rounds
            row.ready_rounds[character] = game.ready_rounds[seat]
            row.specials_used[character] = game.specials_used[seat]
            row.specials_successful[character] = game.specials_successful[seat]


@kernel
def _by_neighbour(watched: Array, players: int, rows: Array) -> None:
    for number in range(len(rows)):
        game, row = watched[number], rows[number]
        for seat in range(players):
            left = (seat + 1) % players
            one, other = game.line_up[seat], game.line_up[left]
            row.played_beside[one, other] = row.played_beside[other, one] = 1
            row.won_beside[one, other], row.won_beside[other, one] = game.wins[seat], game.wins[left]
