"""The audit of the rulings: plays each other reading of each unclear rule, and ranks them by their effect."""

from simcore.judging.rulings.answer import audit

__all__ = ["audit"]
