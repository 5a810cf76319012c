"""Which fighters of the roster take part."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from islandsim.content.cells import NONE
from islandsim.content.variant import Variant
from simcore.inputs.errors import InputError, OptionName, at_fault
from simcore.inputs.names import find, fold
from simcore.words import quoted

FEWEST_KNOWN = 3
_LISTED = "`simulate island roster` lists them."


@dataclass(frozen=True)
class Choice:
    """The members of these crews together with these fighters; by default, everyone. Each text may be a list."""

    crews: Sequence[str] = ()
    only: Sequence[str] = ()
    needs_printed: bool = False  # to judge any added fighters by; if too few are chosen, all of them play

    def as_json(self) -> dict[str, Any]:
        return {"crews": [*self.crews], "only": [*self.only]}

    def names(self, variant: Variant) -> list[str]:
        """In the roster's order."""
        if not self.crews and not self.only:
            return list(variant.fighters)
        crews = crews_of(variant)
        if self.crews and not crews:
            raise InputError(
                f"No fighter in {variant.roster.sheet.path} has a crew. Choose fighters with ",
                OptionName("only"),
                ".",
                option="crew",
            )
        with at_fault("only"):
            chosen = {name for text in self.only for name in names_in(text, variant.fighters, "fighter")}
        with at_fault("crew"):
            chosen |= {name for text in self.crews for crew in names_in(text, crews, "crew") for name in crews[crew]}
        if self.needs_printed and lacks_printed(chosen, variant):
            chosen |= variant.fighters.keys() - variant.expansion.fighters
        return [name for name in variant.fighters if name in chosen]


def lacks_printed(names: Collection[str], variant: Variant) -> bool:
    """Whether these are added fighters, with too few others to measure them against."""
    printed = set(names).difference(variant.expansion.fighters)
    return len(printed) < min(FEWEST_KNOWN, len(names))


def crews_of(variant: Variant) -> dict[str, list[str]]:
    """The members of each crew, by their base forms."""
    spellings: dict[str, str] = {}
    crews: dict[str, list[str]] = {}
    for name, (base, *_) in variant.fighters.items():
        if fold(base.crew) != NONE:
            crews.setdefault(spellings.setdefault(fold(base.crew), base.crew), []).append(name)
    return {crew: crews[crew] for crew in sorted(crews, key=fold)}


def names_in(text: str, known: Collection[str], what: str) -> Iterator[str]:
    """A name may itself hold commas, so the longest run of parts that is a name is taken first."""
    spellings = {tuple(map(fold, _parts(name))): name for name in known}
    if not (parts := _parts(text)):
        raise InputError(f"{quoted(text)} names no {what}. Write names with a comma between each two.")
    while parts:
        runs = (tuple(map(fold, parts[:length])) for length in range(max(map(len, spellings)), 0, -1))
        run = next((run for run in runs if run in spellings), ())
        yield spellings[run] if run else find(parts[0], known, what, _LISTED)
        del parts[: len(run) or 1]


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
