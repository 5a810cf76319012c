"""How long a round takes, from the games whose minutes were logged."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from bentosim.rules import RULEBOOK_TRACKER
from simcore.stats.estimates import Estimate, Student


class Timed(NamedTuple):
    players: int | None
    rounds: float
    seconds: float


@dataclass(frozen=True)
class Pace:
    """In seconds for a round: all the time over all the rounds, which is what a game's mean length needs."""

    by_players: Mapping[int | None, Estimate]  # None, only if no timed game says how many played
    games: Mapping[int | None, int]

    @classmethod
    def of(cls, timed: Sequence[Timed]) -> Self:
        """All tables share one estimate of how much a game's pace varies, since each count has few games."""
        timed = [each for each in timed if each.players] or timed
        counts = sorted({each.players for each in timed}, key=lambda players: players or 0)
        groups = {players: [each for each in timed if each.players == players] for players in counts}
        pooled = list(groups.values()) if len(timed) > len(groups) else [timed]
        freedom = len(timed) - len(pooled)
        squares = sum((each.seconds / each.rounds / _ratio(group) - 1) ** 2 for group in pooled for each in group)
        scatter = math.sqrt(squares / freedom) if freedom > 0 else math.nan

        def pace(group: Sequence[Timed]) -> Estimate:
            share = scatter * math.hypot(*(each.rounds for each in group)) / sum(each.rounds for each in group)
            if math.isnan(share):
                return Estimate(_ratio(group), math.nan, math.nan)
            # The error is a share of the pace, so the interval is drawn on its logarithm.
            logarithm = Estimate.of(math.log(_ratio(group)), Student(math.log(_ratio(group)), share, freedom))
            return Estimate(_ratio(group), math.exp(logarithm.low), math.exp(logarithm.high))

        return cls(
            {players: pace(group) for players, group in groups.items()},
            {players: len(group) for players, group in groups.items()},
        )

    def for_every_count(self) -> dict[int, float]:
        """A count that was not timed takes the pace of the nearest that was. Empty, if none was."""

        def nearest(players: int) -> int | None:
            return min(self.by_players, key=lambda other: (abs((other or 0) - players), -self.games[other]))

        return {players: self.by_players[nearest(players)].value for players in RULEBOOK_TRACKER if self.by_players}


def _ratio(games: Sequence[Timed]) -> float:
    return sum(each.seconds for each in games) / sum(each.rounds for each in games)
