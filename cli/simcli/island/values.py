"""The command about what each thing on a card is worth."""

from typing import TYPE_CHECKING

import click

from simcli.island.conditions import with_conditions
from simcli.island.sheets import with_variant
from simcli.options import delivered, example, with_budget_or_exact
from simcore.budget import Budget
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.conditions import Conditions
    from islandsim.variant import Variant


@click.command(epilog=example("simulate island values", "simulate island values Crocodile --cards none --exact"))
@click.argument("fighter", required=False)
@with_variant
@with_conditions
@with_budget_or_exact
@delivered
def values(fighter: str | None, variant: "Variant", conditions: "Conditions", budget: Budget) -> Result:
    """What is a die, an ability or a card worth?

    Gives the win chance that each buys against the rest of the roster, also counted in energies: for one FIGHTER, or
    on average over all.
    """
    from islandsim.studies.values import Values

    return Values(fighter, conditions).run(variant, budget)


COMMANDS = (values,)
