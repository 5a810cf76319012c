"""Which guesses a result rests on: first those of single fights, then those of the box in each mode.

A figure that cannot touch the fights or the mode in question is left out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from islandsim.abilities import Test
from islandsim.content import decks, roster
from islandsim.content.box import parts
from islandsim.content.box.components import MARINES, Crew, Event, Token
from islandsim.content.box.parts import BOARD, CREWS, EVENTS, IN_STORY, ISLANDS, MISSIONS, PARTS, SHIPS, TOKENS, Part
from islandsim.content.box.rows import BoxReader, Row
from islandsim.content.cells import NONE, UNKNOWN, Figure
from islandsim.content.decks import Card, card_label
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.modes.rules import SHARED
from simcore.inputs.names import fold
from simcore.inputs.settings import Settings, Value
from simcore.words import counted, listed

# To try in place of assumed damage abilities: the weakest and the strongest that the rulebook shows on any card.
OTHER_STAND_INS = {"none": NONE, "weaker": "3 damage on 5+", "stronger": "3 damage on 3+"}


@dataclass(frozen=True)
class StandIn:
    fighter: str
    form: str
    figure: str
    value: Value


def stand_ins(variant: Variant, combatants: Sequence[Combatant]) -> list[StandIn]:
    """The assumed figures that count when each of these fighters meets each of the others."""
    found = (
        StandIn(name, form.label, figure.column, variant.settings[setting])
        for name, form, figure in figures_that_count(variant, combatants)
        if variant.is_assumed(setting := f"{form.label}.{figure.key}")
    )
    return list(dict.fromkeys(found))


def figures_that_count(variant: Variant, combatants: Sequence[Combatant]) -> Iterator[tuple[str, roster.Form, Figure]]:
    """Each figure that can touch these fighters' fights, assumed or not, with its fighter and form."""
    held = [_may_hold(variant, combatant) for combatant in combatants]
    exploiters = {place for place, cards in enumerate(held) if any(card.effect.weakness for card in cards)}
    rules = [rule for cards in held for card in cards for rule in card.effect.rules]
    for combatant in (each for each in combatants if each.abilities):
        rules += [rule for form in variant.fighters[combatant.name] for each in form.abilities for rule in each.rules]
    tested = {each.test for rule in rules for each in rule.all_conditions}
    for place, (combatant, cards) in enumerate(zip(combatants, held, strict=True)):
        matters = {
            "ability 1": combatant.abilities,
            "ability 2": combatant.abilities,
            "haki": Test.HAKI in tested or any(card.needs != NONE for card in cards),
            "crew": Test.CREW in tested or any(card.crew != NONE for card in cards),
            "weaknesses": Test.WEAKNESS in tested or len(exploiters) > (place in exploiters),
        }
        for form in variant.fighters[combatant.name]:
            for figure in roster.figures_of(is_base=not form.transformation):
                if matters.get(figure.column, True):
                    yield combatant.name, form, figure


def assumptions(variant: Variant, combatants: Sequence[Combatant]) -> list[str]:
    """A sentence for each kind of guess. Of a whole roster, the first sums up the rest."""
    about_cards = list(assumptions_about_cards(variant, combatants))
    sentences = [*_about_fighters(variant, combatants), *about_cards]
    if len(combatants) > 2 and (found := stand_ins(variant, combatants)):
        sentences.insert(0, _overview(found, len(combatants), bool(about_cards)))
    return sentences


def _overview(found: Sequence[StandIn], fighters: int, cards_too: bool) -> str:
    by_figure: dict[str, set[str]] = {}
    for each in found:
        by_figure.setdefault(each.figure, set()).add(each.fighter)
    commonest = sorted(by_figure, key=lambda figure: -len(by_figure[figure]))
    resting = counted(len({each.fighter for each in found}), "rests", "rest")
    sentence = f"Of the {fighters} fighters, {resting} on guesses, under {listed(commonest)}."
    return f"{sentence} The decks rest on guesses too." if cards_too else sentence


def _may_hold(variant: Variant, combatant: Combatant) -> list[Card]:
    return [card for card in variant.cards if (card.count if combatant.hand is None else card.name in combatant.hand)]


def _about_fighters(variant: Variant, combatants: Sequence[Combatant]) -> Iterator[str]:
    forms = {combatant.name: [form.label for form in variant.fighters[combatant.name]] for combatant in combatants}
    sharing: dict[str, list[str]] = {}
    numbers: dict[str, list[str]] = {}
    for each in stand_ins(variant, combatants):
        if isinstance(each.value, int):
            numbers.setdefault(each.figure, []).append(f"{each.form} ({each.value})")
        else:
            sharing.setdefault(_claim(each), []).append(each.form)
    for claim, labels in sorted(sharing.items()):
        yield f"{claim} for {_some_of(forms, labels)}."
    for figure, labels in sorted(numbers.items()):
        yield f"{figure.capitalize()} {'are' if figure == 'energies' else 'is'} a guess for {listed(labels)}."


