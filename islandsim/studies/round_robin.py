"""Everyone against everyone: the standings, and the study that matchups and ratings both build on."""

import functools
import itertools
import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from islandsim.content.assumptions import (
    OTHER_STAND_INS,
    assumptions,
    assumptions_about_cards,
    stand_ins,
    with_other_stand_ins,
)
from islandsim.content.conditions import Conditions, described, notice_idle_cards
from islandsim.content.packing import Corner
from islandsim.content.variant import Variant, fight_rulings
from islandsim.studies.choice import Choice, crews_of, names_in
from islandsim.studies.pairs import DRAW_RATE, OUTCOMES, WIN_RATES, Pair, notice_slow_solving
from islandsim.studies.ranking import all_at_once, level_with, ranked
from simcore.inputs.errors import InputError, OptionName, at_fault
from simcore.inputs.settings import Setting
from simcore.result import Entry, Heatmap, Result
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats.estimates import Estimate, mean_of
from simcore.stats.ratings import Crosstable
from simcore.stats.samples import Cell, Sample
from simcore.study import Facts, Gauge, Study
from simcore.words import counted, listed

MARK = "*"
_STAND_IN_FIGHTS = 1000  # for each pair, under each other stand-in
_AGAINST_ITSELF = Estimate.known(0.5, is_rate=True)


class Standings:
    """The outcome under one set of conditions. A fighter's `strength` is its mean win rate against the others."""

    def __init__(self, variant: Variant, corners: Sequence[Corner], samples: Sequence[Sample]) -> None:
        self.corners = corners
        self.names = [corner.name for corner in corners]
        self.assumed = {stand_in.fighter for stand_in in stand_ins(variant, corners)}
        self._crews = {name: crew for crew, names in crews_of(variant).items() for name in names}
        self.assumed_cards = any(assumptions_about_cards(variant, corners))
        self.exact = not any(sample.games for sample in samples)
        self.games: dict[tuple[str, str], int] = {}  # each pair once
        self.wins: dict[tuple[str, str], Estimate] = {}
        self.draws: dict[tuple[str, str], Estimate] = {}
        for sample in samples:
            pair = sample.cell.labels["first"], sample.cell.labels["second"]
            self.games[pair] = sample.games
            self.wins[pair], self.wins[pair[::-1]] = (sample[metric.name] for metric in WIN_RATES)
            self.draws[pair] = self.draws[pair[::-1]] = sample[DRAW_RATE.name]
        self.strength = {name: self._strength(name) for name in self.names}
        self.ranking = ranked(self.strength)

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

    def marked(self, name: str) -> str:
        return name + MARK if name in self.assumed else name

    def rows(self) -> list[dict[str, Entry]]:
        return [
            {"fighter": pair[0], "opponent": pair[1], "win_rate": self.wins[pair], "draw_rate": self.draws[pair]}
            for name in self.names
            for pair in self._pairs(name)
        ]

    def heatmap(self, name: str, title: str) -> Heatmap:
        labels = [self.marked(each) for each in self.ranking]
        places = {each: place for place, each in enumerate(self.ranking)}
        mostly_drawn = [(places[a], places[b]) for (a, b), draws in self.draws.items() if draws.value > 0.5]
        caption = [
            "Each square is the chance that the fighter of its row beats the fighter of its column, "
            f"{accuracy(self.wins)}. The strongest come first.",
        ]
        if self.drawn_pairs:
            caption.append("A draw is a win for neither, so some pairs add up to less than 100%.")
        if mostly_drawn:
            caption.append("Outlined squares are mostly draws.")
        return Heatmap(
            name=name,
            title=title,
            caption=" ".join([*caption, self.basis()]),
            x_title="Opponent",
            y_title="Fighter",
            rows=labels,
            columns=labels,
            values=[[self.wins.get((row, column)) for column in self.ranking] for row in self.ranking],
            scale_title="Chance to win",
            centre=0.5,
            outlined=mostly_drawn,
            crews={self.marked(name): self._crews[name] for name in self.names if name in self._crews},
        )

    def basis(self) -> str:
        """What a chart of these fighters rests on, for its caption."""
        decks = " The decks rest on assumed figures." if self.assumed_cards else ""
        marks = f"{MARK} marks assumed figures: {len(self.assumed)} of the {len(self.names)} fighters."
        return f"{described(self.corners)}{decks} " + (marks if self.assumed else "No fighter's figures are assumed.")

    def _strength(self, name: str) -> Estimate:
        return mean_of([self.wins[pair] for pair in self._pairs(name)] or [_AGAINST_ITSELF])

    def _pairs(self, name: str) -> list[tuple[str, str]]:
        return [(name, other) for other in self.names if other != name]


