"""From clauses to a card of the decks: its own kind, when it is played, and which of its rules wait for later."""

from collections.abc import Sequence
from dataclasses import replace

from islandsim.abilities import (
    DEEDS,
    MAX_CARD_EFFECTS,
    NO_KIND,
    CardEffect,
    Do,
    Duration,
    Played,
    Rule,
    Span,
    When,
)
from islandsim.content.language.clauses import OF_DICE, ON_LYING_DICE, Choice, changed
from islandsim.content.language.grammar.effects import CARD_KINDS
from islandsim.content.language.meaning import (
    AFTER_A_ROLL,
    ENEMYS_MOMENTS,
    check_size,
    clauses_of,
    do_of,
    is_for_one_roll,
    offers,
    rules_of,
    side_of,
)
from islandsim.content.language.terms import OWN, THEIRS, Mark, Terms, Unclear
from islandsim.fights import records

SIDE_PLAYED_ON = {
    Played.BEFORE_OWN_ROLL: OWN,
    Played.AFTER_OWN_ROLL: OWN,
    Played.BEFORE_ENEMY_ROLL: THEIRS,
    Played.AFTER_ENEMY_ROLL: THEIRS,
}
_PLAYED_AT = {
    When.FIGHT_START: Played.FIGHT_START,
    When.ROUND_START: Played.ROUND_START,
    When.TURN_START: Played.BEFORE_OWN_ROLL,
    When.TURN_END: Played.TURN_END,
    When.ENEMY_TURN_START: Played.BEFORE_ENEMY_ROLL,
    When.ENEMY_TURN_END: Played.AFTER_ENEMY_ROLL,
}
_SIDE_OF_MOMENT: dict[When | None, Span] = dict.fromkeys(ENEMYS_MOMENTS, THEIRS)
_SIDE_OF_MOMENT |= dict.fromkeys((When.HIT, When.MISS, When.OWN_DICE), OWN)
_BOOSTS = {Do.MORE_DICE: records.MORE_DICE, Do.ADD_TO_DICE: records.ADD_TO_DICE, Do.HEAL: records.HEAL}


def card_effect(choices: Sequence[Choice]) -> CardEffect:
    own, kind = _kind(choices)
    rest = changed(choices, lambda clause: None if clause is own else _on_a_card(clause))
    played = Played.BY_KIND if own else _played(rest)
    for clause in clauses_of(rest):
        _check_bonus(clause, clauses_of(choices))
        if own:
            _check_beside_the_attack(clause)
        else:
            _check_when_played(clause, played, rest)
    rest = changed(rest, lambda clause: replace(clause, played=played or Played.AFTER_OWN_ROLL))
    rules = tuple(rule for choice in rest for rule in rules_of(choice, is_card=True))
    _check_lasting(clauses_of(rest), rules)
    check_size(rules, MAX_CARD_EFFECTS, "A card")
    return replace(kind, played=played, rules=rules)


def _kind(choices: Sequence[Choice]) -> tuple[Terms | None, CardEffect]:
    """With the clause that gives it."""
    clauses = clauses_of(choices)
    kinds = [(each, kind) for each in clauses if (kind := _own_kind(each, is_alone=len(clauses) == 1))]
    answers = any(each.effects and Mark.THIS in each.marks and side_of(each) == THEIRS for each in clauses)
    unnamed = [(each, kind) for each, kind in kinds if not (answers or any(offers(each, choices)))]
    kinds = [(each, kind) for each, kind in kinds if each.card] or unnamed[:1]
    for clause in clauses:
        if clause.tokens:
            raise Unclear('A card has no tokens to start with. Write "gain".', clause.place)
        is_joined = len(kinds) > 1 or any(offers(clause, choices))
        takes_more = clause.card and clause.card.kind in (records.DAMAGE, records.ARMAMENT)
        if clause.card and (not clause.is_bare or is_joined or (len(clauses) > 1 and not takes_more)):
            raise Unclear(
                "This is a kind of card with its own time, and takes no qualifier or other effect.", clause.place
            )
    return kinds[0] if kinds else (None, CardEffect(NO_KIND, 0))


def _check_lasting(clauses: Sequence[Terms], rules: Sequence[Rule]) -> None:
    spans = [each.lasts.span for rule in rules for each in rule.effects if each.lasts and rule.when == When.PLAYED]
    is_brief = spans and set(spans) <= {OWN, THEIRS} and all(rule.when == When.PLAYED for rule in rules)
    if is_brief and Mark.REPEATED in clauses[0].marks and not any(do_of(each) == Do.POISON for each in clauses):
        raise Unclear("A card is spent, so say for how long this holds.", clauses[0].place, mend="for 2 rounds")


def _check_bonus(clause: Terms, clauses: Sequence[Terms]) -> None:
    """In `Deal 8 damage, +4 damage against Marines`, the 4 are no part of a roll."""
    names_a_roll = clause.lasts or clause.waits or clause.side or clause.effects[0].on or Mark.THIS in clause.marks
    deals = any(each.card or do_of(each) == Do.DEAL for each in clauses)
    if do_of(clause) == Do.EXTRA_DAMAGE and deals and not names_a_roll:
        raise Unclear('To add to the card\'s own damage, write "also deal" and the amount.', clause.place)


def _check_beside_the_attack(clause: Terms) -> None:
    if clause.played or is_for_one_roll(clause):
        mend = "on the enemy's next attack" if side_of(clause) == THEIRS else "on your next attack"
        raise Unclear("The card is the attack, so say for how long this holds.", clause.place, mend=mend)


