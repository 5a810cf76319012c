"""A comparison in pictures."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from simcore.inputs.settings import shown
from simcore.judging.comparison.evidence import Evidence
from simcore.judging.comparison.findings import peers
from simcore.judging.comparison.labels import endings_of, heading_of, label_of, shared_cell, title_of
from simcore.judging.comparison.ranges import Range
from simcore.judging.moves import Move, by_metric, ranked
from simcore.judging.wording import capitalised, usual_decimals
from simcore.result import Bars, Chart, Heatmap, Line, Lines
from simcore.stats.estimates import Estimate
from simcore.study import BOT

_MOST_BARS, _MOST_LINES, _MOST_TOGETHER, _MOST_CELLS, _MOST_PEERS = 12, 12, 5, 3, 5
_MOST_OUTLINED = 0.5  # of a heatmap's cells
_Square = tuple[str, str]


def charts(evidence: Evidence, basis: str) -> Iterator[Chart]:
    """`basis` ends each caption."""
    if evidence.sides.range:
        yield from _along(evidence, evidence.sides.range, basis)
        return
    yield from _before_and_after(evidence, basis)
    squares = {move.gauge.square: move for move in evidence.moves if move.gauge.square}
    is_grid = len({column for _, column in squares}) > 1
    if is_grid and evidence.differs:
        yield _heatmap(squares, basis)
    for kind, moves in evidence.kinds.items():
        is_first = kind == next(iter(evidence.kinds))
        is_drawn = is_grid and evidence.differs and moves[0].gauge.square
        if not is_drawn and (is_first or any(move.significant for move in moves)):
            yield _differences(kind, moves, basis)


def _name(*parts: object) -> str:
    return re.sub(r"[^a-z0-9]+", "-", "-".join(map(str, ["compare", *parts])).lower()).strip("-")


def _unit(move: Move) -> str:
    return "The change, in points" if move.before.is_rate else "The change"


def _decimals(estimates: Iterable[Estimate]) -> int:
    """Two digits of the largest."""
    largest = max((abs(each.value) for each in estimates if math.isfinite(each.value)), default=0)
    return min(4, max(0, 1 - math.floor(math.log10(largest)))) if largest else 1


def _before_and_after(evidence: Evidence, basis: str) -> Iterator[Chart]:
    """The leading figure beside its like that a table could feel; failing those, at the bot's other tables."""
    if evidence.shifts:
        first = evidence.shifts[0]
        moved = [move for move in ranked(peers(evidence)) if move is first.lead or move.can_be_felt]
        if len(moved) == 1:
            moved = [move for move in first.moves if move.gauge.cell.get(BOT) == evidence.best_bot]
        moved = [move for move in moved if move in ranked(moved)[:_MOST_PEERS]]
        yield Bars(
            name=_name("before-and-after"),
            title=f"Before and after: {title_of(moved)}{shared_cell(moved)}",
            caption=f"The figures that moved most. {basis}",
            labels=[
                f"{label_of(move, moved)}, {side}" if len(moved) > 1 else side.capitalize()
                for move in moved
                for side in ("before", "after")
            ],
            values=[side for move in moved for side in (move.before, move.after)],
            decimals=usual_decimals(moved[0].before),
        )


def _differences(kind: str, moves: Sequence[Move], basis: str) -> Bars:
    chosen = ranked(moves)[:_MOST_BARS]
    if len(by_metric(moves)) == 1:  # cells read best in their own order
        chosen = [move for move in moves if move in chosen]
    some = f"The {len(chosen)} largest of {len(moves):,}. " if len(chosen) < len(moves) else ""
    values = [move.shown_difference for move in chosen]
    return Bars(
        name=_name(kind),
        title=f"The change in {title_of(moves)}{shared_cell(moves)}",
        caption=f"{some}A * marks what really moved. {basis}",
        x_title=_unit(chosen[0]),
        labels=[label_of(move, moves) + (" *" if move.significant else "") for move in chosen],
        values=values,
        reference=(0, "no change"),
        decimals=max(1, _decimals(values)),
    )


