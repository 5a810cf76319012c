"""A second process that loads matplotlib while the games are played, and then draws while the other files are made."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from simcore.inputs.errors import showing_notices
from simcore.result import Bars, Chart
from simcore.stats.estimates import Estimate

Pictures = list[tuple[str, bytes]]  # each with its file's ending
_PATIENCE_SECONDS = 5  # after a longer run the moment that it saves is not worth its memory
_FEW = 4  # charts, which the painter draws sooner than this process could load matplotlib and help


class Order(NamedTuple):
    chart: Chart
    partial: bool
    with_svg: bool

    def drawn(self) -> Pictures:
        from simreports.charts import as_pictures

        return as_pictures(self.chart, self.partial, with_svg=self.with_svg)


class Painter:
    """Whatever it fails at is drawn in this process, where the error or the notice can be shown."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1)

    def start(self) -> None:
        """Unless it is running."""
        if self._process is None or self._process.poll() is not None:
            self._end_process()
            command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
            with contextlib.suppress(OSError):
                self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def draw(self, orders: Sequence[Order]) -> Iterator[Pictures]:
        """It begins at once. The pictures come in the order given."""
        if len(orders) > _FEW:
            self.start()
        return _collected(orders, [self._thread.submit(self._ask, order) for order in orders])

    def close(self) -> None:
        if self._process:
            self._process.kill()
        self._thread.shutdown(cancel_futures=True)
        self._end_process()

    def _end_process(self) -> None:
        if self._process:
            self._process.communicate()
        self._process = None

    def _ask(self, order: Order) -> Pictures:
        if (process := self._process) and process.poll() is None and process.stdin and process.stdout:
            try:
                process.stdin.write(pickle.dumps(tuple(order)))
                process.stdin.flush()
                return list(pickle.load(process.stdout))
            except Exception:  # such as a broken pipe after Ctrl-C, which reaches it too
                process.kill()
        return []


def _collected(orders: Sequence[Order], jobs: Sequence[Future[Pictures]]) -> Iterator[Pictures]:
    """Rather than wait for many, this process takes them over from the last one back."""
    own: dict[int, Pictures] = {}
    for place, (order, job) in enumerate(zip(orders, jobs, strict=True)):
        while len(orders) > _FEW and not job.done():
            last = len(jobs) - len(own) - 1
            if not jobs[last].cancel():
                break
            own[last] = orders[last].drawn()
        yield own[place] if place in own else job.result() or order.drawn()


@contextlib.contextmanager
def new_painter() -> Iterator[Painter]:
    with contextlib.closing(Painter()) as painter:
        painter.start()
        yield painter


def _serve() -> None:
    first = Bars(name="", title="Fonts", caption="are slow to load", labels=["at first"], values=[Estimate.known(1)])
    Order(first, partial=False, with_svg=False).drawn()
    idleness = threading.Timer(_PATIENCE_SECONDS, os._exit, [0])
    idleness.start()
    sys.stdin.buffer.peek()  # type: ignore[union-attr]
    idleness.cancel()
    with showing_notices(sys.exit):
        while True:
            pickle.dump(Order(*pickle.load(sys.stdin.buffer)).drawn(), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
