"""What every study of Bento Panic measures, and how it speaks of it.

Tables whose games keep a ledger.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bentosim.bots.catalogue import DEFAULT_BOT
from bentosim.kernel.ledger import WatchedGame, WatchedOutcome, play_watched_games
from bentosim.kernel.state import ENDINGS, Outcome
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from simcore.run.tally import WHOLE_WIN, Histogram, Metric, Setup, rate
from simcore.stats import intervals
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Sample
from simcore.study import Gauge
from simcore.words import listed

GAME_METRICS = (
    Metric("rounds", Outcome.column("rounds"), least=1),
    Metric("attacks", Outcome.column("attacks")),
    *(rate(f"ended_by.{ending}", Outcome.column("ended_by", place)) for place, ending in enumerate(ENDINGS)),
)

# These need games that keep a ledger.
DRAMA_METRICS = (
    rate("food_lost", WatchedOutcome.column("food_lost"), WatchedOutcome.column("food_drawn")),
    Metric("lead_changes", WatchedOutcome.column("lead_changes")),
    # Not declared a rate, or a run to a precision would wait for ever on tables that seldom reach Last Call.
    Metric(
        "last_call_leader_wins",
        WatchedOutcome.column("last_call_leader_wins"),
        WatchedOutcome.column("last_calls"),
        WHOLE_WIN,
        most=1.0,
    ),
)

_GAME_WORDS = {
    "rounds": "the game's length in rounds",
    "attacks": "the number of Luffy's attacks",
    "ended_by.luffy": "the share of games that Luffy ends",
    "ended_by.bag": "the share of games that an empty bag ends",
    "ended_by.stalled": "the share of games that stall",
}
_DETAILS = ("attacks", "ended_by.luffy")  # the other endings say as much
_STANDINGS = {DEFAULT_BOT: 1, "greedy": -1, "random": -2}  # any other bot has 0


def win_ratio(who: str, won: int, played: int, players: int) -> Metric:
    """The win rate over the fair share."""
    return Metric(f"win_ratio.{who}", won, played, WHOLE_WIN // players, most=players)


def standing_of(*bots: str) -> int:
    """How like real play a table of these bots is. The yardsticks are there to be measured against, not believed."""
    return min(_STANDINGS.get(bot, 0) for bot in bots)


def gauge(place: int, labels: Mapping[str, Any], name: tuple[str, ...], words: str, is_detail: bool = False) -> Gauge:
    """For the metric of that name in one cell."""
    standing = standing_of(labels.get("bot", ""))
    return Gauge(name, labels, words, ((place, ".".join(name)),), is_detail, standing=standing)


def game_gauges(place: int, labels: Mapping[str, Any]) -> Iterator[Gauge]:
    """Of a cell that has the `GAME_METRICS`."""
    for name, words in _GAME_WORDS.items():
        yield gauge(place, labels, tuple(name.split(".")), words, name in _DETAILS)


def win_gauges(place: int, labels: Mapping[str, Any], who: str, called: str) -> Iterator[Gauge]:
    """Of a cell that has a win rate and a win ratio for that character or seat."""
    ratio = gauge(place, labels, ("win_ratio", who), f"{called}'s wins in fair shares")
    yield replace(ratio, square=(called, ratio.where))
    yield gauge(place, labels, ("win_rate", who), f"{called}'s win rate", is_detail=True)


def lengths(variant: Variant) -> Histogram:
    return Histogram("rounds", Outcome.column("rounds"), variant.number("stall_rounds"))


def usual_lengths(sample: Sample) -> tuple[Estimate, Estimate]:
    """The 10th and 90th percentiles: eight games in ten last between the two."""
    counts = sample.counts("rounds")
    return intervals.percentile(counts, 0.1), intervals.percentile(counts, 0.9)


def endings(sample: Sample) -> dict[str, Estimate]:
    return {ending: sample[f"ended_by.{ending}"] for ending in ENDINGS}


def drama(sample: Sample) -> dict[str, Estimate]:
    """How much Luffy matters, and how open the race stays."""
    figures = {metric.name: sample[metric.name] for metric in DRAMA_METRICS}
    return figures | {"last_call_leader_wins": replace(figures["last_call_leader_wins"], is_rate=True)}


def played_by(bots: Sequence[str]) -> str:
    """Results belong to the bots as much as to the game, so each says whose they are."""
    return f"{listed(dict.fromkeys(bots))} bots"


def watched_setup(seating: Seating, variant: Variant, tracker: int | None = None) -> Setup:
    """The very games of `seating.setup`, each reported as a `WatchedOutcome`."""
    game = WatchedGame.new()
    seating.pack(game, variant, tracker)
    return Setup(play_watched_games, game, WatchedOutcome)
