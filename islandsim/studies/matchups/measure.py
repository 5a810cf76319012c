"""The facts of the matchups: how many are decided before a die is rolled, and how crew fares against crew."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from islandsim.content.variant import Variant
from islandsim.studies.choice import crews_of
from islandsim.studies.ranking import ranked
from islandsim.studies.round_robin import Standings
from simcore.stats.estimates import LEVEL, Estimate, mean_of, verdict

FOREGONE = 0.9


@dataclass(frozen=True)
class Foregone:
    """A count of the matchups in which one side wins more than `FOREGONE` of the fights."""

    pairs: int
    seen: int  # in the fights that were played
    surely: int  # judged for all pairs at once
    undecided: int  # on whichever side of the line they fell
    exact: bool

    @classmethod
    def among(cls, standings: Standings, pairs: Iterable[tuple[str, str]] | None = None) -> Self:
        """Of all its pairs, or of some."""
        favourites = [
            max(standings.wins[a, b], standings.wins[b, a], key=lambda rate: rate.value)
            for a, b in (standings.games if pairs is None else pairs)
        ]
        seen = sum(rate.value > FOREGONE + LEVEL for rate in favourites)
        verdicts = [verdict(rate, 0, FOREGONE, among=len(standings.games)) for rate in favourites]
        surely = sum(each.side > 0 for each in verdicts)
        undecided = sum(not each.side and not each.within for each in verdicts)
        return cls(len(favourites), seen, surely, undecided, standings.exact)

    @property
    def share(self) -> Estimate:
        """A count stands for all that rounds to it, so a sampled interval reaches half a pair beyond each end."""
        if self.exact:
            return Estimate.known(self.seen / self.pairs, is_rate=True)
        low, high = max(0, self.surely - 0.5), min(self.pairs, self.surely + self.undecided + 0.5)
        return Estimate(self.seen / self.pairs, low / self.pairs, high / self.pairs, is_rate=True)

    def as_json(self) -> dict[str, Any]:
        return {"share": self.share, "pairs": self.pairs, "surely": self.surely, "undecided": self.undecided}


class CrewStandings:
    """Crew against crew: a member of one, picked at random, fights a member of the other.

    It is empty unless there are two crews, and one of them has two fighters. A fighter with no crew is left out. Two
    of its figures may share pairs of fighters, so they are compared only by intervals that lie apart.
    """

    def __init__(self, variant: Variant, standings: Standings) -> None:
        self._standings = standings
        present = set(standings.names)
        crews = {crew: [name for name in names if name in present] for crew, names in crews_of(variant).items()}
        crews = {crew: names for crew, names in crews.items() if names}
        self.members = crews if 1 < len(crews) < sum(map(len, crews.values())) else {}
        self.wins = {
            (a, b): mean_of([standings.wins[pair] for pair in self._pairs(a, [b])])
            for a, b in itertools.permutations(self.members, 2)
        }
        self.strength = {
            crew: mean_of([standings.wins[pair] for pair in self._pairs(crew, list(self.members))])
            for crew in self.members
        }
        self.ranking = ranked(self.strength)

    def _pairs(self, crew: str, enemies: Sequence[str]) -> list[tuple[str, str]]:
        return [(a, b) for enemy in enemies if enemy != crew for a in self.members[crew] for b in self.members[enemy]]

    def draw_rate(self, crew: str, enemy: str) -> Estimate:
        return mean_of([self._standings.draws[pair] for pair in self._pairs(crew, [enemy])])
