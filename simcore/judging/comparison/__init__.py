"""What would this change do? A study's gauges before and after, on the same luck."""

from simcore.judging.comparison.answer import compare
from simcore.judging.comparison.sides import Sides

__all__ = ["Sides", "compare"]
