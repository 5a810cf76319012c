"""The ledger: a game that counts what happens in it, from the events that the rules note.

It is the one kernel source compiled for a larger record, so a run that keeps no ledger pays nothing for it.
"""

import numpy as np

from bentosim.kernel.events import DREW, LAST_CALL, LOST_PLATE, ROUND, SHOWED, USED_SPECIAL
from bentosim.kernel.game import play_on
from bentosim.kernel.ledger_specials import RoundNotes, begin_round, note_effect, successes
from bentosim.kernel.plates import ALL_PILES, tokens_in
from bentosim.kernel.seats import Seats, each, each_time, only
from bentosim.kernel.set_up import lay_table, start_game
from bentosim.kernel.state import Game, Outcome
from bentosim.kernel.table import POSE, Table, points, score
from bentosim.rules import MAX_PLAYERS, MAX_POINTS
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, stored
from simcore.jit.tape import listener


class WatchedOutcome(Outcome):
    food_drawn: int  # tokens that came onto a plate from the bag, or at set-up
    food_lost: int  # tokens that Luffy took
    lead_changes: int  # rounds that ended with another sole leader than the last sole leader
    last_calls: int  # 1 if Last Call began with points in some box
    last_call_leader_wins: int  # in shares; the mean over those tied for the lead
    hands: Array = stored(np.int32, MAX_PLAYERS, POSE + 1)  # by seat and action; a SPECIAL is two hands in the pose

    # By seat.
    line_up: Array = stored(np.int32, MAX_PLAYERS)
    ready_rounds: Array = stored(np.int32, MAX_PLAYERS)  # rounds begun READY
    specials_used: Array = stored(np.int32, MAX_PLAYERS)
    specials_successful: Array = stored(np.int32, MAX_PLAYERS)


class Ledger(Record):
    this_round: RoundNotes
    sole_leader: int  # the last there was, as a set of one seat
    last_call_leaders: int
    row: WatchedOutcome  # last, since its 32-bit fields would put any after it out of line


class WatchedGame(Game):
    ledger: Ledger


@kernel
def play_watched_games(game: WatchedGame, key: int, first: int, outcomes: Array) -> None:
    lay_table(game)
    for played in range(len(outcomes)):
        start_game(game, key, first + played)
        open_ledger(game, outcomes[played])
        play_on(game, game.table.rules.stall_rounds, game.ledger.row)
        close_ledger(game)
        outcomes[played] = game.ledger.row


@inlined
def open_ledger(game: WatchedGame, blank: WatchedOutcome) -> None:
    table, ledger = game.table, game.ledger
    ledger.row = blank
    ledger.sole_leader = ledger.last_call_leaders = ledger.this_round.special = 0
    for seat in range(table.players):
        ledger.row.line_up[seat] = game.line_up[seat]
        ledger.row.food_drawn += tokens_in(table.plates[seat], ALL_PILES)


@listener("ledger")
@inlined
def _enter(game: WatchedGame, what: int, who: int, a: int, b: int, c: int, d: int) -> None:
    table, ledger, row = game.table, game.ledger, game.ledger.row
    note_effect(ledger.this_round, table, what, who, a, d)
    if what == ROUND:
        _turn_the_page(game)
    elif what == SHOWED:
        row.hands[who, a] += 1
        row.hands[who, b] += 1
    elif what == USED_SPECIAL:
        row.hands[who, POSE] += 2
        row.specials_used[who] += 1
    elif what == DREW:
        row.food_drawn += 1
    elif what == LOST_PLATE:
        row.food_lost += a
    elif what == LAST_CALL and _anyone_has_points(table):
        row.last_calls = 1
        ledger.last_call_leaders = _leaders(table)


@inlined
def _turn_the_page(game: WatchedGame) -> None:
    if game.table.round_number > 1:
        _close_round(game)
    begin_round(game.ledger.this_round, game.table)
    for seat in each(game.table.ready):
        game.ledger.row.ready_rounds[seat] += 1


@inlined
def _close_round(game: WatchedGame) -> None:
    ledger = game.ledger
    for seat in each_time(successes(ledger.this_round, game.table)):
        ledger.row.specials_successful[seat] += 1
    leaders = _leaders(game.table)
    if count_bits(leaders) == 1:
        ledger.row.lead_changes += (ledger.sole_leader != 0) & (ledger.sole_leader != leaders)
        ledger.sole_leader = leaders


@inlined
def close_ledger(game: WatchedGame) -> None:
    """Once the game has been scored."""
    _close_round(game)
    row, leaders = game.ledger.row, game.ledger.last_call_leaders
    shares = 0
    for seat in each(leaders):
        shares += row.wins[seat]
    row.last_call_leader_wins = shares // max(1, count_bits(leaders))


@inlined
def _leaders(table: Table) -> Seats:
    best, seats = -MAX_POINTS, 0
    for seat in range(table.players):
        own = score(table, seat)
        seats = seats * (own <= best) | only(seat) * (own >= best)
        best = max(best, own)
    return seats


@inlined
def _anyone_has_points(table: Table) -> bool:
    boxed = 0
    for seat in range(table.players):
        boxed += points(table, table.boxes[seat], ALL_PILES)
    return boxed > 0
