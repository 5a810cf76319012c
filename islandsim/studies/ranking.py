"""Ranking by estimates, and saying which cannot be told apart."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from simcore.stats.estimates import LEVEL, Estimate
from simcore.words import listed

_SHOWN_AT_EACH_END = 6

T = TypeVar("T")


def overlap(a: Estimate, b: Estimate) -> bool:
    """Whether their intervals overlap. If not, they differ, even if the two estimates shared their luck."""
    return a.low <= b.high + LEVEL and b.low <= a.high + LEVEL


def ranked(strengths: Mapping[str, Estimate]) -> list[str]:
    """The strongest first. Equals keep their order, whatever rounding has done to them."""
    return sorted(strengths, key=lambda name: -round(strengths[name].value / LEVEL))


def all_at_once(strengths: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """The same estimates, with intervals that hold for all of them together (Bonferroni)."""
    return {name: strength.among(len(strengths)) for name, strength in strengths.items()}


def level_with(name: str, strengths: Mapping[str, Estimate]) -> list[str]:
    """This one, and then the others whose strength cannot be told from its own."""
    sure = all_at_once(strengths)
    return [name, *(other for other in ranked(strengths) if other != name and overlap(sure[name], sure[other]))]


def ends_of_ranking(strengths: Mapping[str, Estimate], noun: str, figure: Callable[[str], str]) -> Iterator[str]:
    """A sentence on the strongest and one on the weakest, unless all are level. `figure` words a strength."""
    ranking = ranked(strengths)
    top, bottom = ranking[0], ranking[-1]
    if all(len(level_with(name, strengths)) == len(ranking) for name in (top, bottom)):
        everyone = f"{'Both' if len(ranking) == 2 else f'All {len(ranking):,}'} {noun or 'fighter'}s"
        if strengths[top].exact:
            yield f"{everyone} are level, each {figure(top)}."
        else:
            yield f"{everyone} are too close to call, with {top} {figure(top)}."
        return
    for name, end in ((top, f"strongest {noun}".strip()), (bottom, f"weakest {noun}".strip())):
        level, how = level_with(name, strengths), figure(name)
        if len(level) == 1:
            yield f"{name} is the {end}, {how}."
        elif strengths[name].exact:
            yield f"{listed(level, most=4)} are level as the {end}, each {how}."
        else:
            yield f"The {end} is too close to call between {listed(level, most=4)}, with {name} {how}."


def top_and_bottom(ranking: Sequence[T], whole: bool = False) -> tuple[list[tuple[int, T]], str]:
    """With their ranks; and a note, if the middle is left out."""
    places = list(enumerate(ranking, start=1))
    if whole or len(places) <= 2 * _SHOWN_AT_EACH_END:
        return places, ""
    del places[_SHOWN_AT_EACH_END:-_SHOWN_AT_EACH_END]
    return places, f"These are the top and bottom {_SHOWN_AT_EACH_END}; the files have everyone."
