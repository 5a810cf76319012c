"""Charts as plain data. A study says what is to be seen; `simreports` draws it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from simcore.estimates import Estimate


@dataclass(frozen=True, kw_only=True)
class Chart:
    name: str  # of the file, without its ending
    title: str
    caption: str  # how to read it and what it rests on, since a picture travels without its report
    x_title: str = ""
    y_title: str = ""


@dataclass(frozen=True, kw_only=True)
class Heatmap(Chart):
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[Estimate | None]]
    scale_title: str
    centre: float | None = None  # with a centre, the scale diverges from it; rates centred on 50% run from 0 to 100%
    outlined: Collection[tuple[int, int]] = ()  # row and column of the cells that the caption singles out
    decimals: int = 0
    crews: Mapping[str, str] = field(default_factory=dict)  # of the rows and columns that have one, for a page's filter


@dataclass(frozen=True)
class Line:
    label: str
    x: Sequence[float]
    y: Sequence[Estimate]
    band: Sequence[tuple[float, float]] = ()  # shaded around the line; by default the intervals of `y`
    ringed: Collection[float] = ()  # the x of the points that the caption singles out


@dataclass(frozen=True, kw_only=True)
class Lines(Chart):
    lines: Sequence[Line]
    apart: bool = False  # a small panel for each line, on shared axes


@dataclass(frozen=True, kw_only=True)
class Bars(Chart):
    """Bars lying down, from top to bottom, each with its interval."""

    labels: Sequence[str]
    values: Sequence[Estimate]
    reference: tuple[float, str] | None = None  # a line across the bars, and its label
    decimals: int = 1


@dataclass(frozen=True)
class Point:
    label: str
    x: float
    y: Estimate
    group: str = ""  # one of the chart's groups, if the point is singled out


@dataclass(frozen=True, kw_only=True)
class Scatter(Chart):
    """Named points, each with its interval. Where there is no room for every name, those in a group come first."""

    points: Sequence[Point]
    groups: Sequence[str] = ()  # at most two, as the key names them: the high ones, then the low ones
    line: tuple[float, float] | None = None  # a fitted line: its height at 0, and its slope
