"""The command about one pair of fighters."""

from typing import Any

import click

from islandsim import questions
from simcli.asking import Asker, Question
from simcli.island.conditions import with_conditions
from simcli.island.sheets import with_variant
from simcli.menu import example
from simcore.budget import Budget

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


FIGHT = Asker(fight, solves=True)
COMMANDS = (
    FIGHT.command(
        example(
            "simulate island fight Crocodile Luffy",
            'simulate island fight Garp Kaido --hand "Garp=Counter,Akainu"',
            'simulate island fight Garp Kaido --wounds "Kaido=4" --exact',
        )
    ),
)
