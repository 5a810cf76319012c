"""`simulate bento`: the commands for Bento Panic."""

import click

from simcli.bento import pirates, run, tracker, train
from simcli.options import example


@click.group(
    commands=[*run.COMMANDS, *tracker.COMMANDS, *pirates.COMMANDS, *train.COMMANDS],
    epilog=example("simulate bento run --players 5"),
)
def bento() -> None:
    """Luffy's Bento Panic: who wins, and how long it takes."""
