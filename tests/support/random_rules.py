"""Abilities and cards drawn at random from all that the model can hold and the parser can give."""

from dataclasses import replace

from islandsim.abilities import (
    COUNTED_ONCE,
    DEEDS,
    MAX_CARD_EFFECTS,
    MULTIPLES,
    NO_KIND,
    ON_ENEMY_ROLL,
    ON_OWN_ROLL,
    Ability,
    Amount,
    CardEffect,
    Chance,
    Condition,
    Do,
    Duration,
    Effect,
    Pattern,
    Played,
    Rule,
    Shape,
    Span,
    When,
)
from islandsim.abilities import Test as Asks
from islandsim.fights.records import ARMAMENT, DAMAGE
from islandsim.fights.scripts import STEPS

STANDING = sorted({*Do} - DEEDS - {Do.STEAL})
MOMENTS = [when for when in When if When.FIGHT_START <= when <= When.ENEMY_DICE]
_WITH_FACES = {Do.DAMAGE, Do.REROLL_FACES, Do.EXPLODE, Do.ENEMY_REROLLS_FACES, Do.CANCEL_HITS, Do.SAVE}
_WITH_FACES |= {Do.TURN_FACES, Do.FACES_MISS}
_TURNED_TO = {Do.TURN_DICE: (4, 6), Do.TURN_ENEMY_DICE: (1, 4)}
_WITH_AMOUNT_OF_DICE = {Do.DEAL, Do.LOSE, Do.HEAL, Do.SURVIVE, Do.POISON, Do.EXTRA_DAMAGE, Do.LESS_DAMAGE}
_NAMES = {Asks.CREW: ["Dawn", "Dusk"], Asks.HAKI: ["", "king", "armament"], Asks.WEAKNESS: ["fear", "greed"]}
_NUMBERS = {
    Asks.ENERGIES_AT_MOST: 6,
    Asks.TOKENS_AT_LEAST: 3,
    Asks.IN_ROUND: 3,
    Asks.FROM_ROUND: 3,
    Asks.EVERY_NTH_ROUND: 2,
}
_ROLLS = {
    Played.AFTER_OWN_ROLL: (ON_OWN_ROLL, Span.OWN_ATTACK),
    Played.AFTER_ENEMY_ROLL: (ON_ENEMY_ROLL, Span.ENEMY_ATTACK),
}


def ability(luck):
    rules = tuple(rule(luck) for _ in range(luck.choice([0, 1, 1, 2])))
    return Ability("", rules, tokens=luck.choice([0, 1, 3]) * any(each.price for each in rules))


def card_effect(luck):
    played = luck.choice(list(Played))
    if played in _ROLLS and luck.random() < 0.6:
        kinds, span = _ROLLS[played]
        effects = [replace(each, lasts=Duration(span)) for each in _some(luck, sorted(kinds.intersection(STEPS)))]
        rules = [Rule((tuple(effects),), When.PLAYED, chance=_chance(luck, 1))]
    else:
        waiting = replace(rule(luck), lasts=_duration(luck))
        rules = luck.choice([[_woken(luck, When.PLAYED)], [waiting], [_woken(luck, When.PLAYED), waiting]])
    effects = [effect for each in rules for effect in each.effects]
    spans = {
        effect.lasts.span for each in rules[:1] for effect in each.effects if effect.lasts and each.when == When.PLAYED
    }
    is_mixed = played in _ROLLS and _ROLLS[played][1] in spans and not _are_steps(rules, *_ROLLS[played])
    waits = {each.lasts for each in rules if each.when in (When.OWN_DICE, When.ENEMY_DICE)}
    is_too_late = played in _ROLLS and Duration(_ROLLS[played][1]) in waits
    if len(effects) > MAX_CARD_EFFECTS or is_mixed or is_too_late:
        return card_effect(luck)
    kind = luck.choice([DAMAGE, ARMAMENT]) if played == Played.BY_KIND else NO_KIND
    return CardEffect(kind, luck.randint(1, 4) * (kind != NO_KIND), played=played, rules=tuple(rules))


def _are_steps(rules, kinds, span):
    effects = list(rules[0].effects)
    return len(rules) == 1 and all(e.do in kinds and e.do in STEPS and e.lasts == Duration(span) for e in effects)


def rule(luck):
    return _woken(luck, luck.choice(MOMENTS)) if luck.random() < 0.5 else _standing(luck)


