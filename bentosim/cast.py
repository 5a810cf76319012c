"""The nine Straw Hats. The kernels know powers, not people: a character is a name with some powers."""

from collections.abc import Mapping
from typing import Self

from bentosim.rules import Character, Powers
from simcore.inputs.settings import Value, declared_in

Levers = Mapping[str, Value]  # those of one character that differ from having no powers
Cast = Mapping[str, Levers]

LEVERS = declared_in(Powers) | declared_in(Character)

STRAW_HATS: Cast = {
    "zoro": {"steal_hands": 1, "look_hands": 1},
    "nami": {"tokens_per_grab": 2},
    "usopp": {"piles_per_eater": 1},
    "sanji": {"meals": 1, "lone_favourites": True},
    "chopper": {"shield": True, "meals_per_attacker": 1},
    "robin": {"lent_hands": 1},
    "franky": {"steal_hands": 2},
    "brook": {"freeze": True},
    "jinbe": {"shield": True, "piles_per_attacker": 1},
}


class Name(str):
    """A name in lower case, as settings and JSON have it, which remembers the designer's capitals."""

    written: str

    def __new__(cls, written: str) -> Self:
        name = super().__new__(cls, written.lower())
        name.written = written
        return name


def spoken(character: str) -> str:
    """A character's name as it stands in a sentence."""
    if isinstance(character, Name) and character.written != character:
        return character.written
    return character[:1].upper() + character[1:]


def unusual(levers: Levers) -> Levers:
    return {
        lever: levers[lever] for lever, usual in LEVERS.items() if levers.get(lever, usual.default) != usual.default
    }
