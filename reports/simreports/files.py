"""The files that results are saved as, and the name of each."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from simcore.errors import notices
from simcore.result import Result
from simreports.disk import HeldOpenError, is_among, numbered, portable, write_whole
from simreports.spreadsheets.csv_files import as_csv

_LONGEST_STEM = 60


def save(
    results: Sequence[Result], folder: Path, texts: Mapping[str, str | bytes], inputs: Collection[Path] = ()
) -> list[str]:
    """Writes some texts, by file name, and each result's tables, charts and page. Gives the names of the files."""
    written: list[str] = []
    for stem, ending, content in _contents(results, texts):
        names = numbered(_safe(stem), ending)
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
        except HeldOpenError:
            hindrance = "is open in another program, or protected"
    notices.warning(f"{path} {hindrance}, so the new one has a number in its name.")
    return False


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
