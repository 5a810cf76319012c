"""The games of the tracker study, and the starts that they point to: for each table, and for the one board."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.studies.tracker.choice import Candidate, Choice, Fault, choose, find_fault
from bentosim.studies.tracker.targets import Band, Span, Targets
from simcore.samples import Cell, Sample


class Crowd(NamedTuple):
    """One of the ways in which the game is played, all of which one printed board must serve."""

    bot: str
    specials: bool


class Party(NamedTuple):
    """So many players of one crowd."""

    crowd: Crowd
    players: int

    @classmethod
    def of(cls, cell: Cell) -> "Party":
        return cls(Crowd(cell.labels["bot"], cell.labels["specials"]), cell.labels["players"])


@dataclass(frozen=True)
class Grid:
    crowds: Sequence[Crowd]  # those under the rules in force come first
    bands: Sequence[Band]
    starts: Sequence[int]
    targets: Targets
    samples: Mapping[Party, Mapping[int, Sample]]  # by start, the rulebook's among them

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

    def candidate(self, party: Party, start: int) -> Candidate:
        return Candidate.of(self.samples[party][start], self.aim(party), len(self.every_sample))

    @cached_property
    def choices(self) -> dict[Party, Choice]:
        return {party: self._choice([party]) for party in self.parties(self.players)}

    @cached_property
    def board(self) -> dict[Band, Choice]:
        return {band: self._choice(self.parties(band)) for band in self.bands}

    def on_board(self, band: Band) -> list[Sample]:
        return [self.samples[party][self.board[band].start] for party in self.parties(band)]

    def fault(self, party: Party) -> Fault | None:
        choice = self.choices[party]
        if choice.met:
            return None
        return find_fault(self.samples[party], choice.start, self.aim(party), self.targets.max_bag)

    @cached_property
    def misses(self) -> dict[Fault, list[Party]]:
        """Where, beyond doubt, no start tried meets the targets."""
        misses: dict[Fault, list[Party]] = {}
        for party, choice in self.choices.items():
            if choice.settled and (fault := self.fault(party)):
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
