"""The aims before and after the best proposal, as charts."""

import math
from dataclasses import replace

from simcore.judging.targets import MISSED, Aim
from simcore.judging.tuning.findings import SHORT_LIST, Findings
from simcore.judging.tuning.proposals import Proposal
from simcore.judging.tuning.tables import leading
from simcore.result import Bars, Chart, Heatmap
from simcore.stats.estimates import Estimate
from simcore.study import V

_MOST_BARS = 10
_NOW = "now"


def charts(told: Findings[V]) -> list[Chart]:
    """Of the game as it stands, and with the first proposal."""
    sides = dict(zip((_NOW, "after"), (told.before, *told.changing), strict=False))
    squares = [aim.gauge.square for aim in told.aims]
    if told.aims_are_alike and None not in squares and len(set(squares)) == len(squares) > _MOST_BARS:
        before = _heatmap(told, "tune-problem", {_NOW: told.before})
        return [before, _heatmap(told, "tune-effect", sides)] if told.changing else [before]
    return [_bars(told, sides)]


def _title(sides: dict[str, Proposal]) -> str:
    return "Now, and after proposal 1" if len(sides) > 1 else "As it stands"


def _heatmap(told: Findings[V], name: str, sides: dict[str, Proposal]) -> Heatmap:
    """Both sides in one, so that they share a scale of colours."""
    places = {aim.gauge.square: at for at, aim in enumerate(told.aims) if aim.gauge.square}
    rows, columns = (list(dict.fromkeys(square[side] for square in places)) for side in (0, 1))
    grid = [(each, [places.get((row, column)) for column in columns]) for row in rows for each in sides.values()]
    aim, is_rate = told.aims[0], told.before.figures[0].is_rate
    return Heatmap(
        name=name,
        title=_title(sides),
        caption=f"Wanted: {told.wanted(0)}. Outlined figures are clearly out of that range.",
        rows=[f"{row}: {side}" for row in rows for side in sides] if len(sides) > 1 else rows,
        columns=columns,
        values=[[None if at is None else each.figures[at] for at in line] for each, line in grid],
        scale_title=aim.gauge.name[0].replace("_", " "),
        centre=(aim.low + aim.high) / 2 if math.isfinite(aim.high - aim.low) else None,
        outlined=[
            (down, across)
            for down, (each, line) in enumerate(grid)
            for across, at in enumerate(line)
            if at is not None and each.verdicts[at] == MISSED
        ],
        decimals=0 if is_rate else 2,
    )


def _bars(told: Findings[V], sides: dict[str, Proposal]) -> Bars:
    """One kind of figure, since rounds and rates cannot share an axis."""
    places = leading(told, len(told.aims))
    first = told.aims[places[0]]
    places = [at for at in places if told.aims[at].gauge.name[0] == first.gauge.name[0]][:_MOST_BARS]
    edge = first.high if told.before.misses[places[0]] > 0 or math.isinf(first.low) else first.low
    alike = len({(told.aims[at].low, told.aims[at].high) for at in places}) == 1

    def label(at: int, side: str) -> str:
        gauge = told.aims[at].gauge
        who = gauge.square[0] if gauge.square and gauge.cell else " v ".join(gauge.name[1:]) or gauge.metric
        return f"{who}, {gauge.where}: {side}" if gauge.cell else f"{who}: {side}"

    after = "".join(f" After: {told.edits(each.plan)}." for each in told.changing[:1] if len(each.plan) <= SHORT_LIST)
    kind, is_rate = first.gauge.name[0].replace("_", " "), told.before.figures[places[0]].is_rate
    bars = Bars(
        name="tune-effect",
        title=_title(sides),
        caption=f"Wanted: {told.wanted(places[0])}.{after}",
        x_title=kind,
        labels=[label(at, side) for at in places for side in sides],
        values=[each.figures[at] for at in places for each in sides.values()],
        reference=(edge, "edge of the target"),
        decimals=1 if is_rate else 2,
    )
    if alike:
        return bars
    return replace(
        bars,
        caption=f"How far each lies outside its own range. Below 0 is inside.{after}",
        x_title=f"points of {kind} out of range" if is_rate else f"{kind} out of range",
        values=[_beyond(told.aims[at], each.figures[at]) for at in places for each in sides.values()],
        reference=(0, "edge of the target"),
    )


def _beyond(aim: Aim, figure: Estimate) -> Estimate:
    """From the nearer end of the range, outwards. A rate is given in points."""
    way, edge = (1, aim.high) if figure.value - aim.high > aim.low - figure.value else (-1, aim.low)
    way *= 100 if figure.is_rate else 1
    low, high = sorted(way * (end - edge) for end in (figure.low, figure.high))
    return Estimate(way * (figure.value - edge), low, high, figure.exact)
