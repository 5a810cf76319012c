"""A comparison in pictures, and the labels that tell several figures of one kind apart."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from simcore.inputs.settings import shown
from simcore.judging.compare.measure import Comparison
from simcore.judging.compare.sides import Range
from simcore.judging.differences import Difference, by_metric, ranked
from simcore.judging.wording import TOO_CLOSE, as_shown, capitalised, decimals_for
from simcore.result import Bars, Chart, Heatmap, Line, Lines
from simcore.stats.estimates import Estimate
from simcore.study import BOT

_MOST_BARS, _MOST_LINES, _MOST_TOGETHER, _MOST_CELLS, _MOST_PEERS = 12, 12, 5, 3, 5
_MOST_NAMES = 24  # along each side of a heatmap
_MOST_OUTLINED = 0.5  # of a heatmap's cells
_Square = tuple[str, str]


def charts(comparison: Comparison, basis: str) -> Iterator[Chart]:
    """`basis` ends each caption."""
    if comparison.sides.range:
        yield from _along(comparison, comparison.sides.range, basis)
        return
    yield from _before_and_after(comparison, basis)
    squares = {diff.gauge.square: diff for diff in comparison.diffs if diff.gauge.square}
    is_grid = len({column for _, column in squares}) > 1
    if is_grid and comparison.differs:
        change = _heatmap(squares, basis)
        yield change
        yield from _both_sides(change, squares, basis)
    for kind, diffs in comparison.kinds.items():
        is_first = kind == next(iter(comparison.kinds))
        is_drawn = is_grid and comparison.differs and diffs[0].gauge.square
        if not is_drawn and (is_first or any(diff.significant for diff in diffs)):
            yield _differences(kind, diffs, basis)


def _name(*parts: object) -> str:
    return re.sub(r"[^a-z0-9]+", "-", "-".join(map(str, ["compare", *parts])).lower()).strip("-")


def _unit(diff: Difference) -> str:
    return "The change (+5 is from 50% to 55%)" if as_shown(diff.gauge, diff.before).is_rate else "The change"


def _change(diff: Difference) -> Estimate:
    """The difference in the units of `_unit`."""
    return diff.difference.scaled(100 * (diff.gauge.fair or 1) if as_shown(diff.gauge, diff.before).is_rate else 1)


def _decimals(estimates: Iterable[Estimate]) -> int:
    """Two digits of the largest."""
    largest = max((abs(each.value) for each in estimates if math.isfinite(each.value)), default=0)
    return min(4, max(0, 1 - math.floor(math.log10(largest)))) if largest else 1


def _before_and_after(comparison: Comparison, basis: str) -> Iterator[Chart]:
    """The leading figure and others of its kind that moved; failing those, the same at the bot's other tables."""
    if comparison.moved_metrics:
        lead = comparison.lead or comparison.moved_metrics[0].main
        moved = [diff for diff in comparison.rows if diff.gauge.name[0] == lead.gauge.name[0]][:_MOST_PEERS]
        if len(moved) < 2:
            alike = [diff for diff in comparison.diffs if diff.gauge.name == lead.gauge.name]
            alike = [diff for diff in alike if diff.gauge.cell.get(BOT) == lead.gauge.cell.get(BOT)]
            moved = [diff for diff in alike if diff in ranked(alike)[:_MOST_PEERS]]
        yield Bars(
            name=_name("before-and-after"),
            title=f"Before and after: {title_of(moved)}{shared_cell(moved)}",
            caption=f"The figures that moved most.{' The green band is fair.' * bool(lead.gauge.fair_band)} {basis}",
            labels=[
                f"{label_of(diff, moved)}, {side}" if len(moved) > 1 else side.capitalize()
                for diff in moved
                for side in ("before", "after")
            ],
            values=[as_shown(diff.gauge, side) for diff in moved for side in (diff.before, diff.after)],
            bands=[band for diff in moved for band in [diff.gauge.fair_band] * 2 if band],
            decimals=decimals_for(as_shown(lead.gauge, lead.before)),
        )


