"""The nine Straw Hats. The kernels know powers, not people: a character is a name with some powers."""

from collections.abc import Mapping

from simcore.settings import Value

Cast = Mapping[str, Mapping[str, Value]]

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


def spoken(character: str) -> str:
    """A character's name as it stands in a sentence."""
    return character[:1].upper() + character[1:]
