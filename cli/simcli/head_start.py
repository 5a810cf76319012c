"""On a new computer, a second process compiles a report's later games while the first is busy with its earlier ones."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from bentosim import options as bento
from islandsim import options as island
from simcore.inputs.options import Request
from simcore.run.budget import Budget
from simcore.run.pools import has_a_core_to_spare

# The report compiles the fights itself.
_STUDIES = {"bento": (bento.characters,), "island": (island.story, island.crews)}


@contextlib.contextmanager
def compiling_ahead(games: Sequence[str], budget: Budget) -> Iterator[None]:
    """Nothing waits for it. A game that it has not finished in time is compiled as usual."""
    waiting = [game for game in games if not _mark(game).exists()]
    if not waiting or budget.scheduler or not has_a_core_to_spare(budget.threads):
        yield
        return
    command = [sys.executable, "-P", "-m", __name__, *waiting]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


def compile_game(game: str) -> None:
    budget = Budget(1, threads=1)
    for command in _STUDIES[game]:
        study, variant = command.ask(Request(command.options, {}), budget)
        study.play(study.cells(variant)[:1], [variant], budget)
    _mark(game).touch()


def _mark(game: str) -> Path:
    """It is there once this version of the game has been compiled."""
    from simcore.jit.cache_folder import cache_folder
    from simcore.run.checkpoints import code_version

    return cache_folder() / f"{game}-{code_version(f'{game}sim')}.compiled"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        compile_game(name)
