"""Ranking by estimates, and saying which cannot be told apart."""

from collections.abc import Mapping

from simcore.stats.estimates import LEVEL, Estimate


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
