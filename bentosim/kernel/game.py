"""A whole game, and the kernels that Python calls: one for runs, and one for replays and scripts."""

from bentosim.kernel.round import play_round
from bentosim.kernel.set_up import lay_table, start_game
from bentosim.kernel.state import STALLED, STILL_PLAYING, Game, Outcome, TapedGame
from bentosim.kernel.table import Table, score
from bentosim.rules import MAX_POINTS
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array
from simcore.run.tally import WHOLE_WIN


@kernel
def play_games(game: Game, key: int, first: int, outcomes: Array) -> None:
    lay_table(game)
    for played in range(len(outcomes)):
        start_game(game, key, first + played)
        play_on(game, game.table.rules.stall_rounds, outcomes[played])


@kernel
def play_taped(game: TapedGame, key: int, number: int, last_round: int, outcome: Outcome) -> None:
    """Plays up to `last_round`. With 0 it sets game `number` up, so that a script can arrange the table first."""
    if not last_round:
        lay_table(game)
        start_game(game, key, number)
    play_on(game, last_round, outcome)


@inlined
def play_on(game: Game, last_round: int, outcome: Outcome) -> None:
    table = game.table
    ending = STILL_PLAYING
    while ending == STILL_PLAYING and table.round_number < last_round:
        ending = play_round(game)
    outcome.rounds = table.round_number
    outcome.attacks = table.attacks
    outcome.ended_by[STALLED if ending == STILL_PLAYING else ending] = 1
    _score(table, outcome)


@inlined
def _score(table: Table, outcome: Outcome) -> None:
    """The highest score wins. Tied winners share the win."""
    best, winners = -MAX_POINTS, 0  # no bonus is lower
    for seat in range(table.players):
        outcome.scores[seat] = score(table, seat)
        best = max(best, outcome.scores[seat])
    for seat in range(table.players):
        winners += outcome.scores[seat] == best
    share = WHOLE_WIN // winners
    for seat in range(table.players):
        outcome.wins[seat] = share * (outcome.scores[seat] == best)
