"""How long a designer waits before any game is played."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import SIMULATE, by_turns, command_seconds, heading

BENTO = [*SIMULATE, "bento", "run", "-n", "1000"]
FIGHT = [*SIMULATE, "island", "fight", "Crocodile", "Bentham", "-n", "1000"]


def importing(modules):
    return partial(command_seconds, sys.executable, "-c", f"import {modules}")


def with_files(*command):
    with tempfile.TemporaryDirectory() as folder:
        return command_seconds(*command, "--out", folder)


def compiling(command, compiled):
    """Notes in `compiled` which kernels the command made."""
    with tempfile.TemporaryDirectory() as cache:
        seconds = command_seconds(*command, GRANDLINE_CACHE=cache)
        compiled |= {path.name.partition("-")[0].rpartition(".")[2] for path in Path(cache).glob("*.kernel")}
    return seconds


def ratios():
    heading("Starting, seconds", "Grandline", "import")
    help_page, as_json = partial(command_seconds, *SIMULATE, "--help"), partial(command_seconds, *BENTO, "--json")
    yield by_turns("--help, against numba", help_page, importing("numba"), most=0.5)
    yield by_turns("bento run --json, against numba, pandas", as_json, importing("numba, pandas"), most=2.5)
    yield by_turns("bento run with charts, the same", partial(with_files, *BENTO), importing("numba, pandas"), most=4)
    heading("The first run, seconds", "compiling", "warm")
    for command in ([*BENTO, "--json"], [*FIGHT, "--json"]):
        compiled = set()
        cold, warm = partial(compiling, command, compiled), partial(command_seconds, *command)
        yield by_turns(" ".join([*command[1:3], "--json"]), cold, warm, turns=2, most=20)
        print(f"  It compiles {', '.join(sorted(compiled))}.")
