"""What the studies of everyone against everyone share: the cells, and a second look under other stand-ins."""

import itertools
import math
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from islandsim.conditions import Conditions, notice_idle_cards
from islandsim.packing import Corner
from islandsim.stand_ins import OTHER_STAND_INS, with_other_stand_ins
from islandsim.studies.choice import Choice
from islandsim.studies.pairs import OUTCOMES, Pair, notice_slow_solving
from islandsim.studies.standings import Standings, level_with, ranked
from islandsim.variant import Variant
from simcore.budget import Budget
from simcore.estimates import Estimate
from simcore.result import Result
from simcore.samples import Cell
from simcore.study import Study
from simcore.tally import Setup
from simcore.words import counted, listed

_SECOND_LOOK = 1000  # fights for each pair


@dataclass(frozen=True)
class RoundRobin(Study[Variant]):
    conditions: Conditions = field(default_factory=Conditions)
    choice: Choice = field(default_factory=Choice)
    also_without_cards: bool = False

    default_games = 10_000
    game_word = "fight"

    def options(self) -> dict[str, Any]:
        return self.conditions.as_json() | self.choice.as_json()

    def cells(self, variant: Variant) -> list[Cell]:
        ways = [True, *[False] * self.also_without_cards] if self._has_cards(variant) else [False]
        return [
            Cell({"first": a.name, "second": b.name, "cards": cards}, Pair((a, b)).luck, OUTCOMES)
            for cards in ways
            for a, b in itertools.combinations(self.corners(variant), 2)
        ]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        names = cell.labels["first"], cell.labels["second"]
        conditions = self.conditions if cell.labels["cards"] else self.conditions.without_cards()
        return Pair(conditions.among(variant, names).corners(variant, names)).setup(variant)

    def corners(self, variant: Variant, cards: bool = True) -> list[Corner]:
        conditions = self.conditions if cards else self.conditions.without_cards()
        return conditions.corners(variant, self.choice.names(variant))

    @abstractmethod
    def how_far_it_holds(self, result: Result, others: Mapping[str, Standings], variant: Variant) -> str:
        """A sentence or two that set the result beside the standings under each other stand-in."""

    def run(self, variant: Variant, budget: Budget) -> Result:
        corners = self.corners(variant)
        for corner in corners:
            notice_idle_cards(variant, corner)
        if budget.exact:
            notice_slow_solving(math.comb(len(corners), 2), corners)
        result = super().run(variant, budget)
        if result.partial or not (variants := self._other_variants(variant)):
            return result
        # Exact odds with cards take far longer than a sample that is good enough here.
        if not budget.exact or self._has_cards(variant):
            games = min(budget.games or _SECOND_LOOK, _SECOND_LOOK)
            budget = replace(budget, games=games, precision=None, exact=False)
        try:
            others = {name: self._standings(other, budget) for name, other in variants.items()}
        except KeyboardInterrupt:
            finding = "The check under other stand-ins for the assumed damage abilities was interrupted."
        else:
            finding = f"{_what_was_tried(budget)} {self.how_far_it_holds(result, others, variant)}"
        return replace(result, findings=[*result.findings, finding])

    def _has_cards(self, variant: Variant) -> bool:
        return any(corner.hand != () for corner in self.corners(variant))

    def _other_variants(self, variant: Variant) -> dict[str, Variant]:
        """None, unless an assumed damage ability counts in these fights."""
        names = self.choice.names(variant)
        variants = with_other_stand_ins(variant) if self.conditions.abilities and len(names) > 1 else {}
        differ = any(other.fighters[name] != variant.fighters[name] for other in variants.values() for name in names)
        return variants if differ else {}

    def _standings(self, variant: Variant, budget: Budget) -> Standings:
        measurement = replace(self, also_without_cards=False).measure([variant], budget)
        if measurement.partial:
            raise KeyboardInterrupt
        return Standings(variant, self.corners(variant), measurement.samples[0])


def _what_was_tried(budget: Budget) -> str:
    tried = listed(name if name == phrase else f'{name} ("{phrase}")' for name, phrase in OTHER_STAND_INS.items())
    how = f"sampled with {counted(budget.games, 'fight')} a pair" if budget.games else "worked out exactly"
    return f"Other stand-ins for the assumed damage abilities were {how}: {tried}."


def strongest_under(ours: Mapping[str, Estimate], others: Mapping[str, Mapping[str, Estimate]]) -> str:
    """Whether the top of the ranking stays the same, from the strengths under each other stand-in."""
    best = ranked(ours)[0]
    tops = {stand_in: level_with(ranked(strengths)[0], strengths) for stand_in, strengths in others.items()}
    unique = len(level_with(best, ours)) == 1
    outcomes: dict[str, list[str]] = {}
    for stand_in, top in sorted(tops.items(), key=lambda item: best not in item[1]):
        kept = f"{best} stays {'the' if unique and len(top) == 1 else 'among the'} strongest"
        outcome = kept if best in top else f"{top[0]} overtakes {best}"
        outcomes.setdefault(outcome, []).append(f'"{stand_in}"')
    clauses = (f"{outcome} under {'all' if len(outcomes) == 1 else listed(each)}" for outcome, each in outcomes.items())
    return "; ".join(clauses) + "."
