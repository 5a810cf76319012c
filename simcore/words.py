"""Small pieces of English for findings and errors."""

from collections.abc import Iterable

_LONGEST_QUOTE = 60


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
