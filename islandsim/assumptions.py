"""Which stand-ins a result rests on. A figure that cannot touch the fights in question is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from islandsim import decks, roster
from islandsim.decks import Card, card_label
from islandsim.figures import UNKNOWN, Figure
from islandsim.packing import Corner
from islandsim.phrases import NONE
from islandsim.variant import Variant
from simcore.inputs.settings import Value
from simcore.words import counted, listed


@dataclass(frozen=True)
class StandIn:
    fighter: str
    form: str
    figure: str
    value: Value


def stand_ins(variant: Variant, corners: Sequence[Corner]) -> list[StandIn]:
    """The assumed figures that count when each of these fighters meets each of the others."""
    found = (
        StandIn(name, form.label, figure.column, variant.settings[setting])
        for name, form, figure in figures_that_count(variant, corners)
        if variant.is_assumed(setting := f"{form.label}.{figure.key}")
    )
    return list(dict.fromkeys(found))


def figures_that_count(variant: Variant, corners: Sequence[Corner]) -> Iterator[tuple[str, roster.Form, Figure]]:
    """Assumed or not, each with its fighter and form."""
    held = [_may_hold(variant, corner) for corner in corners]
    exploiters = {place for place, cards in enumerate(held) if any(card.effect.weakness for card in cards)}
    for place, (corner, cards) in enumerate(zip(corners, held, strict=True)):
        matters = {
            "ability 1": corner.abilities,
            "ability 2": corner.abilities,
            "haki": any(card.needs != NONE for card in cards),
            "crew": any(card.crew != NONE for card in cards),
            "weaknesses": len(exploiters) > (place in exploiters),
        }
        for form in variant.fighters[corner.name]:
            for figure in roster.figures_of(is_base=not form.transformation):
                if matters.get(figure.column, True):
                    yield corner.name, form, figure


def assumptions(variant: Variant, corners: Sequence[Corner]) -> list[str]:
    """A sentence for each kind of stand-in. Of a whole roster, the first sums up the rest."""
    about_cards = list(assumptions_about_cards(variant, corners))
    sentences = [*_about_fighters(variant, corners), *about_cards]
    if len(corners) > 2 and (found := stand_ins(variant, corners)):
        sentences.insert(0, _overview(found, len(corners), bool(about_cards)))
    return sentences


def _overview(found: Sequence[StandIn], fighters: int, cards_too: bool) -> str:
    by_figure: dict[str, set[str]] = {}
    for each in found:
        by_figure.setdefault(each.figure, set()).add(each.fighter)
    commonest = sorted(by_figure, key=lambda figure: -len(by_figure[figure]))
    figures = listed(f"{figure} for {len(by_figure[figure])}" for figure in commonest)
    resting = counted(len({each.fighter for each in found}), "rests", "rest")
    sentence = f"Of the {fighters} fighters, {resting} on assumed figures: {figures}."
    return sentence + " The decks rest on assumed figures too." * cards_too


def _may_hold(variant: Variant, corner: Corner) -> list[Card]:
    return [card for card in variant.cards if (card.count if corner.hand is None else card.name in corner.hand)]


def _about_fighters(variant: Variant, corners: Sequence[Corner]) -> Iterator[str]:
    forms = {corner.name: [form.label for form in variant.fighters[corner.name]] for corner in corners}
    sharing: dict[str, list[str]] = {}
    numbers: dict[str, list[str]] = {}
    for each in stand_ins(variant, corners):
        if isinstance(each.value, int):
            numbers.setdefault(each.figure, []).append(f"{each.form} ({each.value})")
        else:
            sharing.setdefault(_claim(each), []).append(each.form)
    for claim, labels in sorted(sharing.items()):
        yield f"{claim} for {_some_of(forms, labels)}."
    for figure, labels in sorted(numbers.items()):
        yield f"{figure.capitalize()} {'are' if figure == 'energies' else 'is'} assumed for {listed(labels)}."


def _claim(stand_in: StandIn) -> str:
    if stand_in.value == UNKNOWN:
        return "Weaknesses are not known, so one is drawn anew in each fight"
    verb = "are" if stand_in.figure == "weaknesses" else "is"
    value = NONE if stand_in.value == NONE else f'"{stand_in.value}"'
    return f"{stand_in.figure.capitalize()} {verb} assumed to be {value}"


def _some_of(forms: dict[str, list[str]], labels: Sequence[str]) -> str:
    """Those forms in the fewest words: by naming them, or by naming the rest."""
    chosen = set(labels)
    others = {label for group in forms.values() for label in group} - chosen
    named, rest = _by_fighter(forms, chosen), _by_fighter(forms, others)
    if len(forms) > 2 and len(rest) < len(named):
        return f"every fighter but {listed(rest)}" if rest else "every fighter"
    return listed(named)


def _by_fighter(forms: dict[str, list[str]], chosen: set[str]) -> list[str]:
    names = []
    for name, labels in forms.items():
        if chosen.issuperset(labels):
            names.append(name)
        else:
            names += [f"{label}'s base form" if label == name else label for label in labels if label in chosen]
    return names


def assumptions_about_cards(variant: Variant, corners: Sequence[Corner]) -> Iterator[str]:
    dealt = any(corner.hand is None for corner in corners)
    in_play = {card.name for corner in corners for card in _may_hold(variant, corner)}
    counted = [card for card in variant.cards if dealt and variant.is_assumed(f"{card_label(card.name)}.count")]
    if counted:
        copies = [f"{card.name} ×{card.count}" for card in counted if card.count]
        if absent := [card.name for card in counted if not card.count]:
            copies.append(f"no {listed(absent, 'or')}")
        yield f"The make-up of the decks is assumed: {listed(copies)}."
    for figure in decks.FIGURES:
        settings = {
            card.name: f"{card_label(card.name)}.{figure.key}" for card in variant.cards if card.name in in_play
        }
        guesses = [f"{name} ({variant.settings[each]})" for name, each in settings.items() if variant.is_assumed(each)]
        if guesses and figure.column != "count":
            what = "Haki needed" if figure.column == "needs" else figure.column
            yield f"The {what} is assumed for the card{'s' * (len(guesses) > 1)} {listed(guesses)}."
