"""Which qualifiers cover which effect, and what they come to together.

Those that open a sentence cover all its effects, and those after an effect cover that one.
"""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from islandsim.abilities import (
    COUNTED_ONCE,
    DEEDS,
    MAX_TOKENS,
    MAX_USES,
    MULTIPLES,
    ON_ENEMY_ROLL,
    ON_OWN_ROLL,
    Amount,
    Chance,
    Condition,
    Do,
    Duration,
    Effect,
    Pattern,
    Played,
    Shape,
    Span,
    Test,
    When,
)
from islandsim.content.language.parser import Part, Sentence
from islandsim.content.language.terms import Mark, Terms, Unclear
from islandsim.fights.records import FACES
from islandsim.fights.scripts import PILES_UP, STEPS

DRAWBACKS = (Do.LOSE, Do.FEWER_DICE, Do.LOSE_DEFENCE, Do.SKIP)
OF_DICE = (When.OWN_DICE, When.ENEMY_DICE)
_ON_A_HIT = {
    When.HIT: {Do.EXTRA_DAMAGE, *MULTIPLES},
    When.HURT: ON_ENEMY_ROLL.intersection(STEPS),
}
ON_LYING_DICE = {*STEPS, Do.REROLL_ANY, Do.ENEMY_REROLLS_ANY}
_MAY = re.compile(r"(?i)\b(may|can)\b(?!['’])")
_REPEATED = re.compile(
    r"(?i)\b(whenever|(each|every|all) (of )?(your |their |enemy )?(attack|round|turn|roll|time)s?)\b"
)
_TWO_SENTENCES = "It is unclear which effects this covers. Open a sentence with it, and end the sentence where it ends."


@dataclass(frozen=True)
class Choice:
    """The effects of one sentence. Each `Terms` has one of them, with all that covers it."""

    options: Sequence[Sequence[Terms]]
    conditions: tuple[Condition, ...]  # that they share
    is_one_rule: bool  # they share a use, a price or a chance, or are to be chosen among

    @property
    def clauses(self) -> list[Terms]:
        return [each for option in self.options for each in option]


def choices_of(sentences: Sequence[Sentence], is_card: bool, text: str) -> list[Choice]:
    """The `text` as typed still has the small words that no phrase needs."""
    may_choose = _MAY.search(text)
    choices = [_choice(each, is_card) for sentence in _attached(sentences) for each in _split(sentence)]
    parts = [each for sentence in sentences for each in _all_terms(sentence)]
    _check_poison(choices, parts)
    _check_throws(parts)
    for earlier, later in itertools.pairwise(choices):
        _check_apart(earlier.clauses, later.clauses[0], text)
    if is_card and _REPEATED.search(text):
        choices = changed(choices, lambda each: replace(each, marks=each.marks | Mark.REPEATED))
    choices = _instead_of_the_roll(choices, is_card)
    for clause in (each for one in choices if may_choose and not (is_card or one.is_one_rule) for each in one.clauses):
        if any(each.do in DRAWBACKS for each in clause.effects):
            raise Unclear(
                'To make a drawback a part of a choice, open the sentence with "once per round".', clause.place
            )
    return choices


def _check_apart(earlier: Sequence[Terms], later: Terms, text: str) -> None:
    """Sentences stand alone, so one that seems to go on from the last is refused."""
    before, does = earlier[-1], [each.do for one in earlier for each in one.effects]
    opening = text[: later.place[0]].rpartition(".")[2] + text[slice(*later.place)]
    is_only_a_price = (before.per_fight or before.per_round) and does and set(does) <= set(DRAWBACKS)
    says_also = _governs(before) and re.search(r"(?i)\balso\b", opening)
    if (says_also and not (later.when or later.is_rationed)) or (is_only_a_price and not _governs(later)):
        raise Unclear('If this belongs to the sentence before, join them with "and".', later.place)
    is_same_deed = before.is_bare and [each.do for each in later.effects] == does in ([Do.HEAL], [Do.DEAL])
    if is_same_deed and re.match(r"(?i)\s*if\b(?!.*\b(more|extra|also|another|additional|further)\b)", opening):
        raise Unclear('Say whether this is added to the last, with "also".', later.place)


