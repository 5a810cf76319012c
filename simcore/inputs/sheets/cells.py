"""The ways in which people and spreadsheets write one value."""

import itertools
import re
import unicodedata
from collections.abc import Collection

from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.words import printable

_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FORMULA_GUARD = re.compile(r"^'+(?=[=+\-@])")
_TEXT_GUARD = re.compile(r'^="([^"=]*)"$')
_NOTHING = {"", "-", "--", "---", "–", "—", "−", "n/a", "n.a.", "na", "none", "nil", "null"}
# Never three zeros: 1.000 is a thousand in half the world.
_WHOLE = re.compile(r"'?(?P<before>[a-z×]*) ?(?P<digits>[+-]?[0-9]+)(?:[.,](?:00?|0{4,}))? ?(?P<after>[a-z×+].*)?")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?e\+?0?[0-9]")
# Most errors are shaped like #REF! or #NAME? in every language. The others are its words for #N/A and for Err:502.
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w/.]*[!?]|#+|#[^\W\d]{1,2}[/.][^\W\d]\.?"
    r"|#(NV|ND|YOK|BRAK|SAKNAS|PUUTTUU|HIÁNYZIK|NEDOSTUPNÝ|[^\W\d]+(_[^\W\d]+)+)"
    r"|(Err\w*|Fehler|Fout|Fe[ij]?l|Virhe|Błąd|Chyba|Hiba|Hata|Ошибка|エラー|错误|錯誤|오류) ?[:：] ?[57]\d\d"
)
_BULLET = re.compile(r"^[-–•*] ")
_RUNS_ON = re.compile(r"([.,;:!/&]|\b(and|or|but))\n|\n(and|or|but)\b", re.IGNORECASE)
_MOST_WAYS = 12
_DATE = re.compile(r"\d{1,4}([-/.])(\d{1,2}|[a-z]{3})\1\d{2,4}([ t][\d:]+)?|\d{1,2}-[a-z]{3}")


def cleaned(text: str) -> str:
    """One line, without padding or the marks that keep a spreadsheet from taking text for a formula."""
    text = " ".join(printable(_UNSEEN.sub("", unicodedata.normalize("NFC", text))).split())
    return _FORMULA_GUARD.sub("", _TEXT_GUARD.sub(r"\1", text).strip())


def as_list(text: str) -> str:
    """One line, with / in the place of each line break."""
    lines = (_BULLET.sub("", cleaned(line)) for line in text.splitlines())
    *items, last = [line for line in lines if not is_nothing(line)] or [cleaned(text)]
    return "/".join([*(item.rstrip(".,;/ ") for item in items), last])


def as_prose(text: str) -> list[str]:
    """The ways to make one line of it, the likeliest first: a line may end a sentence, wrap one, or be a title."""
    lines = (_BULLET.sub("", cleaned(line)) for line in text.splitlines())
    first, *others = [line for line in lines if not is_nothing(line)] or [cleaned(text)]
    breaks: list[list[str]] = []
    for before, line in zip([first, *others], others, strict=False):
        if _RUNS_ON.search(f"{before}\n{line}"):
            ways = [" "]
        else:
            ways = [" ", ". "] if line[0].islower() and first[0].isupper() else [". ", " "]
        breaks.append([way + line for way in ways + [": "] * (not breaks and len(ways) > 1)])
    return [first + "".join(each) for each in itertools.islice(itertools.product(*breaks), _MOST_WAYS)]


def folded_figures(text: str) -> str:
    """As `fold`, which would make 121 of 12¹: a raised, lowered or ringed digit stays what it is."""
    return text.casefold() if any(unicodedata.category(each) == "No" for each in text) else fold(text)


def is_nothing(text: str) -> bool:
    return fold(text) in _NOTHING


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text)) and (text[0] != "#" or text == text.upper())


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text.lower()))


def bare_number(text: str, units: Collection[str] = ()) -> str:
    """The digits of `11.0`, `13,0`, `1.1E+01` or, given those units, `4d6` and `x3`. Other text is unchanged."""
    typed = folded_figures(text)
    if _SCIENTIFIC.fullmatch(typed):
        return f"{float(typed.replace(',', '.')):.15g}"
    if typed == "d6" and typed in units:
        return "1"
    found = _WHOLE.fullmatch(typed)
    if not found or found["before"] == "d":  # the number after a d is that of a die's sides
        return text
    is_understood = all(not unit or unit.removesuffix(".") in units for unit in found.group("before", "after"))
    return found["digits"] if is_understood else text


def unsigned(number: str) -> str:
    """Refuses `+1` and `-1`, which say by how much a figure differs from another."""
    if re.fullmatch(r"[-+−–] ?[0-9].*", number):
        raise InputError("A sign makes it a change to some other figure. Write the figure itself, without a sign.")
    return number
