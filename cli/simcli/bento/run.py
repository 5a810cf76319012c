"""The commands about one table."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from simcli.bento.table import at_one_table, with_pirates_and_changes
from simcli.options import (
    delivered,
    example,
    printed,
    with_budget,
    with_one_game,
)
from simcore.budget import Budget

if TYPE_CHECKING:
    from bentosim.bots.coach import Coach
    from bentosim.seating import Seating
    from bentosim.variant import Variant
    from simcore.result import Result


@click.command(epilog=example("simulate bento run --characters zoro,nami,usopp --set meat_points=4"))
@at_one_table
@with_budget
@delivered
def run(seating: "Seating", variant: "Variant", coach: "Coach", budget: Budget) -> "Result":
    """At this table, who wins, how long does it take, and how does it end?"""
    from bentosim.studies.run import Run

    return Run(seating, coach).run(variant, budget)


@click.command(epilog=example("simulate bento replay --characters zoro,nami,usopp --game 41"))
@at_one_table
@with_one_game
@printed
def replay(seating: "Seating", variant: "Variant", coach: "Coach", seed: int, game: int) -> "Result":
    """Show one game of a run, move by move."""
    from bentosim.studies.replay import replay

    result = replay(seating, variant, seed, game)
    return replace(result, settings={**result.settings, **coach.as_json(seating.bots)})


@click.command(epilog=example("simulate bento settings --set franky.steal_hands=1"))
@with_pirates_and_changes
@printed
def settings(variant: "Variant") -> "Result":
    """What can I change?"""
    from bentosim.studies.settings import list_settings

    return list_settings(variant)


COMMANDS = (run, replay, settings)
