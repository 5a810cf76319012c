"""From a command's results to the screen and the disk."""

from collections.abc import Callable, Mapping
from pathlib import Path

import click

from simcli import console, progress
from simcore.result import Result

RESULTS = Path("results")


def deliver(ask: Callable[[], Result | Mapping[str, Result]], out: Path | None, as_json: bool, saves: bool) -> None:
    """Asks, prints the answer, and writes its files: to `out`, or else to a new folder if the command `saves`."""
    from simreports import documents, files, terminal

    if out or saves:
        files.check_folder(out or RESULTS)
    answer = ask()
    progress.clear()
    command = "-".join(click.get_current_context().command_path.split()[1:])
    results = [answer] if isinstance(answer, Result) else list(answer.values())
    document = documents.as_text(answer)
    if as_json:
        console.say(document)
    else:
        console.say("\n\n\n".join(terminal.render(each, console.width(), console.in_colour()) for each in results))
    if out or saves:
        folder = out or files.new_folder(RESULTS, command)
        written = files.save(results, folder, {f"{command}.json": document})
        if not as_json:
            console.say("\n" + terminal.render_files(folder, written, console.width(), console.in_colour()))
    if any(result.partial for result in results):
        raise KeyboardInterrupt
