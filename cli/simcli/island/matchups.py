"""The commands about everyone fighting everyone."""

import functools
from typing import Any

import click

from islandsim import questions
from simcli.asking import Asker, Question
from simcli.island.conditions import with_conditions
from simcli.island.sheets import with_variant
from simcli.menu import example
from simcli.options import Body, delivered, with_budget_or_exact
from simcore.budget import Budget
from simcore.result import Result

_against = click.option(
    "--against",
    multiple=True,
    metavar="NAME,NAME",
    help="Measure win_rate.NAME against these fighters, not against the whole field. May be repeated.",
)


def with_choice(body: Body) -> Body:
    """Adds the options that choose fighters, and hands the body the `choice`."""

    @click.option(
        "--crew", "crews", multiple=True, metavar="CREW,CREW", help="Only the fighters of these crews. May be repeated."
    )
    @click.option(
        "--only", multiple=True, metavar="NAME,NAME", help="Only these fighters, and any of --crew. May be repeated."
    )
    @functools.wraps(body)
    def command(crews: tuple[str, ...], only: tuple[str, ...], **others: Any) -> Any:
        return body(choice=questions.choice(crews, only), **others)

    return command


@with_variant
@with_choice
@with_conditions
def matchups(budget: Budget, **asked: Any) -> Question:
    """Who beats whom? Draws the heatmaps.

    Every fighter meets every other, both with cards and without. Crews are compared too.
    """
    return questions.matchups(**asked)


@click.command(epilog=example('simulate island ratings --crew "Straw Hat,Baroque Works" --only Moria'))
@with_variant
@with_choice
@with_conditions
@with_budget_or_exact
@delivered
def ratings(**asked: Any) -> Result:
    """How strong is each card, and is its bounty fair?

    Gives ratings and tiers, bargains and traps, the cards that are outclassed, and rock-paper-scissors cycles.
    """
    return questions.ratings(**asked)


MATCHUPS = Asker(matchups, solves=True, when_judging=[_against])
COMMANDS = (MATCHUPS.command(example("simulate island matchups --roster my-cards.csv --precision 0.5%")), ratings)
