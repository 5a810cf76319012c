"""A second kind of piece for kernels, beside `inlined`."""

from typing import cast

from numba.extending import register_jitable

from simcore.compiled.jit import OPTIONS, Function


def shared(function: Function) -> Function:
    """A large piece with several callers. It is called, since a copy in each would double the time to compile."""
    return cast(Function, register_jitable(forceinline=False, **OPTIONS)(function))
