"""How results look: terminal tables, charts and files.

    simreports.chart(islandsim.matchups())

Only `chart` is public.
"""

from typing import TYPE_CHECKING

from simcore import lazy

__all__ = ["chart"]

if TYPE_CHECKING:
    from simreports.api import chart
else:
    __getattr__, __dir__ = lazy.names_from("simreports.api", __name__)
