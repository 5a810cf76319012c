"""Passing notices on to whoever asked a question."""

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


class _Once(logging.Handler):
    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__()
        self._tell, self._said = tell, set[str]()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            self._tell(message)
