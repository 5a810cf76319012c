"""The findings that might open a report, and the rule that chooses among them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

MOST_HEADLINES, MOST_FROM_A_CHAPTER = 6, 2
RULE = (
    "Faults that hold for all sensible play come first, the easiest to notice at the top. None is within the margin "
    "of luck, which ± gives."
)

K = TypeVar("K")


@dataclass(frozen=True)
class Lead:
    """A finding that is beyond doubt, in its game's words."""

    sentence: str
    holds: str
    assumes: str
    study: str  # the game's command that digs deeper
    names: Sequence[str] = ()  # that command's arguments
    games: int | None = None  # real ones, to notice it
    playtest: str = ""
    is_firm: bool = True  # it holds for every bot that can judge, or under every stand-in
    is_fault: bool = True  # or else it is good news

    @property
    def rank(self) -> tuple[bool, bool, float]:
        return not self.is_fault, not self.is_firm, self.games or math.inf

    def chiefly_of(self, name: str) -> Self:
        """Its sentence names others too, but only this one was checked."""
        return replace(self, holds=f"For {name}, {self.holds[0].lower()}{self.holds[1:]}")


def foremost(by_game: Mapping[K, Sequence[Sequence[Lead]]]) -> list[tuple[K, Lead]]:
    """From each game's leads, chapter by chapter. Every game has its first one shown, however it ranks."""
    ranked = sorted(
        (
            (game, lead)
            for game, chapters in by_game.items()
            for leads in chapters
            for lead in sorted(leads, key=lambda lead: lead.rank)[:MOST_FROM_A_CHAPTER]
        ),
        key=lambda each: each[1].rank,
    )
    subjects = [(game, *lead.names) for game, lead in ranked]  # a fighter's worst fault speaks for their others
    ranked = [each for place, each in enumerate(ranked) if not each[1].names or subjects[place] not in subjects[:place]]
    games = [game for game, _ in ranked]
    places = sorted(range(len(ranked)), key=lambda place: games.index(games[place]) < place)
    return [ranked[place] for place in sorted(places[:MOST_HEADLINES])]