def _claim(stand_in: StandIn) -> str:
    if stand_in.value == UNKNOWN:
        return "Weaknesses are not known, so one is drawn anew in each fight"
    verb = "are" if stand_in.figure == "weaknesses" else "is"
    value = NONE if stand_in.value == NONE else f'"{stand_in.value}"'
    return f"{stand_in.figure.capitalize()} {verb} guessed to be {value}"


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


def assumptions_about_cards(variant: Variant, combatants: Sequence[Combatant]) -> Iterator[str]:
    """A sentence for an assumed make-up of the decks, and for each assumed figure of the cards that may be held."""
    dealt = any(combatant.hand is None for combatant in combatants)
    in_play = {card.name for combatant in combatants for card in _may_hold(variant, combatant)}
    guessed = [card for card in variant.cards if dealt and variant.is_assumed(f"{card_label(card.name)}.count")]
    if guessed:
        copies = [f"{card.name} ×{card.count}" for card in guessed if card.count]
        if absent := [card.name for card in guessed if not card.count]:
            copies.append(f"no {listed(absent, 'or')}")
        yield f"The make-up of the decks is a guess: {listed(copies)}."
    for figure in decks.FIGURES:
        settings = {
            card.name: f"{card_label(card.name)}.{figure.key}" for card in variant.cards if card.name in in_play
        }
        guesses = [f"{name} ({variant.settings[each]})" for name, each in settings.items() if variant.is_assumed(each)]
        if guesses and figure.column != "count":
            what = "Haki needed" if figure.column == "needs" else figure.column
            noun = "cards" if len(guesses) > 1 else "card"
            yield f"The {what} is a guess for the {noun} {listed(guesses)}."


def assumed_damage_abilities(variant: Variant, names: Iterable[str] | None = None) -> list[str]:
    """The names of the settings of the damage abilities that are only assumed: of those fighters, or of all."""
    return [
        setting
        for name in (variant.fighters if names is None else names)
        for form in variant.fighters[name]
        for slot, ability in enumerate(form.abilities, start=1)
        if any(ability.damage) and variant.is_assumed(setting := f"{form.label}.ability{slot}")
    ]


def with_other_stand_ins(variant: Variant) -> dict[str, Variant]:
    """The variant with each of `OTHER_STAND_INS` for its assumed damage abilities, by name. Empty if it has none."""
    return {
        guess: replace(variant, settings=each) for guess, each in _other_settings(variant, variant.fighters).items()
    }


def fighters_under_stand_ins(variant: Variant, names: Sequence[str]) -> dict[str, dict[str, list[roster.Form]]]:
    """The same for a few fighters' forms alone, which is far quicker."""
    return {
        guess: {name: variant.roster.forms(name, settings) for name in names}
        for guess, settings in _other_settings(variant, names).items()
    }


def _other_settings(variant: Variant, names: Iterable[str]) -> dict[str, Settings]:
    assumed = assumed_damage_abilities(variant, names)
    return {
        guess: variant.settings.changed((setting, phrase) for setting in assumed)
        for guess, phrase in OTHER_STAND_INS.items()
        if assumed
    }


@dataclass(frozen=True)
class Share:
    """How much of one sheet is assumed. Figures go by the names of their settings."""

    sheet: str
    figures: Sequence[str]  # that matter to the mode
    assumed: Sequence[str]


def shares(variant: Variant, mode: str) -> list[Share]:
    """One for each sheet. `mode` is "story" or "crews"."""
    found = []
    for part in PARTS:
        names = [part.setting(row.name, figure) for row, figure in _figures(variant, mode, part)]
        found.append(Share(part.name, names, list(filter(variant.is_assumed, names))))
    return found


def assumed(variant: Variant, mode: str) -> list[str]:
    """A sentence for each sheet that has guesses, one for copies, and one for borrowed fighters."""
    sentences = [_about_sheet(part, _figures(variant, mode, part)) for part in PARTS]
    return list(filter(None, [*sentences, _about_copies(variant, mode), _about_borrowed(variant, mode)]))


def known_members(crew: Crew) -> Sequence[str]:
    """A crew's members, without the copies that fill it up."""
    return crew.members[: len(crew.members) - crew.copies]


def own_members(crew: Crew) -> list[str]:
    """A crew's members, without those that it has only from a deck of enemies."""
    return list((Counter(crew.members) - Counter(crew.from_deck)).elements())


