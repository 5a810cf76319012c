"""Who beats whom? Every pair of the roster, with cards and without."""

from dataclasses import dataclass

from islandsim.content.variant import Variant
from islandsim.studies.matchups.measure import MatchupFacts, matchup_facts
from islandsim.studies.matchups.present import present
from islandsim.studies.round_robin import RoundRobin
from simcore.inputs.errors import InputError
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.stats.samples import Cell
from simcore.study import Gauge


@dataclass(frozen=True)
class Matchups(RoundRobin):
    also_without_cards: bool = True

    command = "island matchups"

    def cells(self, variant: Variant) -> list[Cell]:
        if len(names := self.choice.names(variant)) < 2:
            who = f"{variant.roster.sheet.path} has only one fighter"
            raise InputError(
                f"{who if len(variant.fighters) < 2 else f'Only {names[0]} is chosen'}, and matchups need at least "
                "two. `simulate island fight` lets a fighter meet itself.",
                option="roster" if len(variant.fighters) < 2 else "only" if self.choice.only else "crew",
            )
        return super().cells(variant)

    def gauges(self, variant: Variant) -> list[Gauge]:
        self.cells(variant)  # refuses a lone fighter
        return super().gauges(variant)

    def measure(self, variant: Variant, budget: Budget) -> MatchupFacts:
        return matchup_facts(self.tournament(variant, budget))

    def present(self, facts: MatchupFacts) -> Result:
        return present(facts)