def _check_poison(choices: Sequence[Choice], parts: Sequence[Terms]) -> None:
    harms = [each for each in parts if any(one.do in (Do.DEAL, Do.POISON) for one in each.effects)]
    if (
        any(Mark.VAGUE in each.marks for each in harms)
        and len([each for one in choices for each in one.clauses if _is_slow_harm(each)]) > 1
    ):
        raise Unclear('Give the poison its strength, as in "poison 1", and no more.', *(each.place for each in harms))


def _check_throws(parts: Sequence[Terms]) -> None:
    for thrown in (each for each in parts if each.thrown):
        faces = [each.place for each in parts if each.place > thrown.place and (each.faces or each.on)]
        if len(faces) > sum(bool(each.thrown) for each in parts):
            raise Unclear('One throw can decide only one thing. Give each its own "on a roll of".', *faces[1:])


def _instead_of_the_roll(choices: Sequence[Choice], is_card: bool) -> list[Choice]:
    """A card's plain damage is then its attack. All else is done as the turn starts, and an attack is skipped."""
    marked = [each for choice in choices for each in choice.clauses if Mark.NO_ROLL in each.marks]
    blows = [
        each
        for each in marked
        if each.is_bare and [(one.do, one.amount.dice) for one in each.effects] == [(Do.DEAL, 0)]
    ]
    if not marked or any(each.card for each in marked):
        return list(choices)
    if is_card and blows:
        return changed(choices, lambda each: each + Terms(marks=Mark.BLOW) if each is blows[0] else each)
    if odd := [each.place for each in marked if each.chance or not each.effects]:
        raise Unclear("An attack can be given up only for an effect that is sure.", *odd)
    timing = Terms(when=When.TURN_START, marks=Mark.COST)
    if is_card:
        timing = Terms(when=When.TURN_START, played=Played.ROUND_START, waits=Duration(Span.ROUNDS, 1))

    def with_a_skip(choice: Choice) -> Choice:
        skip = replace(choice.clauses[0], effects=(Effect(Do.SKIP),), lasts=None, conditions=choice.conditions)
        return Choice([[*option, skip] for option in choice.options], choice.conditions, is_one_rule=True)

    timed = changed(choices, lambda each: each + timing if Mark.NO_ROLL in each.marks else each)
    paying = [each for each in timed if any(Mark.NO_ROLL in one.marks for one in each.clauses)]
    if len(paying) > 1:
        raise Unclear("Say in one sentence all that is done instead of the attack.", *(each.place for each in marked))
    return [with_a_skip(each) if each is paying[0] else each for each in timed]


def changed(choices: Sequence[Choice], change: Callable[[Terms], Terms | None]) -> list[Choice]:
    """Without each clause that is changed to None."""
    return [replace(each, options=[list(filter(None, map(change, one))) for one in each.options]) for each in choices]


def _is_slow_harm(clause: Terms) -> bool:
    is_regular = clause.usual or clause.when in (
        When.ENEMY_TURN_START,
        When.ENEMY_TURN_END,
        When.ROUND_START,
        When.ROUND_END,
    )
    return any(each.do == Do.POISON or (each.do == Do.DEAL and is_regular) for each in clause.effects)


def _all_terms(sentence: Sentence) -> list[Terms]:
    own = ((*part.before, part.effect, *part.after, *part.after_comma) for part in sentence.parts)
    return [*sentence.opening, *(each for terms in own for each in terms)]


