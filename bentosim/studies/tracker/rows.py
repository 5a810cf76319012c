"""The tracker study's figures as rows, for JSON and spreadsheets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import drama, endings, usual_lengths
from bentosim.studies.tracker.grid import Band, Choice, Condition, Grid, MissReason, highest
from bentosim.studies.tracker.remedy import Remedy
from simcore.judging.targets import MET, UNDECIDED
from simcore.result import Entry, Table
from simcore.stats.samples import Sample

Row = dict[str, Any]


def keys(grid: Grid, remedies: Mapping[MissReason, Remedy]) -> dict[str, list[Row]]:
    """Every figure as rows, by JSON key."""
    others = grid.conditions[len(grid.in_force) :]
    return {
        "board": [_board_row(grid, band) for band in grid.bands],
        "recommended": list(_recommended(grid, grid.in_force)),
        "recommended_without_specials": list(_recommended(grid, others)),
        "remedies": [_remedy_row(reason, remedy) for reason, remedy in remedies.items()],
        "cells": list(_cells(grid, grid.in_force)),
        "cells_without_specials": list(_cells(grid, others)),
    }


def sheets(rows: Mapping[str, list[Row]]) -> list[Table]:
    """The rows of `keys`, with nothing nested."""
    by_name = {
        "tracker": rows["cells"] + rows["cells_without_specials"],
        "tracker-recommended": rows["recommended"] + rows["recommended_without_specials"],
        "tracker-board": rows["board"],
    }
    return [Table(name, [_flat(row) for row in each]) for name, each in by_name.items()]


def _flat(row: Row) -> dict[str, Entry]:
    flat: dict[str, Entry] = {}
    for key, entry in row.items():
        if isinstance(entry, dict):
            flat |= {f"{key}_{part}": each for part, each in entry.items()}
        elif isinstance(entry, tuple):  # in words, since a spreadsheet takes 3-4 for a date
            flat[key] = " and ".join(map(str, entry))
        else:
            flat[key] = entry
    return flat


def _cells(grid: Grid, conditions: Sequence[Condition]) -> Iterator[Row]:
    for group in (group for group in grid.choices if group.condition in conditions):
        for start in grid.starts:
            sample = grid.samples[group][start]
            is_rulebook = start == RULEBOOK_TRACKER[group.players]
            yield {**sample.cell.labels, "is_rulebook": is_rulebook, **_measured(sample)}


def _measured(sample: Sample) -> Row:
    shortest, longest = usual_lengths(sample)
    lengths = {"rounds": sample["rounds"], "rounds_p10": shortest, "rounds_p90": longest}
    return {"games": sample.games, **lengths, "ended_by": endings(sample), **drama(sample)}


def _verdict(choice: Choice) -> Row:
    met = choice.verdict == MET
    return {"verdict": choice.verdict, "met": met, "settled": choice.is_settled, "rivals": choice.rivals}


def _recommended(grid: Grid, conditions: Sequence[Condition]) -> Iterator[Row]:
    for group, choice in grid.choices.items():
        if group.condition in conditions:
            sample, aim = grid.samples[group][choice.start], grid.aim(group)
            yield {
                **sample.cell.labels,
                "rulebook": RULEBOOK_TRACKER[group.players],
                **_verdict(choice),
                "fault": grid.miss_reason(group),
                "aim": {"shortest": round(aim.low, 6), "longest": round(aim.high, 6)},
                **_measured(sample),
            }


def _board_row(grid: Grid, band: Band) -> Row:
    samples = grid.on_board(band)
    by_length = sorted((sample["rounds"] for sample in samples), key=lambda rounds: rounds.value)
    return {
        "players": band,
        "tracker": grid.board[band].start,
        "rulebook": tuple(RULEBOOK_TRACKER[players] for players in band),
        **_verdict(grid.board[band]),
        "shortest_rounds": by_length[0],
        "longest_rounds": by_length[-1],
        "most_empty_bags": highest(sample["ended_by.bag"] for sample in samples),
    }


def _remedy_row(reason: MissReason, remedy: Remedy) -> Row:
    return {
        "fault": reason,
        "set": remedy.changes,
        "helps": remedy.helps,
        "verdict": remedy.verdict,
        "met": remedy.verdict == MET,
        "settled": remedy.verdict != UNDECIDED,
        "cells": [{**sample.cell.labels, **_measured(sample)} for sample in remedy.samples.values()],
    }
