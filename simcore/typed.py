"""How values are typed: counts, precisions, ranges and lists of names."""

import re
from decimal import Decimal

from simcore.errors import InputError
from simcore.words import quoted

MOST_NUMBERS = 1000
_DECIMAL = r"(?:[0-9]{1,30}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?"
_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]{1,18})?)"
_IN_THOUSANDS = r"[0-9]{1,3}(?:[,_][0-9]{3}){1,9}"
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def count(text: str) -> int:
    """`50000`, `50,000`, `50_000`, `5e4` or `50k`."""
    if found := re.fullmatch(rf"({_IN_THOUSANDS}|{_DECIMAL})([kmb]?)", text.lower()):
        number = Decimal(found[1].replace(",", "")) * _MULTIPLES[found[2]]
        # In much of the world 1.000 is a thousand, so it is not taken for one.
        if number == int(number) and not re.fullmatch(r"[0-9]+\.000", text):
            return int(number)
    raise InputError(f"{quoted(text)} is not a count. Write a whole number, such as 50000, 50,000, 50k or 5e4.")


def unsigned(text: str) -> int:
    """For an option that stands for settings, where `+1` would be taken for one more."""
    if re.fullmatch(r"[0-9]{1,18}", text):
        return int(text)
    raise InputError(f"{quoted(text)} is not one whole number without a sign.")


def fraction(text: str) -> float:
    """`0.005` or `0.5%`."""
    if found := re.fullmatch(rf"±?({_DECIMAL}) ?(%?)", text.lower()):
        return float(Decimal(found[1]) / (100 if found[2] else 1))
    raise InputError(f"{quoted(text)} is not a fraction. Write it as 0.005 or 0.5%.")


def whole_numbers(text: str) -> tuple[int, ...]:
    """`5`, `3-9`, `3..9`, `3,5,8` or a mixture. They come in rising order, each once."""
    numbers: set[int] = set()
    for part in text.split(","):
        numbers.update(_span(part.strip(), text)[: MOST_NUMBERS + 1])
        if len(numbers) > MOST_NUMBERS:
            raise InputError(f"{quoted(text)} is too wide. It may hold up to {MOST_NUMBERS:,} numbers.")
    return tuple(sorted(numbers))


def _span(part: str, text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,18})(?: *(?:-|–|\.\.) *([0-9]{1,18}))?", part)
    if not found:
        raise InputError(f"{quoted(text)} is not a whole number, a range or a list. Write 5, 3-9, 3..9 or 3,5,8.")
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise InputError(f"{quoted(part)} runs backwards. Write {last}-{first}.")
    return range(first, last + 1)


def names(text: str) -> tuple[str, ...]:
    """`zoro,nami,usopp`, in the order given and with any repeats."""
    given = tuple(name.strip() for name in text.split(","))
    if not all(given):
        raise InputError(f"{quoted(text)} lacks a name. Write names with one comma between each two.")
    return given


def length(text: str) -> tuple[float, float]:
    """`12`, `12.5`, `10-14` or `10..14`."""
    found = re.fullmatch(rf"{_AMOUNT}(?: *(?:-|–|\.\.) *{_AMOUNT})?", text)
    if not found:
        raise InputError(f"{quoted(text)} is not a number or a range. Write 12, 12.5, 10-14 or 10..14.")
    low, high = float(found[1]), float(found[2] or found[1])
    if low > high:
        raise InputError(f"{quoted(text)} runs backwards. Write {high:g}-{low:g}.")
    return low, high


def bands(text: str) -> tuple[tuple[int, ...], ...]:
    """`3-4,5,6-7,8-9`."""
    return tuple(whole_numbers(part) for part in text.split(","))
