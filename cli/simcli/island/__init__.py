"""`simulate island`: the commands for Adventure Island."""

import click

from simcli.island import fight, matchups, sheets, values
from simcli.options import example


@click.group(
    commands=[*fight.COMMANDS, *matchups.COMMANDS, *values.COMMANDS, *sheets.COMMANDS],
    epilog=example("simulate island matchups", "simulate island fight Crocodile Luffy"),
)
def island() -> None:
    """Adventure Island: fights between character cards."""
