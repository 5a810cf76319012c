"""Who is too strong or too weak."""

from collections.abc import Sequence
from dataclasses import dataclass

from bentosim.studies.characters.evidence import Evidence
from simcore.estimates import side_of, weighted_sum

TOO_STRONG, TOO_WEAK = "too_strong", "too_weak"
WEAK_FOR_SOME, FAIR, UNDECIDED = "weak_for_some", "fair", "undecided"
SIDES = {TOO_STRONG: 1, TOO_WEAK: -1}


@dataclass(frozen=True)
class Verdicts:
    evidence: Evidence
    judges: Sequence[str]  # the bots that are not yardsticks
    margin: float

    @property
    def cells(self) -> int:
        return len(self.evidence.cast) * len(self.evidence.tables)

    def side(self, name: str, players: int, bot: str) -> int:
        return side_of(self.evidence.win_ratio(name, players, bot), 1, self.cells, self.margin)

    def of(self, name: str, players: int) -> str | None:
        """One kind of player who wins too much with a character spoils a table; one who can play it redeems it."""
        if not self.judges:
            return None
        sides = [self.side(name, players, bot) for bot in self.judges]
        if max(sides) > 0:
            return TOO_STRONG
        if min(sides) < 0:
            return TOO_WEAK if max(sides) < 0 else WEAK_FOR_SOME
        ratios = [self.evidence.win_ratio(name, players, bot).widened(self.cells) for bot in self.judges]
        within = all(1 - self.margin <= ratio.low and ratio.high <= 1 + self.margin for ratio in ratios)
        return FAIR if within else UNDECIDED

    def counts_where(self, name: str, verdict: str) -> list[int]:
        return [players for players in self.evidence.counts if self.of(name, players) == verdict]

    def overturned(self, name: str, players: int) -> bool:
        """Whether the second training run is far from the first, and does not bear its verdict out."""
        side, second = SIDES.get(self.of(name, players) or ""), self.evidence.second_ratio(name, players)
        if side is None or second is None:
            return False
        return self.disputed(name, players) and side_of(second, 1, self.cells, self.margin) != side

    def disputed(self, name: str, players: int) -> bool:
        """Whether the two training runs are clearly more than the margin apart.

        They share their luck, which only brings them closer than the interval allows for.
        """
        evidence = self.evidence
        second = evidence.second_ratio(name, players)
        if second is None:
            return False
        apart = weighted_sum([second, evidence.win_ratio(name, players, evidence.main_bot)], [1, -1])
        return side_of(apart, 0, len(evidence.cast) * len(evidence.counts), self.margin) != 0
