"""What a game gives to a report."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from simcore.budget import Budget
from simcore.reporting.leads import Lead
from simcore.result import Result


@dataclass(frozen=True)
class Draft:
    """A chapter, once its games are played."""

    result: Result  # whole, for the files and the JSON
    leads: Sequence[Lead] = ()
    charts: Sequence[str] | None = None  # the names of those that the page shows; by default, all
    title: str = ""  # of its section; by default, the result's
    foremost: int = 3  # so many of its findings open its section; the rest are folded away
    caution: str = ""  # what must be read beside those
    too_close: bool = False  # it left some verdict open, so it does not clear its game
    interrupted: bool = False  # by Ctrl-C, though the result is whole


@dataclass(frozen=True)
class Chapter:
    name: str  # its JSON key is the game's name and this
    write: Callable[[Budget], Draft]
    place: int  # among the chapters of all games
    stem: str  # the name of each of its files begins with this
    games: int  # for each case
    quick_games: int
    cost: float  # its rough share of the time, for the progress bar
    share: float = 1  # of the games that the user asks for: less, where the cases are many times as numerous
    called: str = ""  # in a sentence, if its name is no plural
    is_extra: bool = False  # its game can be cleared without it

    def budget(self, asked: Budget, quick: bool) -> Budget:
        games = asked.games or (asked.precision and math.ceil(asked.precision**-2))  # as for a rate near a half
        if games and self.share != 1:
            return replace(asked, games=math.ceil(games * self.share), precision=None)
        return asked.or_games(self.quick_games if quick else self.games)


@dataclass(frozen=True)
class Book:
    """All that a report says of one game."""

    game: str  # as on the command line
    title: str
    chapters: Sequence[Chapter]
    main_study: str  # to run next, if no fault is found
    assumes: str  # what even that rests on
    changes: str = ""  # how it differs from the rulebook's game
    caution: str = ""  # what a reader must know before any finding
