"""The files that results are saved as, and the name of each."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from simcore import waits
from simcore.result import Result
from simreports.disk import CHARTS, DATA, SCENARIO, File, numbered, portable, write_results
from simreports.painter import Order, Painter
from simreports.sheets import as_csv, as_results_workbook

_LONGEST_STEM = 60
_SUBFOLDERS = {".png": CHARTS, ".svg": CHARTS, ".toml": SCENARIO}


def save(
    results: Sequence[Result],
    folder: Path,
    command: str,
    texts: Iterable[File] = (),
    inputs: Collection[Path] = (),
    in_subfolders: bool = False,
    painter: Painter | None = None,
) -> dict[str, str]:
    """Writes some texts, and each result's tables, charts and page. Gives the name that each file got, by its own.

    With `in_subfolders`, only the page, the workbook and each section's main picture lie in the folder itself.
    All are made before any is written, so that Ctrl-C among the pictures leaves an unfinished run, not half of two.
    """
    files, is_finished = {each.name.casefold(): each for each in texts}, False
    try:
        for stem, ending, content, set_name in _contents(results, painter):
            name = next(each for each in numbered(_file_stem(stem), ending) if each.casefold() not in files)
            files[name.casefold()] = File(name, content, set_name)
        is_finished = not any(result.partial for result in results)
    finally:
        placed = _in_subfolders(files.values(), results) if in_subfolders else files.values()
        names = write_results(folder, command, placed, is_finished, inputs)
    return names


def _in_subfolders(files: Iterable[File], results: Sequence[Result]) -> Iterator[File]:
    pages = [result.page for result in results if result.page]
    main = {f"{page.name}{ending}" for page in pages for ending in (".html", ".xlsx")}
    main |= {f"{_file_stem(chart.name)}.png" for page in pages for each in page.sections for chart in each.charts[:1]}
    for file in files:
        subfolder = _SUBFOLDERS.get(Path(file.name).suffix, DATA)
        yield file if file.name in main else file._replace(name=f"{subfolder}/{file.name}")


def _contents(results: Sequence[Result], painter: Painter | None) -> Iterator[tuple[str, str, bytes, str]]:
    """Each file's stem, ending, content and set. The pictures are slow, and come last so that Ctrl-C loses least."""
    pages = [result.page for result in results if result.page]
    orders = [Order(chart, result.partial, bool(pages)) for result in results for chart in result.charts]
    drawn = painter.draw(orders) if painter else map(Order.drawn, orders)
    waits.tell(0, len(orders), "Saving", "pictures")
    for result in results:
        for name, text in result.texts.items():
            yield Path(name).stem, Path(name).suffix, text if isinstance(text, bytes) else text.encode(), ""
        for table in result.tables:
            if table.rows:
                yield table.name, ".csv", as_csv(table, result.partial), table.set_name
        if result.story:
            yield "replay", ".txt", "\n".join([result.title, "", *result.story, ""]).encode(errors="replace"), ""
    for page in pages:
        from simreports.page import as_html

        partial = any(result.partial for result in (*results, *page.sections))
        yield page.name, ".html", as_html(page, partial), ""
        yield page.name, ".xlsx", as_results_workbook(page, results, partial), ""
    for done, (order, pictures) in enumerate(zip(orders, drawn, strict=True), start=1):
        waits.tell(done, len(orders), "Saving", "pictures")
        for ending, picture in pictures:
            yield order.chart.name, ending, picture, ""


def _file_stem(stem: str) -> str:
    """A name that every system takes as one file's, even if it holds a fighter's name."""
    return portable(re.sub(r"[^\w]+", "-", stem)[:_LONGEST_STEM].strip("-") or "result")
