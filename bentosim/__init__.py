"""Luffy's Bento Panic: its rules, characters, bots and studies.

    bentosim.run(players=5, changes={"meat_points": 4})

Each function runs the command of the same name, and returns a pandas table. Only the names in `__all__` are public.
"""

from typing import TYPE_CHECKING

from simcore import lazy

__all__ = [
    "Answer",
    "InputError",
    "characters",
    "compare",
    "playtests",
    "rulings",
    "run",
    "strategies",
    "tracker",
    "train",
    "tune",
]

if TYPE_CHECKING:
    from bentosim.api import (
        Answer,
        InputError,
        characters,
        compare,
        playtests,
        rulings,
        run,
        strategies,
        tracker,
        train,
        tune,
    )
else:
    __getattr__, __dir__ = lazy.names_from("bentosim.api", __name__)
