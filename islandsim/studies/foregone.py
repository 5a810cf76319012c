"""How many matchups are decided before a die is rolled."""

from dataclasses import dataclass
from typing import Any, Self

from islandsim.studies.standings import Standings
from simcore.estimates import Estimate
from simcore.ratings.crosstable import LEVEL
from simcore.words import counted

LINE = 0.9


@dataclass(frozen=True)
class Foregone:
    pairs: int
    seen: int  # in which one side won more than `LINE` of the fights
    surely: int  # judged for all pairs at once
    undecided: int  # on whichever side of the line they fell
    exact: bool

    @classmethod
    def among(cls, board: Standings) -> Self:
        favourites = [
            max(board.wins[a, b], board.wins[b, a], key=lambda rate: rate.value).widened(len(board.games))
            for a, b in board.games
        ]
        seen = sum(rate.value > LINE + LEVEL for rate in favourites)
        surely = sum(rate.low > LINE + LEVEL for rate in favourites)
        possibly = sum(rate.high > LINE + LEVEL for rate in favourites)
        return cls(len(favourites), seen, surely, possibly - surely, board.exact)

    @property
    def share(self) -> Estimate:
        """A count stands for all that rounds to it, so a sampled interval reaches half a pair beyond each end."""
        if self.exact:
            return Estimate.known(self.seen / self.pairs, is_rate=True)
        low, high = max(0, self.surely - 0.5), min(self.pairs, self.surely + self.undecided + 0.5)
        return Estimate(self.seen / self.pairs, low / self.pairs, high / self.pairs, is_rate=True)

    def as_json(self) -> dict[str, Any]:
        return {"share": self.share, "pairs": self.pairs, "surely": self.surely, "undecided": self.undecided}

    def sentence(self) -> str:
        share = Estimate.known(self.seen / self.pairs, is_rate=True)
        count = f"{self.seen:,} of {counted(self.pairs, 'matchup')} ({share})"
        meaning = f"foregone: one side wins more than {LINE:.0%} of the fights."
        if not self.undecided:
            return f"{count} {'is' if self.seen == 1 else 'are'} {meaning}"
        return (
            f"{count} {'looks' if self.seen == 1 else 'look'} {meaning} With {self.undecided:,} too near that line to "
            f"call, the true count is from {self.surely:,} to {self.surely + self.undecided:,}."
        )
