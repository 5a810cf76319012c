"""Everyone against everyone: the standings, and the study that matchups and ratings both build on.

Strengths compare only the fighters who were chosen. A pair's fights depend on the seed and the two names alone, so
they are the same whoever else takes part, and the same as those of `island fight`.
"""

import functools
import itertools
import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from islandsim.content.assumptions import (
    assumptions,
    stand_ins,
    with_other_stand_ins,
)
from islandsim.content.box.rows import bundled_fighters
from islandsim.content.conditions import Conditions, described, notice_idle_cards
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant, fight_rulings
from islandsim.studies.choice import FEWEST_KNOWN, Choice, names_in
from islandsim.studies.pairs import DRAW_RATE, OUTCOMES, WIN_RATES, Pair, notice_slow_solving
from islandsim.studies.ranking import all_at_once, ranked
from simcore.inputs.errors import InputError, OptionName, at_fault
from simcore.inputs.settings import Setting
from simcore.result import Entry, RowsOnDemand
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats.estimates import Estimate, mean_of
from simcore.stats.ratings import Crosstable
from simcore.stats.samples import Cell, Sample
from simcore.study import Facts, Gauge, Study
from simcore.words import ADDED, listed

_MOST_NEW = 4
_STAND_IN_FIGHTS = 1000  # for each pair, under each other stand-in
_AGAINST_ITSELF = Estimate.known(0.5, is_rate=True)
PRINTED = "the printed cards"


def field_among(names: Sequence[str], variant: Variant) -> list[str]:
    """Whom a fighter is measured against. An expansion must not set its own bar, if enough printed cards play."""
    printed = [name for name in names if name not in variant.expansion.fighters]
    return printed if len(printed) >= FEWEST_KNOWN else list(names)


class Standings:
    """The outcome under one set of conditions. A fighter's `strength` is its mean win rate against the `field`."""

    def __init__(self, variant: Variant, combatants: Sequence[Combatant], samples: Sequence[Sample]) -> None:
        self.combatants = combatants
        self.names = [combatant.name for combatant in combatants]
        self.added = [name for name in self.names if name in variant.expansion.fighters]
        self.field = field_among(self.names, variant)
        self.assumed = {stand_in.fighter for stand_in in stand_ins(variant, combatants)}
        self.exact = not any(sample.games for sample in samples)
        self.games: dict[tuple[str, str], int] = {}  # each pair once
        self.wins: dict[tuple[str, str], Estimate] = {}
        self.draws: dict[tuple[str, str], Estimate] = {}
        for sample in samples:
            pair = sample.cell.labels["first"], sample.cell.labels["second"]
            self.games[pair], other_way = sample.games, pair[::-1]
            self.wins[pair], self.wins[other_way] = (sample[metric.name] for metric in WIN_RATES)
            self.draws[pair] = self.draws[other_way] = sample[DRAW_RATE.name]
        self.strength = {name: self._strength(name) for name in self.names}
        self.ranking = ranked(self.strength)

    @property
    def is_of_expansion(self) -> bool:
        """Whether added fighters are measured against the printed ones."""
        return len(self.field) < len(self.names)

    @property
    def whom(self) -> str:
        return PRINTED if self.is_of_expansion else "all the others"

    @functools.cached_property
    def sure_strength(self) -> dict[str, Estimate]:
        """With intervals that hold for all fighters at once."""
        return all_at_once(self.strength)

    @functools.cached_property
    def drawn_pairs(self) -> list[tuple[str, str]]:
        """Those with any draw, each once, the most drawn first."""
        pairs = [pair for pair, draws in self.draws.items() if draws.value and pair[0] < pair[1]]
        return sorted(pairs, key=lambda pair: -self.draws[pair].value)

    def draw_rate(self, name: str) -> Estimate:
        return mean_of([self.draws[pair] for pair in self._pairs(name)])

    def crosstable(self) -> Crosstable:
        """In the order of `names`."""
        places = {name: place for place, name in enumerate(self.names)}
        wins, games = np.zeros((2, len(places), len(places)))
        for (a, b), count in self.games.items():
            cells = [places[a], places[b]], [places[b], places[a]]
            wins[cells], games[cells] = (self.wins[a, b].value, self.wins[b, a].value), count
        return Crosstable(wins, games)

    def rows(self) -> RowsOnDemand:
        """Each fighter against each other."""
        return RowsOnDemand(len(self.wins), self._row)

    def _row(self, place: int) -> dict[str, Entry]:
        one, other = divmod(place, len(self.names) - 1)
        pair = self.names[one], self.names[other + (other >= one)]
        return {"fighter": pair[0], "opponent": pair[1], "win_rate": self.wins[pair], "draw_rate": self.draws[pair]}

    def _strength(self, name: str) -> Estimate:
        return mean_of([self.wins[name, other] for other in self.field if other != name] or [_AGAINST_ITSELF])

    def _pairs(self, name: str) -> list[tuple[str, str]]:
        return [(name, other) for other in self.names if other != name]


