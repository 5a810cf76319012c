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
import re
import sys
import sysconfig
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np

from simcore.atomic import write_atomically
from simcore.inputs.errors import notices
from simcore.jit.cache_folder import cache_folder

VERSIONS_KEPT = 6  # of each kernel: enough for a few checkouts and flags to share a folder
_DEFINITION = re.compile(rb"\n(?:def |class |@)")
_LIBRARIES = (sysconfig.get_path("stdlib"), *(str(Path(each.__path__[0]).parent) for each in (np, numba, llvmlite)))


class KernelCache:
    """The files of one kernel: one for each `target`, a text that names the flags, processor and argument types."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if function.__closure__:
            raise TypeError(f"{function.__qualname__} holds values that are in no source file, so it cannot be cached")
        self.name = f"{function.__module__}.{function.__name__}"
        # Taken at import: a file edited later is not what this process would compile.
        self._sources = source_hash(function.__module__)

    def load(self, target: str) -> bytes | None:
        """The code that was saved, or None, with a notice that it will be compiled, if it is missing or damaged."""
        path = self._path(target)
        try:
            digest, _, code = path.read_bytes().partition(b"\n")
        except OSError:
            digest = code = b""
        if digest != _digest(code).encode():
            _announce_compiling()
            return None
        with contextlib.suppress(OSError):
            path.touch()
        return code

    def save(self, target: str, code: bytes) -> None:
        """Keeps the code, or warns that it cannot. Only the `VERSIONS_KEPT` files that were used last remain."""
        path = self._path(target)
        try:
            write_atomically(path, _digest(code).encode() + b"\n" + code)
        except OSError:
            notices.warning(
                f"The compiled game cannot be kept in {path.parent}, so the next run will compile it again. "
                "Set GRANDLINE_CACHE to a folder that can be written to."
            )
        with contextlib.suppress(OSError):
            self._forget_old_versions()

    def _path(self, target: str) -> Path:
        key = self._sources, sys.version, numba.__version__, llvmlite.__version__, np.__version__, target
        return cache_folder() / f"{self.name}-{_digest(repr(key).encode())}.kernel"

    def _forget_old_versions(self) -> None:
        versions = sorted(cache_folder().glob(f"{self.name}-*"), key=lambda path: path.stat().st_mtime, reverse=True)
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
    """A file's source, and the names of what it imports."""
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
