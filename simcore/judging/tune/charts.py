"""The aims before and after the best proposal, as charts."""

import math
from collections.abc import Iterator

from simcore.judging.targets import MISSED, Aim
from simcore.judging.tune.measure import SHORT_LIST, Proposal, Tuning
from simcore.judging.wording import as_shown, wanted
from simcore.result import Bars, Chart, Heatmap
from simcore.study import V

_MOST_BARS, _MOST_ROWS, _MOST_COLUMNS = 12, 12, 40
_NOW = "now"


def charts(tuning: Tuning[V]) -> list[Chart]:
    """Of the game as it stands, and with the first proposal."""
    sides = dict(zip((_NOW, "after"), (tuning.before, *tuning.changing), strict=False))
    squares = [aim.gauge.square for aim in tuning.aims]
    are_alike = len({(aim.low, aim.high, aim.gauge.name[0]) for aim in tuning.aims}) == 1
    if are_alike and None not in squares and len(set(squares)) == len(squares) > _MOST_BARS:
        before = _heatmap(tuning, "tune-problem", {_NOW: tuning.before})
        return [before, _heatmap(tuning, "tune-effect", sides)] if tuning.changing else [before]
    return [_bars(tuning, sides), *_pairs(tuning, sides)]


def _title(sides: dict[str, Proposal]) -> str:
    return "Now, and after proposal 1" if len(sides) > 1 else "As it stands"


def _heatmap(tuning: Tuning[V], name: str, sides: dict[str, Proposal]) -> Heatmap:
    """Both sides in one, so that they share a scale of colours."""
    places = {aim.gauge.square: at for at, aim in enumerate(tuning.aims) if aim.gauge.square}
    rows, columns = (list(dict.fromkeys(square[side] for square in places)) for side in (0, 1))
    worst = dict.fromkeys(square[0] for at in tuning.worst_first if (square := tuning.aims[at].gauge.square))
    if some := len(rows) > _MOST_ROWS:
        rows = list(worst | dict.fromkeys(rows))[:_MOST_ROWS]
    grid = [(each, [places.get((row, column)) for column in columns]) for row in rows for each in sides.values()]
    aim, is_rate = tuning.aims[0], tuning.before.figures[0].is_rate
    return Heatmap(
        name=name,
        title=_title(sides),
        caption=f"Wanted: {aim.told(is_rate)}. Outlined figures are clearly out of that range."
        + (f" These are the worst {_MOST_ROWS} rows." if some else ""),
        rows=[f"{row}: {side}" for row in rows for side in sides] if len(sides) > 1 else rows,
        columns=columns,
        values=[[None if at is None else each.figures[at] for at in line] for each, line in grid],
        scale_title="Wins (1 is fair, 2 is twice as many)" if aim.gauge.fair else aim.gauge.name[0].replace("_", " "),
        centre=(aim.low + aim.high) / 2 if math.isfinite(aim.high - aim.low) else None,
        outlined=[
            (down, across)
            for down, (each, line) in enumerate(grid)
            for across, at in enumerate(line)
            if at is not None and each.verdicts[at] == MISSED
        ],
        decimals=0 if is_rate else 2,
    )


def _bars(tuning: Tuning[V], sides: dict[str, Proposal]) -> Bars:
    """One kind of figure, since rounds and rates cannot share an axis."""
    places = tuning.worst_first
    first = tuning.aims[places[0]]
    places = [at for at in places if tuning.aims[at].gauge.name[0] == first.gauge.name[0]][:_MOST_BARS]

    def label(at: int, side: str) -> str:
        gauge = tuning.aims[at].gauge
        who = gauge.square[0] if gauge.square and gauge.cell else " v ".join(gauge.name[1:]) or gauge.metric
        return f"{who}, {gauge.where}: {side}" if gauge.cell else f"{who}: {side}"

    edits = tuning.edits_of(tuning.best.plan)
    after = f" After: {'; '.join(map(tuning.tuner.told, edits))}." if 0 < len(edits) <= SHORT_LIST else ""
    kind = "win rate" if first.gauge.fair else first.gauge.name[0].replace("_", " ")
    is_rate = as_shown(first.gauge, tuning.before.figures[places[0]]).is_rate
    aims = [tuning.aims[at] for at in places]
    alike = len({(aim.low, aim.high, aim.gauge.fair) for aim in aims}) == 1
    return Bars(
        name="tune-effect",
        title=_title(sides),
        caption=f"The green band is what is wanted{f': {wanted(first, is_rate)}' if alike else ''}.{after}",
        x_title=kind,
        labels=[label(at, side) for at in places for side in sides],
        values=[as_shown(tuning.aims[at].gauge, each.figures[at]) for at in places for each in sides.values()],
        bands=[(aim.low * scale, aim.high * scale) for aim in aims for scale in [aim.gauge.fair or 1] * len(sides)],
        decimals=1 if is_rate else 2,
    )


def _pairs(tuning: Tuning[V], sides: dict[str, Proposal]) -> Iterator[Heatmap]:
    """Where the aims are means over single matchups: those, as they are and as they would be."""
    if tuning.partial or not tuning.changing:
        return
    pairs = {each.sources[0]: each for each in tuning.tuner.study.gauges(tuning.variant) if each.is_detail}
    aims = [tuning.aims[at] for at in tuning.worst_first[:_MOST_ROWS]]
    lines = [[pairs[each] for each in aim.gauge.sources if each in pairs] for aim in aims if aim.gauge.sources[1:]]
    squares = {gauge.square: Aim(gauge, 0, 1) for line in lines for gauge in line if gauge.square}
    fresh = tuning.fresh
    read = {side: fresh.read(each.plan, each.games) for side, each in sides.items() if squares}
    figures = {
        side: dict(zip(squares, fresh.estimates(each, squares.values()), strict=True)) for side, each in read.items()
    }
    wins = {column: 0.0 for _, column in squares}
    for (_, column), figure in figures.get(_NOW, {}).items():
        wins[column] += figure.value
    rows, columns = list(dict.fromkeys(row for row, _ in squares)), sorted(wins, key=wins.__getitem__)[:_MOST_COLUMNS]
    for side, found in figures.items():
        yield Heatmap(
            name=f"tune-matchups-{side}",
            title=f"{side.capitalize()}: how often the row beats the column",
            caption="The hardest opponents come first.",
            rows=rows,
            columns=columns,
            values=[[found.get((row, column)) for column in columns] for row in rows],
            scale_title="Wins",
            centre=0.5,
        )