def _attached(sentences: Sequence[Sentence]) -> list[Sentence]:
    """A sentence with no effect, such as `Play after your roll`, belongs to the others; a reminder, to the last."""
    acting: list[Sentence] = []
    loose: list[Terms] = []
    heading: list[Terms] = []
    for sentence in sentences:
        if sentence.parts:
            acting.append(sentence)
        elif acting and all(each.fits and not each.marks for each in sentence.opening):
            *parts, last = acting[-1].parts
            acting[-1] = acting[-1]._replace(parts=[*parts, last._replace(after=[*last.after, *sentence.opening])])
        else:
            loose += sentence.opening
            heading += () if acting else sentence.opening
    doing = [each for each in acting if any(not part.effect.tokens for part in each.parts)]
    for terms in loose:
        is_played = terms.played or terms.when in (When.TURN_START, When.TURN_END) or Mark.NO_ROLL in terms.marks
        if not doing or (len(doing) > 1 and not is_played and not (terms.conditions and terms in heading)):
            raise Unclear("This needs an effect in its sentence.", terms.place)
    return [Sentence([*loose, *each.opening], each.parts) if each in doing else each for each in acting]


def _governs(terms: Terms) -> bool:
    return bool(terms.when or terms.usual or terms.conditions or terms.faces or terms.is_rationed)


def _may_cover_both(first: Part, second: Part) -> bool:
    """In `Kaido rolls 1 more die and takes half damage when wounded`, English says both, and our rule says one."""
    has_one_subject = Mark.SUBJECT in first.effect.marks & ~second.effect.marks and second.joiner == "and"
    is_bare = not any(_governs(each) or each.lasts for each in (*first.after, *second.before))
    return has_one_subject and is_bare and any(each.conditions or each.is_rationed for each in second.after)


def _split(sentence: Sentence) -> Iterator[Sentence]:
    """`..., and when hurt, ...` opens a sentence within the sentence."""
    opening, parts = sentence
    if parts[-1].after_comma and all(Mark.NO_ROLL in each.marks for each in parts[-1].after_comma):
        opening, parts = [*opening, *parts[-1].after_comma], [*parts[:-1], parts[-1]._replace(after_comma=())]
    outer = sum(opening, Terms())
    for at, part in enumerate(parts):
        inner = sum(part.before, Terms())
        if part.after_comma and len(parts) > 1 and (at or part.after_comma[0].is_rationed):
            raise Unclear(_TWO_SENTENCES, *(each.place for each in part.after_comma))
        if at and _may_cover_both(parts[at - 1], part):
            raise Unclear(_TWO_SENTENCES, *(each.place for each in part.after))
        if not _governs(inner) and not (inner.on and outer.on):
            continue
        is_second = bool((inner.when or inner.on or inner.faces) and (outer.when or outer.on or outer.faces))
        if (
            (part.joiner == "," and not parts[at - 1].effect.tokens)
            or (inner.conditions and outer.conditions)
            or (is_second and (outer.conditions or outer.is_rationed))
            or ((outer.is_rationed or any(each.joiner == "or" for each in parts)) and at + 1 < len(parts))
        ):
            raise Unclear(_TWO_SENTENCES, inner.place)
        if not outer.is_rationed and part.joiner != "or":
            yield Sentence(opening, parts[:at])
            rest = [part._replace(joiner="", before=()), *parts[at + 1 :]]
            yield from _split(Sentence([*(() if is_second else opening), *part.before], rest))
            return
    yield Sentence(opening, parts)


def _choice(sentence: Sentence, is_card: bool) -> Choice:
    opening = sum(sentence.opening, Terms())
    options: list[list[Terms]] = [[]]
    has_cost = False
    for before, part in zip((None, *sentence.parts), sentence.parts, strict=False):
        clauses = list(_clauses(sentence.opening, part, is_card))
        is_paid_for = bool(before and [each.do for each in before.effect.effects] == [Do.LOSE])
        has_cost |= Mark.COST in part.effect.marks or (part.joiner == "to" and is_paid_for)
        if part.joiner == "then" and not opening.when:
            clauses = [_after_the_attack(each, options[-1], is_card) for each in clauses]
        if part.joiner == "to" and not is_paid_for:
            raise Unclear('Only tokens and energies can be paid. Join effects with "and".', part.effect.place)
        if part.joiner == ":" and not (before and before.effect.tokens) and not has_cost:
            if [each.effects for each in clauses] != [each.effects for each in options[-1][-len(clauses) :]]:
                raise Unclear(
                    'This is another effect than the one before the colon. Join them with "and".', part.effect.place
                )
        elif part.joiner == "or":
            options.append(clauses)
        else:
            options[-1] += clauses
    if has_cost:
        options = [[replace(each, marks=each.marks | Mark.COST) for each in option] for option in options]
    if len(sentence.parts) == 1:
        opening = options[0][0]
    return Choice(options, opening.conditions, opening.is_rationed or has_cost or len(options) > 1)


