"""Naming several figures of one kind: what they have in common, and what tells each from the rest."""

from collections.abc import Sequence

from simcore.judging.moves import Move, by_metric
from simcore.judging.wording import capitalised


def title_of(moves: Sequence[Move]) -> str:
    """The words that all have in common: `the game's length in rounds`, `wins in fair shares`."""
    if len({move.gauge.words for move in moves}) == 1:
        return moves[0].gauge.words
    endings = endings_of(moves)
    return endings.pop() if len(endings) == 1 else moves[0].gauge.name[0].replace("_", " ")


def endings_of(moves: Sequence[Move]) -> set[str]:
    return {move.gauge.words.rpartition("'s ")[2] for move in moves}


def label_of(move: Move, among: Sequence[Move]) -> str:
    """What tells it from the others."""
    ending = f"'s {title_of(among)}"
    what = capitalised(move.gauge.words).removesuffix(ending) if len(by_metric(among)) > 1 else ""
    where = move.gauge.where if any(each.gauge.cell != move.gauge.cell for each in among) else ""
    return ", ".join(filter(None, [what, where])) or capitalised(move.gauge.words)


def shared_cell(moves: Sequence[Move]) -> str:
    places = {move.gauge.where for move in moves}
    return f" ({place})" if len(places) == 1 and (place := places.pop()) else ""


def heading_of(moves: Sequence[Move]) -> str:
    """`Wins in fair shares (5 players, skilled bots)`."""
    title = title_of(moves)
    return (title[:1].upper() + title[1:] if len(by_metric(moves)) > 1 else capitalised(title)) + shared_cell(moves)
