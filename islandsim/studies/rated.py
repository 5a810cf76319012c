"""Each fighter's rating and tier, and whether its bounty is fair."""

from islandsim.studies.standings import Standings, all_at_once, ranked
from islandsim.variant import Variant
from simcore.estimates import Estimate
from simcore.ratings.bradley_terry import DOUBLING, bradley_terry, tiers_within
from simcore.ratings.trend import trend

# As the card's owner sees it. Its initiative is the bounty that the enemy earns for beating it.
BARGAIN, TRAP, FAIR, UNDECIDED = "bargain", "trap", "fair", "undecided"
FAIR_WITHIN = DOUBLING  # rating points from the line


class Rated:
    def __init__(self, variant: Variant, board: Standings) -> None:
        self.board, self.table = board, board.crosstable()
        self.fit = bradley_terry(self.table)
        self.rating = dict(zip(board.names, self.fit.estimates(), strict=True))
        self.score = dict(zip(board.names, self.table.mean_scores(), strict=True))
        self.ranking = ranked(self.score)
        self.tiers = {name: tiers_within(rating) for name, rating in all_at_once(self.rating).items()}
        self.initiative = {name: variant.fighters[name][0].initiative for name in board.names}
        self.trend = trend(self.fit, list(self.initiative.values()))
        self.excess = dict(zip(board.names, self.trend.excesses, strict=True))
        self.bounty = {name: _verdict(excess) for name, excess in all_at_once(self.excess).items()}

    def tier(self, name: str) -> str:
        """`A`, or `A-B` if it is too close to call."""
        return "-".join(dict.fromkeys((self.tiers[name][0], self.tiers[name][-1])))

    def judged(self, verdict: str) -> list[str]:
        """The furthest from the line first."""
        names = [name for name in self.ranking if self.bounty[name] == verdict]
        return sorted(names, key=lambda name: -abs(self.excess[name].value))


def _verdict(excess: Estimate) -> str:
    if excess.low > FAIR_WITHIN:
        return BARGAIN
    if excess.high < -FAIR_WITHIN:
        return TRAP
    return FAIR if excess.low >= -FAIR_WITHIN and excess.high <= FAIR_WITHIN else UNDECIDED
