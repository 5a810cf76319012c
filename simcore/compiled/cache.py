"""A disk cache for kernels that cannot go stale.

Numba's own cache watches only the file of the cached function, so a rule edited in another file would run as old code.
Here a kernel's file is named by a hash of every source file that its module imports, however indirectly, and of the
compiler, its flags and the processor. Files are written whole, so two processes may start at once; a file that cannot
be read or written only costs a compilation.
"""

import ast
import contextlib
import functools
import hashlib
import pickle
import re
import sys
import sysconfig
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import compiler, config, serialize

from simcore.compiled.cache_folder import cache_folder
from simcore.errors import notices

VERSIONS_KEPT = 6  # of each kernel: enough for a few checkouts and flags to share a folder
_DEFINITION = re.compile(rb"\n(?:def |class |@)")
_LIBRARIES = (sysconfig.get_path("stdlib"), *(str(Path(each.__path__[0]).parent) for each in (np, numba, llvmlite)))


class KernelCache:
    """Stands where a Numba dispatcher keeps its cache, and answers the same calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if function.__closure__:
            raise TypeError(f"{function.__qualname__} holds values that are in no source file, so it cannot be cached")
        self._name = f"{function.__module__}.{function.__name__}"
        # Taken at import: a file edited later is not what this process would compile.
        self._sources = source_hash(function.__module__)

    @property
    def cache_path(self) -> str:
        return str(cache_folder())

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Without `context.refresh()`: that imports all of the compiler, and a kernel calls on none of it."""
        path = self._path(signature, context.codegen())
        try:
            digest, _, payload = path.read_bytes().partition(b"\n")
        except OSError:
            digest = payload = b""
        if digest != _digest(payload).encode():
            _announce_compiling()
            return None
        with contextlib.suppress(OSError):
            path.touch()
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._name} holds an address of this process, so it cannot be cached")
        path = self._path(signature, compiled.codegen)
        payload = serialize.dumps(compiled._reduce())
        draft = path.with_name(f"{self._name}-{uuid.uuid4().hex}.part")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_digest(payload).encode() + b"\n" + payload)
            draft.replace(path)
        except OSError:
            notices.warning(
                f"The compiled game cannot be kept in {path.parent}, so the next run will compile it again. "
                "Set GRANDLINE_CACHE to a folder that can be written to."
            )
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)
            self._forget_old_versions()

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
        flags = (config.BOUNDSCHECK, config.OPT, config.DEBUGINFO_DEFAULT, config.LOOP_VECTORIZE, config.SLP_VECTORIZE)
        key = (self._sources, versions, flags, codegen.magic_tuple(), [str(argument) for argument in signature])
        return cache_folder() / f"{self._name}-{_digest(repr(key).encode())}.kernel"

    def _forget_old_versions(self) -> None:
        versions = sorted(cache_folder().glob(f"{self._name}-*"), key=lambda path: path.stat().st_mtime, reverse=True)
        for path in versions[VERSIONS_KEPT:]:
            path.unlink(missing_ok=True)


@functools.cache
def source_hash(module: str) -> str:
    """A hash of a loaded module, and of all that it imports, other than Python's own and installed libraries."""
    packages = {module.partition(".")[0], "simcore"}
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        if (
            file.endswith(".py")
            and name not in sources
            and (name.partition(".")[0] in packages or not file.startswith(_LIBRARIES))
        ):
            sources[name], imports = _read(file)
            waiting += imports
    return _digest(b"\0".join(source for _, source in sorted(sources.items())))


@functools.cache
def _read(file: str) -> tuple[bytes, list[str]]:
    source = Path(file).read_bytes()
    return source, list(_imports(_head_of(source)))


def _head_of(source: bytes) -> ast.AST:
    """Parsing is slow, so it stops at the first definition after the last word `import`."""
    if definition := _DEFINITION.search(source, source.rfind(b"import") + 1):
        with contextlib.suppress(SyntaxError):  # it was within a string
            return ast.parse(source[: definition.start()])
    return ast.parse(source)


def _imports(tree: ast.AST) -> Iterator[str]:
    """A kernel sees only its module's globals, so imports inside functions, or only for the type checker, are moot."""
    for statement in ast.iter_child_nodes(tree):
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            yield str(statement.module)
            yield from (f"{statement.module}.{alias.name}" for alias in statement.names)
        elif isinstance(statement, ast.Try | ast.ExceptHandler) or _is_plain_if(statement):
            yield from _imports(statement)


def _is_plain_if(statement: ast.AST) -> bool:
    return isinstance(statement, ast.If) and "TYPE_CHECKING" not in ast.unparse(statement.test)


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


@functools.cache
def _announce_compiling() -> None:
    notices.info("Compiling the game for this computer. This takes up to a minute, and is kept for next time.")
