"""The command about what each thing on a card is worth."""

from typing import Any

import click

from islandsim import questions
from simcli.island.conditions import with_conditions
from simcli.island.sheets import with_variant
from simcli.menu import example
from simcli.options import delivered, with_budget_or_exact
from simcore.result import Result


@click.command(epilog=example("simulate island values", "simulate island values Crocodile --cards none --exact"))
@click.argument("fighter", required=False)
@with_variant
@with_conditions
@with_budget_or_exact
@delivered
def values(**asked: Any) -> Result:
    """What is a die, an ability or a card worth?

    Gives the win chance that each buys against the rest of the roster, also counted in energies: for one FIGHTER, or
    on average over all.
    """
    return questions.values(**asked)


COMMANDS = (values,)
