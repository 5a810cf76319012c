"""Matching the names that people type: without regard to case or accents, and with suggestions."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Collection, Iterable

from simcore.inputs.errors import InputError
from simcore.words import listed, quoted

# Latin accents only: in Japanese, a combining mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_FEW = 12


@functools.lru_cache(maxsize=4096)  # a large roster's names are folded for every pair
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return " ".join(_ACCENTS.sub("", unicodedata.normalize("NFKD", name)).casefold().split())


def nearest(name: str, known: Iterable[str], most: int = 3) -> list[str]:
    """The known names most like `name`, the likeliest first."""
    spelling = {fold(each): each for each in known}
    wanted = fold(name)[:200]
    alike = difflib.get_close_matches(wanted, spelling, most)
    containing = [each for each in spelling if len(wanted) > 2 and wanted in each]
    return [spelling[each] for each in dict.fromkeys(alike + containing)][:most]


def find(name: str, known: Collection[str], what: str, otherwise: str = "") -> str:
    """The known spelling of `name`. `what` is a noun for the error; `otherwise` says where all names are listed."""
    wanted = fold(name)
    for each in known:
        if fold(each) == wanted:
            return each
    raise unknown(name, known, what, otherwise)


def unknown(name: str, known: Collection[str], what: str, otherwise: str = "") -> InputError:
    sentences = [f"There is no {what} called {quoted(name)}."]
    if alike := nearest(name, known):
        sentences.append(f"Did you mean {listed(alike, 'or')}?")
    elif 0 < len(known) <= _FEW:
        sentences.append(f"Choose from {listed(known, 'or')}.")
    if otherwise:
        sentences.append(otherwise)
    return InputError(" ".join(sentences))
