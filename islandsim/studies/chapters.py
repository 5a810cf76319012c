"""Adventure Island's chapters of a report."""

from dataclasses import dataclass, field

from islandsim.conditions import Conditions
from islandsim.packing import Corner
from islandsim.stand_ins import assumed_damage_abilities
from islandsim.studies import headlines
from islandsim.studies.choice import Choice
from islandsim.studies.headlines import Field
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.ratings.rated import UNDECIDED
from islandsim.studies.ratings.study import Ratings
from islandsim.studies.round_robin import RoundRobin, Tournament
from islandsim.studies.values.changes import FIGURE, KINDS
from islandsim.studies.values.study import Values
from islandsim.studies.whole_game.chapters import WholeGames
from islandsim.variant import Variant
from simcore.judging.report import Book, Chapter, Draft, rulings_draft
from simcore.run.budget import Budget

TITLE = "Adventure Island"
_USUAL_FIELD = 37  # opponents. A smaller roster has fewer pairs, and so can afford more fights for each
_MOST_FIGHTS = 20_000


@dataclass
class Chapters:
    variant: Variant
    conditions: Conditions = field(default_factory=Conditions)
    choice: Choice = field(default_factory=Choice)
    quick: bool = False
    _played: Tournament | None = None  # by the matchups, for the ratings too

    def book(self) -> Book:
        chosen, everyone = len(self.choice.names(self.variant)), len(self.variant.fighters)
        chapters = [
            Chapter("matchups", self._matchups, 10, "island", *_fights(chosen, 5000, 300), cost=8),
            Chapter("ratings", self._ratings, 50, "island", *_fights(chosen, 5000, 300), cost=1),
            Chapter("values", self._values, 60, "island", *_fights(everyone, 40, 20), cost=20, share=1 / 100),
            *WholeGames(self.variant, self.conditions, self.choice, self.quick).chapters(),
            Chapter("rulings", self._rulings, 91, "island", *_fights(chosen, 500, 40), cost=10, share=1 / 10),
        ]
        changes, caution = self.variant.settings.told_changes(), headlines.caution(self.variant, self._corners())
        return Book("island", TITLE, chapters, "ratings", self._assumes(), changes, caution)

    def _corners(self) -> list[Corner]:
        return self.conditions.corners(self.variant, self.choice.names(self.variant))

    def _assumes(self) -> str:
        return headlines.footing(self.variant, self._corners())

    @property
    def _is_in_doubt(self) -> bool:
        return self.conditions.abilities and bool(assumed_damage_abilities(self.variant))

    def _field(self, study: RoundRobin, budget: Budget) -> Field:
        self._played = self._played or study.tournament(self.variant, budget)
        return Field.of(study, self._played, self.variant)

    def _matchups(self, budget: Budget) -> Draft:
        study = Matchups(self.conditions, self.choice, whole_tables=True)
        fought = self._field(study, budget)
        leads = list(headlines.of_matchups(fought))
        return Draft(
            study.told(fought.played, self.variant),
            leads,
            ["island-matchups"],
            foremost=2,
            caution=headlines.caution_on_ranking(fought),
            interrupted=fought.played.lacks_second_look,
        )

    def _ratings(self, budget: Budget) -> Draft:
        study = Ratings(self.conditions, self.choice, whole_tables=True)
        fought = self._field(study, budget)
        leads = list(headlines.of_ratings(fought))
        result = study.told(fought.played, self.variant)
        too_close = any(row["bounty"] == UNDECIDED for row in result.keys["ratings"])
        return Draft(result, leads, ["island-bounties"], foremost=4, too_close=too_close)

    def _values(self, budget: Budget) -> Draft:
        """Each thing to price takes time to set up, however few its fights. So a quick report has only the figures."""
        study = Values(None, self.conditions, [FIGURE] if self.quick else KINDS, not self.quick, whole_tables=True)
        result = study.run(self.variant, budget)
        leads = list(headlines.of_values(result, self._assumes(), self._is_in_doubt))
        return Draft(result, leads, charts=[], caution=headlines.caution_on_values(result, self._is_in_doubt))

    def _rulings(self, budget: Budget) -> Draft:
        untried = f"It was not checked under other {headlines.STAND_INS}." if self._is_in_doubt else ""
        study = Matchups(self.conditions, self.choice)
        return rulings_draft(TITLE, study, self.variant, budget, self._assumes(), untried)


def _fights(fighters: int, usual: int, quick: int) -> tuple[int, int]:
    """For each pair, in a whole report and in a quick one."""
    factor = max(1, (_USUAL_FIELD // max(1, fighters - 1)) ** 2)
    return min(usual * factor, _MOST_FIGHTS), min(quick * factor, _MOST_FIGHTS // 4)