def _differences(kind: str, diffs: Sequence[Difference], basis: str) -> Bars:
    chosen = ranked(diffs)[:_MOST_BARS]
    if len(by_metric(diffs)) == 1:  # cells read best in their own order
        chosen = [diff for diff in diffs if diff in chosen]
    some = f"The {len(chosen)} largest of {len(diffs):,}. " if len(chosen) < len(diffs) else ""
    values = [_change(diff) for diff in chosen]
    return Bars(
        name=_name(kind),
        title=f"The change in {title_of(diffs)}{shared_cell(diffs)}",
        caption=f"{some}{TOO_CLOSE} too close to call. {basis}",
        x_title=_unit(chosen[0]),
        labels=[
            label_of(diff, diffs) + ("" if diff.significant or not diff.size else f" {TOO_CLOSE}") for diff in chosen
        ],
        values=values,
        reference=(0, "no change"),
        decimals=max(1, _decimals(values)),
    )


def _heatmap(squares: dict[_Square, Difference], basis: str) -> Heatmap:
    rows, columns = (list(dict.fromkeys(square[side] for square in squares)) for side in (0, 1))
    about = ""
    if is_crosstable := set(rows) == set(columns):
        columns, whole = rows, len(rows)
        touched = [square for square, diff in squares.items() if diff.differs]
        if 0 < len(few := _covering(touched)) <= whole / 2:
            rows = [row for row in rows if row in few]
            columns = [column for column in columns if any((row, column) in squares for row in rows)]
            about = "Every pair that came out differently has a row here. "
    if max(len(rows), len(columns)) > _MOST_NAMES:
        moved_most = [diff.gauge.square for diff in ranked(squares.values()) if diff.gauge.square]
        rows = _first_named(rows, (row for row, _ in moved_most))
        columns = _first_named(columns, (column for row, column in moved_most if row in rows))
        about = "Only those that moved most are shown. "
    grid = [[squares.get((row, column)) for column in columns] for row in rows]
    drawn = {(down, across): diff for down, line in enumerate(grid) for across, diff in enumerate(line) if diff}
    real = [place for place, diff in drawn.items() if diff.significant]
    if len(real) <= _MOST_OUTLINED * len(drawn) and len(real) <= 2 * (len(rows) + len(columns)):
        about += "Outlined cells really moved." if real else "No cell moved by more than chance could explain."
    else:
        doubt = [abs(_change(diff).value) for diff in drawn.values() if not diff.significant]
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
        values=[[_change(diff) if diff else None for diff in line] for line in grid],
        scale_title=_unit(first),
        centre=0,
        outlined=real,
        decimals=_decimals(_change(diff) for diff in drawn.values()),
    )


def _both_sides(change: Heatmap, squares: dict[_Square, Difference], basis: str) -> Iterator[Heatmap]:
    """Of a crosstable: the same cells as they were, and as they would be."""
    if {row for row, _ in squares} != {column for _, column in squares}:
        return
    grid = [[squares.get((row, column)) for column in change.columns] for row in change.rows]
    for side in ("before", "after"):
        yield replace(
            change,
            name=_name("heatmap", side),
            title=f"{side.capitalize()}: how often the row beats the column",
            caption=basis,
            values=[[getattr(diff, side) if diff else None for diff in line] for line in grid],
            scale_title="Wins",
            centre=0.5,
            outlined=(),
            decimals=0,
        )


def _first_named(names: Sequence[str], order: Iterable[str]) -> list[str]:
    """Those of the names that come first in `order`, kept in their own order."""
    first = [name for name in dict.fromkeys(order) if name in names][:_MOST_NAMES]
    return [name for name in names if name in first]


def _covering(pairs: Sequence[_Square]) -> set[str]:
    """A few names, of which every pair holds one: the fighters who were changed."""
    names: set[str] = set()
    while pairs:
        name = Counter(name for pair in pairs for name in pair).most_common(1)[0][0]
        names.add(name)
        pairs = [pair for pair in pairs if name not in pair]
    return names


