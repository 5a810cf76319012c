"""Where the runner's tasks are worked on: this computer's threads, or a cluster."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Protocol, TypeVar

from simcore.run.budget import Budget

WAKE_SECONDS = 0.1  # to notice Ctrl-C and move the progress bar

Piece = TypeVar("Piece")
Outcome = TypeVar("Outcome")
Work = Callable[[Sequence[Piece], threading.Event], Outcome]  # it ends early once the event is set


class Pool(Protocol):
    task_seconds: float  # long enough that handing a task out costs next to nothing
    stop: threading.Event  # set by Ctrl-C

    @property
    def threads(self) -> int: ...

    def submit(self, work: Work[Piece, Outcome], pieces: Sequence[Piece]) -> Future[Outcome]: ...

    def finished(self, flying: Collection[Future[Outcome]]) -> list[tuple[Future[Outcome], Outcome | None]]:
        """Those that end within a moment, each with its outcome: none, if it was given up after Ctrl-C."""


class Threads:
    task_seconds = 0.05

    def __init__(self, executor: ThreadPoolExecutor, threads: int, stop: threading.Event) -> None:
        self._executor, self.threads, self.stop = executor, threads, stop

    def submit(self, work: Work[Piece, Outcome], pieces: Sequence[Piece]) -> Future[Outcome]:
        return self._executor.submit(work, pieces, self.stop)

    def finished(self, flying: Collection[Future[Outcome]]) -> list[tuple[Future[Outcome], Outcome | None]]:
        return [(future, future.result()) for future in wait(flying, WAKE_SECONDS, FIRST_COMPLETED).done]


@contextlib.contextmanager
def pool_for(budget: Budget, package: str, warm_up: Callable[[], Any]) -> Iterator[Pool]:
    """For the games of that package. `warm_up` compiles their kernel here, where Ctrl-C can reach it."""
    if budget.scheduler is not None:
        from simcore.run.cluster import Cluster

        cluster = Cluster(budget.scheduler, package)
        with _stopping_on_interrupt(cluster.stop):
            yield cluster
        return
    warm_up()
    stop, threads = threading.Event(), budget.threads or usable_cores()
    with _stopping_on_interrupt(stop), ThreadPoolExecutor(threads) as executor:
        try:
            yield Threads(executor, threads, stop)
        except BaseException:
            stop.set()  # or the other threads would hold the error up
            raise


@contextlib.contextmanager
def _stopping_on_interrupt(stop: threading.Event) -> Iterator[None]:
    """Turns Ctrl-C into a flag, so that it cannot fall between two steps of the book-keeping."""
    ours = threading.current_thread() is threading.main_thread()
    ours = ours and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours:
        signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
