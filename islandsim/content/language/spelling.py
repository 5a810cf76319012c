"""From text as it is printed to the few plain words in which the grammar is written.

`Kaido rolls two extra attack dice` becomes `you roll 2 more die`. Each word remembers where it was typed.
"""

import functools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from islandsim.content.language import names
from islandsim.content.language.grammar.synonyms import COMPOUNDS, FLAVOUR, PLAIN, REWORDINGS
from islandsim.content.language.words import NAME, Word, joined, spanned
from simcore.inputs.sheets.cells import folded_figures

_PIECE = re.compile(
    r"""(?P<quoted>(?<=against\ )"[^"]+")
    | [rR][eE][-‐‑ ](?=[rR][oO][lL])\w+
    | \d*[dD]\d+(?:\+\d+)?(?!\w)
    | \d+(?:\+(?!\d)|\ \+(?![\ \d])|['’]?[sS]\b|st\b|nd\b|rd\b|th\b)?
    | (?P<to>(?<=\d)[-–](?=\d))
    | (?P<minus>(?<!\w)[-−–](?=\d))
    | (?P<plus>\+(?=\d|[dD]\d))
    | (?P<unsaid>(?<=\w)-(?=\w)|["“”*_'‘’](?!s\b))
    | [^\W\d_]+(?:['’][^\W\d_]+)?
    | \S""",
    re.VERBOSE,
)


def words_of(text: str, known: Collection[str], owner: str = "") -> list[Word]:
    """`known` are the grammar's words, and `owner` is the fighter's name."""
    pieces = list(_pieces(text))
    called = [[word.text for word in _pieces(name)] for name in (owner, re.sub(r"\(.*", "", owner))]
    pieces = names.with_owner(pieces, called if owner else [names.nickname_in(pieces, known)], known)
    words = names.with_pronouns(_reworded(list(_plain(pieces, known)), COMPOUNDS))
    words = names.with_subjects(_without_flavour(names.with_plain_tokens(words, known), known))
    return names.with_crews(_reworded(words, REWORDINGS), known)


def _pieces(text: str) -> Iterator[Word]:
    for found in _PIECE.finditer(text):
        plain = folded_figures(found[0]).replace("’", "'")
        plain = re.sub(r"(?<=^re)\W(?=rol)| ", "", plain)
        if found.lastgroup == "quoted":
            plain = NAME + "_".join(found[0][1:-1].split())
        elif found.lastgroup:
            plain = found.lastgroup
        if plain and plain != "unsaid":
            yield Word(re.sub(r"(?<=\d)'s", "s", plain), found[0], found.span())


def _plain(words: Sequence[Word], known: Collection[str]) -> Iterator[Word]:
    for word in words:
        text = {"he's": "he be", "she's": "she be", "it's": "it be"}.get(word.text, word.text.removesuffix("'s"))
        for each in PLAIN.get(text, text).split():
            yield replace(word, text=_singular(each, known))


def _singular(word: str, known: Collection[str]) -> str:
    return word[:-1] if word.endswith("s") and len(word) > 3 and word not in known and word[:-1] in known else word


def _without_flavour(words: list[Word], known: Collection[str]) -> list[Word]:
    """The name of a move is told by its capitals."""
    capitals = [
        replace(each, text=each.typed) if each.is_strange(known) and each.typed.istitle() else each for each in words
    ]
    plain = dict(zip(capitals, words, strict=True))
    return [plain.get(each, each) for each in _reworded(capitals, FLAVOUR)]


def _reworded(words: list[Word], rewordings: Sequence[tuple[str, str]]) -> list[Word]:
    text = joined(words)
    for pattern, plain in rewordings:
        for found in reversed(list(_compiled(pattern).finditer(text))):
            start, end = (text.count(" ", 0, at) for at in found.span())
            old, new = words[start:end], found.expand(plain).split()
            kept = {word.text: word for word in old}
            words[start:end] = [kept.get(each) or Word(each, "", spanned(old)) for each in new]
            text = joined(words)
    return words


@functools.cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern}) ")
