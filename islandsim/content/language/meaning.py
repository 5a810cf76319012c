"""From clauses to rules. What is left unsaid is filled in only if it can mean one thing."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from islandsim.abilities import (
    DEEDS,
    MAX_CONDITIONS,
    MAX_EFFECTS,
    MAX_OPTIONS,
    MAX_TOKENS,
    ON_ENEMY_ROLL,
    ON_OWN_ROLL,
    Do,
    Duration,
    Effect,
    Played,
    Rule,
    Span,
    Test,
    When,
)
from islandsim.content.language.clauses import ON_LYING_DICE, Choice
from islandsim.content.language.terms import OWN, THEIRS, Mark, Terms, Unclear
from islandsim.fights.scripts import STEPS

AFTER_A_ROLL = (Played.AFTER_OWN_ROLL, Played.AFTER_ENEMY_ROLL)
_LATE = (*AFTER_A_ROLL, Played.TURN_END)
_AFTER_OWN_ATTACK = (When.HIT, When.MISS, When.OWN_DICE, When.TURN_END)
ENEMYS_MOMENTS = (When.HURT, When.ENEMY_MISS, When.ENEMY_DICE, When.ENEMY_TURN_END, When.KNOCKED_OUT)
_BETWEEN_ROUNDS = (When.FIGHT_START, When.ROUND_START, When.ROUND_END, Played.FIGHT_START, Played.ROUND_START)
_BEFORE = {OWN: (When.TURN_START, Played.BEFORE_OWN_ROLL), THEIRS: (When.ENEMY_TURN_START, Played.BEFORE_ENEMY_ROLL)}
_AFTER = {
    OWN: (*_AFTER_OWN_ATTACK, Played.AFTER_OWN_ROLL, Played.TURN_END),
    THEIRS: (When.HURT, When.ENEMY_MISS, When.ENEMY_DICE, When.ENEMY_TURN_END),
}
_CANNOT_WAIT = 'An effect cannot wait out this round. Start it after your attack, or write "for 2 rounds".'
_MAY_GROW = {Do.MORE_DICE, Do.FEWER_DICE, Do.ADD_TO_DICE, Do.GAIN_DEFENCE, Do.LOSE_DEFENCE}
_MAY_GROW |= {Do.ENEMY_LOSES_DEFENCE, Do.ENEMY_LOSES_DICE}


def ability_rules(choices: Sequence[Choice]) -> tuple[tuple[Rule, ...], int]:
    """With the tokens to start with. Plain effects come first, as one rule in one order."""
    tokens = 0
    for clause in clauses_of(choices):
        if clause.card or Mark.CARD in clause.marks:
            raise Unclear("Only a card of the decks can do this.", clause.place)
        if clause.tokens and (not clause.is_bare or any(offers(clause, choices))):
            raise Unclear('Tokens to start with take no qualifier. Otherwise write "gain".', clause.place)
        if (tokens := tokens + clause.tokens) > MAX_TOKENS:
            raise Unclear(f"A fighter holds at most {MAX_TOKENS} tokens.", clause.place)
    rules = [rule for choice in choices for rule in rules_of(choice, is_card=False)]
    check_size(rules, MAX_EFFECTS, "An ability")
    plain = sorted((each for rule in rules if rule.is_plain for each in rule.effects), key=lambda each: each.do)
    return (*([Rule((tuple(plain),))] if plain else ()), *(each for each in rules if not each.is_plain)), tokens


def clauses_of(choices: Sequence[Choice]) -> list[Terms]:
    return [clause for choice in choices for clause in choice.clauses]


def offers(clause: Terms, choices: Sequence[Choice]) -> Iterator[bool]:
    return (len(each.options) > 1 for each in choices if any(clause is one for one in each.clauses))


def do_of(clause: Terms) -> Do:
    return clause.effects[0].do


def side_of(clause: Terms) -> Span | None:
    return OWN if do_of(clause) in ON_OWN_ROLL else THEIRS if do_of(clause) in ON_ENEMY_ROLL else None


def check_size(rules: Sequence[Rule], most: int, what: str) -> None:
    if (count := sum(len(list(rule.effects)) for rule in rules)) > most:
        raise Unclear(f"{what} may have at most {most} effects, and this has {count}.")


def is_for_one_roll(clause: Terms) -> bool:
    return not (clause.lasts or clause.waits or do_of(clause) in DEEDS)


def rules_of(choice: Choice, is_card: bool) -> Iterator[Rule]:
    options = [[each for each in option if each.effects] for option in choice.options]
    if len(options) > MAX_OPTIONS:
        raise Unclear(f"A choice may be among {MAX_OPTIONS} at most.", options[MAX_OPTIONS][0].place)
    if choice.is_one_rule:
        yield _rule(options, choice, is_card)
        return
    rules = [_rule([[each]], choice, is_card) for each in options[0]]
    for head, alike in itertools.groupby(rules, lambda rule: replace(rule, options=())):
        same = list(alike)
        is_shared = not (head.per_fight or head.per_round or head.price or head.chance) or head.when == When.KNOCKED_OUT
        if is_shared and (head.when or head.conditions):
            same = [replace(head, options=(tuple(each for rule in same for each in rule.effects),))]
        yield from map(_tidied, same)


def _tidied(rule: Rule) -> Rule:
    """A lone effect has no conditions but its rule's."""
    first, *others = rule.effects
    if others:
        return rule
    return replace(rule, options=((replace(first, conditions=()),),), conditions=rule.conditions + first.conditions)


