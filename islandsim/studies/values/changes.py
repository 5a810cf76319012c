"""The things that get a price: each is two versions of one fighter, with it and without.

Only that fighter changes, and in every form. Prices hold for small steps and do not add up exactly: a fighter who
nearly always wins, or loses, gains little from anything. Cards and Haki are worth what the card play makes of them,
which may be less than nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from islandsim.abilities import PLAIN, Do
from islandsim.content.abilities import parse_ability
from islandsim.content.cells import HAKI, NONE, UNKNOWN, items_of
from islandsim.content.language.grammar.effects import EFFECTS, MAX_DEFENCE
from islandsim.content.packing import Combatant
from islandsim.content.roster import Form
from islandsim.content.variant import Variant
from islandsim.fights.cards import is_usable
from islandsim.fights.match import Match
from islandsim.fights.records import ANY_WEAKNESS, FLEE, MAX_DICE, MAX_ENERGIES, MAX_HAND, WEAKNESSES
from simcore.inputs.errors import InputError

FIGURE, OWN_ABILITY, ADDED_ABILITY, TRANSFORMATION = "figure", "own_ability", "added_ability", "transformation"
A_HAKI, WEAKNESS, CARD = "haki", "weakness", "card"
KINDS = (FIGURE, OWN_ABILITY, ADDED_ABILITY, TRANSFORMATION, A_HAKI, WEAKNESS, CARD)

_STANDARD_PHRASES = (*(EFFECTS[do].example for do in sorted(PLAIN)), "block ability 2")
_ONCE_ONLY = {"reroll_all", "enemy_rerolls_all", "enemy_rerolls_any", "blocks"}
_MAX_INITIATIVE = 999
_ONLY_STEALS = "it counts only in Battle Crews"


class PricedItem(NamedTuple):
    kind: str
    name: str


DIE, DEFENCE, ENERGY, INITIATIVE = (
    PricedItem(FIGURE, f"one more {figure}") for figure in ("die", "defence", "energy", "initiative")
)
THREE_ENERGIES = PricedItem(FIGURE, "three more energies")
FIGURES = (DIE, DEFENCE, ENERGY, THREE_ENERGIES, INITIATIVE)
ALL_FORMS = PricedItem(TRANSFORMATION, "transformation")


@dataclass(frozen=True, eq=False)
class Version:
    """A fighter, perhaps altered. Changes that start from the same one are played together."""

    forms: Sequence[Form]
    hand: tuple[str, ...] | None

    def with_each_form(self, alter: Callable[[Form], Form]) -> "Version":
        return replace(self, forms=[alter(form) for form in self.forms])


@dataclass(frozen=True)
class Change:
    thing: PricedItem
    start: Version
    end: Version
    takes_away: bool = False  # the thing is in `start`, and not in `end`


@dataclass(frozen=True)
class LeftOut:
    thing: PricedItem
    why: str


Changes = Iterator[Change | LeftOut]


def changes_of(variant: Variant, combatant: Combatant) -> Changes:
    """Each thing that could be priced for this fighter: its change, or why it is left out."""
    yield from figure_changes(variant, combatant)
    now = Version(variant.fighters[combatant.name], combatant.hand)
    for change in (*_own_abilities(now), *_added_abilities(now)):
        yield change if combatant.abilities else LeftOut(change.thing, "abilities are off")
    yield from _transformations(now)
    yield from (_with_against_without(PricedItem(A_HAKI, haki), now, "haki") for haki in HAKI)
    yield from _weaknesses(now)
    yield from _cards(variant, combatant, now)


def figure_changes(variant: Variant, combatant: Combatant) -> Changes:
    now = Version(variant.fighters[combatant.name], combatant.hand)
    yield _raised(DIE, now, "attack", 1, MAX_DICE)
    yield _raised(DEFENCE, now, "defence", 1, MAX_DEFENCE)
    yield _raised(ENERGY, now, "energies", 1, MAX_ENERGIES)
    yield _raised(THREE_ENERGIES, now, "energies", 3, MAX_ENERGIES)
    yield _raised(INITIATIVE, now, "initiative", 1, _MAX_INITIATIVE)


def _with(form: Form, figure: str, value: Any) -> Form:
    return replace(form, **{figure: value})


def _raised(thing: PricedItem, now: Version, figure: str, step: int, most: int) -> Change | LeftOut:
    raised = now.with_each_form(lambda form: _with(form, figure, getattr(form, figure) + step))
    if any(getattr(form, "most_dice" if thing == DIE else figure) > most for form in raised.forms):
        return LeftOut(thing, f"the limit is {most} {'dice' if thing == DIE else figure}")
    return Change(thing, now, raised)


def _own_abilities(now: Version) -> Changes:
    for text, ability in {each.text: each for form in now.forms for each in form.abilities}.items():
        if ability.tokens or any(each.do != Do.STEAL for rule in ability.rules for each in rule.effects):
            without = replace(now, forms=[_without_ability(form, text) for form in now.forms])
            yield Change(PricedItem(OWN_ABILITY, text), now, without, takes_away=True)
        elif ability.steals:
            yield LeftOut(PricedItem(OWN_ABILITY, text), _ONLY_STEALS)


def _without_ability(form: Form, text: str) -> Form:
    return replace(form, abilities=tuple(parse_ability(NONE) if each.text == text else each for each in form.abilities))


def _added_abilities(now: Version) -> Changes:
    for phrase in _STANDARD_PHRASES:
        thing, ability = PricedItem(ADDED_ABILITY, phrase), parse_ability(phrase)
        if ability.steals:
            yield LeftOut(thing, _ONLY_STEALS)
        elif all(_already_does(form, phrase) for form in now.forms):
            yield LeftOut(thing, "an ability already does as much")
        elif any(form.most_dice + ability.effects.get("more_dice", 0) > MAX_DICE for form in now.forms):
            yield LeftOut(thing, f"the limit is {MAX_DICE} dice")
        else:
            try:
                yield Change(thing, now, replace(now, forms=[_with_phrase(form, phrase) for form in now.forms]))
            except InputError:
                yield LeftOut(thing, "the ability has no room for more")


def _already_does(form: Form, phrase: str) -> bool:
    added = parse_ability(phrase)
    best = map(max, zip(*(ability.damage for ability in form.abilities), strict=True))
    return all(has >= more for has, more in zip(best, added.damage, strict=True)) and all(
        effect in _ONCE_ONLY and any(_has(effect, each.effects.get(effect, 0), amount) for each in form.abilities)
        for effect, amount in added.effects.items()
    )


def _has(effect: str, present: int, added: int) -> bool:
    return bool(present & added if effect == "blocks" else present)


def _slot_to_add_to(form: Form) -> int:
    """The first empty one, or else the last."""
    return next((slot for slot, each in enumerate(form.abilities) if each.text == NONE), len(form.abilities) - 1)


def _with_phrase(form: Form, phrase: str) -> Form:
    abilities, slot = list(form.abilities), _slot_to_add_to(form)
    abilities[slot] = parse_ability(phrase if abilities[slot].text == NONE else f"{abilities[slot].text}. {phrase}")
    return replace(form, abilities=tuple(abilities))


def _transformations(now: Version) -> Changes:
    base, *others = now.forms
    if others:
        yield Change(ALL_FORMS, now, replace(now, forms=[base]), takes_away=True)
    for form in others if len(others) > 1 else ():
        without = replace(now, forms=[each for each in now.forms if each is not form])
        yield Change(
            PricedItem(TRANSFORMATION, f"{base.label}'s {form.transformation}+ form"), now, without, takes_away=True
        )


def _with_against_without(thing: PricedItem, start: Version, figure: str) -> Change:
    """Taken from a fighter who has it in any form, and given to one who has not."""
    has = any(thing.name in items_of(getattr(form, figure)) for form in start.forms)

    def altered(form: Form) -> Form:
        items = [item for item in items_of(getattr(form, figure)) if item != thing.name]
        if not has:
            items.append(thing.name)
        return _with(form, figure, "/".join(items) or NONE)

    return Change(thing, start, start.with_each_form(altered), takes_away=has)


def _weaknesses(now: Version) -> Changes:
    """Nothing can be added to an unknown weakness, so each takes its place."""
    start = now
    if any(form.weaknesses == UNKNOWN for form in now.forms):
        start = now.with_each_form(lambda form: replace(form, weaknesses=NONE) if form.weaknesses == UNKNOWN else form)
    for weakness in WEAKNESSES:
        yield _with_against_without(PricedItem(WEAKNESS, weakness), start, "weaknesses")


def _cards(variant: Variant, combatant: Combatant, now: Version) -> Changes:
    """Each is added to a fixed hand. A deal may already hold it, so there it is the only card, against none."""
    start = replace(now, hand=()) if now.hand is None else now
    held = start.hand or ()
    match = variant.packer.match([combatant, combatant], Match)
    forms = match.pairing.fighters[0].forms[: len(now.forms)]
    lists = {form.weaknesses for name, each in variant.fighters.items() if name != combatant.name for form in each}
    exposed = set(WEAKNESSES) if UNKNOWN in lists else {item for text in lists for item in items_of(text)}
    for card, packed in zip(variant.cards, match.cards, strict=False):
        thing = PricedItem(CARD, card.name)
        if not any(is_usable(packed, form.haki, form.crew, ANY_WEAKNESS) for form in forms):
            yield LeftOut(thing, "the Haki or crew that it needs is lacking")
        elif card.effect.weakness and card.effect.weakness not in exposed:
            yield LeftOut(thing, "no opponent has that weakness")
        elif card.effect.kind == FLEE:
            yield LeftOut(thing, "a flight is never a win")
        elif len(held) == MAX_HAND:
            yield LeftOut(thing, "the hand is full")
        else:
            yield Change(thing, start, replace(start, hand=(*held, card.name)))
