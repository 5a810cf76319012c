"""What a study measures, and how blocks of games are reduced to the integer sums that those metrics need.

Integers add in any order, so chunks and threads never change a digit.
"""

import functools
import hashlib
import itertools
import math
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from simcore.jit.bits import never_negative
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import CACHE_LINE, Array, Row

WHOLE_WIN = 2520  # a win, in shares: any number of tied winners up to ten divides it
GAMES = -1  # stands for a column that holds 1 in every row


@dataclass(frozen=True)
class Metric:
    """The sum of one column over the sum of another (by default, over the games), in `unit`s.

    A rate counts something that happens at most once for each of `per`, so it lies between 0 and 1.
    """

    name: str
    column: int
    per: int = GAMES
    unit: int = 1
    is_rate: bool = False
    least: float = 0.0
    most: float = math.inf


def rate(name: str, column: int, per: int = GAMES, unit: int = 1) -> Metric:
    return Metric(name, column, per, unit, is_rate=True, most=1.0)


@dataclass(frozen=True)
class Histogram:
    """How often a column held each of 0 to `highest`. Larger values count as `highest`."""

    name: str
    column: int
    highest: int


MAX_CHUNK = 2**22  # games whose products, each below 2**40, are sure to fit in 63 bits
_BLOCK_BYTES = 2**18  # of one variant's rows: small enough to stay in the processor's cache
_LANES = 256
_FEWEST_ROWS = 256  # in a block, however wide they are
_BLOCK_SECONDS, _FIRST_STRIDE = 0.02, 16  # so that even the slowest games answer Ctrl-C soon

Term = tuple[int, int]  # a variant and a column
_ONE: Term = (0, GAMES)


class Solver(Protocol):
    """Works the odds out exactly. Either call raises `TooLargeError` for a case that is too large."""

    def check(self, packed: Any) -> float:
        """Refuses what it can without solving. Otherwise gives how near the case may come to the limits, from 0."""

    def __call__(self, packed: Any, stop: threading.Event | None = None) -> Sequence[float]:
        """The mean of each column of the row. It raises `KeyboardInterrupt` soon after `stop` is set."""


@dataclass(frozen=True)
class Setup:
    """One variant of one cell, ready to play.

    `kernel(packed, key, first, rows)` plays games `first`, `first + 1`, ... and fills one zeroed row for each. It may
    use `packed` as scratch, since each chunk has its own copy, but no game may leave anything there for the next.
    """

    kernel: Callable[[Any, int, int, Array], None]
    record: Any
    row: type[Row]
    solver: Solver | None = None
    patches: tuple[tuple[int, bytes], ...] = ()  # what goes at some offsets, so that many setups can share one record

    @property
    def packed(self) -> Any:
        """To read. With patches it is made anew each time."""
        return self.scratch() if self.patches else self.record

    def scratch(self) -> Any:
        """A copy of `packed` to work in."""
        return copy_of(self.record, self.patches)

    def digest(self) -> tuple[object, ...]:
        """The same in any process."""
        return self.kernel.__name__, self.row.__name__, hashlib.sha256(memory_of(self.packed).data).digest()

    def same_as(self, other: "Setup") -> bool:
        return (self.kernel, self.patches) == (other.kernel, other.patches) and (
            self.record is other.record or np.array_equal(memory_of(self.record), memory_of(other.record))
        )


def term(variant: int, column: int) -> Term:
    return _ONE if column == GAMES else (variant, column)


def _ordered(a: Term, b: Term) -> tuple[Term, Term]:
    return (a, b) if a >= b else (b, a)


class Plan:
    """Which sums a run keeps: those that its metrics need, alone and paired with the first variant."""

    def __init__(
        self,
        metrics: Sequence[Metric],
        histograms: Sequence[Histogram],
        variants: int,
        more_products: Iterable[tuple[int, int]] = (),
    ) -> None:
        """`more_products` are pairs of columns, of the first variant. The sums come in rising order of column."""
        products = {_ordered(term(0, a), term(0, b)) for a, b in more_products}
        for metric, variant in itertools.product(metrics, range(variants)):
            terms = {term(each, column) for each in (0, variant) for column in (metric.column, metric.per)}
            products |= {_ordered(a, b) for a in terms for b in terms | {_ONE}}
        products.discard((_ONE, _ONE))
        self.products = {pair: place for place, pair in enumerate(sorted(products))}
        self.bins: dict[tuple[int, str], slice] = {}
        self.length = len(products)
        counted = []
        for variant, histogram in itertools.product(range(variants), histograms):
            counted.append((variant, histogram.column, histogram.highest, self.length))
            self.bins[variant, histogram.name] = slice(self.length, self.length + histogram.highest + 1)
            self.length += histogram.highest + 1
        self.packed_products = np.array([a + b for a, b in self.products], np.int64).reshape(-1, 4)
        self.packed_histograms = np.array(counted, np.int64).reshape(-1, 4)


@functools.lru_cache(maxsize=64)
def plan_for(
    metrics: tuple[Metric, ...],
    histograms: tuple[Histogram, ...],
    variants: int,
    more_products: tuple[tuple[int, int], ...] = (),
) -> Plan:
    """The cells of a large sweep share a few plans."""
    return Plan(metrics, histograms, variants, more_products)


