"""The tracker study's pictures: two of the length for each bot, and one of the empty bags for all."""

from collections.abc import Iterator, Mapping, Sequence

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import played_by, usual_lengths
from bentosim.studies.tracker.choice import Choice, highest
from bentosim.studies.tracker.findings import close_calls, everyone, missed_bands
from bentosim.studies.tracker.grid import Crowd, Grid, Party
from bentosim.studies.tracker.targets import Band
from simcore.result import Chart, Heatmap, Line, Lines
from simcore.stats.estimates import Estimate
from simcore.words import listed

_START = "Luffy Tracker start"


def charts(grid: Grid, basis: str) -> Iterator[Chart]:
    """`basis` says how many games were played, and of which characters."""
    for crowd in grid.in_force:
        yield _lengths(grid, crowd, basis)
        yield _spread(grid, crowd, basis)
    yield _empty_bags(grid, basis)


def _lengths(grid: Grid, crowd: Crowd, basis: str) -> Heatmap:
    parties = [Party(crowd, players) for players in grid.players]
    values = [[grid.samples[party][start]["rounds"] for start in grid.starts] for party in parties]
    choices: dict[Band, Choice] = {(party.players,): grid.choices[party] for party in parties}
    outlined = _places(grid, choices)
    marking = (
        f"These bots' best start for {grid.lengths[crowd]} rounds is outlined. {_doubts(choices)}" if outlined else ""
    )
    return Heatmap(
        name=f"tracker-length-{crowd.bot}",
        title=f"How long a game lasts, among {played_by([crowd.bot])}",
        caption=f"{marking}Each figure is good to ±{_widest(values):.2f} rounds or better. {basis}",
        x_title=_START,
        y_title="Players",
        rows=list(map(str, grid.players)),
        columns=list(map(str, grid.starts)),
        values=values,
        scale_title="Rounds on average",
        outlined=outlined,
        decimals=1,
    )


def _empty_bags(grid: Grid, basis: str) -> Heatmap:
    def worst(players: int, start: int) -> Estimate:
        return highest(grid.samples[party][start]["ended_by.bag"] for party in grid.parties([players]))

    values = [[worst(players, start) for start in grid.starts] for players in grid.players]
    outlined = _places(grid, grid.board)
    marking = f"The board to print is outlined. {_doubts(grid.board)}" if outlined else ""
    return Heatmap(
        name="tracker-empty-bag",
        title="How often the bag runs out",
        caption=f"At the worst table among {everyone(grid)}. {marking}"
        f"Each figure is good to ±{100 * _widest(values):.1f} points or better. {basis}",
        x_title=_START,
        y_title="Players",
        rows=list(map(str, grid.players)),
        columns=list(map(str, grid.starts)),
        values=values,
        scale_title="Games ended by an empty bag",
        outlined=outlined,
    )


def _spread(grid: Grid, crowd: Crowd, basis: str) -> Lines:
    is_ringed = any(RULEBOOK_TRACKER[players] in grid.starts for players in grid.players)
    marking = "The rulebook's start is ringed. " if is_ringed else ""
    return Lines(
        name=f"tracker-spread-{crowd.bot}",
        title=f"How much the length varies, among {played_by([crowd.bot])}",
        caption=f"The line is the average, and eight games in ten fall in the band. {marking}{basis}",
        x_title=_START,
        y_title="Rounds",
        lines=[_line(grid, Party(crowd, players)) for players in grid.players],
        apart=True,
    )


def _line(grid: Grid, party: Party) -> Line:
    samples = [grid.samples[party][start] for start in grid.starts]
    return Line(
        f"{party.players} players",
        grid.starts,
        [sample["rounds"] for sample in samples],
        band=[(shortest.value, longest.value) for shortest, longest in map(usual_lengths, samples)],
        ringed=[RULEBOOK_TRACKER[party.players]],
    )


def _doubts(choices: Mapping[Band, Choice]) -> str:
    """What an outline alone would hide."""
    missed = missed_bands(choices)
    misses = f"It misses a target with {listed(missed, 'or')} players. " if missed else ""
    return misses + "".join(f"{sentence} " for sentence in close_calls(choices))


def _places(grid: Grid, choices: Mapping[Band, Choice]) -> list[tuple[int, int]]:
    """The row and column of each player count's start, if it is shown."""
    starts = ((players, choice.start) for band, choice in choices.items() for players in band)
    shown = ((players, start) for players, start in starts if start in grid.starts)
    return [(grid.players.index(players), grid.starts.index(start)) for players, start in shown]


def _widest(values: Sequence[Sequence[Estimate]]) -> float:
    return max(estimate.margin for row in values for estimate in row)
