"""`simulate bento characters`."""

from typing import TYPE_CHECKING, Any

import click

from simcli.bento.table import retrain_option, with_variant
from simcli.options import Names, WholeNumbers, example
from simcli.questions import Asker, Question
from simcli.values import Fraction
from simcore.budget import Budget

if TYPE_CHECKING:
    from bentosim.variant import Variant


@click.option("--players", type=WholeNumbers(), help="Player counts, such as 3-9 or 3,5,8 (the default).")
@click.option("--bots", type=Names(), help="Bots or bot files to try in turn. By default random,greedy,casual,skilled.")
@click.option("--margin", type=Fraction(), help="How far from a fair share is still fair. By default 10% of it.")
@click.option("--tracker", type=int, metavar="N", help="Where the Luffy Tracker starts.")
@with_variant
@retrain_option
def characters(variant: "Variant", tracker: int | None, retrain: bool, budget: Budget, **asked: Any) -> Question:
    """Which characters are too strong or too weak, and next to whom?"""
    from bentosim.bots.coach import Coach
    from bentosim.studies.characters import Characters

    given = {option: value for option, value in asked.items() if value is not None}
    return Characters(coach=Coach(retrain, budget), **given), variant.with_options(tracker)


CHARACTERS = Asker(characters)
COMMANDS = (
    CHARACTERS.command(
        example(
            "simulate bento characters",
            "simulate bento characters --players 5 --set brook.starts_ready=yes",
        )
    ),
)
