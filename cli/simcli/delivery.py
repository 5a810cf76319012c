"""From a command's results to the screen and the disk."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from simcli import console, progress
from simcore.result import Result

RESULTS = Path("results")

Answer = Result | Iterable[tuple[str, Result]]  # several come one by one, each with its JSON key


def deliver(ask: Callable[[], Answer], out: Path | None, as_json: bool, saves: bool) -> None:
    """Asks, prints the answer, and writes its files: to `out`, or else to a new folder if the command `saves`."""
    from simreports import documents, files, terminal

    if out or saves:
        files.check_folder(out or RESULTS)
    answer = ask()
    progress.clear()
    if isinstance(answer, Result):
        results, partial, document = [answer], answer.partial, documents.document(answer)
    else:
        parts, partial = _until_interrupted(answer)
        results, document = list(parts.values()), documents.joint_document(parts, partial)

    look = console.width(), console.in_colour()
    if as_json:
        console.say(documents.as_text(document))
    else:
        console.say("\n\n\n".join(terminal.render(result, *look) for result in results))
    if out or saves:
        command = "-".join(click.get_current_context().command_path.split()[1:])
        folder = out or files.new_folder(RESULTS, command)
        written = files.save(results, folder, {f"{command}.json": documents.as_text(document)})
        if not as_json:
            console.say("\n" + terminal.render_files(folder, written, *look))
    if partial:
        raise KeyboardInterrupt


def _until_interrupted(coming: Iterable[tuple[str, Result]]) -> tuple[dict[str, Result], bool]:
    """The results, and whether Ctrl-C cut them short. It never costs a study that was finished."""
    parts: dict[str, Result] = {}
    try:
        for key, result in coming:
            parts[key] = result
            progress.clear()
            if result.partial:
                return parts, True
    except KeyboardInterrupt:
        if not parts:
            raise
        return parts, True
    finally:
        progress.clear()
    return parts, False
