"""Telling when a file that an answer read has been saved with other contents."""

import contextlib
import threading
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from simcore.inputs.files import MAX_BYTES

_QUIET_SECONDS = 0.06  # without a write, before a file is taken as saved
_HEEDS_CTRL_C = 0.2


class Saves(FileSystemEventHandler):
    """It watches folders, since a spreadsheet saves by writing another file and renaming that."""

    def __init__(self) -> None:
        self._observer, self._stirred = Observer(), threading.Event()
        self._read: Mapping[Path, bytes | None] = {}
        self._names: set[str] = set()
        self._folders: set[Path] = set()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        self._observer.start()
        try:
            yield
        finally:
            self._observer.stop()

    def follow(self, read: Mapping[Path, bytes | None]) -> None:
        """These files, as they were read. One that could not be read has None."""
        places = {place for path in read for place in (path, path.resolve())}
        self._read, self._names = dict(read), {place.name for place in places}
        for folder in {place.parent for place in places if place.parent.is_dir()} - self._folders:
            self._observer.schedule(self, str(folder))
            self._folders.add(folder)
        self._stirred.set()  # one may have been saved since

    def on_any_event(self, event: FileSystemEvent) -> None:
        is_read = event.event_type in ("opened", "closed_no_write")
        if not is_read and any(Path(str(each)).name in self._names for each in (event.src_path, event.dest_path)):
            self._stirred.set()

    def is_saved(self) -> bool:
        """Whether some file is no longer as it was read. It costs next to nothing while none is written to."""
        if not self._stirred.is_set():
            return False
        self._stirred.clear()
        if is_saved := any(_contents(path) != data for path, data in self._read.items()):
            self._stirred.set()
        return is_saved

    def wait(self, most: float | None = None) -> bool:
        """Until a save is over, or for at most so many seconds. True if there was one."""
        started = time.monotonic()
        while not self.is_saved():
            if most and time.monotonic() - started > most:
                return False
            self._stirred.wait(_HEEDS_CTRL_C)
        while self._stirred.is_set():
            self._stirred.clear()
            time.sleep(_QUIET_SECONDS)
        self._stirred.set()  # until the files are read again
        return True


def _contents(path: Path) -> bytes | None:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
    return None
