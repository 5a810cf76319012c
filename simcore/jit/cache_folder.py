"""Where kernels and checkpoints are kept. A kernel is code, so it is never taken from where others may write."""

import contextlib
import functools
import os
import stat
import sys
import tempfile
import uuid
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The one named by `GRANDLINE_CACHE`, or the user's own, or else a private one among the temporary files."""
    return Path(os.environ.get("GRANDLINE_CACHE") or _default_folder())


@functools.cache
def _default_folder() -> Path:
    usual = _usual_folder()
    return usual if _is_writable(usual) else _private_folder() or usual


def _usual_folder() -> Path:
    """The user's cache folder. For a user with no home, a path that can be neither read nor written."""
    with contextlib.suppress(RuntimeError):
        if (folder := platformdirs.user_cache_path("grandline", appauthor=False)).is_absolute():
            return folder
    return Path(os.devnull, "grandline")


def _is_writable(folder: Path) -> bool:
    """Finds out by writing, since `os.access` knows nothing of Windows's permissions."""
    trial = folder / f".{uuid.uuid4().hex}.part"
    try:
        trial.mkdir(parents=True)
        trial.rmdir()
    except OSError:
        return False
    return True


def _private_folder() -> Path | None:
    """A temporary folder of this user's alone, or None if another user made it first or could swap it for theirs."""
    if sys.platform == "win32":  # where Python cannot tell who owns a folder
        return None
    user = os.geteuid()
    try:
        folder = Path(tempfile.gettempdir()).resolve() / f"grandline-{user}"
        if not all(_guards_its_entries(parent.stat(), user) for parent in folder.parents):
            return None
        folder.mkdir(stat.S_IRWXU, exist_ok=True)
        found = folder.lstat()
    except OSError:
        return None
    is_private = stat.S_ISDIR(found.st_mode) and found.st_uid == user and stat.S_IMODE(found.st_mode) & 0o077 == 0
    return folder if is_private else None


def _guards_its_entries(folder: os.stat_result, user: int) -> bool:
    """Whether only this user and root can rename or replace what the user has in a folder."""
    is_shared = folder.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return folder.st_uid in (0, user) and (not is_shared or bool(folder.st_mode & stat.S_ISVTX))