def _along(comparison: Comparison, swept: Range, basis: str) -> Iterator[Chart]:
    """Each kind of figure against the setting, under one bot."""
    for kind, diffs in comparison.kinds.items():
        diffs = [diff for diff in diffs if diff.gauge.cell.get(BOT) == comparison.best_bot] or diffs
        diffs = [diff for diff in diffs if any(each.after.value for each in comparison.along(diff.gauge))]
        if not diffs:  # it never happened
            continue
        if not swept.numbers:
            main = ranked(diffs)[0]
            yield Bars(
                name=_name(kind),
                title=f"{capitalised(main.gauge.words)}{shared_cell([main])}, by {swept.name}",
                caption=basis,
                labels=[shown(value) for value in swept.values],
                values=[as_shown(diff.gauge, diff.after) for diff in comparison.along(main.gauge)],
                decimals=decimals_for(as_shown(main.gauge, main.before)),
            )
        elif len(metrics := by_metric(diffs)) == 1 or 1 < len(endings_of(diffs)) <= _MOST_CELLS:
            yield from (_lines(comparison, swept, _name(each[0].gauge.metric), each, basis) for each in metrics)
        else:
            for where in list(dict.fromkeys(diff.gauge.where for diff in ranked(diffs)))[:_MOST_CELLS]:
                there = [diff for diff in diffs if diff.gauge.where == where]
                yield _lines(comparison, swept, _name(kind, where), there, basis)


def _lines(comparison: Comparison, swept: Range, name: str, diffs: Sequence[Difference], basis: str) -> Lines:
    largest = ranked(diffs)[:_MOST_LINES]
    sides = comparison.sides
    others = sides.edits or sides.added or sides.removed
    now = [] if others else [x for x in swept.numbers if x == sides.before.settings[swept.name]]
    some = f"The {len(largest)} that moved most, of {len(diffs):,}. " if len(largest) < len(diffs) else ""
    return Lines(
        name=name,
        title=heading_of(diffs),
        caption=some + ("A ring marks the game as it was. " if now else "") + basis,
        x_title=swept.name,
        lines=[
            Line(
                label_of(diff, diffs),
                swept.numbers,
                [as_shown(diff.gauge, each.after) for each in comparison.along(diff.gauge)],
                ringed=now,
            )
            for diff in (largest if some else diffs)
        ],
        apart=len(largest) > _MOST_TOGETHER,
    )


def title_of(diffs: Sequence[Difference]) -> str:
    """The words that all have in common: `the game's length in rounds`, `win rate`."""
    if len({diff.gauge.words for diff in diffs}) == 1:
        return diffs[0].gauge.words
    endings = endings_of(diffs)
    return (
        endings.pop()
        if len(endings) == 1
        else diffs[0].gauge.name[0].replace("win_ratio", "win_rate").replace("_", " ")
    )


def endings_of(diffs: Sequence[Difference]) -> set[str]:
    return {diff.gauge.words.rpartition("'s ")[2] for diff in diffs}


def label_of(diff: Difference, among: Sequence[Difference]) -> str:
    """What tells it from the others."""
    ending = f"'s {title_of(among)}"
    what = capitalised(diff.gauge.words).removesuffix(ending) if len(by_metric(among)) > 1 else ""
    where = diff.gauge.where if any(each.gauge.cell != diff.gauge.cell for each in among) else ""
    return ", ".join(filter(None, [what, where])) or capitalised(diff.gauge.words)


def shared_cell(diffs: Sequence[Difference]) -> str:
    places = {diff.gauge.where for diff in diffs}
    return f" ({place})" if len(places) == 1 and (place := places.pop()) else ""


def heading_of(diffs: Sequence[Difference]) -> str:
    """`Win rate (5 players, expert bots)`."""
    title = title_of(diffs)
    return (title[:1].upper() + title[1:] if len(by_metric(diffs)) > 1 else capitalised(title)) + shared_cell(diffs)
