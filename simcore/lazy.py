"""A package's public names, imported when first used: importing a game must not cost what Numba and pandas do."""

import importlib
import sys
from collections.abc import Callable
from typing import Any


def names_from(module: str, package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`, for the names in its `__all__`."""
    public = sys.modules[package].__all__

    def find(name: str) -> Any:
        if name not in public:
            raise AttributeError(f"module {package!r} has no attribute {name!r}", name=name, obj=sys.modules[package])
        return getattr(importlib.import_module(module), name)

    return find, lambda: list(public)
