"""The commands about one pair of fighters."""

from typing import TYPE_CHECKING

import click

from simcli.island.conditions import with_conditions
from simcli.island.sheets import with_variant
from simcli.options import delivered, example, printed, with_budget_or_exact, with_one_game
from simcore.budget import Budget
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.conditions import Conditions
    from islandsim.variant import Variant


@click.command(
    epilog=example(
        "simulate island fight Crocodile Luffy",
        'simulate island fight Garp Kaido --hand "Garp=Counter,Akainu"',
    )
)
@click.argument("fighter")
@click.argument("opponent")
@with_variant
@with_conditions
@with_budget_or_exact
@delivered
def fight(fighter: str, opponent: str, variant: "Variant", conditions: "Conditions", budget: Budget) -> Result:
    """Who wins this fight?"""
    from islandsim.studies.fight import Fight

    return Fight(fighter, opponent, conditions).run(variant, budget)


@click.command(epilog=example("simulate island replay Crocodile Luffy --game 3"))
@click.argument("names", nargs=-1, metavar="[FIGHTER [OPPONENT]]")
@with_variant
@with_conditions
@with_one_game
@printed
def replay(names: tuple[str, ...], variant: "Variant", conditions: "Conditions", seed: int, game: int) -> Result:
    """Show one fight, blow by blow.

    It is the very fight that `fight` and `matchups` play with the same options.
    """
    from islandsim.studies.replay import replay

    return replay(variant, names, conditions, seed, game)


COMMANDS = (fight, replay)
