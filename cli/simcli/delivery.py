"""From a command's results to the screen and the disk."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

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
    from simreports import briefing, files, terminal

    command = command_stem()
    if out or saves:
        _house_matplotlib()
        disk.check_folder(out or RESULTS, _MEGABYTES_OF_A_REPORT if command == "report" else 1)
        repeat = Repeat(Request.current(), out)
    answer = ask()
    progress.clear()
    if isinstance(answer, Result):
        results, partial, document = [answer], answer.partial, documents.document(answer)
    else:
        results, partial = [answer.cover, *answer.parts.values()], answer.cover.partial
        document = documents.joint_document(answer.parts, partial, answer.cover.keys)

    look = console.width(), console.in_colour()
    console.say(documents.as_text(document) if as_json else _shown(answer, *look))
    if out or saves:
        folder = out or disk.new_folder(RESULTS, command)
        written = repeat.write(folder, partial)
        if isinstance(answer, Volume):
            progress.whole.begin("Writing the page and the files", progress.BEFORE_FILES, 1)
        try:
            written += files.save(results, folder, {f"{command}.json": documents.as_text(document)}, repeat.inputs)
        finally:
            progress.clear()
        repeat.notice_other_run()
        if not as_json and isinstance(answer, Volume):
            console.say("\n" + briefing.render_files(folder, written))
        elif not as_json:
            console.say("\n" + terminal.render_files(folder, written, *look))
    if partial:
        raise KeyboardInterrupt
    return answer


def _house_matplotlib() -> None:
    """With a home that takes no files, it would search for fonts anew on every run."""
    from simcore.compiled.cache_folder import cache_folder

    if not os.access(os.path.expanduser("~"), os.W_OK):  # noqa: PTH111  # unlike `Path.home`, it cannot fail
        os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "matplotlib"))


def _shown(answer: Result | Volume, width: int, colour: bool) -> str:
    from simreports import briefing, terminal

    if isinstance(answer, Volume):
        assert answer.cover.page
        return briefing.render(answer.cover.page, answer.cover.partial, width, colour)
    return terminal.render(answer, width, colour)
