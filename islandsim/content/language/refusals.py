"""A refusal: the words at fault underlined, and the nearest wording that keeps every clause."""

import contextlib
import difflib
import functools
import re
from collections.abc import Callable, Iterator, Sequence

from islandsim.content.language.grammar import effects, qualifiers
from islandsim.content.language.parser import vocabulary
from islandsim.content.language.spelling import words_of
from islandsim.content.language.terms import Place, Unclear
from simcore.words import printable

_SMALL_WORDS = {"die", "energy", "damage", "token", "on", "to", "of", "a", "at", "with", "from"}
_ALSO_CALLED = {"game": "fight", "armor": "defence", "armour": "defence", "wounds": "damage", "match": "fight"}
_LINE = 72


def refusal(text: str, error: Unclear, said_back: Callable[[str], str]) -> str:
    advice = "`simulate island roster --phrases` lists what can be said."
    for mended in _mends(text, error):
        with contextlib.suppress(Unclear):
            advice = f'{"For example," if error.mend else "The nearest wording is"} "{said_back(mended)}".'
            break
    return "\n".join([str(error), *_underlined(text, error.places), f"  {advice}"])


def _mends(text: str, error: Unclear) -> Iterator[str]:
    """Only those that keep every word's sense: a missing qualifier, a slip of the pen, or the order of words."""
    if error.mend:
        is_limited = error.mend == "once per fight" and re.search(r"(?i)(per|each|every) (round|turn)", text)
        if is_limited or re.search(r"[.;]\s+\w", text):  # what is missing may stand in another sentence
            return
        start, end = error.places[0]
        start = max(text.rfind(stop, 0, start) for stop in ".;:") + 1
        yield f"{text[:end]} {error.mend}{text[end:]}"
        yield f"{text[:start]} {error.mend}, {text[start:]}"
        return
    if (respelt := _respelt(text, error.places)) != text:
        yield respelt
    yield from _reordered(text, error.places)


def _underlined(text: str, places: Sequence[Place]) -> Iterator[str]:
    marks = "".join("^" if any(start <= at < end for start, end in places) else " " for at in range(len(text)))
    marks = re.sub(r"(?<=\^) (?=\^)", "^", marks)
    for line in re.finditer(rf".{{1,{_LINE}}}(?: |$)|.{{{_LINE}}}", printable(text)) if places else ():
        yield f"    {line[0].rstrip()}"
        if under := marks[line.start() : line.end()].rstrip():
            yield f"    {under}"


def _respelt(text: str, places: Sequence[Place]) -> str:
    known = vocabulary() | {"dice", "energies", "misses", "opponent", "extra", "fewer"}

    def mended(word: re.Match[str]) -> str:
        plain = word[0].lower()
        if plain in _ALSO_CALLED and any(start <= word.start() < end for start, end in places):
            return _ALSO_CALLED[plain]
        if all(each.text in known for each in words_of(plain, known)):
            return word[0]
        return next(iter(difflib.get_close_matches(plain, sorted(known), 1, 0.8)), word[0])

    return re.sub(r"[a-zA-Z]{3,}", mended, text)


def _reordered(text: str, places: Sequence[Place]) -> Iterator[str]:
    """With the clause at fault replaced by the one wording that has all its words, and at most one more."""
    at_fault = [
        found
        for found in re.finditer(r"(?:(?! and )[^,.;:])+", text)
        if any(found.start() <= start < found.end() for start, _ in places)
    ]
    if len(at_fault) != 1:
        return
    clause = re.sub(r"^\s*and ", "", at_fault[0][0])
    numbers, have = re.findall(r"\d[\d/]*[+s]?", clause), _bag(clause)
    phrases = (*effects.EFFECTS.values(), *effects.CARD_KINDS.values(), *qualifiers.QUALIFIERS)
    wordings = {each.say(*numbers) for each in phrases if each.said and each.said.count("{") == len(numbers)}
    fitting = [each for each in wordings if have and have <= _bag(each) and len(_bag(each) - have) <= 1]
    if len(fitting) == 1 and _bag(fitting[0]) - have <= _SMALL_WORDS:
        yield text.replace(clause, f" {fitting[0]}", 1)


@functools.lru_cache(maxsize=256)
def _bag(text: str) -> set[str]:
    return {word.text for word in words_of(text, vocabulary())}
