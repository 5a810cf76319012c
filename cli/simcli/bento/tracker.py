"""`simulate bento tracker`."""

import functools
from typing import Any

import click

from bentosim import questions
from simcli.asking import Asker, Question
from simcli.bento.table import characters_option, retrain_option, with_variant
from simcli.kinds import Bands, Fraction, Length, Names, WholeNumbers
from simcli.menu import example
from simcli.options import Body


def with_targets(body: Body) -> Body:
    """Adds the options that say how long a game should be, and hands the body the `targets`."""

    @click.option(
        "--target-rounds",
        type=Length(),
        help="The average game to aim at: 12, or 10-14. By default, the median at the rulebook's starts.",
    )
    @click.option("--target-minutes", type=Length(), help="The same, in minutes.")
    @click.option("--seconds-per-round", type=float, metavar="S", help="How long a round takes. 30 is assumed.")
    @click.option("--max-bag", type=Fraction(), help="The share of games that an empty bag may end. By default 5%.")
    @functools.wraps(body)
    def command(**asked: Any) -> Any:
        aims = {name: asked.pop(name) for name in ("target_rounds", "target_minutes", "seconds_per_round", "max_bag")}
        return body(targets=questions.targets(**aims), **asked)

    return command


@click.option("--players", type=WholeNumbers(), help="Player counts, such as 3-9 (the default) or 3,5,8.")
@click.option(
    "--tracker", "starts", type=WholeNumbers(), help="Start values to try. By default, all that could be the best."
)
@with_targets
@click.option("--bands", type=Bands(), help="Player counts that share a start on the board: 3-4,5,6-7,8-9.")
@characters_option
@click.option("--bots", type=Names(), help="Bots or bot files to try in turn. By default casual,skilled.")
@retrain_option
@with_variant
def tracker(starts: tuple[int, ...] | None, **asked: Any) -> Question:
    """Where should the Luffy Tracker start for each player count?

    Each bot plays with and without SPECIALs; with --no-specials, only without.
    """
    return questions.tracker(tracker=starts, **asked)


TRACKER = Asker(tracker)
COMMANDS = (
    TRACKER.command(
        example(
            "simulate bento tracker --players 4-6 --target-rounds 12-16",
            "simulate bento tracker --target-minutes 10 --seconds-per-round 40",
            "simulate bento tracker --bands 3-4,5,6-7,8-9",
        )
    ),
)
