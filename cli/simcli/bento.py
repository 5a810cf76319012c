"""The commands of Bento Panic."""

import functools
from typing import TYPE_CHECKING, Any

import click

from simcli.options import (
    Body,
    Changes,
    Names,
    WholeNumbers,
    delivered,
    example,
    printed,
    with_budget,
    with_changes,
    with_one_game,
)
from simcore.budget import Budget

if TYPE_CHECKING:
    from bentosim.seating import Seating
    from bentosim.variant import Variant
    from simcore.result import Result

_characters = click.option(
    "--characters", type=Names(), help="In seat order from the Captain. By default, drawn anew for each game."
)
_no_specials = click.option("--no-specials", is_flag=True, help="Play without SPECIALs, as in a first game.")


def _variant(changes: Changes, no_specials: bool = False, tracker: int | None = None) -> "Variant":
    from bentosim.variant import Variant

    return Variant.rulebook().changed(changes).with_options(tracker, specials=not no_specials)


def _at_one_table(body: Body) -> Body:
    """Adds the options that lay one table, and hands the body its `seating` and `variant`."""

    @click.option("--players", type=int, metavar="N", help="3 to 9. By default 5, or as many as are named.")
    @_characters
    @click.option("--bots", metavar="BOT", help="The bot that fills the table: greedy (the default) or random.")
    @click.option("--seat-bots", type=Names(), help="A bot for each seat, from the Captain on.")
    @click.option("--tracker", type=int, metavar="N", help="Where the Luffy Tracker starts.")
    @_no_specials
    @with_changes
    @functools.wraps(body)
    def command(players: int | None, bots: str | None, tracker: int | None, no_specials: bool, **others: Any) -> Any:
        from bentosim.seating import Seating

        variant = _variant(others.pop("changes"), no_specials, tracker)
        seating = Seating.of(variant, players, others.pop("characters") or (), bots, others.pop("seat_bots") or ())
        return body(seating=seating, variant=variant, **others)

    return command


@click.group(epilog=example("simulate bento run --players 5"))
def bento() -> None:
    """Luffy's Bento Panic: who wins, and how long it takes."""


@bento.command(epilog=example("simulate bento run --characters zoro,nami,usopp --set meat_points=4"))
@_at_one_table
@with_budget
@delivered
def run(seating: "Seating", variant: "Variant", budget: Budget) -> "Result":
    """At this table, who wins, how long does it take, and how does it end?"""
    from bentosim.studies.run import Run

    return Run(seating).run(variant, budget)


@bento.command(epilog=example("simulate bento tracker --players 4-6 --tracker 4-9 --bots greedy"))
@click.option("--players", type=WholeNumbers(), help="Player counts, such as 3-9 (the default) or 3,5,8.")
@click.option("--tracker", "starts", type=WholeNumbers(), help="Start values to try. By default 3-12.")
@_characters
@click.option("--bots", type=Names(), help="Bots to try in turn. By default greedy,random.")
@_no_specials
@with_changes
@with_budget
@delivered
def tracker(no_specials: bool, changes: Changes, budget: Budget, **asked: Any) -> "Result":
    """Where should the Luffy Tracker start for each player count?"""
    from bentosim.studies.tracker import Tracker

    study = Tracker(**{option: value for option, value in asked.items() if value})
    return study.run(_variant(changes, no_specials), budget)


@bento.command(epilog=example("simulate bento replay --characters zoro,nami,usopp --game 41"))
@_at_one_table
@with_one_game
@printed
def replay(seating: "Seating", variant: "Variant", seed: int, game: int) -> "Result":
    """Show one game of a run, move by move."""
    from bentosim.studies.replay import replay

    return replay(seating, variant, seed, game)


@bento.command(epilog=example("simulate bento settings --set franky.steal_hands=1"))
@with_changes
@printed
def settings(changes: Changes) -> "Result":
    """What can I change?"""
    from bentosim.studies.settings import list_settings

    return list_settings(_variant(changes))