def _heatmap(squares: dict[_Square, Move], basis: str) -> Heatmap:
    rows, columns = (list(dict.fromkeys(square[side] for square in squares)) for side in (0, 1))
    about = ""
    if is_crosstable := set(rows) == set(columns):
        columns, whole = rows, len(rows)
        touched = [square for square, move in squares.items() if move.differs]
        if 0 < len(few := _covering(touched)) <= whole / 2:
            rows = [row for row in rows if row in few]
            columns = [column for column in columns if any((row, column) in squares for row in rows)]
            about = "Every pair that came out differently has a row here. "
    grid = [[squares.get((row, column)) for column in columns] for row in rows]
    drawn = {(down, across): move for down, line in enumerate(grid) for across, move in enumerate(line) if move}
    real = [place for place, move in drawn.items() if move.significant]
    if len(real) <= _MOST_OUTLINED * len(drawn) and len(real) <= 2 * (len(rows) + len(columns)):
        about += "Outlined cells really moved." if real else "No cell moved by more than chance could explain."
    else:
        doubt = [abs(move.shown_difference.value) for move in drawn.values() if not move.significant]
        about += f"{len(real):,} of {len(drawn):,} cells really moved"
        about += f"; the rest are within ±{max(doubt):.2g}." if any(doubt) else "."
        real = []
    first = next(iter(drawn.values()))
    what = "the row's win rate against the column" if is_crosstable else title_of(list(drawn.values()))
    return Heatmap(
        name=_name("heatmap"),
        title=f"The change in {what}",
        caption=f"Blue rose and red fell. {about} {basis}",
        rows=rows,
        columns=columns,
        values=[[move.shown_difference if move else None for move in line] for line in grid],
        scale_title=_unit(first),
        centre=0,
        outlined=real,
        decimals=_decimals(move.shown_difference for move in drawn.values()),
    )


def _covering(pairs: Sequence[_Square]) -> set[str]:
    """A few names, of which every pair holds one: the fighters who were changed."""
    names: set[str] = set()
    while pairs:
        name = Counter(name for pair in pairs for name in pair).most_common(1)[0][0]
        names.add(name)
        pairs = [pair for pair in pairs if name not in pair]
    return names


def _along(evidence: Evidence, swept: Range, basis: str) -> Iterator[Chart]:
    """Each kind of figure against the setting, under one bot."""
    for kind, moves in evidence.kinds.items():
        moves = [move for move in moves if move.gauge.cell.get(BOT) == evidence.best_bot] or moves
        moves = [move for move in moves if any(each.after.value for each in evidence.along(move.gauge))]
        if not moves:  # it never happened
            continue
        if not swept.numbers:
            lead = ranked(moves)[0]
            yield Bars(
                name=_name(kind),
                title=f"{capitalised(lead.gauge.words)}{shared_cell([lead])}, by {swept.name}",
                caption=basis,
                labels=[shown(value) for value in swept.values],
                values=[move.after for move in evidence.along(lead.gauge)],
                decimals=usual_decimals(lead.before),
            )
        elif len(metrics := by_metric(moves)) == 1 or 1 < len(endings_of(moves)) <= _MOST_CELLS:
            yield from (_lines(evidence, swept, _name(each[0].gauge.metric), each, basis) for each in metrics)
        else:
            for where in list(dict.fromkeys(move.gauge.where for move in ranked(moves)))[:_MOST_CELLS]:
                there = [move for move in moves if move.gauge.where == where]
                yield _lines(evidence, swept, _name(kind, where), there, basis)


def _lines(evidence: Evidence, swept: Range, name: str, moves: Sequence[Move], basis: str) -> Lines:
    largest = ranked(moves)[:_MOST_LINES]
    sides = evidence.sides
    others = sides.edits or sides.added or sides.removed
    now = [] if others else [x for x in swept.numbers if x == sides.before.settings[swept.name]]
    some = f"The {len(largest)} that moved most, of {len(moves):,}. " if len(largest) < len(moves) else ""
    return Lines(
        name=name,
        title=heading_of(moves),
        caption=some + ("A ring marks the game as it was. " if now else "") + basis,
        x_title=swept.name,
        lines=[
            Line(label_of(move, moves), swept.numbers, [each.after for each in evidence.along(move.gauge)], ringed=now)
            for move in (largest if some else moves)
        ],
        apart=len(largest) > _MOST_TOGETHER,
    )
