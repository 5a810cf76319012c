"""The commands about one pair of fighters."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from simcli.island.conditions import with_conditions
from simcli.island.sheets import with_variant
from simcli.options import Body, example, printed, with_one_game
from simcli.questions import Asker, Question
from simcore.budget import Budget
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.conditions import Conditions
    from islandsim.variant import Variant


def with_wounds(body: Body) -> Body:
    """Adds `--wounds` to the `conditions`."""

    @click.option(
        "--wounds",
        multiple=True,
        metavar='"NAME=4"',
        help="Start a fighter with so much damage already taken. May be repeated.",
    )
    @functools.wraps(body)
    def command(conditions: "Conditions", wounds: tuple[str, ...], **others: Any) -> Any:
        return body(conditions=replace(conditions, wounds=wounds), **others)

    return command


@click.argument("fighter")
@click.argument("opponent")
@with_variant
@with_conditions
@with_wounds
def fight(fighter: str, opponent: str, variant: "Variant", conditions: "Conditions", budget: Budget) -> Question:
    """Who wins this fight, and why?"""
    from islandsim.studies.fight import Fight

    return Fight(fighter, opponent, conditions), variant


@click.command(epilog=example("simulate island replay Crocodile Luffy --game 3"))
@click.argument("fighter", required=False)
@click.argument("opponent", required=False)
@click.argument("surplus", nargs=-1, metavar="")
@with_variant
@with_conditions
@with_wounds
@with_one_game
@printed
def replay(variant: "Variant", conditions: "Conditions", seed: int, game: int, **named: Any) -> Result:
    """Show one fight, blow by blow.

    It is the very fight that `fight` and `matchups` play with the same options.
    """
    from islandsim.studies.replay import replay

    names = [name for name in (named["fighter"], named["opponent"], *named["surplus"]) if name is not None]
    return replay(variant, names, conditions, seed, game)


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
