"""Which of the sheets that were asked for by name are there to be read."""

from collections.abc import Sequence
from pathlib import Path

from simcore.names import fold
from simcore.sheets.books import contents


def titles_among(titles: Sequence[str], books: Sequence[Path | None]) -> list[str]:
    there = {fold(title) for book in books if book and titles for title in contents(book).titles}
    return [title for title in titles if fold(title) in there]
