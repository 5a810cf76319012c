"""Rules, said back in the grammar's own wording. What is said reads back as the same rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from islandsim.abilities import (
    NO_KIND,
    Amount,
    CardEffect,
    Chance,
    Condition,
    Do,
    Duration,
    Effect,
    Pattern,
    Rule,
    Shape,
    Span,
    Test,
    When,
)
from islandsim.content.language.cards import SIDE_PLAYED_ON
from islandsim.content.language.grammar import qualifiers
from islandsim.content.language.grammar.conditions import STATES
from islandsim.content.language.grammar.effects import CARD_KINDS, EFFECTS, STARTS_WITH
from islandsim.content.language.parser import vocabulary
from islandsim.content.language.spelling import words_of
from islandsim.fights.records import FACES, MAX_ENERGIES

# By test, whether it is of the enemy, and whether it is negated. Any other is made from its `State`.
CONDITIONS = {
    (Test.WOUNDED, False, False): "when wounded",
    (Test.BELOW_HALF, False, False): "when below half energies",
    (Test.ENERGIES_AT_MOST, False, False): "with {} or fewer energies",
    (Test.ENERGIES_AT_MOST, False, True): "with more than {} energies",
    (Test.ENERGIES_AT_MOST, True, True): "when the enemy has more than {} energies",
    (Test.ABOVE_HALF, False, True): "with half energies or fewer",
    (Test.ABOVE_HALF, True, True): "when the enemy has half energies or fewer",
    (Test.CREW, True, False): "against {}",
    (Test.HAKI, True, False): "against {} haki",
    (Test.TRANSFORMED, True, False): "against a transformed enemy",
    (Test.HIGHER_INITIATIVE, True, False): "against higher initiative",
    (Test.HIGHER_INITIATIVE, False, False): "against lower initiative",
    (Test.HIGHER_INITIATIVE, True, True): "unless the enemy has higher initiative",
    (Test.HIGHER_INITIATIVE, False, True): "unless the enemy has lower initiative",
    (Test.FEWER_ENERGIES, False, False): "when you have fewer energies than the enemy",
    (Test.FEWER_ENERGIES, True, False): "when you have more energies than the enemy",
    (Test.FEWER_ENERGIES, False, True): "unless you have fewer energies than the enemy",
    (Test.FEWER_ENERGIES, True, True): "unless you have more energies than the enemy",
    (Test.IN_ROUND, False, False): "in round {}",
    (Test.IN_ROUND, False, True): "except in round {}",
    (Test.FROM_ROUND, False, False): "from round {}",
    (Test.FROM_ROUND, False, True): "before round {}",
    (Test.EVERY_NTH_ROUND, False, False): "every {} rounds",
    (Test.EVERY_NTH_ROUND, False, True): "except every {} rounds",
}


def say_ability(rules: Sequence[Rule], tokens: int) -> str:
    return ". ".join([*([STARTS_WITH.say(tokens)] if tokens else []), *map(_rule, rules)])


def say_card(card: CardEffect) -> str:
    if card.kind == NO_KIND:
        opening = qualifiers.PLAYED[card.played]
    else:
        opening = CARD_KINDS[card.kind].say(*filter(None, (card.weakness, card.amount)))
    return ". ".join([opening, *(_rule(each, SIDE_PLAYED_ON.get(card.played)) for each in card.rules)])


def _rule(rule: Rule, at_hand: Span | None = None) -> str:
    """`at_hand` is the attack on which a card is played."""
    at_hand = at_hand if rule.when == When.PLAYED else None
    options = " or ".join(" and ".join(_effect(each, at_hand) for each in option) for option in rule.options)
    conditions, others = list(map(say_condition, rule.conditions)), list(_opening(rule))
    luck = [
        *([qualifiers.PRICE.say(rule.price)] if rule.price else []),
        *([_chance(rule.chance)] if rule.chance else []),
    ]
    if not (others or luck) and len(list(rule.effects)) == 1:
        return " ".join([options, *conditions])
    return ", ".join([*others, *conditions, *luck, options])


def _opening(rule: Rule) -> Iterator[str]:
    if rule.lasts:
        yield _duration(rule.lasts)
    if rule.per_fight:
        yield qualifiers.PER_FIGHT.say(rule.per_fight).replace("1 times", "once")
    if rule.per_round:
        yield qualifiers.PER_ROUND.say(rule.per_round).replace("1 times", "once")
    if rule.on:
        yield _woken_by(rule.on, rule.when == When.ENEMY_DICE)
    elif rule.when in qualifiers.MOMENTS:
        yield qualifiers.MOMENTS[rule.when].said


def _effect(effect: Effect, at_hand: Span | None) -> str:
    phrase = EFFECTS[effect.do]
    if effect.amount == Amount(MAX_ENERGIES) and effect.do == Do.SURVIVE:
        phrase = replace(phrase, said="survive with full energies")
    amount = [_amount(effect.amount)] if phrase.most > 1 else []
    faces = "/".join(f"{face}s" for face in effect.faces) if "s}" in phrase.said else _faces(effect.faces)
    values = (faces, *amount) if effect.do == Do.TURN_FACES else (*amount, faces)
    words = [phrase.say(*values), *([_pattern(effect.on)] if effect.on else [])]
    if effect.lasts:
        words.append("on this attack" if effect.lasts.span == at_hand else _duration(effect.lasts))
    return " ".join([*words, *map(say_condition, effect.conditions)])


def _amount(amount: Amount) -> str:
    dice = f"{amount.dice if amount.dice > 1 else ''}d{amount.sides}" if amount.dice else ""
    return "+".join(filter(None, (dice, str(amount.plus or ""))))


def _faces(faces: Sequence[int], highest: int = FACES) -> str:
    if len(faces) > 1 and list(faces) == list(range(faces[0], highest + 1)):
        return f"{faces[0]}+"
    return f"{faces[0]} to {faces[-1]}" if highest > FACES and len(faces) > 1 else "/".join(map(str, faces))


def _pattern(on: Pattern) -> str:
    if on.shape == Shape.FACES:
        return f"on {_faces(on.faces)}"
    if on.shape == Shape.ALIKE and on.size <= 3:
        return "on doubles" if on.size == 2 else "on triples"
    return qualifiers.PATTERNS[on.shape].say(on.size, _faces(on.faces)).replace("1 die show", "1 die shows")


def _woken_by(on: Pattern, is_of_enemy: bool) -> str:
    if on.shape == Shape.FACES:
        return (qualifiers.EACH_ENEMY_DIE if is_of_enemy else qualifiers.EACH_OWN_DIE).say(_faces(on.faces))
    if not is_of_enemy:
        return _pattern(on)
    said = re.sub(r"^on (?!each)", "when the enemy rolls ", _pattern(on))
    return re.sub(r"(?<=each) |(?<=\d) (?=dice|die)| your ", " enemy ", said)


def _chance(chance: Chance) -> str:
    if chance.tries > 1:
        return f"{qualifiers.THROW.say(chance.tries)} {qualifiers.PATTERNS[Shape.FACES].say(_faces(chance.totals))}"
    phrase = qualifiers.TOTAL if chance.dice > 1 else qualifiers.CHANCE
    return phrase.say(_faces(chance.totals, FACES * chance.dice), chance.dice)


def _duration(lasts: Duration) -> str:
    if lasts.is_ahead:
        return qualifiers.AHEAD.say(lasts.rounds - 1).replace("next 1 ", "next ")
    return qualifiers.DURATIONS[lasts.span].say(lasts.rounds)


def say_condition(condition: Condition) -> str:
    test, value = condition.test, condition.name or condition.number or "any"
    if test == Test.CREW and [
        word.text.lstrip("@").replace("_", " ").lower() for word in words_of(f"against {value}", vocabulary())[1:]
    ] != [condition.name.lower()]:
        value = f'"{value}"'
    if (test, condition.number) == (Test.EVERY_NTH_ROUND, 2):
        return "in odd rounds" if condition.negated else "in even rounds"
    if said := CONDITIONS.get((test, condition.of_enemy, condition.negated)):
        return said.format(value)
    holds = re.sub(r"{.*}", "{}", STATES[test].holds).format(value)
    who = f"the enemy {holds}" if condition.of_enemy else "you " + re.sub(r"^is", "are", re.sub(r"^has", "have", holds))
    return f"{'unless' if condition.negated else 'when'} {who}"
