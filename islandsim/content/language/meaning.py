"""From clauses to the rules of an ability or a card. What is left unsaid is filled in only if it can mean one thing."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from islandsim.abilities import (
    DEEDS,
    MAX_CARD_EFFECTS,
    MAX_CONDITIONS,
    MAX_EFFECTS,
    MAX_OPTIONS,
    MAX_TOKENS,
    NO_KIND,
    ON_ENEMY_ROLL,
    ON_OWN_ROLL,
    CardEffect,
    Do,
    Duration,
    Effect,
    Played,
    Rule,
    Span,
    Test,
    When,
)
from islandsim.content.language.clauses import OF_DICE, Choice
from islandsim.content.language.grammar.effects import CARD_KINDS
from islandsim.content.language.terms import Mark, Terms, Unclear
from islandsim.fights import records
from islandsim.fights.scripts import STEPS

OWN, THEIRS = Span.OWN_ATTACK, Span.ENEMY_ATTACK
SIDE_PLAYED_ON = {
    Played.BEFORE_OWN_ROLL: OWN,
    Played.AFTER_OWN_ROLL: OWN,
    Played.BEFORE_ENEMY_ROLL: THEIRS,
    Played.AFTER_ENEMY_ROLL: THEIRS,
}
_AFTER_A_ROLL = (Played.AFTER_OWN_ROLL, Played.AFTER_ENEMY_ROLL)
_AFTER_OWN_ATTACK = (When.HIT, When.MISS, When.OWN_DICE, When.TURN_END)
_ENEMYS_MOMENTS = (When.HURT, When.ENEMY_MISS, When.ENEMY_DICE, When.ENEMY_TURN_END, When.KNOCKED_OUT)
_PLAYED_AT = {
    When.TURN_START: Played.BEFORE_OWN_ROLL,
    When.TURN_END: Played.TURN_END,
    When.ENEMY_TURN_START: Played.BEFORE_ENEMY_ROLL,
    When.ENEMY_TURN_END: Played.AFTER_ENEMY_ROLL,
}
_BOOSTS = {Do.MORE_DICE: records.MORE_DICE, Do.ADD_TO_DICE: records.ADD_TO_DICE, Do.HEAL: records.HEAL}


def ability_rules(choices: Sequence[Choice]) -> tuple[tuple[Rule, ...], int]:
    """With the tokens to start with. Plain effects come first, as one rule in one order."""
    tokens = 0
    for clause in _clauses(choices):
        if clause.card:
            raise Unclear("Only a card of the decks can do this.", clause.place)
        if clause.tokens and (_is_qualified(replace(clause, marks=Mark.NONE)) or any(_offers(clause, choices))):
            raise Unclear('Tokens to start with take no qualifier. Otherwise write "gain".', clause.place)
        if (tokens := tokens + clause.tokens) > MAX_TOKENS:
            raise Unclear(f"A fighter holds at most {MAX_TOKENS} tokens.", clause.place)
    rules = [rule for choice in choices for rule in _rules(choice, is_card=False)]
    _check_size(rules, MAX_EFFECTS, "An ability")
    plain = sorted((each for rule in rules if rule.is_plain for each in rule.effects), key=lambda each: each.do)
    return (*([Rule((tuple(plain),))] if plain else ()), *(each for each in rules if not each.is_plain)), tokens


def card_effect(choices: Sequence[Choice]) -> CardEffect:
    clauses = _clauses(choices)
    kinds = [(each, kind) for each in clauses if (kind := _own_kind(each, is_alone=len(clauses) == 1))]
    kinds = [(each, kind) for each, kind in kinds if each.card or not any(_offers(each, choices))]
    kinds = [(each, kind) for each, kind in kinds if each.card] or kinds[:1]
    for clause in clauses:
        if clause.tokens:
            raise Unclear('A card has no tokens to start with. Write "gain".', clause.place)
        is_joined = len(kinds) > 1 or any(_offers(clause, choices))
        takes_more = clause.card and clause.card.kind in (records.DAMAGE, records.ARMAMENT)
        if clause.card and (_is_qualified(clause) or is_joined or (len(clauses) > 1 and not takes_more)):
            raise Unclear(
                "This is a kind of card with its own time, and takes no qualifier or other effect.", clause.place
            )
    own, kind = kinds[0] if kinds else (None, CardEffect(NO_KIND, 0))
    rest = [
        replace(each, options=[[_on_a_card(one) for one in option if one is not own] for option in each.options])
        for each in choices
    ]
    played = Played.BY_KIND if own else _played(rest)
    for clause in _clauses(rest):
        if own and (clause.played or not (clause.lasts or clause.waits or _do(clause) in DEEDS)):
            raise Unclear(
                "The card is the attack, so say for how long this holds.", clause.place, mend="on your next attack"
            )
        if played in _AFTER_A_ROLL and clause.lasts and clause.lasts.span == SIDE_PLAYED_ON[played] and not clause.when:
            raise Unclear("After a roll, a card cannot wait for the next one. Play it before that.", clause.place)
    rules = tuple(rule for choice in rest for rule in _rules(choice, is_card=True))
    _check_size(rules, MAX_CARD_EFFECTS, "A card")
    lying = [each for each in _clauses(rest) if _is_for_one_roll(each) and _side(each) == SIDE_PLAYED_ON.get(played)]
    if played in _AFTER_A_ROLL and lying and not _suits_lying_dice(rest):
        raise Unclear(
            "Once the dice lie, a card can only change them or their damage. Play it before the roll.",
            *(each.place for each in lying),
        )
    return replace(kind, played=played, rules=rules)


def _clauses(choices: Sequence[Choice]) -> list[Terms]:
    return [clause for choice in choices for clause in choice.clauses]


def _offers(clause: Terms, choices: Sequence[Choice]) -> Iterator[bool]:
    return (len(each.options) > 1 for each in choices if any(clause is one for one in each.clauses))


def _do(clause: Terms) -> Do:
    return clause.effects[0].do


def _side(clause: Terms) -> Span | None:
    return OWN if _do(clause) in ON_OWN_ROLL else THEIRS if _do(clause) in ON_ENEMY_ROLL else None


def _is_qualified(clause: Terms) -> bool:
    return replace(clause, effects=(), card=None, tokens=0, fits=None, marks=Mark.NONE, place=(0, 0)) != Terms()


def _check_size(rules: Sequence[Rule], most: int, what: str) -> None:
    if (count := sum(len(list(rule.effects)) for rule in rules)) > most:
        raise Unclear(f"{what} may have at most {most} effects, and this has {count}.")


def _own_kind(clause: Terms, is_alone: bool) -> CardEffect | None:
    if clause.card or clause.tokens or _is_qualified(clause) or (amount := clause.effects[0].amount).dice:
        return clause.card
    if _do(clause) == Do.DEAL and Mark.BLOW in clause.marks:
        return CardEffect(records.DAMAGE, amount.plus)
    if not (is_alone and _do(clause) in _BOOSTS):
        return None
    if amount.plus > (most := CARD_KINDS[_BOOSTS[_do(clause)]].most):
        raise Unclear(f"The number must be from 1 to {most}, not {amount.plus}.", clause.place)
    return CardEffect(_BOOSTS[_do(clause)], amount.plus)


def _on_a_card(clause: Terms) -> Terms:
    """A moment is when the card is played, unless it is to come again and again, or no card is played then."""
    if clause.when == When.FIGHT_START:
        raise Unclear("A card is played before or after a roll, or at the end of a turn.", clause.place)
    if _do(clause) == Do.SURVIVE and not clause.when:
        clause = replace(clause, when=When.KNOCKED_OUT)
    recurs = bool(clause.marks & (Mark.RECURS | Mark.EACH))
    if clause.lasts and not clause.waits and (clause.per_round or (_do(clause) in DEEDS and (clause.when or recurs))):
        clause = replace(clause, lasts=None, waits=clause.lasts)
    if clause.when in _PLAYED_AT and not (clause.waits or recurs or clause.played):
        return replace(clause, when=None, played=_PLAYED_AT[clause.when])
    if Mark.CROSSING in clause.marks or (Mark.EACH in clause.marks and _do(clause) in DEEDS):
        clause = replace(clause, when=clause.when or clause.usual)
    if clause.when in OF_DICE and not clause.waits and (Mark.THIS in clause.marks or not recurs):
        return replace(clause, waits=Duration(OWN if clause.when == When.OWN_DICE else THEIRS))
    if (clause.when or clause.per_round) and not clause.waits:
        return replace(
            clause, waits=Duration(Span.FIGHT), per_fight=clause.per_fight or int(not (recurs or clause.per_round))
        )
    if clause.waits and not (clause.when or clause.is_rationed or clause.lasts):
        return replace(clause, lasts=clause.waits, waits=None)
    if clause.per_fight and not clause.waits:
        raise Unclear("A card acts once and is spent, so it takes no such limit.", clause.place)
    return clause


def _is_for_one_roll(clause: Terms) -> bool:
    return not (clause.lasts or clause.waits or _do(clause) in DEEDS)


def _suits_lying_dice(choices: Sequence[Choice]) -> bool:
    clauses = _clauses(choices)
    are_steps = all(
        _is_for_one_roll(each) and _do(each) in (*STEPS, Do.REROLL_ANY, Do.ENEMY_REROLLS_ANY) for each in clauses
    )
    return (
        are_steps
        and len({_side(each) for each in clauses}) == 1
        and sum(len(list(_rules(each, True))) for each in choices) == 1
    )


def _played(choices: Sequence[Choice]) -> Played:
    """As the card says; or else as late as it can be, so that its player has seen the dice."""
    clauses = _clauses(choices)
    if named := sum((Terms(played=each.played, place=each.place) for each in clauses if each.played), Terms()).played:
        return named
    sides = {THEIRS if each.when in _ENEMYS_MOMENTS else each.side or _side(each) for each in clauses} - {None}
    if sides == {THEIRS}:
        return Played.AFTER_ENEMY_ROLL if _suits_lying_dice(choices) else Played.BEFORE_ENEMY_ROLL
    return Played.AFTER_OWN_ROLL if _suits_lying_dice(choices) else Played.BEFORE_OWN_ROLL


def _rules(choice: Choice, is_card: bool) -> Iterator[Rule]:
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
            each.waits,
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
    if when == When.ROUND_START and all(_do(each) == Do.STRIKE_FIRST and not each.lasts for each in clauses):
        when = When.ALWAYS
    is_limited = head.per_fight or head.per_round or head.price
    if when != When.PLAYED and not is_limited and (Mark.COST in marks or (len(options) > 1 and not when)):
        head = replace(head, per_round=1)
    if Mark.EACH in marks and head.price and not when:
        head = replace(head, per_round=head.per_round or 1)
    if Mark.CROSSING in marks and when and not head.per_round:
        head = replace(head, per_fight=head.per_fight or 1)
    head = replace(head, when=when)
    rule = replace(
        head, options=tuple(tuple(_effect(each, head, len(clauses) == 1) for each in option) for option in options)
    )
    return _tidied(rule)


def _unsaid_moment(options: Sequence[Sequence[Terms]]) -> When:
    clauses = [each for option in options for each in option]
    does, first = {_do(each) for each in clauses}, clauses[0]
    sides = [{_side(each) for each in option if _do(each) not in DEEDS} for option in options]
    if not (does & DEEDS or any(each.lasts for each in clauses) or any(len(each) > 1 for each in sides)):
        return When.ALWAYS
    if does & {Do.SURVIVE, Do.ATTACK_AGAIN}:
        return When.KNOCKED_OUT if Do.SURVIVE in does else When.TURN_END
    if any(_is_for_one_roll(each) for each in clauses) and not any(Mark.CROSSING in each.marks for each in clauses):
        return When.ENEMY_TURN_START if set().union(*sides) == {THEIRS} else When.TURN_START
    if usual := next((each.usual for each in clauses if each.usual), None):
        return When.ROUND_START if usual == When.ROUND_END and first.lasts else usual
    is_for_rounds = any(each.lasts and each.lasts.span == Span.ROUNDS for each in clauses)
    if any(each.test == Test.IN_ROUND and not each.negated for each in first.conditions):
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
    do, when = _do(clause), rule.when
    if len(clause.conditions) > MAX_CONDITIONS:
        raise Unclear(f"An effect may have at most {MAX_CONDITIONS} conditions.", clause.place)
    if do == Do.STEAL and (_is_qualified(clause) or rule != Rule(())):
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
    lasts, side, when = clause.lasts, _side(clause), rule.when
    if lasts and side and lasts.span in (OWN, THEIRS) and lasts.span != side:
        raise Unclear(
            f"This bears on {'your' if side == OWN else 'the enemy’s'} attack, not on the other.", clause.place
        )
    if lasts and lasts.span == Span.ROUNDS:
        is_late = when in (*_AFTER_OWN_ATTACK, *_ENEMYS_MOMENTS) or (
            when == When.PLAYED and clause.played in (*_AFTER_A_ROLL, Played.TURN_END)
        )
        if lasts.is_ahead and is_late and _do(clause) != Do.STRIKE_FIRST:
            return replace(lasts, rounds=lasts.rounds + 1)
        if lasts.rounds == 1 and side == OWN and when in _AFTER_OWN_ATTACK:
            raise Unclear('Your attack of this round is over by then. Write "on your next attack".', clause.place)
        return replace(lasts, is_ahead=False)
    if lasts or when == When.FIGHT_START:
        return lasts or Duration(Span.FIGHT)
    is_chosen = rule.per_fight or rule.per_round or rule.price or rule.chance
    if when == When.ALWAYS:
        _check_standing(clause, bool(is_chosen))
        return None
    if when == When.PLAYED and side:
        return Duration(side)
    if Mark.COST in clause.marks and _do(clause) in STEPS[: STEPS.index(Do.EXTRA_DAMAGE)]:
        raise Unclear(
            "Energies are paid before the dice are thrown, so say so.", clause.place, mend="on your next attack"
        )
    is_fleeting = is_chosen or clause.conditions or _do(clause) in STEPS or Mark.THIS in clause.marks or not is_alone
    if is_fleeting and when == When.ROUND_START:
        return Duration(Span.ROUNDS, 1)
    if is_fleeting and side and (when == When.TURN_START or (when, side) == (When.ENEMY_TURN_START, THEIRS)):
        return Duration(side)
    mend = {OWN: "on your next attack", THEIRS: "on the enemy's next attack", None: "for 2 rounds"}[side]
    raise Unclear("Say for how long this holds.", clause.place, mend=mend)


def _check_standing(clause: Terms, is_chosen: bool) -> None:
    do = _do(clause)
    is_late = clause.played == Played.TURN_END or (
        clause.played in _AFTER_A_ROLL and do not in (*STEPS, Do.REROLL_ANY, Do.ENEMY_REROLLS_ANY)
    )
    may_grow = (
        Mark.EACH in clause.marks
        and not is_chosen
        and do
        in (
            Do.MORE_DICE,
            Do.GAIN_DEFENCE,
            Do.ADD_TO_DICE,
            Do.ENEMY_LOSES_DEFENCE,
            Do.LOSE_DEFENCE,
            Do.ENEMY_LOSES_DICE,
            Do.FEWER_DICE,
        )
    )
    if is_late or may_grow or (clause.side and clause.side != _side(clause)) or (do == Do.BLOCKS and is_chosen):
        raise Unclear("Say for how long this holds.", clause.place, mend="for 1 round")
    if Mark.THIS in clause.marks and not (is_chosen or clause.side):
        raise Unclear("Say which attack is meant.", clause.place, mend="once per fight")