def _rule(options: Sequence[Sequence[Terms]], choice: Choice, is_card: bool) -> Rule:
    clauses = [each for option in options for each in option]
    heads = [
        Rule(
            (),
            each.when or When.ALWAYS,
            each.on,
            choice.conditions,
            each.per_fight,
            each.per_round,
            each.price,
            each.chance,
            each.waits and _waiting(each, each.waits),
        )
        for each in clauses
    ]
    if odd := [each.place for each, head in zip(clauses, heads, strict=True) if head != heads[0]]:
        raise Unclear(
            "Effects that share a use or a choice must share their moment and limit. Open the sentence with those.",
            *odd,
        )
    head, marks = heads[0], sum((Terms(marks=each.marks) for each in clauses), Terms()).marks
    when = head.when or (When.PLAYED if is_card and not head.lasts else _unsaid_moment(options))
    if when == When.ROUND_START and all(do_of(each) == Do.STRIKE_FIRST and not each.lasts for each in clauses):
        when = When.ALWAYS
    is_limited = head.per_fight or head.per_round or head.price
    if when != When.PLAYED and not is_limited and (Mark.COST in marks or (len(options) > 1 and not when)):
        head = replace(head, per_round=1)
    if Mark.EACH in marks and head.price and not when:
        head = replace(head, per_round=head.per_round or 1)
    if Mark.CROSSING in marks and when and not head.per_round:
        head = replace(head, per_fight=head.per_fight or 1)
    if when == When.TURN_START and any(do_of(each) == Do.SKIP for each in clauses):
        _check_skip(clauses)
    head = replace(head, when=when)
    rule = replace(
        head, options=tuple(tuple(_effect(each, head, len(clauses) == 1) for each in option) for option in options)
    )
    return _tidied(rule)


def _check_skip(clauses: Sequence[Terms]) -> None:
    if any(Mark.LATER in each.marks or (is_for_one_roll(each) and side_of(each) == OWN) for each in clauses):
        advice = 'Say which attack is skipped: "instead of attacking", or "when you hit, skip 1 attack".'
        raise Unclear(advice, *(each.place for each in clauses))


def _waiting(clause: Terms, waits: Duration) -> Duration:
    if waits.rounds and waits.span != Span.ROUNDS:
        raise Unclear('Count this in rounds, as in "for 2 rounds".', clause.place)
    is_late = waits.is_ahead and clause.played in _LATE
    if Mark.NEXT_ROUND in clause.marks and waits.is_ahead and not is_late:
        raise Unclear(_CANNOT_WAIT, clause.place)
    return replace(waits, rounds=waits.rounds + is_late, is_ahead=is_late)


