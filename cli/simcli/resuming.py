"""Where a command's checkpoint is kept, and what becomes of it when the command ends."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from simcli import console
from simcli.delivery import command_stem
from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.running.checkpoints import Checkpoint

_KEPT_SECONDS = 30 * 24 * 3600  # in the cache, where nobody would think to delete them


@contextlib.contextmanager
def checkpointed(out: str | None, resume: bool) -> Iterator["Checkpoint"]:
    """In the folder of `--out`; without one, in the user's cache."""
    from simcore.running.checkpoints import Checkpoint

    checkpoint = Checkpoint(Path(out) if out else _in_cache(), command_stem(), resume)
    try:
        yield checkpoint
    except (KeyboardInterrupt, InputError) as error:
        if isinstance(error, KeyboardInterrupt) or checkpoint.is_written:
            checkpoint.write()
        if checkpoint.is_written:
            console.tell("The games so far are kept. To go on, give the same command again.")
        raise
    checkpoint.discard()


def _in_cache() -> Path:
    from simcore.compiled.cache_folder import cache_folder

    folder = cache_folder() / "checkpoints"
    with contextlib.suppress(OSError):
        for path in folder.iterdir():
            if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                path.unlink()
    return folder
