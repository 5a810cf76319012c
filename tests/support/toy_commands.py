"""Commands for the toy game, made as the real ones are. Run as a script, it is `simulate` with them added."""

import signal
import sys
from dataclasses import replace
from types import SimpleNamespace

import click

import toy
from simcli.commands import command_of
from simcli.main import main, simulate
from simcore.commands import command
from simcore.inputs import kinds
from simcore.inputs.errors import notices
from simcore.inputs.options import SET, Option, switch
from simcore.result import Result
from simcore.run.budget import BUDGET, GAME_NUMBER, SEED

INTERRUPT = switch("interrupt", "")
NUMBERS, NAMES = Option("numbers", kinds.WHOLE_NUMBERS, "", (1,)), Option("names", kinds.NAMES, "", ("a",))


@command(INTERRUPT, SET, *BUDGET, examples=[""])
def run(asked, budget):
    def press_ctrl_c(played, expected):
        if played:
            signal.raise_signal(signal.SIGINT)

    for _ in range(2):
        notices.info("Playing the toy.")
    return toy.Tables().run(
        toy.variant().changed(asked.changes), replace(budget, progress=press_ctrl_c) if asked[INTERRUPT] else budget
    )


@command(NUMBERS, NAMES, GAME_NUMBER, SEED, examples=[""], saves=False)
def replay(asked, budget):
    keys = {"numbers": asked[NUMBERS], "names": asked[NAMES], "game": asked[GAME_NUMBER]}
    return Result("A replay", story=[f"{name} rolls 3 ±1." for name in asked[NAMES]], keys=keys, seed=budget.seed)


commands = click.Group("toy", [command_of(SimpleNamespace(name="toy"), each) for each in (run, replay)])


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
