"""Who beats whom? Every pair of the roster, with cards and without."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from islandsim.content.assumptions import assumptions
from islandsim.content.conditions import described
from islandsim.content.variant import Variant
from islandsim.studies.matchups.measure import CrewStandings, Foregone
from islandsim.studies.pairs import why_draws
from islandsim.studies.ranking import ends_of_ranking, overlap, top_and_bottom
from islandsim.studies.round_robin import MARK, RoundRobin, Standings, strongest_under
from simcore.inputs.errors import InputError
from simcore.result import Entry, Result, Table
from simcore.stats.samples import Cell, Sample
from simcore.study import Gauge
from simcore.words import counted, listed

_WORDS = {True: "with cards", False: "without cards"}

# By whether cards are played. The conditions that were asked for come first.
Boards = dict[bool, Standings]


@dataclass(frozen=True)
class Matchups(RoundRobin):
    also_without_cards: bool = True

    command = "island matchups"

    def cells(self, variant: Variant) -> list[Cell]:
        if len(names := self.choice.names(variant)) < 2:
            who = f"{variant.roster.sheet.path} has only one fighter"
            raise InputError(
                f"{who if len(variant.fighters) < 2 else f'Only {names[0]} is chosen'}, and matchups need at least "
                "two. `simulate island fight` lets a fighter meet itself."
            )
        return super().cells(variant)

    def gauges(self, variant: Variant) -> list[Gauge]:
        self.cells(variant)  # refuses a lone fighter
        return super().gauges(variant)

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        boards = {
            cards: Standings(variant, self.corners(variant, cards), list(group))
            for cards, group in itertools.groupby(samples, lambda sample: sample.cell.labels["cards"])
        }
        with_cards, asked = next(iter(boards.items()))
        crews, foregone = CrewStandings(variant, asked), Foregone.among(asked)
        return Result(
            f"Adventure Island: who beats whom among {len(asked.names):,} fighters",
            findings=[
                *_ends_of_ranking(asked),
                *_what_cards_change(boards),
                _draws(boards, samples, variant),
                foregone.sentence(),
                *crews.findings(),
                described(asked.corners),
            ],
            summaries=[_summary(boards, asked, self.whole_tables), *crews.summaries(self.whole_tables)],
            tables=[_matchup_table(boards), _strength_table(boards), *crews.tables()],
            charts=[
                *(
                    board.heatmap(
                        "island-matchups" if board is asked else "island-matchups-without-cards",
                        f"Who beats whom, {_WORDS[cards]}",
                    )
                    for cards, board in boards.items()
                ),
                *crews.charts(f"Crew against crew, {_WORDS[with_cards]}"),
            ],
            assumed=assumptions(variant, asked.corners),
            keys={
                "matchups": asked.rows(),
                "matchups_without_cards": boards[False].rows(),
                "strengths": [{"name": name, "mean_win_rate": asked.strength[name]} for name in asked.ranking],
                "foregone": foregone.as_json(),
                "crews": crews.strength_rows(),
                "crew_matchups": crews.rows(),
            },
        )

    def how_far_it_holds(self, result: Result, others: Mapping[str, Standings], variant: Variant) -> str:
        strengths = {row["name"]: row["mean_win_rate"] for row in result.keys["strengths"]}
        shifts = [
            (abs(board.strength[name].value - strength.value), name, stand_in)
            for stand_in, board in others.items()
            for name, strength in strengths.items()
            if not overlap(board.sure_strength[name], strength.among(len(strengths)))
        ]
        moved = "No fighter's strength clearly changes."
        if shifts:
            _, name, stand_in = max(shifts)
            moved = (
                f"The largest change is for {name}, whose {strengths[name]} becomes "
                f"{others[stand_in].strength[name]} ({stand_in})."
            )
        return f"{strongest_under(strengths, {name: board.strength for name, board in others.items()})} {moved}"


def _ends_of_ranking(board: Standings) -> Iterator[str]:
    if any(rate.value for rate in board.wins.values()):
        yield from ends_of_ranking(
            board.strength, "", lambda name: f"winning {board.strength[name]} of fights against the others"
        )
    else:
        yield f"Nobody beats anybody: every fight {'is' if board.exact else 'was'} a draw."


def _what_cards_change(boards: Boards) -> Iterator[str]:
    if len(boards) < 2:
        return
    before, after = boards[False], boards[True]
    moved = [name for name in after.names if not overlap(before.sure_strength[name], after.sure_strength[name])]
    gain = {name: after.strength[name].value - before.strength[name].value for name in moved}
    if not gain:
        yield "Cards change no fighter's strength" + ("." if after.exact else " by enough to show in so many fights.")
        return
    sentences = [f"Cards change the strength of {counted(len(gain), 'fighter')}."]
    ranked = sorted(gain, key=gain.__getitem__)
    for word, name, sign in (("gain", ranked[-1], 1), ("loss", ranked[0], -1)):
        if sign * gain[name] > 0:
            sentences.append(
                f"The largest {word}{' seen' * (not after.exact)} is for {name}: "
                f"{before.strength[name]} becomes {after.strength[name]}."
            )
    yield " ".join(sentences)


def _draws(boards: Boards, samples: Sequence[Sample], variant: Variant) -> str:
    drawn = [
        f"{counted(len(board.drawn_pairs), 'pair')} {_WORDS[cards]} "
        f"(most often {listed(board.drawn_pairs[0])}: {board.draws[board.drawn_pairs[0]]})"
        for cards, board in boards.items()
        if board.drawn_pairs
    ]
    if not drawn:
        return "No fight can be a draw." if boards[False].exact else "No fight was a draw."
    return f"Fights are drawn by {listed(drawn)}: {why_draws(samples, variant)}."


def _summary(boards: Boards, asked: Standings, whole: bool) -> Table:
    ranked, cut = top_and_bottom(asked.ranking, whole)
    rows: list[dict[str, Entry]] = [
        {
            "Rank": rank,
            "Fighter": asked.marked(name),
            **{_WORDS[cards].capitalize(): board.strength[name] for cards, board in boards.items()},
            **({"Draws": asked.draw_rate(name)} if asked.drawn_pairs else {}),
        }
        for rank, name in ranked
    ]
    note = f"{MARK} has assumed figures. " * bool(asked.assumed) + cut
    return Table("Strength: the share of fights won against all the others", rows, note.strip())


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