def _check_when_played(clause: Terms, played: Played, choices: Sequence[Choice]) -> None:
    clauses, at_hand = clauses_of(choices), SIDE_PLAYED_ON.get(played)
    is_timed = any(each.played or each.when or each.usual or each.side or Mark.THIS in each.marks for each in clauses)
    if Mark.BLOW in clause.marks and not is_timed:
        raise Unclear("Say whether the dice are rolled as well.", clause.place, mend="instead of attacking")
    if clause.waits == Duration(OWN) and any(is_for_one_roll(each) and side_of(each) == THEIRS for each in clauses):
        raise Unclear("Say whose attack is meant.", clause.place)
    is_this_roll = Mark.THIS in clause.marks and is_for_one_roll(clause) and clause.played and at_hand
    if is_this_roll and side_of(clause) not in (None, at_hand):
        raise Unclear("This bears on another attack than the one on which the card is played.", clause.place)
    at_once = (each for each in clauses if Mark.THIS in each.marks and is_for_one_roll(each))
    if clause.lasts and not clause.when and any(Duration(side_of(each) or OWN) == clause.lasts for each in at_once):
        raise Unclear("A card's next attack is the one on which it is played. Say when this starts.", clause.place)
    if played not in AFTER_A_ROLL:
        return
    if clause.when in OF_DICE and clause.waits == Duration(SIDE_PLAYED_ON[played]):
        raise Unclear("To count the dice of a roll, a card must be played before it.", clause.place)
    if (
        clause.lasts
        and clause.lasts == Duration(clause.lasts.span)
        and clause.lasts.span == at_hand
        and not clause.when
    ):
        raise Unclear("After a roll, a card cannot wait for the next one. Play it before that.", clause.place)
    if is_for_one_roll(clause) and side_of(clause) == at_hand and not _suits_lying_dice(choices):
        raise Unclear(
            "Once the dice lie, a card can only change them or their damage. Play it before the roll.", clause.place
        )


def _own_kind(clause: Terms, is_alone: bool) -> CardEffect | None:
    if clause.card or clause.tokens or not clause.is_bare or (amount := clause.effects[0].amount).dice:
        return clause.card
    if do_of(clause) == Do.DEAL and Mark.BLOW in clause.marks:
        return CardEffect(records.DAMAGE, amount.plus)
    if not (is_alone and do_of(clause) in _BOOSTS):
        return None
    if amount.plus > (most := CARD_KINDS[_BOOSTS[do_of(clause)]].most):
        raise Unclear(f"The number must be from 1 to {most}, not {amount.plus}.", clause.place)
    return CardEffect(_BOOSTS[do_of(clause)], amount.plus)


def _on_a_card(clause: Terms) -> Terms:
    """A moment is when the card is played, unless it is to come again and again, or no card is played then."""
    if do_of(clause) == Do.SURVIVE and not clause.when:
        clause = replace(clause, when=When.KNOCKED_OUT)
    recurs = bool(clause.marks & (Mark.RECURS | Mark.EACH))
    if Mark.WHOLE_ON_A_CARD in clause.marks and do_of(clause) in DEEDS:
        clause = replace(clause, when=clause.when or clause.usual, marks=clause.marks | Mark.RECURS)
    if clause.lasts and not clause.waits and (clause.per_round or (do_of(clause) in DEEDS and (clause.when or recurs))):
        clause = replace(clause, lasts=None, waits=clause.lasts)
    if clause.when in _PLAYED_AT and not (clause.waits or recurs or clause.played):
        return replace(clause, when=None, played=_PLAYED_AT[clause.when])
    if Mark.CROSSING in clause.marks or (Mark.EACH in clause.marks and do_of(clause) in DEEDS):
        clause = replace(clause, when=clause.when or clause.usual)
    if clause.when in OF_DICE and not clause.waits and (Mark.THIS in clause.marks or not recurs):
        return replace(clause, waits=Duration(OWN if clause.when == When.OWN_DICE else THEIRS))
    if (clause.when or clause.per_round) and not clause.waits:
        return replace(
            clause, waits=Duration(Span.FIGHT), per_fight=clause.per_fight or int(not (recurs or clause.per_round))
        )
    if clause.waits and not (clause.when or clause.is_rationed or clause.lasts or clause.conditions):
        return replace(clause, lasts=clause.waits, waits=None)
    if clause.per_fight and not clause.waits:
        raise Unclear("A card acts once and is spent, so it takes no such limit.", clause.place)
    return clause


def _suits_lying_dice(choices: Sequence[Choice]) -> bool:
    clauses = clauses_of(choices)
    are_steps = all(is_for_one_roll(each) and do_of(each) in ON_LYING_DICE for each in clauses)
    return (
        are_steps
        and len({side_of(each) for each in clauses}) == 1
        and sum(len(list(rules_of(each, True))) for each in choices) == 1
    )


def _played(choices: Sequence[Choice]) -> Played:
    """As the card says; or else as late as it can be, so that its player has seen the dice."""
    clauses = clauses_of(choices)
    if named := sum((Terms(played=each.played, place=each.place) for each in clauses if each.played), Terms()).played:
        return named
    if any(do_of(each) == Do.STRIKE_FIRST and not each.when for each in clauses):
        return Played.ROUND_START
    sides = {_SIDE_OF_MOMENT.get(each.when) or each.side or side_of(each) for each in clauses} - {None}
    if sides == {THEIRS}:
        return Played.AFTER_ENEMY_ROLL if _suits_lying_dice(choices) else Played.BEFORE_ENEMY_ROLL
    return Played.AFTER_OWN_ROLL if _suits_lying_dice(choices) else Played.BEFORE_OWN_ROLL
