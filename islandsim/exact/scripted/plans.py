"""From the effects that bear on a roll to its plan: the dice, what each face is worth, and the steps in order."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from islandsim.abilities import Do, Shape
from islandsim.exact.scripted.agenda import Walk
from islandsim.exact.scripted.steps import Choice, Dice, Die, Pattern, Step
from islandsim.fights.match import Match
from islandsim.fights.records import FACES, MAX_DICE
from islandsim.fights.scripts import KIT_SIZE, ONE_STEP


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


def plan_of(match: Match, walk: Walk) -> Plan:
    """Of the roll for which the walk has stopped."""
    roll = walk.roll
    form, enemy = (match.pairing.fighters[side].forms[match.sides[side].form] for side in (roll.side, 1 - roll.side))
    ranked = sorted(_in_force(match, walk), key=lambda each: (each[0], each[1].choice is not None))
    steps = [step for _, step in ranked]
    total = Counter[int]()
    for step in steps:
        total[step.do] += step.amount
    dice = int(form.attack) + total[Do.MORE_DICE] - total[Do.FEWER_DICE] - total[Do.ENEMY_LOSES_DICE]
    pips = int(roll.pips) + total[Do.ADD_TO_DICE] - total[Do.SUBTRACT_FROM_DICE]
    defence = int(enemy.defence) + total[Do.GAIN_DEFENCE] - total[Do.LOSE_DEFENCE] - total[Do.ENEMY_LOSES_DEFENCE]

    def die(face: int) -> Die:
        raised = min(max(face + pips, 1), FACES)
        damage = max((step.amount for step in steps if step.do == Do.DAMAGE and raised in step.faces), default=0)
        return Die(max(0, (damage or int(raised >= defence)) - total[Do.WEAKER_DICE]), face, raised)

    return Plan(
        max(1, min(dice, MAX_DICE) + int(roll.more_dice)),
        tuple(die(face) for face in range(1, FACES + 1)),
        _merged([step for order, step in ranked if order]),
        tuple(
            Watcher(side, place, _pattern(effect.woken_by, late=(Shape.HITS,)))
            for side, place, effect in _effects(match, roll.watching)
        ),
    )


def _in_force(match: Match, walk: Walk) -> Iterator[tuple[int, Step]]:
    """Each with its place in the order of steps, which is 0 for one that acts before the dice are thrown."""
    for side, place, effect in _effects(match, walk.roll.sure | walk.roll.offered):
        memory = match.effects.memories[side]
        amount = (memory.traces[place].strength, 0) if memory.running >> place & 1 else (effect.amount, effect.dice)
        on = _pattern(effect.on, late=(Shape.HITS, Shape.FACES)) if effect.on.kind else None
        choice = (
            Choice(side, place, int(effect.rule), int(effect.option)) if walk.roll.offered[side] >> place & 1 else None
        )
        step = Step(int(effect.do), int(amount[0]), int(amount[1]), int(effect.sides), _faces(effect.faces), on, choice)
        yield int(effect.step), step


def _effects(match: Match, sets: Any) -> Iterator[tuple[int, int, Any]]:
    """Those of a set for each side, with their side and place."""
    for side, effects in enumerate(sets.tolist()):
        for place in range(KIT_SIZE):
            if effects >> place & 1:
                yield side, place, match.effects.kits[side].effects[place]


def _merged(steps: list[Step]) -> tuple[Step, ...]:
    """Two rerolls of one die are one reroll of two."""
    merged: dict[object, Step] = {}
    for number, step in enumerate(steps):
        if ONE_STEP >> step.do & 1 and not (step.choice or step.dice):
            merged[Do(step.do).name] = Step(step.do, step.amount + merged.get(Do(step.do).name, Step(step.do)).amount)
        else:
            merged[number] = step
    return tuple(merged.values())


def _pattern(packed: Any, late: tuple[Shape, ...]) -> Pattern:
    return Pattern(int(packed.kind), int(packed.least), _faces(packed.faces), int(packed.kind) in late)


def _faces(bits: int) -> frozenset[int]:
    return frozenset(face for face in range(1, FACES + 1) if bits >> face - 1 & 1)
