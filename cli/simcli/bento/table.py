"""The options that the commands of Bento Panic share."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bentosim import questions
from simcli.kinds import FILE, Names, Unsigned
from simcli.options import Body, Changes, with_changes

if TYPE_CHECKING:
    from bentosim.variant import Variant

_ABOUT_BOTS = (
    "The bot that fills the table: skilled (the default), casual, a style (glutton, hoarder, thief, guard, carnivore), "
    "a yardstick (greedy, random), or a bot file such as mine.toml."
)

characters_option = click.option(
    "--characters", type=Names(), help="In seat order from the Captain. By default, drawn anew for each game."
)
no_specials_option = click.option("--no-specials/--specials", help="Play without SPECIALs, as in a first game.")
retrain_option = click.option(
    "--retrain/--no-retrain", help="First train the bots for these rules and pirates. It takes a while."
)
pirates_option = click.option(
    "--pirates",
    type=FILE,
    metavar="FILE",
    help="Your own pirates, as CSV, TSV, xlsx, xls or ods. They join the nine, or replace one of the same name.",
)


def with_pirates_and_changes(body: Body) -> Body:
    """Adds `--pirates`, `--sheet` and `--set`, and hands the body a `variant`."""

    @pirates_option
    @click.option("--sheet", metavar="NAME", help="The sheet to read, if several in a workbook hold pirates.")
    @with_changes
    @functools.wraps(body)
    def command(pirates: Path | None, sheet: str | None, changes: Changes, **others: Any) -> Any:
        no_specials = others.pop("no_specials", False)
        return body(variant=questions.variant(pirates, sheet, changes, no_specials), **others)

    return command


def with_variant(body: Body) -> Body:
    """As `with_pirates_and_changes`, and `--no-specials` too."""
    return with_pirates_and_changes(no_specials_option(body))


def at_one_table(body: Body) -> Body:
    """Adds the options that lay one table, and hands the body the `table` and `retrain`."""

    @click.option("--players", type=int, metavar="N", help="3 to 9. By default 5, or as many as are named.")
    @characters_option
    @click.option("--bots", metavar="BOT", help=_ABOUT_BOTS)
    @click.option("--seat-bots", type=Names(), help="A bot or a bot file for each seat, from the Captain on.")
    @click.option("--tracker", type=Unsigned(), help="Where the Luffy Tracker starts.")
    @with_variant
    @retrain_option
    @functools.wraps(body)
    def command(variant: "Variant", **others: Any) -> Any:
        asked = {name: others.pop(name) for name in ("players", "characters", "bots", "seat_bots", "tracker")}
        return body(table=questions.table(variant, **asked), **others)

    return command
