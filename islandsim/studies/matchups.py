"""Who beats whom? Every pair of the roster, with cards and without."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from islandsim.assumptions import assumptions, assumptions_about_cards
from islandsim.conditions import Conditions, described, notice_idle_cards
from islandsim.packing import Corner
from islandsim.studies.pairs import OUTCOMES, Pair, why_draws
from islandsim.studies.standings import MARK, Standings, overlap
from islandsim.variant import Variant
from simcore.errors import InputError
from simcore.result import Entry, Result, Table
from simcore.samples import Cell, Sample
from simcore.study import Study
from simcore.tally import Setup
from simcore.words import counted, listed

_SHOWN_AT_EACH_END = 6
_WORDS = {True: "with cards", False: "without cards"}

# By whether cards are played. The conditions that were asked for come first.
Boards = dict[bool, Standings]


@dataclass(frozen=True)
class Matchups(Study[Variant]):
    conditions: Conditions = field(default_factory=Conditions)

    command = "island matchups"
    default_games = 10_000
    game_word = "fight"

    def options(self) -> dict[str, Any]:
        return self.conditions.as_json()

    def cells(self, variant: Variant) -> list[Cell]:
        if len(variant.fighters) < 2:
            raise InputError(
                f"{variant.roster.sheet.path} has only one fighter, and matchups need at least two. "
                "`simulate island fight` lets a fighter meet itself."
            )
        corners = self._everyone(variant)
        for corner in corners:
            notice_idle_cards(variant, corner)
        return [
            Cell({"first": a.name, "second": b.name, "cards": cards}, Pair((a, b)).luck, OUTCOMES)
            for cards in ((True, False) if any(corner.hand != () for corner in corners) else (False,))
            for a, b in itertools.combinations(corners, 2)
        ]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        names = cell.labels["first"], cell.labels["second"]
        conditions = self.conditions if cell.labels["cards"] else self.conditions.without_cards()
        return Pair(conditions.among(variant, names).corners(variant, names)).setup(variant)

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        boards = {
            cards: Standings(variant, self._everyone(variant, cards), list(group))
            for cards, group in itertools.groupby(samples, lambda sample: sample.cell.labels["cards"])
        }
        asked = next(iter(boards.values()))
        return Result(
            f"Adventure Island: who beats whom among {len(asked.names):,} fighters",
            findings=[
                *_ends_of_ranking(asked),
                *_what_cards_change(boards),
                _draws(boards, samples, variant),
                described(asked.corners),
            ],
            summaries=[_summary(boards, asked)],
            tables=[_matchup_table(boards), _strength_table(boards)],
            charts=[
                board.heatmap(
                    "island-matchups" if board is asked else "island-matchups-without-cards",
                    f"Who beats whom, {_WORDS[cards]}",
                    any(assumptions_about_cards(variant, board.corners)),
                )
                for cards, board in boards.items()
            ],
            assumed=assumptions(variant, asked.corners),
            keys={"matchups": asked.rows(), "matchups_without_cards": boards[False].rows()},
        )

    def _everyone(self, variant: Variant, cards: bool = True) -> list[Corner]:
        conditions = self.conditions if cards else self.conditions.without_cards()
        return conditions.corners(variant, list(variant.fighters))


def _ends_of_ranking(board: Standings) -> Iterator[str]:
    if any(rate.value for rate in board.wins.values()):
        yield _end_of_ranking(board, board.ranking[0], "strongest")
        yield _end_of_ranking(board, board.ranking[-1], "weakest")
    else:
        yield "Nobody beats anybody: every fight was a draw."


def _end_of_ranking(board: Standings, name: str, superlative: str) -> str:
    if level := board.level_with(name):
        return (
            f"The {superlative} is too close to call between {listed([name, *level], most=4)}; "
            f"{name} wins {board.strength[name]} of fights against the others."
        )
    return f"{name} is the {superlative}, winning {board.strength[name]} of fights against the others."


def _what_cards_change(boards: Boards) -> Iterator[str]:
    if len(boards) < 2:
        return
    before, after = boards[False], boards[True]
    moved = [name for name in after.names if not overlap(before.sure_strength[name], after.sure_strength[name])]
    gain = {name: after.strength[name].value - before.strength[name].value for name in moved}
    if not gain:
        yield "Cards change no fighter's strength by enough to show in so many fights."
        return
    sentences = [f"Cards change the strength of {counted(len(gain), 'fighter')}."]
    ranked = sorted(gain, key=gain.__getitem__)
    for word, name, sign in (("gain", ranked[-1], 1), ("loss", ranked[0], -1)):
        if sign * gain[name] > 0:
            sentences.append(
                f"The largest {word} seen is for {name}: {before.strength[name]} becomes {after.strength[name]}."
            )
    yield " ".join(sentences)


def _draws(boards: Boards, samples: Sequence[Sample], variant: Variant) -> str:
    drawn = [
        f"{counted(len(board.drawn_pairs), 'pair')} {_WORDS[cards]} "
        f"(most often {listed(board.drawn_pairs[0])}: {board.draws[board.drawn_pairs[0]]})"
        for cards, board in boards.items()
        if board.drawn_pairs
    ]
    return f"Fights are drawn by {listed(drawn)}: {why_draws(samples, variant)}." if drawn else "No fight was a draw."


def _summary(boards: Boards, asked: Standings) -> Table:
    ranked = list(enumerate(asked.ranking, start=1))
    notes = [f"{MARK} has assumed figures."] if asked.assumed else []
    if len(ranked) > 2 * _SHOWN_AT_EACH_END:
        del ranked[_SHOWN_AT_EACH_END:-_SHOWN_AT_EACH_END]
        notes.append(f"These are the top and bottom {_SHOWN_AT_EACH_END}; the files have everyone.")
    rows: list[dict[str, Entry]] = [
        {
            "Rank": rank,
            "Fighter": asked.marked(name),
            **{_WORDS[cards].capitalize(): board.strength[name] for cards, board in boards.items()},
            **({"Draws": asked.draw_rate(name)} if asked.drawn_pairs else {}),
        }
        for rank, name in ranked
    ]
    return Table("Strength: the share of fights won against all the others", rows, " ".join(notes))


def _matchup_table(boards: Boards) -> Table:
    return Table(
        "island-matchups", [{"cards": cards, **row} for cards, board in boards.items() for row in board.rows()]
    )


def _strength_table(boards: Boards) -> Table:
    rows: list[dict[str, Entry]] = [
        {
            "cards": cards,
            "rank": rank,
            "fighter": name,
            "mean_win_rate": board.strength[name],
            "draw_rate": board.draw_rate(name),
            "assumed": name in board.assumed,
        }
        for cards, board in boards.items()
        for rank, name in enumerate(board.ranking, start=1)
    ]
    return Table("island-strengths", rows)
