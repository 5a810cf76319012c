"""From the rules of an ability or a card to the script that the kernel and the solver read.

A choice that must be made before the dice are thrown gets a moment here, and so needs no code of its own in a fight.
"""

import functools
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from islandsim.abilities import (
    ON_OWN_ROLL,
    Ability,
    Amount,
    CardEffect,
    Condition,
    Do,
    Duration,
    Effect,
    Pattern,
    Played,
    Rule,
    Span,
    Test,
    When,
)
from islandsim.content.cells import HAKI, bits_of, crew_key
from islandsim.content.roster import Form
from islandsim.fights.dice import MOST_DICE
from islandsim.fights.guesses import pack_guess, rough_gain
from islandsim.fights.records import ALL_HAKI, MAX_DAMAGE, SLOTS, WEAKNESSES
from islandsim.fights.scripts import (
    ATTACKS_OWED,
    FIXED_BY_THE_FORMS,
    LASTING,
    ORDER,
    POISON,
    STEPS,
    TIMED,
    CardScript,
    Script,
)

_OF_EVERY_DIE = {Do.REROLL_ANY: Do.REROLL, Do.ENEMY_REROLLS_ANY: Do.ENEMY_REROLLS}
_BETWEEN_ROUNDS = (When.FIGHT_START, When.ROUND_START, When.ROUND_END)
_OFFERED = {
    Played.BY_KIND: When.PLAYED,
    Played.BEFORE_OWN_ROLL: When.OWN_ROLL_STARTS,
    Played.AFTER_OWN_ROLL: When.OWN_DICE,
    Played.BEFORE_ENEMY_ROLL: When.ENEMY_ROLL_STARTS,
    Played.AFTER_ENEMY_ROLL: When.ENEMY_DICE,
    Played.TURN_END: When.TURN_END,
    Played.FIGHT_START: When.FIGHT_START,
    Played.ROUND_START: When.ROUND_START,
}
_THE_ROLL_THAT_LIES = {Played.AFTER_OWN_ROLL: Span.OWN_ATTACK, Played.AFTER_ENEMY_ROLL: Span.ENEMY_ATTACK}
_CUES = {Do.POISON: POISON, Do.STRIKE_FIRST: ORDER}
_CUES |= dict.fromkeys((Do.ATTACK_AGAIN, Do.ENEMY_SKIPS, Do.SKIP), ATTACKS_OWED)


def form_script(form: Form) -> Any:
    return _form_script(form.abilities, _crew_number(form.crew), form.transformation > 0)


@functools.lru_cache(maxsize=1024)
def _form_script(abilities: tuple[Ability, ...], crew: int, is_transformed: bool) -> Script:
    script = Script.new()
    script.is_scripted = not all(ability.is_plain for ability in abilities)
    script.crew, script.is_transformed = crew, is_transformed
    for slot, ability in enumerate(abilities):
        start = script.length
        _append(script, ability.rules)
        for effect in script.effects[start : script.length]:
            effect.slot = slot
        script.tokens[slot] = ability.tokens
    return script


def card_script(card: CardEffect, number: int) -> CardScript:
    script, rules = CardScript.new(), card.rules
    script.offered = _OFFERED[card.played]
    if _changes_lying_dice(card):
        options = tuple(tuple(replace(each, lasts=None) for each in option) for option in rules[0].options)
        script.offered, rules = When.ALWAYS, (replace(rules[0], options=options, when=When.ALWAYS, per_fight=1),)
    _append(script, rules, _OFFERED[card.played])
    for effect in script.effects:
        effect.is_plain, effect.slot = False, SLOTS + number
    return script


def in_script_order(rules: Iterable[Rule]) -> list[Effect]:
    """The effects that have a place in a script."""
    return [effect for rule in rules for effect in rule.effects if effect.do != Do.STEAL]


def rough_worth(card: CardEffect) -> int:
    """In energies, of what a card does beyond its kind, for a player who must judge it at a glance."""
    return min(MAX_DAMAGE, round(sum(rough_gain(effect) for rule in card.rules for effect in rule.effects)))


def _changes_lying_dice(card: CardEffect) -> bool:
    lasts = [effect.lasts for rule in card.rules if rule.when == When.PLAYED for effect in rule.effects]
    return any(each and each.span == _THE_ROLL_THAT_LIES.get(card.played) for each in lasts)


def _append(script: Script | CardScript, rules: Iterable[Rule], played_at: When = When.PLAYED) -> None:
    for rule in rules:
        options = [list(_settled(option)) for option in rule.options]
        whole = _places(script.length, sum(map(len, options)))
        for option in options:
            places, when = _places(script.length, len(option)), _moment(rule, option)
            for effect in option:
                packed = script.effects[script.length]
                packed.rule, packed.option, packed.when = whole, places, when
                _pack_terms(packed, rule)
                pack_guess(packed.guess, rule, effect)
                _pack_effect(packed, replace(effect, lasts=_duration(effect, rule, when, played_at)), rule.conditions)
                packed.cues = _cues(packed)
                script.length += 1


