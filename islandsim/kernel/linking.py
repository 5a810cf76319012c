"""A second kind of piece for kernels, beside `inlined`."""

from typing import cast

from numba.extending import register_jitable

from simcore.compiled.jit import OPTIONS, Function


def shared(function: Function) -> Function:
    """A piece that is called, not melted in: a copy in every caller would treble the time to compile."""
    return cast(Function, register_jitable(forceinline=False, **OPTIONS)(function))
