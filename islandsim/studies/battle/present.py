"""The findings, tables and charts of Battle Crews."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from islandsim.content.box.components import Crew
from islandsim.content.game_packing import Players
from islandsim.studies.whole_game import Case, flat
from simcore.result import Bars, Chart, Entry, Heatmap, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, verdict
from simcore.words import counted, listed

SOURCE_WORDS = {
    "fights": "fights",
    "missions": "missions",
    "tokens": "tokens",
    "flags": "flags",
    "colosseum": "the Colosseum",
    "events": "events",
    "stolen": "stealing",
}
_SIDES = {1: "above", -1: "below"}
_NAMED = 4  # crews on one side of a fair share; of more, only the two ends


@dataclass(frozen=True)
class BattleAnswer:
    cases: Sequence[Case]
    headline: Case
    crews: Mapping[str, Crew]
    playing: Players
    who_plays: str
    extent: str

    def result(self) -> Result:
        main, playtest = self.headline, self._playtest()
        findings = [
            self._one_player(),
            f"{self._who_wins()} {playtests.sentence(playtest)}".strip(),
            self._in_every_case(),
            self._points(),
            self._playing_first(),
            self._half_time(),
        ]
        return Result(
            f"Battle Crews: {self.who_plays}",
            answer=list(filter(None, findings)),
            summaries=[self._summary(), self._summary_of_cases()],
            tables=list(self._tables()),
            charts=list(self._charts()),
            keys={
                **{key: main[key] for key in ("players", "rounds", "games", "crews")},
                "playtest": playtest,
                "cells": self.cases,
            },
        )

    @property
    def _fair(self) -> float:
        return 1 / int(self.headline["players"])

    @cached_property
    def _ranking(self) -> list[Case]:
        """The crews of the headline case, the strongest first. In a very short run, some never played."""
        return sorted(self.headline["crews"], key=lambda crew: -crew["win_rate"].value if crew["games"] else math.inf)

    def _side(self, crew: Case) -> int:
        return verdict(crew["win_rate"], self._fair, among=len(self._ranking)).side

    def _one_player(self) -> str:
        if not (wins := self.headline.get("own_win_rate")):
            return ""
        side = verdict(wins, self._fair, among=1).side
        standing = f"clearly {_SIDES[side]}" if side else "not clearly away from"
        return (
            f"With {_told(self.headline)}, the one {self.playing.policy} player wins {wins} of games against "
            f"{self.playing.rivals} rivals: {standing} a fair share, {self._fair:.1%}."
        )

    def _who_wins(self) -> str:
        sentences = [f"With {_told(self.headline)}, a fair share of the wins is {self._fair:.1%}."]
        for side, crews in ((1, self._ranking), (-1, self._ranking[::-1])):
            if off := [f"{crew['name']} {crew['win_rate']}" for crew in crews if self._side(crew) == side]:
                who = listed(off) if len(off) <= _NAMED else f"{len(off)} crews, from {off[0]} to {off[-1]}"
                sentences.append(f"Clearly {_SIDES[side]} it: {who}.")
        return " ".join(sentences if sentences[1:] else [*sentences, "No crew is clearly away from it."])

    def _playtest(self) -> playtests.Plan:
        """For the crew that is furthest from a fair share, if any is clearly away from it."""
        if not (off := list(filter(self._side, self._ranking))):
            return None
        crew = max(off, key=lambda crew: abs(crew["win_rate"].value - self._fair))
        finding = f"{crew['name']} wins {'more' if self._side(crew) > 0 else 'less'} than a fair share"
        planned = playtests.games_to_notice_rate(crew["win_rate"].value, self._fair)
        always = len(self._ranking) == self.headline["players"]
        return playtests.plan(planned, finding if always else f"{finding}, if it plays in each")

    def _in_every_case(self) -> str:
        if len(self.cases) == 1:
            return ""
        among = len(self.cases) * len(self._ranking)
        sides = {
            crew["name"]: {verdict(_entry(case, crew)["win_ratio"], 1, among=among).side for case in self.cases}
            for crew in self._ranking
        }
        clauses = [
            f"{listed(names)} {'stay' if names[1:] else 'stays'} clearly {word} a fair share"
            for side, word in _SIDES.items()
            if (names := [name for name, seen in sides.items() if seen == {side}])
        ]
        if not clauses:
            return f"No crew stays clearly above a fair share, or clearly below it, in {self._all_mixes}."
        return f"In {self._all_mixes}, {'; '.join(clauses)}."

    @property
    def _all_mixes(self) -> str:
        return f"{f'all {len(self.cases)}' if self.cases[2:] else 'both'} mixes of players and rounds"

    def _points(self) -> str:
        main, best = self.headline, self._ranking[0]
        sources = sorted(main["points_from"].items(), key=lambda item: -item[1].value)
        parts = listed(f"{points} from {SOURCE_WORDS[source]}" for source, points in sources if points.value)
        sentence = f"An average crew scores {main['mean_points']} points{': ' if parts else ''}{parts}."
        if self._side(best) <= 0:
            return sentence
        gains = {source: best["points_from"][source].value - mean.value for source, mean in sources}
        source = max(gains, key=gains.__getitem__)
        return (
            f"{sentence} {best['name']} scores {best['points']}, and is furthest ahead of the average in points "
            f"from {SOURCE_WORDS[source]} ({best['points_from'][source]})."
        )

    def _playing_first(self) -> str:
        first, *_, last = seats = self.headline["seat_win_rates"]
        words = {1: "is an edge", -1: "is a handicap", 0: "makes no clear difference"}
        sentence = (
            f"Playing first {words[verdict(first, self._fair, among=len(seats)).side]}: "
            f"the first player wins {first} of games, and the last {last}."
        )
        among = max(len(seats), len(self.cases))  # or a case could be clear here that was not so above
        sides = [verdict(case["seat_win_rates"][0], 1 / case["players"], among=among).side for case in self.cases]
        counts = [f"{_SIDES[side]} a fair share in {sides.count(side)}" for side in _SIDES if side in sides]
        if self.cases[1:] and counts:
            where = f"{listed(counts)} of the {len(sides)} mixes of players and rounds"
            if len(set(sides)) == 1:
                where = f"{_SIDES[sides[0]]} a fair share in {self._all_mixes}"
            sentence += f" The first player is clearly {where}."
        return sentence

    def _half_time(self) -> str:
        wins, rounds = self.headline["half_time_leader_wins"], self.headline["rounds"]
        if math.isnan(wins.value):
            return "In none of these games did one crew lead alone at half-time."
        return f"A crew that leads alone at half-time, after round {(rounds + 1) // 2}, goes on to win {wins} of games."

    def _summary(self) -> Table:
        rows: list[dict[str, Entry]] = []
        for entry in self._ranking:
            crew, side = self.crews[entry["name"]], self._side(entry)
            rows.append(
                {
                    "Crew": crew.name,
                    "Wins": entry["win_rate"],
                    "Fair share": _SIDES.get(side, "not clear"),
                    "Points": entry["points"],
                    **({"Copies": f"{crew.copies} of {crew.size}"} if crew.copies else {}),
                }
            )
        note = "Of the games that the crew played."
        if any("Copies" in row for row in rows):
            note += " Copies of a crew's weakest character stand in for cards that are not known."
        return Table(f"The crews, with {_told(self.headline)}", rows, note)

    def _summary_of_cases(self) -> Table:
        rows = [
            {
                "Players": case["players"],
                "Rounds": case["rounds"],
                "Points": case["mean_points"],
                "First wins": case["seat_win_rates"][0],
                "Last wins": case["seat_win_rates"][-1],
                "Half-time leader wins": case["half_time_leader_wins"],
            }
            for case in self.cases
        ]
        return Table("By players and rounds", rows if rows[1:] else [])

    def _tables(self) -> Iterator[Table]:
        crews, seats = [], []
        for case in self.cases:
            where = {"players": case["players"], "rounds": case["rounds"]}
            crews += [where | flat(crew) for crew in case["crews"]]
            seats += [where | {"seat": seat, "win_rate": wins} for seat, wins in enumerate(case["seat_win_rates"], 1)]
        yield Table("island-crews", crews)
        yield Table("island-crews-cases", [flat(case) for case in self.cases])
        yield Table("island-crews-seats", seats)

    def _charts(self) -> Iterator[Chart]:
        main, ranking = self.headline, [crew for crew in self._ranking if crew["games"]]
        names, columns = [crew["name"] for crew in ranking], [_short(case) for case in self.cases]
        basis = f"Battle Crews, {self.who_plays}; {self.extent}. Crews are drawn and seated anew for each game."
        of_main = f"Battle Crews with {_told(main)}, {self.who_plays}; {counted(main['games'], 'game')}."

        def by_case(figure: Callable[[Case], Estimate]) -> list[list[Estimate | None]]:
            return [[_known(figure(_entry(case, crew))) for case in self.cases] for crew in ranking]

        yield Bars(
            name="island-crews-wins",
            title="Which crew wins",
            caption=f"Of the games that each crew played; tied winners share. {of_main} Whiskers are 95% intervals.",
            x_title="Share of its games won",
            labels=names,
            values=[crew["win_rate"] for crew in ranking],
            reference=(self._fair, "fair share"),
        )
        yield Heatmap(
            name="island-crews-fair-shares",
            title="Each crew's wins, by players and rounds",
            caption=f"1 is a fair share of the wins, and 2 is twice as many. {basis}",
            x_title="Players × rounds",
            rows=names,
            columns=columns,
            values=by_case(lambda crew: crew["win_ratio"]),
            scale_title="Wins in fair shares",
            centre=1.0,
            decimals=2,
        )
        yield Heatmap(
            name="island-crews-points",
            title="Each crew's points, by players and rounds",
            caption=f"The average at the end of a game. {basis}",
            x_title="Players × rounds",
            rows=names,
            columns=columns,
            values=by_case(lambda crew: crew["points"]),
            scale_title="Points",
        )
        sources = [source for source in SOURCE_WORDS if any(crew["points_from"][source].value for crew in ranking)]
        if sources:
            yield Heatmap(
                name="island-crews-sources",
                title="Where the points come from",
                caption=f"The average of a game. A source that gave no points is left out. {of_main}",
                rows=names,
                columns=[source.capitalize() for source in sources],
                values=[[crew["points_from"][source] for source in sources] for crew in ranking],
                scale_title="Points",
                decimals=1,
            )
        most = max(case["players"] for case in self.cases)
        yield Heatmap(
            name="island-crews-seats",
            title="The edge of each place in the turn order",
            caption=f"Seat 1 plays first. 1 is a fair share of the wins. {basis}",
            x_title="Players × rounds",
            rows=[f"Seat {seat + 1}" for seat in range(most)],
            columns=columns,
            values=[[_seat_in_fair_shares(case, seat) for case in self.cases] for seat in range(most)],
            scale_title="Wins in fair shares",
            centre=1.0,
            decimals=2,
        )
        if led := [case for case in self.cases if _known(case["half_time_leader_wins"])]:
            yield Bars(
                name="island-crews-leader",
                title="How often the half-time leader wins",
                caption=f"Of the games in which one crew led alone. {basis} Whiskers are 95% intervals.",
                x_title="Share of those games won",
                labels=[_told(case) for case in led],
                values=[case["half_time_leader_wins"] for case in led],
            )


def _told(case: Case) -> str:
    return f"{case['players']} players and {counted(case['rounds'], 'round')}"


def _short(case: Case) -> str:
    return f"{case['players']}×{case['rounds']}"


def _entry(case: Case, crew: Case) -> Case:
    """That crew's figures in another case."""
    crews: Sequence[Case] = case["crews"]
    return next(each for each in crews if each["name"] == crew["name"])


def _known(figure: Estimate) -> Estimate | None:
    return None if math.isnan(figure.value) else figure


def _seat_in_fair_shares(case: Case, seat: int) -> Estimate | None:
    wins: Sequence[Estimate] = case["seat_win_rates"]
    return wins[seat].scaled(len(wins)) if seat < len(wins) else None
