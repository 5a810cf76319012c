"""The two streams: answers on standard output, all else on standard error, whatever is or is not listening."""

import codecs
import contextlib
import errno
import io
import logging
import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterator

from simcore.inputs.errors import InputError, showing_notices
from simcore.words import printable

_USUAL_WIDTH, _NARROWEST, _WIDEST = 80, 40, 110
_LOOK_ALIKES = {"±": "+/-", "×": "x", "→": "->", "•": "*", "†": "+", "≈": "~"} | {
    letter: plain for letters, plain in (("–—−─", "-"), ("‘’", "'"), ("“”„", '"')) for letter in letters
}


def say(text: str) -> None:
    """Prints part of the answer. If the reader has gone, as `head` does, the command goes on to write its files."""
    try:
        print(text, flush=True)
    except OSError as error:
        _give_up_printing()
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise InputError(f"The answer cannot be printed: {error.strerror}.") from None


def _give_up_printing() -> None:
    """Or Python would try the unwritten text again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tell(text: str) -> None:
    """Prints a notice or an error. It is wrapped only for a terminal, so that a log keeps it on one line."""
    lines = [printable(line) for line in text.split("\n")]
    if sys.stderr.isatty():
        lines = [textwrap.fill(line, width(), break_long_words=False, break_on_hyphens=False) for line in lines]
    with contextlib.suppress(OSError):
        print("\n".join(lines), file=sys.stderr, flush=True)


def width() -> int:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else _USUAL_WIDTH
    return max(_NARROWEST, min(columns, _WIDEST))


def in_colour() -> bool:
    legacy_console = os.name == "nt" and "WT_SESSION" not in os.environ
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or legacy_console
    return sys.stdout.isatty() and not plain


@contextlib.contextmanager
def prepared() -> Iterator[None]:
    """Shows notices, and makes both streams take any text."""
    codecs.register_error("look-alike", _look_alike)
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))  # either may be closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="look-alike")
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # its talk of font caches is nothing to a designer
    with showing_notices(tell):
        yield
    try:
        sys.stdout.flush()  # Click prints the help itself
    except OSError:
        _give_up_printing()


def _look_alike(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII to a letter that the console's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _LOOK_ALIKES.get(letter) or bare or "?", error.start + 1