@dataclass(frozen=True, slots=True)
class Tally:
    """The sums of some games, in Python's own integers, which no number of games can overflow."""

    plan: Plan
    games: int
    sums: list[int]
    differing: tuple[int, ...] = ()  # the variants under which some game went otherwise than under the first

    @classmethod
    def empty(cls, plan: Plan) -> "Tally":
        return cls(plan, 0, [0] * plan.length)

    def __add__(self, other: "Tally") -> "Tally":
        sums = [a + b for a, b in zip(self.sums, other.sums, strict=True)]
        return Tally(self.plan, self.games + other.games, sums, tuple(sorted({*self.differing, *other.differing})))

    def total(self, a: Term, times: Term = _ONE) -> int:
        """The sum over all games of one term, or of the product of two."""
        return self.games if a == times == _ONE else self.sums[self.plan.products[_ordered(a, times)]]

    def counts(self, variant: int, histogram: str) -> list[int]:
        return self.sums[self.plan.bins[variant, histogram]]


def play_chunk(
    setups: Sequence[Setup], plan: Plan, key: int, first: int, games: int, stop: threading.Event | None = None
) -> Tally:
    """Plays the same games under each setup, a block at a time. If told to stop, it gives those it has played."""
    row = setups[0].row.dtype
    room = min(games, max(_FEWEST_ROWS, _BLOCK_BYTES // row.itemsize))
    block = np.empty((len(setups), room, row.itemsize // 4), np.int32)
    rows = block.view(row)[..., 0]
    sums, width = np.zeros(plan.length, np.int64), block.shape[2]
    lanes = np.empty((2, width * max(1, _LANES // width)), np.int64)
    repeats = [variant > 0 and setup.same_as(setups[0]) for variant, setup in enumerate(setups)]
    differing: set[int] = set()
    lead, others = _Lead(setups[0], key, _BLOCK_SECONDS / len(setups)), dict[int, Any]()
    played, most = 0, _FEWEST_ROWS
    while played < games and not (stop and stop.is_set()):
        started = time.perf_counter()
        count = lead.play(first + played, rows[0, : min(most, games - played)])
        for variant, setup in enumerate(setups[1:], start=1):
            block[variant, :count] = block[0, :count] if repeats[variant] else 0
            if not repeats[variant]:
                scratch = others.pop(variant) if variant in others else setup.scratch()
                setup.kernel(scratch, key, first + played, rows[variant, :count])
                if played + count < games:  # or else its memory serves the next variant
                    others[variant] = scratch
                if variant not in differing and (block[variant, :count] != block[0, :count]).any():
                    differing.add(variant)
        most = min(room, 16 * most) if time.perf_counter() - started < 2 * _BLOCK_SECONDS else count
        _add_block(block, count, plan.packed_products, plan.packed_histograms, sums, lanes)
        played += count
    return Tally(plan, played, sums.tolist(), tuple(sorted(differing)))


class _Lead:
    """The first variant. It plays for as long as there is time, and the others then play the same games."""

    def __init__(self, setup: Setup, key: int, seconds: float) -> None:
        self._kernel, self._seconds = functools.partial(setup.kernel, setup.scratch(), key), seconds
        self._stride = _FIRST_STRIDE

    def play(self, first: int, rows: Array) -> int:
        """Gives how many rows it has filled."""
        count, deadline = 0, time.perf_counter() + self._seconds
        while count < len(rows):
            some = rows[count : count + self._stride]
            some.view(np.uint8).fill(0)  # as bytes, which is quicker
            self._kernel(first + count, some)
            count += len(some)
            if time.perf_counter() > deadline:
                break
            self._stride = max(self._stride, 4 * len(some))
        return count


def copy_of(record: Any, patches: Iterable[tuple[int, bytes]] = ()) -> Any:
    """NumPy's own copy goes field by field, which is many times slower. It starts on a line of the cache."""
    source = memory_of(record)
    room = np.empty(len(source) + CACHE_LINE, np.uint8)
    copy = room[-room.ctypes.data % CACHE_LINE :][: len(source)]
    copy[:] = source
    for offset, patch in patches:
        copy.data[offset : offset + len(patch)] = patch
    return np.frombuffer(copy, record.dtype)[0]


def memory_of(record: Any) -> Array:
    """Its bytes, not a copy. `record.data` would first spell out every field."""
    return np.frombuffer(record, np.uint8)


@kernel
def _add_block(block: Array, games: int, products: Array, histograms: Array, sums: Array, lanes: Array) -> None:
    """`lanes` is room for the sums and the squares of a few rows."""
    summed = -1  # the variant whose columns are in the lanes
    for place in range(len(products)):
        variant, column, other_variant, other_column = products[place]
        if other_column == GAMES or (variant, column) == (other_variant, other_column):
            if variant != summed:
                _sum_abreast(block[variant], games, lanes)
                summed = variant
            for lane in range(column, lanes.shape[1], block.shape[2]):
                sums[place] += lanes[int(other_column != GAMES), lane]
        else:
            values, others, total = block[variant, :, column], block[other_variant, :, other_column], np.int64(0)
            for game in range(games):
                total += np.int64(values[game]) * others[game]
            sums[place] += total
    for place in range(len(histograms)):
        variant, column, highest, first_bin = histograms[place]
        for game in range(games):
            sums[first_bin + max(0, min(block[variant, game, column], highest))] += 1


@inlined
def _sum_abreast(rows: Array, games: int, lanes: Array) -> None:
    """Every column at once, straight through memory, which lets the processor add several numbers in one step."""
    numbers, totals, squares = rows.flat, lanes[0], lanes[1]
    for lane in range(len(totals)):
        totals[lane] = squares[lane] = 0
    for start in range(0, games * rows.shape[1], len(totals)):
        for lane in range(min(len(totals), games * rows.shape[1] - start)):
            number = np.int64(numbers[never_negative(start + lane)])
            totals[lane] += number
            squares[lane] += number * number
