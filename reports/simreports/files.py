"""Where results go, and writing each file whole or not at all."""

import contextlib
import itertools
import os
import re
import shutil
import time
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from simcore.errors import InputError, notices
from simcore.result import Result
from simreports.spreadsheets.csv_files import as_csv

_LONGEST_STEM = 60
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?=\.|$)", re.IGNORECASE)  # to Windows, whatever the ending


class _HeldOpenError(InputError):
    """Windows lets nobody replace a file that a spreadsheet has open."""


def check_folder(folder: Path, megabytes: int = 1) -> None:
    """Refuses a folder that could not take so much. It leaves nothing behind, since the run may yet be refused."""
    with _complaining_of(folder):
        _check_way_to(folder)
        whole = folder.resolve()
        existing = next(each for each in (whole, *whole.parents) if each.exists())
        # Not `tempfile`, which on Windows meets a refusal by trying other names, almost for ever.
        trial = existing / f".{uuid.uuid4().hex[:8]}"
        trial.mkdir()
        try:
            (trial / whole.relative_to(existing)).mkdir(parents=True, exist_ok=True)
            # Written, not looked up: a quota or a limit on the size of files does not show in the free space.
            with _complaining_of(folder, f"Make room for {megabytes} MB, or name another folder with --out."):
                (trial / trial.name).write_bytes(bytes(megabytes * 10**6))
        finally:
            shutil.rmtree(trial)


def _check_way_to(folder: Path) -> None:
    """Left to `mkdir`, each of these would be told as "File exists"."""
    for each in (folder, *folder.parents):
        if os.path.lexists(each) and not each.is_dir():
            raise NotADirectoryError(0, f"{each.name} is {'a file' if each.exists() else 'a link that leads nowhere'}")


def new_folder(parent: Path, command: str) -> Path:
    """Makes a folder named by the time and the command. Of two runs in one second, only one can make each name."""
    stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{command}"
    with _complaining_of(parent):
        parent.mkdir(parents=True, exist_ok=True)
        for name in _numbered(stem):
            with contextlib.suppress(FileExistsError):
                (parent / name).mkdir()
                break
    return parent / name


def save(
    results: Sequence[Result], folder: Path, texts: Mapping[str, str | bytes], inputs: Collection[Path] = ()
) -> list[str]:
    """Writes some texts, by file name, and each result's tables, charts and page. Gives the names of the files."""
    written: list[str] = []
    for stem, ending, content in _contents(results, texts):
        names = (each + ending for each in _numbered(_safe(stem)))
        unused = (each for each in names if each.casefold() not in map(str.casefold, written))
        written.append(next(name for name in unused if _took(folder / name, content, inputs)))
    return written


def _took(path: Path, content: bytes, inputs: Collection[Path]) -> bool:
    """Writes the file, unless what is there must stay."""
    hindrance = "is one of your own files"
    if not is_among(path, inputs):
        try:
            write_whole(path, content)
            return True
        except _HeldOpenError:
            hindrance = "is open in another program, or protected"
    notices.warning(f"{path} {hindrance}, so the new one has a number in its name.")
    return False


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of these files, by whatever name or link."""
    return os.path.exists(path) and any(os.path.exists(each) and path.samefile(each) for each in others)  # noqa: PTH110


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    with _complaining_of(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            _replace(path, draft)
        finally:
            draft.unlink(missing_ok=True)


def _replace(path: Path, draft: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:
        if not path.is_file():
            raise
        raise _HeldOpenError(f"Cannot replace {path}. Close it, or name another folder with --out.") from None


def write_new(contents: Mapping[Path, bytes]) -> None:
    """Writes all of these files or none, and never over one that exists."""
    with contextlib.ExitStack() as undo:
        for path, content in contents.items():
            with _complaining_of(path, "Name another file."):
                _check_way_to(path.parent)
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    with path.open("xb") as file:
                        undo.callback(path.unlink)
                        file.write(content)
                except FileExistsError:
                    raise InputError(f"{path} exists already. Name a new file, or delete that one first.") from None
        undo.pop_all()


def _contents(results: Sequence[Result], texts: Mapping[str, str | bytes]) -> Iterator[tuple[str, str, bytes]]:
    """The figures come before the pictures, which are slow to draw, so that an impatient Ctrl-C loses least."""
    for name, text in texts.items():
        yield Path(name).stem, Path(name).suffix, text if isinstance(text, bytes) else f"{text}\n".encode()
    for result in results:
        for name, text in result.texts.items():
            yield Path(name).stem, Path(name).suffix, text if isinstance(text, bytes) else text.encode()
        for table in result.tables:
            yield table.name, ".csv", as_csv(table, result.partial)
        if result.story:
            yield "replay", ".txt", "\n".join([result.title, "", *result.story, ""]).encode(errors="replace")
    pages = [result.page for result in results if result.page]
    for page in pages:
        from simreports.page import as_html
        from simreports.spreadsheets.results import as_results_workbook

        partial = any(result.partial for result in (*results, *page.sections))
        yield page.name, ".html", as_html(page, partial)
        yield page.name, ".xlsx", as_results_workbook(page, results, partial)
    for result in results:
        for chart in result.charts:
            from simreports.charts import as_pictures

            for ending, picture in as_pictures(chart, result.partial, with_svg=bool(pages)):
                yield chart.name, ending, picture


def _safe(stem: str) -> str:
    """A name that every system takes as one file's, even if it holds a fighter's name."""
    return portable(re.sub(r"[^\w]+", "-", stem)[:_LONGEST_STEM].strip("-") or "result")


def portable(name: str) -> str:
    """A file's name as Windows too would take it, since a folder of results is sent round."""
    name = re.sub(r"[^\w.-]+|\.$", "-", name)
    return f"_{name}" if _DEVICE.match(name) else name


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}-{number}" for number in itertools.count(2))


@contextlib.contextmanager
def _complaining_of(path: Path, advice: str = "Name another folder with --out.") -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # the second is a loop of links
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write to {path}: {reason}. {advice}") from None
