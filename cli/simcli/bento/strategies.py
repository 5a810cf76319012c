"""`simulate bento strategies`."""

from typing import TYPE_CHECKING, Any

import click

from simcli.bento.table import retrain_option, with_variant
from simcli.options import Names, WholeNumbers, example
from simcli.questions import Asker, Question
from simcore.budget import Budget

if TYPE_CHECKING:
    from bentosim.variant import Variant


@click.option("--players", type=WholeNumbers(), help="Player counts, such as 5 (the default) or 3,5,8.")
@click.option(
    "--bots",
    type=Names(),
    help="Styles to try beside skilled: names or bot files. By default glutton, hoarder, thief, guard and carnivore.",
)
@retrain_option
@with_variant
def strategies(variant: "Variant", retrain: bool, budget: Budget, **asked: Any) -> Question:
    """Does one way of playing dominate, and does each rule earn its place?"""
    from bentosim.bots.coach import Coach
    from bentosim.studies.strategies import Strategies

    study = Strategies(coach=Coach(retrain, budget), **{option: value for option, value in asked.items() if value})
    return study, variant


STRATEGIES = Asker(strategies)
COMMANDS = (
    STRATEGIES.command(
        example("simulate bento strategies --players 3,5,8", "simulate bento strategies --bots thief,mine.toml")
    ),
)