def _after_the_attack(clause: Terms, earlier: Sequence[Terms], is_card: bool) -> Terms:
    """`Double the damage, then lose 3 energies` must not lose them first."""
    held = [each for one in earlier for each in one.effects if each.do not in DEEDS]
    if not held:
        return clause
    is_one_attack = all(each.do in ON_OWN_ROLL for each in held) and not any(each.lasts for each in earlier)
    if not (is_card and is_one_attack and all(each.do in DEEDS for each in clause.effects)):
        raise Unclear("Say when this happens, in a sentence of its own.", clause.place)
    return clause + Terms(when=When.TURN_END, waits=Duration(Span.ROUNDS, 1))


def _clauses(opening: Sequence[Terms], part: Part, is_card: bool) -> Iterator[Terms]:
    before, effect, after = [*opening, *part.before], part.effect, [*part.after, *part.after_comma]
    if [each.do for each in effect.effects] == [Do.DEAL] and any(each.when for each in before):
        effect, after = _as_poison(effect, after)
    for at, each in enumerate(before):
        if (
            is_card
            and each.lasts
            and not each.when
            and any(later.when or later.is_rationed or later.conditions for later in before[at + 1 :])
        ):
            before[at] = replace(each, lasts=None, waits=each.lasts)
        elif each.on and Mark.WORTH not in each.marks and not any(earlier.lasts for earlier in before[:at]):
            before[at] = replace(each, marks=each.marks | Mark.WAKES)
    terms = sum((*before, effect, *after), Terms())
    is_whole = Mark.WHOLE in sum(after, Terms()).marks and bool(terms.when or terms.is_rationed)
    is_whole |= is_card and bool(terms.marks & (Mark.WHOLE | Mark.WHOLE_ON_A_CARD))
    if is_whole and not (terms.lasts or terms.waits):
        waits = is_card and (terms.price or terms.chance)
        terms += Terms(waits=Duration(Span.FIGHT)) if waits else Terms(lasts=Duration(Span.FIGHT))
    if not terms.effects:
        yield terms
    for one in terms.effects:
        yield _settled(replace(terms, effects=(one,)), (*before, *after))


def _as_poison(effect: Terms, after: list[Terms]) -> tuple[Terms, list[Terms]]:
    """`When you hit, the enemy loses 1 energy at the start of each of their turns`."""
    others = [
        each for each in after if Mark.EACH not in each.marks and (each.when != When.ENEMY_TURN_START or each.waits)
    ]
    if len(others) == len(after):
        return effect, after
    return replace(effect, effects=(replace(effect.effects[0], do=Do.POISON),), marks=Mark.NONE), others


