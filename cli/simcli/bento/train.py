"""`simulate bento train`."""

from typing import TYPE_CHECKING, Any

import click

from bentosim import questions
from simcli.bento.table import with_variant
from simcli.kinds import WholeNumbers
from simcli.menu import example
from simcli.options import delivered, with_budget

if TYPE_CHECKING:
    from simcore.result import Result


@click.command(
    epilog=example(
        "simulate bento train --from skilled --players 5 --set meat_points=5",
        "simulate bento train --against casual --players 4 -n 300k",
    )
)
@click.option("--players", type=WholeNumbers(), help="Player counts to train for. By default 3-9.")
@click.option("--from", "start", metavar="BOT", help="Go on from this bot or bot file, not from nothing.")
@click.option("--against", "--bots", metavar="BOT", help="Learn to beat a table of this bot, not by self-play.")
@with_variant
@with_budget
@delivered
def train(**asked: Any) -> "Result":
    """Teach a bot my variant of the rules. Writes a bot file.

    -n is the number of games for each of three bands of player counts, or with --against for each player count.
    The default takes some minutes.
    """
    return questions.train(**asked)


COMMANDS = (train,)
