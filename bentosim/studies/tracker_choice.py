"""Choosing among start values of the Luffy Tracker."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from simcore.estimates import Estimate


class Candidate(NamedTuple):
    miss: Estimate  # how far the length is from the aim
    cut_short: Estimate  # the share of games that an empty bag or a stall ends


@dataclass(frozen=True)
class Choice:
    start: int
    seldom_cut_short: bool  # if not, no start tried is, and this one is cut short least
    rivals: tuple[int, ...]  # the starts that more games might show to be better


def distance(estimate: Estimate, aim: float) -> Estimate:
    ends = abs(estimate.low - aim), abs(estimate.high - aim)
    return Estimate(abs(estimate.value - aim), 0.0 if estimate.low <= aim <= estimate.high else min(ends), max(ends))


def choose(candidates: Mapping[int, Candidate], most_cut_short: float) -> Choice:
    """The start nearest the aim, of those whose games are seldom cut short."""

    def rank(cut_short: float, miss: float) -> tuple[float, float]:
        return max(cut_short, most_cut_short), miss

    start = min(candidates, key=lambda each: rank(candidates[each].cut_short.value, candidates[each].miss.value))
    sure_of = min(rank(each.cut_short.high, each.miss.high) for each in candidates.values())
    rivals = [other for other, each in candidates.items() if rank(each.cut_short.low, each.miss.low) < sure_of]
    return Choice(start, candidates[start].cut_short.value <= most_cut_short, tuple(sorted(set(rivals) - {start})))
