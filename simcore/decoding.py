"""Text from a file, in whichever encoding an editor or a spreadsheet saved it."""

import codecs
import math

from charset_normalizer import CharsetMatch, from_bytes

_GUESSES = {"cp1252": "Windows-1252", "cp932": "Shift JIS"}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *_GUESSES]


def decoded(data: bytes) -> tuple[str, str] | None:
    """The text, and the name of its encoding if that is only a guess. None if it is no text."""
    data = data.removeprefix(codecs.BOM_UTF8)
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = max(readings, key=_preference, default=None)
    if best is None or "\0" in (text := str(best).rstrip("\x1a\0")):
        return None
    return text, _GUESSES.get(best.encoding, "")


def _preference(reading: CharsetMatch) -> tuple[bool, ...]:
    """Goes before the library's own order, which is made for prose: it takes a lone ✓ or Ç for another encoding's."""
    text = str(reading).rstrip("\0")
    return (
        "\n" in text or "\r" in text,
        "\0" not in text,
        "utf_8" in reading.could_be_from_charset,
        not {"Hiragana", "Katakana"}.isdisjoint(reading.alphabets),
        reading.encoding == "cp1252" and all(each.isascii() or each.isalpha() for each in set(text)),
        "Halfwidth and Fullwidth Forms" not in reading.alphabets,
    )
