"""`simulate report`: the main study of each game, into one folder."""

from collections.abc import Iterator
from pathlib import Path

import click

from simcli.options import delivered, example, with_budget
from simcore.budget import Budget
from simcore.result import Result

_SHEET = click.Path(path_type=Path, readable=False)  # its reader says what is wrong with it


@click.command(epilog=example("simulate report --roster my-cards.csv --precision 0.5%"))
@click.option("--roster", type=_SHEET, metavar="FILE", help="Your fighters, in place of the bundled ones.")
@click.option("--decks", type=_SHEET, metavar="FILE", help="Your decks, in place of the bundled ones.")
@with_budget
@delivered
def report(roster: Path | None, decks: Path | None, budget: Budget) -> Iterator[tuple[str, Result]]:
    """Both games: the matchup heatmap and the tracker table.

    Who beats whom in Adventure Island, and where the Luffy Tracker should start in Bento Panic.
    """
    import bentosim.variant
    import islandsim.variant
    from bentosim.studies.tracker import Tracker
    from islandsim.studies.matchups import Matchups

    yield "island_matchups", Matchups().run(islandsim.variant.Variant.read(roster, decks), budget)
    yield "bento_tracker", Tracker().run(bentosim.variant.Variant.rulebook(), budget)
