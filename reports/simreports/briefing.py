"""A page's headlines, for the terminal."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

from simcore.result import Page
from simcore.words import printable

_PARTIAL = "Partial result: the run was interrupted. This is from the chapters that were reached."
_INDENT = " " * 3
_BOLD, _DIM, _PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[0m"
_TIE = "\0"  # keeps a figure and its margin on one line


def render(page: Page, partial: bool, width: int = 80, colour: bool = False) -> str:
    """A command is never wrapped, so that it can be copied."""

    def styled(text: str, style: str) -> str:
        return f"{style}{text}{_PLAIN}" if colour else text

    def wrapped(text: str, first: str = "", later: str = "") -> str:
        tied = printable(text).replace(" ±", f"{_TIE}±")
        lines = textwrap.fill(tied, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
        return lines.replace(_TIE, " ")

    lines = [styled(wrapped(page.title), _BOLD), ""]
    if partial:
        lines += [wrapped(_PARTIAL), ""]
    for number, headline in enumerate(page.headlines, start=1):
        lines.append(wrapped(f"{headline.sentence} {headline.holds}", f"{number}. ", _INDENT))
        lines.append(styled(_INDENT + printable(headline.command), _DIM))
    return "\n".join(lines if page.headlines else [*lines, "No finding is clear enough to lead with."])


def render_files(folder: Path, names: Sequence[str]) -> str:
    page = next(name for name in names if name.endswith(".html"))
    return (
        f"The whole report: {printable(str(folder / page))}\n"
        f"Beside it are {len(names) - 1:,} files: a workbook, CSV tables, charts and JSON."
    )
