"""The designer's targets for the Luffy Tracker, and which start meets them: at each table, and on the one board."""

import math
import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from bentosim.rules import MAX_PLAYERS, MAX_TRACKER, MIN_PLAYERS, RULEBOOK_TRACKER
from bentosim.setup.seating import DEFAULT_PLAYERS, Seating
from bentosim.setup.variant import Variant
from bentosim.studies.measures import DRAMA_METRICS, GAME_METRICS, lengths
from simcore.inputs.errors import InputError, OptionName
from simcore.judging.targets import MISSED, UNDECIDED, all_of, met_or_missed
from simcore.stats.estimates import Estimate, verdict
from simcore.stats.samples import Cell, Sample
from simcore.words import listed

MAX_BAG = 0.05  # of games that may end on an empty bag, which cuts everyone's last meal
SECONDS_PER_ROUND = 30.0  # a guess: the rulebook gives no time
LEEWAY = 0.15  # either side of a single length, since one step of the tracker can add a third to a game
_LARGEST = 10_000

Band = tuple[int, ...]  # player counts that share one start on the board


class Span(NamedTuple):
    """A range of lengths. A single length is one whose ends are equal."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def with_leeway(self) -> "Span":
        return self if self.low < self.high else Span(self.low * (1 - LEEWAY), self.high * (1 + LEEWAY))


@dataclass(frozen=True)
class Targets:
    """The length of game that is asked for, in rounds or minutes, and the largest share of games cut short."""

    rounds: Span | None = None
    minutes: Span | None = None
    seconds_per_round: float | None = None
    max_bag: float = MAX_BAG
    paces: Mapping[int, float] = field(default_factory=dict)  # seconds for a round by player count, if measured
    timed_counts: Sequence[int] = ()  # the others have the pace of the nearest

    def __post_init__(self) -> None:
        amounts = {
            "target_rounds": self.rounds or (),
            "target_minutes": self.minutes or (),
            "seconds_per_round": (self.pace,),
        }
        for option, ends in amounts.items():
            if wrong := [end for end in ends if not 0 < end <= _LARGEST]:
                raise InputError(
                    OptionName(option),
                    f" cannot be {wrong[0]:g}. It must be above 0, and {_LARGEST:,} at most.",
                    option=option,
                )
        if not 0 <= self.max_bag <= 1:
            raise InputError(
                OptionName("max_bag"),
                f" cannot be {self.max_bag:g}. It is a share of the games, such as 5% or 0.05.",
                option="max_bag",
            )

    @property
    def pace(self) -> float:
        """At the usual table, if it differs between them."""
        usual = self.paces.get(DEFAULT_PLAYERS, SECONDS_PER_ROUND)
        return usual if self.seconds_per_round is None else self.seconds_per_round

    def slowness(self, players: int) -> float:
        """How many rounds of `pace` a round of this table counts as."""
        return self.paces.get(players, self.pace) / self.pace

    @property
    def is_timed(self) -> bool:
        return self.minutes is not None or self.seconds_per_round is not None or bool(self.paces)

    @property
    def length(self) -> Span | None:
        """In rounds of `pace`, if one was asked for."""
        return Span(*(60 * end / self.pace for end in self.minutes)) if self.minutes else self.rounds

    def assumed(self) -> list[str]:
        if not self.minutes or self.seconds_per_round is not None or self.paces:
            return []
        return [
            f"A round takes {self.pace:g} seconds. The rulebook gives no time: time a few rounds, and give "
            "--seconds-per-round."
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "target_rounds": self.rounds,
            "target_minutes": self.minutes,
            "seconds_per_round": self.pace if self.is_timed else None,
            "max_bag": self.max_bag,
            **({"measured_seconds_per_round": self.paces} if self.paces else {}),
        }


def bands_of(players: Sequence[int], asked: Sequence[Band]) -> list[Band]:
    """The rows of the board, for the player counts that are studied. A count in no band has a row of its own."""
    named = [count for band in asked for count in band]
    if strays := [count for count in named if not MIN_PLAYERS <= count <= MAX_PLAYERS]:
        raise InputError(
            OptionName("bands"),
            f" names {strays[0]} players. Bento Panic is for {MIN_PLAYERS} to {MAX_PLAYERS}.",
            option="bands",
        )
    if twice := sorted({count for count in named if named.count(count) > 1}):
        raise InputError(
            OptionName("bands"),
            f" names {listed(twice)} players twice. Write each once, as in 3-4,5,6-7,8-9.",
            option="bands",
        )
    bands = [tuple(count for count in band if count in players) for band in asked]
    return sorted([*filter(None, bands), *((count,) for count in players if count not in named)])


class MissReason(StrEnum):
    """Why no start meets the targets."""

    TOO_LONG = "too_long"
    TOO_SHORT = "too_short"
    BETWEEN = "between_starts"
    EMPTY_BAG = "empty_bag"
    STALLS = "stalls"


Rank = tuple[float, float]


def rank(cut_short: float, miss: float, most_cut_short: float) -> Rank:
    """A sort key, lowest best: first the share cut short, where it is over the limit, and then the miss in length."""
    return max(cut_short, most_cut_short), miss


class Candidate(NamedTuple):
    """How one start suits a table, with the intervals on which verdicts rest."""

    miss: Estimate  # how far the length is from the middle of the aim: 1 is at either end
    cut_short: Estimate  # the share of games that an empty bag or a stall ends
    verdict: str  # on the targets: MET, MISSED or UNDECIDED

    @classmethod
    def of(cls, rounds: Estimate, cut_short: Estimate, aim: Span, most_cut_short: float, among: int) -> "Candidate":
        """Judges a start's length and endings, with a Bonferroni correction over `among` verdicts."""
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
    """The absolute distance of an estimate from `aim`, with the interval that follows from its own."""
    ends = abs(estimate.low - aim), abs(estimate.high - aim)
    return Estimate(abs(estimate.value - aim), 0.0 if estimate.low <= aim <= estimate.high else min(ends), max(ends))


