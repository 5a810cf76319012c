"""The one runner: cuts each job's game numbers into chunks for a pool, and adds up what comes back.

It decides whether a job has had enough only at a fixed schedule of counts, on exactly games 0 to k-1. So the timing of
chunks, which varies from run to run, never changes a digit.
"""

import contextlib
import functools
import operator
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from simcore.run.budget import Budget, next_look
from simcore.run.checkpoints import Step, package_of
from simcore.run.pools import Pool, Threads, usable_cores
from simcore.run.tally import MAX_CHUNK, Plan, Setup, Tally, play_chunk

_FIRST_CHUNK = 4000
_BYTES_A_SECOND = 2 * 10**7  # of setups, for each second of play
_KEPT_PACKED = 32  # jobs; packing one anew for each chunk would take a twentieth of the time

Sums = tuple[int, list[int], Sequence[int]]  # a tally without its plan, to send or to store


@dataclass(frozen=True, slots=True)
class Job:
    """The games of one cell, under every variant."""

    setups: Callable[[], Sequence[Setup]]  # packed when needed, so that a large sweep holds few at a time
    plan: Plan
    key: int
    widest_margin: Callable[[Tally], float] | None = None  # what a run to a precision waits for
    played: Tally | None = None  # its first games, if they were played before
    identity: Callable[[], Hashable] | None = None  # a quicker way than packing to tell its setups from any others


class _Chunk(NamedTuple):
    setups: Sequence[Setup]
    plan: Plan
    key: int
    first: int
    games: int


@dataclass(slots=True)
class _Progress:
    """How far one job has got. `tally` always holds an unbroken run of games from 0."""

    job: Job
    tally: Tally
    goal: int
    expected: int
    sent: int
    largest_chunk: int = _FIRST_CHUNK
    pace: float | None = None  # seconds for a game
    early: dict[int, Tally] = field(default_factory=dict)  # chunks that overtook an earlier one, by first game

    @classmethod
    def of(cls, job: Job, budget: Budget) -> "_Progress":
        tally, goal = job.played or Tally.empty(job.plan), budget.games or next_look(0)
        while budget.precision and goal < tally.games:
            goal = next_look(goal)
        goal = max(goal, tally.games)
        state = cls(job, tally, goal, goal, sent=tally.games)
        state.look(budget.precision)
        return state

    def next_chunk(self, setups: Sequence[Setup], seconds: float, most: int) -> _Chunk:
        """A chunk begins by copying its setups, so large ones are played for longer."""
        seconds = max(seconds, sum(setup.record.nbytes for setup in setups) / _BYTES_A_SECOND)
        fitting = int(seconds / self.pace) if self.pace else _FIRST_CHUNK
        games = max(1, min(fitting, self.largest_chunk, most, self.goal - self.sent))
        self.sent += games
        return _Chunk(setups, self.job.plan, self.job.key, self.sent - games, games)

    def receive(self, first: int, tally: Tally, seconds: float) -> None:
        self.early[first] = tally
        while self.tally.games in self.early:
            self.tally += self.early.pop(self.tally.games)
        self.pace = max(seconds, 1e-6) / tally.games
        self.largest_chunk = max(self.largest_chunk, 32 * tally.games)

    def look(self, precision: float | None) -> None:
        """At a scheduled count: stop, or go on to a later one."""
        if precision and self.job.widest_margin and self.tally.games == self.goal:
            excess = self.job.widest_margin(self.tally) / precision
            self.expected = self.goal
            if excess > 1:
                self.expected = int(self.goal * excess**2)
                self.goal = next_look(self.goal)


def run(jobs: Sequence[Job], budget: Budget) -> tuple[list[Tally], bool]:
    """Each job's tally, and whether Ctrl-C cut the run short. If it left a job with no games, it is raised."""
    if not jobs:
        return [], False
    first, setups = jobs[0], jobs[0].setups()
    step = Step(budget.checkpoint, package_of(setups[0]), _identity(jobs, budget))
    if step.stored:
        jobs = [replace(job, played=_tally(job.plan, sums)) for job, sums in zip(jobs, step.stored, strict=True)]
    states = [_Progress.of(job, budget) for job in jobs]
    with step.keeping(lambda: _worth_keeping(states)):
        if any(state.sent < state.goal for state in states):
            with pool_for(budget, step.package, lambda: play_chunk(setups, first.plan, first.key, 0, 1)) as pool:
                _Feeder(pool, states, budget).feed(step)
                step.is_cut_short = pool.stop.is_set()
    if not all(state.tally.games for state in states):
        raise KeyboardInterrupt
    return [state.tally for state in states], step.is_cut_short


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