def _unsaid_moment(options: Sequence[Sequence[Terms]]) -> When:
    clauses = [each for option in options for each in option]
    does, first = {do_of(each) for each in clauses}, clauses[0]
    sides = [{side_of(each) for each in option if do_of(each) not in DEEDS} for option in options]
    if not (does & DEEDS or any(each.lasts for each in clauses) or any(len(each) > 1 for each in sides)):
        return When.ALWAYS
    if does & {Do.SURVIVE, Do.ATTACK_AGAIN}:
        return When.KNOCKED_OUT if Do.SURVIVE in does else When.TURN_END
    if any(is_for_one_roll(each) for each in clauses) and not any(Mark.CROSSING in each.marks for each in clauses):
        return When.ENEMY_TURN_START if set().union(*sides) == {THEIRS} else When.TURN_START
    if first.lasts and first.lasts.span == THEIRS and first.lasts.rounds and first.is_rationed:
        return When.ENEMY_TURN_START
    if usual := next((each.usual for each in clauses if each.usual), None):
        return When.ROUND_START if usual == When.ROUND_END and first.lasts else usual
    is_for_rounds = any(each.lasts and each.lasts.span == Span.ROUNDS for each in clauses)
    if any(
        each.test == Test.EVERY_NTH_ROUND or (each.test == Test.IN_ROUND and not each.negated)
        for each in first.conditions
    ):
        return When.ROUND_START
    if first.is_rationed or Mark.COST in first.marks:
        return When.ROUND_START if is_for_rounds else When.TURN_START
    if first.lasts and first.lasts.span in (Span.ROUNDS, Span.FIGHT) and not (does & DEEDS or first.conditions):
        return When.FIGHT_START
    mend = (
        "once per fight"
        if first.conditions
        else "at the start of the fight"
        if first.lasts
        else "at the start of your turn"
    )
    raise Unclear("Say when this happens.", first.place, mend=mend)


def _effect(clause: Terms, rule: Rule, is_alone: bool) -> Effect:
    do, when = do_of(clause), rule.when
    if len(clause.conditions) > MAX_CONDITIONS:
        raise Unclear(f"An effect may have at most {MAX_CONDITIONS} conditions.", clause.place)
    if do == Do.STEAL and (not clause.is_bare or rule != Rule(())):
        raise Unclear(
            "Stealing points is no part of a fight, so it is only for an ability, with no qualifier.", clause.place
        )
    if do == Do.SURVIVE and when != When.KNOCKED_OUT:
        raise Unclear('This is done "when knocked out".', clause.place)
    if do == Do.ATTACK_AGAIN and when not in (*_AFTER_OWN_ATTACK, When.PLAYED):
        raise Unclear("This is done after your attack: when you hit or miss, or at the end of your turn.", clause.place)
    if do in DEEDS and (
        clause.lasts or (Mark.THIS in clause.marks and not rule.lasts and do not in (Do.ATTACK_AGAIN, Do.ENEMY_SKIPS))
    ):
        raise Unclear("This is done at once, so it cannot last or belong to one attack.", clause.place)
    if rule.chance and rule.chance.tries > 1 and do not in DEEDS:
        raise Unclear("Only what is done at once can be done for each of several dice.", clause.place)
    own = tuple(each for each in clause.conditions if each not in rule.conditions)
    return replace(clause.effects[0], conditions=own, lasts=None if do in DEEDS else _duration(clause, rule, is_alone))


