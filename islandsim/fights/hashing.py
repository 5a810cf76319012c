"""Where to keep something that has been worked out, by the words that it follows from."""

from simcore.jit.bits import high_product, wrapping_product
from simcore.jit.decorators import inlined

_SCATTER = 0x2545F4914F6CDD1D


@inlined
def scatter(one: int, other: int) -> int:
    scattered = wrapping_product(one, _SCATTER)
    return scattered ^ scattered >> 32 ^ other


@inlined
def slot_of(mixed: int, slots: int) -> int:
    return high_product(wrapping_product(mixed, _SCATTER), slots)
