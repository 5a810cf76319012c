"""The commands about one table."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from simcli import progress
from simcli.bento.table import at_one_table, with_pirates_and_changes
from simcli.options import (
    example,
    printed,
    with_one_game,
)
from simcli.questions import Asker, Question
from simcore.budget import Budget

if TYPE_CHECKING:
    from bentosim.seating import Seating
    from bentosim.variant import Variant
    from simcore.result import Result


@at_one_table
def run(seating: "Seating", variant: "Variant", retrain: bool, budget: Budget) -> Question:
    """At this table, who wins, how long does it take, and how does it end?"""
    from bentosim.bots.coach import Coach
    from bentosim.studies.run import Run

    return Run(seating, Coach(retrain, budget)), variant


@click.command(epilog=example("simulate bento replay --characters zoro,nami,usopp --game 41"))
@at_one_table
@with_one_game
@printed
def replay(seating: "Seating", variant: "Variant", retrain: bool, seed: int, game: int) -> "Result":
    """Show one game of a run, move by move."""
    from bentosim.bots.coach import Coach
    from bentosim.studies.replay import replay

    coach = Coach(retrain, Budget(seed=seed, progress=progress.show))
    try:
        result = replay(coach.seated(seating, variant), variant, seed, game)
    finally:
        progress.clear()
    return replace(result, settings={**result.settings, **coach.as_json(seating.bots)})


@click.command(epilog=example("simulate bento settings --set franky.steal_hands=1"))
@with_pirates_and_changes
@printed
def settings(variant: "Variant") -> "Result":
    """What can I change?"""
    from bentosim.studies.settings import list_settings

    return list_settings(variant)


RUN = Asker(run)
COMMANDS = (
    RUN.command(example("simulate bento run --characters zoro,nami,usopp --set meat_points=4")),
    replay,
    settings,
)