def _standing(luck):
    if luck.random() < 0.5:
        return Rule((_some(luck, STANDING),), conditions=_conditions(luck))
    kinds = [sorted(ON_OWN_ROLL)] * 5 + [sorted(ON_ENEMY_ROLL)] * 5 + [[Do.STRIKE_FIRST]]
    options = tuple(_some(luck, luck.choice(kinds)) for _ in range(luck.choice([1, 1, 2])))
    terms = {"per_fight": 1, **_terms(luck), **({"per_round": 1} if len(options) > 1 else {})}
    terms["per_fight"] *= luck.random() < 0.5 or not (terms.get("per_round") or terms.get("price"))
    return Rule(options, conditions=_conditions(luck), chance=_chance(luck, 1), **terms)


def _woken(luck, when):
    deeds = sorted(DEEDS - {Do.SURVIVE, Do.ATTACK_AGAIN})
    if when in (When.HIT, When.MISS, When.OWN_DICE, When.TURN_END):
        deeds.append(Do.ATTACK_AGAIN)
    if when == When.KNOCKED_OUT:
        deeds += [Do.SURVIVE] * 4
    kinds = deeds if when == When.KNOCKED_OUT or luck.random() < 0.5 else STANDING + deeds
    options = tuple(
        tuple(each if each.do in DEEDS else replace(each, lasts=_duration(luck)) for each in _some(luck, kinds))
        for _ in range(luck.choice([1, 1, 1, 2]))
    )
    on = _pattern(luck) if when in (When.OWN_DICE, When.ENEMY_DICE) else None
    chance = _chance(luck, 3 if kinds is deeds else 1)
    return Rule(options, when, on, _conditions(luck), chance=chance, **_terms(luck))


def _terms(luck):
    return luck.choice([{}, {}, {}, {"per_fight": 1}, {"per_fight": 2}, {"per_round": 1}, {"price": 1}])


def _some(luck, kinds):
    return tuple(_effect(luck, luck.choice(kinds)) for _ in range(luck.choice([1, 1, 2])))


def _effect(luck, do):
    amount = Amount(luck.randint(1, 6 if do in (Do.TURN_FACES, Do.IGNORE_FROM) else 2))
    if do in _WITH_AMOUNT_OF_DICE and luck.random() < 0.25:
        amount = luck.choice([Amount(0, 1, 3), Amount(0, 1, 6), Amount(1, 2, 3)])
    faces = _faces(luck) if do in _WITH_FACES else (luck.randint(*_TURNED_TO[do]),) if do in _TURNED_TO else ()
    on = _pattern(luck) if do == Do.EXTRA_DAMAGE and luck.random() < 0.7 else None
    if do in MULTIPLES and (pattern := _pattern(luck)).shape in COUNTED_ONCE:
        on = pattern
    return Effect(do, amount, faces, on, conditions=_conditions(luck, 0.1))


def _faces(luck):
    return tuple(sorted(luck.sample(range(1, 7), luck.randint(1, 2))))


def _pattern(luck):
    shape = luck.choice(list(Shape))
    size = luck.randint(2, 3) if shape in COUNTED_ONCE - {Shape.ALL_HIT} else 0
    return Pattern(shape, size, _faces(luck) if shape in (Shape.FACES, Shape.SOME) else ())


def _conditions(luck, share=0.35):
    if luck.random() > share:
        return ()
    test = luck.choice(list(Asks))
    number, name = luck.randint(1, _NUMBERS[test]) if test in _NUMBERS else 0, luck.choice(_NAMES.get(test, [""]))
    number += test in (Asks.FROM_ROUND, Asks.EVERY_NTH_ROUND)  # every round is from the first
    of_enemy = luck.random() < 0.5 and test not in (Asks.IN_ROUND, Asks.FROM_ROUND, Asks.EVERY_NTH_ROUND)
    return (Condition(test, of_enemy, number, name, negated=luck.random() < 0.25),)


def _chance(luck, most_tries):
    chances = [Chance((4, 5, 6), tries=luck.randint(1, most_tries)), Chance(tuple(range(6, 13)), dice=2)]
    return luck.choice(chances) if luck.random() < 0.2 else None


def _duration(luck):
    span = luck.choice(list(Span))
    return Duration(span, luck.randint(1, 2) * (span == Span.ROUNDS))
