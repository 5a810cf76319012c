"""Reading a cell as it is printed, or refusing it with the words underlined."""

import contextlib
import difflib
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from islandsim.content.language.clauses import Choice, choices_of
from islandsim.content.language.grammar import effects, qualifiers
from islandsim.content.language.parser import EFFECT, QUALIFIER, roles_of, sentences_of, vocabulary
from islandsim.content.language.spelling import words_of
from islandsim.content.language.terms import Place, Unclear
from simcore.inputs.errors import InputError
from simcore.words import printable

T = TypeVar("T")
MAX_LENGTH = 500
_LINE = 72

_TITLE = re.compile(r"(?:^|(?<=[.;/:!—–] )|(?<=/))\s*([^\s.;/:!—–(][^.;/:!—–(]*?)\s*(?:\([^()]*\)\s*)?([:!—–./]| - )")
_OPENERS = "when whenever if once twice while against vs at on in after before until unless during each for from with"
_OPENERS += " without below over pay cost only discard sacrifice skip give lose play use reroll roll"
_GAME_WORDS = {"per", "round", "turn", "fight", "token", "energy", "wounded", "transformed", "poisoned", "knocked_out"}
_GAME_WORDS |= {"hurt", "hit", "miss", "enemy", "you", "card", "use", "die", "time"}
_SMALL_WORDS = {"die", "energy", "damage", "token", "on", "to", "of", "a", "at", "with", "from"}
_ALSO_CALLED = {"game": "fight", "armor": "defence", "armour": "defence", "wounds": "damage", "match": "fight"}


@dataclass(frozen=True)
class Reader(Generic[T]):
    means: Callable[[Sequence[Choice]], T]
    says: Callable[[T], str]
    is_card: bool

    def read(self, text: str, owner: str = "") -> T:
        if len(text) > MAX_LENGTH:
            raise InputError(f"It may have at most {MAX_LENGTH} characters.")
        try:
            return self._read(text, owner)
        except Unclear as error:
            nearest = next(self._nearest(text, owner, error), "")
            advice = (
                f'The nearest wording is "{nearest}".'
                if nearest
                else "`simulate island roster --phrases` lists what can be said."
            )
            raise InputError("\n".join([str(error), *_underlined(text, error.places), f"  {advice}"])) from None

    def _read(self, text: str, owner: str) -> T:
        """A name may also be a word of the game, so failing that, it is taken as one."""
        try:
            meant = self._meant(text, owner)
        except Unclear:
            with contextlib.suppress(Unclear):
                if owner and all(word.text in vocabulary() for word in words_of(owner, vocabulary())):
                    return self._read(text, "")
            raise
        if len(said := self.says(meant)) > MAX_LENGTH:
            raise Unclear(f"Said in full, it would have more than {MAX_LENGTH} characters.")
        with contextlib.suppress(Unclear):
            if said == text or self._meant(said, "") == meant:
                return meant
        raise Unclear("This could be read in two ways. Give each effect a sentence of its own.")

    def _meant(self, text: str, owner: str) -> T:
        if ellipsis := re.search(r"\.{2,}|…", text):
            raise Unclear("Something is left out here.", ellipsis.span())
        words = words_of(_without_titles(text, owner), vocabulary(), owner)
        if not words or not (sentences := sentences_of(words)):
            raise Unclear("It names no effect.", (0, len(text)))
        return self.means(choices_of(sentences, self.is_card, bool(re.search(r"(?i)\b(may|can)\b(?!['’])", text))))

    def _nearest(self, text: str, owner: str, error: Unclear) -> Iterator[str]:
        """Only mends that keep every word's sense: a missing qualifier, a slip of the pen, or the order of words."""
        mends = [_respelt(text, error.places), *_reordered(text, error.places)]
        if error.mend:
            start, end = error.places[0]
            start = max(text.rfind(stop, 0, start) for stop in ".;:") + 1
            mends = [f"{text[:end]} {error.mend}{text[end:]}", f"{text[:start]} {error.mend}, {text[start:]}"]
        for mended in mends:
            with contextlib.suppress(Unclear):
                if mended != text:
                    yield self.says(self._read(mended, owner))


def _without_titles(text: str, owner: str) -> str:
    """With blanks in their place, so that every other word stays where it was typed."""
    for found in _TITLE.finditer(text):
        is_marked = found[2] not in "./"
        if not is_marked and (found.start() or f"{found[1].split()[-1]}." in owner):
            continue
        if text[found.end() :].strip(" .!") and _is_title(found[1], is_marked):
            text = text[: found.start(1)] + " " * len(found[1]) + text[found.end(1) :]
    return text


def _is_title(text: str, is_marked: bool) -> bool:
    """Not if it might be a condition, a price or an effect, for none may be dropped."""
    words = words_of(text, vocabulary())
    plain, roles = [word.text for word in words], roles_of(words)
    is_capital = all(each[0].isupper() or len(each) < 4 for each in re.findall(r"[^\W\d][\w'’-]*", text))
    is_strange = any(each.isalpha() and each not in vocabulary() for each in plain)
    is_counted = any(re.match(r"\d", one) and other in vocabulary() for one, other in itertools.pairwise(plain))
    if not 0 < len(plain) <= 7 or is_counted or "per" in plain or any(re.fullmatch(r"\d+[s+]", each) for each in plain):
        return False
    if plain[0] in _OPENERS.split() and not (
        is_capital and is_strange and len(plain) > 1 and plain[0] in ("roll", "give", "lose")
    ):
        return False
    if not is_marked:
        return is_capital and is_strange and text[0].isupper() and EFFECT not in roles and QUALIFIER not in roles
    if is_capital and is_strange:
        return True
    return (
        not _GAME_WORDS.intersection(plain)
        and QUALIFIER not in roles
        and (is_capital or (len(plain) <= 3 and EFFECT not in roles))
    )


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
    """With the clause at fault replaced by each wording that has all its words, and at most one more."""
    at_fault = [
        found
        for found in re.finditer(r"(?:(?! and )[^,.;:])+", text)
        if any(found.start() <= start < found.end() for start, _ in places)
    ]
    if len(at_fault) != 1:
        return
    clause = re.sub(r"^\s*and ", "", at_fault[0][0])
    numbers, have = re.findall(r"\d[\d/]*[+s]?", clause), _bag(clause)
    for phrase in (*effects.EFFECTS.values(), *effects.CARD_KINDS.values(), *qualifiers.QUALIFIERS):
        if phrase.said and phrase.said.count("{") == len(numbers):
            wanted = _bag(said := phrase.say(*numbers))
            if have and have <= wanted and len(wanted - have) <= 1 and wanted - have <= _SMALL_WORDS:
                yield text.replace(clause, f" {said}", 1)


def _bag(text: str) -> set[str]:
    return {word.text for word in words_of(text, vocabulary())}
