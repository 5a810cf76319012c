"""A Dask cluster as the runner's pool.

Dask plays a task again if its worker dies, and the runner takes each task's outcome once. So no game is lost or counted
twice. Every way in which a cluster can fail must end in an error that says what to do, or in a notice of
what the run is waiting for, and never in silence.
"""

import asyncio
import atexit
import contextlib
import io
import logging
import pickle
import pkgutil
import queue
import re
import threading
import time
import warnings
import zlib
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from importlib import metadata
from typing import Any

import numpy as np
from numba.extending import is_jitted

from simcore.inputs.errors import InputError, notices
from simcore.jit.records import Array
from simcore.run.checkpoints import code_version
from simcore.run.pools import WAKE_SECONDS, Outcome, Piece, Work
from simcore.words import listed, quoted

ANSWER_SECONDS = 10.0  # for the scheduler to answer
JOIN_SECONDS = 10.0  # for the first worker to join it
COMEBACK_SECONDS = 30.0  # for a worker to come back, once all are gone in mid-run
STALL_SECONDS = 15.0  # that a worker may be paused or silent before the user is told
_COUNT_EVERY_SECONDS = 1.0
_VERSIONS_SECONDS = 2.0  # for the workers to tell theirs, which a frozen one never does
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]{1,253}|\[[0-9a-fA-F:]+\]):[0-9]{1,5}")
_SAME_CODE = "Install the same Grandline on every worker as on this computer, and start the workers again."

_clients: dict[str, Any] = {}  # by address: one connection serves all the runs of a command
_mismatches: dict[str, str] = {}  # by address: who has another version of Dask, if anyone does


class Cluster:
    task_seconds, most_chunks = 2.0, 128

    def __init__(self, address: str, package: str) -> None:
        self.address, self.package, self.stop = address, package, threading.Event()
        self._client = _connected(address)
        self._executor = self._client.get_executor(pure=False)
        self._watch = _Watch(address)
        self._counted_at, self.threads = time.monotonic(), self._wait_for_workers(JOIN_SECONDS)

    def submit(self, work: Work[Piece, Outcome], pieces: Sequence[Piece]) -> Future[Outcome]:
        """The scheduler unpickles what it is sent. Sent as bytes, a task needs Grandline on the workers alone."""
        parcel = io.BytesIO()
        _Packer(parcel).dump((work, pieces))
        task = _Task(self.package, code_version(self.package), zlib.compress(parcel.getvalue(), 1))
        future: Future[Outcome] = self._executor.submit(pickle.loads, pickle.dumps(task))
        return future

    def finished(self, flying: Collection[Future[Outcome]]) -> list[tuple[Future[Outcome], Outcome | None]]:
        try:
            done = wait(flying, WAKE_SECONDS, FIRST_COMPLETED).done
            outcomes = {future: self._outcome(future) for future in done}
            if time.monotonic() - self._counted_at > _COUNT_EVERY_SECONDS:
                self.threads = self._wait_for_workers(COMEBACK_SECONDS) or self.threads
                self._counted_at = time.monotonic()
        except BaseException:
            hang_up()
            raise
        if not self.stop.is_set():
            return list(outcomes.items())
        hang_up()
        return [(future, outcomes.get(future)) for future in flying]

    def _outcome(self, future: Future[Outcome]) -> Outcome:
        from distributed import KilledWorker

        if future.cancelled():
            raise self._lost()
        try:
            return future.result()
        except ImportError as error:
            raise InputError(f"A worker of {self.address} cannot run Grandline: {error}. {_SAME_CODE}") from None
        except KilledWorker:
            died = f"Several workers of {self.address} died on the same games."
            raise _failure(self.address, died, f"See their logs. {_own_dask()}") from None
        except OSError:
            raise self._lost() from None

    def _wait_for_workers(self, seconds: float) -> int:
        """How many threads they have; none, if Ctrl-C ends the wait."""
        deadline = time.monotonic() + seconds
        while not (threads := self._count_threads()) and not self.stop.is_set():
            if time.monotonic() > deadline:
                advice = f"Start some with `dask worker {self.address}`. {_own_dask()}"
                raise _failure(self.address, f"The scheduler at {self.address} has no workers.", advice)
            notices.warning(f"Waiting up to {seconds:.0f} seconds for a worker to join {self.address}.")
            time.sleep(WAKE_SECONDS)
        return threads

    def _count_threads(self) -> int:
        try:
            workers = self._client.sync(self._client.scheduler.identity, callback_timeout=ANSWER_SECONDS)["workers"]
        except (OSError, RuntimeError, AttributeError):  # the last two come from a client that has closed itself
            hang_up()
            raise self._lost() from None
        self._watch.look(workers, time.monotonic())
        return sum(worker["nthreads"] for worker in workers.values())

    def _lost(self) -> InputError:
        return _failure(self.address, f"The scheduler at {self.address} no longer answers.", "Start it again.")