@dataclass(frozen=True, kw_only=True)
class Tournament(Facts[Variant]):
    """All that a round robin plays."""

    by_cards: Mapping[bool, Standings]  # by whether cards are played; the conditions that were asked for come first
    by_stand_in: Mapping[str, Standings] = field(default_factory=dict)  # if an assumed damage ability counts
    was_interrupted: bool  # in its own fights, or in those under the other stand-ins

    @property
    def standings(self) -> Standings:
        """Under the conditions that were asked for."""
        return next(iter(self.by_cards.values()))

    @property
    def without_cards(self) -> Standings | None:
        """If those were played as well."""
        return self.by_cards[False] if len(self.by_cards) > 1 else None

    @functools.cached_property
    def newcomers(self) -> list[str]:
        """The added fighters, or a roster's few new ones, strongest first. They are what the designer asks about."""
        known, ranking = bundled_fighters(), self.standings.ranking
        if self.standings.added:
            return [name for name in ranking if name in self.standings.added]
        new = [name for name in ranking if name not in known]
        return new if len(new) <= min(_MOST_NEW, len(ranking) - FEWEST_KNOWN) else []


@dataclass(frozen=True, kw_only=True)
class TournamentFacts(Facts[Variant]):
    played: Tournament


@dataclass(frozen=True)
class RoundRobin(Study[Variant]):
    conditions: Conditions = field(default_factory=Conditions)
    choice: Choice = field(default_factory=Choice)
    also_without_cards: bool = False
    against: Sequence[str] = ()  # the field that a fighter's `win_rate` gauge is against; by default, everyone chosen

    default_games = 10_000
    game_word = "fight"

    def options(self) -> dict[str, Any]:
        against = {"against": [*self.against]} if self.against else {}
        return self.conditions.as_json() | self.choice.as_json() | against

    def cells(self, variant: Variant) -> list[Cell]:
        ways = [self._has_cards(variant)]
        if ways == [True] and self.also_without_cards:
            ways.append(False)
        return [
            Cell({"first": a.name, "second": b.name, "cards": cards}, Pair((a, b)).luck, OUTCOMES)
            for cards in ways
            for a, b in itertools.combinations(self.combatants(variant), 2)
        ]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return Pair(self._fighting(cell, variant)).setup(variant.packer)

    def identity(self, cell: Cell, variant: Variant) -> Hashable:
        return tuple(map(variant.packer.identity, self._fighting(cell, variant)))

    @functools.cached_property
    def _without_cards(self) -> Conditions:
        return self.conditions.without_cards()

    def _fighting(self, cell: Cell, variant: Variant) -> list[Combatant]:
        names = cell.labels["first"], cell.labels["second"]
        conditions = self.conditions if cell.labels["cards"] else self._without_cards
        if not (conditions.hands or conditions.wounds):
            return list(map(conditions.usual, names))
        return conditions.among(variant, names).combatants(variant, names)

    def gauges(self, variant: Variant) -> list[Gauge]:
        """Of the conditions that were asked for, whose cells come first."""
        names = self.choice.names(variant)
        sources: dict[tuple[str, str], tuple[int, str]] = {}
        for place, (a, b) in enumerate(itertools.combinations(names, 2)):
            sources[a, b], sources[b, a] = ((place, metric.name) for metric in WIN_RATES)
        with at_fault("against"):
            rivals = {name for text in self.against for name in names_in(text, variant.fighters, "fighter")}
        field = [name for name in variant.fighters if name in rivals] or field_among(names, variant)
        if absent := [name for name in field if name not in names]:
            raise InputError(
                OptionName("against"),
                f" names {listed(absent)}, whom the choice of fighters leaves out.",
                option="against",
            )
        whom = listed(field, most=3) if self.against else "the field" if field == names else PRINTED
        shown = {name: name + ADDED * (name in variant.expansion.fighters) for name in names}
        strengths = [
            Gauge(("win_rate", name), {}, f"{name}'s win rate against {whom}", against)
            for name in names
            if (against := tuple(sources[name, other] for other in field if other != name))
        ]
        return strengths + [
            Gauge(("win_rate", a, b), {}, f"{a}'s win rate against {b}", (sources[a, b],), True, (shown[a], shown[b]))
            for a, b in itertools.permutations(names, 2)
        ]

    def rulings(self, variant: Variant) -> list[Setting]:
        return fight_rulings()

    def assumed(self, variant: Variant) -> list[str]:
        return list(assumptions(variant, self.combatants(variant)))

    def caveats(self, variant: Variant) -> list[str]:
        return [described(self.combatants(variant))]

    def combatants(self, variant: Variant, cards: bool = True) -> list[Combatant]:
        conditions = self.conditions if cards else self._without_cards
        return conditions.combatants(variant, self.choice.names(variant))

    def tournament(self, variant: Variant, budget: Budget) -> Tournament:
        """Plays every pair, and then plays them again under each other stand-in for the assumed damage abilities."""
        combatants, budget = self.combatants(variant), budget.or_games(self.default_games)
        for combatant in combatants:
            notice_idle_cards(variant, combatant)
        if budget.exact:
            notice_slow_solving(math.comb(len(combatants), 2), combatants)
        measured = self.sample([variant], budget)
        samples, partial = measured.samples[0], measured.partial
        by_cards = {
            cards: Standings(variant, self.combatants(variant, cards), list(group))
            for cards, group in itertools.groupby(samples, lambda sample: sample.cell.labels["cards"])
        } or {True: Standings(variant, combatants, [])}
        played = Tournament(
            variant=variant, budget=budget, samples=samples, partial=partial, by_cards=by_cards, was_interrupted=partial
        )
        if partial or not (variants := self._other_variants(variant)):
            return played
        # Exact odds with cards take far longer than a sample that is good enough here.
        if not budget.exact or self._has_cards(variant):
            games = min(budget.games or _STAND_IN_FIGHTS, _STAND_IN_FIGHTS)
            budget = replace(budget, games=games, precision=None, exact=False)
        try:
            return replace(played, by_stand_in={name: self.standings(each, budget) for name, each in variants.items()})
        except KeyboardInterrupt:
            return replace(played, was_interrupted=True)

    def _has_cards(self, variant: Variant) -> bool:
        return any(combatant.hand != () for combatant in self.combatants(variant))

    def _other_variants(self, variant: Variant) -> dict[str, Variant]:
        """None, unless an assumed damage ability counts in these fights."""
        names = self.choice.names(variant)
        variants = with_other_stand_ins(variant) if self.conditions.abilities and len(names) > 1 else {}
        differ = any(other.fighters[name] != variant.fighters[name] for other in variants.values() for name in names)
        return variants if differ else {}

    def standings(self, variant: Variant, budget: Budget) -> Standings:
        """Under just the conditions that were asked for."""
        measurement = replace(self, also_without_cards=False).sample([variant], budget)
        if measurement.partial:
            raise KeyboardInterrupt
        return Standings(variant, self.combatants(variant), measurement.samples[0])
