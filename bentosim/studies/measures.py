"""What every study of Bento Panic measures, and how it speaks of it."""

from collections.abc import Sequence
from dataclasses import replace

from bentosim.kernel.ledger import WatchedOutcome
from bentosim.kernel.state import ENDINGS, Outcome
from bentosim.variant import Variant
from simcore import intervals
from simcore.estimates import Estimate
from simcore.metrics import WHOLE_WIN, Histogram, Metric, rate
from simcore.samples import Sample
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
