"""Each fighter's rating and tier, and whether its strength suits its initiative.

A card's initiative is also the victory points (the "bounty" of the JSON) that an enemy earns for beating it. So a card
that is stronger than its initiative suggests is a bargain for its owner, and a weaker one is a trap.
"""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from islandsim.content.variant import Variant
from islandsim.studies.ranking import all_at_once, ranked
from islandsim.studies.round_robin import Standings, Tournament, TournamentFacts
from simcore.stats.estimates import Estimate, verdict
from simcore.stats.ratings import (
    DOUBLING,
    bradley_terry,
    capped_gaps,
    cycles,
    nash_average,
    outclassed_by,
    tiers_within,
    trend,
)

BARGAIN, TRAP, FAIR, UNDECIDED = "bargain", "trap", "fair", "undecided"
FAIR_WITHIN = DOUBLING  # of the line: twice, or half, the odds of winning
_MOST_CYCLES = 100
_ROUNDING = 1e-6


class Rated:
    """Ratings from a Bradley-Terry fit to the standings, judged by a least-squares line of rating against initiative.

    A draw counts as half a win. The initiative is the base card's. `excess` is how far a rating lies above the line.
    Only the standings' field decides the line.
    """

    def __init__(self, variant: Variant, standings: Standings) -> None:
        self.standings, self.table = standings, standings.crosstable()
        self.fit = bradley_terry(self.table)
        self.rating = dict(zip(standings.names, self.fit.estimates(), strict=True))
        field = np.isin(standings.names, standings.field).astype(float)
        self.score = dict(zip(standings.names, self.table.mean_scores(field), strict=True))
        self.ranking = ranked(self.score)
        self.tiers = {name: tiers_within(rating) for name, rating in all_at_once(self.rating).items()}
        self.initiative = {name: variant.fighters[name][0].initiative for name in standings.names}
        initiatives = list(self.initiative.values())
        self.slope = trend(self.fit, initiatives, field).slope
        self.slope_side = verdict(self.slope, among=1).side
        # A falling line would make it fair for the strongest card to give away least, so it is held level.
        self.is_backwards = self.slope.value < -_ROUNDING
        self.trend = trend(self.fit, [0] * len(initiatives) if self.is_backwards else initiatives, field)
        different = {self.initiative[name] for name in standings.field}
        self.can_judge = len(standings.field) > min(2, len(different))  # a line fits any two points
        self.excess = dict(zip(standings.names, self.trend.excesses, strict=True))
        self.bounty = {
            name: _bounty(excess, len(self.excess)) if self.can_judge else UNDECIDED
            for name, excess in self.excess.items()
        }

    @functools.cached_property
    def suggested(self) -> dict[str, float]:
        """The share of fights that each would win against the field, if its rating lay on the line."""
        return {name: self._wins(name, 0) for name in self.ranking}

    def fair_wins(self, name: str) -> tuple[float, float]:
        """The scores at which its rating would be fair. Ratings know nothing of who suits whom, so that is kept."""
        offset = self.score[name].value - self._wins(name, self.excess[name].value)
        low, high = (min(1.0, max(0.0, self._wins(name, way * FAIR_WITHIN) + offset)) for way in (-1, 1))
        return low, high

    def _wins(self, name: str, excess: float) -> float:
        rating = self.rating[name].value - self.excess[name].value + excess
        leads = [rating - self.rating[other].value for other in self.standings.field if other != name] or [0]
        return float(np.mean(expit(np.array(leads) * math.log(2) / DOUBLING)))

    def mean_excess(self, names: Sequence[str]) -> Estimate:
        return self.trend.over_line.mapped(np.isin(self.standings.names, names)[None] / len(names)).estimates()[0]

    def fitting_initiative(self, name: str) -> int | None:
        """The one at which the line has this card's rating, if the line clearly rises and there is one."""
        if self.slope_side <= 0:
            return None
        fitting = round(self.initiative[name] + self.excess[name].value / self.slope.value)
        return fitting if fitting >= 0 else None

    def tier(self, name: str, between: str = "-") -> str:
        """`A`, or `A-B` if it is too close to call."""
        return between.join(dict.fromkeys((self.tiers[name][0], self.tiers[name][-1])))

    def judged(self, bounty: str) -> list[str]:
        """The cards with this verdict, first those whose wins are furthest from what their initiative suggests."""
        names = [name for name in self.ranking if self.bounty[name] == bounty]
        return sorted(names, key=lambda name: -abs(self.score[name].value - self.suggested[name]))


def _bounty(excess: Estimate, among: int) -> str:
    found = verdict(excess, -FAIR_WITHIN, FAIR_WITHIN, among=among)
    if found.side:
        return BARGAIN if found.side > 0 else TRAP
    return FAIR if found.within else UNDECIDED


@dataclass(frozen=True, kw_only=True)
class RatingFacts(TournamentFacts):
    rated: Rated
    by_stand_in: Mapping[str, Rated]
    best_picks: Mapping[str, float]  # by Nash averaging: each card's share of the mix that no card beats on average
    against_best_picks: Mapping[str, Estimate]
    outclassed_by: Mapping[str, Sequence[str]]  # who beats it and does as well against all others; the weakest first
    cycle_count: int  # of three cards, of which each beats the next
    cycles: Sequence[Sequence[str]]  # the clearest
    capped_gaps: Sequence[tuple[str, str]]  # neighbours between whom only the cap on a sure winner's lead sets the gap

    def holds(self, name: str) -> dict[str, bool]:
        """Whether this card gets the same verdict under each other stand-in."""
        return {guess: other.bounty[name] == self.rated.bounty[name] for guess, other in self.by_stand_in.items()}


def rating_facts(played: Tournament) -> RatingFacts:
    """The tournament may be that of the matchups, whose fights without cards are then passed over."""
    rated, names = Rated(played.variant, played.standings), played.standings.names
    nash, found = nash_average(rated.table), cycles(rated.table, _MOST_CYCLES)
    return RatingFacts(
        variant=played.variant,
        budget=played.budget,
        samples=played.samples[: len(played.standings.games)],
        partial=played.partial,
        played=played,
        rated=rated,
        by_stand_in={guess: Rated(played.variant, standings) for guess, standings in played.by_stand_in.items()},
        best_picks=dict(zip(names, nash.weights, strict=True)),
        against_best_picks=dict(zip(names, nash.scores, strict=True)),
        outclassed_by={
            name: sorted((names[place] for place in places), key=lambda other: rated.rating[other].value)
            for name, places in zip(names, outclassed_by(rated.table), strict=True)
        },
        cycle_count=found.count,
        cycles=[[names[place] for place in cycle] for cycle in found.clearest],
        capped_gaps=[(names[above], names[below]) for above, below in capped_gaps(rated.table, rated.fit)],
    )
