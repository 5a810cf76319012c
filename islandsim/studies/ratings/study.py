"""How strong is each card, and does that suit its initiative?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from islandsim.content.variant import Variant
from islandsim.studies.ratings.measure import UNDECIDED, Rated, RatingFacts, rating_facts
from islandsim.studies.ratings.present import VERDICTS, present
from islandsim.studies.round_robin import RoundRobin
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.stats.samples import Sample


@dataclass(frozen=True)
class Ratings(RoundRobin):
    command = "island ratings"

    def __post_init__(self) -> None:
        object.__setattr__(self, "choice", replace(self.choice, needs_printed=True))

    def extent(self, samples: Sequence[Sample]) -> str:
        return super().extent(samples) if samples else "No fights"

    def measure(self, variant: Variant, budget: Budget) -> RatingFacts:
        return rating_facts(self.tournament(variant, budget))

    def verdicts(self, variant: Variant, budget: Budget) -> dict[str, str]:
        rated = Rated(variant, self.standings(variant, budget))
        return {name: VERDICTS[bounty] for name, bounty in rated.bounty.items() if bounty != UNDECIDED}

    def present(self, facts: RatingFacts) -> Result:
        return present(facts)
