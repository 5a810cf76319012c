"""The one runner: cuts each job's game numbers into chunks for a pool of threads, and adds up what comes back.

It decides whether a job has had enough only at a fixed schedule of counts, on exactly games 0 to k-1. So the timing of
chunks, which varies from run to run, never changes a digit.
"""

import contextlib
import itertools
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from simcore.budget import Budget, next_look
from simcore.errors import InputError
from simcore.tally import MAX_CHUNK, Plan, Setup, Solver, Tally, play_chunk

_FIRST_CHUNK = 4000
_CHUNK_SECONDS = 0.05
_WAKE_SECONDS = 0.1  # to notice Ctrl-C and move the progress bar


@dataclass(frozen=True)
class Job:
    """The games of one cell, under every variant."""

    setups: Callable[[], Sequence[Setup]]  # packed when needed, so that a large sweep holds few at a time
    plan: Plan
    key: int
    widest_margin: Callable[[Tally], float]
    played: Tally | None = None  # its first games, if they were played before


@dataclass
class _Progress:
    """How far one job has got. `tally` always holds an unbroken run of games from 0."""

    job: Job
    tally: Tally
    goal: int
    expected: int
    sent: int = 0
    chunk: int = _FIRST_CHUNK
    early: dict[int, Tally] = field(default_factory=dict)  # chunks that overtook an earlier one, by first game

    @classmethod
    def of(cls, job: Job, goal: int, precision: float | None) -> "_Progress":
        tally = job.played or Tally.empty(job.plan)
        while precision and goal < tally.games:
            goal = next_look(goal)
        goal = max(goal, tally.games)
        state = cls(job, tally, goal, goal, sent=tally.games)
        if precision and tally.games == goal:
            state.look(precision)
        return state

    def receive(self, first: int, tally: Tally, seconds: float) -> None:
        self.early[first] = tally
        while self.tally.games in self.early:
            self.tally += self.early.pop(self.tally.games)
        fitting = int(tally.games * _CHUNK_SECONDS / max(seconds, 1e-6))
        self.chunk = max(1, min(fitting, 32 * self.chunk, MAX_CHUNK))

    def look(self, precision: float) -> None:
        """At a scheduled count: stop, or go on to a later one."""
        excess = self.job.widest_margin(self.tally) / precision
        self.expected = self.goal
        if excess > 1:
            self.expected = int(self.goal * excess**2)
            self.goal = next_look(self.goal)


