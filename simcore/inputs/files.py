"""Reading the files that a user names."""

import codecs
import contextlib
import errno
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

MAX_BYTES = 5_000_000
_GUESSES = {"cp1252": "Windows-1252", "cp932": "Shift JIS"}
_ENCODINGS = ("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_GUESSES)

_already_read: ContextVar[dict[Path, bytes | None]] = ContextVar("already_read")


@contextlib.contextmanager
def each_read_once() -> Iterator[dict[Path, bytes | None]]:
    """Meanwhile a file stays as it was first read: a pipe gives its bytes only once, and a designer edits on.

    It gives what has been read so far, with None for a file that could not be.
    """
    before = _already_read.set({})
    try:
        yield _already_read.get()
    finally:
        _already_read.reset(before)


def bytes_of(path: Path) -> bytes:
    """Of a file that is too large, one byte more than `MAX_BYTES`. It fails only with an `OSError`."""
    if "\0" in str(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    known, whole = _already_read.get({}), path.absolute()
    if (data := known.setdefault(whole, None)) is None:
        with path.open("rb") as file:
            data = known[whole] = file.read(MAX_BYTES + 1)
    return data


def decoded(data: bytes) -> tuple[str, str] | None:
    """The text, and the name of its encoding if that is only a guess. None if it is no text."""
    import chardet

    data = data.removeprefix(codecs.BOM_UTF8)  # a line in another encoding may have been added below it
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
    if not found or "\0" in (text := data.decode(found, "replace").rstrip("\x1a\0")):
        return None
    return text, _GUESSES.get(found, "")
