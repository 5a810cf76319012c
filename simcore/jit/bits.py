"""Arithmetic on 64-bit words. A word is always a signed integer, because Numba turns `uint64 + int` into a float."""

from collections.abc import Iterator
from typing import Any

from llvmlite import ir

from simcore.jit.decorators import inlined, primitive, word_loop

WORD = ir.IntType(64)
_DOUBLE_WORD = ir.IntType(128)
_ALL = 2**64 - 1


def word(value: int) -> int:
    """The low 64 bits of any integer, as a signed word."""
    return (int(value) + 2**63) % 2**64 - 2**63


def _emit_high_product(builder: Any, a: Any, b: Any) -> Any:
    product = builder.mul(builder.zext(a, _DOUBLE_WORD), builder.zext(b, _DOUBLE_WORD))
    return builder.trunc(builder.lshr(product, _DOUBLE_WORD(64)), WORD)


@primitive(lambda builder, a, b: builder.add(a, b))
def wrapping_sum(a: int, b: int) -> int:
    return word(int(a) + int(b))


@primitive(lambda builder, a, b: builder.mul(a, b))
def wrapping_product(a: int, b: int) -> int:
    return word(int(a) * int(b))


@primitive(_emit_high_product)
def high_product(a: int, b: int) -> int:
    """The upper half of the 128-bit product of two words, both read as unsigned."""
    return word((int(a) & _ALL) * (int(b) & _ALL) >> 64)


@primitive(lambda builder, bits: builder.ctpop(bits))
def count_bits(bits: int) -> int:
    return (int(bits) & _ALL).bit_count()


@primitive(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set. There must be one."""
    return (int(bits) & -int(bits)).bit_length() - 1


def _emit_next_bit(builder: Any, bits: Any) -> tuple[Any, Any]:
    return builder.cttz(bits, ir.IntType(1)(1)), builder.and_(bits, builder.sub(bits, WORD(1)))


@word_loop(_emit_next_bit)
def each_bit(bits: int) -> Iterator[int]:
    """The places of the bits that are set, from the lowest."""
    return (place for place in range(64) if int(bits) >> place & 1)


def _emit_never_negative(builder: Any, number: Any) -> Any:
    builder.assume(builder.icmp_signed(">=", number, WORD(0)))
    return number


@primitive(_emit_never_negative)
def never_negative(number: int) -> int:
    """Gives back an index, and tells the compiler that it is not negative, which spares a NumPy array a test."""
    if number < 0:
        raise ValueError(f"{number} was promised not to be negative")
    return int(number)


@inlined
def without_lowest_bit(bits: int) -> int:
    return bits & (bits - 1)


@primitive(lambda builder, test, a, b: builder.select(builder.icmp_signed("!=", test, WORD(0)), a, b))
def either(test: int, if_so: int, if_not: int) -> int:
    """`if_so if test else if_not`, without a branch for the processor to guess wrong."""
    return if_so if test else if_not
