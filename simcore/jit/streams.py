"""Random streams: one for each source of luck in each game, so that game *i* depends on nothing but its number.

The generator is Wang Yi's wyrand. Its state is one word, so a dozen streams for every game cost next to nothing.
"""

import hashlib
import json
from collections.abc import Sequence

from simcore.jit.bits import high_product, word, wrapping_product, wrapping_sum
from simcore.jit.decorators import inlined
from simcore.jit.records import Record

MAX_SOURCES = 64
_STEP = word(0x2D358DCCAA6C78A5)
_SALT = word(0x8BB84B93962EACC9)


class Stream(Record):
    state: int


def luck_key(seed: int, names: Sequence[str | int]) -> int:
    """The word from which all luck of one cell follows. Hashed, so that neighbouring seeds share no games."""
    digest = hashlib.blake2b(json.dumps([seed, *names]).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


@inlined
def _scramble(state: int) -> int:
    return high_product(state, state ^ _SALT) ^ wrapping_product(state, state ^ _SALT)


@inlined
def start(stream: Stream, key: int, game: int, source: int) -> None:
    """Sets a stream to the beginning of one source of luck in one game."""
    stream.state = _scramble(wrapping_sum(key, wrapping_product(game * MAX_SOURCES + source, _STEP)))


@inlined
def random_word(stream: Stream) -> int:
    """The stream's next 64 random bits."""
    stream.state = wrapping_sum(stream.state, _STEP)
    return _scramble(stream.state)


@inlined
def below(stream: Stream, limit: int) -> int:
    """One of 0 to `limit - 1`, by multiply and shift. The bias is under `limit / 2**64`, so nothing is redrawn."""
    return high_product(random_word(stream), limit)


@inlined
def split_off(fraction: int, limit: int) -> tuple[int, int]:
    """One of 0 to `limit - 1` from a random word, and what is left of the word for the next.

    The bias is the product of all the limits over `2**64`: one word is good for twelve dice to 1 part in 10**9.
    """
    return high_product(fraction, limit), wrapping_product(fraction, limit)
