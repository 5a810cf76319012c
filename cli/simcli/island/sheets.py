"""The options that name a designer's sheets."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simcli.options import (
    Body,
    Changes,
    example,
    printed,
    with_changes,
)
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.variant import Variant


_SHEET = click.Path(path_type=Path, readable=False)


def with_variant(body: Body) -> Body:
    """Adds `--roster`, `--decks` and `--set`, and hands the body a `variant`."""

    @click.option("--roster", type=_SHEET, metavar="FILE", help="Your own fighters, as CSV. By default, the book's.")
    @click.option("--decks", type=_SHEET, metavar="FILE", help="Your own cards, as CSV. By default, the book's.")
    @with_changes
    @functools.wraps(body)
    def command(roster: Path | None, decks: Path | None, changes: Changes, **others: Any) -> Any:
        from islandsim.variant import Variant

        return body(variant=Variant.read(roster, decks).changed(changes), **others)

    return command


@click.command(epilog=example("simulate island settings --roster my-cards.csv"))
@with_variant
@printed
def settings(variant: "Variant") -> Result:
    """What can be changed with --set?"""
    from islandsim.studies.settings import list_settings

    return list_settings(variant)


COMMANDS = (settings,)
