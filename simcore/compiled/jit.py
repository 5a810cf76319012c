"""The decorators that all compiled code goes through.

Compiled code allocates nothing and counts no references: it works in records that Python hands it. Every function
also runs as plain Python, which is what `NUMBA_DISABLE_JIT=1` gives for debugging.
"""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import boxing, cgutils, types
from numba.core.pythonapi import NativeValue, _unboxers
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, register_jitable

from simcore.compiled.cache import KernelCache
from simcore.compiled.pieces import PieceCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba names a compiled piece after its records' serial numbers in this process. Two kernels cached by two processes
# could then give one name to different code, and the linker would keep one. A record's layout is a safe name.
types.Record.mangling_args = property(lambda record: ("Record", (zlib.crc32(record.name.encode()),)))


def _unbox_record(layout: Any, record: Any, caller: Any) -> Any:
    """Numba's own asks NumPy to spell out every field at each call, which takes as long as hundreds of games."""
    api, builder = caller.pyapi, caller.builder
    buffer, plain_bytes = api.alloca_buffer(), ir.IntType(32)(0)
    kind = ir.FunctionType(plain_bytes.type, [api.pyobj, buffer.type, plain_bytes.type])
    status = builder.call(api._get_function(kind, "PyObject_GetBuffer"), [record, buffer, plain_bytes])
    data = builder.load(builder.bitcast(buffer, api.voidptr.as_pointer()))
    address = builder.bitcast(data, caller.context.get_value_type(layout))
    return NativeValue(address, cgutils.is_not_null(builder, status), lambda: api.release_buffer(buffer))


_unboxers.functions[types.Record] = boxing.unbox_record = _unbox_record


def kernel(function: Function) -> Function:
    """An entry from Python into compiled code: cached on disk, and free of the interpreter's lock."""
    if numba.config.DISABLE_JIT:
        return function
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """A piece of a kernel, melted into its caller so that naming a step costs nothing."""
    return cast(Function, register_jitable(forceinline=True, pipeline_class=PieceCompiler, **OPTIONS)(function))


def shared(function: Function) -> Function:
    """A large piece with several callers. It is called, since a copy in each would treble the time to compile."""
    return cast(Function, register_jitable(forceinline=False, pipeline_class=PieceCompiler, **OPTIONS)(function))


def primitive(emit: Callable[..., Any], returns: bool = True) -> Callable[[Function], Function]:
    """An operation that Numba has no word for. The Python body says what it does; `emit` writes it for LLVM.

    `emit(builder, *arguments)` gets each number as a 64-bit integer and each record as a pointer, and gives back a
    64-bit integer if the operation `returns` one.
    """

    def declare(function: Function) -> Function:
        def signature(arguments: Any) -> Any:
            taken = [each if isinstance(each, types.Record) else types.int64 for each in arguments]
            return (types.int64 if returns else types.none)(*taken)

        def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            result = emit(builder, *arguments)
            return result if returns else context.get_dummy_value()

        typed_as(function, signature)
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return declare


def typed_as(function: Callable[..., Any], signature: Callable[[Any], Any]) -> None:
    """Tells Numba the signature of a function that is lowered by hand, given the types that it is called with."""
    members = {"key": function, "generic": lambda _, arguments, keywords: signature(arguments)}
    infer_global(function, types.Function(type(function.__name__, (AbstractTemplate,), members)))
