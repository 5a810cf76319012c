"""A vectorised function gives the very digits that NumPy gives for the same source."""

import numpy as np
import pytest

from simcore.jit.decorators import kernel
from simcore.jit.records import Record, stored
from simcore.jit.vectors import vectorised

LENGTH = 10  # not a whole number of vectors
BITS = 1 << np.arange(LENGTH)


class Rows(Record):
    factor: float
    counts: np.ndarray = stored(np.uint8, LENGTH)
    scores: np.ndarray = stored(np.int32, LENGTH)
    given: np.ndarray = stored(np.float64, LENGTH)
    results: np.ndarray = stored(np.float64, 6, LENGTH)


@vectorised
def work(rows: Rows, members: int, place: int, wanted: bool) -> float:
    rows.results[0] = (rows.given * rows.factor + rows.counts) / 3 - rows.scores
    rows.results[1] = np.maximum(np.minimum(rows.given, 0.5), -0.25) * wanted
    rows.results[2] = rows.given * (~members & BITS != 0) + np.logical_not(rows.scores <= 0)
    rows.results[3][place + 1 :][:4] = rows.given[place:][:4]
    rows.results[4][place] = rows.counts[place]
    rows.results[5][:4] = rows.given[::3]
    return (rows.given * rows.given)[9]


@kernel
def compiled_work(rows, members, place, wanted):
    return work(rows, members, place, wanted)


@pytest.mark.parametrize("seed", range(6))
def test_compiled_and_plain_agree(seed):
    luck, plain, compiled = np.random.default_rng(seed), Rows.new(), Rows.new()
    plain.factor = compiled.factor = luck.normal()
    plain.counts = compiled.counts = luck.integers(0, 256, LENGTH)
    plain.scores = compiled.scores = luck.integers(-99, 99, LENGTH)
    plain.given = compiled.given = luck.normal(size=LENGTH)
    asked = int(luck.integers(1 << LENGTH)), seed, seed % 2 == 0
    assert compiled_work(compiled, *asked) == work(plain, *asked)
    assert compiled.results.tolist() == plain.results.tolist()
