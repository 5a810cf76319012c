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
from islandsim.studies.sensitivity.figures import figures_behind
from islandsim.studies.sensitivity.measure import Sensitivity, measure_sensitivity
from islandsim.studies.sensitivity.present import with_sensitivity
from simcore.inputs.errors import InputError
from simcore.inputs.settings import Setting
from simcore.result import Result
from simcore.run.budget import MAX_GAMES, Budget
from simcore.stats import intervals
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell, Played, Sample
from simcore.study import Facts, Gauge, Measurement, Study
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
    tries_guesses: bool = True  # its own command tries other guesses at the stand-ins
    guesses_scale: int = 1  # it tries them as a run of so many times the games would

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
        """How far a cell is from the usual case, for sorting."""

    @abstractmethod
    def measured(self, variant: Variant) -> list[tuple[tuple[str, ...], str, dict[str, Any]]]:
        """For each gauge of a cell: its name, its words, and its other fields."""

    @property
    @abstractmethod
    def who_plays(self) -> str:
        """`a sensible crew against a random Gamemaster`."""

    @abstractmethod
    def conclude(self, samples: Sequence[Sample], variant: Variant, follow_up: Measurement | None = None) -> Result: ...

    def follow_up(self, variant: Variant, budget: Budget) -> Measurement | None:
        """Further games, for an answer that only the study's own command gives."""
        return None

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
                fair = 1 / cell.labels["players"] if name[0].endswith("_ratio") else None
                gauges.append(replace(gauge, square=square, fair=fair, standing=int(cell.labels == headline.labels)))
        return gauges

    def rulings(self, variant: Variant) -> list[Setting]:
        own = (each for each in super().rulings(variant) if each.name.startswith((SHARED, f"{self.mode}.")))
        return [*fight_rulings(), *own]

    def stand_ins(self, variant: Variant) -> tuple[Counter[str], int]:
        """How many figures are assumed in each sheet, and how many figures there are."""
        data = figures_behind(variant, self.mode)
        return Counter(each.sheet for each in data if each.is_assumed), len(data)

    def assumed(self, variant: Variant) -> list[str]:
        """The first sentence sums up the rest."""
        by_sheet = [f"{sheet} {count:,}" for sheet, count in self.stand_ins(variant)[0].most_common()]
        corners = [Corner(name) for name in of_the_box.cast(variant, self.mode) if name in variant.fighters]
        overview = [f"Assumed figures, by sheet: {listed(by_sheet)}."] if by_sheet else []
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
        measurement = self.sample([variant], budget)
        samples, partial = measurement.samples[0], measurement.partial
        follow_up = sensitivity = None
        if not partial:
            try:
                follow_up = self.follow_up(variant, budget)
                partial = follow_up is not None and follow_up.partial
            except KeyboardInterrupt:
                partial = True
        if self.tries_guesses and not partial:
            sensitivity = self._sensitivity(variant, budget)
            partial = sensitivity.partial
        result = self._with_stand_ins(self.conclude(samples, variant, follow_up), variant, sensitivity)
        return self.recorded(result, Facts(variant=variant, budget=budget, samples=samples, partial=partial))

    def refuse_idle_roster(self, variant: Variant) -> None:
        """The box borrows whoever the roster lacks, so a game could be played without any of the designer's cards."""
        cast = of_the_box.cast(variant, self.mode)
        if not any(name in variant.fighters for name in cast):
            crews = listed(quoted(crew.name) for crew in of_the_box.crews_in(variant, self.mode))
            raise InputError(
                "No fighter of your roster would play: the box names only bundled ones. To seat yours, put them in the "
                f'crews that play, {crews}, under the roster\'s column "crew". Or write the box with `simulate island '
                "roster --roster FILE --export game.xlsx`, name them in its Crews or Islands sheet, and play with "
                "--roster game.xlsx.",
                option="roster",
            )

    def _sensitivity(self, variant: Variant, budget: Budget) -> Sensitivity:
        if budget.games:
            budget = replace(budget, games=min(budget.games * self.guesses_scale, MAX_GAMES))
        return measure_sensitivity(self, self.mode, self.headline(variant), variant, budget)

    def _with_stand_ins(self, result: Result, variant: Variant, sensitivity: Sensitivity | None) -> Result:
        """The first finding and each caption say how far the result rests on stand-ins."""
        by_sheet, figures = self.stand_ins(variant)
        doubt = f" Stand-ins make up {by_sheet.total():,} of the {figures:,} figures behind it." if by_sheet else ""
        result = replace(
            result,
            answer=[*result.findings, self.how_played],
            charts=[replace(chart, caption=chart.caption + doubt) for chart in result.charts],
            assumed=self.assumed(variant),
        )
        if sensitivity:
            return with_sensitivity(result, sensitivity)
        opening = self._doubts(variant) or ["No figure behind this is a stand-in."]
        return replace(result, answer=[*opening, *result.findings])


def packed(variant: Variant, crews: Sequence[str] | None = None) -> Packed:
    """For Battle Crews between these crews, or else for Story mode. It is packed once for all cells."""
    key = None if crews is None else tuple(crews)
    if key not in variant.packings:
        known = {crew.name: crew for crew in variant.box.crews}
        playing = [known[name] for name in crews or ()]
        variant.packings[key] = Packed.story(variant) if crews is None else Packed.battle(variant, playing)
    kept: Packed = variant.packings[key]
    return kept


def conditional_rate(sample: Sample, name: str) -> Estimate:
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