def highest(estimates: Iterable[Estimate]) -> Estimate:
    """The largest of the estimates, between the largest lower bound and the largest upper bound."""
    values, lows, highs, rates = zip(*((e.value, e.low, e.high, e.is_rate) for e in estimates), strict=True)
    return Estimate(max(values), max(lows), max(highs), is_rate=all(rates))


def choose(candidates: Mapping[int, Candidate], most_cut_short: float) -> Choice:
    """The start nearest the aim, of those whose games are seldom cut short.

    Its rivals are the starts whose best case, by their intervals, beats the least of the worst cases.
    """
    start = min(candidates, key=lambda each: candidates[each].likely(most_cut_short))
    sure_of = min(each.at_worst(most_cut_short) for each in candidates.values())
    rivals = [other for other, each in candidates.items() if each.at_best(most_cut_short) < sure_of and other != start]
    found = candidates[start].verdict
    if found == MISSED and any(each.verdict != MISSED for each in candidates.values()):
        found = UNDECIDED
    return Choice(start, found, tuple(sorted(rivals)))


def is_cut_short(sample: Sample, most_cut_short: float) -> bool:
    return cut_short_in(sample).value > most_cut_short


def why_missed(samples: Mapping[int, Sample], start: int, aim: Span, most_cut_short: float) -> MissReason:
    """Why `start`, the least bad of these, misses; and why the next one that way is no better."""
    blamed = samples[start]
    if not is_cut_short(blamed, most_cut_short):
        if blamed["rounds"].value > aim.high:
            is_straddled = any(sample["rounds"].value < aim.low for sample in samples.values())
            return MissReason.BETWEEN if is_straddled else MissReason.TOO_LONG
        later = [samples[other] for other in sorted(samples) if other > start]
        telling = [s for s in later if s["rounds"].value > aim.high or is_cut_short(s, most_cut_short)]
        if not telling:
            return MissReason.TOO_SHORT
        blamed = telling[0]
        if blamed["rounds"].value > aim.high:
            return MissReason.BETWEEN
    return (
        MissReason.STALLS if blamed["ended_by.stalled"].value > blamed["ended_by.bag"].value else MissReason.EMPTY_BAG
    )


