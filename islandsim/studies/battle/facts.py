"""What the games of Battle Crews showed, and the verdicts on it. A case's fields are the keys of its JSON."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from islandsim.studies.whole_game import WholeGameFacts
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, Verdict, verdict

CREW_MARGIN = 0.15  # of a fair share: so far from it is still fair


@dataclass(frozen=True, kw_only=True)
class CrewRecord:
    """Over the games that the crew played. Tied winners share the win."""

    name: str
    games: int
    win_rate: Estimate
    win_ratio: Estimate  # over a fair share
    points: Estimate
    points_from: Mapping[str, Estimate]  # events and stealing may be negative


@dataclass(frozen=True, kw_only=True)
class BattleCase:
    players: int
    rounds: int
    games: int
    crews: Sequence[CrewRecord]
    mean_points: Estimate
    points_from: Mapping[str, Estimate]
    seat_win_rates: Sequence[Estimate]
    half_time_leader_wins: Estimate  # of the games in which one crew led alone after half the rounds, rounded up
    own_win_rate: Estimate | None  # of the one player who plays unlike the rest, if there is one

    @property
    def fair(self) -> float:
        return 1 / self.players

    def crew(self, name: str) -> CrewRecord:
        return next(each for each in self.crews if each.name == name)


@dataclass(frozen=True, kw_only=True)
class BattleFacts(WholeGameFacts):
    cases: Sequence[BattleCase]
    headline: BattleCase

    @cached_property
    def ranking(self) -> list[CrewRecord]:
        """The crews of the headline case, the strongest first. In a very short run, some never played."""
        return sorted(self.headline.crews, key=lambda crew: -crew.win_rate.value if crew.games else math.inf)

    @cached_property
    def balance(self) -> dict[str, Verdict]:
        """Each crew's wins in the headline case, against a fair share give or take `CREW_MARGIN`."""
        fair = 1 - CREW_MARGIN, 1 + CREW_MARGIN
        return {crew.name: verdict(crew.win_ratio, *fair, among=len(self.ranking)) for crew in self.ranking}

    @cached_property
    def worst(self) -> list[CrewRecord]:
        """The strongest crew that is too strong and the weakest that is too weak, the further from fair first."""
        ends = (
            next((crew for crew in crews if self.balance[crew.name].side == side), None)
            for side, crews in ((1, self.ranking), (-1, self.ranking[::-1]))
        )
        return sorted(filter(None, ends), key=lambda crew: -abs(crew.win_ratio.value - 1))

    @property
    def unsettled(self) -> int:
        return sum(not (each.side or each.within) for each in self.balance.values())

    @cached_property
    def playtest(self) -> tuple[CrewRecord, int | None] | None:
        """The crew that is furthest from a fair share, if clearly off it, and the real games to notice that."""
        fair = self.headline.fair
        off = [crew for crew in self.ranking if verdict(crew.win_rate, fair, among=len(self.ranking)).side]
        if not off:
            return None
        crew = max(off, key=lambda crew: abs(crew.win_rate.value - fair))
        return crew, playtests.games_to_notice_rate(crew.win_rate.value, fair)

    @cached_property
    def always(self) -> dict[str, int]:
        """By crew: 1 if it clearly wins more than a fair share in every case, -1 if less, and else 0."""
        among, always = len(self.cases) * len(self.ranking), {}
        for crew in self.ranking:
            sides = {verdict(case.crew(crew.name).win_ratio, 1, among=among).side for case in self.cases}
            always[crew.name] = sides.pop() if len(sides) == 1 else 0
        return always

    @cached_property
    def first_seat(self) -> Verdict:
        """The first player's wins in the headline case, against a fair share."""
        return verdict(self.headline.seat_win_rates[0], self.headline.fair, among=self.headline.players)

    @cached_property
    def own_player(self) -> Verdict | None:
        wins = self.headline.own_win_rate
        return None if wins is None else verdict(wins, self.headline.fair, among=1)
