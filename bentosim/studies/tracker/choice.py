"""Choosing among start values of the Luffy Tracker."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bentosim.studies.tracker.targets import Span
from simcore.judging.targets import MISSED, UNDECIDED, all_of, met_or_missed
from simcore.stats.estimates import Estimate, verdict
from simcore.stats.samples import Sample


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
    """How one start suits a table, with the intervals on which verdicts rest."""

    miss: Estimate  # how far the length is from the middle of the aim: 1 is at either end
    cut_short: Estimate  # the share of games that an empty bag or a stall ends
    verdict: str  # on the targets: MET, MISSED or UNDECIDED

    @classmethod
    def of(cls, rounds: Estimate, cut_short: Estimate, aim: Span, most_cut_short: float, among: int) -> "Candidate":
        """`among` counts the verdicts drawn together, of which these are two."""
        length, ending = verdict(rounds, *aim, among=among), verdict(cut_short, 0, most_cut_short, among=among)
        miss = distance(length.interval, aim.middle).scaled(1 / (aim.high - aim.middle))
        return cls(miss, ending.interval, all_of([met_or_missed(length), met_or_missed(ending)]))

    @classmethod
    def worst_of(cls, candidates: Sequence["Candidate"]) -> "Candidate":
        misses, cut_short, verdicts = zip(*candidates, strict=True)
        return cls(highest(misses), highest(cut_short), all_of(verdicts))

    def likely(self, most_cut_short: float) -> Rank:
        return rank(self.cut_short.value, self.miss.value, most_cut_short)

    def at_best(self, most_cut_short: float) -> Rank:
        return rank(self.cut_short.low, self.miss.low, most_cut_short)

    def at_worst(self, most_cut_short: float) -> Rank:
        return rank(self.cut_short.high, self.miss.high, most_cut_short)


@dataclass(frozen=True)
class Choice:
    """The verdict on a table's starts, which every sentence, table and chart then reads."""

    start: int
    verdict: str  # MET by this start; MISSED by every start tried, of which this is the least bad; or UNDECIDED
    rivals: tuple[int, ...]  # the starts that more games might show to be better

    @property
    def is_missed(self) -> bool:
        return self.verdict == MISSED

    @property
    def is_settled(self) -> bool:
        """Nothing about it is too close to call."""
        return self.verdict != UNDECIDED and not self.rivals


def cut_short_in(sample: Sample) -> Estimate:
    """The share of its games that an empty bag or a stall ended."""
    return sample["ended_by.luffy"].complement()


def distance(estimate: Estimate, aim: float) -> Estimate:
    ends = abs(estimate.low - aim), abs(estimate.high - aim)
    return Estimate(abs(estimate.value - aim), 0.0 if estimate.low <= aim <= estimate.high else min(ends), max(ends))


def highest(estimates: Iterable[Estimate]) -> Estimate:
    values, lows, highs, rates = zip(*((e.value, e.low, e.high, e.is_rate) for e in estimates), strict=True)
    return Estimate(max(values), max(lows), max(highs), is_rate=all(rates))


def choose(candidates: Mapping[int, Candidate], most_cut_short: float) -> Choice:
    """The start nearest the aim, of those whose games are seldom cut short."""
    start = min(candidates, key=lambda each: candidates[each].likely(most_cut_short))
    sure_of = min(each.at_worst(most_cut_short) for each in candidates.values())
    rivals = [other for other, each in candidates.items() if each.at_best(most_cut_short) < sure_of and other != start]
    found = candidates[start].verdict
    if found == MISSED and any(each.verdict != MISSED for each in candidates.values()):
        found = UNDECIDED
    return Choice(start, found, tuple(sorted(rivals)))


def is_cut_short(sample: Sample, most_cut_short: float) -> bool:
    return cut_short_in(sample).value > most_cut_short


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
