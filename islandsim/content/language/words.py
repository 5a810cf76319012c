"""A plain word, which remembers how and where it was typed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from islandsim.content.language.terms import Place

NAME = "@"  # opens a word that is a crew's name, with `_` for each space
STOPS = (".", ";", "/")


@dataclass(frozen=True)
class Word:
    text: str
    typed: str
    place: Place

    def is_strange(self, known: Collection[str]) -> bool:
        return self.text.isalpha() and self.text not in known


def joined(words: Sequence[Word]) -> str:
    return "".join(f"{word.text} " for word in words)


def spanned(words: Sequence[Word]) -> Place:
    return min(word.place[0] for word in words), max(word.place[1] for word in words)
