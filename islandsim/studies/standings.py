"""The outcome of everyone fighting everyone, under one set of conditions."""

import functools
from collections.abc import Mapping, Sequence

import numpy as np

from islandsim.assumptions import assumptions_about_cards, stand_ins
from islandsim.conditions import described
from islandsim.packing import Corner
from islandsim.studies.choice import crews_of
from islandsim.studies.pairs import DRAW_RATE, WIN_RATES
from islandsim.studies.ranking import all_at_once, ranked
from islandsim.variant import Variant
from simcore.result import Entry, Heatmap
from simcore.stats.estimates import Estimate, mean_of
from simcore.stats.ratings import Crosstable
from simcore.stats.samples import Sample

MARK = "*"
_AGAINST_ITSELF = Estimate.known(0.5, is_rate=True)


class Standings:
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
        return name + MARK * (name in self.assumed)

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
            *["A draw is a win for neither, so some pairs add up to less than 100%."] * bool(self.drawn_pairs),
            *["Outlined squares are mostly draws."] * bool(mostly_drawn),
            self.footing(),
        ]
        return Heatmap(
            name=name,
            title=title,
            caption=" ".join(caption),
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

    def footing(self) -> str:
        """What a chart of these fighters rests on, for its caption."""
        decks = " The decks rest on assumed figures." * self.assumed_cards
        marks = f"{MARK} marks assumed figures: {len(self.assumed)} of the {len(self.names)} fighters."
        return f"{described(self.corners)}{decks} " + (marks if self.assumed else "No fighter's figures are assumed.")

    def _strength(self, name: str) -> Estimate:
        return mean_of([self.wins[pair] for pair in self._pairs(name)] or [_AGAINST_ITSELF])

    def _pairs(self, name: str) -> list[tuple[str, str]]:
        return [(name, other) for other in self.names if other != name]


def accuracy(rates: Mapping[tuple[str, str], Estimate]) -> str:
    if all(rate.exact for rate in rates.values()):
        return "worked out exactly"
    return f"to within ±{100 * max(rate.margin for rate in rates.values()) + 0.05:.1f} points (95% interval)"
