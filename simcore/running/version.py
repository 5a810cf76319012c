"""Which code plays the games. Two versions may play them differently, so their sums must never be added."""

import functools
import hashlib
import importlib
from pathlib import Path

import numba

from simcore.tally import Setup


def package_of(setup: Setup) -> str:
    return setup.kernel.__module__.partition(".")[0]


@functools.cache
def code_version(package: str) -> str:
    """A hash of the sources of a game and of `simcore`, whatever the system's line endings, and of the compiler."""
    digest = hashlib.sha256(numba.__version__.encode())
    for name in sorted({"simcore", package}):
        home = Path(str(importlib.import_module(name).__file__))
        for file in sorted(home.parent.rglob("*.py"), key=Path.as_posix) if home.stem == "__init__" else [home]:
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
