"""The files that results are saved as, and the name of each."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from simcore.result import Result
from simreports.disk import Content, portable, write_results
from simreports.sheets import as_csv, as_results_workbook

_LONGEST_STEM = 60


def save(
    results: Sequence[Result],
    folder: Path,
    command: str,
    texts: Iterable[tuple[str, Content]] = (),
    inputs: Collection[Path] = (),
) -> list[str]:
    """Writes some texts, by file name, and each result's tables, charts and page. Gives the names of the files.

    All are made before any is written, so that Ctrl-C among the pictures leaves an unfinished run, not half of two.
    """
    files, is_finished = list(texts), False
    try:
        for stem, ending, content in _contents(results):
            files.append((_file_stem(stem) + ending, content))
        is_finished = not any(result.partial for result in results)
    finally:
        names = write_results(folder, command, files, is_finished, inputs)
    return names


def _contents(results: Sequence[Result]) -> Iterator[tuple[str, str, bytes]]:
    """The figures come before the pictures, which are slow to draw, so that an impatient Ctrl-C loses least."""
    for result in results:
        for name, text in result.texts.items():
            yield Path(name).stem, Path(name).suffix, text if isinstance(text, bytes) else text.encode()
        for table in result.tables:
            if table.rows:
                yield table.name, ".csv", as_csv(table, result.partial)
        if result.story:
            yield "replay", ".txt", "\n".join([result.title, "", *result.story, ""]).encode(errors="replace")
    pages = [result.page for result in results if result.page]
    for page in pages:
        from simreports.page import as_html

        partial = any(result.partial for result in (*results, *page.sections))
        yield page.name, ".html", as_html(page, partial)
        yield page.name, ".xlsx", as_results_workbook(page, results, partial)
    for result in results:
        for chart in result.charts:
            from simreports.charts import as_pictures

            for ending, picture in as_pictures(chart, result.partial, with_svg=bool(pages)):
                yield chart.name, ending, picture


def _file_stem(stem: str) -> str:
    """A name that every system takes as one file's, even if it holds a fighter's name."""
    return portable(re.sub(r"[^\w]+", "-", stem)[:_LONGEST_STEM].strip("-") or "result")
