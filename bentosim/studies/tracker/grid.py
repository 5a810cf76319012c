"""The games of the tracker study, and the starts that they point to: for each table, and for the one board."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bentosim.rules import MAX_TRACKER, RULEBOOK_TRACKER
from bentosim.seating import Seating
from bentosim.studies.measures import DRAMA_METRICS, GAME_METRICS, lengths
from bentosim.studies.tracker.choice import Candidate, Choice, Fault, choose, cut_short_in, find_fault
from bentosim.studies.tracker.targets import Band, Span, Targets
from bentosim.variant import Variant
from simcore.stats.estimates import verdict
from simcore.stats.samples import Cell, Sample


class Crowd(NamedTuple):
    """One of the ways in which the game is played, all of which one printed board must serve."""

    bot: str
    specials: bool

    def rules(self, variant: Variant) -> Variant:
        return variant if self.specials else variant.changed([("specials", False)])


class Party(NamedTuple):
    """So many players of one crowd."""

    crowd: Crowd
    players: int

    @classmethod
    def of(cls, cell: Cell) -> "Party":
        return cls(Crowd(cell.labels["bot"], cell.labels["specials"]), cell.labels["players"])

    def cell(self, start: int, seating: Seating, variant: Variant) -> Cell:
        labels = {"players": self.players, "tracker": start, **self.crowd._asdict()}
        return Cell(labels, seating.luck, GAME_METRICS + DRAMA_METRICS, (lengths(variant),))


@dataclass(frozen=True)
class Grid:
    crowds: Sequence[Crowd]  # those under the rules in force come first
    bands: Sequence[Band]
    starts: Sequence[int]
    targets: Targets
    samples: Mapping[Party, Mapping[int, Sample]]  # by start, the rulebook's among them
    starts_were_named: bool = False  # by the designer, so a better one may not have been tried

    @property
    def players(self) -> list[int]:
        return sorted(count for band in self.bands for count in band)

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(crowd.bot for crowd in self.crowds))

    @property
    def in_force(self) -> Sequence[Crowd]:
        return self.crowds[: len(self.bots)]

    @property
    def plays_both_ways(self) -> bool:
        """With SPECIALs, and without."""
        return len(self.crowds) > len(self.bots)

    @cached_property
    def every_sample(self) -> list[Sample]:
        return [sample for by_start in self.samples.values() for sample in by_start.values()]

    def parties(self, band: Sequence[int]) -> list[Party]:
        return [Party(crowd, players) for crowd in self.crowds for players in band]

    def at_rulebook(self, party: Party) -> Sample:
        return self.samples[party][RULEBOOK_TRACKER[party.players]]

    @cached_property
    def lengths(self) -> dict[Crowd, Span]:
        """The length asked for; or else each crowd's own, since some play faster than others."""
        return {crowd: self.targets.length or self._median_length(crowd) for crowd in self.crowds}

    def aim(self, party: Party) -> Span:
        return self.lengths[party.crowd].with_leeway()

    @property
    def among(self) -> int:
        """The verdicts that hold together: on the length and on the endings of each sample."""
        return 2 * len(self.every_sample)

    def judged(self, sample: Sample, among: int) -> Candidate:
        aim = self.aim(Party.of(sample.cell))
        return Candidate.of(sample["rounds"], cut_short_in(sample), aim, self.targets.max_bag, among)

    def candidate(self, party: Party, start: int) -> Candidate:
        return self.judged(self.samples[party][start], self.among)

    def length_side(self, party: Party, start: int) -> int:
        """1 if its games are surely too long, -1 if too short, else 0."""
        return verdict(self.samples[party][start]["rounds"], *self.aim(party), among=self.among).side

    def runs_out(self, party: Party, start: int) -> bool:
        """Whether its bag surely runs out too often."""
        return verdict(self.samples[party][start]["ended_by.bag"], self.targets.max_bag, among=self.among).side > 0

    def further_starts(self) -> list[int]:
        """The next to try beyond both ends of `starts`, if one there could be the best for some party.

        A higher start makes games longer, and more often cut short.
        """
        lowest, highest, parties = min(self.starts), max(self.starts), self.parties(self.players)
        further: list[int] = []
        if any(self._lower_may_be_better(party, lowest) for party in parties):
            further += range(1, lowest)
        if any(self._higher_may_be_better(party, highest) for party in parties):
            further += range(highest + 1, min(highest + highest // 3, MAX_TRACKER) + 1)
        return further

    def _lower_may_be_better(self, party: Party, start: int) -> bool:
        is_short = self._side_of_the_middle(party, start) < 0
        return not is_short or self.candidate(party, start).cut_short.high > self.targets.max_bag

    def _higher_may_be_better(self, party: Party, start: int) -> bool:
        """Once Luffy ends no game, the tracker no longer sets the length."""
        cut_short = self.candidate(party, start).cut_short
        is_long = self._side_of_the_middle(party, start) > 0
        return not is_long and cut_short.low <= self.targets.max_bag and cut_short.value < 1

    def _side_of_the_middle(self, party: Party, start: int) -> int:
        return verdict(self.samples[party][start]["rounds"], self.aim(party).middle, among=self.among).side

    @cached_property
    def choices(self) -> dict[Party, Choice]:
        return {party: self._choice([party]) for party in self.parties(self.players)}

    def best(self, party: Party) -> Candidate:
        return self.candidate(party, self.choices[party].start)

    @cached_property
    def board(self) -> dict[Band, Choice]:
        return {band: self._choice(self.parties(band)) for band in self.bands}

    def on_board(self, band: Band) -> list[Sample]:
        return [self.samples[party][self.board[band].start] for party in self.parties(band)]

    def fault(self, party: Party) -> Fault | None:
        choice = self.choices[party]
        if not choice.is_missed:
            return None
        return find_fault(self.samples[party], choice.start, self.aim(party), self.targets.max_bag)

    @cached_property
    def misses(self) -> dict[Fault, list[Party]]:
        """Where, beyond doubt, no start tried meets the targets."""
        misses: dict[Fault, list[Party]] = {}
        for party in self.choices:
            if fault := self.fault(party):
                misses.setdefault(fault, []).append(party)
        return misses

    def _choice(self, parties: Sequence[Party]) -> Choice:
        """Each start is judged by the party that it suits least."""
        starts = sorted(set.intersection(*(set(self.samples[party]) for party in parties)))
        worst = {start: Candidate.worst_of([self.candidate(party, start) for party in parties]) for start in starts}
        return choose(worst, self.targets.max_bag)

    def _median_length(self, crowd: Crowd) -> Span:
        """Rounded, so that the starts are judged against the very figure that is shown."""
        parties = (party for party in self.samples if party.crowd == crowd)
        median = round(statistics.median(self.at_rulebook(party)["rounds"].value for party in parties), 1)
        return Span(median, median)
