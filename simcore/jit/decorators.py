"""The decorators that all compiled code goes through.

Compiled code allocates nothing and counts no references: it works in records that Python hands it. Every function
also runs as plain Python, which is what `NUMBA_DISABLE_JIT=1` gives for debugging.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.extending import lower_builtin, overload, register_jitable, type_callable

from simcore.jit.cache import KernelCache
from simcore.jit.numba_internals.compilers import OPTIONS, KernelCompiler, PieceCompiler
from simcore.jit.numba_internals.machine_code import use_cache
from simcore.jit.numba_internals.own_types import declare_loop

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Makes an entry from Python into compiled code, which takes records, arrays and numbers.

    It is compiled at its first call, kept on disk, and runs without the interpreter's lock.
    """
    if numba.config.DISABLE_JIT:
        return function
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **OPTIONS)(function)
    use_cache(dispatcher, KernelCache(function))
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Lets kernels call a function. It is copied into each caller, so that naming a step costs nothing."""
    return cast(Function, register_jitable(forceinline=True, pipeline_class=PieceCompiler, **OPTIONS)(function))


def shared(function: Function) -> Function:
    """Like `inlined`, for a large function with several callers: a copy in each would treble the time to compile."""
    return cast(Function, register_jitable(forceinline=False, pipeline_class=PieceCompiler, **OPTIONS)(function))


def compiled_form_of(function: Callable[..., Any]) -> Callable[[Function], Function]:
    """Gives a Python function a compiled body that depends on the types of its arguments, by Numba's `overload`.

    The decorated function takes those types, and gives the body to inline, with the very same parameters.
    """
    return cast(Callable[[Function], Function], overload(function, jit_options={"forceinline": True, **OPTIONS}))


def primitive(emit: Callable[..., Any], returns: bool = True) -> Callable[[Function], Function]:
    """Declares an operation that Numba lacks. The Python body says what it does; `emit` writes it for LLVM.

    `emit(builder, *arguments)` gets each number as a 64-bit integer and each record as a pointer, and gives back a
    64-bit integer if the operation `returns` one.
    """

    def signature(*arguments: Any) -> Any:
        taken = [each if isinstance(each, types.Record) else types.int64 for each in arguments]
        return (types.int64 if returns else types.none)(*taken)

    def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        result = emit(builder, *arguments)
        return result if returns else context.get_dummy_value()

    def declare(function: Function) -> Function:
        typed_as(function, signature)
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return declare


def word_loop(emit: Callable[[Any, Any], tuple[Any, Any]]) -> Callable[[Function], Function]:
    """Lets kernels say `for item in function(word)`. The Python body gives the items; `emit` writes a step for LLVM.

    `emit(builder, word)` gives the next item and what is left of the word. The loop ends when the word is 0.
    """

    def declare(function: Function) -> Function:
        loop = declare_loop(function, emit)
        typed_as(function, lambda _: loop(types.int64))
        return function

    return declare


def typed_as(function: Callable[..., Any], signature: Callable[..., Any]) -> None:
    """Types a function that is written for LLVM by hand. `signature(*types)` gives its Numba signature for a call."""
    typer = functools.wraps(function)(lambda *given: signature(*given))  # Numba reads the parameters off it
    type_callable(function)(lambda _: typer)
