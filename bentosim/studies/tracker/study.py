"""Where should the Luffy Tracker start for each player count?"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bentosim.bots.catalogue import find_bot
from bentosim.bots.coach import Coach
from bentosim.bots.player import Player
from bentosim.rules import RULEBOOK_TRACKER
from bentosim.seating import Seating
from bentosim.studies.measures import DRAMA_METRICS, GAME_METRICS, game_gauges, lengths
from bentosim.studies.tracker.charts import charts
from bentosim.studies.tracker.choice import Fault
from bentosim.studies.tracker.findings import findings, playtest
from bentosim.studies.tracker.grid import Crowd, Grid, Party
from bentosim.studies.tracker.remedy import Changes, Remedy, find_remedy
from bentosim.studies.tracker.tables import keys, sheets, summaries
from bentosim.studies.tracker.targets import Band, Targets, bands_of
from bentosim.studies.watching import watched_setup
from bentosim.variant import Variant, check_tracker, tracker_setting
from simcore.budget import Budget
from simcore.compiled.streams import luck_key
from simcore.errors import notices
from simcore.gauges import Gauge
from simcore.result import Result
from simcore.running import runner
from simcore.samples import Cell, Played, Sample
from simcore.study import Study
from simcore.tally import Setup, plan_for
from simcore.words import listed

_UNPLAYED = -10  # added to the standing of a start that is not the board's, to put it below every bot's


@dataclass(frozen=True, kw_only=True)
class _Advice(Result):
    """A result that keeps its games, so that remedies can be sought once they are all played."""

    grid: Grid


@dataclass(frozen=True)
class Tracker(Study[Variant]):
    players: Sequence[int] = ()  # by default all, or as many as there are characters
    starts: Sequence[int] = range(3, 13)
    bots: Sequence[str] = ("casual", "skilled")
    characters: Sequence[str] = ()
    targets: Targets = field(default_factory=Targets)
    bands: Sequence[Band] = ()
    coach: Coach = field(default_factory=Coach)

    command = "bento tracker"
    default_games = 4000

    def options(self) -> dict[str, Any]:
        return {
            "players": list(self._players),
            "tracker": list(self.starts),
            "bots": list(self._bots),
            "characters": list(self.characters) or None,
            "bands": list(self.bands) or None,
            **self.targets.as_json(),
            **self.coach.as_json(self._bots),
        }

    @property
    def _players(self) -> Sequence[int]:
        return self.players or ([len(self.characters)] if self.characters else list(RULEBOOK_TRACKER))

    @functools.cached_property
    def _bots(self) -> dict[str, Player]:
        return {player.name: player for player in map(find_bot, self.bots)}

    def _crowds(self, variant: Variant) -> list[Crowd]:
        ways = (True, False) if variant.number("specials") else (False,)
        return [Crowd(bot, specials) for specials in ways for bot in self._bots]

    def cells(self, variant: Variant) -> list[Cell]:
        self._check(variant)
        tables = [(players, start) for players in self._players for start in (*self.starts, RULEBOOK_TRACKER[players])]
        if not self.targets.length and not self.characters:
            tables += RULEBOOK_TRACKER.items()  # all the rulebook's tables set the length to aim at
        return [
            self._cell(Party(crowd, players), start, variant)
            for crowd in self._crowds(variant)
            for players, start in dict.fromkeys(tables)
        ]

    def _check(self, variant: Variant) -> None:
        """All before any training, which is slow."""
        for start in self.starts:
            check_tracker(start)
        for players in self._players:
            Seating.of(variant, players, self.characters)
        bands_of(self._players, self.bands)
        if overruled := [name for name in map(tracker_setting, RULEBOOK_TRACKER) if name in variant.settings.changes]:
            notices.warning(f"Setting {listed(overruled)} changes nothing here: each start value is tried in turn.")

    def _cell(self, party: Party, start: int, variant: Variant) -> Cell:
        labels = {"players": party.players, "tracker": start, **party.crowd._asdict()}
        return Cell(labels, self._seating(party, variant).luck, GAME_METRICS + DRAMA_METRICS, (lengths(variant),))

    def _seating(self, party: Party, variant: Variant) -> Seating:
        bot = self.coach.bot(self._bots[party.crowd.bot], _as_played_by(party.crowd, variant), party.players)
        return Seating.of(variant, party.players, self.characters, bot)

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return self._setups_with({}, cell, variant)[0]

    def gauges(self, variant: Variant) -> list[Gauge]:
        return [
            self._placed(gauge, variant)
            for place, cell in enumerate(self.cells(variant))
            if cell.labels["players"] in self._players and cell.labels["tracker"] in self.starts
            for gauge in game_gauges(place, cell.labels)
        ]

    def _placed(self, gauge: Gauge, variant: Variant) -> Gauge:
        """Only the start in force, or the nearest that is tried, may lead; and games with SPECIALs go first."""
        in_force = variant.number(tracker_setting(gauge.cell["players"]))
        if gauge.cell["tracker"] != min(self.starts, key=lambda start: abs(start - in_force)):
            return replace(gauge, is_detail=True, standing=gauge.standing + _UNPLAYED)
        return replace(gauge, standing=2 * gauge.standing + gauge.cell["specials"])

    def caveats(self, variant: Variant) -> list[str]:
        return self.coach.caveats(self._bots, variant, bool(variant.number("specials")))

    def _setups_with(self, changes: Changes, cell: Cell, variant: Variant) -> list[Setup]:
        """The bots stay those of `variant`, whatever is changed."""
        party = Party.of(cell)
        rules = _as_played_by(party.crowd, variant).changed(changes.items())
        return [watched_setup(self._seating(party, variant), rules, cell.labels["tracker"])]

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        by_party: dict[Party, dict[int, Sample]] = {}
        for sample in samples:
            by_party.setdefault(Party.of(sample.cell), {})[sample.cell.labels["tracker"]] = sample
        grid = Grid(self._crowds(variant), bands_of(self._players, self.bands), self.starts, self.targets, by_party)
        basis = f"{self.extent(samples)}; characters {listed(self.characters) or 'drawn anew for each game'}."
        advice = _Advice(
            title="Bento Panic: where the Luffy Tracker should start",
            summaries=summaries(grid),
            charts=list(charts(grid, basis)),
            assumed=self.targets.assumed(),
            grid=grid,
        )
        return self._worded(advice, {}, variant)

    def _worded(self, advice: _Advice, remedies: Mapping[Fault, Remedy], variant: Variant) -> Result:
        rows = keys(advice.grid, remedies)
        caveats = self.coach.caveats(self._bots, variant, advice.grid.plays_both_ways)
        told = [*findings(advice.grid, remedies), *caveats]
        return replace(advice, findings=told, tables=sheets(rows), keys={**rows, "playtest": playtest(advice.grid)})

    def run(self, variant: Variant, budget: Budget) -> Result:
        advice = super().run(variant, budget)
        if advice.partial or not isinstance(advice, _Advice):
            return advice
        grid = advice.grid
        most = replace(budget, games=min(sample.games for sample in grid.every_sample), precision=None)
        play = functools.partial(self._try_out, variant, most)
        try:
            remedies = {fault: find_remedy(grid, fault, variant, play) for fault in grid.misses}
        except KeyboardInterrupt:
            return replace(advice, partial=True)
        return self._worded(advice, remedies, variant)

    def _try_out(
        self, variant: Variant, most: Budget, starts: Mapping[Party, int], changes: Changes, games: int, luck: str
    ) -> dict[Party, Sample]:
        """A short run under changed rules, on other luck than the study's."""
        counted = (lengths(variant.changed(changes.items())),)
        cells = [replace(self._cell(party, start, variant), histograms=counted) for party, start in starts.items()]
        jobs = [
            runner.Job(
                functools.partial(self._setups_with, changes, cell, variant),
                plan_for(cell.metrics, cell.histograms, 1),
                luck_key(most.seed, (*cell.luck, luck)),
            )
            for cell in cells
        ]
        tallies, interrupted = runner.run(jobs, most.aside(min(games, most.games or games)))
        if interrupted:
            raise KeyboardInterrupt
        return dict(zip(starts, map(Played, cells, tallies), strict=True))


def _as_played_by(crowd: Crowd, variant: Variant) -> Variant:
    return variant if crowd.specials else variant.changed([("specials", False)])
