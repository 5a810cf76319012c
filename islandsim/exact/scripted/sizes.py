"""How large a fight can be, from its scripts alone, so that one that is too large is refused before any solving.

These count what may be reached, and fights reach only a part. So the solving has limits of its own, in `duel.py`.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from islandsim.abilities import MAX_TOKENS, ON_ENEMY_ROLL, ON_OWN_ROLL, Do, Span, When
from islandsim.exact.scripted.plans import Watcher, plan_of, read
from islandsim.exact.scripted.roll_tree import effort_of
from islandsim.exact.scripted.steps import Choice
from islandsim.fights.scripts import MOST_ATTACKS_OWED, PILES_UP, Effect

_TIMES = 8  # that a rule without a limit is taken to act
_ONCE = (When.FIGHT_START, When.PLAYED)


def effects_of(script: Any) -> bytes:
    """Of a form or a card."""
    return np.asarray(script.effects)[: script.length].tobytes()


@functools.lru_cache(maxsize=1024)
def ways_to_stand(effects: bytes, tokens: int = 0) -> int:
    """How many different memories these effects can leave between two rounds. Those of one rule change together."""
    ways, gained = 1, 0
    for _, group in itertools.groupby(_unpacked(effects), lambda effect: effect.rule):
        rule = list(group)
        options = itertools.groupby(rule, lambda effect: effect.option)
        traces = math.prod(max(map(_ways_of, option)) for _, option in options)
        waits = 1 + max(rule[0].wait_rounds, rule[0].wait_span != 0)
        ways *= max(traces, 1 + int(rule[0].per_fight)) * int(waits)
        gained += sum(_times(effect) * int(effect.amount) for effect in rule if effect.do == Do.GAIN_TOKENS)
    return ways * (1 + min(tokens + gained, MAX_TOKENS))


def _ways_of(effect: Any) -> int:
    amounts = 1 + int(effect.dice) * (int(effect.sides) - 1)
    if effect.span == Span.ROUNDS:
        return 1 + int(effect.rounds) * amounts
    if effect.do == Do.POISON or _piles_up(effect):
        return 1 + _times(effect) * amounts
    if effect.do in (Do.ENEMY_SKIPS, Do.SKIP):
        return MOST_ATTACKS_OWED + 1 if effect.amount * _times(effect) > _TIMES else 1 + int(effect.amount)
    return 1 + amounts if effect.span and effect.when < When.OWN_ROLL_STARTS else 1


def _piles_up(effect: Any) -> bool:
    return bool(effect.span == Span.FIGHT and PILES_UP >> int(effect.do) & 1)


def _times(effect: Any) -> int:
    times = effect.per_fight or effect.wait_rounds or (1 if effect.when in _ONCE else _TIMES)
    return int(times) * max(1, int(effect.tries))


@functools.lru_cache(maxsize=1024)
def effort_of_rolls(attack: int, defence: int, boost_dice: int, own: bytes, enemys: bytes) -> int:
    """Of the widest roll that the abilities allow, once for each strength that may pile up on it."""
    steps, watchers, strengths = [], [], 1
    for side, (effects, kinds) in enumerate(((own, ON_OWN_ROLL), (enemys, ON_ENEMY_ROLL))):
        for place, effect in enumerate(_unpacked(effects)):
            step, rule, option, woken_by = read(effect.tobytes())
            if effect.when == (When.OWN_DICE, When.ENEMY_DICE)[side]:
                watchers.append(Watcher(side, place, woken_by))
            if step.do not in kinds or step.do in (Do.FEWER_DICE, Do.ENEMY_LOSES_DICE):
                continue
            if _piles_up(effect):
                step, strengths = step._replace(amount=step.amount * _times(effect)), strengths + _times(effect) // 2
            is_offered = effect.is_choice and effect.when == When.ALWAYS
            steps.append(step._replace(choice=Choice(side, place, rule, option)) if is_offered else step)
    return strengths * effort_of(plan_of(attack, defence, (boost_dice, 0), steps, watchers))


def _unpacked(effects: bytes) -> Iterator[Any]:
    return iter(np.frombuffer(effects, Effect.dtype))
