"""The one error that is the user's to mend, and the notices that are not errors."""

import contextlib
import logging
from collections.abc import Callable, Iterator

notices = logging.getLogger("grandline")


class OptionName(str):
    """An option's key within a message. The command line, a scenario and Python each spell it in their own way."""


def flag_of(key: str) -> str:
    return "--target" if key == "targets" else f"--{key.replace('_', '-')}"


class InputError(ValueError):
    """Bad input. The message says what was found and what would work, and is shown without a traceback."""

    def __init__(self, *words: str, option: str = "", setting: str = "") -> None:
        """`option` is the key of the option at fault, and `setting` the name of the setting, if either is."""
        self.words, self.option, self.setting = words, option, setting
        super().__init__(self.worded(flag_of))

    @property
    def mentioned(self) -> list[str]:
        """The keys of the options that the message names."""
        return [each for each in self.words if isinstance(each, OptionName)]

    def worded(self, spell: Callable[[str], str]) -> str:
        return "".join(spell(str(each)) if isinstance(each, OptionName) else each for each in self.words)


@contextlib.contextmanager
def at_fault(option: str = "", setting: str = "", opening: str = "") -> Iterator[None]:
    """Lays an error to this option or setting, unless it is laid to one already. `opening` goes before its words."""
    try:
        yield
    except InputError as error:
        raise InputError(
            opening, *error.words, option=error.option or option, setting=error.setting or setting
        ) from None


@contextlib.contextmanager
def showing_notices(tell: Callable[[str], None]) -> Iterator[None]:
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
