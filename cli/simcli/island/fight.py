"""The commands about one pair of fighters."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from islandsim import questions
from simcli.island.conditions import with_conditions
from simcli.island.sheets import with_variant
from simcli.options import example, printed, with_one_game
from simcli.questions import Asker, Question
from simcore.budget import Budget
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.conditions import Conditions
    from islandsim.variant import Variant

wounds_option = click.option(
    "--wounds",
    multiple=True,
    metavar='"NAME=4"',
    help="Start a fighter with so much damage already taken. May be repeated.",
)


@click.argument("fighter")
@click.argument("opponent")
@with_variant
@with_conditions
@wounds_option
def fight(budget: Budget, **asked: Any) -> Question:
    """Who wins this fight, and why?"""
    return questions.fight(**asked)


@click.command(epilog=example("simulate island replay Crocodile Luffy --game 3"))
@click.argument("fighter", required=False)
@click.argument("opponent", required=False)
@click.argument("surplus", nargs=-1, metavar="")
@with_variant
@with_conditions
@wounds_option
@with_one_game
@printed
def replay(variant: "Variant", conditions: "Conditions", seed: int, game: int, **named: Any) -> Result:
    """Show one fight, blow by blow.

    It is the very fight that `fight` and `matchups` play with the same options.
    """
    from islandsim.studies.replay import replay

    names = [name for name in (named["fighter"], named["opponent"], *named["surplus"]) if name is not None]
    return replay(variant, names, replace(conditions, wounds=named["wounds"]), seed, game)


FIGHT = Asker(fight, solves=True)
COMMANDS = (
    FIGHT.command(
        example(
            "simulate island fight Crocodile Luffy",
            'simulate island fight Garp Kaido --hand "Garp=Counter,Akainu"',
            'simulate island fight Garp Kaido --wounds "Kaido=4" --exact',
        )
    ),
    replay,
)
