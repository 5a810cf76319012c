"""A whole roll, worked out once for all the states that share its plan.

It is a tree of forks. Each branch of a fork has a chance, and ends in a damage or in an offer: a choice that a player
makes in view of the fight, and that leads on to another fork. Equal forks are one.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from islandsim.abilities import OF_HITS, Do, Shape
from islandsim.exact.scripted.agenda import Branch
from islandsim.exact.scripted.plans import Plan
from islandsim.exact.scripted.steps import Choice, Dice, Die, Pattern, Step, Throw, gain, outcomes
from islandsim.exact.totals import MANY_THROWS
from islandsim.fights.records import FACES, MAX_DICE
from islandsim.fights.scripts import KIT_SIZE, STEPS
from simcore.jit.records import Array
from simcore.run.budget import TooLargeError

MOST_EFFORT = 500_000  # throws looked at: a few seconds
_MOST_SAVES = 2000  # dice, for one roll
_READ_THROWN, _ADD_UP = -1, -2  # steps that no effect brings
_THROWING = (*STEPS[: STEPS.index(Do.EXPLODE)], Do.CANCEL_HITS)
_OF_SINGLE_DICE = (Shape.FACES, Shape.SOME, *OF_HITS)

Throws = dict[Throw, float]


class _Offer(NamedTuple):
    side: int
    place: int
    gain: int
    # The forks that follow.
    taken: int
    declined: int
    wasted: int  # taken, but its chance fails or its card is cancelled


class _End(NamedTuple):
    """Of a branch."""

    damage: int  # so far, if there is an offer
    counts: tuple[int, ...] = ()  # by watcher, once the roll is over
    offer: _Offer | None = None


Fork = tuple[tuple[_End, float], ...]


class _Tree:
    """`forks` are by number. The last is the first throw."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.effort = plan, 0
        self._patterns, self._sides = _patterns_of(plan), _alike_as_one(plan)
        self._chances = [(die, count / FACES) for die, count in Counter(self._sides).items()]
        self._numbers: dict[Fork, int] = {}
        self._known: dict[tuple[object, ...], int] = {}
        steps = [*plan.steps]
        for own, after in (_READ_THROWN, Do.EXPLODE), (_ADD_UP, Do.CANCEL_HITS):
            steps.insert(sum(step.do < 0 or STEPS.index(step.do) <= STEPS.index(after) for step in steps), Step(own))
        self._fork(tuple(steps), Throw(missing=plan.dice))
        self.forks = list(self._numbers)

    def _fork(self, steps: tuple[Step, ...], throw: Throw, exploding: frozenset[int] = frozenset()) -> int:
        key = steps, throw, exploding
        if key not in self._known:
            self._known[key] = self._number(self._branches(steps, self._thrown({throw: 1.0}, exploding)))
        return self._known[key]

    def _number(self, branches: dict[_End, float]) -> int:
        fork = tuple(sorted(branches.items(), key=lambda each: (each[0].damage, each[0].counts, each[0].offer or ())))
        return self._numbers.setdefault(fork, len(self._numbers))

    def _branches(self, steps: tuple[Step, ...], throws: Throws) -> dict[_End, float]:
        """Takes the throws through the steps. Those that meet a choice that would gain anything stop there."""
        branches: dict[_End, float] = defaultdict(float)
        for done, step in enumerate(steps, 1):
            if not step.choice:
                throws = self._thrown(self._after(step, throws), _exploding(step))
                continue
            self._spend(len(throws))
            for throw in list(throws):
                if (gained := gain(step, throw, self._sides)) > 0:
                    offer = self._offer(step, step.choice, gained, steps[done:], throw)
                    branches[_End(throw.damage, offer=offer)] += throws.pop(throw)
        for throw, chance in throws.items():
            counts = dict(throw.counts)
            branches[_End(throw.damage, tuple(counts[each.pattern] for each in self._plan.watchers))] += chance
        return branches

    def _offer(self, step: Step, choice: Choice, gained: int, later: tuple[Step, ...], throw: Throw) -> _Offer:
        """Once it is taken, the later steps of its option are sure, and the rest of its rule is not offered."""
        chosen, after = _settled(later, choice, choice.option), self._after(step, {throw: 1.0})
        if len(after) == 1:
            taken = self._fork(chosen, next(iter(after)), _exploding(step))
        else:
            taken = self._number(self._branches(chosen, after))
        declined, wasted = self._fork(later, throw), self._fork(_settled(later, choice, 0), throw)
        return _Offer(choice.side, choice.place, gained, taken, declined, wasted)

    def _after(self, step: Step, throws: Throws) -> Throws:
        after: Throws = defaultdict(float)
        for throw, chance in throws.items():
            if step.do == Do.SAVE and throw.damage > _MOST_SAVES:
                raise TooLargeError(MANY_THROWS)
            results = [(self._read(step, throw), 1.0)] if step.do < 0 else list(outcomes(step, throw, self._sides))
            self._spend(len(results))
            for result, share in results:
                after[result] += chance * share
        return after

    def _read(self, step: Step, throw: Throw) -> Throw:
        is_late = step.do == _ADD_UP
        read = ((each, each.count(throw.dice)) for each in self._patterns if each.is_read_late == is_late)
        counts = (*throw.counts, *read)
        if is_late:
            return Throw(counts=counts, damage=sum(die.worth for die in throw.dice))
        return throw._replace(counts=counts)

    def _thrown(self, throws: Throws, exploding: frozenset[int]) -> Throws:
        """Throws the missing dice one by one, the emptiest table first, so that equal throws meet early."""
        done: Throws = defaultdict(float)
        by_size: dict[int, Throws] = defaultdict(lambda: defaultdict(float))
        for throw, chance in throws.items():
            (by_size[len(throw.dice)] if throw.missing else done)[throw] += chance
        while by_size:
            size = min(by_size)
            self._spend(len(by_size[size]) * len(self._chances))
            for (dice, missing, counts, _), chance in by_size.pop(size).items():
                for die, share in self._chances:
                    left = missing - 1 + (die.face in exploding and size + missing < MAX_DICE)
                    throw = Throw(tuple(sorted((*dice, die))), left, counts)
                    (by_size[size + 1] if left else done)[throw] += chance * share
        return done

    def _spend(self, effort: int) -> None:
        self.effort += effort
        if self.effort > MOST_EFFORT:
            raise TooLargeError(MANY_THROWS)


