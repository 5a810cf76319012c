"""Reading a cell as it is printed, or refusing it with the words underlined."""

import contextlib
import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from islandsim.content.language.clauses import Choice, choices_of
from islandsim.content.language.parser import sentences_of, vocabulary
from islandsim.content.language.refusals import refusal
from islandsim.content.language.spelling import words_of
from islandsim.content.language.terms import Unclear
from islandsim.content.language.titles import without_titles
from simcore.inputs.errors import InputError

T = TypeVar("T")
MAX_LENGTH = 500


@dataclass(frozen=True, eq=False)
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
            raise InputError(refusal(text, error, lambda mended: self.says(self._read(mended, owner)))) from None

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

    @functools.lru_cache(maxsize=4096)  # noqa: B019  # there are two readers, and what is said back is soon read again
    def _meant(self, text: str, owner: str) -> T:
        if ellipsis := re.search(r"\.{2,}|…", text):
            raise Unclear("Something is left out here.", ellipsis.span())
        words = words_of(without_titles(text, owner, self.is_card), vocabulary(), owner)
        if not words or not (sentences := sentences_of(words)):
            raise Unclear("It names no effect.", (0, len(text)))
        return self.means(choices_of(sentences, self.is_card, text))
