"""How strong is each card, and is its bounty fair?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from islandsim.content.assumptions import assumptions
from islandsim.content.box.rows import bundled_fighters
from islandsim.content.conditions import described
from islandsim.content.variant import Variant
from islandsim.studies.ranking import top_and_bottom
from islandsim.studies.ratings import present
from islandsim.studies.ratings.measure import Rated
from islandsim.studies.ratings.present import SCALE, bounty_chart, ratings_chart
from islandsim.studies.round_robin import MARK, RoundRobin, Standings, strongest_under
from simcore.result import Entry, Result, Table
from simcore.stats.ratings import TIERS, cycles, nash_average, outclassed_by
from simcore.stats.samples import Sample
from simcore.words import listed

_MOST_CYCLES = 100
_MOST_IN_A_TIER = 15

Row = dict[str, Any]


@dataclass(frozen=True)
class Ratings(RoundRobin):
    command = "island ratings"

    def extent(self, samples: Sequence[Sample]) -> str:
        return super().extent(samples) if samples else "No fights"

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        board = Standings(variant, self.corners(variant), samples)
        rated, names = Rated(variant, board), board.names
        rows, rings = _rows(rated), cycles(rated.table, _MOST_CYCLES)
        clearest = [[names[place] for place in ring] for ring in rings.clearest]
        betters = {
            name: sorted((names[place] for place in places), key=lambda other: rated.rating[other].value)
            for name, places in zip(names, outclassed_by(rated.table), strict=True)
        }
        result = Result(
            f"Adventure Island: the rating of {names[0]}",
            findings=[f"{names[0]} has nobody to be compared with, and so has the average rating of 0."],
            tables=[Table("island-ratings", rows), *_pattern_tables(rated, betters, clearest)],
            keys={
                "ratings": [row | {"outclassed_by": betters[row["name"]]} for row in rows],
                "rating_per_initiative": rated.slope,
                "cycle_count": rings.count,
                "cycles": clearest,
            },
        )
        if len(names) == 1:
            return result
        return replace(
            result,
            title=f"Adventure Island: the ratings of {len(names):,} fighters",
            findings=[
                *present.about_newcomers(rated, bundled_fighters()),
                *present.about_strength(rated),
                *present.about_bounties(rated),
                present.about_best_picks(board, {row["name"]: row["nash_weight"] for row in rows}),
                present.about_outclassed(rated, betters),
                present.about_cycles(rated, rings.count, clearest),
                described(board.corners),
            ],
            summaries=[_summary(board, rows, self.whole_tables), _tier_list(rated)],
            charts=[ratings_chart(rated), *([bounty_chart(rated)] if rated.can_judge else [])],
            assumed=assumptions(variant, board.corners),
        )

    def how_far_it_holds(self, result: Result, others: Mapping[str, Standings], variant: Variant) -> str:
        rows = result.keys["ratings"]
        rated = {stand_in: Rated(variant, board) for stand_in, board in others.items()}
        ours, theirs = (
            {row["name"]: row["mean_score"] for row in rows},
            {name: each.score for name, each in rated.items()},
        )
        return f"{strongest_under(ours, theirs)} {present.about_changes(rows, rated)}"


def _rows(rated: Rated) -> list[Row]:
    nash = nash_average(rated.table)
    places = {name: place for place, name in enumerate(rated.board.names)}
    return [
        {
            "name": name,
            "rating": rated.rating[name],
            "tier": rated.tier(name),
            "mean_win_rate": rated.board.strength[name],
            "mean_score": rated.score[name],
            "nash_weight": nash.weights[places[name]],
            "nash_score": nash.scores[places[name]],
            "initiative": rated.initiative[name],
            "rating_above_line": rated.excess[name],
            "bounty": rated.bounty[name],
            "assumed": name in rated.board.assumed,
        }
        for name in rated.ranking
    ]


def _summary(board: Standings, rows: Sequence[Row], whole: bool) -> Table:
    places, cut = top_and_bottom(rows, whole)
    lines: list[dict[str, Entry]] = [
        {
            "Rank": rank,
            "Fighter": board.marked(row["name"]),
            "Rating": format(row["rating"], ".0"),
            "Wins against all": row["mean_win_rate"],
            "Against best picks": row["nash_score"],
            "Bounty": row["bounty"],
        }
        for rank, row in places
    ]
    draws = " A draw counts half, except under wins." * bool(board.drawn_pairs)
    marks = f" {MARK} has assumed figures." * bool(board.assumed)
    return Table("Ratings", lines, f"{SCALE}{draws}{marks} {cut}".strip())


def _tier_list(rated: Rated) -> Table:
    tiers: dict[str, list[str]] = {}
    for name in rated.ranking:
        tiers.setdefault(rated.tier(name), []).append(name)
    *floors, (last, _) = TIERS.items()
    note = f"{listed(f'{tier} starts at {floor}' for tier, floor in floors)}; {last} is the rest."
    note += " Two letters mean too close to call." * any(len(each) > 1 for each in rated.tiers.values())
    rows = [{"Tier": tier, "Fighters": listed(names, most=_MOST_IN_A_TIER)} for tier, names in tiers.items()]
    return Table("Tiers", rows, note)


def _pattern_tables(rated: Rated, betters: Mapping[str, Sequence[str]], rings: Sequence[Sequence[str]]) -> list[Table]:
    wins, initiative = rated.board.wins, rated.initiative
    outclassed: list[Row] = [
        {"fighter": name, "initiative": initiative[name], "outclassed_by": other, "their_initiative": initiative[other]}
        for name in rated.ranking
        for other in betters[name]
    ]
    circles: list[Row] = [
        {"first": a, "second": b, "third": c}
        | {"first_beats_second": wins[a, b], "second_beats_third": wins[b, c], "third_beats_first": wins[c, a]}
        for a, b, c in rings
    ]
    return [table for table in (Table("island-outclassed", outclassed), Table("island-cycles", circles)) if table.rows]
