"""`simulate bento strategies`."""

from typing import Any

import click

from bentosim import questions
from simcli.asking import Asker, Question
from simcli.bento.table import retrain_option, with_variant
from simcli.kinds import Names, WholeNumbers
from simcli.menu import example


@click.option("--players", type=WholeNumbers(), help="Player counts, such as 5 (the default) or 3,5,8.")
@click.option(
    "--bots",
    type=Names(),
    help="Styles to try beside skilled: names or bot files. By default glutton, hoarder, thief, guard and carnivore.",
)
@retrain_option
@with_variant
def strategies(**asked: Any) -> Question:
    """Does one way of playing dominate, and does each rule earn its place?"""
    return questions.strategies(**asked)


STRATEGIES = Asker(strategies)
COMMANDS = (
    STRATEGIES.command(
        example("simulate bento strategies --players 3,5,8", "simulate bento strategies --bots thief,mine.toml")
    ),
)
