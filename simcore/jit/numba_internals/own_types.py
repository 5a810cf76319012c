"""The types that records, their arrays and loops over bits have inside kernels. Each is lighter than Numba's own."""

import functools
import math
import operator
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    unbox,
)


def with_our_records(kind: Any) -> Any:
    """The same Numba type, with our own for each record in it, however deep."""
    if isinstance(kind, types.Record):
        return _type_of(kind.dtype)
    return kind.copy(dtype=with_our_records(kind.dtype)) if isinstance(kind, types.Array) else kind


@functools.cache
def _type_of(layout: np.dtype[Any]) -> Any:
    if layout.shape:
        return _ArrayType(layout)
    return _RecordType(layout) if layout.fields else from_dtype(layout)


class _RecordType(types.Record):
    dtype = None  # Numba would work it out anew each time, and only from its own kind of array

    def __init__(self, layout: Any) -> None:
        self.dtype = layout
        fields = [(name, {"type": _type_of(each), "offset": offset}) for name, (each, offset) in layout.fields.items()]
        super().__init__(fields, layout.itemsize, layout.isalignedstruct)

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        """Its part in the linker's name for a function that takes it: a checksum of its layout.

        Numba's own records give their serial number in the process. Two kernels cached by two processes could then
        have one name for different code, and the linker would keep only one.
        """
        return "Layout", (zlib.crc32(self.name.encode()),)

    def __repr__(self) -> str:
        """Numba's own spells out every field anew, and each pass over each piece asks for it."""
        return f"Record({', '.join(list(self.fields)[:3])}, ...)"


register_model(_RecordType)(models.RecordModel)


@unbox(_RecordType)
def _unbox_record(kind: Any, record: Any, caller: Any) -> Any:
    """Takes a record's address. Numba would have NumPy describe every field, which takes hundreds of games' time."""
    api, builder = caller.pyapi, caller.builder
    buffer, plain_bytes = api.alloca_buffer(), ir.IntType(32)(0)
    signature = ir.FunctionType(plain_bytes.type, [api.pyobj, buffer.type, plain_bytes.type])
    get_buffer = cgutils.get_or_insert_function(builder.module, signature, "PyObject_GetBuffer")
    status = builder.call(get_buffer, [record, buffer, plain_bytes])
    data = builder.load(builder.bitcast(buffer, api.voidptr.as_pointer()))
    address = builder.bitcast(data, caller.context.get_value_type(kind))
    return NativeValue(address, cgutils.is_not_null(builder, status), lambda: api.release_buffer(buffer))


@lower_getattr_generic(_RecordType)
def _get_field(context: Any, builder: Any, record: Any, address: Any, field: str) -> Any:
    kind = record.typeof(field)
    return _load(context, builder, kind, _field_at(context, builder, record, address, field), field)


@lower_setattr_generic(_RecordType)
def _set_field(context: Any, builder: Any, signature: Any, given: Any, field: str) -> None:
    record, kind = signature.args
    value = context.cast(builder, given[1], kind, record.typeof(field))
    _store(context, builder, record.typeof(field), value, _field_at(context, builder, record, given[0], field), field)


def _field_at(context: Any, builder: Any, record: Any, address: Any, field: str) -> Any:
    place = builder.gep(address, [cgutils.intp_t(0), cgutils.intp_t(record.offset(field))], inbounds=True)
    return builder.bitcast(place, context.get_data_type(record.typeof(field)).as_pointer())


