"""The two kinds of table that the strategies study plays: one player among others, and all alike with hands counted."""

from collections.abc import Sequence

import numpy as np

from bentosim.bots.bot import Bot
from bentosim.bots.player import BARS, Player
from bentosim.kernel.game import play_games
from bentosim.kernel.ledger import WatchedGame, WatchedOutcome, play_watched_games
from bentosim.kernel.state import STALLED, Game, Outcome
from bentosim.kernel.table import BLOCK_LEFT, BLOCK_RIGHT, EAT, GRAB, POSE, STEAL_LEFT, STEAL_RIGHT
from bentosim.seating import Seating
from bentosim.studies.watching import watched_setup
from bentosim.variant import Variant
from simcore.jit.records import Array, Record, Row, stored
from simcore.run.budget import MAX_GAMES
from simcore.run.tally import WHOLE_WIN, Metric, Setup, rate

ACTIONS = {
    "grab": [GRAB],
    "eat": [EAT],
    "steal": [STEAL_LEFT, STEAL_RIGHT],
    "block": [BLOCK_LEFT, BLOCK_RIGHT],
    "special": [POSE],
}
_MOST_VISITORS = 1 + len(BARS)


class Visit(Record):
    """A table of hosts. Each visitor in turn takes the place of one, and plays the same games."""

    game: Game
    host: Bot
    visitors: Sequence[Bot] = stored(Bot, _MOST_VISITORS)
    visitor_count: int


class Visited(Row):
    wins: Array = stored(np.int32, _MOST_VISITORS)  # in shares, by visitor
    losses: Array = stored(np.int32, _MOST_VISITORS)  # the first visitor's shares, less this one's
    stalled: int  # the first visitor's game


class HandsShown(Row):
    hands: Array = stored(np.int32, len(ACTIONS))
    all_hands: int


def wins_of(name: str, visitor: int = 0) -> Metric:
    return rate(name, Visited.column("wins", visitor), unit=WHOLE_WIN)


def loss_of(name: str, visitor: int) -> Metric:
    return Metric(name, Visited.column("losses", visitor), unit=WHOLE_WIN, least=-1, most=1)


STALLS = rate("stalled", Visited.column("stalled"))
ACTION_METRICS = tuple(
    rate(action, HandsShown.column("hands", place), per=HandsShown.column("all_hands"))
    for place, action in enumerate(ACTIONS)
)


def visit_setup(visitors: Sequence[Player], host: Player, variant: Variant, players: int) -> Setup:
    visit = Visit.new()
    visit.visitor_count = len(visitors)
    for place, visitor in enumerate(visitors):
        Seating.of(variant, seat_bots=[visitor, *[host] * (players - 1)]).pack(visit.game, variant)
        visit.visitors[place] = visit.game.bots[0]  # type: ignore[index]  # an array, read as a sequence
    visit.host = visit.game.bots[1]
    return Setup(_play_visits, visit, Visited)


def hands_setup(bot: Player, variant: Variant, players: int) -> Setup:
    return Setup(_count_hands, watched_setup(Seating.of(variant, players, bot=bot), variant).packed, HandsShown)


def _play_visits(visit: Visit, key: int, first: int, rows: Array) -> None:
    """The visitor moves on by one seat with each game, so that no seat's edge counts for or against a style."""
    players, bots = int(visit.game.table.players), np.asarray(visit.game.bots)
    for seat in range(players):
        skipped = (seat - first) % players
        wins = rows["wins"][skipped::players]
        first_here = seat * MAX_GAMES + (first + skipped) // players  # no two seats share a game's luck
        bots[:] = visit.host
        for place in range(visit.visitor_count):
            bots[seat] = visit.visitors[place]
            outcomes = Outcome.array(len(wins))
            play_games(visit.game, key, first_here, outcomes)
            wins[:, place] = outcomes["wins"][:, seat]
            if place == 0:
                rows["stalled"][skipped::players] = outcomes["ended_by"][:, STALLED]
    rows["losses"] = rows["wins"][:, :1] - rows["wins"]


def _count_hands(game: WatchedGame, key: int, first: int, rows: Array) -> None:
    outcomes = WatchedOutcome.array(len(rows))
    play_watched_games(game, key, first, outcomes)
    shown = outcomes["hands"].sum(axis=1)
    shown[:, POSE] = 2 * outcomes["specials_used"].sum(axis=1)  # not the idle hands that are frozen in the pose
    for place, hands in enumerate(ACTIONS.values()):
        rows["hands"][:, place] = shown[:, hands].sum(axis=1)
    rows["all_hands"] = rows["hands"].sum(axis=1)
