"""The ways in which people and spreadsheets write one value."""

import re
import unicodedata
from collections.abc import Collection

from simcore.names import fold
from simcore.words import printable

_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FORMULA_GUARD = re.compile(r"^'+(?=[=+\-@])")
_TEXT_GUARD = re.compile(r'^="([^"=]*)"$')
_NOTHING = {"", "-", "--", "---", "–", "—", "−", "n/a", "n.a.", "na", "none", "nil", "null"}
# Never three zeros: 1.000 is a thousand in half the world.
_WHOLE = re.compile(r"'?(?P<before>[a-z×]*) ?(?P<digits>[+-]?[0-9]+)(?:[.,](?:00?|0{4,}))? ?(?P<after>[a-z×+].*)?")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?e\+?0?[0-9]")
_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG|VALEUR)!|NAME\?|NV|#+)|Err:\d{3}")
_DATE = re.compile(r"\d{1,4}([-/.])(\d{1,2}|[a-z]{3})\1\d{2,4}([ t][\d:]+)?|\d{1,2}-[a-z]{3}")


def cleaned(text: str) -> str:
    """One line, without padding or the marks that keep a spreadsheet from taking text for a formula."""
    text = " ".join(printable(_UNSEEN.sub("", unicodedata.normalize("NFC", text))).split())
    return _FORMULA_GUARD.sub("", _TEXT_GUARD.sub(r"\1", text).strip())


def is_nothing(text: str) -> bool:
    return fold(text) in _NOTHING


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.lower()))


def bare_number(text: str, units: Collection[str] = ()) -> str:
    """The digits of `11.0`, `13,0`, `1.1E+01` or, given those units, `4d6` and `x3`. Other text is unchanged."""
    if _SCIENTIFIC.fullmatch(fold(text)):
        return f"{float(fold(text).replace(',', '.')):.15g}"
    found = _WHOLE.fullmatch(fold(text))
    if found and all(not unit or unit.removesuffix(".") in units for unit in found.group("before", "after")):
        return found["digits"]
    return text
