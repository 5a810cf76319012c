"""Are the crews of Battle Crews fair?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from islandsim.modes.games import BattleRow, play_battles
from islandsim.modes.state import Game
from islandsim.studies.whole_game import USUAL_PLAYERS, G, WholeGame, packed
from islandsim.variant import Variant
from simcore.gauges import Gauge
from simcore.metrics import WHOLE_WIN, Metric, rate
from simcore.result import Result
from simcore.samples import Cell, Sample
from simcore.tally import Setup

USUAL_ROUNDS = 7


@dataclass(frozen=True)
class Battle(WholeGame):
    rounds: Sequence[int] = ()
    crews: Sequence[str] = ()  # only these; each text may be a list

    command = "island crews"
    mode = "crews"
    default_games = 30_000

    def options(self) -> dict[str, Any]:
        return {"players": [*self.players]}

    def names(self, variant: Variant) -> list[str]:
        """Of the crews that play, in the order of their columns."""
        return [crew.name for crew in variant.box.crews]

    def cells(self, variant: Variant) -> list[Cell]:
        cells = []
        for players in self.players or [USUAL_PLAYERS]:
            metrics = []
            for place, crew in enumerate(self.names(variant)):
                played, wins, points = (BattleRow.column(field, place) for field in ("played", "wins", "points"))
                metrics.append(rate(f"win_rate.{crew}", wins, played, WHOLE_WIN))
                metrics.append(Metric(f"win_ratio.{crew}", wins, played, WHOLE_WIN // players, most=players))
                metrics.append(Metric(f"points.{crew}", points, played))
            for rounds in self.rounds or [USUAL_ROUNDS]:
                cells.append(Cell({"players": players, "rounds": rounds}, (self.mode, players, rounds), tuple(metrics)))
        return cells

    def distance(self, cell: Cell) -> tuple[int, ...]:
        return abs(cell.labels["players"] - USUAL_PLAYERS), abs(cell.labels["rounds"] - USUAL_ROUNDS)

    def game(self, cell: Cell, variant: Variant, kind: type[G]) -> G:
        labels = cell.labels
        return packed(variant, self.names(variant)).game(labels["players"], labels["rounds"], self.playing, kind)

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return Setup(play_battles, self.game(cell, variant, Game), BattleRow)

    def gauges(self, variant: Variant) -> list[Gauge]:
        return [
            self.gauge(place, cell.labels, (kind, crew), f"{crew}'s {words}", is_detail=kind != "win_ratio")
            for place, cell in enumerate(self.cells(variant))
            for crew in self.names(variant)
            for kind, words in (("win_ratio", "wins in fair shares"), ("win_rate", "win rate"), ("points", "points"))
        ]

    def usual_targets(self, variant: Variant) -> list[str]:
        return ["win_ratio.*=0.85..1.15"]

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        return Result("Battle Crews")
