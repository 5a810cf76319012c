"""Results as text for the terminal: a study's answer, a report's headlines, and the files that were written.

All text reaches rich as `Text`, never as a string, so that a fighter called `[red]` is not taken for markup.
"""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rich import box
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.table import Table as Grid
from rich.text import Text

from simcore.result import PARTIAL, Entry, Heatmap, Result, Table
from simcore.words import printable
from simreports.entries import are_figures, by_column, particulars, written

_PARTIAL_REPORT = "Partial result: the run was interrupted. This is from the chapters that were reached."
_INDENT = " " * 3
_GAP = 2  # between columns
_SQUARE, _SHORTEST_NAME = 5, 10  # in a heatmap
# From blue for high to red for low, as in the pictures. Each is for what lies further than so much from the centre.
_SHADES = ((0.25, "bright_white on blue", "bright_white on red"), (0.05, "black on cyan", "black on yellow"))
_TIED_MARGIN = "\ue000±"  # stands for " ±" while lines are broken, since rich breaks even at a no-break space


def render(result: Result, width: int = 80, colour: bool = False, details: bool = False) -> str:
    """Gives a result's short answer, or with `details` all of it, as text of at most `width` columns."""
    blocks = [*_short_answer(result, width), *(_details(result, width) if details else ())]
    return _as_text(blocks, width, colour)


def render_ending(next_command: str, folder: Path | None, has_more: bool) -> str:
    """Gives the last lines of an answer. They are never wrapped, so that they can be copied."""
    lines = [f"Next:  {next_command}"] if next_command else []
    if folder:
        lines.append(f"Files: {folder}")
    if has_more:
        lines.append("More:  add --details")
    return "\n".join(map(printable, lines))


