"""Can the crew win Story mode?

A sensible crew never sits out its last turns in port to protect a lead on the count, though the rules allow it. Only
damage gives it that right, so it would gain by stronger enemies, and comparisons would mislead. People who do it may
win more often than is found here.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from islandsim.content.box.components import coordinates
from islandsim.content.variant import Variant
from islandsim.modes.games import StoryRow, play_stories
from islandsim.modes.rules import NEVER, SQUARES
from islandsim.modes.state import Game
from islandsim.modes.story import AHEAD, VERDICTS, is_large_crew
from islandsim.studies.story.facts import FAIR, OWN_CHOICE, DeckLosses, EntryPlan, IslandLosses, StoryCase, StoryFacts
from islandsim.studies.story.present import present
from islandsim.studies.whole_game import PLAYER_COUNTS, USUAL_PLAYERS, G, WholeGame, conditional_rate, packed
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.run.tally import Metric, Setup, rate
from simcore.stats.samples import Cell, Sample

_column = StoryRow.column
_MEANS = {
    "missions": "the number of missions completed",
    "rounds": "the game's length in rounds",
    "fights": "the number of fights",
    "rescues": "the number of turns spent on rescues",
    "repairs": "the number of turns spent on repairs",
    "face_down": "the number of characters face down at the end",
    "in_prison": "the number of characters in prison at the end",
}
_ENDINGS = {
    "missions": "the share of games won by completing the missions",
    "ahead": "the share of games won on the final count",
    "wiped_out": "the share of games lost with nobody standing",
    "behind": "the share of games lost on the final count",
}


@dataclass(frozen=True)
class Story(WholeGame):
    command = "island story"
    mode = "story"
    default_games = 40_000

    @property
    def who_plays(self) -> str:
        return f"a {self.playing.policy} crew against a {self.playing.rivals} Gamemaster"

    def options(self) -> dict[str, Any]:
        return super().options() | {"gamemaster": self.playing.rivals}

    def cells(self, variant: Variant) -> list[Cell]:
        self.refuse_idle_roster(variant)
        metrics = tuple(_metrics(variant))
        counts = self.players or (PLAYER_COUNTS if self.sweeps else [USUAL_PLAYERS])
        return [Cell({"players": count}, (self.mode, count), metrics) for count in counts]

    def distance(self, cell: Cell) -> tuple[int, ...]:
        return (abs(cell.labels["players"] - USUAL_PLAYERS),)

    def game(self, cell: Cell, variant: Variant, kind: type[G]) -> G:
        return packed(variant).game(cell.labels["players"], _last_round(variant), self.playing, kind)

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return Setup(play_stories, self.game(cell, variant, Game), StoryRow)

    def measured(self, variant: Variant) -> list[tuple[tuple[str, ...], str, dict[str, Any]]]:
        details: dict[tuple[str, ...], str] = {
            **{("ended_by", ending): words for ending, words in _ENDINGS.items()},
            **{(name,): words for name, words in _MEANS.items()},
            ("entered_new_world",): "the share of games that reach the New World",
        }
        return [
            (("crew_win_rate",), "the crew's chance to win", {}),
            *((name, words, {"is_detail": True}) for name, words in details.items()),
        ]

    def usual_targets(self, variant: Variant) -> list[str]:
        return [f"crew_win_rate={FAIR[0]:.0%}..{FAIR[1]:.0%}"]

    def measure(self, variant: Variant, budget: Budget) -> StoryFacts:
        """Plays each number of players, the other guesses, and each plan for entering the New World."""
        swept = self.sweep(variant, budget)
        plans = None
        if not swept.partial:
            with contextlib.suppress(KeyboardInterrupt):
                plans = self._entry_plans(variant, swept.budget)
        cases = [self._case(sample, variant) for sample in swept.samples]
        headline = next(case for case in cases if case.players == self.headline(variant).labels["players"])
        return StoryFacts(**vars(replace(swept, partial=plans is None)), cases=cases, headline=headline, plans=plans)

    def present(self, facts: StoryFacts) -> Result:
        return present(facts)

    def _entry_plans(self, variant: Variant, budget: Budget) -> list[EntryPlan] | None:
        """The headline case under each plan, on the same luck. None if that is interrupted."""
        rounds = range(int(variant.settings["story.new_world_round"]), _last_round(variant) + 1)
        if not rounds or variant.settings["story.new_world"] == "compulsory":
            return []
        entries, cell = [OWN_CHOICE, *rounds, NEVER], self.headline(variant)
        cell = replace(cell, metrics=(cell.metric("crew_win_rate"), cell.metric("entered_new_world")))
        played = self.play([cell], [variant.changed([("story.entry_round", each)]) for each in entries], budget)
        if played.partial:
            return None
        return [
            EntryPlan(
                entry_round=entry,
                players=cell.labels["players"],
                games=sample.games,
                crew_win_rate=sample["crew_win_rate"],
                difference=sample.difference("crew_win_rate"),
                entered_new_world=sample["entered_new_world"],
            )
            for entry, (sample,) in zip(entries, played.samples, strict=True)
        ]

    def _case(self, sample: Sample, variant: Variant) -> StoryCase:
        return StoryCase(
            players=sample.cell.labels["players"],
            large_crew=bool(is_large_crew(self.game(sample.cell, variant, Game))),
            games=sample.games,
            crew_win_rate=sample["crew_win_rate"],
            ended_by={ending: sample[f"ended_by.{ending}"] for ending in VERDICTS},
            wins_on_the_count=conditional_rate(sample, "wins_on_the_count"),
            **{name: sample[name] for name in _MEANS},
            entered_new_world=sample["entered_new_world"],
            missions_by_round=[sample[f"missions_by.{index}"] for index in range(_last_round(variant))],
            islands=[
                IslandLosses(coordinates(at), square.name, sample.trials(f"lost_at.{at}"), sample[f"lost_at.{at}"])
                for at, square in enumerate(variant.box.board)
                if square.kind != "empty"
            ],
            enemy_decks=[
                DeckLosses(deck, sample[f"fights_with.{deck}"], sample[f"lost_to.{deck}"])
                for deck in variant.box.enemy_decks
            ],
        )


def _last_round(variant: Variant) -> int:
    return int(variant.settings["story.rounds"])


def _metrics(variant: Variant) -> Iterator[Metric]:
    yield rate("crew_win_rate", _column("crew_wins"))
    yield from (rate(f"ended_by.{ending}", _column("verdicts", place)) for place, ending in enumerate(VERDICTS))
    yield rate("entered_new_world", _column("entered"))
    yield Metric("wins_on_the_count", _column("verdicts", AHEAD), _column("crew_wins"), most=1.0)
    yield from (Metric(name, _column(name)) for name in _MEANS)
    yield from (Metric(f"missions_by.{index}", _column("missions_by", index)) for index in range(_last_round(variant)))
    for square in range(SQUARES):
        yield Metric(f"lost_at.{square}", _column("beaten_by", square), _column("visits", square))
    for pile, deck in enumerate(variant.box.enemy_decks, start=SQUARES):
        yield Metric(f"fights_with.{deck}", _column("fights_with", pile))
        yield Metric(f"lost_to.{deck}", _column("beaten_by", pile))
