"""At this table, who wins, how long does it take, and how does it end?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bentosim.bots.player import Player
from bentosim.kernel.state import Outcome
from bentosim.rules import MAX_POINTS
from bentosim.setup.pirates import spoken
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant, tracker_setting
from bentosim.studies.measures import (
    GAME_METRICS,
    doubts_of,
    endings,
    game_gauges,
    gauge,
    lengths,
    percent,
    played_by,
    usual_lengths,
    win_gauges,
    win_ratio,
)
from bentosim.training.trainer import Trainer
from simcore.result import Bars, Chart, Entry, Line, Lines, NextStep, Result, Table
from simcore.run.budget import Budget
from simcore.run.tally import GAMES, WHOLE_WIN, Metric, Setup, rate
from simcore.stats import intervals, playtests
from simcore.stats.estimates import Estimate, verdict
from simcore.stats.samples import Cell, Sample
from simcore.study import Facts, Gauge, Study
from simcore.words import counted, listed


class Seat(NamedTuple):
    number: int  # from the Captain, who is 0
    character: str | None  # None if drawn anew for each game
    bot: str
    wins: Estimate
    score: Estimate
    side: int  # 1 if it clearly wins more than a fair share, -1 if less, with a Bonferroni correction over the seats


@dataclass(frozen=True, kw_only=True)
class RunFacts(Facts[Variant]):
    seats: Sequence[Seat]

    @property
    def fair(self) -> float:
        return 1 / len(self.seats)

    @property
    def is_rough(self) -> bool:
        """Whether luck could hide a seat that wins a quarter more often than is fair."""
        return any(seat.wins.margin > self.fair / 4 for seat in self.seats)

    @property
    def furthest(self) -> Seat | None:
        """The seat furthest from a fair share, of those that are clearly away from it."""
        off = (seat for seat in self.seats if seat.side)
        return max(off, key=lambda seat: abs(seat.wins.value - self.fair), default=None)


@dataclass(frozen=True)
class Run(Study[Variant]):
    """One seating, played many times. It measures each seat's wins and score, and the game's length and ending."""

    seating: Seating
    trainer: Trainer = field(default_factory=Trainer)

    command = "bento run"
    default_games = 50_000

    def options(self) -> dict[str, Any]:
        return self.seating.as_json() | self.trainer.as_json(self.seating.seated)

    @property
    def playing(self) -> Sequence[Player]:
        return self.seating.seated

    def cells(self, variant: Variant) -> list[Cell]:
        metrics = list(GAME_METRICS)
        for seat, who in enumerate(self._metric_names):
            metrics.append(rate(f"win_rate.{who}", Outcome.column("wins", seat), unit=WHOLE_WIN))
            metrics.append(win_ratio(who, Outcome.column("wins", seat), GAMES, self.seating.players))
            # The floor must hold for every variant that is played beside this one, whatever its bonus points.
            metrics.append(Metric(f"score.{who}", Outcome.column("scores", seat), least=-MAX_POINTS))
        self._seated(variant)  # so that any training is done before the run
        return [Cell({"players": self.seating.players}, self.seating.luck, tuple(metrics), (lengths(variant),))]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return self._seated(variant).setup(variant)

    def _seated(self, variant: Variant) -> Seating:
        return self.trainer.seated(self.seating, variant)

    def gauges(self, variant: Variant) -> list[Gauge]:
        bots = set(self.seating.bots)
        labels = {"players": self.seating.players, **({"bot": bots.pop()} if len(bots) == 1 else {})}
        gauges = list(game_gauges(0, labels))
        for seat, who in enumerate(self._metric_names):
            called = spoken(who) if self.seating.characters else f"Seat {seat}"
            gauges += win_gauges(0, labels, who, called)
            gauges.append(gauge(0, labels, ("score", who), f"{called}'s score", is_detail=True))
        return gauges

    def caveats(self, variant: Variant) -> list[str]:
        return [self._caveat(), *self.trainer.caveats(self.seating.seated, variant, [self.seating.players])]

    def doubts(self, variant: Variant, gauges: Sequence[Gauge]) -> list[str]:
        return doubts_of(self.trainer, self.playing, variant, gauges)

    def measure(self, variant: Variant, budget: Budget) -> RunFacts:
        played = super().measure(variant, budget)
        (sample,), players = played.samples, self.seating.players
        seats = []
        for number, (who, bot) in enumerate(zip(self._metric_names, self.seating.bots, strict=True)):
            wins = sample[f"win_rate.{who}"]
            side = verdict(wins, 1 / players, among=players).side
            seats.append(
                Seat(number, who if self.seating.characters else None, bot, wins, sample[f"score.{who}"], side)
            )
        return RunFacts(**vars(played), seats=seats)

    def present(self, facts: RunFacts) -> Result:
        (sample,), variant = facts.samples, facts.variant
        seats = [
            {
                "seat": each.number,
                "character": each.character,
                "bot": each.bot,
                "win_rate": each.wins,
                "score": each.score,
            }
            for each in facts.seats
        ]
        shortest, longest = usual_lengths(sample)
        game: dict[str, Any] = {"games": sample.games, "rounds": sample["rounds"], "attacks": sample["attacks"]}
        game |= {"rounds_p10": shortest, "rounds_p90": longest}
        ends = {f"ended_by_{ending}": estimate for ending, estimate in endings(sample).items()}
        playtest = self._playtest(facts)
        who_played, *caveats = self.caveats(variant)
        doubts = [*_stalls(facts), *caveats, who_played]
        return Result(
            title=f"Bento Panic: {self._setting(variant)}",
            answer=[self._who_wins(facts), _how_long(sample), _how_it_ends(sample)],
            table=_seats_table(facts),
            doubts=doubts[:2],
            next_step=NextStep("replay"),
            details=[*doubts[2:], *filter(None, [playtests.sentence(playtest)])],
            tables=[Table("seats", seats), Table("game", [game | ends])],
            charts=[self._wins_chart(facts), self._length_chart(sample, variant)],
            keys={**game, "ended_by": endings(sample), "seats": seats, "playtest": playtest},
        )

    @property
    def _metric_names(self) -> Sequence[str]:
        return self.seating.characters or [f"seat{seat}" for seat in range(self.seating.players)]

    def _setting(self, variant: Variant) -> str:
        players = self.seating.players
        tracker = variant.number(tracker_setting(players))
        specials = "" if variant.number("specials") else ", no SPECIALs"
        return f"{players} players, {played_by(self.seating.bots)}, tracker at {tracker}{specials}"

    def _label(self, seat: Seat) -> str:
        who = spoken(seat.character) if seat.character else f"Seat {seat.number}"
        return f"{who} ({seat.bot})" if len(set(self.seating.bots)) > 1 else who

    def _who_wins(self, facts: RunFacts) -> str:
        clauses = []
        for side, way in ((1, "too often"), (-1, "too seldom")):
            if some := sorted((seat for seat in facts.seats if seat.side == side), key=lambda s: -side * s.wins.value):
                clauses.append(f"{listed(map(self._label, some))} {'win' if some[1:] else 'wins'} {way}")
        if clauses:
            return f"{'; '.join(clauses)}."
        if facts.is_rough:
            return "Too few games were played to say whether every seat is fair."
        return "No seat clearly wins more or less often than is fair."

    def _playtest(self, facts: RunFacts) -> playtests.Plan:
        if not (seat := facts.furthest):
            return None
        finding = f"{self._label(seat)} wins {'more' if seat.side > 0 else 'less'} than a fair share"
        return playtests.plan(playtests.games_to_notice_rate(seat.wins.value, facts.fair), finding)

    def _caveat(self) -> str:
        drawn = "" if self.seating.characters else " Characters were drawn and seated anew for each game."
        return f"These are games between {played_by(self.seating.bots)}; other players may fare otherwise.{drawn}"

    def _wins_chart(self, facts: RunFacts) -> Chart:
        return Bars(
            name="wins",
            title="Who wins at this table",
            caption=f"{self._setting(facts.variant)}; {self.extent(facts.samples)}. Seats run from the Captain to the "
            "left. Tied winners share the win. The thin lines show how far luck could move each bar.",
            x_title="Games won",
            labels=[self._label(seat) for seat in facts.seats],
            values=[seat.wins for seat in facts.seats],
            reference=(facts.fair, "fair"),
        )

    def _length_chart(self, sample: Sample, variant: Variant) -> Chart:
        counts = sample.counts("rounds")
        seen = [rounds for rounds, games in enumerate(counts) if games]
        rounds = range(seen[0], seen[-1] + 1)
        return Lines(
            name="length",
            title="How long a game lasts",
            caption=f"{self._setting(variant)}; {self.extent([sample])}. The band shows how far luck could move it.",
            x_title="Rounds",
            y_title="Share of the games",
            lines=[Line("Games", rounds, [intervals.share(counts[each], sample.games) for each in rounds])],
        )


def _how_long(sample: Sample) -> str:
    shortest, longest = usual_lengths(sample)
    usual = " to ".join(dict.fromkeys((str(shortest.value), str(longest.value))))
    return f"The average game lasts {sample['rounds'].brief(0)} rounds, and most last {usual}."


def _how_it_ends(sample: Sample) -> str:
    return f"The bag runs out in {sample['ended_by.bag'].brief()} of games."


def _stalls(facts: RunFacts) -> Iterator[str]:
    if (stalled := facts.samples[0]["ended_by.stalled"]).value:
        limit = counted(facts.variant.number("stall_rounds"), "round")
        yield f"{stalled.brief()} of games were stopped unfinished after {limit}, so they really last longer."


def _seats_table(facts: RunFacts) -> Table:
    rows: list[dict[str, Entry]] = [
        {
            "Seat": f"{seat.number} (Captain)" if seat.number == 0 else str(seat.number),
            "Character": spoken(seat.character or "any"),
            "Bot": seat.bot,
            "Wins": seat.wins,
            "Score": seat.score.brief(0),
        }
        for seat in facts.seats
    ]
    return Table(f"Wins, from the Captain to the left ({percent(facts.fair)} is fair)", rows)
