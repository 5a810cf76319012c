"""The facts of the matchups: the strongest and the weakest, the one-sided pairs, and crew against crew."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from islandsim.content.variant import Variant
from islandsim.studies.choice import crews_of
from islandsim.studies.pairs import DrawCauses
from islandsim.studies.ranking import level_with, overlap, ranked
from islandsim.studies.round_robin import Standings, Tournament, TournamentFacts
from simcore.stats.estimates import LEVEL, Estimate, mean_of, verdict

ONE_SIDED = 0.9  # of a pair's fights
MANY_ONE_SIDED = 0.25  # of all pairs
TOO_STRONG = 0.6  # of fights against the others
LIKE_INITIATIVES = 2  # apart, at most


@dataclass(frozen=True)
class OneSided:
    """A count of the pairs in which one side wins more than `ONE_SIDED` of the fights."""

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
        seen = sum(rate.value > ONE_SIDED + LEVEL for rate in favourites)
        verdicts = [verdict(rate, 0, ONE_SIDED, among=len(standings.games)) for rate in favourites]
        surely = sum(each.side > 0 for each in verdicts)
        undecided = sum(not each.side and not each.within for each in verdicts)
        return cls(len(favourites), seen, surely, undecided, standings.exact)

    @property
    def are_many(self) -> bool:
        return self.surely > MANY_ONE_SIDED * self.pairs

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


@dataclass(frozen=True, kw_only=True)
class MatchupFacts(TournamentFacts):
    strongest: Sequence[str]  # the first of the ranking, and those who cannot be told from it
    weakest: Sequence[str]  # likewise, the last
    overtakers: Mapping[str, str]  # who is clearly stronger than the first, under each other stand-in where anyone is
    one_sided: OneSided
    one_sided_among_like: OneSided  # fighters come in tiers, so a designer means many other pairs to be one-sided
    moved_by_cards: Sequence[str]  # those whose strength cards clearly change, from the largest gain down
    draw_causes: DrawCauses
    crews: CrewStandings

    @property
    def are_all_level(self) -> bool:
        return len(self.strongest) == len(self.weakest) == len(self.played.standings.names)

    @property
    def is_gap_wide(self) -> bool:
        """Between the strongest and the weakest."""
        return self.one_sided.are_many or stands_out(self.strongest[0], self.played.standings)


def matchup_facts(played: Tournament) -> MatchupFacts:
    standings = played.standings
    top = standings.ranking[0]
    initiative = {name: forms[0].initiative for name, forms in played.variant.fighters.items()}
    like = [(a, b) for a, b in standings.games if abs(initiative[a] - initiative[b]) <= LIKE_INITIATIVES]
    return MatchupFacts(
        variant=played.variant,
        budget=played.budget,
        samples=played.samples,
        partial=played.partial,
        played=played,
        strongest=level_with(top, standings.strength),
        weakest=level_with(standings.ranking[-1], standings.strength),
        overtakers={name: other.ranking[0] for name, other in played.by_stand_in.items() if not _leads(top, other)},
        one_sided=OneSided.among(standings),
        one_sided_among_like=OneSided.among(standings, like),
        moved_by_cards=_moved(played.without_cards, standings) if played.without_cards else [],
        draw_causes=DrawCauses.of(played.samples),
        crews=CrewStandings(played.variant, standings),
    )


def stands_out(name: str, standings: Standings) -> bool:
    """Whether this fighter is among the strongest, and surely wins more than `TOO_STRONG` of its fights."""
    return verdict(standings.strength[name], TOO_STRONG, among=len(standings.names)).side > 0 and _leads(
        name, standings
    )


def _leads(name: str, standings: Standings) -> bool:
    return name in level_with(standings.ranking[0], standings.strength)


def _moved(before: Standings, after: Standings) -> list[str]:
    moved = [name for name in after.names if not overlap(before.sure_strength[name], after.sure_strength[name])]
    return sorted(moved, key=lambda name: before.strength[name].value - after.strength[name].value)
