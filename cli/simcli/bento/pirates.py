"""`simulate bento pirates`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from simcli.bento.table import with_pirates_and_changes
from simcli.kinds import FILE
from simcli.menu import example
from simcli.options import printed

if TYPE_CHECKING:
    from bentosim.variant import Variant
    from simcore.result import Result


@click.command(
    epilog=example("simulate bento pirates --export crew.xlsx", "simulate bento pirates --pirates crew.xlsx")
)
@click.option("--export", type=FILE, metavar="FILE", help="Write the characters to a new .xlsx or .csv file.")
@with_pirates_and_changes
@printed
def pirates(variant: "Variant", export: Path | None) -> "Result":
    """Are my pirates read as I meant them?

    Shows the characters as they were understood, or writes a sheet to start from.
    """
    from bentosim.studies import pirates as study
    from simreports.sheets import export_tables

    if export:
        return study.exported(variant, *export_tables(export, [study.as_sheet(variant)], [study.column_guide()]))
    return study.show_pirates(variant)


COMMANDS = (pirates,)
