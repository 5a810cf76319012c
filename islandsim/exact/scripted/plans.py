"""From the effects that bear on a roll to its plan: the dice, what each face is worth, and the steps in order."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from islandsim.abilities import OF_HITS, Do, Shape
from islandsim.exact.scripted.agenda import Roll
from islandsim.exact.scripted.steps import Choice, Dice, Die, Pattern, Step
from islandsim.fights.match import Match
from islandsim.fights.records import FACES, MAX_DICE
from islandsim.fights.scripts import ONE_STEP, Effect
from simcore.jit.records import Array


class Watcher(NamedTuple):
    """A rule that dice wake."""

    side: int
    place: int
    pattern: Pattern


class Plan(NamedTuple):
    dice: int
    sides: Dice  # by face
    steps: tuple[Step, ...]
    watchers: tuple[Watcher, ...]


def plan_of(
    attack: int, defence: int, boost: tuple[int, int], steps: Sequence[Step], watchers: Iterable[Watcher]
) -> Plan:
    """`boost` is the dice and the pips that cards add."""
    total = Counter[int]()
    for step in steps:
        total[step.do] += step.amount
    dice = attack + total[Do.MORE_DICE] - total[Do.FEWER_DICE] - total[Do.ENEMY_LOSES_DICE]
    pips = boost[1] + total[Do.ADD_TO_DICE] - total[Do.SUBTRACT_FROM_DICE]
    defence += total[Do.GAIN_DEFENCE] - total[Do.LOSE_DEFENCE] - total[Do.ENEMY_LOSES_DEFENCE]

    def die(face: int) -> Die:
        raised = min(max(face + pips, 1), FACES)
        if any(step.do == Do.FACES_MISS and raised in step.faces for step in steps):
            return Die(0, face, raised)
        damage = max((step.amount for step in steps if step.do == Do.DAMAGE and raised in step.faces), default=0)
        return Die(max(0, (damage or int(raised >= defence)) - total[Do.WEAKER_DICE]), face, raised)

    after_the_throw = sorted((step for step in steps if step.order), key=lambda step: (step.order, bool(step.choice)))
    sides = tuple(die(face) for face in range(1, FACES + 1))
    return Plan(max(1, min(dice, MAX_DICE) + boost[0]), sides, _merged(after_the_throw), tuple(watchers))


def plan_on_table(match: Match, roll: Roll) -> Plan:
    """Fields are reached through arrays, since a record's own attributes are many times slower."""
    table, roller = match.effects, int(roll.side)
    kits: Array = np.asarray(table.kits)
    memories: Array = np.asarray(table.memories)
    steps, watchers = [], []
    for side, (sure, offered, watching) in enumerate(zip(roll.sure, roll.offered, roll.watching, strict=True)):
        effects, running = kits["effects"][side], memories["running"][side]
        for place in _places(sure | offered):
            step, rule, option, _ = read(effects[place : place + 1].tobytes())
            if running >> place & 1:
                step = step._replace(amount=int(memories["traces"]["strength"][side, place]), dice=0)
            steps.append(step._replace(choice=Choice(side, place, rule, option)) if offered >> place & 1 else step)
        watchers += [Watcher(side, at, read(effects[at : at + 1].tobytes()).woken_by) for at in _places(watching)]
    boost = int(roll.more_dice), int(roll.pips)
    return plan_of(int(kits["attack"][roller]), int(kits["defence"][1 - roller]), boost, steps, watchers)


class Read(NamedTuple):
    step: Step
    rule: int
    option: int
    woken_by: Pattern


@functools.lru_cache(maxsize=4096)
def read(packed: bytes) -> Read:
    """What one effect means to a roll."""
    effect = np.frombuffer(packed, Effect.dtype)[0]
    on = _pattern(effect.on, is_raised=effect.on.kind == Shape.FACES) if effect.on.kind else None
    amount = int(effect.amount), int(effect.dice), int(effect.sides)
    step = Step(int(effect.do), int(effect.step), *amount, _faces(effect.faces), on)
    return Read(step, int(effect.rule), int(effect.option), _pattern(effect.woken_by, is_raised=False))


def _places(effects: int) -> Iterator[int]:
    return (place for place, digit in enumerate(reversed(bin(effects))) if digit == "1")


def _merged(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Two rerolls of one die are one reroll of two."""
    merged: dict[object, Step] = {}
    for number, step in enumerate(steps):
        key = (step.do,) if ONE_STEP >> step.do & 1 and not (step.choice or step.dice) else number
        merged[key] = step._replace(amount=step.amount + merged[key].amount) if key in merged else step
    return tuple(merged.values())


def _pattern(packed: Any, is_raised: bool) -> Pattern:
    is_read_late = is_raised or packed.kind in OF_HITS
    return Pattern(int(packed.kind), int(packed.least), _faces(packed.faces), bool(is_read_late))


def _faces(bits: int) -> frozenset[int]:
    return frozenset(face for face in range(1, FACES + 1) if bits >> face - 1 & 1)
