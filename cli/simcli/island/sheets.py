"""The options that name a designer's sheets."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simcli.options import (
    Body,
    Changes,
    example,
    printed,
    with_changes,
    with_export,
)
from simcli.scenario.export import exported
from simcli.values import FILE
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.variant import Variant

_EXAMPLES = {
    "roster": '"cards.csv"  # your own fighters',
    "decks": '"decks.csv"  # your own cards',
    "cards": '"dealt"  # or "none"',
    "study": '"matchups"  # what compare, tune, rulings and check judge by',
    "targets": '["win_rate.*=10%..90%"]  # for tune and check',
}


def with_sheets(body: Body) -> Body:
    """Adds `--roster`, `--decks` and `--sheet`, and hands the body `roster`, `decks` and `sheets`."""
    which = "The sheet to read, if several in a workbook fit. May be given for both roster and decks."
    body = click.option("--sheet", "sheets", multiple=True, metavar="NAME", help=which)(body)
    for option, what in (("--decks", "cards"), ("--roster", "fighters")):
        about = f"Your own {what}, as CSV, TSV, xlsx, xls or ods. By default, the book's."
        body = click.option(option, type=FILE, metavar="FILE", help=about)(body)
    return body


def with_variant(body: Body) -> Body:
    """Adds `--roster`, `--decks`, `--sheet` and `--set`, and hands the body a `variant`."""

    @with_sheets
    @with_changes
    @functools.wraps(body)
    def command(roster: Path | None, decks: Path | None, sheets: Sequence[str], changes: Changes, **others: Any) -> Any:
        from islandsim.variant import Variant

        return body(variant=Variant.read(roster, decks, sheets).changed(changes), **others)

    return command


@click.command(
    epilog=example("simulate island settings --roster my-cards.csv", "simulate island settings --export mine.toml")
)
@with_export("island")
@with_variant
@printed
def settings(variant: "Variant", export: Path | None) -> Result:
    """What can be changed with --set?"""
    from islandsim.studies.settings import list_settings

    listing = list_settings(variant)
    return exported(export, listing, variant.settings, _EXAMPLES, "matchups") if export else listing


@click.command(
    epilog=example("simulate island roster --export cards.xlsx", "simulate island roster --roster cards.xlsx")
)
@click.option("--phrases", is_flag=True, help="List what an ability or a card may say.")
@click.option("--export", type=FILE, metavar="FILE", help="Write the roster and decks to a new .xlsx or .csv file.")
@with_variant
@printed
def roster(variant: "Variant", phrases: bool, export: Path | None) -> Result:
    """Is my sheet read as I meant it?

    Shows the fighters and cards as they were understood, or writes a sheet to start from.
    """
    from islandsim.studies import roster as study
    from simreports.workbook import export_tables

    if export and phrases:
        raise click.UsageError("Give --phrases or --export, not both.")
    if export:
        return study.exported(variant, export_tables(export, study.as_sheets(variant), study.phrase_tables()))
    return study.list_phrases() if phrases else study.show_roster(variant)


COMMANDS = (roster, settings)
