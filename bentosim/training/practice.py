"""`expert` practises a game that lies beyond what it has met, and what it learns is kept for the next run."""

import contextlib
import functools
import hashlib

import numpy as np

from bentosim.bots.catalogue import EXPERT, find_bot
from bentosim.training.curriculum import Curriculum
from bentosim.training.networks import Classroom, Course, by_itself
from bentosim.training.optimiser import Optimiser
from simcore.atomic import write_atomically
from simcore.inputs.errors import notices
from simcore.jit.cache import source_hash
from simcore.jit.cache_folder import cache_folder
from simcore.run.budget import Budget

# Gentle, since a bolder course undoes the fine play with which expert keeps Usopp in check.
PRACTICE = Course(games=150_000, batch=1024, rate=(0.0003, 0.00005), variety=(0.002, 0.0015), averaged=0.3)
_KEPT = 200  # practices, of 280 kB each


def practised(curriculum: Curriculum, seed: int, budget: Budget) -> bytes:
    """`expert`'s network after self-play at those tables. Of the budget, it takes the threads and the progress bar."""
    recipe = repr((curriculum, seed, PRACTICE, source_hash(__name__), _digest_of_expert()))
    path = cache_folder() / f"practice-{_digest(recipe.encode()).hex()}.network"
    with contextlib.suppress(OSError):
        kept = path.read_bytes()
        if kept[-16:] == _digest(kept[:-16]):
            path.touch()
            return kept[:-16]
    notices.info("The bots are practising changed rules. This takes up to a minute, and is kept for next time.")
    expert = find_bot(EXPERT)
    learner, room = Optimiser.starting_from(np.frombuffer(expert.network, np.float32)), Classroom(budget.threads)
    room.teach(learner, PRACTICE, curriculum, by_itself(expert), f"practice {seed}", progress=budget.progress)
    network = learner.average.tobytes()
    with contextlib.suppress(OSError):  # the kernels have warned of a folder that cannot be written to
        write_atomically(path, network + _digest(network))
        for old in sorted(path.parent.glob("practice-*"), key=lambda each: each.stat().st_mtime)[:-_KEPT]:
            old.unlink()
    return network


@functools.cache
def _digest_of_expert() -> bytes:
    return _digest(find_bot(EXPERT).network)


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