def accuracy(rates: Mapping[tuple[str, str], Estimate]) -> str:
    """The widest margin of these rates, for a caption."""
    if all(rate.exact for rate in rates.values()):
        return "worked out exactly"
    return f"to within ±{100 * max(rate.margin for rate in rates.values()) + 0.05:.1f} points (95% interval)"


@dataclass(frozen=True)
class Tournament:
    """All that a round robin measures."""

    variant: Variant
    samples: Sequence[Sample]
    by_cards: Mapping[bool, Standings]  # by whether cards are played; the conditions that were asked for come first
    partial: bool = False
    stand_in_budget: Budget | None = None  # for the other stand-ins, if any of them counts
    by_stand_in: Mapping[str, Standings] = field(default_factory=dict)  # empty if Ctrl-C came first

    @property
    def standings(self) -> Standings:
        """Under the conditions that were asked for."""
        return next(iter(self.by_cards.values()))

    @property
    def without_cards(self) -> Standings | None:
        """If those were played as well."""
        return self.by_cards[False] if len(self.by_cards) > 1 else None

    @property
    def was_interrupted(self) -> bool:
        return self.partial or (self.stand_in_budget is not None and not self.by_stand_in)


@dataclass(frozen=True)
class RoundRobin(Study[Variant]):
    conditions: Conditions = field(default_factory=Conditions)
    choice: Choice = field(default_factory=Choice)
    also_without_cards: bool = False
    against: Sequence[str] = ()  # the field that a fighter's `win_rate` gauge is against; by default, everyone chosen
    whole_tables: bool = False  # its summaries list everyone, as a page has room to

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
            for a, b in itertools.combinations(self.corners(variant), 2)
        ]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        names = cell.labels["first"], cell.labels["second"]
        conditions = self.conditions if cell.labels["cards"] else self.conditions.without_cards()
        return Pair(conditions.among(variant, names).corners(variant, names)).setup(variant)

    def gauges(self, variant: Variant) -> list[Gauge]:
        """Of the conditions that were asked for, whose cells come first."""
        names = self.choice.names(variant)
        sources: dict[tuple[str, str], tuple[int, str]] = {}
        for place, (a, b) in enumerate(itertools.combinations(names, 2)):
            sources[a, b], sources[b, a] = ((place, metric.name) for metric in WIN_RATES)
        with at_fault("against"):
            rivals = {name for text in self.against for name in names_in(text, variant.fighters, "fighter")}
        field = [name for name in variant.fighters if name in rivals] or names
        if absent := [name for name in field if name not in names]:
            raise InputError(
                OptionName("against"),
                f" names {listed(absent)}, whom the choice of fighters leaves out.",
                option="against",
            )
        whom = listed(field, most=3) if self.against else "the field"
        strengths = [
            Gauge(("win_rate", name), {}, f"{name}'s win rate against {whom}", against)
            for name in names
            if (against := tuple(sources[name, other] for other in field if other != name))
        ]
        return strengths + [
            Gauge(("win_rate", a, b), {}, f"{a}'s win rate against {b}", (sources[a, b],), True, (a, b))
            for a, b in itertools.permutations(names, 2)
        ]

    def rulings(self, variant: Variant) -> list[Setting]:
        return fight_rulings()

    def assumed(self, variant: Variant) -> list[str]:
        return list(assumptions(variant, self.corners(variant)))

    def caveats(self, variant: Variant) -> list[str]:
        return [described(self.corners(variant))]

    def corners(self, variant: Variant, cards: bool = True) -> list[Corner]:
        conditions = self.conditions if cards else self.conditions.without_cards()
        return conditions.corners(variant, self.choice.names(variant))

    @abstractmethod
    def present(self, played: Tournament) -> Result:
        """The tournament may be that of another study of the same fighters and conditions, which played more ways."""

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        return self.present(self._tournament_of(samples, variant))

    def run(self, variant: Variant, budget: Budget) -> Result:
        return self.result_of_tournament(self.tournament(variant, budget), budget)

    def tournament(self, variant: Variant, budget: Budget) -> Tournament:
        """Plays every pair, and then plays them again under each other stand-in for the assumed damage abilities."""
        corners, budget = self.corners(variant), budget.or_games(self.default_games)
        for corner in corners:
            notice_idle_cards(variant, corner)
        if budget.exact:
            notice_slow_solving(math.comb(len(corners), 2), corners)
        measured = self.sample([variant], budget)
        played = replace(self._tournament_of(measured.samples[0], variant), partial=measured.partial)
        if played.partial or not (variants := self._other_variants(variant)):
            return played
        # Exact odds with cards take far longer than a sample that is good enough here.
        if not budget.exact or self._has_cards(variant):
            games = min(budget.games or _STAND_IN_FIGHTS, _STAND_IN_FIGHTS)
            budget = replace(budget, games=games, precision=None, exact=False)
        try:
            others = {name: self._standings(other, budget) for name, other in variants.items()}
        except KeyboardInterrupt:
            others = {}
        return replace(played, stand_in_budget=budget, by_stand_in=others)

    def result_of_tournament(self, played: Tournament, budget: Budget) -> Result:
        """The presented tournament, with how it came about."""
        samples, budget = played.samples[: len(self.cells(played.variant))], budget.or_games(self.default_games)
        return self.recorded(
            self.present(played), Facts(variant=played.variant, budget=budget, samples=samples, partial=played.partial)
        )

    def _tournament_of(self, samples: Sequence[Sample], variant: Variant) -> Tournament:
        by_cards = {
            cards: Standings(variant, self.corners(variant, cards), list(group))
            for cards, group in itertools.groupby(samples, lambda sample: sample.cell.labels["cards"])
        }
        return Tournament(variant, samples, by_cards or {True: Standings(variant, self.corners(variant), [])})

    def _has_cards(self, variant: Variant) -> bool:
        return any(corner.hand != () for corner in self.corners(variant))

    def _other_variants(self, variant: Variant) -> dict[str, Variant]:
        """None, unless an assumed damage ability counts in these fights."""
        names = self.choice.names(variant)
        variants = with_other_stand_ins(variant) if self.conditions.abilities and len(names) > 1 else {}
        differ = any(other.fighters[name] != variant.fighters[name] for other in variants.values() for name in names)
        return variants if differ else {}

    def _standings(self, variant: Variant, budget: Budget) -> Standings:
        measurement = replace(self, also_without_cards=False).sample([variant], budget)
        if measurement.partial:
            raise KeyboardInterrupt
        return Standings(variant, self.corners(variant), measurement.samples[0])


def about_stand_ins(played: Tournament, how_far_it_holds: Callable[[], str]) -> Iterator[str]:
    """A finding on the other stand-ins, if any of them counts. `how_far_it_holds` words what they showed."""
    if (budget := played.stand_in_budget) is None:
        return
    if not played.by_stand_in:
        yield "The check under other stand-ins for the assumed damage abilities was interrupted."
        return
    tried = listed(name if name == phrase else f'{name} ("{phrase}")' for name, phrase in OTHER_STAND_INS.items())
    how = f"sampled with {counted(budget.games, 'fight')} a pair" if budget.games else "worked out exactly"
    yield f"Other stand-ins for the assumed damage abilities were {how}: {tried}. {how_far_it_holds()}"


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
