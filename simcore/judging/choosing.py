"""Which study `compare`, `tune`, `rulings` and `check` judge by."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from simcore.names import find

if TYPE_CHECKING:
    from simcore.study import Study

Question: TypeAlias = "tuple[Study[Any], Any]"  # a study, and the variant that it is asked of


def study_to_judge_by(studies: Sequence[str], implied: Mapping[str, str], given: Mapping[str, Any]) -> str:
    """The one that the option `study` names, or that another option implies, or else the first."""
    implying = (study for option, study in implied.items() if given.get(option))
    return find(given.get("study") or next(implying, studies[0]), studies, "study to judge by")
