"""Which characters are too strong or too weak, and next to whom?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bentosim.bots.catalogue import DEFAULT_BOT, LADDER, find_bot
from bentosim.bots.player import Player
from bentosim.kernel.ledger import CharacterOutcome, NeighbourOutcome, play_by_character
from bentosim.setup.pirates import spoken
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.characters.facts import (
    CAPTAIN,
    WITHOUT_SPECIAL,
    CharacterFacts,
    CharacterFigures,
    all_metrics,
    win_rates,
)
from bentosim.studies.characters.present import present
from bentosim.studies.measures import (
    FAIR_MARGIN,
    doubts_of,
    game_gauges,
    gauge,
    percent,
    played_by,
    watched_setup,
    win_gauges,
)
from bentosim.training.trainer import TrainedOnce, Trainer
from simcore.inputs.errors import InputError
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats.samples import Cell, Sample
from simcore.study import Gauge, Study
from simcore.words import counted

_WORTH_EFFORT = 2  # all the games that price the SPECIALs at one table, as a multiple of its main games


@dataclass(frozen=True)
class Characters(Study[Variant]):
    """Plays each bot at each player count, with the characters drawn and seated anew for every game."""

    players: Sequence[int] = (3, 5, 8)
    bots: Sequence[str | Player] = LADDER
    margin: float = FAIR_MARGIN
    trainer: Trainer = field(default_factory=Trainer)

    command = "bento characters"
    default_games = 40_000

    def __post_init__(self) -> None:
        if not 0 <= self.margin < 1:
            raise InputError(
                f"A margin of {percent(self.margin)} cannot be used. It must be below 100%, written as 0.1 or 10%.",
                option="margin",
            )

    def options(self) -> dict[str, Any]:
        return {
            "players": list(self.players),
            "bots": self._bots,
            "margin": self.margin,
            **self.trainer.as_json(self._players.values()),
        }

    @cached_property
    def _players(self) -> dict[str, Player]:
        return {bot.name: bot for bot in map(find_bot, self.bots)}

    @property
    def _bots(self) -> list[str]:
        return list(self._players)

    @cached_property
    def _judges(self) -> list[str]:
        """A yardstick is one too, if people were seen to play most like it."""
        resembled = self.trainer.people and self.trainer.people.bot
        return [name for name in self._bots if not self._players[name].is_yardstick or name == resembled]

    @property
    def _main_bot(self) -> str:
        return DEFAULT_BOT if DEFAULT_BOT in self._bots else (self._judges or self._bots)[-1]

    @property
    def playing(self) -> Sequence[Player]:
        return list(self._players.values())

    def cells(self, variant: Variant) -> list[Cell]:
        # Every count is checked before any bot is trained.
        lucks = {players: Seating.of(variant, players).luck for players in self.players}
        for players in self.players:
            for bot in self._players.values():
                self.trainer.bot(bot, variant, players)
        return [
            Cell({"players": players, "bot": bot}, luck, all_metrics(variant.characters, players))
            for players, luck in lucks.items()
            for bot in self._bots
        ]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        players = cell.labels["players"]
        bot = self.trainer.bot(self._players[cell.labels["bot"]], variant, players)
        game = watched_setup(Seating.of(variant, players, bot=bot), variant).packed
        counts_neighbours = any(metric.name.startswith("beside.") for metric in cell.metrics)
        return Setup(play_by_character, game, NeighbourOutcome if counts_neighbours else CharacterOutcome)

    def gauges(self, variant: Variant) -> list[Gauge]:
        gauges: list[Gauge] = []
        for place, cell in enumerate(self.cells(variant)):
            gauges += game_gauges(place, cell.labels)
            gauges += [
                replace(each, only_games=f"with {spoken(name)} at the table")
                for name in variant.characters
                for each in win_gauges(place, cell.labels, name, spoken(name), self.margin)
            ]
            gauges.append(gauge(place, cell.labels, (CAPTAIN,), "the Captain's win rate"))
        return gauges

    def lined_up(self, before: Variant, after: Variant) -> tuple[Variant, Variant]:
        """A character's columns go by place in the cast, so those whom both have come first."""
        shared = [name for name in before.characters if name in after.characters]
        first, second = (
            replace(each, characters=tuple(dict.fromkeys([*shared, *each.characters]))) for each in (before, after)
        )
        return first, second

    def caveats(self, variant: Variant) -> list[str]:
        played = f"These are games between {played_by(self._bots)}, with characters drawn anew for each game."
        return [played, *self.trainer.caveats(self._players.values(), variant, self.players)]

    def doubts(self, variant: Variant, gauges: Sequence[Gauge]) -> list[str]:
        return doubts_of(self.trainer, self.playing, variant, gauges)

    def measure(self, variant: Variant, budget: Budget) -> CharacterFacts:
        """The main games are followed by games without each SPECIAL, which are left out if they are interrupted."""
        budget = budget.or_games(self.default_games)
        played = self.sample([variant], budget)
        samples, partial = list(played.samples[0]), played.partial
        main = [sample for sample in samples if sample.cell.labels["bot"] == self._main_bot]
        cells = [replace(sample.cell, metrics=win_rates(variant.characters)) for sample in main]
        games = max(sample.games for sample in main)
        try:
            if not partial:
                samples += self._without_specials(cells, variant, games, budget)
        except KeyboardInterrupt:
            partial = True
        figures = CharacterFigures(
            samples, variant.characters, _with_special(variant), self.players, self._bots, self._main_bot
        )
        return CharacterFacts(
            variant=variant,
            budget=budget,
            samples=samples,
            partial=partial,
            figures=figures,
            judges=self._judges,
            margin=self.margin,
        )

    def present(self, facts: CharacterFacts) -> Result:
        basis = f"{self.extent(facts.samples)}; characters drawn and seated anew for each game."
        return present(facts, basis, self.trainer.caveats(self._players.values(), facts.variant, self.players))

    def _without_specials(self, cells: Sequence[Cell], variant: Variant, games: int, budget: Budget) -> list[Sample]:
        """The same bots play the variant, and then the same games with each SPECIAL off in turn."""
        names = _with_special(variant)
        if not names:
            return []
        without = [variant.changed([(f"{name}.special", False)]) for name in names]
        fewer = max(1, min(games, games * _WORTH_EFFORT // (len(names) + 1)))
        same_bots = replace(self, trainer=TrainedOnce.of(self.trainer, variant))
        _, *played = same_bots._play_all(cells, [variant, *without], fewer, budget)
        return [
            replace(sample, cell=_labelled(sample.cell, WITHOUT_SPECIAL, name))
            for name, samples in zip(names, played, strict=True)
            for sample in samples
        ]

    def _play_all(
        self, cells: Sequence[Cell], variants: Sequence[Variant], games: int, budget: Budget
    ) -> Sequence[Sequence[Sample]]:
        """Gives the samples by variant, or raises KeyboardInterrupt if not all the games were played."""
        measured = self.play(cells, variants, replace(budget, games=games, precision=None))
        if measured.partial:
            raise KeyboardInterrupt
        return measured.samples

    def extent(self, samples: Sequence[Sample]) -> str:
        main = [each for each in samples if WITHOUT_SPECIAL not in each.cell.labels]
        fewer = [each.games for each in samples if WITHOUT_SPECIAL in each.cell.labels]
        return super().extent(main) + (f" ({counted(min(fewer), 'game')} for a SPECIAL's worth)" if fewer else "")


def _with_special(variant: Variant) -> list[str]:
    return [name for name in variant.characters if variant.number("specials") and variant.number(f"{name}.special")]


def _labelled(cell: Cell, label: str, value: object) -> Cell:
    return replace(cell, labels={**cell.labels, label: value})
