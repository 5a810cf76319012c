"""How far a wait has got that is no playing of games, such as compiling. Only the command line listens."""

import contextlib
import contextvars
from collections.abc import Callable, Iterator

Show = Callable[[int, int, str, str], None]  # told how many are done, of how many, what is going on, and of what

# Each thread has its own, so a worker never draws over the bar of the games.
_listener: contextvars.ContextVar[Show | None] = contextvars.ContextVar("listener", default=None)


def tell(done: int, total: int, doing: str, unit: str) -> None:
    if show := _listener.get():
        show(done, total, doing, unit)


@contextlib.contextmanager
def shown_by(show: Show) -> Iterator[None]:
    token = _listener.set(show)
    try:
        yield
    finally:
        _listener.reset(token)
