"""The outcome of everyone fighting everyone, under one set of conditions."""

import functools
from collections.abc import Sequence

from islandsim.assumptions import stand_ins
from islandsim.conditions import described
from islandsim.packing import Corner
from islandsim.studies.pairs import DRAW_RATE, WIN_RATES
from islandsim.variant import Variant
from simcore.charts import Heatmap
from simcore.estimates import Estimate, mean_of
from simcore.result import Entry
from simcore.samples import Sample

MARK = "*"


class Standings:
    def __init__(self, variant: Variant, corners: Sequence[Corner], samples: Sequence[Sample]) -> None:
        self.corners = corners
        self.names = [corner.name for corner in corners]
        self.assumed = {stand_in.fighter for stand_in in stand_ins(variant, corners)}
        self.wins: dict[tuple[str, str], Estimate] = {}
        self.draws: dict[tuple[str, str], Estimate] = {}
        for sample in samples:
            pair = sample.cell.labels["first"], sample.cell.labels["second"]
            self.wins[pair], self.wins[pair[::-1]] = (sample[metric.name] for metric in WIN_RATES)
            self.draws[pair] = self.draws[pair[::-1]] = sample[DRAW_RATE.name]
        self.strength = {name: mean_of([self.wins[pair] for pair in self._pairs(name)]) for name in self.names}
        self.ranking = sorted(self.names, key=lambda name: -self.strength[name].value)

    @functools.cached_property
    def sure_strength(self) -> dict[str, Estimate]:
        """With intervals that hold for all fighters at once."""
        return {name: strength.widened(len(self.names)) for name, strength in self.strength.items()}

    @functools.cached_property
    def drawn_pairs(self) -> list[tuple[str, str]]:
        """Those with any draw, each once, the most drawn first."""
        pairs = [pair for pair, draws in self.draws.items() if draws.value and pair[0] < pair[1]]
        return sorted(pairs, key=lambda pair: -self.draws[pair].value)

    def draw_rate(self, name: str) -> Estimate:
        return mean_of([self.draws[pair] for pair in self._pairs(name)])

    def level_with(self, name: str) -> list[str]:
        """The others whose strength cannot be told from this fighter's."""
        sure = self.sure_strength
        return [other for other in self.ranking if other != name and overlap(sure[name], sure[other])]

    def marked(self, name: str) -> str:
        return name + MARK * (name in self.assumed)

    def rows(self) -> list[dict[str, Entry]]:
        return [
            {"fighter": pair[0], "opponent": pair[1], "win_rate": self.wins[pair], "draw_rate": self.draws[pair]}
            for name in self.names
            for pair in self._pairs(name)
        ]

    def heatmap(self, name: str, title: str, assumed_cards: bool) -> Heatmap:
        labels = [self.marked(each) for each in self.ranking]
        margin = max(rate.margin for rate in self.wins.values())
        places = {each: place for place, each in enumerate(self.ranking)}
        mostly_drawn = [(places[a], places[b]) for (a, b), draws in self.draws.items() if draws.value > 0.5]
        caption = [
            "Each square is the chance that the fighter of its row beats the fighter of its column, "
            f"to within ±{100 * margin + 0.05:.1f} points (95% interval). The strongest come first.",
            described(self.corners),
            *["The decks rest on assumed figures."] * assumed_cards,
            *["A draw is a win for neither, so some pairs add up to less than 100%."] * bool(self.drawn_pairs),
            *["Outlined squares are mostly draws."] * bool(mostly_drawn),
            f"{MARK} marks assumed figures: {len(self.assumed)} of the {len(labels)} fighters."
            if self.assumed
            else "No fighter's figures are assumed.",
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
        )

    def _pairs(self, name: str) -> list[tuple[str, str]]:
        return [(name, other) for other in self.names if other != name]


def overlap(a: Estimate, b: Estimate) -> bool:
    """Intervals that lie apart show a difference even if the two estimates shared their luck."""
    return a.low <= b.high and b.low <= a.high
