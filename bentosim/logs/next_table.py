"""What to play next: the table at which real games would soonest bear out, or refute, the bots' verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bentosim.bots.player import Player
from bentosim.logs.evidence import Evidence
from bentosim.logs.twins import Place, play_at
from bentosim.setup.seating import DEFAULT_PLAYERS
from bentosim.setup.variant import Variant
from bentosim.training.trainer import Trainer
from simcore.run.budget import Budget
from simcore.stats import playtests

_TO_CHOOSE, _TO_SIZE = 600, 3000  # games at each table
_WITHIN_REACH = 40  # real games
_MOST_COUNTS = 3


class NextTable(NamedTuple):
    line_up: Sequence[str]
    settles: dict[str, int]  # 1 for each character whom the bots find too strong there, and -1 for each too weak
    games: int


def next_table(evidence: Evidence, variant: Variant, bot: Player, trainer: Trainer, budget: Budget) -> NextTable | None:
    """At a player count that these people play with. A character whom the log has shown to be unfair is settled."""
    settled = {each.character for each in evidence.records if not each.win_rate.low <= each.fair <= each.win_rate.high}
    places = list(_candidates(evidence, variant))
    [tried] = play_at(places, [bot], trainer, replace(budget, games=_TO_CHOOSE))

    def worth(at: int) -> float:
        needed = _needed(places[at], tried[at].wins.mean(axis=0).tolist(), settled)
        return sum(min(1, _WITHIN_REACH / games) for games, _ in needed.values())

    place = places[max(range(len(places)), key=worth)]
    # On other luck, since a table that was chosen for its gaps would overstate them.
    [[sized]] = play_at([place], [bot], trainer, replace(budget, games=_TO_SIZE, seed=budget.seed ^ 1))
    if not (needed := _needed(place, sized.wins.mean(axis=0).tolist(), settled)):
        return None
    reach = max(_WITHIN_REACH, min(games for games, _ in needed.values()))
    near = {name: each for name, each in sorted(needed.items(), key=lambda each: each[1]) if each[0] <= reach}
    return NextTable(
        place.line_up, {name: side for name, (_, side) in near.items()}, max(games for games, _ in near.values())
    )


def _candidates(evidence: Evidence, variant: Variant) -> Iterator[Place]:
    """Each run of neighbours round a circle of the cast, taken one by one and by twos, so that company varies."""
    counts = [game.players for game in evidence.log.games if game.players] or [DEFAULT_PLAYERS]
    cast = [*variant.own, *(name for name in variant.characters if name not in variant.own)]
    for players in sorted(set(counts), key=lambda each: (-counts.count(each), each))[:_MOST_COUNTS]:
        for circle in (cast, cast[::2] + cast[1::2]):
            for start in range(0, len(cast), max(1, len(cast) // 9)):
                yield Place(variant, players, tuple((circle * 2)[start : start + players]))


def _needed(place: Place, wins: Sequence[float], settled: set[str]) -> dict[str, tuple[int, int]]:
    """The real games that would show each open character's wins not to be fair, and their side."""
    fair = 1 / place.players
    needed = {
        name: (playtests.games_to_notice_rate(won, fair), 1 if won > fair else -1)
        for name, won in zip(place.line_up, wins, strict=True)
    }
    return {
        name: (games, side)
        for name, (games, side) in needed.items()
        if games and games <= playtests.LARGEST and name not in settled
    }
