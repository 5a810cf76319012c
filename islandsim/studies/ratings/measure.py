"""Each fighter's rating and tier, and whether its bounty is fair."""

import functools

from islandsim.content.variant import Variant
from islandsim.studies.ranking import all_at_once, ranked
from islandsim.studies.round_robin import Standings
from simcore.stats.estimates import Estimate, verdict
from simcore.stats.ratings import DOUBLING, bradley_terry, cycles, outclassed_by, tiers_within, trend

# As the card's owner sees it. Its initiative is the bounty that the enemy earns for beating it.
BARGAIN, TRAP, FAIR, UNDECIDED = "bargain", "trap", "fair", "undecided"
FAIR_WITHIN = DOUBLING  # rating points from the line
_MOST_CYCLES = 100
_ROUNDING = 1e-6


class Rated:
    """Ratings from a Bradley-Terry fit to the standings, and bounties judged by a least-squares line through them.

    `excess` is how far each rating lies above the line of rating against initiative.
    """

    def __init__(self, variant: Variant, standings: Standings) -> None:
        self.standings, self.table = standings, standings.crosstable()
        self.fit = bradley_terry(self.table)
        self.rating = dict(zip(standings.names, self.fit.estimates(), strict=True))
        self.score = dict(zip(standings.names, self.table.mean_scores(), strict=True))
        self.ranking = ranked(self.score)
        self.tiers = {name: tiers_within(rating) for name, rating in all_at_once(self.rating).items()}
        self.initiative = {name: variant.fighters[name][0].initiative for name in standings.names}
        initiatives = list(self.initiative.values())
        self.slope = trend(self.fit, initiatives).slope
        self.slope_side = verdict(self.slope, among=1).side
        # A falling line would make it fair for the strongest card to give away least, so it is held level.
        self.is_backwards = self.slope.value < -_ROUNDING
        self.trend = trend(self.fit, [0] * len(initiatives) if self.is_backwards else initiatives)
        self.can_judge = len(initiatives) > min(2, len(set(initiatives)))  # a line fits any two points
        self.excess = dict(zip(standings.names, self.trend.excesses, strict=True))
        self.bounty = {
            name: _bounty(excess, len(self.excess)) if self.can_judge else UNDECIDED
            for name, excess in self.excess.items()
        }

    @functools.cached_property
    def outclassed_by(self) -> dict[str, list[str]]:
        """For each fighter, those who beat it and do as well against everyone else, the lowest rated first."""
        names = self.standings.names
        return {
            name: sorted((names[place] for place in places), key=lambda other: self.rating[other].value)
            for name, places in zip(names, outclassed_by(self.table), strict=True)
        }

    @functools.cached_property
    def cycles(self) -> tuple[int, list[list[str]]]:
        """How many threes beat each other in a circle, and the clearest of them."""
        found = cycles(self.table, _MOST_CYCLES)
        return found.count, [[self.standings.names[place] for place in cycle] for cycle in found.clearest]

    def tier(self, name: str) -> str:
        """`A`, or `A-B` if it is too close to call."""
        return "-".join(dict.fromkeys((self.tiers[name][0], self.tiers[name][-1])))

    def judged(self, bounty: str) -> list[str]:
        """The furthest from the line first."""
        names = [name for name in self.ranking if self.bounty[name] == bounty]
        return sorted(names, key=lambda name: -abs(self.excess[name].value))


def _bounty(excess: Estimate, among: int) -> str:
    found = verdict(excess, -FAIR_WITHIN, FAIR_WITHIN, among=among)
    if found.side:
        return BARGAIN if found.side > 0 else TRAP
    return FAIR if found.within else UNDECIDED
