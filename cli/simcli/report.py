"""`simulate report`: the main study of each game, into one folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from simcli.island.sheets import with_sheets
from simcli.options import delivered, example, with_budget
from simcore.budget import Budget
from simcore.result import Result


@click.command(epilog=example("simulate report --roster my-cards.csv --precision 0.5%"))
@with_sheets
@with_budget
@delivered
def report(
    roster: Path | None, decks: Path | None, sheets: Sequence[str], budget: Budget
) -> Iterator[tuple[str, Result]]:
    """Both games: the matchup heatmap and the tracker table.

    Who beats whom in Adventure Island, and where the Luffy Tracker should start in Bento Panic.
    """
    import bentosim.variant
    import islandsim.variant
    from bentosim.studies.tracker import Tracker
    from islandsim.studies.matchups import Matchups

    yield "island_matchups", Matchups().run(islandsim.variant.Variant.read(roster, decks, sheets), budget)
    yield "bento_tracker", Tracker().run(bentosim.variant.Variant.rulebook(), budget)
