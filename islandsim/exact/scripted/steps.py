"""What each effect does to a roll that has been thrown, and what its owner can expect to gain by it."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from islandsim.abilities import ON_OWN_ROLL, Do, Shape
from islandsim.fights.records import FACES, MAX_DICE


class Die(NamedTuple):
    """Dice are ranked as these sort."""

    worth: int
    face: int  # as thrown, from 1
    raised: int  # after adding and subtracting


Dice = tuple[Die, ...]  # the poorest first


class Pattern(NamedTuple):
    shape: int
    least: int
    faces: frozenset[int]
    is_read_late: bool  # from the dice that are left to count, and not from those that were thrown

    def count(self, dice: Dice) -> int:
        faces = [die.raised if self.is_read_late else die.face for die in dice]
        matching = sum(face in self.faces for face in faces)
        match self.shape:
            case Shape.FACES:
                return matching
            case Shape.HITS:
                return sum(die.worth > 0 for die in dice)
            case Shape.MISSES:
                return sum(die.worth == 0 for die in dice)
            case Shape.SOME_HITS:
                return int(sum(die.worth > 0 for die in dice) >= self.least)
            case Shape.ALL_HIT:
                return int(bool(dice) and all(die.worth for die in dice))
            case Shape.PAIRS:
                return sum(alike // 2 for alike in Counter(faces).values())
            case Shape.TOTAL:
                return int(sum(faces) >= self.least)
            case Shape.ALIKE:
                return int(max(Counter(faces).values()) >= self.least)
            case Shape.RUN:
                return int(any(set(range(face, face + self.least)) <= set(faces) for face in faces))
        return int(matching >= self.least)


class Choice(NamedTuple):
    """Where an effect lies that its owner may or may not use. The sets are of places in the kit."""

    side: int
    place: int
    rule: int
    option: int


class Step(NamedTuple):
    do: int
    order: int = 0  # 0 for one that acts before the dice are thrown
    amount: int = 0  # and so many dice, with so many sides
    dice: int = 0
    sides: int = FACES
    faces: frozenset[int] = frozenset()
    on: Pattern | None = None
    choice: Choice | None = None


class Throw(NamedTuple):
    """A roll on its way. Once the dice are added up, only the damage and the counts are left."""

    dice: Dice = ()
    missing: int = 0  # still to be thrown
    counts: tuple[tuple[Pattern, int], ...] = ()
    damage: int = 0


# Steps that move dice. Each gives the dice that then lie, and how many more are thrown. `sides` is a die by face.
Moved = tuple[Dice, int]


def _worth(dice: Dice) -> int:
    return sum(die.worth for die in dice)


def _lead(dice: Dice, sides: Dice) -> int:
    """In sixths, over as many fresh dice."""
    return FACES * _worth(dice) - len(dice) * _worth(sides)


def _again(dice: Dice, is_taken: Callable[[Die], bool]) -> Moved:
    kept = tuple(itertools.filterfalse(is_taken, dice))
    return kept, len(dice) - len(kept)


def _reroll_poorest(step: Step, dice: Dice, sides: Dice) -> Moved:
    count = min(step.amount, sum(_lead((die,), sides) < 0 for die in dice))
    return dice[count:], count


def _reroll_some_misses(step: Step, dice: Dice, sides: Dice) -> Moved:
    count = min(step.amount, sum(not die.worth for die in dice))
    return dice[count:], count


def _reroll_best(step: Step, dice: Dice, sides: Dice) -> Moved:
    count = min(step.amount, sum(_lead((die,), sides) > 0 for die in dice))
    return dice[: len(dice) - count], count


def _reroll_faces(step: Step, dice: Dice, sides: Dice) -> Moved:
    return _again(dice, lambda die: die.face in step.faces)


def _explode(step: Step, dice: Dice, sides: Dice) -> Moved:
    return dice, min(sum(die.face in step.faces for die in dice), max(0, MAX_DICE - len(dice)))


def _turned(dice: Dice, turns: list[tuple[Die, Die]], most: int) -> Moved:
    """Each turn is a die and what it could become."""
    pool = list(dice)
    for old, new in turns[:most]:
        pool[pool.index(old)] = new
    return tuple(sorted(pool)), 0


def _turn_dice(step: Step, dice: Dice, sides: Dice) -> Moved:
    new = sides[min(step.faces) - 1]
    return _turned(dice, [(die, new) for die in dice if die.worth < new.worth], step.amount)


def _turn_enemy_dice(step: Step, dice: Dice, sides: Dice) -> Moved:
    new = sides[min(step.faces) - 1]
    return _turned(dice, [(die, new) for die in reversed(dice) if die.worth > new.worth], step.amount)


def _turn_faces(step: Step, dice: Dice, sides: Dice) -> Moved:
    return _turned(dice, [(die, sides[step.amount - 1]) for die in dice if die.face in step.faces], len(dice))


def _near_miss_to_hit(step: Step, dice: Dice, sides: Dice) -> Moved:
    turns = [(die, sides[die.face]) for die in reversed(dice) if not die.worth and die.face < FACES]
    return _turned(dice, [(old, new) for old, new in turns if new.worth], step.amount)


def _miss_to_hit(step: Step, dice: Dice, sides: Dice) -> Moved:
    poorest_hit = sorted(die for die in sides if die.worth)[:1]
    return _turned(dice, [(die, new) for die in reversed(dice) if not die.worth for new in poorest_hit], step.amount)


_ON_DICE: dict[int, Callable[[Step, Dice, Dice], Moved]] = {
    Do.REROLL_ALL: lambda _, dice, sides: ((), len(dice)) if _lead(dice, sides) < 0 else (dice, 0),
    Do.REROLL_FACES: _reroll_faces,
    Do.REROLL_MISSES: lambda _, dice, __: _again(dice, lambda die: not die.worth),
    Do.REROLL_SOME_MISSES: _reroll_some_misses,
    Do.REROLL: _reroll_poorest,
    Do.ENEMY_REROLLS_ALL: lambda _, dice, sides: ((), len(dice)) if _lead(dice, sides) > 0 else (dice, 0),
    Do.ENEMY_REROLLS_FACES: _reroll_faces,
    Do.ENEMY_REROLLS_HITS: lambda _, dice, __: _again(dice, lambda die: die.worth > 0),
    Do.ENEMY_REROLLS: _reroll_best,
    Do.EXPLODE: _explode,
    Do.TURN_FACES: _turn_faces,
    Do.TURN_DICE: _turn_dice,
    Do.TURN_ENEMY_DICE: _turn_enemy_dice,
    Do.NEAR_MISS_TO_HIT: _near_miss_to_hit,
    Do.MISS_TO_HIT: _miss_to_hit,
    Do.DODGE: lambda step, dice, _: (dice[: max(0, len(dice) - step.amount)], 0),
}

# Steps that change the damage, given it and their amount.
_ON_DAMAGE: dict[int, Callable[[int, int], int]] = {
    Do.EXTRA_DAMAGE: lambda damage, amount: damage + amount,
    Do.DOUBLE_DAMAGE: lambda damage, times: 2 * damage if times else damage,
    Do.TRIPLE_DAMAGE: lambda damage, times: 3 * damage if times else damage,
    Do.NO_DAMAGE: lambda *_: 0,
    Do.LESS_DAMAGE: lambda damage, amount: max(0, damage - amount),
    Do.HALF_DAMAGE: lambda damage, _: math.ceil(damage / 2),
    Do.HALF_ROUNDED_DOWN: lambda damage, _: damage // 2,
    Do.DAMAGE_CAP: min,
    Do.IGNORE_FROM: lambda damage, amount: damage if damage < amount else 0,
    Do.IGNORE_UP_TO: lambda damage, amount: damage if damage > amount else 0,
}


def outcomes(step: Step, throw: Throw, sides: Dice) -> Iterator[tuple[Throw, float]]:
    """What the step may leave, each with its chance."""
    if step.do in _ON_DICE:
        yield Throw(*_ON_DICE[step.do](step, throw.dice, sides), throw.counts), 1.0
    elif step.do in _ON_DAMAGE:
        times = _times(step, throw)
        for total, chance in _totals((0, *[1] * step.sides), times * step.dice):
            yield throw._replace(damage=_ON_DAMAGE[step.do](throw.damage, times * step.amount + total)), chance
    elif step.do == Do.SAVE:
        for damage, chance in _unsaved(step, throw.damage):
            yield throw._replace(damage=damage), chance
    else:
        yield from _cancel_hits(step, throw)


def gain(step: Step, throw: Throw, sides: Dice) -> int:
    """In sixths of an energy, as a player reckons it."""
    if step.do in _ON_DICE:
        dice, missing = _ON_DICE[step.do](step, throw.dice, sides)
        change = FACES * (_worth(dice) - _worth(throw.dice)) + missing * _worth(sides)
    elif step.do in _ON_DAMAGE:
        amount = _times(step, throw) * (step.amount + step.dice * (step.sides + 1) // 2)
        change = FACES * (_ON_DAMAGE[step.do](throw.damage, amount) - throw.damage)
    else:
        change = -len(step.faces) * (throw.damage + _worth(throw.dice))
    return change if step.do in ON_OWN_ROLL else -change


def _times(step: Step, throw: Throw) -> int:
    return dict(throw.counts)[step.on] if step.on else int(throw.damage > 0)


def _cancel_hits(step: Step, throw: Throw) -> Iterator[tuple[Throw, float]]:
    fates = [
        [((die,) * left, chance) for left, chance in (_unsaved(step, count) if die.worth else [(count, 1.0)])]
        for die, count in Counter(throw.dice).items()
    ]
    for fate in itertools.product(*fates):
        yield throw._replace(dice=sum((dice for dice, _ in fate), ())), math.prod(chance for _, chance in fate)


def _unsaved(step: Step, tries: int) -> list[tuple[int, float]]:
    return _totals((len(step.faces), FACES - len(step.faces)), tries)


@functools.lru_cache(maxsize=1024)
def _totals(faces_by_number: tuple[int, ...], dice: int) -> list[tuple[int, float]]:
    """Each total that so many such dice can show, with its chance."""
    chances = np.polynomial.polynomial.polypow(np.divide(faces_by_number, sum(faces_by_number)), dice)
    return [(total, chance) for total, chance in enumerate(chances.tolist()) if chance]
