"""Products of rows and matrices: NumPy's values, and the same digits compiled as in plain Python."""

import numpy as np
import pytest

from simcore.jit.decorators import kernel
from simcore.jit.matrices import Matrix, Singles, add_outer, add_product, keep_where_positive, matrix, singles_of
from simcore.jit.records import Array, stored


class Long(Singles):
    numbers: Array = stored(np.float32, 83)  # more than a word of flags, and no whole number of vectors


class Short(Singles):
    numbers: Array = stored(np.float32, 21)


class Work(Singles):
    inputs: Long
    outputs: Short
    weights: Matrix = matrix(Long, Short)


def layer_and_lesson(work):
    keep_where_positive(work.inputs, work.inputs)
    add_product(work.outputs, work.inputs, work.weights)
    add_outer(work.weights, work.inputs, work.outputs)


def test_a_layer_has_the_values_of_numpy_and_the_digits_of_plain_python():
    given, plain, compiled = Work.new(), Work.new(), Work.new()
    for each in (given, plain, compiled):
        singles_of(each)[:] = np.random.default_rng(1).normal(size=Work.dtype.itemsize // 4)
    layer_and_lesson(plain)
    kernel(layer_and_lesson)(compiled)
    inputs = given.inputs.numbers.clip(0)
    outputs = given.outputs.numbers + inputs @ given.weights.weights
    assert compiled.outputs.numbers == pytest.approx(outputs, abs=1e-4)
    assert compiled.weights.weights == pytest.approx(given.weights.weights + np.outer(inputs, outputs), abs=1e-4)
    assert compiled.tobytes() == plain.tobytes()
