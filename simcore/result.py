"""What a study hands back: findings, tables and charts as plain data, for any output format to show."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from simcore.stats.estimates import Estimate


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
    starred: Collection[tuple[int, int]] = ()  # likewise, of those whose figure is followed by *
    decimals: int = 0
    crews: Mapping[str, str] = field(default_factory=dict)  # of the rows and columns that have one, for a page's filter
    pictured: Collection[str] = ()  # if a picture has no room for all rows and columns: those that it shows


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
    bands: Sequence[tuple[float, float]] = ()  # shaded behind each bar: what is fair, or wanted. An end may be infinite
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
    band: float = 0.0  # shaded so far above and below the line: what is fair
    named_first: Collection[str] = ()  # labels that come even before those in a group


if TYPE_CHECKING:
    import pandas as pd

Entry = Estimate | str | int | float | bool | None


class Ordered(str):
    """A word whose column sorts by `place`, and not by the alphabet."""

    place: float

    def __new__(cls, word: str, place: float = 0) -> "Ordered":
        ordered = super().__new__(cls, word)
        ordered.place = place
        return ordered


PARTIAL = "Partial result: the run was interrupted, so these figures rest on fewer games than were asked for."


@dataclass(frozen=True, eq=False)
class RowsOnDemand(Sequence[Mapping[str, Entry]]):
    """For a table that grows with the square of the roster: each row is made as it is read."""

    length: int
    row_at: Callable[[int], Mapping[str, Entry]]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, place: Any) -> Any:
        places = range(self.length)[place]
        return list(map(self.row_at, places)) if isinstance(places, range) else self.row_at(places)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle gets the rows, and not what they are made from."""
        return list, (list(self),)


@dataclass(frozen=True)
class Table:
    """Rows with the same keys. In a tidy table, the keys are column names; in a summary, headings for people."""

    name: str
    rows: Sequence[Mapping[str, Entry]]
    note: str = ""
    set_name: str = ""  # of sheets that are read back together

    def flat_rows(self) -> RowsOnDemand:
        """Each estimate becomes three columns: `x`, `x_low` and `x_high`."""
        return RowsOnDemand(len(self.rows), lambda place: _spread(self.rows[place]))

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(list(self.flat_rows()))


def _spread(row: Mapping[str, Entry]) -> dict[str, Entry]:
    flat: dict[str, Entry] = {}
    for key, entry in row.items():
        if isinstance(entry, Estimate):
            flat |= {key: entry.value, f"{key}_low": entry.low, f"{key}_high": entry.high}
        else:
            flat[key] = entry
    return flat


@dataclass(frozen=True)
class Headline:
    """One of the few findings that open a report."""

    sentence: str  # what was found, with its size
    holds: str  # for which bots, or under which guesses
    assumes: str
    playtest: str  # how many real games it would take to notice
    command: str  # that digs deeper
    topic: str = ""  # its game and chapter
    section: int | None = None  # of the page, from 1, that has the figures
    figure: str = ""  # the key one, as the sentence, its section and the output of the command all write it
    is_firm: bool = True  # or else `holds` is always shown beside the sentence


@dataclass(frozen=True)
class Live:
    """What leads a page that follows the designer's saves."""

    news: Sequence[str]  # what the last save changed, and what that did
    status: str = ""  # while the answer is not yet that of the last save, in full
    complaint: str = ""
    notices: Sequence[str] = ()


@dataclass(frozen=True)
class Page:
    """A web page to send round. A section shows its short answer, charts and summaries, and folds away the rest."""

    name: str  # of the file, without its ending
    title: str
    lead: str  # a sentence or two under the title
    sections: Sequence["Result"]
    headlines: Sequence[Headline] = ()
    note: str = ""  # under the headlines: how to read them
    pictures: Sequence[Chart] = ()  # beside the headlines
    is_brief: bool = False  # charts and summaries are folded away too, and folds are printed only if they are open
    is_for_sending: bool = False  # captions and summaries are folded away, since they speak of method
    live: Live | None = None


@dataclass(frozen=True)
class ProposedScenario:
    """The run's own scenario with further settings, to be saved beside its results."""

    changes: Sequence[tuple[str, int | str]]
    targets: Sequence[str]
    standing: str  # a sentence on how it meets them


class SavedFile(str):
    """The name of one of the run's own files. In a `NextStep` it stands for the path that the file really got."""


@dataclass(frozen=True)
class NextStep:
    """A command of the same game to run next. The run's own scenario, sheets and other flags are added to it."""

    command: str
    options: Mapping[str, Any] = field(default_factory=dict)  # by key, as Python takes them; `file` for `check`
    game: str = ""  # after a command about both games: which


@dataclass(frozen=True)
class Result:
    """The short answer is the title, `answer`, `table`, `doubts` and `next_step`. By default it fits a screen."""

    title: str
    answer: Sequence[str] = ()  # three short sentences at most
    table: Table | Heatmap | None = None  # the one that shows the answer
    doubts: Sequence[str] = ()  # the one or two largest things that could make it wrong
    next_step: NextStep | None = None

    details: Sequence[str] = ()  # further findings
    summaries: Sequence[Table] = ()  # further tables for reading; the name is the heading
    story: Sequence[str] = ()  # the lines of a replay
    tables: Sequence[Table] = ()  # tidy and complete, for spreadsheets; the name is the file's
    charts: Sequence[Chart] = ()
    texts: Mapping[str, str | bytes] = field(default_factory=dict)  # further files, by name
    proposals: Sequence[ProposedScenario] = ()
    page: Page | None = None
    assumed: Sequence[str] = ()  # a sentence for each piece of invented data that the result rests on
    keys: Mapping[str, Any] = field(default_factory=dict)  # the command's own JSON keys; estimates may be at any depth

    # How it came about. `Study.run` fills these in.
    changes: str = ""  # how the game differs from the rulebook's
    method: str = ""
    seed: int | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    partial: bool = False

    @property
    def findings(self) -> list[str]:
        """Every sentence, with the answer first."""
        return [*self.answer, *self.doubts, *self.details]


@dataclass(frozen=True)
class JointResult:
    """Several results under one cover."""

    cover: Result  # it has the page, and the JSON keys of the whole
    parts: Mapping[str, Result]  # by JSON key
