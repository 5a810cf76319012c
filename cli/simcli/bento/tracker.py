"""`simulate bento tracker`."""

from typing import TYPE_CHECKING, Any

import click

from simcli.bento.table import characters_option, no_specials_option, variant_of
from simcli.options import (
    Changes,
    Names,
    WholeNumbers,
    delivered,
    example,
    with_budget,
    with_changes,
)
from simcore.budget import Budget

if TYPE_CHECKING:
    from simcore.result import Result


@click.command(epilog=example("simulate bento tracker --players 4-6 --tracker 4-9 --bots greedy"))
@click.option("--players", type=WholeNumbers(), help="Player counts, such as 3-9 (the default) or 3,5,8.")
@click.option("--tracker", "starts", type=WholeNumbers(), help="Start values to try. By default 3-12.")
@characters_option
@click.option("--bots", type=Names(), help="Bots to try in turn. By default greedy,random.")
@no_specials_option
@with_changes
@with_budget
@delivered
def tracker(no_specials: bool, changes: Changes, budget: Budget, **asked: Any) -> "Result":
    """Where should the Luffy Tracker start for each player count?"""
    from bentosim.studies.tracker import Tracker

    study = Tracker(**{option: value for option, value in asked.items() if value})
    return study.run(variant_of(changes, no_specials), budget)


COMMANDS = (tracker,)
