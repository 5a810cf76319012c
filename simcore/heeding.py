"""What whoever runs a study must heed on the user's behalf: notices, and Ctrl-C in disguise."""

import contextlib
import logging
from collections.abc import Callable, Iterator

from simcore.errors import notices


@contextlib.contextmanager
def heeding_notices(tell: Callable[[str], None]) -> Iterator[None]:
    """Tells each notice once, however many cells give rise to it."""
    handler, level = _Once(tell), notices.level
    notices.addHandler(handler)
    notices.setLevel(logging.INFO)
    try:
        yield
    finally:
        notices.removeHandler(handler)
        notices.setLevel(level)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """What is worth a notice in the designer's game is not worth one in each of a thousand trials."""

    def refuse(_: logging.LogRecord) -> bool:
        return False

    notices.addFilter(refuse)
    try:
        yield
    finally:
        notices.removeFilter(refuse)


def comes_from_interrupt(error: BaseException | None) -> bool:
    """Click, the compiler and half-finished imports each turn Ctrl-C into an error of their own."""
    return error is not None and (isinstance(error, KeyboardInterrupt) or comes_from_interrupt(error.__context__))


class _Once(logging.Handler):
    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__()
        self._tell, self._said = tell, set[str]()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            self._tell(message)