def render_report(cover: Result, width: int = 80, colour: bool = False, details: bool = False) -> str:
    """Gives a report's numbered headlines, or with `details` every chapter too. A command is never wrapped."""
    page = cover.page
    assert page

    def styled(text: str, style: str) -> str:
        return Style.parse(style).render(text) if colour else text

    def wrapped(text: str, first: str = "", later: str = "") -> str:
        tied = printable(text).replace(" ±", _TIED_MARGIN)
        lines = textwrap.fill(tied, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
        return lines.replace(_TIED_MARGIN, " ±")

    blocks = [f"{styled(wrapped(page.title), 'bold')}\n{wrapped(cover.changes)}"]
    if cover.partial:
        blocks.append(wrapped(_PARTIAL_REPORT))
    lines = []
    for number, headline in enumerate(page.headlines, start=1):
        doubt = "" if headline.is_firm or details else headline.holds
        lines.append(wrapped(f"{headline.sentence} {doubt}", f"{number}. ", _INDENT))
        if details:
            lines += [wrapped(f"{term}: {text}", _INDENT, _INDENT) for term, text in particulars(headline).items()]
        lines.append(styled(_INDENT + printable(headline.command), "dim"))
    blocks.append("\n".join(lines) or "No finding is clear enough to lead with.")
    if cover.doubts:
        blocks.append(wrapped(" ".join(cover.doubts)))
    if details:
        blocks += [wrapped(page.note), *(render(section, width, colour, details) for section in page.sections)]
    return "\n\n".join(blocks)


def render_report_ending(page: Path, has_more: bool) -> str:
    """Gives the last lines of a report, which name its page and its folder."""
    return f"Open:  {printable(str(page))}\n{render_ending('', page.parent, has_more)}"


def _as_text(blocks: Iterable[RenderableType], width: int, colour: bool) -> str:
    page = io.StringIO()
    console = Console(
        file=page,
        width=width,
        height=25,
        color_system="standard" if colour else None,
        force_jupyter=False,
        legacy_windows=False,
    )
    for block in blocks:
        console.print(block)
        console.print()
    return "\n".join(line.rstrip() for line in page.getvalue().replace(_TIED_MARGIN, " ±").rstrip().split("\n"))


def _short_answer(result: Result, width: int) -> Iterator[RenderableType]:
    yield Group(_text(result.title, "bold"), *([_text(result.changes)] if result.changes else []))
    if result.partial:
        yield _text(PARTIAL, "yellow")
    if result.answer:
        yield _text(" ".join(result.answer))
    if result.story:
        yield Group(*map(_story_line, result.story))
    if isinstance(result.table, Table) and result.table.rows:
        yield from _table(result.table, width)
    if isinstance(result.table, Heatmap):
        yield _heatmap(result.table, width)
    if result.doubts:
        yield _text(" ".join(result.doubts))


def _details(result: Result, width: int) -> Iterator[RenderableType]:
    if result.details:
        yield _points(result.details)
    for table in result.summaries:
        if table.rows:
            yield from _table(table, width)
    if result.assumed:
        yield Group(_text("Our guesses, where the rulebook is silent", "bold"), _points(result.assumed))
    if result.method:
        yield _text(result.method, "dim")


def _text(text: str, style: str = "") -> Text:
    return Text(re.sub(r" ±(?=\d)", _TIED_MARGIN, printable(text)), style, overflow="fold")


def _points(sentences: Iterable[str]) -> Grid:
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column()
    for sentence in sentences:
        grid.add_row("•", _text(sentence))
    return grid


def _story_line(line: str) -> RenderableType:
    """A long line keeps its indent as it wraps."""
    words = line.lstrip(" ")
    return Padding(_text(words), (0, 0, 0, len(line) - len(words)))


def _table(table: Table, width: int) -> Iterator[RenderableType]:
    columns = [_Column(heading, entries) for heading, entries in by_column(table).items()]
    first, *others = (_grid(part, width) for part in _parts_that_fit(columns, width))
    parts: list[RenderableType] = [first, *(Padding(grid, (1, 0, 0, 0)) for grid in others)]
    heading = [_text(table.name, "bold")] if table.name else []
    yield Group(*heading, *parts, *([_text(table.note, "dim")] if table.note else []))


def _heatmap(chart: Heatmap, width: int) -> RenderableType:
    """A small square heatmap of rates. Every square has its figure, so it reads without colour too.

    Where the columns' names do not fit, they and the rows are numbered.
    """
    rows, columns = ([printable(name) for name in names] for names in (chart.rows, chart.columns))
    square = max(_SQUARE, *(cell_len(name) + _GAP for name in columns))
    if max(map(cell_len, rows)) + 1 + square * len(columns) > width:
        square, columns = _SQUARE, [str(number) for number in range(1, len(columns) + 1)]
        rows = [f"{number:>{len(columns[-1])}} {name}" for number, name in zip(columns, rows, strict=True)]
    room = min(max(map(cell_len, rows)), max(width - 1 - square * len(columns), _SHORTEST_NAME))
    across = max(1, (width - 1 - room) // square)  # on a narrow screen, the rest go on below

    def padded(text: str, style: str = "") -> Text:
        return Text.assemble((" " * (square - cell_len(text)) + text, style))

    def name_of(row: str) -> Text:
        text = Text(row)
        text.truncate(room, overflow="ellipsis", pad=True)
        return text + " "

    lines = [_text(chart.title, "bold")]
    for first in range(0, len(columns), across):
        part = slice(first, first + across)
        lines.append(Text.assemble(name_of(""), *map(padded, columns[part])))
        for row, rates in zip(rows, chart.values, strict=True):
            squares = (
                padded(rate.brief(0), _shade(rate.value, chart)) if rate else padded("-") for rate in rates[part]
            )
            lines.append(Text.assemble(name_of(row), *squares))
    return Group(*lines, *([_text(chart.caption, "dim")] if chart.caption else []))


def _shade(value: float, chart: Heatmap) -> str:
    lead = 0 if chart.centre is None else value - chart.centre
    return next((high if lead > 0 else low for beyond, high, low in _SHADES if abs(lead) > beyond), "")


class _Column:
    """Figures are set to the right and never broken. Words are set to the left, and wrap."""

    _LONGEST_WORD = 32

    def __init__(self, heading: str, entries: Sequence[Entry]) -> None:
        self.heading = printable(heading)
        cells = [written(entry) for entry in entries]
        self.figures = are_figures(entries)
        self.cells = _with_margins_in_line(cells) if self.figures else cells
        unbroken = self.cells if self.figures else [word for cell in cells for word in cell.split()]
        self.least = min(max(map(cell_len, [" ", *unbroken, *self.heading.split()])), self._LONGEST_WORD)
        self.body = max(self.least, *map(cell_len, self.cells))
        self.most = max(self.body, cell_len(self.heading))


def _with_margins_in_line(cells: Sequence[str]) -> list[str]:
    """`>99.9%` stands under the `41.6%` of `41.6% ±0.3`."""
    halves = [cell.partition(" ±") for cell in cells]
    room = max(len(sign + margin) for _, sign, margin in halves)
    return [value + (sign + margin).ljust(room) for value, sign, margin in halves]


def _parts_that_fit(columns: list[_Column], width: int) -> Iterator[list[_Column]]:
    """A table too wide for the screen goes on below, with its first column repeated."""
    part = columns[:1]
    for column in columns[1:]:
        if len(part) > 1 and sum(each.least + _GAP for each in part) + column.least > width:
            yield part
            part = columns[:1]
        part.append(column)
    yield part


def _widths(columns: Sequence[_Column], width: int) -> list[int]:
    """Headings give way first, and then the widest column of words."""
    widths = [column.most for column in columns]
    for floors in ([column.body for column in columns], [column.least for column in columns]):
        while sum(widths) + _GAP * (len(columns) - 1) > width and widths != floors:
            widths[max(range(len(widths)), key=lambda place: widths[place] - floors[place])] -= 1
    return widths


def _grid(columns: Sequence[_Column], width: int) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, _GAP - 1, 0, 0), pad_edge=False, header_style="")
    widths = _widths(columns, width)
    for column, room in zip(columns, widths, strict=True):
        grid.add_column(
            Text(column.heading), justify="right" if column.figures else "left", width=room, overflow="fold"
        )
    for row in range(len(columns[0].cells)):
        grid.add_row(*(_cell(column, row, room) for column, room in zip(columns, widths, strict=True)))
    return grid


def _cell(column: _Column, row: int, room: int) -> Text:
    cell = column.cells[row]
    if not column.figures:
        return Text(cell)
    # Padded here, since rich's own justifying would trim the spaces that line it up.
    text = Text(" " * (room - cell_len(cell)) + cell, justify="left")
    text.highlight_regex(r"±\S+", "dim")
    return text
