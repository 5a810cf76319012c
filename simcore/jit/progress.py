"""How far the compiling of a kernel has got, by the functions that it calls."""

import contextlib
from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from simcore import waits

_FOR_THE_PIECES = 0.65  # of the time. The rest is LLVM's, which says nothing until it is done
_STEPS = 100
_wanted: set[Callable[..., Any]] = set()
_done: set[Callable[..., Any]] = set()


@contextlib.contextmanager
def compiling(kernel: Callable[..., Any]) -> Iterator[None]:
    _wanted.clear()
    _done.clear()
    _gather(kernel)
    yield
    waits.tell(_STEPS, _STEPS, "Compiling", "steps")


def note_compiled(piece: Callable[..., Any]) -> None:
    _done.add(piece)
    waits.tell(int(_STEPS * _FOR_THE_PIECES * len(_done) / len(_wanted | _done)), _STEPS, "Compiling", "steps")


def _gather(function: Callable[..., Any]) -> None:
    """It and all that it names, however indirectly."""
    _wanted.add(function)
    names, known = function.__code__.co_names, function.__globals__
    scopes = [known, *(vars(known[name]) for name in names if isinstance(known.get(name), ModuleType))]
    for named in (scope.get(name) for scope in scopes for name in names):
        if isinstance(named, FunctionType) and named not in _wanted:
            _gather(named)
