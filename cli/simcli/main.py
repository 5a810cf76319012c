"""The `simulate` command, and how each way of ending becomes a message and an exit status.

Nothing heavy is imported until a command runs, so that `--help` answers at once.
"""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from simcli import check, console, progress, report
from simcli.commands import epilog, group_of
from simcli.options import GAMES
from simcore import waits
from simcore.inputs.errors import InputError, comes_from_interrupt
from simcore.inputs.files import each_read_once
from simcore.words import UNOFFICIAL

DONE, BAD_INPUT, INTERRUPTED = 0, 2, 130
_OBJECTS_BETWEEN_SEARCHES = 100_000


simulate = click.Group(
    "simulate",
    [*map(group_of, GAMES.values()), check.COMMAND, report.COMMAND],
    help="Plays Luffy's Bento Panic and Adventure Island many times over, and says how well they are balanced."
    f"\n\n{UNOFFICIAL}",
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=epilog("bento run --players 5", "island matchups --roster my-cards.csv"),
)
click.version_option(package_name="grandline", message="Grandline %(version)s")(simulate)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and gives its exit status."""
    _spare_the_collector()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on cores that the games need
    usual_hook, sys.unraisablehook = sys.unraisablehook, _exit_on_lost_interrupt
    try:
        with console.prepared(), each_read_once(), waits.shown_by(progress.show_wait):
            return _run(arguments)
    finally:
        sys.unraisablehook = usual_hook


def _spare_the_collector() -> None:
    """The libraries make a great many objects, and no garbage. Searching them would take a fifth of a short run."""
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    atexit.register(gc.freeze)


def _run(arguments: Sequence[str] | None) -> int:
    try:
        # On Windows, Click would take the * and % of a target or a title for patterns of files and for variables.
        return int(simulate.main(arguments, "simulate", standalone_mode=False, windows_expand_args=False) or DONE)
    except click.exceptions.NoArgsIsHelpError as error:
        console.say(error.format_message())
        return DONE
    except click.ClickException as error:
        console.tell(f"Error: {_with_advice(error)}")
        return BAD_INPUT
    except InputError as error:
        console.tell(f"Error: {error}")
        return BAD_INPUT
    except BaseException as error:
        if comes_from_interrupt(error):
            console.tell("Interrupted.")
            return INTERRUPTED
        if isinstance(error, OSError) and error.strerror:  # such as a full disk, or a working folder that is gone
            console.tell(
                f"Error: The system refused{f' {error.filename}' if error.filename else ''}: {error.strerror}."
            )
            return BAD_INPUT
        raise


def _with_advice(error: click.ClickException) -> str:
    context = getattr(error, "ctx", None)
    return f"{error.format_message()} See `{context.command_path} --help`." if context else error.format_message()


def _exit_on_lost_interrupt(unraisable: Any) -> None:
    """Ctrl-C that lands in one of the compiler's callbacks cannot be raised, and Python would carry on."""
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        console.tell("\nInterrupted.")
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(unraisable)
