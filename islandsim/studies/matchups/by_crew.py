"""Crew against crew: a member of one, picked at random, fights a member of the other.

Each figure is a mean over different pairs of fighters, whose fights are independent. Two figures may share pairs, so
they are compared only by intervals that lie apart.
"""

import itertools
from collections.abc import Iterator, Sequence

from islandsim.studies.choice import crews_of
from islandsim.studies.ranking import ends_of_ranking, ranked, top_and_bottom
from islandsim.studies.standings import MARK, Standings, accuracy
from islandsim.variant import Variant
from simcore.result import Entry, Heatmap, Table
from simcore.stats.estimates import Estimate, mean_of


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
