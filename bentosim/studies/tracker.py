"""Where should the Luffy Tracker start for each player count?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bentosim.bots.catalogue import find_bot
from bentosim.rules import RULEBOOK_TRACKER
from bentosim.seating import Seating
from bentosim.studies.measures import GAME_METRICS, lengths
from bentosim.studies.tracker_grid import Grid
from bentosim.variant import Variant, check_tracker, tracker_setting
from simcore.errors import notices
from simcore.result import Entry, Result, Table
from simcore.samples import Cell, Sample
from simcore.study import Study
from simcore.tally import Setup
from simcore.words import listed


@dataclass(frozen=True)
class Tracker(Study[Variant]):
    players: Sequence[int] = ()  # by default all, or as many as there are characters
    starts: Sequence[int] = range(3, 13)
    bots: Sequence[str] = ("greedy", "random")
    characters: Sequence[str] = ()

    command = "bento tracker"
    default_games = 20_000

    def options(self) -> dict[str, Any]:
        return {
            "players": list(self._players),
            "tracker": list(self.starts),
            "bots": self._bots,
            "characters": list(self.characters) or None,
        }

    @property
    def _players(self) -> Sequence[int]:
        return self.players or ([len(self.characters)] if self.characters else list(RULEBOOK_TRACKER))

    @property
    def _bots(self) -> list[str]:
        return list(dict.fromkeys(find_bot(name) for name in self.bots))

    def cells(self, variant: Variant) -> list[Cell]:
        for start in self.starts:
            check_tracker(start)
        if overruled := [name for name in map(tracker_setting, RULEBOOK_TRACKER) if name in variant.settings.changes]:
            notices.warning(f"Setting {listed(overruled)} changes nothing here: each start value is tried in turn.")
        tables = [(players, start) for players in self._players for start in self.starts]
        # The rulebook's own tables set the length to aim at, so they are played whether asked for or not.
        tables += [table for table in RULEBOOK_TRACKER.items() if not self.characters or table[0] in self._players]
        return [
            Cell(
                {"players": players, "tracker": start, "bot": bot},
                Seating.of(variant, players, self.characters, bot).luck,
                GAME_METRICS,
                (lengths(variant),),
            )
            for bot in self._bots
            for players, start in dict.fromkeys(tables)
        ]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        seating = Seating.of(variant, cell.labels["players"], self.characters, cell.labels["bot"])
        return seating.setup(variant, cell.labels["tracker"])

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        characters = listed(self.characters) or "drawn anew for each game"
        basis = f"{self.extent(samples)}; characters {characters}."
        grids = [Grid(self._players, self.starts, basis, bot, _by_table(samples, bot)) for bot in self._bots]
        cells = [cell for grid in grids for cell in grid.cells()]
        recommended = [row for grid in grids for row in grid.recommended()]
        return Result(
            title="Bento Panic: where the Luffy Tracker should start",
            findings=[sentence for grid in grids for sentence in grid.findings()],
            summaries=[table for grid in grids for table in (grid.choices(), grid.mean_lengths())],
            tables=[Table("tracker", [_flat(cell) for cell in cells]), Table("tracker-recommended", recommended)],
            charts=[chart for grid in grids for chart in grid.charts()],
            keys={"cells": cells, "recommended": recommended},
        )


def _by_table(samples: Sequence[Sample], bot: str) -> dict[tuple[int, int], Sample]:
    ours = (sample for sample in samples if sample.cell.labels["bot"] == bot)
    return {(sample.cell.labels["players"], sample.cell.labels["tracker"]): sample for sample in ours}


def _flat(cell: dict[str, Any]) -> dict[str, Entry]:
    ends = {f"ended_by_{ending}": estimate for ending, estimate in cell["ended_by"].items()}
    return {key: entry for key, entry in cell.items() if key != "ended_by"} | ends
