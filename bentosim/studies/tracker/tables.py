"""The tracker study's figures: two short tables to read, and every row for spreadsheets and JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.measures import drama, endings, usual_lengths
from bentosim.studies.tracker.facts import Band, Choice, Condition, Grid, Group, MissReason, band_name, highest
from bentosim.studies.tracker.present import everyone, from_to
from bentosim.studies.tracker.remedy import Remedy
from simcore.judging.targets import MET, UNDECIDED
from simcore.result import Entry, Table
from simcore.stats.samples import Sample

Row = dict[str, Any]


def summaries(grid: Grid) -> list[Table]:
    return [_board_summary(grid), *([_bots_summary(grid)] if len(grid.choices) > len(grid.board) else [])]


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


def _board_summary(grid: Grid) -> Table:
    unit, per_round = ("Minutes", grid.targets.pace / 60) if grid.targets.is_timed else ("Rounds", 1.0)

    def figures(samples: Sequence[Sample], gap: str) -> dict[str, Entry]:
        return {
            f"{unit}{gap}": from_to(sample["rounds"].scaled(per_round) for sample in samples),
            f"Empty bag{gap}": highest(sample["ended_by.bag"] for sample in samples),
        }

    rows = [
        {
            "Players": band_name(band),
            "Print": _marked(choice),
            **figures(grid.on_board(band), ""),
            "Rulebook": "/".join(dict.fromkeys(str(RULEBOOK_TRACKER[players]) for players in band)),
            **figures([grid.at_rulebook(group) for group in grid.groups(band)], " "),  # headings must differ
        }
        for band, choice in grid.board.items()
    ]
    shown = [sample for band in grid.bands for sample in grid.on_board(band)]
    margin = per_round * _widest([*shown, *map(grid.at_rulebook, grid.choices)])
    note = (
        f"{unit}: the average game (±{max(margin, 0.1):.1f}), from the quickest table to the slowest, among "
        f"{everyone(grid)}. Empty bag: at the worst table.{_marks(list(grid.board.values()))}"
    )
    return Table("The board to print, beside the rulebook's", rows, note)


def _bots_summary(grid: Grid) -> Table:
    best = {group: grid.samples[group][choice.start] for group, choice in grid.choices.items()}

    def heading(condition: Condition) -> str:
        return condition.bot + ("" if condition in grid.in_force else ", no SPECIALs")

    def entry(group: Group) -> Entry:
        rounds = f"({best[group]['rounds'].brief()})"
        return f"{_marked(grid.choices[group])} {rounds:>6}"

    rows: list[dict[str, Entry]] = [
        {"Players": players, **{heading(group.condition): entry(group) for group in grid.groups([players])}}
        for players in grid.players
    ]
    if not grid.targets.length:
        rows.append(
            {"Players": "Aim", **{heading(condition): f"({aim.middle})" for condition, aim in grid.lengths.items()}}
        )
    margin = max(_widest(list(best.values())), 0.1)
    note = f"In brackets, the rounds of an average game (±{margin:.1f}).{_marks(list(grid.choices.values()))}"
    return Table("The best start for each bot", rows, note)


def _widest(samples: Sequence[Sample]) -> float:
    return max(sample["rounds"].margin for sample in samples)


def _mark(choice: Choice) -> str:
    return ("!" if choice.is_missed else "") + ("" if choice.is_settled else "?")


def _marked(choice: Choice) -> str:
    return f"{choice.start}{_mark(choice):1}"


def _marks(choices: Sequence[Choice]) -> str:
    meanings = {"!": "misses a target, and is the least bad", "?": "is too close to call"}
    used = "".join(map(_mark, choices))
    return "".join(f" A start with {mark} {meaning}." for mark, meaning in meanings.items() if mark in used)
