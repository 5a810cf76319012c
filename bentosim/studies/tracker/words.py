"""What the tracker study's answer and its pictures both say."""

from collections.abc import Iterator

from bentosim.studies.measures import played_by, player_counts
from bentosim.studies.tracker.facts import TrackerFacts
from bentosim.studies.tracker.grid import Grid

START = "Luffy Tracker start"


def everyone(grid: Grid) -> str:
    return played_by(grid.bots) + (", with and without SPECIALs" if grid.plays_both_ways else "")


def close_calls(facts: TrackerFacts) -> Iterator[str]:
    if facts.close_calls:
        yield f"More games could change the answer for {player_counts(facts.close_calls)}."
