"""How the parts of a result are written for people, alike on a screen, on a page and in a workbook."""

import math
import numbers
from collections.abc import Sequence

from simcore.inputs.settings import shown
from simcore.result import Entry, Headline, Table
from simcore.stats.estimates import Estimate
from simcore.words import printable


def particulars(headline: Headline) -> dict[str, str]:
    """Gives what is said beside a headline's sentence, by its term. The command is not among them."""
    said = {"Holds": headline.holds, "Assumes": headline.assumes, "Real games": headline.playtest}
    return {term: text for term, text in said.items() if text}


def by_column(table: Table) -> dict[str, list[Entry]]:
    """Gives a table's entries by heading, with None where a row lacks one."""
    headings = dict.fromkeys(heading for row in table.rows for heading in row)
    return {heading: [row.get(heading) for row in table.rows] for heading in headings}


def flat_columns(table: Table, partial: bool) -> dict[str, list[Entry]]:
    """Gives a spreadsheet's columns, an estimate as three. A partial run gains a column to say so."""
    return by_column(Table("", [{**row, "partial": True} if partial else row for row in table.flat_rows()]))


def written(entry: Entry) -> str:
    """Gives an entry as people read it, such as `1,200`, `yes` or `41.6% ±0.3`."""
    if entry is None:
        return ""
    if isinstance(entry, bool):
        return shown(entry)
    if isinstance(entry, numbers.Integral):
        return f"{entry:,}"
    if isinstance(entry, float):
        return "-" if math.isnan(entry) else f"{entry:z,.1f}"
    return printable(str(entry))


def are_figures(entries: Sequence[Entry]) -> bool:
    """Says whether a column holds numbers, counting those written as text, such as `9.4*`, `[12]` or `6 to 11`."""
    letters = (letter for entry in entries for letter in written(entry).replace(" to ", " "))
    return any(isinstance(entry, Estimate) for entry in entries) or not any(map(str.isalpha, letters))
