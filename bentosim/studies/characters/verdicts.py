"""Who is too strong or too weak."""

from collections.abc import Sequence
from dataclasses import dataclass

from bentosim.studies.characters.evidence import Evidence
from simcore.stats.estimates import Estimate, Verdict, verdict, weighted_sum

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
        return self._against_fair(self.evidence.win_ratio(name, players, bot)).side

    def of(self, name: str, players: int) -> str | None:
        """One kind of player who wins too much with a character spoils a table; one who can play it redeems it."""
        if not self.judges:
            return None
        found = [self._against_fair(self.evidence.win_ratio(name, players, bot)) for bot in self.judges]
        sides = [each.side for each in found]
        if max(sides) > 0:
            return TOO_STRONG
        if min(sides) < 0:
            return TOO_WEAK if max(sides) < 0 else WEAK_FOR_SOME
        return FAIR if all(each.within for each in found) else UNDECIDED

    def counts_where(self, name: str, finding: str) -> list[int]:
        return [players for players in self.evidence.counts if self.of(name, players) == finding]

    def overturned(self, name: str, players: int) -> bool:
        """Whether the second training run is far from the first, and does not bear its verdict out."""
        side, second = SIDES.get(self.of(name, players) or ""), self.evidence.second_ratio(name, players)
        if side is None or second is None:
            return False
        return self.disputed(name, players) and self._against_fair(second).side != side

    def disputed(self, name: str, players: int) -> bool:
        """Whether the two training runs are clearly more than the margin apart.

        They share their luck, which only brings them closer than the interval allows for.
        """
        evidence = self.evidence
        second = evidence.second_ratio(name, players)
        if second is None:
            return False
        apart = weighted_sum([second, evidence.win_ratio(name, players, evidence.main_bot)], [1, -1])
        return verdict(apart, -self.margin, self.margin, among=len(evidence.cast) * len(evidence.counts)).side != 0

    def is_hardly_used(self, name: str, players: int, bot: str, share: float) -> bool:
        """Whether the bot surely plays the SPECIAL in under this share of its chances."""
        return verdict(self.evidence.special("used", name, players, bot), share, among=self.cells).side < 0

    def _against_fair(self, ratio: Estimate) -> Verdict:
        return verdict(ratio, 1 - self.margin, 1 + self.margin, among=self.cells)
