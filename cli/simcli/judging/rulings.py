"""`simulate GAME rulings`."""

import click

from simcli.asking import Ask, Studies
from simcli.menu import example
from simcore.budget import Budget
from simcore.result import Result


def rulings_command(studies: Studies) -> click.Command:
    def rulings(ask: Ask, budget: Budget) -> Result:
        """Which unclear sentences of my rulebook matter?

        Plays each other reading of each unclear rule on the same luck, and ranks them by their effect on the results.
        """
        from simcore.judging.rulings import audit

        return audit(*ask(), budget)

    command = f"simulate {studies.game} rulings"
    return studies.judging(rulings, example(command, f"{command} -n 1000 --seed 2"))
