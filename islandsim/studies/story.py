"""Can the crew win Story mode?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from islandsim.modes.games import StoryRow, play_stories
from islandsim.modes.state import Game
from islandsim.studies.whole_game import PLAYER_COUNTS, USUAL_PLAYERS, G, WholeGame, packed
from islandsim.variant import Variant
from simcore.gauges import Gauge
from simcore.metrics import rate
from simcore.result import Result
from simcore.samples import Cell, Sample
from simcore.tally import Setup


@dataclass(frozen=True)
class Story(WholeGame):
    command = "island story"
    mode = "story"
    default_games = 40_000

    def options(self) -> dict[str, Any]:
        return {"players": [*self.players]}

    def cells(self, variant: Variant) -> list[Cell]:
        metrics = (rate("crew_win_rate", StoryRow.column("crew_wins")),)
        counts = self.players or (PLAYER_COUNTS if self.sweeps else [USUAL_PLAYERS])
        return [Cell({"players": count}, (self.mode, count), metrics) for count in counts]

    def distance(self, cell: Cell) -> tuple[int, ...]:
        return (abs(cell.labels["players"] - USUAL_PLAYERS),)

    def game(self, cell: Cell, variant: Variant, kind: type[G]) -> G:
        return packed(variant).game(cell.labels["players"], int(variant.settings["story.rounds"]), self.playing, kind)

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return Setup(play_stories, self.game(cell, variant, Game), StoryRow)

    def gauges(self, variant: Variant) -> list[Gauge]:
        return [
            self.gauge(place, cell.labels, ("crew_win_rate",), "the crew's chance to win")
            for place, cell in enumerate(self.cells(variant))
        ]

    def usual_targets(self, variant: Variant) -> list[str]:
        return ["crew_win_rate=40%..60%"]

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        return Result("Story mode")
