"""Small pieces of text for findings and errors: lists, counts, quotations, and commands to paste."""

import re
import shlex
import sys
from collections.abc import Iterable

ADDED = "+"  # after the name of a card or a pirate of the designer's own
ADDED_NOTE = f"{ADDED} is yours."
UNOFFICIAL = "Grandline is an unofficial tool, with no art or text from the games."


_LONGEST_QUOTE = 60
# Control codes, the marks that turn the direction of writing, and the stray halves that undecodable bytes leave.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def listed(items: Iterable[object], joiner: str = "and", most: int | None = None) -> str:
    """`a, b and c`; beyond `most` items, `a, b and 5 more`."""
    words = [str(item) for item in items]
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, one: str, many: str | None = None) -> str:
    """`1 die`, `3 dice`, `2,000 games`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def quoted(text: object) -> str:
    """What the user typed, cut short enough to stand in an error."""
    text = str(text)
    return f'"{text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."}"'


def printable(text: str) -> str:
    """One line that cannot steer a terminal: each control code becomes a space."""
    return _UNPRINTABLE.sub(" ", text)


def as_typed(*words: object) -> str:
    quote = _for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _for_windows(word: str) -> str:
    """In double quotes, the one kind that both cmd and PowerShell know. A backslash is special only before one."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