def _duration(clause: Terms, rule: Rule, is_alone: bool) -> Duration | None:
    lasts, side, when = clause.lasts, side_of(clause), rule.when
    if lasts and side and lasts.span in (OWN, THEIRS) and lasts.span != side:
        raise Unclear(
            f"This bears on {'your' if side == OWN else 'the enemy’s'} attack, not on the other.", clause.place
        )
    if lasts and lasts.rounds and lasts.span != Span.ROUNDS:
        return _as_rounds(clause, lasts, when)
    if lasts and lasts.span == Span.ROUNDS:
        is_late = when in (*_AFTER_OWN_ATTACK, *ENEMYS_MOMENTS) or (when == When.PLAYED and clause.played in _LATE)
        if Mark.NEXT_ROUND in clause.marks and when == When.ROUND_END:
            return Duration(Span.ROUNDS, 1)
        if Mark.NEXT_ROUND in clause.marks and lasts.is_ahead and not is_late:
            raise Unclear(_CANNOT_WAIT, clause.place)
        if lasts.is_ahead and is_late and do_of(clause) != Do.STRIKE_FIRST:
            return replace(lasts, rounds=lasts.rounds + 1)
        if lasts.rounds == 1 and side == OWN and when in _AFTER_OWN_ATTACK:
            raise Unclear('Your attack of this round is over by then. Write "on your next attack".', clause.place)
        return replace(lasts, is_ahead=False)
    if lasts or when == When.FIGHT_START:
        return lasts or Duration(Span.FIGHT)
    is_chosen = rule.per_fight or rule.per_round or rule.price or rule.chance
    if when == When.ALWAYS:
        _check_standing(replace(clause, played=None, side=None) if rule.lasts else clause, bool(is_chosen))
        return None
    if when == When.PLAYED and side:
        return Duration(side)
    if Mark.COST in clause.marks and do_of(clause) in STEPS[: STEPS.index(Do.EXTRA_DAMAGE)]:
        raise Unclear(
            "Energies are paid before the dice are thrown, so say so.", clause.place, mend="on your next attack"
        )
    is_fleeting = is_chosen or clause.conditions or do_of(clause) in STEPS or Mark.THIS in clause.marks or not is_alone
    if is_fleeting and when == When.ROUND_START:
        return Duration(Span.ROUNDS, 1)
    if is_fleeting and side and (when == When.TURN_START or (when, side) == (When.ENEMY_TURN_START, THEIRS)):
        return Duration(side)
    if side == {When.OWN_DICE: OWN, When.ENEMY_DICE: THEIRS}.get(when, False):
        raise Unclear("By then this roll is over. It can change a later one, or deal extra damage.", clause.place)
    mend = {OWN: "on your next attack", THEIRS: "on the enemy's next attack", None: "for 2 rounds"}[side]
    raise Unclear("Say for how long this holds.", clause.place, mend=mend)


def _as_rounds(clause: Terms, attacks: Duration, when: When) -> Duration:
    """`Your next 2 attacks`, where it is known whether this round's attack is yet to come."""
    moment = clause.played if when == When.PLAYED else when
    if any(moment is each for each in (*_BETWEEN_ROUNDS, *_BEFORE[attacks.span])):
        return Duration(Span.ROUNDS, attacks.rounds)
    if any(moment is each for each in _AFTER[attacks.span]):
        return Duration(Span.ROUNDS, attacks.rounds + 1, is_ahead=True)
    raise Unclear('Count this in rounds, as in "for 2 rounds".', clause.place)


def _check_standing(clause: Terms, is_chosen: bool) -> None:
    do = do_of(clause)
    is_late = clause.played == Played.TURN_END or (clause.played in AFTER_A_ROLL and do not in ON_LYING_DICE)
    may_grow = Mark.EACH in clause.marks and not is_chosen and do in _MAY_GROW  # `gain 1 defence each round`
    if is_late or may_grow or (clause.side and clause.side != side_of(clause)) or (do == Do.BLOCKS and is_chosen):
        raise Unclear("Say for how long this holds.", clause.place, mend="for 1 round")
    if Mark.THIS in clause.marks and not (is_chosen or clause.side):
        raise Unclear("Say which attack is meant.", clause.place, mend="once per fight")
