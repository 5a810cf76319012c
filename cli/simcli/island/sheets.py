"""The options that name a designer's sheets."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from islandsim import questions
from simcli.kinds import FILE
from simcli.menu import example
from simcli.options import Body, Changes, printed, with_changes, with_export
from simcli.scenario.export import exported
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.variant import Variant

_EXAMPLES = {
    "roster": '"cards.csv"  # your own fighters',
    "decks": '"decks.csv"  # your own cards',
    "box": '["box.xlsx"]  # your own board, islands, crews, missions, tokens, ships or events',
    "cards": '"dealt"  # or "none"',
    "study": '"matchups"  # what compare, tune, rulings and check judge by',
    "targets": '["win_rate.*=10%..90%"]  # for tune and check',
}


def with_sheets(body: Body) -> Body:
    """Adds `--roster`, `--decks`, `--box` and `--sheet`, and hands the body `roster`, `decks`, `box` and `sheets`."""
    which = "The sheet to read, if several in a workbook fit. May be repeated."
    body = click.option("--sheet", "sheets", multiple=True, metavar="NAME", help=which)(body)
    parts = "Your own board, islands, crews, missions, tokens, ships or events, for whole games. May be repeated."
    body = click.option("--box", type=FILE, multiple=True, metavar="FILE", help=parts)(body)
    for option, what in (("--decks", "cards"), ("--roster", "fighters")):
        about = f"Your own {what}, as CSV, TSV, xlsx, xls or ods. It brings the sheets that were exported with it."
        body = click.option(option, type=FILE, metavar="FILE", help=about)(body)
    return body


def with_variant(body: Body) -> Body:
    """Adds `--roster`, `--decks`, `--box`, `--sheet` and `--set`, and hands the body a `variant`."""

    @with_sheets
    @with_changes
    @functools.wraps(body)
    def command(
        roster: Path | None,
        decks: Path | None,
        box: Sequence[Path],
        sheets: Sequence[str],
        changes: Changes,
        **others: Any,
    ) -> Any:
        return body(variant=questions.variant(roster, decks, box, sheets, changes), **others)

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
@click.option("--phrases", is_flag=True, help="List what an ability, card, token or event may say.")
@click.option("--export", type=FILE, metavar="FILE", help="Write all the sheets to a new .xlsx file, or to .csv files.")
@with_variant
@printed
def roster(variant: "Variant", phrases: bool, export: Path | None) -> Result:
    """Is my sheet read as I meant it?

    Shows the fighters, the cards and the rest of the box as they were understood, or writes sheets to start from.
    """
    from islandsim.studies.roster.phrases import list_phrases, phrase_tables
    from islandsim.studies.roster.sheets import all_sheets, exported
    from islandsim.studies.roster.showing import show_roster
    from simreports.sheets import export_tables

    if export and phrases:
        raise click.UsageError("Give --phrases or --export, not both.")
    if export:
        return exported(variant, export_tables(export, all_sheets(variant), phrase_tables()))
    return list_phrases() if phrases else show_roster(variant)


COMMANDS = (roster, settings)
