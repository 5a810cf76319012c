"""`simulate GAME compare`."""

from collections.abc import Sequence
from pathlib import Path

import click

from simcli.asking import Ask, Studies
from simcli.kinds import FILE
from simcli.menu import example
from simcore.budget import Budget
from simcore.result import Result
from simcore.settings import split_assignments


def compare_command(studies: Studies, game_title: str, *examples: str) -> click.Command:
    @click.option(
        "--change",
        multiple=True,
        metavar="NAME=VALUE",
        help='A setting of the "after" side. May be repeated, and one may have a range: 2..6 or 2,4,6.',
    )
    @click.option("--after", type=FILE, metavar="FILE", help='A second scenario, or a sheet, for the "after" side.')
    def compare(ask: Ask, budget: Budget, change: Sequence[str], after: Path | None) -> Result:
        """What would this change do?

        Plays the game before and after it on the same luck, and says what really moved. --change and --after make
        the "after" side; --set and the other options hold for both.
        """
        from simcli.judging.after import asked_after
        from simcore.judging import comparison

        study, before = ask()
        other = asked_after(ask, studies, after) if after else None
        sides = comparison.Sides.of(study, before, split_assignments(change), other)
        return comparison.compare(sides, budget, game_title)

    return studies.judging(compare, example(*(f"simulate {studies.game} compare {each}" for each in examples)))
