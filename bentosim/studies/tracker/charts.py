"""The tracker study's pictures."""

from collections.abc import Iterator, Sequence

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import percent, played_by, player_counts, usual_lengths
from bentosim.studies.tracker.facts import TrackerFacts
from bentosim.studies.tracker.grid import Condition, Grid, Group
from bentosim.studies.tracker.words import START, close_calls, everyone
from simcore.result import Chart, Heatmap, Line, Lines
from simcore.stats.estimates import Estimate


def charts(facts: TrackerFacts, basis: str) -> Iterator[Chart]:
    grid = facts.grid
    for condition in grid.in_force:
        yield _heatmap(
            facts,
            f"tracker-length-{condition.bot}",
            f"How long a game lasts, among {played_by([condition.bot])}",
            "Minutes on average" if grid.targets.paces else "Rounds on average",
            [[_length(grid, Group(condition, n), start) for start in grid.starts] for n in grid.players],
            basis,
        )
        yield _spread(grid, condition, basis)
    bags = [[facts.empty_bags(players, start) for start in grid.starts] for players in grid.players]
    title = "How often the bag runs out, at the worst table"
    yield _heatmap(facts, "tracker-empty-bag", title, "Games ended by an empty bag", bags, basis)


def _length(grid: Grid, group: Group, start: int) -> Estimate:
    rounds, paces = grid.samples[group][start]["rounds"], grid.targets.paces
    return rounds.scaled(paces[group.players] / 60) if paces else rounds


def _heatmap(
    facts: TrackerFacts, name: str, title: str, scale: str, values: Sequence[Sequence[Estimate]], basis: str
) -> Heatmap:
    """A grid of player counts by starts, with the same marks as the table's."""
    grid = facts.grid
    places = {
        (row, column): (n, start) for row, n in enumerate(grid.players) for column, start in enumerate(grid.starts)
    }
    outlined = [place for place, (players, start) in places.items() if start == facts.best[players]]
    starred = [place for place, (players, start) in places.items() if facts.often_runs_out(players, start)]
    caption = []
    if outlined:
        caption.append(f"Outlined: the best start for {everyone(grid)}.")
        if missed := [players for band, choice in grid.board.items() if choice.is_missed for players in band]:
            caption.append(f"With {player_counts(missed)} it is only the least bad.")
        caption += close_calls(facts)
    if starred:
        caption.append(f"* The bag runs out in over {percent(grid.targets.max_bag)} of some table's games.")
    return Heatmap(
        name=name,
        title=title,
        caption=" ".join([*caption, basis]),
        x_title=START,
        y_title="Players",
        rows=list(map(str, grid.players)),
        columns=list(map(str, grid.starts)),
        values=values,
        scale_title=scale,
        outlined=outlined,
        starred=starred,
    )


def _spread(grid: Grid, condition: Condition, basis: str) -> Lines:
    is_ringed = any(RULEBOOK_TRACKER[players] in grid.starts for players in grid.players)
    marking = "The rulebook's start is ringed. " if is_ringed else ""
    return Lines(
        name=f"tracker-spread-{condition.bot}",
        title=f"How much the length varies, among {played_by([condition.bot])}",
        caption=f"The line is the average, and eight games in ten fall in the band. {marking}{basis}",
        x_title=START,
        y_title="Rounds",
        lines=[_line(grid, Group(condition, players)) for players in grid.players],
        apart=True,
    )


def _line(grid: Grid, group: Group) -> Line:
    samples = [grid.samples[group][start] for start in grid.starts]
    return Line(
        f"{group.players} players",
        grid.starts,
        [sample["rounds"] for sample in samples],
        band=[(shortest.value, longest.value) for shortest, longest in map(usual_lengths, samples)],
        ringed=[RULEBOOK_TRACKER[group.players]],
    )
