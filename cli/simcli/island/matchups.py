"""The commands about everyone fighting everyone."""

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


@click.command(epilog=example("simulate island matchups --roster my-cards.csv --precision 0.5%"))
@with_variant
@with_conditions
@with_budget_or_exact
@delivered
def matchups(variant: "Variant", conditions: "Conditions", budget: Budget) -> Result:
    """Who beats whom? Draws the heatmaps.

    Every fighter meets every other, both with cards and without.
    """
    from islandsim.studies.matchups import Matchups

    return Matchups(conditions).run(variant, budget)


COMMANDS = (matchups,)
