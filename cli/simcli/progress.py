"""The progress bar: on standard error, only on a terminal, and gone without a trace before the answer."""

import functools
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

_PATIENCE_SECONDS = 0.3  # a run shorter than this shows no bar
_FOR_A_RUN = 0.75
BEFORE_FILES = 0.85  # of the whole, in a task that ends by writing many


class _Bar:
    def __init__(self) -> None:
        self._since: float | None = None
        self._display: Progress | None = None

    def show(self, played: int, expected: int, doing: str = "Playing", unit: str = "games") -> None:
        self._since = self._since or time.monotonic()
        if self._display is None and sys.stderr.isatty() and time.monotonic() - self._since > _PATIENCE_SECONDS:
            from rich.progress import TimeRemainingColumn

            count = "{task.completed:,.0f} {task.fields[unit]}"
            self._display = _new_display(count, TimeRemainingColumn(compact=True), "left")
            self._display.add_task(doing, total=expected, unit=unit)
            self._display.start()
        if self._display is not None:
            task = self._display.tasks[0]
            if doing != task.description or (task.finished and played < expected):  # a further study or stretch
                self._display.reset(task.id)
            self._display.update(task.id, completed=played, total=expected, description=doing, unit=unit)

    def clear(self) -> None:
        if self._display is not None:
            self._display.stop()
        self._since = self._display = None


class _Whole:
    """For a task in parts: names the part, and shows how far the whole has got."""

    def __init__(self) -> None:
        self._display: Progress | None = None
        self._start = self._end = self._reached = 0.0
        self._played, self._doing = 0, ""

    def begin(self, doing: str, start: float, end: float) -> None:
        """`start` and `end` are the part's stretch of the whole, from 0 to 1."""
        self._start, self._end, self._reached, self._played = start, end, start, 0
        if self._display is None and sys.stderr.isatty():
            from rich.progress import TimeElapsedColumn

            self._display = _new_display(TimeElapsedColumn())
            self._display.add_task(doing, total=1)
            self._display.start()
        self._doing = doing
        self._draw()

    def show(self, played: int, expected: int) -> None:
        """A part plays several runs, and cannot say how many. So each is given most of the stretch that is left."""
        if played < self._played:
            self._start = self._reached
        self._played, stretch = played, _FOR_A_RUN * (self._end - self._start)
        self._reached = max(self._reached, self._start + stretch * played / max(expected, 1))
        self._draw()

    def clear(self) -> None:
        if self._display is not None:
            self._display.stop()
        self._display = None

    def show_wait(self, done: int, total: int, doing: str) -> None:
        self._draw(f": {doing.lower()}, {done / max(total, 1):.0%}")

    @property
    def is_shown(self) -> bool:
        return self._display is not None

    def _draw(self, aside: str = "") -> None:
        if self._display is not None:
            description = self._doing + aside
            self._display.update(self._display.task_ids[0], completed=self._reached, description=description)


def _new_display(*columns: "str | ProgressColumn") -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    return Progress(
        "{task.description}",
        BarColumn(bar_width=24),
        TaskProgressColumn(),
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )


def show_wait(done: int, total: int, doing: str, unit: str) -> None:
    if whole.is_shown:
        whole.show_wait(done, total, doing)
    elif done < total:
        _bar.show(done, total, doing, unit)
    else:
        _bar.clear()


def clear() -> None:
    _bar.clear()
    whole.clear()


_bar, whole = _Bar(), _Whole()  # there is one terminal, so there is one of each
show = _bar.show
show_solving = functools.partial(show, doing="Solving", unit="cases")