def _settled(terms: Terms, qualifiers: Sequence[Terms]) -> Terms:
    terms = _with_pattern(_counted_once(_with_chance(terms)))
    terms = _capped(terms) if terms.cap else terms
    (effect,) = terms.effects
    if effect.do == Do.HEAL and terms.when == When.KNOCKED_OUT and Mark.INSTEAD in terms.marks:
        terms = _doing(terms, Do.SURVIVE)
    if effect.do == Do.POISON and terms.lasts and terms.lasts.span == Span.FIGHT and not terms.waits:
        terms = replace(terms, lasts=None)
    if terms.when and not terms.lasts and effect.do in _ON_A_HIT.get(terms.when, ()):
        terms = replace(terms, when=None, side=Span.OWN_ATTACK if terms.when == When.HIT else Span.ENEMY_ATTACK)
    if terms.chance and not terms.chance.totals:
        raise Unclear("No throw of those dice can show that.", terms.place)
    for each in qualifiers:
        do = terms.effects[0].do
        if (each.fits is not None and do not in each.fits) or each.repeats not in ((), effect.faces):
            raise Unclear("This does not go with that effect.", each.place)
        if Mark.INSTEAD in each.marks and do not in (Do.SURVIVE, Do.HALF_DAMAGE, Do.NO_DAMAGE):
            raise Unclear("One effect cannot take the place of another. Say how much it adds.", each.place)
        can_run_out = do in DEEDS or (do in ON_LYING_DICE and not (terms.conditions or terms.lasts))
        if Mark.PER_FIGHT in each.marks and can_run_out and not (terms.per_fight or terms.when):
            raise Unclear("Say how many times per fight.", each.place)
        if Mark.EACH in each.marks and terms.when:
            raise Unclear('For a limit, write "once per round".', each.place)
    return _with_threshold(_doing(terms, Do.HALF_ROUNDED_DOWN) if Mark.ROUNDS_DOWN in terms.marks else terms)


def _counted_once(terms: Terms) -> Terms:
    if Mark.ONCE not in terms.marks or not terms.on or terms.on.shape in COUNTED_ONCE:
        return terms
    if not (shape := {Shape.FACES: Shape.SOME, Shape.HITS: Shape.SOME_HITS}.get(terms.on.shape)):
        raise Unclear("This counts for each such die, so it cannot be once per attack.", terms.place)
    return replace(terms, on=Pattern(shape, 1, terms.on.faces))


def _with_threshold(terms: Terms) -> Terms:
    if not terms.from_damage:
        return terms
    if terms.effects[0].do != Do.NO_DAMAGE:
        raise Unclear('The size of an attack can decide only "take no damage".', terms.place)
    bare = replace(terms, from_damage=0, marks=terms.marks & ~Mark.THIS)
    return _doing(bare, Do.IGNORE_FROM, amount=Amount(terms.from_damage))


def _capped(terms: Terms) -> Terms:
    """`Max 3` of tokens, or of what grows each time."""
    (effect,), bare = terms.effects, replace(terms, cap=0)
    times, over = divmod(terms.cap, effect.amount.most)
    if (effect.do, terms.cap) in ((Do.ADD_TO_DICE, FACES), (Do.GAIN_TOKENS, MAX_TOKENS)):
        return bare
    if (effect.do, effect.amount) == (Do.GAIN_TOKENS, Amount(1)) and terms.cap < MAX_TOKENS:
        return bare + Terms(conditions=(Condition(Test.TOKENS_AT_LEAST, number=terms.cap, negated=True),))
    grows = effect.do == Do.POISON or (PILES_UP >> effect.do & 1 and terms.lasts == Duration(Span.FIGHT))
    if not (grows and terms.when and times <= MAX_USES) or over or effect.amount.dice:
        raise Unclear(
            'Only tokens, and what grows for the rest of the fight, have a most. Write "3 times per fight".',
            terms.place,
        )
    return bare + Terms(per_fight=times)


def _doing(terms: Terms, do: Do, **changes: object) -> Terms:
    return replace(terms, effects=(replace(terms.effects[0], do=do, **changes),))  # type: ignore[arg-type]


