"""Functions of NumPy arithmetic on short arrays in records, compiled to the processor's vector instructions.

Such a function is plain Python. To compile it, it is run once on stand-ins that write down what is done to them. So its
loops are unrolled and its helpers cost nothing, but it cannot branch on a value. Every operation is done as it is
written, with no change of order, so the digits are those of NumPy.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin
from numpy.lib.mixins import NDArrayOperatorsMixin

from simcore.jit.bits import WORD
from simcore.jit.decorators import Function, typed_as

_WIDTH = 4  # longer rows are cut into vectors here, since LLVM does it badly
_FLOAT, _FLAG = ir.DoubleType(), ir.IntType(1)
_TESTS: dict[Any, str] = {np.equal: "==", np.not_equal: "!=", np.less: "<", np.less_equal: "<="}
_TESTS |= {np.greater: ">", np.greater_equal: ">=", np.minimum: "<", np.maximum: ">"}
_ON_FLOATS = {np.add: "fadd", np.subtract: "fsub", np.multiply: "fmul", np.divide: "fdiv"}
_ON_WORDS = {np.add: "add", np.bitwise_and: "and_", np.bitwise_or: "or_"}


def vectorised(function: Function) -> Function:
    """Lets kernels call a function of records, numbers and None, which returns nothing or one float."""
    returns = function.__annotations__["return"] is float

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        given = [_stand_in(builder, *each) for each in zip(signature.args, arguments, strict=True)]
        result = function(*given)
        return _vectors(result)[0] if returns else context.get_dummy_value()

    typed_as(function, lambda *given: (types.float64 if returns else types.none)(*map(types.unliteral, given)))
    lower_builtin(function, types.VarArg(types.Any))(lower)
    return function


def _stand_in(builder: Any, kind: Any, argument: Any) -> Any:
    if isinstance(kind, types.Record):
        return _Memory(builder, argument, kind.dtype)
    return None if kind == types.none else _Numbers(builder, [argument])


class _Numbers(NDArrayOperatorsMixin):
    """Stands for one number or a row of them: floats, 64-bit words or the outcomes of a test."""

    _builder: Any
    _values: list[Any]

    def __init__(self, builder: Any, values: list[Any]) -> None:
        vars(self).update(_builder=builder, _values=values)

    def __bool__(self) -> bool:
        raise TypeError("A vectorised function cannot branch on a value")

    def __getitem__(self, place: int) -> Any:
        value = self._builder.extract_element(self._values[place // _WIDTH], WORD(place % _WIDTH))
        return _Numbers(self._builder, [value])

    def __array_ufunc__(self, operation: Any, method: str, *operands: Any, **_: Any) -> Any:
        pieces = _in_step(*map(_vectors, operands))
        return _Numbers(self._builder, [_operate(self._builder, operation, *each) for each in pieces])

    def _read(self) -> list[Any]:
        return self._values


class _Memory(_Numbers):
    """Stands for a record or an array. As with a NumPy view, it is read when it is used."""

    def __init__(self, builder: Any, address: Any, layout: np.dtype[Any]) -> None:
        address = builder.bitcast(address, ir.IntType(8).as_pointer())
        vars(self).update(_builder=builder, _address=address, dtype=layout.base, shape=layout.shape)

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.names or ()):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, numbers: Any) -> None:
        self[name] = numbers

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice) and key.step:
            return _gathered(self._builder, [self[place] for place in range(self.shape[0])[key]])
        part = self._part(key)
        return part if part.shape or part.dtype.names else _Numbers(self._builder, part._read())

    def __setitem__(self, key: Any, numbers: Any) -> None:
        builder, part = self._builder, self._part(key)
        if part.dtype != np.float64:
            raise TypeError("A vectorised function can store only floats")
        for (pointer, length), value in _in_step(part._pointers(_FLOAT), _vectors(numbers)):
            builder.store(_spread(builder, _as_floats(builder, value), length), pointer, align=8)

    def getfield(self, layout: Any) -> "_Memory":
        return _Memory(self._builder, self._address, np.dtype(layout))

    def _part(self, key: Any) -> "_Memory":
        """A slice may start anywhere, but only one that starts at 0 may say where it stops."""
        builder = self._builder
        if isinstance(key, str):
            layout, offset = self.dtype.fields[key][:2]
            return _Memory(builder, builder.gep(self._address, [WORD(offset)]), layout)
        layout = entry = np.dtype((self.dtype, self.shape[1:]))
        if isinstance(key, slice):
            key, layout = 0 if key.start is None else key.start, np.dtype((self.dtype, (key.stop or self.shape[0],)))
        offset = builder.mul(*_vectors(key), WORD(entry.itemsize))
        return _Memory(builder, builder.gep(self._address, [offset]), layout)

    def _pointers(self, element: Any) -> list[tuple[Any, int]]:
        """To each vector of a row, with its length. A lone number has a length of 0."""
        builder, pointers = self._builder, []
        for start in range(0, self.shape[0] if self.shape else 1, _WIDTH):
            length = min(_WIDTH, self.shape[0] - start) if self.shape else 0
            address = builder.gep(self._address, [WORD(start * self.dtype.itemsize)])
            pointers.append((builder.bitcast(address, _row_of(element, length).as_pointer()), length))
        return pointers

    def _read(self) -> list[Any]:
        """Integers of under 64 bits are counts, and are read as floats."""
        builder, kind, size = self._builder, self.dtype.kind, self.dtype.itemsize
        element = _FLOAT if kind == "f" else ir.IntType(8 * size)
        values = [builder.load(pointer, align=size) for pointer, _ in self._pointers(element)]
        return values if size == 8 else [_as_floats(builder, value, signed=kind == "i") for value in values]


def _vectors(numbers: Any) -> list[Any]:
    if isinstance(numbers, _Numbers):
        return numbers._read()
    constant = np.asarray(numbers)
    element = {"f": _FLOAT, "b": _FLAG}.get(constant.dtype.kind, WORD)
    pieces = np.split(constant, range(_WIDTH, len(constant), _WIDTH)) if constant.ndim else [constant]
    return [_row_of(element, piece.size * piece.ndim)(piece.tolist()) for piece in pieces]


def _gathered(builder: Any, floats: list[_Numbers]) -> _Numbers:
    vectors = []
    for start in range(0, len(floats), _WIDTH):
        vector = _row_of(_FLOAT, min(_WIDTH, len(floats) - start))(None)
        for lane, each in enumerate(floats[start : start + _WIDTH]):
            vector = builder.insert_element(vector, *each._read(), WORD(lane))
        vectors.append(vector)
    return _Numbers(builder, vectors)


def _in_step(*rows: list[Any]) -> Iterator[tuple[Any, ...]]:
    """A lone number goes with every vector of a row."""
    longest = max(map(len, rows))
    return zip(*(row * longest if len(row) == 1 else row for row in rows), strict=True)


def _row_of(element: Any, length: int) -> Any:
    return ir.VectorType(element, length) if length else element


def _element(value: Any) -> Any:
    return getattr(value.type, "element", value.type)


def _length(value: Any) -> int:
    return getattr(value.type, "count", 0)


def _as_floats(builder: Any, value: Any, signed: bool = True) -> Any:
    if _element(value) == _FLOAT:
        return value
    floats = _row_of(_FLOAT, _length(value))
    is_flag = _element(value) == _FLAG
    if is_flag and _length(value):  # for a row, choosing is quicker than converting
        return builder.select(value, floats([1.0] * _length(value)), floats(None))
    return (builder.sitofp if signed and not is_flag else builder.uitofp)(value, floats)


def _spread(builder: Any, value: Any, length: int) -> Any:
    if _length(value) == length:
        return value
    if _length(value):
        raise TypeError(f"A row of {_length(value)} numbers does not fit one of {length}")
    alone = builder.insert_element(ir.VectorType(value.type, length)(None), value, WORD(0))
    return builder.shuffle_vector(alone, alone, ir.VectorType(ir.IntType(32), length)(None))


def _operate(builder: Any, operation: Any, a: Any, b: Any = None) -> Any:
    if operation is (np.logical_not if _element(a) == _FLAG else np.invert):
        return builder.not_(a)
    length = max(_length(a), _length(b))
    if _element(a) == _element(b) == WORD and operation in (*_ON_WORDS, np.equal, np.not_equal):
        a, b = _spread(builder, a, length), _spread(builder, b, length)
        if operation in _ON_WORDS:
            return getattr(builder, _ON_WORDS[operation])(a, b)
        return builder.icmp_signed(_TESTS[operation], a, b)
    if operation is np.multiply and _element(b) == _FLAG:  # masking is quicker, and the same for finite numbers
        a = _spread(builder, _as_floats(builder, a), length)
        return builder.select(_spread(builder, b, length), a, a.type(None))
    a, b = (_spread(builder, _as_floats(builder, each), length) for each in (a, b))
    if operation in _ON_FLOATS:
        return getattr(builder, _ON_FLOATS[operation])(a, b)
    test = builder.fcmp_ordered(_TESTS[operation], a, b)
    return builder.select(test, a, b) if operation in (np.minimum, np.maximum) else test
