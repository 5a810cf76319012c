"""Where should the Luffy Tracker start for each player count?"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bentosim.bots.catalogue import EXPERT, find_bot
from bentosim.bots.player import Player
from bentosim.rules import RULEBOOK_TRACKER
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant, check_tracker, tracker_setting
from bentosim.studies.measures import doubts_of, game_gauges, watched_setup
from bentosim.studies.tracker.bots import bot_for
from bentosim.studies.tracker.facts import TrackerFacts
from bentosim.studies.tracker.grid import Band, Condition, Grid, Group, MissReason, Targets, bands_of
from bentosim.studies.tracker.present import present
from bentosim.studies.tracker.remedy import Remedy, find_remedy
from bentosim.training.trainer import Trainer
from simcore.inputs.errors import notices
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats.samples import Cell, Played, Sample
from simcore.study import Gauge, Study
from simcore.words import listed

_FIRST_STARTS = range(3, 13)
_GLANCE = 250  # games, which are enough to rule most starts out
_FOR_THE_GLANCE = 0.1  # of the chance that any verdict is wrong
_CLOSER_LOOK = 5  # times the usual games, for the starts between which those could not choose
_UNPLAYED = -10  # added to the standing of a start that is not the board's, to put it below every bot's


@dataclass(frozen=True)
class Tracker(Study[Variant]):
    """Plays each start at each player count, for each bot, with and without SPECIALs.

    With no target, each bot aims at the median of its own lengths at the rulebook's starts, since some play faster.
    `compare`, `tune` and `check` play only the starts from 3 to 12, or those that are named.
    """

    players: Sequence[int] = ()  # by default all, or as many as there are characters
    starts: Sequence[int] = ()  # by default, every one that could be the best
    bots: Sequence[str | Player] = ("casual", EXPERT)
    characters: Sequence[str] = ()
    targets: Targets = field(default_factory=Targets)
    bands: Sequence[Band] = ()
    trainer: Trainer = field(default_factory=Trainer)
    stands_alone: bool = True  # or else it is part of a report, whose other chapters play the starts that are set

    command = "bento tracker"
    default_games = 800

    def options(self) -> dict[str, Any]:
        return {
            "players": list(self._players),
            "tracker": list(self._starts),
            "bots": list(self._bots),
            "characters": list(self.characters) or None,
            "bands": list(self.bands) or None,
            **self.targets.as_json(),
            **self.trainer.as_json(self._bots.values()),
        }

    @property
    def _players(self) -> Sequence[int]:
        return self.players or ([len(self.characters)] if self.characters else list(RULEBOOK_TRACKER))

    @property
    def _starts(self) -> Sequence[int]:
        """Those that are tried first."""
        return self.starts or _FIRST_STARTS

    @functools.cached_property
    def _bots(self) -> dict[str, Player]:
        return {player.name: player for player in map(find_bot, self.bots)}

    def _conditions(self, variant: Variant) -> list[Condition]:
        ways = (True, False) if variant.number("specials") else (False,)
        return [Condition(bot, specials) for specials in ways for bot in self._bots]

    @property
    def playing(self) -> Sequence[Player]:
        return list(self._bots.values())

    def cells(self, variant: Variant) -> list[Cell]:
        self._check(variant)
        tables = [(players, start) for players in self._players for start in (*self._starts, RULEBOOK_TRACKER[players])]
        if not self.targets.length and not self.characters:
            tables += RULEBOOK_TRACKER.items()  # all the rulebook's tables set the length to aim at
        return [
            self._cell(Group(condition, players), start, variant)
            for condition in self._conditions(variant)
            for players, start in dict.fromkeys(tables)
        ]

    def _check(self, variant: Variant) -> None:
        """All before any training, which is slow."""
        for start in self.starts:
            check_tracker(start)
        for players in self._players:
            Seating.of(variant, players, self.characters)
        bands_of(self._players, self.bands)
        overruled = [name for name in map(tracker_setting, RULEBOOK_TRACKER) if name in variant.settings.changes]
        if overruled and self.stands_alone:
            notices.warning(f"Setting {listed(overruled)} changes nothing here: each start value is tried in turn.")

    def _cell(self, group: Group, start: int, variant: Variant) -> Cell:
        return group.cell(start, self._seating(group, start, variant), variant)

    def _seating(self, group: Group, start: int, variant: Variant) -> Seating:
        bot = bot_for(self.trainer, self._bots[group.condition.bot], group, start, variant)
        return Seating.of(variant, group.players, self.characters, bot)

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        group, start = Group.of(cell), cell.labels["tracker"]
        return watched_setup(self._seating(group, start, variant), group.condition.rules(variant), start)

    def gauges(self, variant: Variant) -> list[Gauge]:
        return [
            self._placed(gauge, variant)
            for place, cell in enumerate(self.cells(variant))
            if cell.labels["players"] in self._players and cell.labels["tracker"] in self._starts
            for gauge in game_gauges(place, cell.labels)
        ]

    def _placed(self, gauge: Gauge, variant: Variant) -> Gauge:
        """Only the start in force, or the nearest that is tried, may lead; and games with SPECIALs go first."""
        in_force = variant.number(tracker_setting(gauge.cell["players"]))
        if gauge.cell["tracker"] != min(self._starts, key=lambda start: abs(start - in_force)):
            return replace(gauge, is_detail=True, standing=gauge.standing + _UNPLAYED)
        return replace(gauge, standing=2 * gauge.standing + gauge.cell["specials"])

    def caveats(self, variant: Variant) -> list[str]:
        return self.trainer.caveats(self._bots.values(), variant, self._players)

    def doubts(self, variant: Variant, gauges: Sequence[Gauge]) -> list[str]:
        return doubts_of(self.trainer, self.playing, variant, gauges)

    def measure(self, variant: Variant, budget: Budget) -> TrackerFacts:
        """Plays the starts from 3 to 12, then any beyond that could be the best, and then seeks remedies.

        Unless an amount of games was asked for, only the starts that matter get the usual games. If no chapter of a
        report set those either, the close calls then get more.
        """
        usual = budget.or_games(self.default_games)
        first = replace(usual, games=min(_GLANCE, usual.games or _GLANCE)) if usual.may_stop_early else usual
        played = self.sample([variant], first)
        samples, partial = list(played.samples[0]), played.partial
        grid = self._grid(samples, variant)
        remedies: dict[MissReason, Remedy] = {}
        try:
            while not partial and not self.starts and (further := grid.further_starts()):
                cells = [self._cell(group, start, variant) for group in grid.groups(grid.players) for start in further]
                played = self.play(cells, [variant], first)
                samples, partial = [*samples, *played.samples[0]], played.partial
                grid = self._grid(samples, variant)
            looks = 1.0
            if not partial and first != usual:
                samples, partial = self._sifted(samples, variant, usual)
                looks = 1 / (1 - _FOR_THE_GLANCE)
            if not (partial or budget.games or budget.precision):
                close = self._grid(samples, variant, looks).close_calls
                closer = replace(budget, games=_CLOSER_LOOK * self.default_games)
                samples, partial = self._played_on(close, samples, variant, closer)
                looks *= 2
            grid = self._grid(samples, variant, looks)
            if not partial:
                for reason, groups in grid.misses.items():
                    seatings = {
                        group: Seating.of(variant, group.players, self.characters, self._bots[group.condition.bot])
                        for group in groups
                    }
                    remedies[reason] = find_remedy(grid, reason, seatings, variant, budget, self.trainer)
        except KeyboardInterrupt:
            partial = True
        return TrackerFacts(
            variant=variant, budget=budget, samples=samples, partial=partial, grid=grid, remedies=remedies
        )

    def _sifted(self, samples: list[Sample], variant: Variant, budget: Budget) -> tuple[list[Sample], bool]:
        """The samples of a glance, with the whole budget in each that an answer may quote or a choice hangs on."""
        partial = False
        while not partial:
            grid = self._grid(samples, variant, looks=1 / _FOR_THE_GLANCE)
            short = [each for each in (*grid.contenders, *_quoted(grid, variant)) if each.games == _GLANCE]
            if not short:
                break
            samples, partial = self._played_on(short, samples, variant, budget)
        return samples, partial

    def _played_on(
        self, some: Sequence[Sample], samples: Sequence[Sample], variant: Variant, budget: Budget
    ) -> tuple[list[Sample], bool]:
        """The samples, with more games in some; and whether Ctrl-C cut those short."""
        chosen = {id(each): each for each in some if isinstance(each, Played)}
        cells, tallies = [each.cell for each in chosen.values()], [each.tally for each in chosen.values()]
        played = self.play(cells, [variant], budget, tallies)
        longer = dict(zip(chosen, played.samples[0], strict=True))
        return [longer.get(id(each), each) for each in samples], played.partial

    def present(self, facts: TrackerFacts) -> Result:
        basis = f"{self.extent(facts.samples)}; characters {listed(self.characters) or 'drawn anew for each game'}."
        return present(facts, basis, self.caveats(facts.variant))

    def _grid(self, samples: Sequence[Sample], variant: Variant, looks: float = 1) -> Grid:
        by_group: dict[Group, dict[int, Sample]] = {}
        for sample in samples:
            by_group.setdefault(Group.of(sample.cell), {})[sample.cell.labels["tracker"]] = sample
        starts = self.starts or sorted({sample.cell.labels["tracker"] for sample in samples})
        bands = bands_of(self._players, self.bands)
        return Grid(self._conditions(variant), bands, starts, self.targets, by_group, bool(self.starts), looks)


def _quoted(grid: Grid, variant: Variant) -> list[Sample]:
    """Those of the rulebook's starts, and of the starts in force."""
    return [
        by_start[start]
        for group, by_start in grid.samples.items()
        for start in (RULEBOOK_TRACKER[group.players], variant.number(tracker_setting(group.players)))
        if start in by_start
    ]
