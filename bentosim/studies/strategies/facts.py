"""What the strategies study plays and measures, and the verdicts that follow.

It has two kinds of table: one player among others of another kind, and all alike with their hands counted.
"""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bentosim.bots.catalogue import EXPERT, LADDER
from bentosim.bots.player import BARS, Player
from bentosim.bots.records import Bot
from bentosim.kernel.ledger import WatchedGame, WatchedOutcome, play_watched_games
from bentosim.kernel.state import STALLED
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.measures import watched_setup
from bentosim.table.view import BLOCK_LEFT, BLOCK_RIGHT, EAT, GRAB, POSE, STEAL_LEFT, STEAL_RIGHT
from simcore.jit.records import Array, Record, Row, stored
from simcore.run.budget import MAX_GAMES
from simcore.run.tally import WHOLE_WIN, Metric, Setup, rate
from simcore.stats.estimates import Estimate, verdict
from simcore.study import Facts

ACTIONS = {
    "grab": [GRAB],
    "eat": [EAT],
    "steal": [STEAL_LEFT, STEAL_RIGHT],
    "block": [BLOCK_LEFT, BLOCK_RIGHT],
    "special": [POSE],
}
_MOST_LONE_PLAYERS = 1 + len(BARS)


class LoneGame(Record):
    """A table of one bot. Each of the `lone_players` in turn takes one seat, and plays the same games."""

    game: WatchedGame  # as for the hands, so that one kernel is compiled
    others: Bot
    lone_players: Sequence[Bot] = stored(Bot, _MOST_LONE_PLAYERS)
    lone_count: int


class LoneOutcome(Row):
    wins: Array = stored(np.int32, _MOST_LONE_PLAYERS)  # in shares, by lone player
    losses: Array = stored(np.int32, _MOST_LONE_PLAYERS)  # the first lone player's shares, less this one's
    stalled: int  # the first lone player's game


class HandsShown(Row):
    hands: Array = stored(np.int32, len(ACTIONS))
    all_hands: int


def wins_of(name: str, lone: int = 0) -> Metric:
    return rate(name, LoneOutcome.column("wins", lone), unit=WHOLE_WIN)


def loss_of(name: str, lone: int) -> Metric:
    return Metric(name, LoneOutcome.column("losses", lone), unit=WHOLE_WIN, least=-1, most=1)


STALLS = rate("stalled", LoneOutcome.column("stalled"))
ACTION_METRICS = tuple(
    rate(action, HandsShown.column("hands", place), per=HandsShown.column("all_hands"))
    for place, action in enumerate(ACTIONS)
)


def lone_setup(lone_players: Sequence[Player], others: Player, variant: Variant, players: int) -> Setup:
    """The games of each of `lone_players` at a table of `others`, on the same luck."""
    packed = LoneGame.new()
    packed.lone_count = len(lone_players)
    for place, lone in enumerate(lone_players):
        Seating.of(variant, seat_bots=[lone, *[others] * (players - 1)]).pack(packed.game, variant)
        packed.lone_players[place] = packed.game.bots[0]  # type: ignore[index]  # an array, read as a sequence
    packed.others = packed.game.bots[1]
    return Setup(_play_lone, packed, LoneOutcome)


def hands_setup(bot: Player, variant: Variant, players: int) -> Setup:
    """The games of a table of one bot, counting the hands that it spends on each action."""
    return Setup(_count_hands, watched_setup(Seating.of(variant, players, bot=bot), variant).packed, HandsShown)


def _play_lone(packed: LoneGame, key: int, first: int, rows: Array) -> None:
    """The lone player moves on by one seat with each game, so that no seat's edge counts for or against a style."""
    players, bots = int(packed.game.table.players), np.asarray(packed.game.bots)
    for seat in range(players):
        skipped = (seat - first) % players
        wins = rows["wins"][skipped::players]
        first_here = seat * MAX_GAMES + (first + skipped) // players  # no two seats share a game's luck
        bots[:] = packed.others
        for place in range(packed.lone_count):
            bots[seat] = packed.lone_players[place]
            outcomes = WatchedOutcome.array(len(wins))
            play_watched_games(packed.game, key, first_here, outcomes)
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


JUDGES = (EXPERT, "casual")  # the bots that are barred from each rule in turn
RARE = 0.01  # of all hands, or of all games
MORE, UNCLEAR, LESS = 1, 0, -1


