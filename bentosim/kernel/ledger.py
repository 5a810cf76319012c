"""The ledger: a game that counts what happens in it, by seat or by character, from the events that the rules note.

It is the one kernel source compiled for a larger record, so a run that keeps no ledger pays nothing for it.

A SPECIAL succeeds, once at most, if it brings its user food (a pile, a token, a draw or a meal) or points, if it moves
the tracker, if its shield stops someone, or if its freeze or sleep costs a neighbour something in the next round. It is
judged by its powers, so a new character needs no rule of its own.
"""

import numpy as np

from bentosim.kernel.events import (
    ATE,
    BY_STEALING,
    DREW,
    LAST_CALL,
    LOST_PLATE,
    LUFFY_ATTACKED,
    PUSHED_TRACKER,
    ROUND,
    SCORED,
    SHOWED,
    TOOK_PILE,
    TOOK_TOKEN,
    USED_SPECIAL,
    WAS_BLOCKED,
    WAS_STOPPED,
    WENT_HUNGRY,
)
from bentosim.kernel.game import lay_table, play_on, start_game
from bentosim.kernel.state import ENDINGS, Game, Outcome
from bentosim.rules import MAX_CHARACTERS, MAX_PLAYERS, MAX_POINTS
from bentosim.table.plates import ALL_PILES, tokens_in
from bentosim.table.seats import Counts, Seats, doing, each, each_time, hand, having, only, passed_left, passed_right
from bentosim.table.view import (
    BLOCK_LEFT,
    BLOCK_RIGHT,
    EAT,
    GRAB,
    LEFT,
    POSE,
    STEAL_LEFT,
    STEAL_RIGHT,
    Table,
    neighbour,
    score,
)
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, stored
from simcore.jit.tape import listener


class RoundNotes(Record):
    """Sets of seats, but for `paid`, which is packed like a word of hands."""

    ready: int  # as the round began
    asleep_left: int  # likewise
    asleep_right: int
    freezers: int  # of the round before
    singers: int  # likewise, with the power `sleep`
    special: int
    gained: int  # got food or points, moved the tracker, or stopped someone
    paid: int  # the actions that came to something
    luffy_came: int  # his meal is nobody's doing


class WatchedOutcome(Outcome):
    food_drawn: int  # tokens that came onto a plate from the bag, or at set-up
    food_lost: int  # tokens that Luffy took
    lead_changes: int  # rounds that ended with another sole leader than the last sole leader
    last_calls: int  # 1 if Last Call began after someone had scored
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
    """The same games as `play_games`, with a `WatchedOutcome` for each."""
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
def _count_event(game: WatchedGame, what: int, who: int, a: int, b: int, c: int, d: int) -> None:
    table, ledger, row = game.table, game.ledger, game.ledger.row
    note_effect(ledger.this_round, table, what, who, a, b, d)
    if what == ROUND:
        _start_round(game)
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
    elif what == LAST_CALL and _anyone_has_scored(game):
        row.last_calls = 1
        ledger.last_call_leaders = _leaders(table)


@inlined
def _start_round(game: WatchedGame) -> None:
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
def _anyone_has_scored(game: WatchedGame) -> bool:
    scored = 0
    for seat in range(game.table.players):
        scored += score(game.table, seat) - game.characters[game.line_up[seat]].bonus_points
    return scored > 0


# Whether a SPECIAL succeeded.


@inlined
def begin_round(notes: RoundNotes, table: Table) -> None:
    notes.ready, notes.asleep_left, notes.asleep_right = table.ready, table.asleep_left, table.asleep_right
    unsuccessful = notes.special & ~notes.gained  # one that has succeeded is not judged again
    notes.singers = unsuccessful & having(table.powers.sleep)
    notes.freezers = unsuccessful & table.powers.freeze
    notes.special = notes.gained = notes.luffy_came = 0
    notes.paid = table.everyone << GRAB | table.everyone << EAT


@inlined
def note_effect(notes: RoundNotes, table: Table, what: int, who: int, a: int, b: int, why: int) -> None:
    if what == USED_SPECIAL:
        notes.special |= only(who)
        notes.paid |= hand(who, POSE)
    elif what == WAS_BLOCKED:
        guard = neighbour(table, who, a)
        notes.gained |= only(guard)
        notes.paid |= hand(guard, BLOCK_RIGHT if a == LEFT else BLOCK_LEFT)
    elif what == TOOK_PILE:
        notes.gained |= only(who)
        if why == BY_STEALING:
            notes.paid |= hand(who, STEAL_LEFT if a == neighbour(table, who, LEFT) else STEAL_RIGHT)
    elif (what == DREW) | (what == TOOK_TOKEN) | (what == SCORED) | (what == ATE and not notes.luffy_came):
        notes.gained |= only(who)
    elif what == PUSHED_TRACKER:
        notes.gained |= only(who) * (a != b)
    elif what == WAS_STOPPED:
        notes.gained |= only(a)
    elif what == WENT_HUNGRY and not notes.luffy_came:
        notes.paid &= ~hand(who, EAT)
    elif what == LUFFY_ATTACKED:
        notes.luffy_came = 1


@inlined
def successes(notes: RoundNotes, table: Table) -> Counts:
    """At the end of a round: for each seat, its SPECIAL of this round and its freeze or sleep of the last.

    A sleeping hand is always wasted, and that is the singer's doing even if it was frozen too.
    """
    hurt_on_left = passed_right(table, _hampered(notes, table.right_hands) & ~notes.asleep_right)
    hurt_on_right = passed_left(table, _hampered(notes, table.left_hands) & ~notes.asleep_left)
    return (notes.special & notes.gained) + (notes.singers | notes.freezers & (hurt_on_left | hurt_on_right))


@inlined
def _hampered(notes: RoundNotes, hands: Counts) -> Seats:
    """Those whose hand, if frozen, came to nothing or kept them from a SPECIAL that was READY."""
    return having(hands & ~notes.paid) | notes.ready & ~doing(hands, POSE)


# By character instead of by seat, for tables whose line-up is drawn anew for each game.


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
    """Called as `play_games` is. It fills a `CharacterOutcome` or a `NeighbourOutcome` for each game."""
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
