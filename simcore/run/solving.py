"""Shares exact odds out over a pool, as the runner shares games."""

import contextlib
import itertools
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future

from simcore.inputs.errors import InputError, OptionName
from simcore.run.budget import Budget
from simcore.run.checkpoints import Step, package_of
from simcore.run.pools import Pool
from simcore.run.runner import pool_for
from simcore.run.tally import Setup, Solver

_MOST_IN_A_TASK = 32

Means = Sequence[float]  # of each column of a game's row; none, until the case is solved
Case = tuple[list[Means], int, Setup]  # its cell's means, its variant, and itself


def solve(cells: Sequence[Callable[[], Sequence[Setup]]], budget: Budget) -> list[list[Means]]:
    """The exact mean of each column, by cell and then by variant.

    A case that is plainly too large is refused first. The nearest to that is solved next, so that it fails early.
    """
    if not cells:
        return []
    first = cells[0]()  # the others are packed again and again, so that a large sweep holds few at a time

    def setups() -> Iterator[Sequence[Setup]]:
        return itertools.chain([first], (cell() for cell in cells[1:]))

    means: list[list[Means]] = []
    total, largest = 0, (0.0, 0, 0, first[0])
    for cell, variants in enumerate(setups()):
        means.append([()] * len(variants))
        for variant, setup in _distinct(variants):
            total += 1
            if len(cells) * len(variants) > 1 and (size := _solver(setup).check(setup.packed)) > largest[0]:
                largest = size, cell, variant, setup
    step = Step(budget.checkpoint, package_of(first[0]), itertools.chain.from_iterable(setups()))
    means = step.stored or means
    cases = (
        (row, variant, setup)
        for row, variants in zip(means, setups(), strict=True)
        for variant, setup in _distinct(variants)
        if not row[variant]
    )
    with step.keeping(lambda: means if any(map(any, means)) else None):
        if budget.scheduler is None:  # any compiling happens here, where Ctrl-C can reach it
            size, cell, variant, setup = largest
            doubtful = [(means[cell], variant, setup)] if size and not means[cell][variant] else []
            for row, variant, setup in itertools.chain(doubtful, itertools.islice(cases, 1)):
                row[variant] = _solver(setup)(setup.packed, threading.Event())
        done = sum(bool(each) for row in means for each in row)
        if done < total:
            with pool_for(budget, step.package, lambda: None) as pool:
                for solved in _share_out(pool, cases, total - done):
                    done += solved
                    budget.progress_of_solving(done, total)
                    step.keep_if_due()
                if pool.stop.is_set():
                    raise KeyboardInterrupt
    budget.progress_of_solving(done, total)
    return [[each or row[0] for each in row] for row in means]


def _share_out(pool: Pool, cases: Iterator[Case], waiting: int) -> Iterator[int]:
    """Fills in the means, and now and then says how many more are done."""
    flying: dict[Future[tuple[list[Means], float]], list[Case]] = {}
    size = 1
    while flying or (waiting and not pool.stop.is_set()):
        while waiting and len(flying) < 2 * pool.threads and not pool.stop.is_set():
            task = list(itertools.islice(cases, max(1, min(size, waiting // pool.threads))))
            flying[pool.submit(_solve, [setup for _, _, setup in task])] = task
            waiting -= len(task)
        yield 0
        for future, outcome in pool.finished(flying):
            task, (solved, seconds) = flying.pop(future), outcome or ([], 0.0)
            for (row, variant, _), means in zip(task, solved, strict=False):
                row[variant] = means
            size = min(int(len(solved) * pool.task_seconds / max(seconds, 1e-6)), _MOST_IN_A_TASK)
            yield len(solved)


def _solve(setups: Sequence[Setup], stop: threading.Event) -> tuple[list[Means], float]:
    started, solved = time.perf_counter(), []
    with contextlib.suppress(KeyboardInterrupt):  # how a solver heeds `stop`
        for setup in itertools.takewhile(lambda _: not stop.is_set(), setups):
            solved.append(_solver(setup)(setup.packed, stop))
    return solved, time.perf_counter() - started


def _distinct(variants: Sequence[Setup]) -> list[tuple[int, Setup]]:
    """The first, and those that differ from it, each with its place."""
    return [(place, setup) for place, setup in enumerate(variants) if not (place and setup.same_as(variants[0]))]


def _solver(setup: Setup) -> Solver:
    if setup.solver is None:
        raise InputError("These odds cannot be worked out exactly. Leave out ", OptionName("exact"), " to sample them.")
    return setup.solver
