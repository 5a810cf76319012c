"""How many different memories a script can leave, counted before any solving."""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from islandsim.abilities import MAX_TOKENS, Do, Span, When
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
    for _, group in itertools.groupby(unpacked(effects), lambda effect: effect.rule):
        rule = list(group)
        options = itertools.groupby(rule, lambda effect: effect.option)
        traces = math.prod(max(map(_ways_of, option)) for _, option in options)
        waits = 1 + max(rule[0].wait_rounds, rule[0].wait_span != 0)
        ways *= max(traces, 1 + int(rule[0].per_fight)) * int(waits)
        gained += sum(times_of(effect) * int(effect.amount) for effect in rule if effect.do == Do.GAIN_TOKENS)
    return ways * (1 + min(tokens + gained, MAX_TOKENS))


def _ways_of(effect: Any) -> int:
    amounts = 1 + int(effect.dice) * (int(effect.sides) - 1)
    if effect.span == Span.ROUNDS:
        return 1 + int(effect.rounds) * amounts
    if effect.do == Do.POISON or piles_up(effect):
        return 1 + times_of(effect) * amounts
    if effect.do in (Do.ENEMY_SKIPS, Do.SKIP):
        return MOST_ATTACKS_OWED + 1 if effect.amount * times_of(effect) > _TIMES else 1 + int(effect.amount)
    return 1 + amounts if effect.span and effect.when < When.OWN_ROLL_STARTS else 1


def piles_up(effect: Any) -> bool:
    return bool(effect.span == Span.FIGHT and PILES_UP >> int(effect.do) & 1)


def times_of(effect: Any) -> int:
    times = effect.per_fight or effect.wait_rounds or (1 if effect.when in _ONCE else _TIMES)
    return int(times) * max(1, int(effect.tries))


def unpacked(effects: bytes) -> Iterator[Any]:
    return iter(np.frombuffer(effects, Effect.dtype))
