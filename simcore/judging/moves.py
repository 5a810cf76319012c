"""Which gauges really moved between two variants, how far, and how to say so.

first, second = Meter(study, gauges, [before, after]).read(budget)
for shift in shifts(moves(first, second)):
    print(shift.sentence(), shift.holds(), shift.lead.playtest("game"))
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from simcore.judging.meter import Reading
from simcore.judging.wording import capitalised, usual_decimals
from simcore.stats import playtests
from simcore.stats.estimates import LEVEL, Estimate, Verdict, verdict
from simcore.study import BOT, Gauge
from simcore.words import listed

_MOST_DECIMALS = 6


@dataclass(frozen=True)
class Move:
    """One gauge, before and after."""

    gauge: Gauge
    before: Estimate
    after: Estimate
    difference: Estimate
    among: int  # the verdicts of its family, which hold together
    games: int  # on each side; none, if it is exact
    differs: bool  # some game of its cells went otherwise
    share: float = 1.0  # of the games, those that count towards it

    @cached_property
    def _verdict(self) -> Verdict:
        return verdict(self.difference, among=self.among)

    @property
    def sure(self) -> Estimate:
        """The difference, with the interval on which its verdict rests."""
        return self._verdict.interval

    @property
    def direction(self) -> int:
        """1 if it really rose, -1 if it really fell, and 0 if chance could account for it."""
        return self._verdict.side

    @property
    def significant(self) -> bool:
        return self.direction != 0

    @property
    def size(self) -> float:
        """The difference in standard deviations of one real game, so that rates and counts can be ranked together."""
        return self.in_deviations(self.difference.value)

    def in_deviations(self, amount: float) -> float:
        if math.isnan(amount) or abs(amount) <= LEVEL:
            return 0.0
        scatter = math.hypot(*(playtests.scatter(each, self.games) for each in (self.before, self.after))) / 2**0.5
        if math.isnan(scatter):  # an exact mean has none on record; a count scatters by about its square root
            scatter = math.sqrt((abs(self.before.value) + abs(self.after.value)) / 2)
        return abs(amount) / scatter if scatter else math.inf

    @property
    def rank(self) -> tuple[bool, bool, int, float]:
        """What really moved comes first, and details after the rest; then the most credible, then the largest."""
        return not self.significant, self.gauge.is_detail, -self.gauge.standing, -round(self.size, _MOST_DECIMALS)

    @property
    def real_games(self) -> int | None:
        """That it would take to notice it, of both versions together. A playtest plays only games that count."""
        counted = round(self.games * self.share)
        return playtests.games_to_tell_apart(self.before, self.after, counted) if self.significant else None

    def playtest(self, game_word: str, halves: str = "") -> str:
        return playtests.told(self.real_games, game_word, listed(filter(None, [self.gauge.only_games, halves])))

    @property
    def can_be_felt(self) -> bool:
        """It really moved, and by enough for some playtest to show."""
        return self.significant and (self.real_games or 0) <= playtests.LARGEST

    @property
    def counts(self) -> bool:
        """It can be felt, at a table that people might play."""
        return self.gauge.standing >= 0 and self.can_be_felt

    @property
    def shown_difference(self) -> Estimate:
        """That of two rates is in points."""
        return self.difference.scaled(100 if self.before.is_rate else 1)

    @property
    def decimals(self) -> int:
        """Enough for a real move to show."""
        usual, gap = usual_decimals(self.before), self.shown_difference.value
        return min(_MOST_DECIMALS, max(usual, math.ceil(-math.log10(abs(gap))))) if self.significant else usual

    def amount(self) -> str:
        """`+0.29 ±0.02`, `-3.1 ±0.4 points`."""
        if math.isnan(self.difference.value):
            return "-"
        sign = "+" if round(self.shown_difference.value, self.decimals) > 0 else ""
        unit = " points" if self.before.is_rate else ""
        return f"{sign}{self.shown_difference:.{self.decimals}}{unit}"

    @property
    def from_to(self) -> str:
        """`from 0.62 to 0.91`."""
        return f"from {self.before.brief(self.decimals)} to {self.after.brief(self.decimals)}"

    def told(self) -> str:
        """`Brook's wins in fair shares: up from 0.62 to 0.91 (5 players, skilled bots)`. It is not capitalised."""
        if self.significant:
            went = f"{'up' if self.direction > 0 else 'down'} {self.from_to}"
        else:
            went = f"no clear change, {self.before.brief(self.decimals)} and then {self.after.brief(self.decimals)}"
        return self.gauge.placed(f"{self.gauge.words}: {went}")

    def as_json(self) -> dict[str, Any]:
        return {**self.gauge.as_json(), "before": self.before, "after": self.after, "difference": self.difference}


def moves(before: Sequence[Reading], after: Sequence[Reading], variants: int = 1) -> list[Move]:
    """In the order of the gauges. `variants` is how many are being set beside the first, this one included.

    Details are a family of their own, or a thousand pairs would hide what happened to forty fighters.
    """
    tested = Counter(each.gauge.is_detail for each in after if not each.difference.exact)
    return [
        Move(
            new.gauge,
            old.value,
            new.value,
            new.difference,
            variants * tested[new.gauge.is_detail],
            new.games,
            new.differs,
            new.share,
        )
        for old, new in zip(before, after, strict=True)
    ]


def ranked(found: Iterable[Move]) -> list[Move]:
    return sorted(found, key=lambda move: move.rank)


@dataclass(frozen=True)
class Shift:
    """One metric that really moved, in all its cells."""

    moves: Sequence[Move]

    @cached_property
    def lead(self) -> Move:
        """The largest real move under the most credible bots; first, of those that a likely table could feel."""
        return min(self.moves, key=lambda move: (not move.counts, move.rank))

    def sentence(self) -> str:
        """The lead, and how the other cells stand to it."""
        lead = self.lead
        told = f"{capitalised(lead.told())}, a change of {lead.amount()}."
        if len(self.moves) == 1:
            return told
        ways = Counter(move.direction * lead.direction for move in self.moves)
        same, other = ("up", "down")[:: lead.direction]
        cases = f"all {ways[1]:,}" if ways[1] == len(self.moves) else f"{ways[1]:,} of {len(self.moves):,}"
        cases = "both" if cases == "all 2" else cases
        return f"{told} It is {same} in {cases} cases" + (f" and {other} in {ways[-1]:,}." if ways[-1] else ".")

    def holds(self, lead: Move | None = None) -> str:
        """Whether each bot shows it, at the lead's table. Nothing, if only one was tried."""
        lead = lead or self.lead
        alike = [move for move in self.moves if move.gauge.is_same_but_for_bots(lead.gauge)]
        if len(alike) == 1:
            return ""
        agree, unclear, disagree = (
            listed(move.gauge.cell[BOT] for move in alike if move.direction == way * lead.direction)
            for way in (1, 0, -1)
        )
        everywhere = len(alike) == len(self.moves) or all(move.direction == lead.direction for move in self.moves)
        there = "It" if everywhere else "At that table it"
        if not unclear and not disagree:
            return f"{there} holds for every bot."
        clauses = [f"holds for {agree} bots"]
        clauses += [f"is not clear for {unclear} bots"] if unclear else []
        clauses += [f"goes the other way for {disagree} bots"] if disagree else []
        return f"{there} {'; it '.join(clauses)}."


def by_metric(found: Iterable[Move]) -> list[list[Move]]:
    groups: dict[tuple[str, ...], list[Move]] = {}
    for move in found:
        groups.setdefault(move.gauge.name, []).append(move)
    return list(groups.values())


def shifts(found: Iterable[Move], details: bool = False) -> list[Shift]:
    """The metrics that really moved, the weightiest first: those that can lead an answer, or else the `details`."""
    groups = by_metric(move for move in found if move.gauge.is_detail == details)
    moved = [Shift(group) for group in groups if any(move.significant for move in group)]
    return sorted(moved, key=lambda shift: (not shift.lead.can_be_felt, shift.lead.rank))