class _Feeder:
    """Jobs take turns, so that an interrupted run has something to say of each."""

    def __init__(self, pool: Pool, states: Sequence[_Progress], budget: Budget) -> None:
        self.pool, self.budget = pool, budget
        self.turns = deque(state for state in states if state.sent < state.goal)
        self.flying: dict[Future[list[tuple[Sums, float]]], list[tuple[_Progress, int]]] = {}
        self.played, self.expected = sum(state.sent for state in states), sum(state.expected for state in states)
        self.pace: float | None = None  # of the latest chunk: a guess for jobs that have not begun
        self.packed = functools.lru_cache(_KEPT_PACKED)(operator.call)

    def feed(self, step: Step) -> None:
        stop = self.pool.stop
        while self.flying or (self.turns and not stop.is_set()):
            while self.turns and len(self.flying) < 2 * self.pool.threads and not stop.is_set():
                self._hand_out()
            for future, outcomes in self.pool.finished(self.flying):
                for (state, first), (sums, seconds) in zip(self.flying.pop(future), outcomes or (), strict=False):
                    self._take_in(state, first, _tally(state.job.plan, sums), seconds)
            self.budget.progress(self.played, max(self.played, self.expected))
            step.keep_if_due()

    def _hand_out(self) -> None:
        """One task: a chunk of one job, or of several small ones. Even a short run must reach every thread."""
        threads, seconds = self.pool.threads, self.pool.task_seconds
        share = -(-self.expected // threads)
        task: list[tuple[_Progress, _Chunk]] = []
        for _ in range(max(1, min(len(self.turns) // threads, self.pool.most_chunks))):
            state = self.turns.popleft()
            chunk = state.next_chunk(self.packed(state.job.setups), self.pool.task_seconds, share)
            task.append((state, chunk))
            if state.sent < state.goal:
                self.turns.append(state)
            seconds -= chunk.games * (state.pace or self.pace or seconds)
            if seconds < self.pool.task_seconds / 2:
                break
        future = self.pool.submit(_play, [chunk for _, chunk in task])
        self.flying[future] = [(state, chunk.first) for state, chunk in task]

    def _take_in(self, state: _Progress, first: int, tally: Tally, seconds: float) -> None:
        if tally.games:
            goal, expected = state.goal, state.expected
            state.receive(first, tally, seconds)
            state.look(self.budget.precision)
            self.pace = state.pace
            self.played += tally.games
            self.expected += state.expected - expected
            if state.goal > goal:
                self.turns.append(state)


def _play(chunks: Sequence[_Chunk], stop: threading.Event) -> list[tuple[Sums, float]]:
    """Each chunk's sums, and the seconds that it took."""
    outcomes = []
    for setups, plan, key, first, games in chunks:
        started, tally = time.perf_counter(), Tally.empty(plan)
        while tally.games < games and not stop.is_set():
            tally += play_chunk(setups, plan, key, first + tally.games, min(games - tally.games, MAX_CHUNK), stop)
        outcomes.append((_sums(tally), time.perf_counter() - started))
    return outcomes


def _worth_keeping(states: Sequence[_Progress]) -> list[Sums] | None:
    return [_sums(state.tally) for state in states] if any(state.tally.games for state in states) else None


def _sums(tally: Tally) -> Sums:
    return tally.games, tally.sums, tally.differing


def _tally(plan: Plan, sums: Sums) -> Tally:
    return Tally(plan, sums[0], sums[1], tuple(sums[2]))


def _identity(jobs: Sequence[Job], budget: Budget) -> Iterator[Any]:
    """All that decides the sums."""
    yield budget.games, budget.precision
    for job in jobs:
        yield job.key, job.played.games if job.played else 0
        yield from (job.plan.packed_products.data, job.plan.packed_histograms.data)
        yield from [job.identity()] if job.identity else job.setups()
