"""How phrases make sentences. At each place, the longest wording of the grammar is the one that counts."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pyparsing as pp

from islandsim.content.language.grammar import conditions, effects, qualifiers
from islandsim.content.language.matching import Wordings
from islandsim.content.language.notation import SHORTHANDS, SLOTS, Caught, Phrase
from islandsim.content.language.terms import Mark, Place, Terms, Unclear
from islandsim.content.language.words import STOPS, Word, joined, spanned

EFFECT, QUALIFIER, FURTHER, REMINDER = "effect", "qualifier", "further", "reminder"
_PHRASES: dict[str, Sequence[Phrase]] = {  # of two wordings that are as long, the earlier counts
    EFFECT: (*effects.EFFECTS.values(), *effects.IDIOMS, *effects.CARD_KINDS.values()),
    QUALIFIER: qualifiers.QUALIFIERS,
    REMINDER: qualifiers.REMINDERS,
    FURTHER: conditions.FURTHER,
}
_JOINERS = ("and", "or", "but", "then", "to")
# `when wounded` is of the owner, but English takes its other forms to be of whoever acts.
_OF_EITHER = re.compile(
    r"(?:^|[.,;:] )enemy (?:"
    r"(?:(?!you )[^\s.,;:]+ )+?(?=(?:while|if) (?:wounded|below) |(?:while|if|when) (?:transformed|poisoned) )"
    r"|(?:roll|take) (?:(?!you )[^\s.,;:]+ )+?(?=when (?:wounded|below) )"
    r"|(?:lose|take) \S+ (?:energy|damage) (?=(?:when|whenever|if) (?:attacking|hit|hurt|damaged|wounded) )"
    r")(\S+ \S+ )"
)
_FILLERS = ("play", "use", "this", "card", "ability", "only", "you")


class Part(NamedTuple):
    """An effect, with the qualifiers that are its own."""

    joiner: str
    before: Sequence[Terms]
    effect: Terms
    after: Sequence[Terms]
    after_comma: Sequence[Terms]


class Sentence(NamedTuple):
    opening: Sequence[Terms]
    parts: Sequence[Part]


@functools.cache
def _cell() -> pp.ParserElement:
    def word(*words: str) -> pp.ParserElement:
        return pp.MatchFirst(map(pp.Keyword, words))

    def group(inner: pp.ParserElement) -> pp.ParserElement:
        return pp.Group(inner, aslist=True)

    comma, stop, end = pp.Suppress(pp.one_of(", :")), pp.Suppress(pp.one_of(STOPS)), pp.StringEnd()
    use = word("play", "use") + pp.Opt(word("this") + pp.Opt(word("card", "ability")))
    only = pp.Opt(word("only") + pp.FollowedBy(comma | stop | end)).suppress()
    reminder = _Phrase(REMINDER)
    phrase = _Phrase(QUALIFIER) | (pp.Opt(use) + pp.Opt("only")).suppress() + _Phrase(QUALIFIER)
    qualifier = phrase + _Phrase(FURTHER)[...] + only
    qualifiers = group((comma[...] + (qualifier | reminder))[...])

    conjunction = pp.Opt(comma) + (pp.Suppress(word("and")) + word("then") | word(*_JOINERS))
    joiner = conjunction | stop + word("then") | pp.one_of(", :")
    after = group((qualifier | pp.Opt(comma) + reminder)[...])
    after_comma = group(
        pp.Opt((comma + qualifier[1, ...])[1, ...] + pp.FollowedBy(comma[...] + (stop | end | conjunction)))
    )
    effect = (
        comma[...]
        + pp.Opt(word("then") | pp.Opt("you") + word("either")).suppress()
        + _Phrase(EFFECT)
        + after
        + after_comma
    )
    parts = group(effect) + group(joiner + qualifiers + effect)[...]

    sentence = group(qualifiers + group(pp.Opt(parts)) + comma[...])
    return pp.And([sentence, (stop + sentence)[...], end])


def sentences_of(words: Sequence[Word]) -> list[Sentence]:
    text = _Text(words)
    if unsure := _OF_EITHER.search(text):
        raise Unclear('Say who is meant: "when you are" or "when the enemy is".', text.place(*unsure.span(1)))
    try:
        found = _cell().parse_with_tabs().parse_string(text)
    except pp.ParseException as error:
        places = list(text.not_understood()) or [text.place(error.loc, len(text))]
        raise Unclear("These words are not understood.", *places) from None
    sentences = [
        Sentence(opening, [Part("", [], *parts[0]), *(Part(*each) for each in parts[1:])] if parts else [])
        for opening, parts in found
    ]
    return [each for each in sentences if each.opening or each.parts]


def roles_of(words: Sequence[Word]) -> list[str | None]:
    """Of each phrase in turn, or None for a word that is in none."""
    return [found.role if found else None for _, found in _Text(words).scanned()]


@functools.cache
def vocabulary() -> frozenset[str]:
    wordings = (each for phrases in _PHRASES.values() for phrase in phrases for each in phrase.wordings)
    text = " ".join((*wordings, *SHORTHANDS.values(), *SLOTS.values(), *_JOINERS, *_FILLERS))
    return frozenset(re.findall(r"[a-z_]+", re.sub(r"{\w+}|<\w+>", "", text)))


@functools.cache
def _wordings(*roles: str) -> Wordings[tuple[str, Phrase]]:
    return Wordings([(each, (role, phrase)) for role in roles for phrase in _PHRASES[role] for each in phrase.wordings])


@dataclass(frozen=True)
class _Found:
    role: str
    phrase: Phrase
    end: int
    caught: Caught
    has_subject: bool = False

    def terms(self) -> Terms:
        if not isinstance(means := self.phrase.means, str):
            return means(self.caught)
        text = _Text([Word(each, "", (0, 0)) for each in means.format_map(self.caught).split()])
        if any(text.not_understood()):
            raise Unclear("These words are not understood.")
        return sum((found.terms() for _, found in text.scanned() if found), self.phrase.also)


class _Text(str):
    """Plain words, as pyparsing takes them, that can tell which phrase stands where."""

    def __new__(cls, words: Sequence[Word]) -> "_Text":
        return super().__new__(cls, joined(words))

    def __init__(self, words: Sequence[Word]) -> None:
        self._words, self._found = words, dict[tuple[int, bool], _Found | None]()

    def longest(self, at: int, is_further: bool = False) -> _Found | None:
        """An effect may have `you` before it."""
        if (at, is_further) not in self._found:
            roles = (FURTHER,) if is_further else (EFFECT, QUALIFIER, REMINDER)
            found = [_Found(*meant, end, caught) for end, meant, caught in _wordings(*roles).at(self, at)]
            if not is_further and self.startswith("you ", at):
                said_of_you = _wordings(*roles).at(self, at + len("you "))
                found += [_Found(*meant, end, caught, True) for end, meant, caught in said_of_you if meant[0] == EFFECT]
            self._found[at, is_further] = max(found, key=lambda each: each.end, default=None)
        return self._found[at, is_further]

    def scanned(self) -> Iterator[tuple[int, _Found | None]]:
        at = 0
        while at < len(self):
            yield at, (found := self.longest(at))
            at = found.end if found else self.index(" ", at) + 1

    def not_understood(self) -> Iterator[Place]:
        for at, found in self.scanned():
            word = self[at : self.index(" ", at)]
            if not found and word not in (*STOPS, *_JOINERS[:-1], ",", ":", "you", "play", "only"):
                yield self.place(at, at + len(word) + 1)

    def place(self, start: int, end: int) -> Place:
        first = min(self.count(" ", 0, start), len(self._words) - 1)
        return spanned(self._words[first : max(first + 1, self.count(" ", 0, end))])


class _Phrase(pp.Token):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role
        self.mayReturnEmpty = False

    def parseImpl(self, instring: Any, loc: int, do_actions: bool = True) -> tuple[int, list[Terms]]:  # noqa: N802
        found = instring.longest(loc, self._role == FURTHER)
        if not found or found.role != self._role:
            raise pp.ParseException(instring, loc, self._role)
        place = instring.place(loc, found.end)
        try:
            subject = Terms(marks=Mark.SUBJECT if found.has_subject else Mark.NONE)
            return found.end, [replace(found.terms() + subject, place=place)]
        except Unclear as error:
            raise Unclear(str(error), place) from None
