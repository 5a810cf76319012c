"""Can the crew win Story mode?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from islandsim.content.box.components import coordinates
from islandsim.content.variant import Variant
from islandsim.modes.games import StoryRow, play_stories
from islandsim.modes.rules import NEVER, SQUARES
from islandsim.modes.state import Game
from islandsim.modes.story import AHEAD, VERDICTS, is_large_crew
from islandsim.studies.story.present import EVEN, OWN_CHOICE, StoryAnswer, with_entry_plans, with_no_entry_choice
from islandsim.studies.whole_game import PLAYER_COUNTS, USUAL_PLAYERS, Case, G, WholeGame, conditional_rate, packed
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.run.tally import Metric, Setup, rate
from simcore.stats.samples import Cell, Sample
from simcore.study import Measurement

STORY_MARGIN = 0.1  # so far from an even chance is still fair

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
        return [f"crew_win_rate={EVEN - STORY_MARGIN:.0%}..{EVEN + STORY_MARGIN:.0%}"]

    def conclude(self, samples: Sequence[Sample], variant: Variant, follow_up: Measurement | None = None) -> Result:
        cases = [self._case(sample, variant) for sample in samples]
        headline = cases[[sample.cell for sample in samples].index(self.headline(variant))]
        result = StoryAnswer(cases, headline, variant.settings, self.who_plays, self.extent(samples)).result()
        if follow_up is None:
            return result
        if not follow_up.samples:
            return with_no_entry_choice(result, is_compulsory=bool(_open_rounds(variant)))
        plans = [_plan(entry, sample) for entry, (sample,) in zip(_entries(variant), follow_up.samples, strict=True)]
        return with_entry_plans(result, plans, self.who_plays)

    def follow_up(self, variant: Variant, budget: Budget) -> Measurement:
        """Plays each plan for entering the New World, on the same luck; none if the crew has no choice."""
        if not _open_rounds(variant) or variant.settings["story.new_world"] == "compulsory":
            return Measurement([], partial=False)
        cell = self.headline(variant)
        cell = replace(cell, metrics=(cell.metric("crew_win_rate"), cell.metric("entered_new_world")))
        return self.play([cell], [variant.changed([("story.entry_round", each)]) for each in _entries(variant)], budget)

    def _case(self, sample: Sample, variant: Variant) -> Case:
        islands = [
            {
                "square": coordinates(place),
                "island": square.name,
                "visits": sample.trials(f"lost_at.{place}"),
                "lost_per_visit": sample[f"lost_at.{place}"],
            }
            for place, square in enumerate(variant.box.board)
            if square.kind != "empty"
        ]
        return {
            **sample.cell.labels,
            "large_crew": bool(is_large_crew(self.game(sample.cell, variant, Game))),
            "games": sample.games,
            "crew_win_rate": sample["crew_win_rate"],
            "ended_by": {ending: sample[f"ended_by.{ending}"] for ending in VERDICTS},
            "wins_on_the_count": conditional_rate(sample, "wins_on_the_count"),
            **{name: sample[name] for name in (*_MEANS, "entered_new_world")},
            "missions_by_round": [sample[f"missions_by.{index}"] for index in range(_last_round(variant))],
            "islands": islands,
            "enemy_decks": [
                {"deck": deck, "fights": sample[f"fights_with.{deck}"], "lost": sample[f"lost_to.{deck}"]}
                for deck in variant.box.enemy_decks
            ],
        }


def _open_rounds(variant: Variant) -> range:
    """Those in which the New World may be entered."""
    return range(int(variant.settings["story.new_world_round"]), _last_round(variant) + 1)


def _entries(variant: Variant) -> list[int]:
    return [OWN_CHOICE, *_open_rounds(variant), NEVER]


def _plan(entry: int, sample: Sample) -> Case:
    return {
        "entry_round": entry,
        "players": sample.cell.labels["players"],
        "games": sample.games,
        "crew_win_rate": sample["crew_win_rate"],
        "difference": sample.difference("crew_win_rate"),
        "entered_new_world": sample["entered_new_world"],
    }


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
