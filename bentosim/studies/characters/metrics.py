"""What is measured of each character."""

from collections.abc import Iterator, Sequence

from bentosim.kernel.ledger_characters import NeighbourOutcome
from bentosim.studies.measures import GAME_METRICS, win_ratio
from simcore.run.tally import WHOLE_WIN, Metric, rate

CAPTAIN = "captain_win_rate"
SPECIAL_SHARES = {
    "ready": ("ready_rounds", "rounds_played"),
    "used": ("specials_used", "ready_rounds"),
    "successful": ("specials_successful", "specials_used"),
}

_column = NeighbourOutcome.column


def win_rates(cast: Sequence[str]) -> tuple[Metric, ...]:
    """Each is of the games that the character played."""
    return tuple(
        rate(f"win_rate.{name}", _column("won", place), _column("played", place), WHOLE_WIN)
        for place, name in enumerate(cast)
    )


def all_metrics(cast: Sequence[str], players: int) -> tuple[Metric, ...]:
    captain = rate(CAPTAIN, _column("wins", 0), unit=WHOLE_WIN)
    return (*win_rates(cast), captain, *GAME_METRICS, *_details(cast, players))


def beside(cast: Sequence[str], name: str, neighbour: str) -> str:
    """By number, since names with dots in them could make two pairs look alike."""
    return f"beside.{cast.index(name)}.{cast.index(neighbour)}"


def _details(cast: Sequence[str], players: int) -> Iterator[Metric]:
    """Not declared as rates, or `--precision` would wait for a SPECIAL that is hardly ever used."""
    for place, name in enumerate(cast):
        won, played = _column("won", place), _column("played", place)
        yield win_ratio(name, won, played, players)
        for share, (counted, among) in SPECIAL_SHARES.items():
            yield Metric(f"special_{share}.{name}", _column(counted, place), _column(among, place), most=1)
        for other, neighbour in enumerate(cast):
            if other != place:
                won, played = _column("won_beside", place, other), _column("played_beside", place, other)
                yield Metric(beside(cast, name, neighbour), won, played, WHOLE_WIN, most=1)
