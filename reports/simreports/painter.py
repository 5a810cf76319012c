"""A second process that loads matplotlib while the games are played, and then draws while the other files are made."""

import contextlib
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from simcore.inputs.errors import showing_notices
from simcore.result import Bars, Chart
from simcore.stats.estimates import Estimate

Pictures = list[tuple[str, bytes]]  # each with its file's ending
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

    def __init__(self, process: "subprocess.Popen[bytes]", thread: ThreadPoolExecutor) -> None:
        self._process, self._thread = process, thread

    def draw(self, orders: Sequence[Order]) -> Iterator[Pictures]:
        """It starts at once. The pictures come in the order given."""
        return self._collected(orders, [self._thread.submit(self._ask, order) for order in orders])

    def _collected(self, orders: Sequence[Order], jobs: Sequence[Future[Pictures]]) -> Iterator[Pictures]:
        own: dict[int, Pictures] = {}
        for place, (order, job) in enumerate(zip(orders, jobs, strict=True)):
            while len(orders) > _FEW and not job.done() and jobs[last := len(jobs) - len(own) - 1].cancel():
                own[last] = orders[last].drawn()
            yield own[place] if place in own else job.result() or order.drawn()

    def _ask(self, order: Order) -> Pictures:
        assert self._process.stdin
        assert self._process.stdout
        try:
            pickle.dump(tuple(order), self._process.stdin)
            self._process.stdin.flush()
            return list(pickle.load(self._process.stdout))
        except (OSError, EOFError, pickle.PickleError):  # as after Ctrl-C, which reaches it too
            return []


@contextlib.contextmanager
def new_painter() -> Iterator[Painter]:
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    process, thread = (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL),
        ThreadPoolExecutor(1),
    )
    try:
        yield Painter(process, thread)
    finally:
        process.kill()
        thread.shutdown(cancel_futures=True)
        process.communicate()


def _serve() -> None:
    first = Bars(name="", title="Fonts", caption="are slow to load", labels=["at first"], values=[Estimate.known(1)])
    Order(first, partial=False, with_svg=False).drawn()
    with showing_notices(sys.exit):
        while True:
            pickle.dump(Order(*pickle.load(sys.stdin.buffer)).drawn(), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
