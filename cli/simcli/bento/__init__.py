"""`simulate bento`: the commands for Bento Panic."""

import click

from simcli.bento import characters, pirates, run, strategies, tracker, train
from simcli.bento.studies import STUDIES
from simcli.judging.compare import compare_command
from simcli.judging.rulings import rulings_command
from simcli.judging.tune import tune_command
from simcli.menu import example


@click.group(
    commands=[command for each in (run, tracker, characters, strategies, pirates, train) for command in each.COMMANDS],
    epilog=example("simulate bento run --players 5"),
)
def bento() -> None:
    """Luffy's Bento Panic: who wins, and how long it takes."""


bento.add_command(
    compare_command(STUDIES, "Bento Panic", "--change brook.starts_ready=yes", "--change meat_points=2..6 --players 5")
)
bento.add_command(
    tune_command(
        STUDIES,
        "bentosim.tuning:BentoTuner",
        '--target "win_ratio.brook=0.85..1.15" --bots skilled',
        '--study run --target "rounds=9..12" --vary attacks',
    )
)
bento.add_command(rulings_command(STUDIES))
