"""The commands about one table."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bentosim import questions
from simcli import progress
from simcli.asking import Asker, Question
from simcli.bento.table import at_one_table, with_pirates_and_changes
from simcli.menu import example
from simcli.options import printed, with_export, with_one_game
from simcli.scenario.export import exported
from simcore.budget import Budget

if TYPE_CHECKING:
    from bentosim.variant import Variant
    from simcore.result import Result

_EXAMPLES = {
    "players": '5  # the studies also take [3, 5, 8] or "3-9"',
    "characters": '["zoro", "nami", "usopp", "sanji", "brook"]  # in seat order; otherwise drawn for each game',
    "bots": '"skilled"  # or a bot file; the studies also take a list',
    "pirates": '"crew.xlsx"  # your own characters',
    "study": '"characters"  # what compare, tune, rulings and check judge by',
    "targets": '["win_ratio.*=0.85..1.15"]  # for tune and check',
}


@at_one_table
def run(**asked: Any) -> Question:
    """At this table, who wins, how long does it take, and how does it end?"""
    return questions.run(**asked)


@click.command(epilog=example("simulate bento replay --characters zoro,nami,usopp --game 41"))
@at_one_table
@with_one_game
@printed
def replay(table: "questions.Table", retrain: bool, seed: int, game: int) -> "Result":
    """Show one game of a run, move by move."""
    from bentosim.bots.coach import Coach
    from bentosim.studies.replay import replay

    seating, variant = table
    coach = Coach(retrain, Budget(seed=seed, progress=progress.show))
    try:
        result = replay(coach.seated(seating, variant), variant, seed, game)
    finally:
        progress.clear()
    return replace(result, settings={**result.settings, **coach.as_json(seating.bots)})


@click.command(
    epilog=example("simulate bento settings --set franky.steal_hands=1", "simulate bento settings --export mine.toml")
)
@with_export("bento")
@with_pirates_and_changes
@printed
def settings(variant: "Variant", export: Path | None) -> "Result":
    """What can I change?"""
    from bentosim.studies.settings import list_settings

    listing = list_settings(variant)
    return exported(export, listing, variant.settings, _EXAMPLES, "run") if export else listing


RUN = Asker(run)
COMMANDS = (
    RUN.command(example("simulate bento run --characters zoro,nami,usopp --set meat_points=4")),
    replay,
    settings,
)
