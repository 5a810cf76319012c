"""The lines of a taped fight that tell what a script did."""

from collections.abc import Sequence
from typing import Any

from islandsim.abilities import Do, Span
from islandsim.fights import events
from simcore.jit.tape import Event
from simcore.words import counted

EVENTS = (events.SPENDS, events.TRIES, events.TAKES_STEP, events.ACTS)

_OWN_REROLL = "{me} rerolls {dice} and gets {faces}. The roll is now worth {total}."
_FORCED_REROLL = "{me} has {dice} rerolled, giving {faces}. The roll is now worth {total}."
_STEPS = {
    **dict.fromkeys((Do.REROLL_FACES, Do.REROLL_MISSES, Do.REROLL), _OWN_REROLL),
    **dict.fromkeys((Do.ENEMY_REROLLS_FACES, Do.ENEMY_REROLLS), _FORCED_REROLL),
    **dict.fromkeys((Do.TURN_DICE, Do.NEAR_MISS_TO_HIT, Do.MISS_TO_HIT), "{me} turns {dice}, which makes {total}."),
    Do.REROLL_ALL: "{me} rerolls every die: {faces}, worth {total}.",
    Do.ENEMY_REROLLS_ALL: "{me} has every die rerolled: {faces}, worth {total}.",
    Do.EXPLODE: "{me}'s dice explode, adding {faces}. The roll is now worth {total}.",
    Do.DODGE: "{me} dodges {dice}, which leaves {total}.",
    Do.CANCEL_HITS: "{me} rolls {faces} against the hits, which leaves {total}.",
    Do.SAVE: "{me} rolls {faces} to save, which leaves {total}.",
    Do.EXTRA_DAMAGE: "{me} {rolls}adds {amount} damage, which makes {total}.",
    Do.DOUBLE_DAMAGE: "{me} doubles the damage to {total}.",
}
_SOFTENS = "{me} {rolls}takes {amount} less, which leaves {total}."
_DEEDS = {
    Do.DEAL: "{me} {rolls}deals {amount} with {source}.",
    Do.LOSE: "{me} {rolls}loses {amount} by {source}.",
    Do.HEAL: "{me} {rolls}draws on {source}.",
    Do.SURVIVE: "{me} {rolls}is saved by {source}.",
    Do.POISON: "{me} {rolls}poisons {enemy} by {amount} with {source}.",
    Do.ATTACK_AGAIN: "{me} gains another attack by {source}.",
    Do.ENEMY_SKIPS: "{me} costs {enemy} {attacks} with {source}.",
    Do.GAIN_TOKENS: "{me} gains {tokens} by {source}.",
}
_SPANS = {
    Span.OWN_ATTACK: "{me}'s next roll",
    Span.ENEMY_ATTACK: "{enemy}'s next roll",
    Span.ROUNDS: "{rounds}",
    Span.FIGHT: "the rest of the fight",
}


def script_line(event: Event, names: Sequence[str], source: str, faces: str, kit: Any) -> str:
    """`names` are the owner's and the enemy's, and `faces` those of the dice that were thrown for it."""
    words = {"me": names[0], "enemy": names[1], "source": source, "faces": faces, "amount": event.b, "total": event.c}
    words["rolls"] = f"rolls {faces} and " if faces else ""
    if event.what == events.SPENDS:
        if event.a:
            return f"{names[0]} pays {counted(event.a, 'token')} for {source}, and keeps {event.b}."
        return f"{names[0]} uses {source}, with {counted(event.c, 'use')} left." if source.startswith("ability") else ""
    if event.what == events.TRIES:
        result = f"succeeds {counted(event.b, 'time')}" if event.a > 1 else "succeeds" if event.b else "fails"
        return f"{names[0]} rolls {faces} for {source}, and {result}."
    if event.what == events.TAKES_STEP:
        is_told = event.b or faces
        return (
            _STEPS.get(Do(event.a), _SOFTENS).format(dice=counted(event.b, "die", "dice"), **words) if is_told else ""
        )
    effect = kit.effects[event.c]
    if effect.span:
        span = _SPANS[Span(effect.span)].format(rounds=counted(int(effect.rounds), "round"), **words)
        return f"{names[0]} {words['rolls']}starts an effect of {source}, for {span}."
    return _DEEDS[Do(event.a)].format(attacks=counted(event.b, "attack"), tokens=counted(event.b, "token"), **words)
