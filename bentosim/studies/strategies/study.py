"""Does one way of playing dominate, does skill pay, and does each rule earn its place?"""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bentosim.bots.catalogue import EXPERT, LADDER, STYLES, find_bot
from bentosim.bots.player import BARS, Player
from bentosim.setup.seating import DEFAULT_PLAYERS, Seating
from bentosim.setup.variant import Variant
from bentosim.studies.measures import doubts_of, standing_of
from bentosim.studies.strategies.facts import (
    ACTION_METRICS,
    ACTIONS,
    JUDGES,
    STALLS,
    StrategyFacts,
    StyleFigures,
    hands_setup,
    lone_setup,
    loss_of,
    wins_of,
)
from bentosim.studies.strategies.present import present
from bentosim.training.trainer import Trainer
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell, Sample
from simcore.study import Gauge, Study

_WINS, _BARS, _HANDS = "wins", "bars", "hands"  # the kinds of cell
_WIN_METRICS = (wins_of("win_rate"), STALLS)
_BAR_METRICS = (
    *_WIN_METRICS,
    *(wins_of(f"win_rate.no_{rule}", place) for place, rule in enumerate(BARS, 1)),
    *(loss_of(f"loss.no_{rule}", place) for place, rule in enumerate(BARS, 1)),
)


@dataclass(frozen=True)
class Strategies(Study[Variant]):
    """Plays one player of each style at a table of each other style, and players who are barred from a rule."""

    players: Sequence[int] = (DEFAULT_PLAYERS,)
    bots: Sequence[str | Player] = (*STYLES, EXPERT)  # names or files; expert plays whether named or not
    trainer: Trainer = field(default_factory=Trainer)

    command = "bento strategies"
    default_games = 6000

    def options(self) -> dict[str, Any]:
        bots = [find_bot(bot) for bot in self.bots]
        return {"players": list(self.players), "bots": [bot.name for bot in bots], **self.trainer.as_json(bots)}

    @property
    def playing(self) -> Sequence[Player]:
        return list(self._everyone.values())

    def cells(self, variant: Variant) -> list[Cell]:
        lucks = {players: Seating.of(variant, players).luck for players in self.players}
        cells = [cell for players, luck in lucks.items() for cell in self._cells_at(players, luck)]
        for cell in cells:
            self.setup(cell, variant)  # so that any training is done before the run
        return cells

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        kind, players = cell.labels["kind"], cell.labels["players"]
        bot, among = (self.trainer.bot(self._everyone[cell.labels[who]], variant, players) for who in ("bot", "among"))
        if kind == _HANDS:
            return hands_setup(bot, variant, players)
        lone_players = [bot, *map(bot.barred, BARS)] if kind == _BARS else [bot]
        return lone_setup(lone_players, among, variant, players)

    def gauges(self, variant: Variant) -> list[Gauge]:
        return [
            Gauge(
                ("win_rate", bot),
                {"players": cell.labels["players"], "among": cell.labels["among"]},
                f"the win rate of one {bot} player",
                ((place, "win_rate"),),
                square=(bot, f"{cell.labels['players']} players, among {cell.labels['among']}"),
                standing=min(0, standing_of(bot, cell.labels["among"])),  # here no style stands above another
            )
            for place, cell in enumerate(self.cells(variant))
            if cell.labels["kind"] == _WINS
            for bot in [cell.labels["bot"]]
        ]

    def caveats(self, variant: Variant) -> list[str]:
        return self.trainer.caveats(self._everyone.values(), variant, self.players)

    def doubts(self, variant: Variant, gauges: Sequence[Gauge]) -> list[str]:
        return doubts_of(self.trainer, self.playing, variant, gauges)

    def measure(self, variant: Variant, budget: Budget) -> StrategyFacts:
        played = super().measure(variant, budget)
        tables = [self._figures(played.samples, players) for players in self.players]
        return StrategyFacts(**vars(played), tables=tables)

    def present(self, facts: StrategyFacts) -> Result:
        basis = f"{self.extent(facts.samples)}; characters drawn anew for each game."
        return present(facts, basis, self.caveats(facts.variant))

    @functools.cached_property
    def _styles(self) -> dict[str, Player]:
        return {bot.name: bot for bot in map(find_bot, [*self.bots, EXPERT])}

    @functools.cached_property
    def _everyone(self) -> dict[str, Player]:
        return {name: find_bot(name) for name in LADDER} | self._styles

    def _cells_at(self, players: int, luck: tuple[str | int, ...]) -> Iterator[Cell]:
        def labels(kind: str, bot: str, among: str) -> dict[str, Any]:
            return {"players": players, "kind": kind, "bot": bot, "among": among}

        pairs = [*itertools.permutations(self._styles, 2), *itertools.permutations(LADDER, 2)]
        for bot, among in dict.fromkeys(pairs):
            yield Cell(labels(_WINS, bot, among), luck, _WIN_METRICS)
        for bot in JUDGES:
            yield Cell(labels(_BARS, bot, bot), luck, _BAR_METRICS)
        for bot in self._everyone:
            yield Cell(labels(_HANDS, bot, bot), luck, ACTION_METRICS)

    def _figures(self, samples: Sequence[Sample], players: int) -> StyleFigures:
        wins: dict[tuple[str, str], Estimate] = {}
        losses: dict[tuple[str, str], Estimate] = {}
        hands: dict[tuple[str, str], Estimate] = {}
        barred: dict[tuple[str, str], Estimate] = {}
        unbarred: dict[str, Estimate] = {}
        stalls: dict[tuple[str, str], Estimate] = {}
        for sample in (each for each in samples if each.cell.labels["players"] == players):
            kind, bot, among = (sample.cell.labels[label] for label in ("kind", "bot", "among"))
            if kind != _HANDS:
                stalls[bot, among] = sample[STALLS.name]
            if kind == _WINS:
                wins[bot, among] = sample["win_rate"].scaled(players)
            elif kind == _BARS:
                unbarred[bot] = sample["win_rate"].scaled(players)
                barred |= {(bot, rule): sample[f"win_rate.no_{rule}"] for rule in BARS}
                losses |= {(bot, rule): sample[f"loss.no_{rule}"].scaled(players) for rule in BARS}
            else:
                hands |= {(bot, action): sample[action] for action in ACTIONS}
        judged = len(self.players) * (len(wins) + len(losses) + len(hands) + len(stalls))
        # Over all seats, a player among its own kind wins just its share, so those games are not played.
        wins |= {(bot, bot): Estimate.known(1.0) for bot in self._everyone}
        return StyleFigures(players, list(self._styles), wins, losses, barred, unbarred, hands, stalls, judged)
