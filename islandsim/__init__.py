"""Adventure Island: its roster, dice, cards, fights, whole games and studies.

    islandsim.matchups(roster="my-cards.csv", precision=0.005)

Each function runs the command of the same name, and returns a pandas table. Only the names in `__all__` are public.
"""

from typing import TYPE_CHECKING

from simcore import lazy

__all__ = [
    "Answer",
    "InputError",
    "compare",
    "crews",
    "fight",
    "matchups",
    "ratings",
    "rulings",
    "story",
    "tune",
    "values",
]

if TYPE_CHECKING:
    from islandsim.api import Answer, InputError, compare, crews, fight, matchups, ratings, rulings, story, tune, values
else:
    __getattr__, __dir__ = lazy.names_from("islandsim.api", __name__)
