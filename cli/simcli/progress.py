"""The progress bar: on standard error, only on a terminal, and gone without a trace before the answer."""

import functools
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 0.3  # a run shorter than this shows no bar


class _Bar:
    def __init__(self) -> None:
        self._since: float | None = None
        self._display: Progress | None = None

    def show(self, played: int, expected: int, doing: str = "Playing", unit: str = "games") -> None:
        self._since = self._since or time.monotonic()
        if self._display is None and sys.stderr.isatty() and time.monotonic() - self._since > _PATIENCE_SECONDS:
            self._display = _new_display()
            self._display.add_task(doing, total=expected, unit=unit)
            self._display.start()
        if self._display is not None:
            task = self._display.tasks[0]
            if task.finished and played < expected:  # another study, or a further stretch towards a precision
                self._display.reset(task.id)
            self._display.update(task.id, completed=played, total=expected)

    def clear(self) -> None:
        if self._display is not None:
            self._display.stop()
        self._since = self._display = None


def _new_display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    return Progress(
        "{task.description}",
        BarColumn(bar_width=24),
        TaskProgressColumn(),
        "{task.completed:,.0f} {task.fields[unit]}",
        TimeRemainingColumn(compact=True),
        "left",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )


_bar = _Bar()  # there is one terminal, so there is one bar
show, clear = _bar.show, _bar.clear
show_solving = functools.partial(show, doing="Solving", unit="cases")
