"""What every study of Bento Panic measures, and how it speaks of it."""

from collections.abc import Sequence

from bentosim.kernel.state import ENDINGS, Outcome
from bentosim.variant import Variant
from simcore import intervals
from simcore.estimates import Estimate
from simcore.metrics import Histogram, Metric, rate
from simcore.samples import Sample
from simcore.words import listed

GAME_METRICS = (
    Metric("rounds", Outcome.column("rounds"), least=1),
    Metric("attacks", Outcome.column("attacks")),
    *(rate(f"ended_by.{ending}", Outcome.column("ended_by", place)) for place, ending in enumerate(ENDINGS)),
)


def lengths(variant: Variant) -> Histogram:
    return Histogram("rounds", Outcome.column("rounds"), variant.number("stall_rounds"))


def usual_lengths(sample: Sample) -> tuple[Estimate, Estimate]:
    """The 10th and 90th percentiles: eight games in ten last between the two."""
    counts = sample.counts("rounds")
    return intervals.percentile(counts, 0.1), intervals.percentile(counts, 0.9)


def endings(sample: Sample) -> dict[str, Estimate]:
    return {ending: sample[f"ended_by.{ending}"] for ending in ENDINGS}


def played_by(bots: Sequence[str]) -> str:
    """Results belong to the bots as much as to the game, so each says whose they are."""
    return f"{listed(dict.fromkeys(bots))} bots"
