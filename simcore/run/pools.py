"""Where the runner's tasks are worked on: the `Pool` that a cluster also is, and this computer's threads."""

import os
import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol, TypeVar

WAKE_SECONDS = 0.1  # to notice Ctrl-C and move the progress bar

Piece = TypeVar("Piece")
Outcome = TypeVar("Outcome")
Work = Callable[[Sequence[Piece], threading.Event], Outcome]  # it ends early once the event is set


class Pool(Protocol):
    task_seconds: float  # long enough that handing a task out costs next to nothing
    most_chunks: int  # in one task; each holds its setups
    stop: threading.Event  # set by Ctrl-C

    @property
    def threads(self) -> int: ...

    def submit(self, work: Work[Piece, Outcome], pieces: Sequence[Piece]) -> Future[Outcome]: ...

    def finished(self, flying: Collection[Future[Outcome]]) -> list[tuple[Future[Outcome], Outcome | None]]:
        """Those that end within a moment, each with its outcome: none, if it was given up after Ctrl-C."""


class Threads:
    task_seconds, most_chunks = 0.05, 32

    def __init__(self, executor: ThreadPoolExecutor, threads: int, stop: threading.Event) -> None:
        self._executor, self.threads, self.stop = executor, threads, stop

    def submit(self, work: Work[Piece, Outcome], pieces: Sequence[Piece]) -> Future[Outcome]:
        return self._executor.submit(work, pieces, self.stop)

    def finished(self, flying: Collection[Future[Outcome]]) -> list[tuple[Future[Outcome], Outcome | None]]:
        return [(future, future.result()) for future in wait(flying, WAKE_SECONDS, FIRST_COMPLETED).done]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def has_a_core_to_spare(threads: int | None) -> bool:
    """For a second process. Whoever asks for one thread gets none."""
    return min(threads or usable_cores(), usable_cores()) > 1