def _with_chance(terms: Terms) -> Terms:
    """Tells a die that is thrown for luck from those of an attack."""
    (effect,), on, thrown = terms.effects, terms.on, terms.thrown
    bare = replace(terms, thrown=0, totals=(), faces=())
    if terms.totals and 0 < thrown <= 4 and not (terms.faces or terms.chance):
        return replace(bare, chance=Chance(tuple(each for each in terms.totals if each <= FACES * thrown), thrown))
    if thrown == 1 and bool(terms.faces) != bool(terms.chance):
        return replace(bare, chance=terms.chance or Chance(terms.faces))
    if thrown and not (terms.faces or terms.chance or terms.totals):
        if effect.do == Do.DAMAGE and thrown == 1:
            return replace(_doing(bare, Do.DEAL, faces=()), chance=Chance(effect.faces))
        is_each = on and (on.shape == Shape.FACES or (on.shape, on.size, thrown) == (Shape.SOME, 1, 1))
        if on and is_each and terms.when not in OF_DICE and (thrown == 1 or effect.do in DEEDS):
            return replace(bare, on=None, chance=Chance(on.faces, tries=thrown), marks=bare.marks & ~Mark.WORTH)
    if thrown or terms.totals:
        raise Unclear('Say what the throw must show, as in "on a roll of 4+".', terms.place)
    if not terms.faces:
        return terms
    is_of_the_enemy = terms.side == Span.ENEMY_ATTACK or (effect.do in ON_ENEMY_ROLL and not terms.lasts)
    is_timed = terms.when or Mark.EACH in terms.marks
    if terms.on or ((terms.chance or terms.when == When.HIT) and effect.do != Do.EXTRA_DAMAGE):
        raise Unclear(
            'Write "on a roll of" for a die thrown for luck, or "for each" for the attack\'s dice.', terms.place
        )
    if effect.do != Do.EXTRA_DAMAGE and (is_timed or is_of_the_enemy):
        return replace(bare, chance=Chance(terms.faces))
    adds_up = effect.do in (DEEDS | {Do.EXTRA_DAMAGE, Do.MORE_DICE}) - {Do.ENEMY_SKIPS, Do.ATTACK_AGAIN}
    return replace(bare, on=Pattern(Shape.FACES, 0, terms.faces) if adds_up else Pattern(Shape.SOME, 1, terms.faces))


def _with_pattern(terms: Terms) -> Terms:
    """A pattern is either a part of its effect, as in `2 extra damage on doubles`, or the moment of it."""
    (effect,), on = terms.effects, terms.on
    if not on or terms.when == When.ENEMY_DICE:
        return terms
    if terms.side == Span.ENEMY_ATTACK and not terms.lasts:
        raise Unclear('Say whose dice are meant, as in "for each enemy 1".', terms.place)
    is_a_moment = terms.when == When.OWN_DICE or (not terms.when and Mark.WAKES in terms.marks)
    plain = replace(terms, on=None, when=None if terms.when == When.OWN_DICE else terms.when)
    is_worth = terms.when != When.OWN_DICE or Mark.THIS in terms.marks
    if effect.do == Do.DEAL and not effect.amount.dice and is_worth:
        plain = replace(plain, marks=plain.marks & ~Mark.THIS) if terms.when == When.OWN_DICE else plain
        if on.shape == Shape.FACES:
            return _doing(plain, Do.DAMAGE, faces=on.faces)
        if on.shape == Shape.HITS and Mark.WORTH in terms.marks and effect.amount.plus > 1:
            return _doing(plain, Do.EXTRA_DAMAGE, amount=Amount(effect.amount.plus - 1), on=on)
    if not (terms.lasts and is_a_moment):
        if (effect.do == Do.EXTRA_DAMAGE or (effect.do in MULTIPLES and on.shape in COUNTED_ONCE)) and not effect.on:
            return _doing(plain, effect.do, on=on)
        if effect.do in MULTIPLES and on.shape == Shape.HITS:
            return plain
        if (effect.do, effect.amount, on.shape) == (Do.MORE_DICE, Amount(1), Shape.FACES) and not terms.lasts:
            return _doing(plain, Do.EXPLODE, faces=on.faces)
    if terms.when not in (None, When.OWN_DICE) and (terms.when, on.shape) != (When.HIT, Shape.HITS):
        raise Unclear("An effect has one moment, and the dice are one.", terms.place)
    return replace(terms, when=When.OWN_DICE)