def run(jobs: Sequence[Job], budget: Budget) -> tuple[list[Tally], bool]:
    """Each job's tally, and whether Ctrl-C cut the run short. If it left a job with no games, it is raised."""
    if not jobs:
        return [], False
    # Any compiling happens here, where Ctrl-C can reach it.
    play_chunk(jobs[0].setups(), jobs[0].plan, jobs[0].key, 0, 1)
    goal = budget.games or next_look(0)
    states = [_Progress.of(job, goal, budget.precision) for job in jobs]
    threads = budget.threads or usable_cores()
    for state in states:  # a short run must still reach every thread
        state.chunk = min(state.chunk, -(-goal * len(jobs) // threads))
    with _stop_on_interrupt() as stop, ThreadPoolExecutor(threads) as pool:
        _feed(pool, 2 * threads, states, budget, stop)
        interrupted = stop.is_set()
    if not all(state.tally.games for state in states):
        raise KeyboardInterrupt
    return [state.tally for state in states], interrupted


def solve(cells: Sequence[Callable[[], Sequence[Setup]]], budget: Budget) -> list[list[Sequence[float]]]:
    """The exact mean of each column, by cell and then by variant. A case that is plainly too large is refused first."""
    if not cells:
        return []
    first = cells[0]()  # the others are packed twice, so that a large sweep holds few at a time

    def setups() -> Iterator[Sequence[Setup]]:
        return itertools.chain([first], (cell() for cell in cells[1:]))

    means: list[list[Sequence[float]]] = []
    total = 0
    for variants in setups():
        for setup in variants if means else variants[1:]:  # the very first is about to check itself
            _solver(setup).check(setup.packed)
        means.append([()] * len(variants))
        total += len(_distinct(variants))
    cases = ((row, *each) for row, variants in zip(means, setups(), strict=True) for each in _distinct(variants))
    done, lock, stop = 0, threading.Lock(), threading.Event()

    def solve_next() -> bool:
        nonlocal done
        with lock:
            case = None if stop.is_set() else next(cases, None)
        if case is not None:
            row, variant, setup = case
            row[variant] = _solver(setup)(setup.packed, stop)
            with lock:
                done += 1
        return case is not None

    def solve_all() -> None:
        while solve_next():
            pass

    solve_next()  # any compiling happens here, where Ctrl-C can reach it
    if done < total:
        _share_out(solve_all, min(budget.threads or usable_cores(), total), stop, lambda: budget.progress(done, total))
    budget.progress(done, total)
    return [[each if len(each) else row[0] for each in row] for row in means]


def _distinct(variants: Sequence[Setup]) -> list[tuple[int, Setup]]:
    """The first, and those that differ from it, each with its place."""
    return [(place, setup) for place, setup in enumerate(variants) if not (place and setup.same_as(variants[0]))]


def _solver(setup: Setup) -> Solver:
    if setup.solver is None:
        raise InputError("These odds cannot be worked out exactly. Leave out --exact to sample them.")
    return setup.solver


def _share_out(work: Callable[[], None], threads: int, stop: threading.Event, show: Callable[[], None]) -> None:
    """Runs the work on every thread. Ctrl-C, or an error in one, stops all."""
    with ThreadPoolExecutor(threads) as pool:
        try:
            running = {pool.submit(work) for _ in range(threads)}
            while running:
                finished, running = wait(running, _WAKE_SECONDS, FIRST_COMPLETED)
                for future in finished:
                    future.result()
                show()
        finally:
            stop.set()


def _feed(pool: Executor, most_in_flight: int, states: list[_Progress], budget: Budget, stop: threading.Event) -> None:
    """Jobs take turns, so that an interrupted run has something to say of each."""
    turns = deque(state for state in states if state.sent < state.goal)
    flying: dict[Future[tuple[Tally, float]], tuple[_Progress, int]] = {}
    played, expected = sum(state.sent for state in states), sum(state.expected for state in states)
    while flying or (turns and not stop.is_set()):
        while turns and len(flying) < most_in_flight and not stop.is_set():
            state = turns.popleft()
            job, games = state.job, min(state.chunk, state.goal - state.sent)
            flying[pool.submit(_timed_chunk, job.setups(), job.plan, job.key, state.sent, games, stop)] = (
                state,
                state.sent,
            )
            state.sent += games
            if state.sent < state.goal:
                turns.append(state)
        for future in wait(flying, _WAKE_SECONDS, FIRST_COMPLETED).done:
            state, first = flying.pop(future)
            tally, seconds = future.result()
            if tally.games:
                state.receive(first, tally, seconds)
                played += tally.games
                if budget.precision and state.tally.games == state.goal:
                    expected -= state.expected
                    state.look(budget.precision)
                    expected += state.expected
                    if state.sent < state.goal:
                        turns.append(state)
        budget.progress(played, max(played, expected))


def _timed_chunk(
    setups: Sequence[Setup], plan: Plan, key: int, first: int, games: int, stop: threading.Event
) -> tuple[Tally, float]:
    started = time.perf_counter()
    return play_chunk(setups, plan, key, first, games, stop), time.perf_counter() - started


@contextlib.contextmanager
def _stop_on_interrupt() -> Iterator[threading.Event]:
    """Turns Ctrl-C into a flag, so that it cannot fall between two steps of the book-keeping."""
    stop = threading.Event()
    ours = threading.current_thread() is threading.main_thread()
    ours = ours and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours:
        signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
