"""How many matchups are decided before a die is rolled."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from islandsim.studies.standings import Standings
from simcore.stats.estimates import LEVEL, Estimate, verdict

LINE = 0.9


@dataclass(frozen=True)
class Foregone:
    pairs: int
    seen: int  # in which one side won more than `LINE` of the fights
    surely: int  # judged for all pairs at once
    undecided: int  # on whichever side of the line they fell
    exact: bool

    @classmethod
    def among(cls, board: Standings, pairs: Iterable[tuple[str, str]] | None = None) -> Self:
        """Of all its pairs, or of some."""
        favourites = [
            max(board.wins[a, b], board.wins[b, a], key=lambda rate: rate.value)
            for a, b in (board.games if pairs is None else pairs)
        ]
        seen = sum(rate.value > LINE + LEVEL for rate in favourites)
        verdicts = [verdict(rate, 0, LINE, among=len(board.games)) for rate in favourites]
        surely = sum(each.side > 0 for each in verdicts)
        undecided = sum(not each.side and not each.within for each in verdicts)
        return cls(len(favourites), seen, surely, undecided, board.exact)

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
        meaning = f"where one side wins more than {LINE:.0%} of the fights"
        if self.pairs == 1:
            if self.undecided:
                return f"It is too close to call whether this is a foregone matchup, {meaning}."
            return f"This is {'not ' * (not self.seen)}a foregone matchup, {meaning}."
        share = Estimate.known(self.seen / self.pairs, is_rate=True)
        count = f"{self.seen:,} of {self.pairs:,} matchups ({share})"
        if not self.seen:
            count = f"None of the {self.pairs:,} matchups"
        if not self.undecided:
            return f"{count} {'are' if self.seen > 1 else 'is'} foregone, {meaning}."
        return (
            f"{count} {'look' if self.seen > 1 else 'looks'} foregone, {meaning}. With {self.undecided:,} too near "
            f"that line to call, the true count is from {self.surely:,} to {self.surely + self.undecided:,}."
        )