class Condition(NamedTuple):
    """A bot, and whether it has SPECIALs. One printed board must serve every condition."""

    bot: str
    specials: bool

    def rules(self, variant: Variant) -> Variant:
        return variant if self.specials else variant.changed([("specials", False)])


class Group(NamedTuple):
    """A number of players under one condition."""

    condition: Condition
    players: int

    @classmethod
    def of(cls, cell: Cell) -> "Group":
        return cls(Condition(cell.labels["bot"], cell.labels["specials"]), cell.labels["players"])

    def cell(self, start: int, seating: Seating, variant: Variant) -> Cell:
        labels = {"players": self.players, "tracker": start, **self.condition._asdict()}
        return Cell(labels, seating.luck, GAME_METRICS + DRAMA_METRICS, (lengths(variant),))


@dataclass(frozen=True)
class Grid:
    """The samples of every group at every start, and the starts that they point to."""

    conditions: Sequence[Condition]  # those under the rules in force come first
    bands: Sequence[Band]
    starts: Sequence[int]
    targets: Targets
    samples: Mapping[Group, Mapping[int, Sample]]  # by start, the rulebook's among them
    starts_were_named: bool = False  # by the designer, so a better one may not have been tried
    looks: float = 1  # how often verdicts were drawn, each time with more games. A wary look counts as part of one

    @property
    def players(self) -> list[int]:
        return sorted(count for band in self.bands for count in band)

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(condition.bot for condition in self.conditions))

    @property
    def in_force(self) -> Sequence[Condition]:
        return self.conditions[: len(self.bots)]

    @property
    def plays_both_ways(self) -> bool:
        """With SPECIALs, and without."""
        return len(self.conditions) > len(self.bots)

    @cached_property
    def every_sample(self) -> list[Sample]:
        return [sample for by_start in self.samples.values() for sample in by_start.values()]

    def groups(self, band: Sequence[int]) -> list[Group]:
        return [Group(condition, players) for condition in self.conditions for players in band]

    def at_rulebook(self, group: Group) -> Sample:
        return self.samples[group][RULEBOOK_TRACKER[group.players]]

    @cached_property
    def lengths(self) -> dict[Condition, Span]:
        """The length asked for; or else each condition's own, since some play faster than others."""
        return {condition: self.targets.length or self._median_length(condition) for condition in self.conditions}

    def aim(self, group: Group) -> Span:
        """In this table's own rounds."""
        return Span(
            *(end / self.targets.slowness(group.players) for end in self.lengths[group.condition].with_leeway())
        )

    @property
    def among(self) -> int:
        """The verdicts that hold together: on the length and on the endings of each sample, at each look."""
        return math.ceil(2 * len(self.every_sample) * self.looks)

    def judged(self, sample: Sample, among: int) -> Candidate:
        aim = self.aim(Group.of(sample.cell))
        return Candidate.of(sample["rounds"], cut_short_in(sample), aim, self.targets.max_bag, among)

    def candidate(self, group: Group, start: int) -> Candidate:
        return self.judged(self.samples[group][start], self.among)

    def length_side(self, group: Group, start: int) -> int:
        """1 if its games are surely too long, -1 if too short, else 0."""
        return verdict(self.samples[group][start]["rounds"], *self.aim(group), among=self.among).side

    def runs_out(self, group: Group, start: int) -> bool:
        """Whether its bag surely runs out too often."""
        return verdict(self.samples[group][start]["ended_by.bag"], self.targets.max_bag, among=self.among).side > 0

    def further_starts(self) -> list[int]:
        """The next to try beyond both ends of `starts`, if one there could be the best for some group.

        A higher start makes games longer, and more often cut short.
        """
        lowest, highest, groups = min(self.starts), max(self.starts), self.groups(self.players)
        further: list[int] = []
        if any(self._lower_may_be_better(group, lowest) for group in groups):
            further += range(1, lowest)
        if any(self._higher_may_be_better(group, highest) for group in groups):
            further += range(highest + 1, min(highest + highest // 3, MAX_TRACKER) + 1)
        return further

    def _lower_may_be_better(self, group: Group, start: int) -> bool:
        is_short = self._side_of_the_middle(group, start) < 0
        return not is_short or self.candidate(group, start).cut_short.high > self.targets.max_bag

    def _higher_may_be_better(self, group: Group, start: int) -> bool:
        """Once Luffy ends no game, the tracker no longer sets the length."""
        cut_short = self.candidate(group, start).cut_short
        is_long = self._side_of_the_middle(group, start) > 0
        return not is_long and cut_short.low <= self.targets.max_bag and cut_short.value < 1

    def _side_of_the_middle(self, group: Group, start: int) -> int:
        return verdict(self.samples[group][start]["rounds"], self.aim(group).middle, among=self.among).side

    @cached_property
    def choices(self) -> dict[Group, Choice]:
        return {group: self._choice([group]) for group in self.groups(self.players)}

    def best(self, group: Group) -> Candidate:
        return self.candidate(group, self.choices[group].start)

    @cached_property
    def board(self) -> dict[Band, Choice]:
        return {band: self._choice(self.groups(band)) for band in self.bands}

    @property
    def close_calls(self) -> list[Sample]:
        """The samples in which more games might settle a row of the board."""
        return [
            self.samples[group][start]
            for band, choice in self.board.items()
            if not choice.is_settled
            for group in self.groups(band)
            for start in (choice.start, *choice.rivals)
        ]

    @property
    def contenders(self) -> list[Sample]:
        """The samples on which some choice hangs, for a row of the board or for one group."""
        samples = []
        for groups in [*map(self.groups, self.bands), *([group] for group in self.choices)]:
            worst = self._worst(groups)
            choice = choose(worst, self.targets.max_bag)
            # Before all starts are said to miss, each must be known to.
            hopes = [start for start in worst if worst[choice.start].verdict == MISSED != worst[start].verdict]
            starts = {choice.start, *choice.rivals, *hopes}
            samples += [self.samples[group][start] for group in groups for start in sorted(starts)]
        return samples

    def on_board(self, band: Band) -> list[Sample]:
        return [self.samples[group][self.board[band].start] for group in self.groups(band)]

    def miss_reason(self, group: Group) -> MissReason | None:
        choice = self.choices[group]
        if not choice.is_missed:
            return None
        return why_missed(self.samples[group], choice.start, self.aim(group), self.targets.max_bag)

    @cached_property
    def misses(self) -> dict[MissReason, list[Group]]:
        """Where, beyond doubt, no start tried meets the targets."""
        misses: dict[MissReason, list[Group]] = {}
        for group in self.choices:
            if reason := self.miss_reason(group):
                misses.setdefault(reason, []).append(group)
        return misses

    def _choice(self, groups: Sequence[Group]) -> Choice:
        return choose(self._worst(groups), self.targets.max_bag)

    def _worst(self, groups: Sequence[Group]) -> dict[int, Candidate]:
        """For a minimax choice: each start is judged by the group that it suits least."""
        starts = sorted(set.intersection(*(set(self.samples[group]) for group in groups)))
        return {start: Candidate.worst_of([self.candidate(group, start) for group in groups]) for start in starts}

    def _median_length(self, condition: Condition) -> Span:
        """Rounded, so that the starts are judged against the very figure that is shown."""
        groups = (group for group in self.samples if group.condition == condition)
        median = round(
            statistics.median(
                self.at_rulebook(group)["rounds"].value * self.targets.slowness(group.players) for group in groups
            ),
            1,
        )
        return Span(median, median)
