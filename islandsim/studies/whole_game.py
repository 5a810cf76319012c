"""What the studies of Story mode and of Battle Crews share."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any, ClassVar, TypeVar

from islandsim.content import assumptions as of_the_box
from islandsim.content.assumptions import assumptions
from islandsim.content.box.parts import PARTS
from islandsim.content.game_packing import Packed, Players
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant, fight_rulings
from islandsim.modes.rules import MAX_PLAYERS, MIN_PLAYERS, SHARED
from islandsim.modes.state import Game, TapedGame
from islandsim.studies.sensitivity.figures import Guessed
from islandsim.studies.sensitivity.measure import Sensitivity, measure_sensitivity
from islandsim.studies.sensitivity.present import doubt, how_many, with_sensitivity
from simcore.inputs.errors import InputError
from simcore.inputs.settings import Setting
from simcore.result import NextStep, Result
from simcore.run.budget import MAX_GAMES, Budget
from simcore.stats import intervals
from simcore.stats.estimates import Estimate, Verdict
from simcore.stats.samples import Cell, Played, Sample
from simcore.study import Facts, Gauge, Study
from simcore.words import listed, quoted

G = TypeVar("G", bound=Game)

USUAL_PLAYERS = 4
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
PRECISION = 0.01  # of every win rate, if no amount of play is asked for
_MORE_GAMES = 4  # times as many halve the doubt


@dataclass(frozen=True, kw_only=True)
class WholeGameFacts(Facts[Variant]):
    mode: str
    playing: Players
    who_plays: str
    extent: str  # how many games were played
    guessed: Guessed
    assumed: Sequence[str]
    sensitivity: Sensitivity | None  # if other guesses were to be tried


@dataclass(frozen=True)
class WholeGame(Study[Variant]):
    """Its own command sweeps all usual cases. A command that judges by it plays the headline case, unless asked."""

    players: Sequence[int] = ()  # the counts that were asked for
    playing: Players = field(default_factory=Players)
    sweeps: bool = False
    tries_guesses: bool = True  # its own command tries other guesses at what is not known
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

    def assumed(self, variant: Variant) -> list[str]:
        """The first sentence sums up the rest."""
        by_sheet = [f"{sheet} {count:,}" for sheet, count in Guessed.of(variant, self.mode).by_sheet.most_common()]
        combatants = [Combatant(name) for name in of_the_box.cast(variant, self.mode) if name in variant.fighters]
        overview = [f"Guesses, by sheet: {listed(by_sheet)}."] if by_sheet else []
        return [*overview, *of_the_box.assumed(variant, self.mode), *assumptions(variant, combatants)]

    def caveats(self, variant: Variant) -> list[str]:
        guessed = Guessed.of(variant, self.mode)
        return [f"{how_many(guessed)}.", self.how_played] if guessed.count else [self.how_played]

    @property
    def how_played(self) -> str:
        return _how_played(self.who_plays)

    def sweep(self, variant: Variant, budget: Budget) -> WholeGameFacts:
        """Plays all usual cases, by default until each win rate is known to `PRECISION`; and then the other guesses."""
        if not (budget.games or budget.precision):
            budget = replace(budget, precision=PRECISION)
        played = replace(self, sweeps=True).sample([variant], budget)
        sensitivity = None
        if self.tries_guesses and not played.partial:
            games = budget.games and min(budget.games * self.guesses_scale, MAX_GAMES)
            cell = self.headline(variant)
            sensitivity = measure_sensitivity(self, self.mode, cell, variant, replace(budget, games=games))
        return WholeGameFacts(
            variant=variant,
            budget=budget,
            samples=played.samples[0],
            partial=played.partial or (sensitivity is not None and sensitivity.partial),
            mode=self.mode,
            playing=self.playing,
            who_plays=self.who_plays,
            extent=self.extent(played.samples[0]),
            guessed=Guessed.of(variant, self.mode),
            assumed=self.assumed(variant),
            sensitivity=sensitivity,
        )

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


def as_json(fact: Any) -> Any:
    """Facts as dictionaries and lists, by their fields' names. A field that is None is left out."""
    if is_dataclass(fact) and not isinstance(fact, Estimate):
        return {name: as_json(each) for name, each in vars(fact).items() if each is not None}
    return [as_json(each) for each in fact] if isinstance(fact, list) else fact


def flat(case: Mapping[str, Any]) -> dict[str, Any]:
    """A row for a spreadsheet: `ended_by` {`ahead`} becomes `ended_by_ahead`, and lists are left out."""
    row: dict[str, Any] = {}
    for key, entry in case.items():
        if isinstance(entry, dict):
            row |= {f"{key}_{part}": each for part, each in entry.items()}
        elif not isinstance(entry, list):
            row[key] = entry
    return row


def percent(rate: Estimate, found: Verdict | None = None) -> str:
    """`35%`; with its ± if it is too close to call."""
    return f"{rate:.0}" if found and not (found.side or found.within) else rate.brief(0)


def verdict_words(found: Verdict, sides: Mapping[int, str], facts: WholeGameFacts) -> str:
    """For a table. `sides` has the words for above and for below what is fair."""
    if not (found.side or found.within):
        return "~"
    return sides.get(found.side, "fair") + ("?" if facts.guessed.is_too_much else "")


def verdict_note(verdicts: Collection[Verdict], facts: WholeGameFacts) -> str:
    """Explains the marks of `verdict_words`, and counts what is unsettled."""
    unsettled = sum(not (each.side or each.within) for each in verdicts)
    marks = ["? rests on our guesses"] if facts.guessed.is_too_much and unsettled < len(verdicts) else []
    if unsettled:
        marks.append(f"~ too close to call ({unsettled} of {len(verdicts)})")
    return f"Marks: {'; '.join(marks)}." if marks else ""


def next_step(facts: WholeGameFacts, verdicts: Collection[Verdict], games: int) -> NextStep:
    """Replace the guesses; or else mend a fault, settle what is open, or try the unclear rules."""
    if facts.guessed.is_too_much:
        has_sheets = all(map(facts.variant.box_sheets.is_own, PARTS))
        return NextStep("roster", {} if has_sheets else {"export": "my-game.xlsx"})
    if any(each.side for each in verdicts):
        return NextStep("tune", {"study": facts.mode})
    if not all(each.within for each in verdicts):
        return NextStep(facts.mode, {"games": min(max(_MORE_GAMES * games, 1000), MAX_GAMES)})
    return NextStep("rulings", {"study": facts.mode})


def finished(result: Result, facts: WholeGameFacts) -> Result:
    """The result with the doubts of any whole game after its own, and each caption counting the guesses."""
    guesses = f" {how_many(facts.guessed)}." if facts.guessed.count else ""
    is_export_next = result.next_step is not None and "export" in result.next_step.options
    result = replace(
        result,
        doubts=[*result.doubts, *doubt(facts.guessed, facts.sensitivity, is_export_next), _how_played(facts.who_plays)],
        charts=[replace(chart, caption=chart.caption + guesses) for chart in result.charts],
        assumed=facts.assumed,
        method=f"Cards were played in the {facts.playing.card_play} way.",
    )
    return with_sensitivity(result, facts.sensitivity) if facts.sensitivity else result


def _how_played(who_plays: str) -> str:
    return f"The computer played ({who_plays}); people may fare otherwise."
