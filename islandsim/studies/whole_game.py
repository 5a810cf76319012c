"""What the studies of Story mode and of Battle Crews share."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, TypeVar

from islandsim.content import assumptions as of_the_box
from islandsim.content.assumptions import assumptions
from islandsim.content.game_packing import Packed, Players
from islandsim.content.packing import Corner
from islandsim.content.variant import Variant, fight_rulings
from islandsim.modes.rules import MAX_PLAYERS, MIN_PLAYERS, SHARED
from islandsim.modes.state import Game, TapedGame
from islandsim.studies.sensitivity.figures import data_of
from islandsim.studies.sensitivity.study import weigh
from simcore.inputs.errors import InputError
from simcore.inputs.settings import Setting
from simcore.result import Result
from simcore.run.budget import MAX_GAMES, Budget
from simcore.stats import intervals
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell, Played, Sample
from simcore.study import Gauge, Study
from simcore.words import listed, quoted

G = TypeVar("G", bound=Game)
Case = dict[str, Any]  # the figures of one cell, as the JSON has them

USUAL_PLAYERS = 4
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
PRECISION = 0.01  # of every win rate, if no amount of play is asked for


@dataclass(frozen=True)
class WholeGame(Study[Variant]):
    """Its own command sweeps all usual cases. A command that judges by it plays the headline case, unless asked."""

    players: Sequence[int] = ()  # the counts that were asked for
    playing: Players = field(default_factory=Players)
    sweeps: bool = False
    weighs: bool = True  # its own command tries other guesses at the stand-ins
    weighs_as: int = 1  # it tries them as a run of so many times the games would

    mode: ClassVar[str]  # "story" or "crews": also how the names of its own settings begin

    def __post_init__(self) -> None:
        if wrong := [count for count in self.players if count not in PLAYER_COUNTS]:
            raise InputError(
                f"Adventure Island is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {wrong[0]}.", option="players"
            )

    @abstractmethod
    def game(self, cell: Cell, variant: Variant, kind: type[G]) -> G: ...

    @abstractmethod
    def distance(self, cell: Cell) -> tuple[int, ...]:
        """From the usual case."""

    @abstractmethod
    def measured(self, variant: Variant) -> list[tuple[tuple[str, ...], str, dict[str, Any]]]:
        """For each gauge of a cell: its name, its words, and its other fields."""

    @property
    @abstractmethod
    def who_plays(self) -> str:
        """`a sensible crew against a random Gamemaster`."""

    def followed_up(self, result: Result, variant: Variant, budget: Budget) -> Result:
        """With the answers that need games of their own."""
        return result

    def options(self) -> dict[str, Any]:
        return {"players": [*self.players] or None, "bots": self.playing.policy, "card_play": self.playing.card_play}

    def headline(self, variant: Variant) -> Cell:
        """The case that leads the answer."""
        return min(self.cells(variant), key=self.distance)

    def taped(self, cell: Cell, variant: Variant) -> TapedGame:
        return self.game(cell, variant, TapedGame)

    def gauges(self, variant: Variant) -> list[Gauge]:
        headline, measured, gauges = self.headline(variant), self.measured(variant), []
        for place, cell in enumerate(self.cells(variant)):
            for name, words, more in measured:
                gauge = Gauge(name, cell.labels, words, ((place, ".".join(name)),), **more)
                square = (name[1], gauge.where) if name[0] == "win_ratio" else None
                gauges.append(replace(gauge, square=square, standing=int(cell.labels == headline.labels)))
        return gauges

    def rulings(self, variant: Variant) -> list[Setting]:
        own = (each for each in super().rulings(variant) if each.name.startswith((SHARED, f"{self.mode}.")))
        return [*fight_rulings(), *own]

    def stand_ins(self, variant: Variant) -> tuple[Counter[str], int]:
        """How many figures are assumed in each sheet, and how many figures there are."""
        data = data_of(variant, self.mode)
        return Counter(each.sheet for each in data if each.is_assumed), len(data)

    def assumed(self, variant: Variant) -> list[str]:
        """The first sentence sums up the rest."""
        by_sheet = [f"{sheet} {count:,}" for sheet, count in self.stand_ins(variant)[0].most_common()]
        corners = [Corner(name) for name in of_the_box.cast(variant, self.mode) if name in variant.fighters]
        overview = [f"Assumed figures, by sheet: {listed(by_sheet)}."] * bool(by_sheet)
        return [*overview, *of_the_box.assumed(variant, self.mode), *assumptions(variant, corners)]

    def caveats(self, variant: Variant) -> list[str]:
        return [*self._doubts(variant), self.how_played]

    def _doubts(self, variant: Variant) -> list[str]:
        by_sheet, figures = self.stand_ins(variant)
        doubt = (
            f"Stand-ins make up {by_sheet.total():,} of the {figures:,} figures behind this; "
            f"`simulate {self.command}` says which matter most."
        )
        return [doubt] if by_sheet else []

    @property
    def how_played(self) -> str:
        return (
            f"These are games of {self.who_plays}, with {self.playing.card_play} card play; people may fare otherwise."
        )

    def run(self, variant: Variant, budget: Budget) -> Result:
        if not self.sweeps:
            return replace(self, sweeps=True).run(variant, budget)
        if not (budget.games or budget.precision):
            budget = replace(budget, precision=PRECISION)
        measurement = self.measure([variant], budget)
        samples = measurement.samples[0]
        result = replace(self.conclude(samples, variant), assumed=self.assumed(variant), partial=measurement.partial)
        try:
            result = result if result.partial else self.followed_up(result, variant, budget)
        except KeyboardInterrupt:
            result = replace(result, partial=True)
        by_sheet, figures = self.stand_ins(variant)
        doubt = f" Stand-ins make up {by_sheet.total():,} of the {figures:,} figures behind it." * bool(by_sheet)
        charts = [replace(chart, caption=chart.caption + doubt) for chart in result.charts]
        result = replace(result, findings=[*result.findings, self.how_played], charts=charts)
        result = self._with_footing(result, variant, budget)
        return self.recorded(result, variant, budget, samples, result.partial)

    def refuse_idle_roster(self, variant: Variant) -> None:
        """The box borrows whoever the roster lacks, so a game could be played without any of the designer's cards."""
        cast = of_the_box.cast(variant, self.mode)
        if not any(name in variant.fighters for name in cast):
            crews = listed(quoted(crew.name) for crew in of_the_box.crews_in(variant, self.mode))
            raise InputError(
                "No fighter of your roster would play: the box names only bundled ones. To seat yours, put them in the "
                f'crews that play, {crews}, under the roster\'s column "crew". Or write the box with `simulate island '
                "roster --roster FILE --export game.xlsx`, name them in its Crews or Islands sheet, and play with "
                "--roster game.xlsx."
            )

    def _with_footing(self, result: Result, variant: Variant, budget: Budget) -> Result:
        """Its first finding says how far it rests on stand-ins."""
        if result.partial or not self.weighs:
            opening = self._doubts(variant) or ["No figure behind this is a stand-in."]
            return replace(result, findings=[*opening, *result.findings])
        if budget.games:
            budget = replace(budget, games=min(budget.games * self.weighs_as, MAX_GAMES))
        return weigh(self, self.mode, self.headline(variant), variant, budget).added_to(result)


def packed(variant: Variant, crews: Sequence[str] | None = None) -> Packed:
    """For Battle Crews between these crews, or else for Story mode. It is packed once for all cells."""
    key = None if crews is None else tuple(crews)
    if key not in variant.packings:
        known = {crew.name: crew for crew in variant.box.crews}
        playing = [known[name] for name in crews or ()]
        variant.packings[key] = Packed.story(variant) if crews is None else Packed.battle(variant, playing)
    kept: Packed = variant.packings[key]
    return kept


def side_rate(sample: Sample, name: str) -> Estimate:
    """A rate over only some games. It is not declared one, or a run to a precision would wait for it."""
    assert isinstance(sample, Played)
    return intervals.estimate(sample.tally, replace(sample.cell.metric(name), is_rate=True), sample.variant)


def flat(case: Case) -> dict[str, Any]:
    """A row for a spreadsheet: `ended_by` {`ahead`} becomes `ended_by_ahead`, and lists are left out."""
    row: dict[str, Any] = {}
    for key, entry in case.items():
        if isinstance(entry, dict):
            row |= {f"{key}_{part}": each for part, each in entry.items()}
        elif not isinstance(entry, list):
            row[key] = entry
    return row
