"""From a command's answer to the screen and the disk, and its progress and checkpoint on the way."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from simcli import browser, console, progress
from simcli.options import DETAILS, GAMES, JSON, OPEN, OUT, RESUME, TITLE, command_line
from simcli.saved_scenario import SavedScenario
from simcore import documents
from simcore.inputs.errors import InputError
from simcore.inputs.options import Request
from simcore.result import JointResult, Result, SavedFile
from simcore.run.budget import THREADS, Budget
from simcore.run.pools import has_a_core_to_spare
from simreports import disk
from simreports.painter import Painter, new_painter

RESULTS = Path("results")
_REPORT = "report"  # the one command with so many files that they go in subfolders
_MEGABYTES_OF_A_REPORT = 10
_CHECKPOINT_SECONDS = 30 * 24 * 3600  # in the cache, where nobody would think to delete them

Answer = TypeVar("Answer", Result, JointResult)


def shown_budget(asked: Request) -> Budget:
    return replace(Budget.of(asked), progress=progress.show, progress_of_solving=progress.show_solving)


@contextlib.contextmanager
def budget_for(asked: Request, command: Sequence[str]) -> Iterator[Budget]:
    """With a progress bar, and with a checkpoint that is kept if the command does not come to its end."""
    if RESUME not in asked.options:
        yield shown_budget(asked)
        return
    from simcore.run.checkpoints import Checkpoint

    checkpoint = Checkpoint(asked[OUT] or _folder_in_cache(), "-".join(command), asked[RESUME])
    try:
        yield replace(shown_budget(asked), checkpoint=checkpoint)
    except (KeyboardInterrupt, InputError) as error:
        if isinstance(error, KeyboardInterrupt) or checkpoint.is_written:
            checkpoint.write()
        if checkpoint.is_written:
            console.tell("The games so far are kept. To go on, give the same command again.")
        raise
    checkpoint.discard()


def _folder_in_cache() -> Path:
    from simcore.jit.cache_folder import cache_folder

    folder = cache_folder() / "checkpoints"
    with contextlib.suppress(OSError):
        for path in folder.iterdir():
            if time.time() - path.stat().st_mtime > _CHECKPOINT_SECONDS:
                path.unlink()
    return folder


def deliver(
    ask: Callable[[], Answer], command: Sequence[str], asked: Request, by_table: Mapping[str, Request], saves: bool
) -> Answer:
    """Asks, prints the answer, and writes its files: to `--out`, or else to a new folder if the command `saves`.

    `by_table` is all that was asked, under the tables of the scenario that repeats it.
    """
    out, name = asked[OUT], "-".join(command)
    scenario = None
    wants_files = not asked[JSON] or (asked[TITLE] and name != _REPORT)
    if out or (saves and wants_files):  # before the run, so that none is lost to a folder that takes no files
        _house_matplotlib()
        disk.check_folder(out or RESULTS, _MEGABYTES_OF_A_REPORT if name == _REPORT else 1)
        if out and name == _REPORT:
            for subfolder in disk.SUBFOLDERS:
                disk.check_folder(out / subfolder)
        scenario = SavedScenario(command, by_table, out and _scenario_folder(out, name))
    with _painter_for(asked) if scenario else contextlib.nullcontext() as painter:
        try:
            given = ask()
        finally:
            progress.clear()
        _hand_over(given, name, asked, by_table, saves, scenario, painter)
    return given


def _painter_for(asked: Request) -> contextlib.AbstractContextManager[Painter | None]:
    return new_painter() if has_a_core_to_spare(asked[THREADS]) else contextlib.nullcontext()


def _hand_over(
    answer: Result | JointResult,
    name: str,
    asked: Request,
    by_table: Mapping[str, Request],
    saves: bool,
    scenario: SavedScenario | None,
    painter: Painter | None,
) -> None:
    if isinstance(answer, Result) and (title := asked[TITLE]):
        from simreports.page.sending import with_page_to_send

        answer = with_page_to_send(answer, name, title)
    results, document = _results(answer), documents.as_bytes(answer) if scenario or asked[JSON] else b""
    is_whole = asked[DETAILS] or not (saves or name == "check")  # a replay or a listing has no short form
    console.say(document.decode().rstrip() if asked[JSON] else shown(answer, is_whole))
    folder, names = None, {}
    if scenario:
        folder = asked[OUT] or disk.new_folder(RESULTS, name)
        names = _save(results, document, scenario, folder, name, painter)
    if not asked[JSON]:
        from simreports import terminal

        if isinstance(answer, JointResult):
            assert folder
            console.say("\n" + terminal.render_report_ending(folder / names["report.html"], has_more=not is_whole))
            if asked[OPEN]:
                browser.show((folder / names["report.html"]).absolute().as_uri())
        else:
            paths = {wanted: folder / name for wanted, name in names.items()} if folder else {}
            next_command = _next_command(answer, by_table, paths)
            if ending := terminal.render_ending(next_command, folder, has_more=not is_whole):
                console.say(f"\n{ending}")
    if results[0].partial:
        raise KeyboardInterrupt


def _results(answer: Result | JointResult) -> list[Result]:
    return [answer] if isinstance(answer, Result) else [answer.cover, *answer.parts.values()]


def _house_matplotlib() -> None:
    """With a home that takes no files, it would search for fonts anew on every run."""
    from simcore.jit.cache_folder import cache_folder

    if not os.access(os.path.expanduser("~"), os.W_OK):  # noqa: PTH111  # unlike `Path.home`, it cannot fail
        os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "matplotlib"))


def _save(
    results: Sequence[Result],
    document: bytes,
    scenario: SavedScenario,
    folder: Path,
    name: str,
    painter: Painter | None,
) -> dict[str, str]:
    """Gives the name that each file got, by its own. The first result speaks for the whole."""
    from simreports import files

    texts = [*scenario.files(results[0]), disk.File(f"{name}.json", document)]
    if len(results) > 1:
        progress.whole.begin("The page and the files", progress.BEFORE_FILES, 1)
    try:
        scenario.write_copies(_scenario_folder(folder, name))
        return files.save(results, folder, name, texts, scenario.inputs, name == _REPORT, painter)
    finally:
        progress.clear()


def _scenario_folder(folder: Path, name: str) -> Path:
    return folder / disk.SCENARIO if name == _REPORT else folder


def shown(answer: Result | JointResult, details: bool) -> str:
    from simreports import terminal

    if isinstance(answer, JointResult):
        return terminal.render_report(answer.cover, console.width(), console.in_colour(), details)
    return terminal.render(answer, console.width(), console.in_colour(), details)


def _next_command(result: Result, by_game: Mapping[str, Request], paths: Mapping[str, Path]) -> str:
    if not (step := result.next_step):
        return ""
    files = {key: paths.get(each) for key, each in step.options.items() if isinstance(each, SavedFile)}
    if not all(files.values()):
        return ""
    game = step.game or next(iter(by_game))
    return command_line(GAMES[game], replace(step, options={**step.options, **files}), by_game[game])
