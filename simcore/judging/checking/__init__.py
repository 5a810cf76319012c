"""Balance as a test: does each game still meet its targets?"""

from simcore.judging.checking.answer import check
from simcore.judging.checking.trial import Trial

__all__ = ["Trial", "check"]
