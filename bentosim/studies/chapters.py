"""Bento Panic's chapters of a report."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bentosim.bots.coach import Coach
from bentosim.bots.player import Player
from bentosim.seating import Seating
from bentosim.studies import headlines
from bentosim.studies.characters.study import Characters
from bentosim.studies.characters.verdicts import SIDES, UNDECIDED
from bentosim.studies.strategies.study import Strategies
from bentosim.studies.strategies.verdicts import JUDGES
from bentosim.studies.tracker.study import Tracker
from bentosim.studies.tracker.targets import Band, Targets
from bentosim.variant import Variant
from simcore.judging.report import Book, Chapter, Draft, rulings_draft
from simcore.run.budget import Budget

TITLE = "Bento Panic"


@dataclass(frozen=True)
class Chapters:
    """An option that is left out is each study's own default."""

    variant: Variant
    coach: Coach = field(default_factory=Coach)
    players: Sequence[int] | None = None
    bots: Sequence[str | Player] | None = (
        None  # that fill a table; the styles that `strategies` tries are always the same
    )
    margin: float | None = None
    targets: Targets = field(default_factory=Targets)
    starts: Sequence[int] | None = None
    bands: Sequence[Band] | None = None

    def book(self) -> Book:
        self._check()
        chapters = [
            Chapter("tracker", self._tracker, 20, "tracker", games=1500, quick_games=120, cost=20),
            Chapter("characters", self._characters, 30, "characters", games=20_000, quick_games=2500, cost=12),
            Chapter("strategies", self._strategies, 40, "strategies", games=2000, quick_games=200, cost=22),
            Chapter("rulings", self._rulings, 90, "bento", games=3000, quick_games=250, cost=12, share=1 / 4),
        ]
        return Book("bento", TITLE, chapters, "characters", self._assumes, self.variant.settings.told_changes())

    def _check(self) -> None:
        """A mistake in an option is refused at once, rather than costing one chapter after another."""
        for players in self.players or ():
            Seating.of(self.variant, players)
        self._cast()

    @property
    def _assumes(self) -> str:
        if self.variant.settings.told_changes() and not self.coach.retrain:
            return "People play as the bots do, who learnt the rulebook's game and not this one."
        return "People play as the bots do."

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in (*names, "players", "coach") if (value := getattr(self, name)) is not None}

    def _cast(self) -> Characters:
        return Characters(**self._given("bots", "margin"))

    def _tracker(self, budget: Budget) -> Draft:
        study = Tracker(**self._given("bots", "targets", "starts", "bands"))
        result = study.run(self.variant, budget)
        lengths = [chart.name for chart in result.charts if chart.name.startswith("tracker-length")]
        leads = list(headlines.of_tracker(result.grid, result.remedies, self.variant, self._assumes))
        too_close = not all(choice.is_settled for choice in result.grid.board.values())
        return Draft(result, leads, lengths[-1:], too_close=too_close)

    def _characters(self, budget: Budget) -> Draft:
        result = self._cast().run(self.variant, budget)
        too_close = any(row["verdict"] in (UNDECIDED, None) for row in result.keys["verdicts"])
        flagged = {row["character"] for row in result.keys["verdicts"] if row["verdict"] in SIDES}
        leads = list(headlines.of_characters(result, self._assumes))
        result = replace(result, summaries=result.summaries[1:])  # the first only repeats the chart
        return Draft(result, leads, ["characters"], foremost=1 + len(flagged), too_close=too_close)

    def _strategies(self, budget: Budget) -> Draft:
        result = Strategies(**self._given()).run(self.variant, budget)
        rules = [chart.name for chart in result.charts if chart.name.startswith("rules")]
        return Draft(result, list(headlines.of_strategies(result, self._assumes)), rules[:1], foremost=4)

    def _rulings(self, budget: Budget) -> Draft:
        """The yardsticks sit this one out: each game is played under every reading."""
        study = replace(self._cast(), bots=self.bots or JUDGES[::-1])
        return rulings_draft(TITLE, study, self.variant, budget, self._assumes)
