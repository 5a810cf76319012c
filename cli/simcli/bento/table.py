"""The options that the commands of Bento Panic share."""

import functools
from typing import TYPE_CHECKING, Any

import click

from simcli.options import (
    Body,
    Changes,
    Names,
    with_changes,
)

if TYPE_CHECKING:
    from bentosim.variant import Variant

characters_option = click.option(
    "--characters", type=Names(), help="In seat order from the Captain. By default, drawn anew for each game."
)
no_specials_option = click.option("--no-specials", is_flag=True, help="Play without SPECIALs, as in a first game.")


def variant_of(changes: Changes, no_specials: bool = False, tracker: int | None = None) -> "Variant":
    from bentosim.variant import Variant

    return Variant.rulebook().changed(changes).with_options(tracker, specials=not no_specials)


def at_one_table(body: Body) -> Body:
    """Adds the options that lay one table, and hands the body its `seating` and `variant`."""

    @click.option("--players", type=int, metavar="N", help="3 to 9. By default 5, or as many as are named.")
    @characters_option
    @click.option("--bots", metavar="BOT", help="The bot that fills the table: greedy (the default) or random.")
    @click.option("--seat-bots", type=Names(), help="A bot for each seat, from the Captain on.")
    @click.option("--tracker", type=int, metavar="N", help="Where the Luffy Tracker starts.")
    @no_specials_option
    @with_changes
    @functools.wraps(body)
    def command(players: int | None, bots: str | None, tracker: int | None, no_specials: bool, **others: Any) -> Any:
        from bentosim.seating import Seating

        variant = variant_of(others.pop("changes"), no_specials, tracker)
        seating = Seating.of(variant, players, others.pop("characters") or (), bots, others.pop("seat_bots") or ())
        return body(seating=seating, variant=variant, **others)

    return command
