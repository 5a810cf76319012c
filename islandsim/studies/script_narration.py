"""The lines of a taped fight that tell what a script did."""

from dataclasses import replace
from typing import Any, NamedTuple

from islandsim.abilities import Do, Effect, Rule, Span
from islandsim.content.language.saying import say_ability
from islandsim.fights import events
from simcore.jit.tape import Event
from simcore.words import counted

EVENTS = (events.SPENDS, events.TRIES, events.TAKES_STEP, events.ACTS, events.APPLIES)

_OWN_REROLL = "{me} rerolls {dice} and gets {faces}. The roll is now worth {total}."
_FORCED_REROLL = "{me} has {dice} rerolled, giving {faces}. The roll is now worth {total}."
_STEPS = {
    **dict.fromkeys((Do.REROLL_FACES, Do.REROLL_MISSES, Do.REROLL_SOME_MISSES, Do.REROLL), _OWN_REROLL),
    **dict.fromkeys((Do.ENEMY_REROLLS_FACES, Do.ENEMY_REROLLS_HITS, Do.ENEMY_REROLLS), _FORCED_REROLL),
    **dict.fromkeys((Do.NEAR_MISS_TO_HIT, Do.MISS_TO_HIT), "{me} turns {misses}. The roll is now worth {total}."),
    **dict.fromkeys(
        (Do.TURN_DICE, Do.TURN_FACES, Do.TURN_ENEMY_DICE), "{me} turns {dice}. The roll is now worth {total}."
    ),
    **dict.fromkeys((Do.HALF_DAMAGE, Do.HALF_ROUNDED_DOWN), "{me} halves the damage to {total}."),
    Do.REROLL_ALL: "{me} rerolls every die: {faces}, worth {total}.",
    Do.ENEMY_REROLLS_ALL: "{me} has every die rerolled: {faces}, worth {total}.",
    Do.EXPLODE: "{me}'s dice explode, adding {faces}. The roll is now worth {total}.",
    Do.DODGE: "{me} dodges {dice}, which leaves {total}.",
    Do.CANCEL_HITS: "{me} rolls {faces} against the hits, which leaves {total}.",
    Do.EXTRA_DAMAGE: "{me} {rolls}adds {amount} damage with {source}, which makes {total}.",
    Do.DOUBLE_DAMAGE: "{me} doubles the damage to {total}.",
    Do.TRIPLE_DAMAGE: "{me} triples the damage to {total}.",
    Do.NO_DAMAGE: "{me} takes no damage.",
    Do.LESS_DAMAGE: "{me} {rolls}takes {amount} less, which leaves {total}.",
    Do.IGNORE_FROM: "{me} ignores an attack of {amount}.",
    Do.DAMAGE_CAP: "{me} takes at most {total}.",
    Do.IGNORE_UP_TO: "{me} ignores an attack of only {amount}.",
    Do.SAVE: "{me} rolls {faces} to save, which leaves {total}.",
}
_DEEDS = {
    Do.DEAL: "{me} {rolls}deals {amount} with {source}.",
    Do.LOSE: "{me} {rolls}loses {amount} by {source}.",
    Do.HEAL: "{me} {rolls}heals with {source}",
    Do.SURVIVE: "{me} {rolls}survives by {source}",
    Do.POISON: "{me} {rolls}poisons {enemy} by {amount} with {source}.",
    Do.ATTACK_AGAIN: "{me} gains another attack by {source}.",
    Do.ENEMY_SKIPS: "{me} costs {enemy} {attacks} with {source}.",
    Do.SKIP: "{me} gives up {attacks} for {source}.",
    Do.GAIN_TOKENS: "{me} gains {tokens} by {source}.",
}
_SPANS = {
    Span.OWN_ATTACK: "the next attack",
    Span.ENEMY_ATTACK: "{enemy}'s next attack",
    Span.ROUNDS: "{rounds}",
    Span.FIGHT: "the rest of the fight",
}


class Scene(NamedTuple):
    """What an event does not itself say."""

    me: str  # whose script it is
    enemy: str
    source: str  # the ability or the card
    is_card: bool
    faces: str  # of the dice that were thrown for it


def script_line(event: Event, scene: Scene) -> str:
    """For the use of a rule, its chance, or a step of a roll."""
    me, source = scene.me, scene.source
    if event.what == events.SPENDS:
        if event.a:
            return f"{me} pays {counted(event.a, 'token')} for {source}, and keeps {event.b}."
        return "" if scene.is_card else f"{me} uses {source}, with {counted(event.c, 'use')} left."
    if event.what == events.TRIES:
        result = f"succeeds {counted(event.b, 'time')}" if event.a > 1 else "succeeds" if event.b else "fails"
        return f"{me} rolls {scene.faces} for {source}, and {result}."
    return _STEPS[Do(event.a)].format(total=event.c, **_words(event, scene)) if event.b or scene.faces else ""


def effect_line(event: Event, scene: Scene, effect: Effect, packed: Any) -> str:
    """For an effect that acts or applies. The line of one that gives back energies is left open, for their number."""
    words = _words(event, scene)
    if event.what == events.ACTS and not packed.span:
        return _DEEDS[effect.do].format(**words)
    said = say_ability([Rule(((replace(effect, lasts=None, conditions=()),),))], 0)
    if event.what == events.APPLIES:
        return f'{scene.me} meets the condition for "{said}".'
    span = _SPANS[Span(packed.span)].format(rounds=counted(int(packed.rounds), "round"), **words)
    return f'{scene.me} {words["rolls"]}gets "{said}" for {span}.'


def _words(event: Event, scene: Scene) -> dict[str, object]:
    amount = event.b
    return {
        **scene._asdict(),
        "amount": amount,
        "rolls": f"rolls {scene.faces} and " if scene.faces else "",
        "dice": counted(amount, "die", "dice"),
        "misses": counted(amount, "miss into a hit", "misses into hits"),
        "attacks": counted(amount, "attack"),
        "tokens": counted(amount, "token"),
    }
