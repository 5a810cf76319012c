"""Where no start meets the targets: which change would, shown on fresh games."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bentosim.rules import MAX_TRACKER
from bentosim.studies.tracker.choice import Candidate, Choice, Fault, choose, is_cut_short
from bentosim.studies.tracker.grid import Grid, Party
from bentosim.variant import Variant
from simcore.errors import InputError
from simcore.samples import Sample

SEARCH_GAMES, CONFIRMING_GAMES = 200, 1000
BAG = ("food_tokens", "meat_tokens", "juicy_tokens")

Changes = Mapping[str, int]
# Plays each party at its start under the changes: so many games at most, on the luck of that name.
Play = Callable[[Mapping[Party, int], Changes, int, str], Mapping[Party, Sample]]


@dataclass(frozen=True)
class Remedy:
    changes: Changes  # none, if it is enough to try other starts
    samples: Mapping[Party, Sample]  # of the confirming run
    choices: Mapping[Party, Choice]
    helps: bool  # every party meets the targets, or is beyond doubt nearer to them
    shortfall: tuple[int, tuple[float, float]]  # how many parties still miss, and the rank of the worst
    levers_tried: Sequence[str] = ()  # in the whole search

    @property
    def met(self) -> bool:
        return all(choice.met for choice in self.choices.values())

    @property
    def settled(self) -> bool:
        return all(choice.settled for choice in self.choices.values())


def find_remedy(grid: Grid, fault: Fault, variant: Variant, play: Play) -> Remedy:
    """The mildest change that meets the targets wherever this fault was found, or else the one that comes nearest."""
    tried = []
    for changes in _allowed(_changes_for(fault, variant), variant):
        if starts := _search(grid, grid.misses[fault], changes, play):
            tried.append(_confirm(grid, starts, changes, play))
            if tried[-1].met:
                break
    best = min(tried, key=lambda remedy: (not remedy.helps, remedy.shortfall))
    return replace(best, levers_tried=list(dict.fromkeys(name for remedy in tried for name in remedy.changes)))


def _changes_for(fault: Fault, variant: Variant) -> list[Changes]:
    def times(factor: float, *names: str) -> Changes:
        return {name: round(factor * variant.number(name)) for name in names}

    def plus(step: int, name: str) -> Changes:
        return {name: variant.number(name) + step}

    # The whole bag grows in proportion, so that juicy meat comes up as often as before.
    longer = [*(times(factor, *BAG) for factor in (1.4, 2, 3, 4)), plus(-1, "grab_tokens"), times(4, "food_tokens")]
    shorter = [plus(-1, "attacks"), plus(20, "juicy_tokens"), plus(1, "grab_tokens"), plus(80, "juicy_tokens")]
    finer = [plus(step, "juicy_tokens") for step in (2, 5, 10, 20)]
    by_fault = {
        Fault.EMPTY_BAG: [*longer, *shorter[:2]],
        Fault.TOO_SHORT: [plus(1, "attacks"), *longer],
        Fault.TOO_LONG: shorter,
        Fault.STALLS: [*shorter, times(5, "stall_rounds")],
        Fault.BETWEEN: finer,
    }
    return [{}, *by_fault[fault]]


def _allowed(all_changes: Sequence[Changes], variant: Variant) -> Iterator[Changes]:
    for changes in all_changes:
        with contextlib.suppress(InputError):
            variant.changed(changes.items())
            yield changes


def _search(grid: Grid, parties: Sequence[Party], changes: Changes, play: Play) -> dict[Party, int]:
    """The best start for each party, by halving. Under unchanged rules, only new starts are looked at."""
    most_cut_short = grid.targets.max_bag / 2  # few games tell a rare ending badly, so stay well clear
    every_start = range(1, MAX_TRACKER + 1)
    left = {party: [s for s in every_start if changes or s not in grid.samples[party]] for party in parties}
    if not all(left.values()):
        return {}
    seen: dict[Party, dict[int, Candidate]] = {party: {} for party in parties}
    while middles := {party: starts[len(starts) // 2] for party, starts in left.items() if starts}:
        for party, sample in play(middles, changes, SEARCH_GAMES, "search").items():
            start, aim = middles[party], grid.aim(party)
            seen[party][start] = Candidate.of(sample, aim, 1)
            is_too_high = sample["rounds"].value > aim.middle or is_cut_short(sample, most_cut_short)
            left[party] = [other for other in left[party] if (other < start if is_too_high else other > start)]
    return {party: choose(candidates, most_cut_short).start for party, candidates in seen.items()}


def _confirm(grid: Grid, starts: Mapping[Party, int], changes: Changes, play: Play) -> Remedy:
    limit = grid.targets.max_bag
    samples = play(starts, changes, CONFIRMING_GAMES, f"confirm {dict(changes)}")
    after = {party: Candidate.of(sample, grid.aim(party), len(samples)) for party, sample in samples.items()}
    choices = {party: choose({start: after[party]}, limit) for party, start in starts.items()}
    missed = [party for party, choice in choices.items() if not choice.met]
    before = {party: grid.candidate(party, grid.choices[party].start) for party in missed}
    helps = all(after[party].at_worst(limit) < before[party].at_best(limit) for party in missed)
    return Remedy(changes, samples, choices, helps, (len(missed), max(each.likely(limit) for each in after.values())))
