"""One bot's part of the tracker study: its choice of start values, its tables and its charts."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import endings, played_by, usual_lengths
from bentosim.studies.tracker_choice import Candidate, Choice, choose, distance
from simcore.charts import Chart, Heatmap, Line, Lines
from simcore.result import Entry, Table
from simcore.samples import Sample
from simcore.words import listed

MAX_BAG = 0.05  # of games that may end on an empty bag, which cuts everyone's last meal


@dataclass(frozen=True)
class Grid:
    """One bot's games, by player count and start value."""

    players: Sequence[int]
    starts: Sequence[int]
    basis: str  # how many games, and of which characters
    bot: str
    samples: Mapping[tuple[int, int], Sample]

    def printed(self, players: int) -> Sample:
        return self.samples[players, RULEBOOK_TRACKER[players]]

    @property
    def aim(self) -> float:
        played = [table for table in RULEBOOK_TRACKER.items() if table in self.samples]
        return statistics.median(self.samples[table]["rounds"].value for table in played)

    def choice(self, players: int) -> Choice:
        samples = {start: self.samples[players, start] for start in (*self.starts, RULEBOOK_TRACKER[players])}
        candidates = {
            start: Candidate(distance(sample["rounds"], self.aim), sample["ended_by.luffy"].complement())
            for start, sample in samples.items()
        }
        return choose(candidates, MAX_BAG)

    def cells(self) -> Iterator[dict[str, Any]]:
        for players in self.players:
            for start in self.starts:
                sample = self.samples[players, start]
                shortest, longest = usual_lengths(sample)
                yield {
                    **sample.cell.labels,
                    "is_rulebook": start == RULEBOOK_TRACKER[players],
                    "games": sample.games,
                    "rounds": sample["rounds"],
                    "rounds_p10": shortest,
                    "rounds_p90": longest,
                    "ended_by": endings(sample),
                }

    def recommended(self) -> Iterator[dict[str, Any]]:
        for players in self.players:
            choice = self.choice(players)
            board = {"players": players, "bot": self.bot, "tracker": choice.start}
            yield board | {"rulebook": RULEBOOK_TRACKER[players], "met": choice.seldom_cut_short}

    def findings(self) -> Iterator[str]:
        bots = played_by([self.bot])
        choices = {players: self.choice(players) for players in self.players}
        moves = [
            f"{choice.start} with {players} players (not {RULEBOOK_TRACKER[players]})"
            for players, choice in choices.items()
            if choice.start != RULEBOOK_TRACKER[players]
        ]
        advice = f"start the tracker at {listed(moves)}" if moves else "no start tried beats the rulebook's"
        yield f"For games of about {self.aim:.0f} rounds among {bots}, {advice}."
        if unmet := [players for players, choice in choices.items() if not choice.seldom_cut_short]:
            yield (
                f"Among {bots} with {listed(unmet, 'or')} players, an empty bag or a stall ends more than "
                f"{MAX_BAG:.0%} of games at every start tried; the one shown is the least bad."
            )
        if close := [players for players, choice in choices.items() if choice.rivals]:
            calls = (f"{listed([choices[n].start, *choices[n].rivals], 'or')} with {n} players" for n in close)
            yield f"Too close to call among {bots}, without more games: {'; '.join(calls)}."
        yield from self.warnings(bots)

    def warnings(self, bots: str) -> Iterator[str]:
        bags = {players: self.printed(players)["ended_by.bag"] for players in self.players}
        often = {players: rate for players, rate in bags.items() if rate.widened(len(bags)).low > MAX_BAG}
        if often:
            rates = listed(f"{rate} of games with {players} players" for players, rate in often.items())
            yield f"Among {bots} and with the rulebook's tracker, the bag runs out in {rates}."
        (players, start), worst = max(self.samples.items(), key=lambda each: each[1]["ended_by.stalled"].value)
        if worst["ended_by.stalled"].value:
            yield (
                f"Some games among {bots} were stopped as stalled, so their true length is greater: as many as "
                f"{worst['ended_by.stalled']}, with {players} players and a start of {start}."
            )

    def choices(self) -> Table:
        rows = []
        for players in self.players:
            row: dict[str, Entry] = {"Players": players}
            for heading, start in (("Rulebook", RULEBOOK_TRACKER[players]), ("Best", self.choice(players).start)):
                sample = self.samples[players, start]
                shortest, longest = usual_lengths(sample)
                gap = "" if heading == "Best" else " "  # headings must differ
                row[heading] = start
                row[f"Rounds{gap}"] = sample["rounds"]
                if gap:
                    row["Spread"] = f"{shortest.value}-{longest.value}"
                row[f"Empty bag{gap}"] = sample["ended_by.bag"]
            rows.append(row)
        note = (
            f"Spread: eight games in ten last so long. Best: nearest to {self.aim:.1f} rounds, the median length at "
            f"the rulebook's starts, while an empty bag or a stall ends {MAX_BAG:.0%} of games at most."
        )
        return Table(f"Start values for {played_by([self.bot])}", rows, note)

    def mean_lengths(self) -> Table:
        rows = [
            {"Start": start}
            | {
                f"{players} pl.": self.samples[players, start]["rounds"].brief()
                + ("*" if start == RULEBOOK_TRACKER[players] else " ")
                for players in self.players
            }
            for start in self.starts
        ]
        note = f"{self.marking('starred')}Each is good to ±{self.widest('rounds'):.2f} or better."
        return Table(f"Rounds in a game of {played_by([self.bot])}", rows, note)

    def marking(self, how: str) -> str:
        shown = any(RULEBOOK_TRACKER[players] in self.starts for players in self.players)
        return f"The rulebook's choice is {how}. " if shown else ""

    def widest(self, metric: str) -> float:
        return max(sample[metric].margin for sample in self.samples.values())

    def charts(self) -> Iterator[Chart]:
        yield self.heatmap("rounds", "length", "How long a game lasts", "Rounds on average")
        yield self.heatmap("ended_by.bag", "empty-bag", "How often the bag runs out", "Games ended by an empty bag")
        yield Lines(
            name=f"tracker-spread-{self.bot}",
            title=f"How much the length varies, among {played_by([self.bot])}",
            caption=f"The line is the average, and eight games in ten fall in the band. "
            f"{self.marking('ringed')}{self.basis}",
            x_title="Luffy Tracker start",
            y_title="Rounds",
            lines=[self.line(players) for players in self.players],
            apart=True,
        )

    def heatmap(self, metric: str, name: str, title: str, scale: str) -> Chart:
        counts, starts = self.players, list(self.starts)
        is_rate = metric != "rounds"
        margin = f"{100 * self.widest(metric):.1f} points" if is_rate else f"{self.widest(metric):.2f} rounds"
        return Heatmap(
            name=f"tracker-{name}-{self.bot}",
            title=f"{title}, among {played_by([self.bot])}",
            caption=f"{self.marking('outlined')}Each figure is good to ±{margin} or better. {self.basis}",
            x_title="Luffy Tracker start",
            y_title="Players",
            rows=[str(players) for players in counts],
            columns=[str(start) for start in starts],
            values=[[self.samples[players, start][metric] for start in starts] for players in counts],
            scale_title=scale,
            outlined=[
                (row, starts.index(RULEBOOK_TRACKER[players]))
                for row, players in enumerate(counts)
                if RULEBOOK_TRACKER[players] in starts
            ],
            decimals=0 if is_rate else 1,
        )

    def line(self, players: int) -> Line:
        samples = [self.samples[players, start] for start in self.starts]
        return Line(
            f"{players} players",
            self.starts,
            [sample["rounds"] for sample in samples],
            band=[(shortest.value, longest.value) for shortest, longest in map(usual_lengths, samples)],
            ringed=[RULEBOOK_TRACKER[players]],
        )