@dataclass(frozen=True)
class StyleFigures:
    """The figures for one player count. Wins and losses are multiples of the fair share.

    Every verdict has a Bonferroni correction over all `judged` figures of the run.
    """

    players: int
    styles: Sequence[str]  # expert is always one
    wins: Mapping[tuple[str, str], Estimate]  # by the lone player, and by the bot in all other seats
    losses: Mapping[tuple[str, str], Estimate]  # by bot, and by the rule that it may not use
    barred: Mapping[tuple[str, str], Estimate]  # likewise, the win rates themselves
    unbarred: Mapping[str, Estimate]  # the wins that each bot's losses are counted from
    hands: Mapping[tuple[str, str], Estimate]  # by bot and action
    stalls: Mapping[tuple[str, str], Estimate]  # as the wins, where games were played
    judged: int  # how many figures of the whole run may lead to a verdict

    @property
    def rivals(self) -> list[str]:
        return [style for style in self.styles if style != EXPERT]

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(bot for bot, _ in self.hands))

    def standing(self, lone: str, among: str) -> int:
        """Whether the lone player clearly wins more than a fair share, or clearly less."""
        return self._side(self.wins[lone, among], 1)

    def cost(self, bot: str, rule: str) -> int:
        """Whether doing without the rule clearly loses more than nothing, or clearly less.

        The loss is what a free player wins in the same seat and on the same luck, less what the barred one wins.
        A gain shows that the bot uses the move badly.
        """
        return self._side(self.losses[bot, rule], 0)

    def is_rare(self, bot: str, action: str) -> bool:
        return self._side(self.hands[bot, action], RARE) == LESS

    def dominant(self) -> str | None:
        """The style that gains at a table of each other style, while each of them loses at a table of it.

        The expert bot is left aside, since it is meant to.
        """
        return next((style for style in self.rivals if set(self._contests(style)) == {MORE}), None)

    def contenders(self) -> list[str]:
        """The styles that no result rules out from dominating."""
        return [style for style in self.rivals if LESS not in self._contests(style)]

    def beat_expert(self) -> list[str]:
        """The styles that clearly win more than a fair share at an expert table, the best first."""
        found = [style for style in self.rivals if self.standing(style, EXPERT) == MORE]
        return sorted(found, key=lambda style: -self.wins[style, EXPERT].value)

    def unpaid_steps(self) -> list[tuple[str, str]]:
        """Each bot and the one below it in skill, where the higher does not clearly gain at a table of the lower."""
        return [(high, low) for low, high in itertools.pairwise(LADDER) if self.standing(high, low) != MORE]

    def needs(self, rule: str) -> list[str]:
        """The judges who clearly lose by doing without the rule."""
        return [bot for bot in JUDGES if self.cost(bot, rule) == MORE]

    def dominance_is_clear(self) -> bool:
        return len(self.rivals) > 1 and (self.dominant() is not None or not self.contenders())

    def win_rate(self, lone: str, among: str) -> Estimate:
        return self.wins[lone, among].scaled(1 / self.players, is_rate=True)

    def stalling_tables(self) -> list[str]:
        """The bots among whom some lone player's games stall more than rarely."""
        often = (among for (_, among), stalled in self.stalls.items() if self._side(stalled, RARE) == MORE)
        return list(dict.fromkeys(often))

    def _contests(self, style: str) -> list[int]:
        others = [other for other in self.rivals if other != style]
        return [side for other in others for side in (self.standing(style, other), -self.standing(other, style))]

    def _side(self, estimate: Estimate, of: float) -> int:
        return verdict(estimate, of, among=self.judged).side


class Dominance(NamedTuple):
    """A style that dominates, at the table of the other style where it wins least."""

    style: str
    players: int
    win_rate: Estimate
    beats_expert: bool


class RareAction(NamedTuple):
    """An action on which the expert bot surely spends under `RARE` of its hands."""

    action: str
    players: int
    share: Estimate
    holds: Mapping[str, bool]  # by judge


@dataclass(frozen=True, kw_only=True)
class StrategyFacts(Facts[Variant]):
    tables: Sequence[StyleFigures]  # by player count

    def in_play(self, names: Iterable[str]) -> list[str]:
        """Those of the actions or rules that the variant has."""
        return [name for name in names if name != "special" or self.variant.number("specials")]

    @cached_property
    def dominance(self) -> Dominance | None:
        """At the first player count that has a dominant style."""
        for table in self.tables:
            if style := table.dominant():
                rates = (table.win_rate(style, among) for among in table.rivals if among != style)
                least = min(rates, key=lambda rate: rate.value)
                return Dominance(style, table.players, least, style in table.beat_expert())
        return None

    @cached_property
    def none_dominates(self) -> bool:
        """Beyond doubt, at every player count."""
        return not self.dominance and all(table.dominance_is_clear() for table in self.tables)

    @cached_property
    def rare_actions(self) -> list[RareAction]:
        """Each at the first player count where it is rare. The rarest comes first."""
        found = []
        for action in self.in_play(ACTIONS):
            if table := next((each for each in self.tables if each.is_rare(EXPERT, action)), None):
                holds = {bot: table.is_rare(bot, action) for bot in JUDGES}
                found.append(RareAction(action, table.players, table.hands[EXPERT, action], holds))
        return sorted(found, key=lambda rare: rare.share.value)
