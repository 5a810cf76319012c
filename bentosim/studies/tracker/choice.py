"""Choosing among start values of the Luffy Tracker."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bentosim.studies.tracker.targets import Span
from simcore.estimates import Estimate
from simcore.samples import Sample


class Fault(StrEnum):
    """Why no start meets the targets."""

    TOO_LONG = "too_long"
    TOO_SHORT = "too_short"
    BETWEEN = "between_starts"
    EMPTY_BAG = "empty_bag"
    STALLS = "stalls"


Rank = tuple[float, float]


def rank(cut_short: float, miss: float, most_cut_short: float) -> Rank:
    """Lower is better. Games must seldom be cut short before their length counts at all."""
    return max(cut_short, most_cut_short), miss


class Candidate(NamedTuple):
    miss: Estimate  # how far the length is from the middle of the aim: 1 is at either end
    cut_short: Estimate  # the share of games that an empty bag or a stall ends

    @classmethod
    def of(cls, sample: Sample, aim: Span, among: int) -> "Candidate":
        """With intervals that hold together for so many samples."""
        miss = distance(sample["rounds"].widened(among), aim.middle).scaled(1 / (aim.high - aim.middle))
        return cls(miss, sample["ended_by.luffy"].complement().widened(among))

    @classmethod
    def worst_of(cls, candidates: Sequence["Candidate"]) -> "Candidate":
        return cls(highest(each.miss for each in candidates), highest(each.cut_short for each in candidates))

    def likely(self, most_cut_short: float) -> Rank:
        return rank(self.cut_short.value, self.miss.value, most_cut_short)

    def at_best(self, most_cut_short: float) -> Rank:
        return rank(self.cut_short.low, self.miss.low, most_cut_short)

    def at_worst(self, most_cut_short: float) -> Rank:
        return rank(self.cut_short.high, self.miss.high, most_cut_short)


@dataclass(frozen=True)
class Choice:
    start: int
    met: bool  # if not, no start tried meets the targets, and this one is the least bad
    settled: bool  # whether the intervals bear `met` out
    rivals: tuple[int, ...]  # the starts that more games might show to be better

    @property
    def is_missed(self) -> bool:
        return self.settled and not self.met


def distance(estimate: Estimate, aim: float) -> Estimate:
    ends = abs(estimate.low - aim), abs(estimate.high - aim)
    return Estimate(abs(estimate.value - aim), 0.0 if estimate.low <= aim <= estimate.high else min(ends), max(ends))


def highest(estimates: Iterable[Estimate]) -> Estimate:
    values, lows, highs, rates = zip(*((e.value, e.low, e.high, e.is_rate) for e in estimates), strict=True)
    return Estimate(max(values), max(lows), max(highs), is_rate=all(rates))


def choose(candidates: Mapping[int, Candidate], most_cut_short: float) -> Choice:
    """The start nearest the aim, of those whose games are seldom cut short."""
    start = min(candidates, key=lambda each: candidates[each].likely(most_cut_short))
    hopes = {other: each.at_best(most_cut_short) for other, each in candidates.items()}
    sure_of = min(each.at_worst(most_cut_short) for each in candidates.values())
    enough = (most_cut_short, 1.0)
    met = candidates[start].likely(most_cut_short) <= enough
    settled = candidates[start].at_worst(most_cut_short) <= enough if met else min(hopes.values()) > enough
    rivals = sorted(other for other, hope in hopes.items() if hope < sure_of and other != start)
    return Choice(start, met, settled, tuple(rivals))


def is_cut_short(sample: Sample, most_cut_short: float) -> bool:
    return sample["ended_by.luffy"].complement().value > most_cut_short


def find_fault(samples: Mapping[int, Sample], start: int, aim: Span, most_cut_short: float) -> Fault:
    """Why `start`, the least bad of these, misses; and why the next one that way is no better."""
    blamed = samples[start]
    if not is_cut_short(blamed, most_cut_short):
        if blamed["rounds"].value > aim.high:
            is_straddled = any(sample["rounds"].value < aim.low for sample in samples.values())
            return Fault.BETWEEN if is_straddled else Fault.TOO_LONG
        later = [samples[other] for other in sorted(samples) if other > start]
        telling = [s for s in later if s["rounds"].value > aim.high or is_cut_short(s, most_cut_short)]
        if not telling:
            return Fault.TOO_SHORT
        blamed = telling[0]
        if blamed["rounds"].value > aim.high:
            return Fault.BETWEEN
    return Fault.STALLS if blamed["ended_by.stalled"].value > blamed["ended_by.bag"].value else Fault.EMPTY_BAG
