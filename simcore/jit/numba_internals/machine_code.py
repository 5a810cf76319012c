"""Keeps a kernel's machine code in our cache, and loads it without importing the rest of the compiler."""

import pickle
from typing import Any

from numba.core import config, serialize
from numba.core.compiler import CompileResult

from simcore.jit.cache import KernelCache

_NAMED_BY_SERIAL_NUMBER = "6RecordI"  # how one of Numba's own records shows in a linker's name


def use_cache(dispatcher: Any, cache: KernelCache) -> None:
    """Has one jitted function keep its machine code in `cache`."""
    dispatcher._cache = _DispatcherCache(cache)


class _DispatcherCache:
    """Answers the calls that a dispatcher makes on Numba's own cache."""

    cache_path = None

    def __init__(self, cache: KernelCache) -> None:
        self._cache = cache

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Without `context.refresh()`: that imports all of the compiler, and a kernel calls on none of it."""
        code = self._cache.load(_compiled_for(signature, context.codegen()))
        return None if code is None else CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        name, library = self._cache.name, compiled.library
        if library.has_dynamic_globals:
            raise TypeError(f"{name} holds an address of this process, so it cannot be cached")
        if any(_NAMED_BY_SERIAL_NUMBER in function.name for function in library.get_defined_functions()):
            raise TypeError(f"{name} takes a record from a tuple or a global, so it cannot be cached")
        self._cache.save(_compiled_for(signature, compiled.codegen), serialize.dumps(compiled._reduce()))


def _compiled_for(signature: Any, codegen: Any) -> str:
    """The flags, the processor and the types of the arguments."""
    flags = config.BOUNDSCHECK, config.OPT, config.DEBUGINFO_DEFAULT, config.LOOP_VECTORIZE, config.SLP_VECTORIZE
    return repr((flags, codegen.magic_tuple(), [str(argument) for argument in signature]))