def _places(start: int, count: int) -> int:
    return (1 << count) - 1 << int(start)


def _settled(option: Iterable[Effect]) -> Iterator[Effect]:
    for effect in option:
        if effect.do in _OF_EVERY_DIE:
            yield replace(effect, do=_OF_EVERY_DIE[effect.do], amount=Amount(MOST_DICE))
        elif effect.do != Do.STEAL:
            yield effect


def _is_choice(rule: Rule) -> bool:
    return bool(rule.per_fight or rule.per_round or rule.price or len(rule.options) > 1)


def _moment(rule: Rule, option: Sequence[Effect]) -> When:
    """A choice among steps is made as their turn comes. Any other choice or chance is settled beforehand."""
    if rule.when != When.ALWAYS or not (_is_choice(rule) or rule.chance):
        return rule.when
    if _is_choice(rule) and all(effect.do in STEPS for effect in option):
        return When.ALWAYS
    if option[0].do == Do.STRIKE_FIRST:
        return When.ROUND_START
    return When.OWN_ROLL_STARTS if option[0].do in ON_OWN_ROLL else When.ENEMY_ROLL_STARTS


def _duration(effect: Effect, rule: Rule, when: When, played_at: When) -> Duration | None:
    lasts = effect.lasts
    if effect.do == Do.STRIKE_FIRST and when != When.ALWAYS and not (lasts and lasts.span == Span.FIGHT):
        rounds = max(1, lasts.rounds) if lasts else 1
        is_order_settled = (played_at if when == When.PLAYED else when) not in _BETWEEN_ROUNDS
        return Duration(Span.ROUNDS, rounds + is_order_settled)
    if when != rule.when:
        return Duration(Span.OWN_ATTACK if when == When.OWN_ROLL_STARTS else Span.ENEMY_ATTACK)
    return lasts


def _pack_terms(packed: Any, rule: Rule) -> None:
    packed.is_plain, packed.is_choice = rule.is_plain, _is_choice(rule)
    packed.per_fight, packed.per_round, packed.price = rule.per_fight, rule.per_round, rule.price
    _pack_pattern(packed.woken_by, rule.on)
    if rule.chance:
        packed.tries, packed.chance_dice = rule.chance.tries, rule.chance.dice
        packed.totals = sum(1 << total for total in set(rule.chance.totals))
    if rule.lasts:
        packed.wait_span, packed.wait_rounds = rule.lasts.span, rule.lasts.rounds


def _pack_effect(packed: Any, effect: Effect, shared: Sequence[Condition]) -> None:
    packed.do, packed.faces = effect.do, _face_bits(effect.faces)
    packed.amount, packed.dice, packed.sides = effect.amount.plus, effect.amount.dice, effect.amount.sides
    _pack_pattern(packed.on, effect.on)
    if effect.lasts:
        packed.span, packed.rounds = effect.lasts.span, effect.lasts.rounds
    if effect.do in STEPS:
        packed.step = 2 * STEPS.index(effect.do) + (1 if effect.on else 2)
    packed.condition_count = len(conditions := (*shared, *effect.conditions))
    packed.is_fickle = any(each.test not in FIXED_BY_THE_FORMS for each in conditions)
    for place, each in enumerate(conditions):
        packed.conditions[place] = each.test, each.of_enemy, each.negated, _number(each)


def _cues(packed: Any) -> int:
    is_timed, lasts = packed.per_round or packed.rounds or packed.wait_rounds, packed.span or packed.wait_span
    return _CUES.get(packed.do, 0) | TIMED * bool(is_timed) | LASTING * bool(lasts)


def _pack_pattern(packed: Any, pattern: Pattern | None) -> None:
    if pattern:
        packed.kind, packed.least, packed.faces = pattern.shape, pattern.size, _face_bits(pattern.faces)


def _face_bits(faces: Iterable[int]) -> int:
    return sum(1 << face - 1 for face in set(faces))


def _number(condition: Condition) -> int:
    if condition.test == Test.CREW:
        return _crew_number(condition.name)
    if condition.test == Test.HAKI:
        return bits_of([condition.name], HAKI) if condition.name else ALL_HAKI
    return bits_of([condition.name], WEAKNESSES) if condition.test == Test.WEAKNESS else condition.number


def _crew_number(name: str) -> int:
    return zlib.crc32(crew_key(name).encode()) >> 1
