"""How strong is each card, and is its bounty fair?"""

from collections.abc import Sequence
from dataclasses import dataclass

from islandsim.studies.ratings.present import present
from islandsim.studies.round_robin import RoundRobin, Tournament
from simcore.result import Result
from simcore.stats.samples import Sample


@dataclass(frozen=True)
class Ratings(RoundRobin):
    command = "island ratings"

    def extent(self, samples: Sequence[Sample]) -> str:
        return super().extent(samples) if samples else "No fights"

    def present(self, played: Tournament) -> Result:
        return present(played, self.whole_tables)
