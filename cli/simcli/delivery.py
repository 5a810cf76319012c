"""From a command's results to the screen and the disk."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from simcli import console, progress
from simcli.scenario import Repeat, Request
from simcore import documents
from simcore.errors import InputError
from simcore.result import Result, Volume
from simreports import disk

RESULTS = Path("results")
_MEGABYTES_OF_A_REPORT = 10

Answer = TypeVar("Answer", Result, Volume)


def command_stem() -> str:
    """`bento-run`: the command that is running, as the names of its files have it."""
    return "-".join(click.get_current_context().command_path.split()[1:])


def out_folder(typed: str | None) -> Path | None:
    if typed == "":
        raise InputError("--out needs the name of a folder.")
    return Path(typed) if typed else None


def deliver(ask: Callable[[], Answer], out: Path | None, as_json: bool, saves: bool) -> Answer:
    """Asks, prints the answer, and writes its files: to `out`, or else to a new folder if the command `saves`."""
    repeat = _ready_to_save(out) if out or saves else None
    answer = ask()
    progress.clear()
    document = documents.as_text(_document(answer))
    console.say(document if as_json else _shown(answer))
    if repeat:
        folder = out or disk.new_folder(RESULTS, command_stem())
        written = _save(answer, document, repeat, folder)
        if not as_json:
            console.say("\n" + _shown_files(answer, folder, written))
    if _results(answer)[0].partial:
        raise KeyboardInterrupt
    return answer


def _ready_to_save(out: Path | None) -> Repeat:
    """Before the run, so that none is lost to a folder that takes no files."""
    _house_matplotlib()
    disk.check_folder(out or RESULTS, _MEGABYTES_OF_A_REPORT if command_stem() == "report" else 1)
    return Repeat(Request.current(), out)


def _house_matplotlib() -> None:
    """With a home that takes no files, it would search for fonts anew on every run."""
    from simcore.compiled.cache_folder import cache_folder

    if not os.access(os.path.expanduser("~"), os.W_OK):  # noqa: PTH111  # unlike `Path.home`, it cannot fail
        os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "matplotlib"))


def _results(answer: Result | Volume) -> list[Result]:
    """The first speaks for the whole."""
    return [answer] if isinstance(answer, Result) else [answer.cover, *answer.parts.values()]


def _document(answer: Result | Volume) -> dict[str, Any]:
    if isinstance(answer, Result):
        return documents.document(answer)
    return documents.joint_document(answer.parts, answer.cover.partial, answer.cover.keys)


def _save(answer: Result | Volume, document: str, repeat: Repeat, folder: Path) -> list[str]:
    """Gives the names of the files."""
    from simreports import files

    results = _results(answer)
    texts: list[tuple[str, disk.Content]] = [
        ("scenario.toml", lambda name: repeat.text(name, results[0].partial)),
        (f"{command_stem()}.json", f"{document}\n".encode()),
    ]
    if isinstance(answer, Volume):
        progress.whole.begin("Writing the page and the files", progress.BEFORE_FILES, 1)
    try:
        return repeat.write_copies(folder) + files.save(results, folder, command_stem(), texts, repeat.inputs)
    finally:
        progress.clear()


def _shown(answer: Result | Volume) -> str:
    from simreports import terminal

    if isinstance(answer, Volume):
        assert answer.cover.page
        return terminal.render_headlines(answer.cover.page, answer.cover.partial, console.width(), console.in_colour())
    return terminal.render(answer, console.width(), console.in_colour())


def _shown_files(answer: Result | Volume, folder: Path, names: Sequence[str]) -> str:
    from simreports import terminal

    if isinstance(answer, Volume):
        return terminal.render_report_files(folder, names)
    return terminal.render_files(folder, names, console.width(), console.in_colour())
