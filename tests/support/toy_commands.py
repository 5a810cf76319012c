"""Commands for the toy game, made as the real ones are. Run as a script, it is `simulate` with them added."""

import signal
import sys
from dataclasses import replace

import click

import toy
from simcli.kinds import Names, WholeNumbers
from simcli.main import main, simulate
from simcli.options import delivered, printed, with_budget, with_changes, with_one_game
from simcore.errors import notices
from simcore.result import Result


@click.group("toy")
def commands():
    """The toy game."""


@commands.command()
@click.option("--interrupt", is_flag=True)
@with_changes
@with_budget
@delivered
def run(interrupt, changes, budget):
    def press_ctrl_c(played, expected):
        if played:
            signal.raise_signal(signal.SIGINT)

    for _ in range(2):
        notices.info("Playing the toy.")
    return toy.Tables().run(
        toy.variant().changed(changes), replace(budget, progress=press_ctrl_c) if interrupt else budget
    )


@commands.command()
@click.option("--numbers", type=WholeNumbers(), default="1")
@click.option("--names", type=Names(), default="a")
@with_one_game
@printed
def replay(numbers, names, seed, game):
    keys = {"numbers": numbers, "names": names, "game": game}
    return Result("A replay", story=[f"{name} rolls 3 ±1." for name in names], keys=keys, seed=seed)


@commands.command()
def lose_interrupt():
    """Ctrl-C where Python cannot raise it, as in a callback of the compiler."""

    class Doomed:
        def __del__(self):
            raise KeyboardInterrupt

    Doomed()


if __name__ == "__main__":
    simulate.add_command(commands)
    sys.exit(main())