def cast(variant: Variant, mode: str) -> list[str]:
    """Those of `Box.fighters` who can come to fight in this mode."""
    box, drawn = variant.box, _decks_in_use(variant, mode)
    foes = [*(square.foes for square in box.board), *(box.enemy_decks[deck] for deck in drawn)]
    names = {name for each in foes for name in each.fighters}
    names.update(*(crew.members for crew in crews_in(variant, mode)))
    return [name for name in box.fighters if name in names]


def crews_in(variant: Variant, mode: str) -> Sequence[Crew]:
    return variant.box.story_crews if mode == IN_STORY else variant.box.crews


def _decks_in_use(variant: Variant, mode: str) -> set[str]:
    cards: list[Token | Event] = [*variant.box.tokens, *variant.box.events]
    dealt = [card for card in cards if (card.in_story if mode == IN_STORY else card.in_battle)]
    of_crews = (crew.deck for crew in crews_in(variant, mode) if crew.deck)
    return {MARINES, *of_crews, *(card.effect.fight for card in dealt if card.effect.fight)}


def _figures(variant: Variant, mode: str, part: Part) -> list[tuple[Row, Figure]]:
    rows = BoxReader(variant.box_sheets, variant.settings, variant.fighters).rows(part)
    return [(row, figure) for row in rows for figure in _that_matter(variant, mode, row)]


def _that_matter(variant: Variant, mode: str, row: Row) -> Iterator[Figure]:
    is_story, crews = mode == IN_STORY, crews_in(variant, mode)
    if row.part is BOARD:
        yield from (parts.KIND, parts.LOG_POSE_CARDS)
    elif row.part is ISLANDS:
        is_deck = fold(row.name) in map(fold, variant.box.enemy_decks)
        if not is_deck or fold(row.name) in map(fold, _decks_in_use(variant, mode)):
            yield from (parts.CHARACTERS, parts.ARE_MARINES)
        if not is_deck and variant.settings[f"{SHARED}mission_needs"] == "the_boss":
            yield parts.BOSS
    elif row.part is CREWS and any(crew.name == row.name for crew in crews):
        yield from (parts.CAPTAIN, parts.SIZE, parts.SHIP)
        yield from (figure for figure in (parts.PLAYS_IN, parts.ALSO, parts.DRAWN_FROM) if row.row[figure.column])
    elif row.part is MISSIONS and any(mission.name == row.name for mission in variant.box.missions):
        yield from [parts.SQUARE] if is_story else (parts.SQUARE, parts.MISSION_POINTS)
    elif row.part in (TOKENS, EVENTS):
        yield (count := parts.STORY_COUNT if is_story else parts.CREWS_COUNT)
        if row.number(count):
            yield from [parts.EFFECT] if is_story or row.part is EVENTS else (parts.TOKEN_POINTS, parts.EFFECT)
    elif row.part is SHIPS and row.text(parts.SIDE) == parts.MARINE_SHIP:
        yield parts.CANNONBALLS
    elif row.part is SHIPS and any(crew.ship.name == row.name for crew in crews):
        yield from (parts.SPACES, parts.DODGES)
        yield from [parts.LOG_POSE_DRAWS] if is_story else (parts.REROLLS, parts.CANNONBALLS)


def _about_sheet(part: Part, figures: Sequence[tuple[Row, Figure]]) -> str:
    rows = {
        column.column: [row.name for row, figure in figures if figure is column and row.is_assumed(figure)]
        for column in part.figures
    }
    many = "islands or decks" if part is ISLANDS else part.what
    which = [
        f'"{column}" for {f"{len(names)} {many}" if names[1:] else names[0]}' for column, names in rows.items() if names
    ]
    count = sum(map(len, rows.values()))
    if not count:
        return ""
    are = "is a guess" if count == 1 else "are guesses"
    return f"{part.title}: {count} of {counted(len(figures), 'figure')} {are} ({listed(which)})."


def _about_copies(variant: Variant, mode: str) -> str:
    crews = crews_in(variant, mode)
    padded = [crew for crew in crews if crew.copies]
    if not padded:
        return ""
    if len(padded) > 2:
        copies, members = sum(crew.copies for crew in crews), sum(crew.size for crew in crews)
        return f"Of the crews' {members} characters, {copies} are not known: each is a copy of its crew's weakest."
    which = (f"{crew.name} with {counted(crew.copies, 'copy', 'copies')} of {crew.members[-1]}" for crew in padded)
    return f"For want of their real cards, crews are filled up: {listed(which)}."


def _about_borrowed(variant: Variant, mode: str) -> str:
    names = [name for name in cast(variant, mode) if name not in variant.fighters]
    if not names:
        return ""
    verb = "is" if len(names) == 1 else "are"
    return f"Not in your roster, {listed(names)} {verb} borrowed from the bundled one."
