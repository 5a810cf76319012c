"""What the studies of Bento Panic share: metrics, gauges, and the games that keep a ledger."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bentosim.bots.catalogue import DEFAULT_BOT
from bentosim.bots.player import Player
from bentosim.kernel.ledger import WatchedGame, WatchedOutcome, play_watched_games
from bentosim.kernel.state import ENDINGS, Outcome
from bentosim.setup.seating import DEFAULT_PLAYERS, Seating
from bentosim.setup.variant import Variant
from bentosim.training.trainer import Trainer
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
FAIR_MARGIN = 0.1  # of a fair share
_FEWEST_SUGGESTED = 4000  # games
_DETAILS = ("attacks", "ended_by.luffy")  # the other endings say as much
_STANDINGS = {DEFAULT_BOT: 1, "greedy": -1, "random": -2}  # any other bot has 0


def win_ratio(who: str, won: int, played: int, players: int) -> Metric:
    """The metric of `who`'s win rate divided by the fair share, from the columns of wins and of games played."""
    return Metric(f"win_ratio.{who}", won, played, WHOLE_WIN // players, most=players)


def standing_of(*bots: str) -> int:
    """Ranks a table of these bots by how like real play it is. A table with a yardstick ranks below 0."""
    return min(_STANDINGS.get(bot, 0) for bot in bots)


def gauge(place: int, labels: Mapping[str, Any], name: tuple[str, ...], words: str, is_detail: bool = False) -> Gauge:
    """The gauge for the metric `name` in the study's cell number `place`."""
    standing = standing_of(labels.get("bot", ""))
    return Gauge(name, labels, words, ((place, ".".join(name)),), is_detail, standing=standing)


def game_gauges(place: int, labels: Mapping[str, Any]) -> Iterator[Gauge]:
    """The gauges of length and endings, for a cell that has the `GAME_METRICS`."""
    for name, words in _GAME_WORDS.items():
        yield gauge(place, labels, tuple(name.split(".")), words, name in _DETAILS)


def win_gauges(
    place: int, labels: Mapping[str, Any], who: str, called: str, margin: float = FAIR_MARGIN
) -> Iterator[Gauge]:
    """The gauges of win ratio and win rate, for the character or seat `who`, shown as `called`."""
    ratio = gauge(place, labels, ("win_ratio", who), f"{called}'s win rate")
    fair = 1 / labels["players"]
    yield replace(ratio, square=(called, ratio.where), fair=fair, fair_band=((1 - margin) * fair, (1 + margin) * fair))
    yield gauge(place, labels, ("win_rate", who), f"{called}'s win rate", is_detail=True)


def doubts_of(trainer: Trainer, bots: Iterable[Player], variant: Variant, gauges: Sequence[Gauge]) -> list[str]:
    """The trainer's caveats on just those bots and tables that the gauges are read from."""
    cells = [each.cell for each in gauges]
    playing = [bot for bot in bots if any(cell.get("bot", bot.name) == bot.name for cell in cells)]
    return trainer.caveats(playing, variant, [cell["players"] for cell in cells])


def lengths(variant: Variant) -> Histogram:
    """The histogram of rounds, up to the round at which a game is stopped as stalled."""
    return Histogram("rounds", Outcome.column("rounds"), variant.number("stall_rounds"))


def usual_lengths(sample: Sample) -> tuple[Estimate, Estimate]:
    """The 10th and 90th percentiles: eight games in ten last between the two."""
    counts = sample.counts("rounds")
    return intervals.percentile(counts, 0.1), intervals.percentile(counts, 0.9)


def endings(sample: Sample) -> dict[str, Estimate]:
    """The share of games that end in each way."""
    return {ending: sample[f"ended_by.{ending}"] for ending in ENDINGS}


def drama(sample: Sample) -> dict[str, Estimate]:
    """The share of food lost to Luffy, the changes of lead, and how often the leader at Last Call wins."""
    figures = {metric.name: sample[metric.name] for metric in DRAMA_METRICS}
    return figures | {"last_call_leader_wins": replace(figures["last_call_leader_wins"], is_rate=True)}


def percent(share: float) -> str:
    """A share that was chosen and not measured, such as a limit or the fair one: `5%`, `33.3%`."""
    return f"{float(f'{100 * share:.3g}'):g}%"


def fair_wins(margin: float, players: int) -> str:
    """The win rates that count as fair: `18% to 22%`."""
    return f"{percent(max(0, 1 - margin) / players)} to {percent((1 + margin) / players)}"


def player_counts(counts: Iterable[int]) -> str:
    """`3 or 8 players`, or for three or more in a row, `7 to 9 players`."""
    ordered = sorted(counts)
    if len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1:
        return f"{ordered[0]} to {ordered[-1]} players"
    return f"{listed(ordered, 'or')} players"


def usual_count(counts: Sequence[int]) -> int:
    """The player count to show where there is room for one: the nearest to the usual five."""
    return min(counts, key=lambda count: abs(count - DEFAULT_PLAYERS))


def more_games(samples: Sequence[Sample]) -> int:
    """How many to suggest for a close call: four times as many halves the margin."""
    return max(4 * max(sample.games for sample in samples), _FEWEST_SUGGESTED)


def played_by(bots: Sequence[str]) -> str:
    """Names the bots as in `casual and expert bots`."""
    return f"{listed(dict.fromkeys(bots))} bots"


def watched_setup(seating: Seating, variant: Variant, tracker: int | None = None) -> Setup:
    """The same games as `seating.setup`, with a ledger. `tracker` overrides the variant's start."""
    game = WatchedGame.new()
    seating.pack(game, variant, tracker)
    return Setup(play_watched_games, game, WatchedOutcome)
