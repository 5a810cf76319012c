"""How many matchups are decided before a die is rolled.

Crew against crew: a member of one, picked at random, fights a member of the other.

Each figure is a mean over different pairs of fighters, whose fights are independent. Two figures may share pairs, so
they are compared only by intervals that lie apart.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from islandsim.content.variant import Variant
from islandsim.studies.choice import crews_of
from islandsim.studies.ranking import ends_of_ranking, ranked, top_and_bottom
from islandsim.studies.round_robin import MARK, Standings, accuracy
from simcore.result import Entry, Heatmap, Table
from simcore.stats.estimates import LEVEL, Estimate, mean_of, verdict

LINE = 0.9


@dataclass(frozen=True)
class Foregone:
    pairs: int
    seen: int  # in which one side won more than `LINE` of the fights
    surely: int  # judged for all pairs at once
    undecided: int  # on whichever side of the line they fell
    exact: bool

    @classmethod
    def among(cls, board: Standings, pairs: Iterable[tuple[str, str]] | None = None) -> Self:
        """Of all its pairs, or of some."""
        favourites = [
            max(board.wins[a, b], board.wins[b, a], key=lambda rate: rate.value)
            for a, b in (board.games if pairs is None else pairs)
        ]
        seen = sum(rate.value > LINE + LEVEL for rate in favourites)
        verdicts = [verdict(rate, 0, LINE, among=len(board.games)) for rate in favourites]
        surely = sum(each.side > 0 for each in verdicts)
        undecided = sum(not each.side and not each.within for each in verdicts)
        return cls(len(favourites), seen, surely, undecided, board.exact)

    @property
    def share(self) -> Estimate:
        """A count stands for all that rounds to it, so a sampled interval reaches half a pair beyond each end."""
        if self.exact:
            return Estimate.known(self.seen / self.pairs, is_rate=True)
        low, high = max(0, self.surely - 0.5), min(self.pairs, self.surely + self.undecided + 0.5)
        return Estimate(self.seen / self.pairs, low / self.pairs, high / self.pairs, is_rate=True)

    def as_json(self) -> dict[str, Any]:
        return {"share": self.share, "pairs": self.pairs, "surely": self.surely, "undecided": self.undecided}

    def sentence(self) -> str:
        meaning = f"where one side wins more than {LINE:.0%} of the fights"
        if self.pairs == 1:
            if self.undecided:
                return f"It is too close to call whether this is a foregone matchup, {meaning}."
            return f"This is {'not ' * (not self.seen)}a foregone matchup, {meaning}."
        share = Estimate.known(self.seen / self.pairs, is_rate=True)
        count = f"{self.seen:,} of {self.pairs:,} matchups ({share})"
        if not self.seen:
            count = f"None of the {self.pairs:,} matchups"
        if not self.undecided:
            return f"{count} {'are' if self.seen > 1 else 'is'} foregone, {meaning}."
        return (
            f"{count} {'look' if self.seen > 1 else 'looks'} foregone, {meaning}. With {self.undecided:,} too near "
            f"that line to call, the true count is from {self.surely:,} to {self.surely + self.undecided:,}."
        )


class CrewStandings:
    """Empty unless there are two crews, and one of them has two fighters. A fighter with no crew is left out."""

    def __init__(self, variant: Variant, board: Standings) -> None:
        self._board = board
        present = set(board.names)
        crews = {crew: [name for name in names if name in present] for crew, names in crews_of(variant).items()}
        crews = {crew: names for crew, names in crews.items() if names}
        self.members = crews if 1 < len(crews) < sum(map(len, crews.values())) else {}
        self.wins = {
            (a, b): mean_of([board.wins[pair] for pair in self._pairs(a, [b])])
            for a, b in itertools.permutations(self.members, 2)
        }
        self.strength = {
            crew: mean_of([board.wins[pair] for pair in self._pairs(crew, list(self.members))]) for crew in self.members
        }
        self.ranking = ranked(self.strength)

    def findings(self) -> Iterator[str]:
        if any(rate.value for rate in self.wins.values()):
            yield " ".join(
                ends_of_ranking(
                    self.strength, "crew", lambda crew: f"winning {self.strength[crew]} of fights against other crews"
                )
            )

    def rows(self) -> list[dict[str, Entry]]:
        return [
            {"crew": a, "opponent": b, "win_rate": rate, "draw_rate": self._draw_rate(a, b)}
            for (a, b), rate in self.wins.items()
        ]

    def strength_rows(self) -> list[dict[str, Entry]]:
        return [
            {"name": crew, "fighters": len(self.members[crew]), "mean_win_rate": self.strength[crew]}
            for crew in self.ranking
        ]

    def tables(self) -> Iterator[Table]:
        if self.members:
            yield Table("island-crew-matchups", self.rows())
            yield Table("island-crew-strengths", self.strength_rows())

    def summaries(self, whole: bool = False) -> Iterator[Table]:
        places, cut = top_and_bottom(self.ranking, whole)
        rows: list[dict[str, Entry]] = [
            {"Rank": rank, "Crew": self._marked(crew), "Fighters": len(self.members[crew]), "Wins": self.strength[crew]}
            for rank, crew in places
        ]
        if rows:
            yield Table("Crews: the share of fights won against the fighters of other crews", rows, cut)

    def charts(self, title: str) -> Iterator[Heatmap]:
        if not self.members:
            return
        labels = [self._marked(crew) for crew in self.ranking]
        draws = " A draw is a win for neither." * bool(self._board.drawn_pairs)
        yield Heatmap(
            name="island-crew-matchups",
            title=title,
            caption="Each square is the chance that a fighter picked at random from the crew of its row beats one from "
            f"the crew of its column, {accuracy(self.wins)}. The strongest come first.{draws} {self._board.footing()}",
            x_title="Opposing crew",
            y_title="Crew",
            rows=labels,
            columns=labels,
            values=[[self.wins.get((row, column)) for column in self.ranking] for row in self.ranking],
            scale_title="Chance to win",
            centre=0.5,
        )

    def _pairs(self, crew: str, enemies: Sequence[str]) -> list[tuple[str, str]]:
        return [(a, b) for enemy in enemies if enemy != crew for a in self.members[crew] for b in self.members[enemy]]

    def _draw_rate(self, crew: str, enemy: str) -> Estimate:
        return mean_of([self._board.draws[pair] for pair in self._pairs(crew, [enemy])])

    def _marked(self, crew: str) -> str:
        return crew + MARK * (not self._board.assumed.isdisjoint(self.members[crew]))
