"""One bot's part of the tracker study: its choice of start values, its tables and its charts."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import endings, played_by, usual_lengths
from simcore.charts import Chart, Heatmap, Line, Lines
from simcore.result import Entry, Table
from simcore.study import Sample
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

    def best(self, players: int) -> int:
        """The start nearest the aim of those that seldom empty the bag; failing any, the one that does so least."""

        def miss(start: int) -> tuple[float, float]:
            sample = self.samples[players, start]
            return max(sample["ended_by.bag"].value, MAX_BAG), abs(sample["rounds"].value - self.aim)

        return min(self.starts, key=miss)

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
            best, printed = self.best(players), RULEBOOK_TRACKER[players]
            yield {"players": players, "bot": self.bot, "tracker": best, "rulebook": printed}

    def findings(self) -> Iterator[str]:
        counts, bots = self.players, played_by([self.bot])
        by_length = sorted(counts, key=lambda players: self.printed(players)["rounds"].value)
        ends = dict.fromkeys([by_length[0], by_length[-1]])
        told = listed(f"{self.printed(players)['rounds']} rounds with {players} players" for players in ends)
        yield (
            f"Among {bots}, the rulebook's tracker gives {told}. For games of about {self.aim:.0f} rounds, the "
            f"rulebook's median, with few empty bags, the best start tried is {listed(map(self.best, counts))} "
            f"for {listed(counts)} players."
        )
        for ending, what in (("bag", "the bag runs out in"), ("stalled", "play stalls in")):
            rates = {players: self.printed(players)[f"ended_by.{ending}"] for players in counts}
            if often := [
                f"{r} of games with {n} players" for n, r in rates.items() if r.widened(len(rates)).low > MAX_BAG
            ]:
                yield f"Among {bots} and with the rulebook's tracker, {what} {listed(often)}."

    def choices(self) -> Table:
        rows = []
        for players in self.players:
            row: dict[str, Entry] = {"Players": players}
            for heading, start in (("Rulebook", RULEBOOK_TRACKER[players]), ("Best", self.best(players))):
                sample = self.samples[players, start]
                shortest, longest = usual_lengths(sample)
                gap = "" if heading == "Best" else " "  # headings must differ
                row[heading] = start
                row[f"Rounds{gap}"] = sample["rounds"]
                if gap:
                    row["Spread"] = f"{shortest.value}-{longest.value}"
                row[f"Empty bag{gap}"] = sample["ended_by.bag"]
            rows.append(row)
        return Table(f"Start values for {played_by([self.bot])}", rows, "Spread: eight games in ten last so long.")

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
        note = f"* the rulebook's choice. Each is good to ±{self.widest('rounds'):.2f} or better."
        return Table(f"Rounds in a game of {played_by([self.bot])}", rows, note)

    def widest(self, metric: str) -> float:
        return max(sample[metric].margin for sample in self.samples.values())

    def charts(self) -> Iterator[Chart]:
        yield self.heatmap("rounds", "length", "How long a game lasts", "Rounds on average")
        yield self.heatmap("ended_by.bag", "empty-bag", "How often the bag runs out", "Games ended by an empty bag")
        yield Lines(
            name=f"tracker-spread-{self.bot}",
            title=f"How much the length varies, among {played_by([self.bot])}",
            caption=f"The line is the average, and eight games in ten fall in the band. The rulebook's choice is "
            f"ringed. {self.basis}",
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
            caption=f"The rulebook's choice is outlined. Each figure is good to ±{margin} or better. {self.basis}",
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
