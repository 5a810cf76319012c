"""The aims before and after the best proposal, as charts."""

import math
from dataclasses import replace

from simcore.judging.targets import MISSED, Aim
from simcore.judging.tune.measure import SHORT_LIST, Proposal, Tuning
from simcore.judging.wording import as_shown, wanted
from simcore.result import Bars, Chart, Heatmap
from simcore.stats.estimates import Estimate
from simcore.study import V

_MOST_BARS, _MOST_ROWS = 10, 12
_NOW = "now"


def charts(tuning: Tuning[V]) -> list[Chart]:
    """Of the game as it stands, and with the first proposal."""
    sides = dict(zip((_NOW, "after"), (tuning.before, *tuning.changing), strict=False))
    squares = [aim.gauge.square for aim in tuning.aims]
    are_alike = len({(aim.low, aim.high, aim.gauge.name[0]) for aim in tuning.aims}) == 1
    if are_alike and None not in squares and len(set(squares)) == len(squares) > _MOST_BARS:
        before = _heatmap(tuning, "tune-problem", {_NOW: tuning.before})
        return [before, _heatmap(tuning, "tune-effect", sides)] if tuning.changing else [before]
    return [_bars(tuning, sides)]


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
    edge = first.high if tuning.before.misses[places[0]] > 0 or math.isinf(first.low) else first.low
    alike = len({(tuning.aims[at].low, tuning.aims[at].high, tuning.aims[at].gauge.fair) for at in places}) == 1

    def label(at: int, side: str) -> str:
        gauge = tuning.aims[at].gauge
        who = gauge.square[0] if gauge.square and gauge.cell else " v ".join(gauge.name[1:]) or gauge.metric
        return f"{who}, {gauge.where}: {side}" if gauge.cell else f"{who}: {side}"

    edits = tuning.edits_of(tuning.best.plan)
    after = f" After: {'; '.join(map(tuning.tuner.told, edits))}." if 0 < len(edits) <= SHORT_LIST else ""
    kind = "win rate" if first.gauge.fair else first.gauge.name[0].replace("_", " ")
    is_rate = as_shown(first.gauge, tuning.before.figures[places[0]]).is_rate
    bars = Bars(
        name="tune-effect",
        title=_title(sides),
        caption=f"Wanted: {wanted(first, is_rate)}.{after}",
        x_title=kind,
        labels=[label(at, side) for at in places for side in sides],
        values=[as_shown(first.gauge, each.figures[at]) for at in places for each in sides.values()],
        reference=(edge * (first.gauge.fair or 1), "edge of the target"),
        decimals=1 if is_rate else 2,
    )
    if alike:
        return bars
    return replace(
        bars,
        caption=f"How far each lies outside its own range. Below 0 is inside.{after}",
        x_title=f"{kind} out of range (5 is from 50% to 55%)" if is_rate else f"{kind} out of range",
        values=[_beyond(tuning.aims[at], each.figures[at]) for at in places for each in sides.values()],
        reference=(0, "edge of the target"),
    )


def _beyond(aim: Aim, figure: Estimate) -> Estimate:
    """From the nearer end of the range, outwards. A rate is given in points."""
    way, edge = (1, aim.high) if figure.value - aim.high > aim.low - figure.value else (-1, aim.low)
    scale = way * (aim.gauge.fair or 1) * (100 if figure.is_rate or aim.gauge.fair else 1)
    low, high = sorted(scale * (end - edge) for end in (figure.low, figure.high))
    return Estimate(scale * (figure.value - edge), low, high, figure.exact)
