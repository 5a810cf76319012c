"""What a card needs and what a fighter has, each as a word, so that one test tells whether the card can be used."""

from islandsim.kernel.records import Card
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined

_BYTE = 255
_HAKI_COUNT, _WEAKNESSES, _CREW = 8, 16, 24


def needs_of(haki: int, haki_count: int, crew: int, weakness: int) -> int:
    """`crew` is 0 for a card that any crew can use."""
    return haki | (1 << haki_count) - 1 << _HAKI_COUNT | weakness << _WEAKNESSES | (_crew_bits(crew) if crew else 0)


@inlined
def is_usable(card: Card, haki: int, crew: int, enemy_weaknesses: int) -> bool:
    return card.needs & ~means_of(haki, crew, enemy_weaknesses) == 0


@inlined
def means_of(haki: int, crew: int, enemy_weaknesses: int) -> int:
    """Never 0."""
    has = haki | (1 << count_bits(haki)) - 1 << _HAKI_COUNT | (enemy_weaknesses & _BYTE) << _WEAKNESSES
    return has | _crew_bits(crew)


@inlined
def _crew_bits(crew: int) -> int:
    """Its number and the opposite bits, so that no crew has all the bits of another."""
    return (crew << 8 | _BYTE - crew) << _CREW
