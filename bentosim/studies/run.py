"""At this table, who wins, how long does it take, and how does it end?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bentosim.kernel.state import Outcome
from bentosim.rules import MAX_POINTS
from bentosim.setup.pirates import spoken
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant, tracker_setting
from bentosim.studies.measures import (
    GAME_METRICS,
    endings,
    game_gauges,
    gauge,
    lengths,
    played_by,
    usual_lengths,
    win_gauges,
    win_ratio,
)
from bentosim.training import Trainer
from simcore.result import Bars, Chart, Line, Lines, Result, Table
from simcore.run.tally import GAMES, WHOLE_WIN, Metric, Setup, rate
from simcore.stats import intervals, playtests
from simcore.stats.estimates import verdict
from simcore.stats.samples import Cell, Sample
from simcore.study import Gauge, Study
from simcore.words import counted, listed


@dataclass(frozen=True)
class Run(Study[Variant]):
    """One seating, played many times. It measures each seat's wins and score, and the game's length and ending."""

    seating: Seating
    trainer: Trainer = field(default_factory=Trainer)

    command = "bento run"
    default_games = 200_000

    def options(self) -> dict[str, Any]:
        return self.seating.as_json() | self.trainer.as_json(self.seating.seated)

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
        return [self._caveat(), *self.trainer.caveats(self.seating.seated, variant)]

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        (sample,) = samples
        seats = self._seats(sample)
        shortest, longest = usual_lengths(sample)
        game: dict[str, Any] = {"games": sample.games, "rounds": sample["rounds"], "attacks": sample["attacks"]}
        spread = {"rounds_p10": shortest, "rounds_p90": longest}
        ends = {f"ended_by_{ending}": estimate for ending, estimate in endings(sample).items()}
        playtest = self._playtest(seats)
        return Result(
            title=f"Bento Panic: {self._setting(variant)}",
            answer=[
                f"{self._who_wins(seats)} {playtests.sentence(playtest)}".strip(),
                _how_long(sample, variant),
                _how_it_ends(sample, variant),
                *self.caveats(variant),
            ],
            summaries=[self._summary(seats)],
            tables=[Table("seats", seats), Table("game", [game | spread | ends])],
            charts=[self._wins_chart(seats, sample, variant), self._length_chart(sample, variant)],
            keys={**game, **spread, "ended_by": endings(sample), "seats": seats, "playtest": playtest},
        )

    @property
    def _metric_names(self) -> Sequence[str]:
        return self.seating.characters or [f"seat{seat}" for seat in range(self.seating.players)]

    def _seats(self, sample: Sample) -> list[dict[str, Any]]:
        return [
            {
                "seat": seat,
                "character": who if self.seating.characters else None,
                "bot": bot,
                "win_rate": sample[f"win_rate.{who}"],
                "score": sample[f"score.{who}"],
            }
            for seat, (who, bot) in enumerate(zip(self._metric_names, self.seating.bots, strict=True))
        ]

    def _setting(self, variant: Variant) -> str:
        players = self.seating.players
        tracker = variant.number(tracker_setting(players))
        specials = "" if variant.number("specials") else ", no SPECIALs"
        return f"{players} players, {played_by(self.seating.bots)}, tracker at {tracker}{specials}"

    def _label(self, seat: dict[str, Any]) -> str:
        who = spoken(seat["character"]) if seat["character"] else f"Seat {seat['seat']}"
        return f"{who} ({seat['bot']})" if len(set(self.seating.bots)) > 1 else who

    def _who_wins(self, seats: list[dict[str, Any]]) -> str:
        fair = 1 / len(seats)
        ranked = sorted(seats, key=lambda seat: -seat["win_rate"].value)
        above = [seat for seat in ranked if verdict(seat["win_rate"], fair, among=len(seats)).side > 0]
        below = [seat for seat in reversed(ranked) if verdict(seat["win_rate"], fair, among=len(seats)).side < 0]
        if not above and not below:
            return f"No seat is clearly away from a fair share of the wins, {fair:.1%}."

        def told(some: list[dict[str, Any]]) -> str:
            return listed(f"{self._label(seat)} {seat['win_rate']}" for seat in some)

        sides = [f"{side}: {told(some)}." for side, some in (("Above it", above), ("Below it", below)) if some]
        return " ".join([f"A fair share of the wins is {fair:.1%}.", *sides])

    def _playtest(self, seats: list[dict[str, Any]]) -> playtests.Plan:
        """For the seat that is furthest from a fair share, if any is clearly away from it."""
        fair = 1 / len(seats)
        off = [seat for seat in seats if verdict(seat["win_rate"], fair, among=len(seats)).side]
        if not off:
            return None
        seat = max(off, key=lambda seat: abs(seat["win_rate"].value - fair))
        rate = seat["win_rate"].value
        finding = f"{self._label(seat)} wins {'more' if rate > fair else 'less'} than a fair share"
        return playtests.plan(playtests.games_to_notice_rate(rate, fair), finding)

    def _caveat(self) -> str:
        drawn = "" if self.seating.characters else " Characters were drawn and seated anew for each game."
        return f"These are games between {played_by(self.seating.bots)}; other players may fare otherwise.{drawn}"

    def _summary(self, seats: list[dict[str, Any]]) -> Table:
        rows = [
            {
                "Seat": f"{seat['seat']} (Captain)" if seat["seat"] == 0 else str(seat["seat"]),
                "Character": spoken(seat["character"] or "any"),
                "Bot": seat["bot"],
                "Wins": seat["win_rate"],
                "Score": seat["score"],
            }
            for seat in seats
        ]
        return Table("Seats, from the Captain to the left", rows)

    def _wins_chart(self, seats: list[dict[str, Any]], sample: Sample, variant: Variant) -> Chart:
        return Bars(
            name="wins",
            title="Who wins at this table",
            caption=f"{self._setting(variant)}; {self.extent([sample])}. Seats run from the Captain to the left. "
            "Tied winners share the win. Whiskers are 95% intervals.",
            x_title="Share of the wins",
            labels=[self._label(seat) for seat in seats],
            values=[seat["win_rate"] for seat in seats],
            reference=(1 / len(seats), "fair share"),
        )

    def _length_chart(self, sample: Sample, variant: Variant) -> Chart:
        counts = sample.counts("rounds")
        seen = [rounds for rounds, games in enumerate(counts) if games]
        rounds = range(seen[0], seen[-1] + 1)
        return Lines(
            name="length",
            title="How long a game lasts",
            caption=f"{self._setting(variant)}; {self.extent([sample])}. The band is the 95% interval.",
            x_title="Rounds",
            y_title="Share of the games",
            lines=[Line("Games", rounds, [intervals.share(counts[each], sample.games) for each in rounds])],
        )


def _how_long(sample: Sample, variant: Variant) -> str:
    shortest, longest = usual_lengths(sample)
    is_capped = longest.value == variant.number("stall_rounds") and sample["ended_by.stalled"].value > 0
    return (
        f"A game lasts {sample['rounds']} rounds on average; "
        f"eight games in ten last from {shortest.value} to {longest.value}"
        f"{', where a game is stopped as stalled' if is_capped else ''}."
    )


def _how_it_ends(sample: Sample, variant: Variant) -> str:
    ends = endings(sample)
    sentence = f"Luffy's last attack ends {ends['luffy']} of games, and an empty bag {ends['bag']}."
    if ends["stalled"].value:
        limit = counted(variant.number("stall_rounds"), "round")
        sentence += f" {ends['stalled']} stall: they were still going after {limit}."
    return sentence