def _load(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    value = context.unpack_value(builder, kind, address)
    if isinstance(kind, types.Number):
        _tag(builder, value, name)
    return value


def _store(context: Any, builder: Any, kind: Any, value: Any, address: Any, name: str) -> None:
    if isinstance(kind, types.Number):
        _tag(builder, builder.store(value, address), name)
    else:
        context.pack_value(builder, kind, value, address)


def _tag(builder: Any, access: Any, name: str) -> None:
    """Tells LLVM that numbers of different names never share memory, so that writing one does not reload the rest."""
    note, start = builder.module.add_metadata, ir.IntType(64)(0)
    kind = note([name, note(["records"]), start])
    access.set_metadata("tbaa", note([kind, kind, start]))


def tag_entries(builder: Any, access: Any, layout: np.dtype[Any]) -> None:
    """For a load or a store, written by hand, that touches only arrays of this layout."""
    _tag(builder, access, _row_name(layout))


def _row_name(layout: np.dtype[Any]) -> str:
    """The same for an array and for a row that is taken out of it."""
    return f"{layout.base.str}[{layout.shape[-1]}]"


class _ArrayType(types.Type):
    """An array in a record, as its bare address. Numba's own would spell out its shape and strides at each use.

    It has a `len` and takes whole numbers as indices, which do not count back from the end.
    """

    members = ()

    def __init__(self, layout: np.dtype[Any]) -> None:
        self.layout, self.size = layout, layout.itemsize
        super().__init__(f"{_type_of(layout.base).name}{list(layout.shape)}")

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        return "Entries", (zlib.crc32(self.name.encode()),)

    def entry(self, index: Any) -> Any:
        """The type of what an index gives: a row, if it has too few numbers. None, if it is no index."""
        numbers = index if isinstance(index, types.BaseTuple) else [index]
        if len(numbers) > self.layout.ndim or not all(isinstance(each, types.Integer) for each in numbers):
            return None
        return _type_of(np.dtype((self.layout.base, self.layout.shape[len(numbers) :])))

    def address(self, context: Any, builder: Any, array: Any, index: Any, given: Any) -> Any:
        is_tuple, shape = isinstance(index, types.BaseTuple), self.layout.shape
        numbers = zip(cgutils.unpack_tuple(builder, given), index, strict=True) if is_tuple else [(given, index)]
        address = builder.bitcast(array, cgutils.voidptr_t)
        for axis, (number, kind) in enumerate(numbers):
            place = context.cast(builder, number, kind, types.intp)
            if context.enable_boundscheck:
                cgutils.do_boundscheck(context, builder, place, place.type(shape[axis]))
            step = ir.ArrayType(ir.IntType(8), self.layout.base.itemsize * math.prod(shape[axis + 1 :]))
            address = builder.gep(builder.bitcast(address, step.as_pointer()), [place], inbounds=True)
        return builder.bitcast(address, context.get_data_type(self.entry(index)).as_pointer())


register_model(_ArrayType)(models.RecordModel)


def _on_arrays(function: Any, signature: Callable[..., Any]) -> Any:
    """Declares an operation on our arrays. It decorates what writes that for LLVM."""

    @functools.wraps(signature)  # Numba reads the parameters off it
    def typer(array: Any, *others: Any) -> Any:
        return signature(array, *others) if isinstance(array, _ArrayType) else None

    type_callable(function)(lambda _: typer)
    return lower_builtin(function, _ArrayType, types.VarArg(types.Any))


@_on_arrays(len, lambda array: types.intp)
def _length(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    return context.get_constant(types.intp, signature.args[0].layout.shape[0])


@_on_arrays(operator.getitem, lambda array, index: array.entry(index))
def _get(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    array, index = signature.args
    address = array.address(context, builder, given[0], index, given[1])
    return _load(context, builder, signature.return_type, address, _row_name(array.layout))


@_on_arrays(operator.setitem, lambda array, index, value: None if array.entry(index) is None else types.none)
def _set(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    array, index, kind = signature.args
    address, entry = array.address(context, builder, given[0], index, given[1]), array.entry(index)
    _store(context, builder, entry, context.cast(builder, given[2], kind, entry), address, _row_name(array.layout))
    return context.get_dummy_value()


def declare_loop(function: Callable[[int], Any], emit: Callable[[Any, Any], tuple[Any, Any]]) -> Any:
    """Compiles a call of `function` to an iterator, as `jit.word_loop` describes. Gives the iterator's Numba type."""
    loop_class = type(f"Loop_{function.__name__}", (types.SimpleIteratorType,), {})
    loop = loop_class(function.__name__, types.int64)
    register_model(loop_class)(lambda manager, _: models.PrimitiveModel(manager, loop, ir.IntType(64).as_pointer()))

    def begin(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    def advance(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
        word = builder.load(arguments[0])
        item, rest = emit(builder, word)
        result.set_valid(cgutils.is_not_null(builder, word))
        result.yield_(item)
        builder.store(rest, arguments[0])

    lower_builtin(function, types.int64)(begin)
    lower_builtin("iternext", loop_class)(iternext_impl(RefType.UNTRACKED)(advance))
    return loop
