"""`simulate island`: the commands for Adventure Island."""

import click

from simcli.island import fight, matchups, modes, sheets, values
from simcli.island.replay import REPLAY
from simcli.island.studies import STUDIES
from simcli.judging.compare import compare_command
from simcli.judging.rulings import rulings_command
from simcli.judging.tune import tune_command
from simcli.menu import example


@click.group(
    commands=[*fight.COMMANDS, REPLAY, *matchups.COMMANDS, *values.COMMANDS, *modes.COMMANDS, *sheets.COMMANDS],
    epilog=example("simulate island matchups", "simulate island fight Crocodile Luffy"),
)
def island() -> None:
    """Adventure Island: fights between character cards, and whole games."""


island.add_command(
    compare_command(STUDIES, "Adventure Island", "--change Crocodile.attack=5", "--roster old.csv --after new.csv")
)
island.add_command(
    tune_command(
        STUDIES,
        "islandsim.tuning.whole_games:tuner_for",
        '--target "win_rate.Oars=45%..55%" --against Judge',
        '--target "win_rate.Kidd=50%.." --vary Kidd.energies',
        has_stand_ins=True,
    )
)
island.add_command(rulings_command(STUDIES))