class _Watch:
    """Tells of workers that are paused or frozen. The scheduler still counts them, and their tasks wait."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._last_at_work: dict[str, tuple[float, float]] = {}  # by worker: its heartbeat, and our time of that
        self._stalled: set[str] = set()

    def look(self, workers: Mapping[str, Mapping[str, Any]], now: float) -> None:
        """`workers` are as the scheduler describes them. Its clock may not be ours, so a heartbeat need only be new."""
        for name, worker in workers.items():
            heartbeat, _ = self._last_at_work.setdefault(name, (worker["last_seen"], now))
            if worker["status"] == "running" and worker["last_seen"] != heartbeat:
                self._last_at_work[name] = worker["last_seen"], now
        stalled = {name for name in workers if now - self._last_at_work[name][1] > STALL_SECONDS}
        clock = time.strftime("%H:%M:%S")  # also lets a second stall be told, since no notice is repeated
        if stalled - self._stalled:
            which = listed((f"{name} is {_trouble(workers[name])}" for name in sorted(stalled)), most=3)
            who = "No worker" if len(stalled) == len(workers) else "Not every worker"
            notices.warning(
                f"{clock}: {who} of {self._address} is playing: {which}. The run waits, and goes on when they do. "
                "Ctrl-C stops it."
            )
        elif not stalled and self._stalled & workers.keys():
            notices.warning(f"{clock}: The workers of {self._address} are playing again.")
        self._stalled = stalled


def _trouble(worker: Mapping[str, Any]) -> str:
    return "paused, as when memory runs short" if worker["status"] == "paused" else "frozen or out of reach"


def _failure(address: str, what: str, advice: str) -> InputError:
    return InputError(f"{what} {_mismatches.get(address) or advice}")


def _connected(address: str) -> Any:
    if address not in _clients:
        _clients[address] = _connect(address)
        atexit.register(hang_up)  # after Dask's own, so that it runs before them
    return _clients[address]


def _connect(address: str) -> Any:
    if not _ADDRESS.fullmatch(address):
        raise InputError(f"{quoted(address)} is not the address of a scheduler. Write it as tcp://HOST:8786.")
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In the folder of Grandline, install it with: pip install ".[cluster]"'
        ) from None
    for chatty in ("distributed", "distributed.client", "distributed.gc", "tornado.application"):  # each has a level
        logging.getLogger(chatty).setLevel(logging.CRITICAL)
    answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
    _mismatches.pop(address, None)

    def call() -> None:
        try:
            _mismatches[address] = asyncio.run(_mismatch(address))
            answers.put(Client(address, timeout=ANSWER_SECONDS, set_as_default=False))  # type: ignore[no-untyped-call]
        except Exception:  # whatever else may listen at that address gives errors of every kind
            answers.put(None)

    warnings.filterwarnings("ignore", module="distributed")  # of versions that differ, in packages that do not matter
    # Dask would wait for ever on something that takes the call and says nothing.
    threading.Thread(target=call, daemon=True).start()
    with contextlib.suppress(queue.Empty):
        if client := answers.get(timeout=ANSWER_SECONDS + _VERSIONS_SECONDS):
            if _mismatches[address]:
                notices.warning(f"The run may fail. {_mismatches[address]}")
            return client
    if address in _mismatches:
        raise _failure(address, f"The scheduler at {address} answers, but cannot be used.", "See its log.")
    raise InputError(f"No Dask scheduler answers at {address}. Check the address, or start one with `dask scheduler`.")


async def _mismatch(address: str) -> str:
    """Who has another version of Dask, in words. It asks without a client, which such a scheduler may not accept."""
    import distributed

    async with distributed.rpc(address, timeout=ANSWER_SECONDS) as scheduler:  # type: ignore[no-untyped-call]
        told = {"the scheduler": await scheduler.versions()}
        with contextlib.suppress(OSError):
            asking = scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
            told |= {
                f"the worker at {name}": each
                for name, each in (await asyncio.wait_for(asking, _VERSIONS_SECONDS)).items()
            }
    ours, versions = (
        metadata.version("distributed"),
        {who: each["packages"]["distributed"] for who, each in told.items()},
    )
    if others := [f"{who} has {version}" for who, version in versions.items() if version != ours]:
        return (
            f"The versions of Dask differ: this computer has {ours}, but {listed(others, most=3)}. "
            f'Install the same on all, as with pip install "dask[distributed]=={ours}", and start them again.'
        )
    return ""


def _own_dask() -> str:
    return f"A worker needs this computer's version of Dask, {metadata.version('distributed')}."


def hang_up() -> None:
    """The scheduler then drops this run's tasks."""
    while _clients:
        with contextlib.suppress(OSError, RuntimeError):
            _clients.popitem()[1].close(timeout=2)


class _Packer(pickle.Pickler):
    """Numba would send a kernel's code, and the worker would compile it anew instead of using its cache.

    The records of a sweep are large and nearly alike, so each goes as its differences from the first.
    """

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._firsts: dict[int, Array] = {}  # by size

    def reducer_override(self, thing: Any) -> Any:
        if is_jitted(thing):
            return pkgutil.resolve_name, (f"{thing.__module__}:{thing.__name__}",)
        if not isinstance(thing, np.void) or thing.nbytes % 8:
            return NotImplemented
        words = np.frombuffer(thing, np.int64)
        first = self._firsts.setdefault(thing.nbytes, words)
        places = np.flatnonzero(words != first)
        return _patched, (thing.dtype, first, places, words[places])


def _patched(kind: np.dtype[Any], first: Array, places: Array, words: Array) -> Any:
    record = first.copy()
    record[places] = words
    return np.frombuffer(record, kind)[0]


class _Task:
    """Unpickling it does the work."""

    def __init__(self, package: str, version: str, parcel: bytes) -> None:
        self.arguments = package, version, parcel

    def __reduce__(self) -> tuple[Any, ...]:
        return _work_on, self.arguments


def _work_on(package: str, version: str, parcel: bytes) -> Any:
    """On a worker. One may join at any time, so each task checks it."""
    if code_version(package) != version:
        from distributed import get_worker

        raise InputError(f"The worker at {get_worker().address} has another version of Grandline. {_SAME_CODE}")
    work, pieces = pickle.loads(zlib.decompress(parcel))
    return work(pieces, threading.Event())