@functools.lru_cache(maxsize=512)
def packed_tree(plan: Plan) -> tuple[Array, int]:
    """Its branches, fork by fork with the first throw's first, and the effort that they took."""
    if effort_of(plan) > MOST_EFFORT:
        raise TooLargeError(MANY_THROWS)
    tree = _Tree(plan)
    sizes = [len(fork) for fork in tree.forks]
    starts = [sum(sizes) - end for end in itertools.accumulate(sizes)]
    rows, twins = [], dict[_End, int]()
    for start, fork in zip(reversed(starts), reversed(tree.forks), strict=True):
        for here, (branch, chance) in enumerate(fork, start):
            counts = np.zeros((2, KIT_SIZE), np.uint8)
            for watcher, count in zip(plan.watchers, branch.counts, strict=False):
                counts[watcher.side, watcher.place] = count
            side, place, gained, *forks = branch.offer or _Offer(0, 0, 0, 0, 0, 0)
            leads = [starts[each] - here for each in forks]
            figures = chance, len(fork), twins.setdefault(branch, here) - here, 0.0, branch.damage
            rows.append((*figures, side, place, gained, *leads, any(branch.counts), counts))
    return np.array(rows, Branch.dtype), tree.effort


def effort_of(plan: Plan) -> int:
    """Roughly, without working it out: the ways for the dice to lie, times the passes over them."""
    kinds = set(_alike_as_one(plan))
    exploding = sum(any(die.face in _exploding(step) for step in plan.steps) for die in kinds)
    lying = math.comb(plan.dice + len(kinds) - 1, plan.dice)
    if exploding:
        others = math.comb(plan.dice + len(kinds) - exploding, plan.dice)
        lying = max(lying, others * math.comb(max(0, MAX_DICE - plan.dice) + exploding, exploding))
    throwing = [step for step in plan.steps if step.do in _THROWING]
    passes = plan.dice * (1 + len(throwing)) + len(plan.steps)
    return lying * passes << sum(bool(step.choice) for step in throwing)


def _exploding(step: Step) -> frozenset[int]:
    return step.faces if step.do == Do.EXPLODE else frozenset()


def _settled(steps: Iterable[Step], choice: Choice, acting: int) -> tuple[Step, ...]:
    """The steps, with only these of the choice's rule, which are no choice any more."""
    settled = []
    for step in steps:
        if not (step.choice and (step.choice.side, step.choice.rule) == (choice.side, choice.rule)):
            settled.append(step)
        elif acting >> step.choice.place & 1:
            settled.append(step._replace(choice=None))
    return tuple(settled)


def _patterns_of(plan: Plan) -> list[Pattern]:
    patterns = *(each.pattern for each in plan.watchers), *(step.on for step in plan.steps if step.on)
    return list(dict.fromkeys(patterns))


def _alike_as_one(plan: Plan) -> Dice:
    """A die by face, where one face stands for its neighbours in rank that nothing tells from it."""
    patterns = _patterns_of(plan)
    compares_dice = any(each.shape not in _OF_SINGLE_DICE for each in patterns)
    if compares_dice or any(step.do == Do.NEAR_MISS_TO_HIT for step in plan.steps):
        return plan.sides

    def marks(die: Die) -> tuple[object, ...]:
        named = [die.face in step.faces for step in plan.steps if step.do not in (Do.SAVE, Do.CANCEL_HITS)]
        return die.worth, named, [each._replace(least=1).count((die,)) for each in patterns]

    groups = [list(group) for _, group in itertools.groupby(sorted(plan.sides), marks)]
    standing_for = {die: group[0] for group in groups for die in group}
    return tuple(standing_for[die] for die in plan.sides)
