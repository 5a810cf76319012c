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
    columns: dict[str, list[Entry]] = {}
    for place, row in enumerate(table.rows):
        for heading, entry in row.items():
            if heading not in columns:
                columns[heading] = [None] * len(table.rows)
            columns[heading][place] = entry
    return columns


def flat_columns(table: Table, partial: bool) -> dict[str, list[Entry]]:
    """Gives a spreadsheet's columns, an estimate as three. A partial run gains a column to say so."""
    columns = by_column(Table("", table.flat_rows()))
    return {**columns, "partial": [True] * len(table.rows)} if partial else columns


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
