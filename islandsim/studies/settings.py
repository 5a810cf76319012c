"""What can I change?"""

from islandsim.content import decks, roster
from islandsim.content.box.parts import PARTS
from islandsim.content.cells import NONE
from islandsim.content.decks import Card, card_label
from islandsim.content.variant import Variant
from islandsim.fights.records import Rules
from islandsim.modes.rules import BATTLE, SHARED, STORY, declared_rules
from simcore.inputs.settings import NUMBERS, RULINGS, declared_in
from simcore.listing import settings_summary, settings_table
from simcore.result import Entry, Result, Table
from simcore.words import listed

_DEFAULT = "A ruling settles what the rulebook leaves unclear. Its first reading is the default."
_MODES = {SHARED: "Rules of both whole games", STORY: "Rules of Story mode", BATTLE: "Rules of Battle Crews"}


def list_settings(variant: Variant) -> Result:
    """The summaries show the pattern of the fighters' and the box's settings; the table has every one."""
    settings, table = variant.settings, settings_table(variant.settings)
    of_fights = declared_in(Rules).values()
    return Result(
        "Adventure Island: what can be changed",
        answer=["Change any of these with --set NAME=VALUE. --json or --out lists every setting in full."],
        summaries=[
            settings_summary(NUMBERS, settings, [each for each in of_fights if each.group == NUMBERS]),
            settings_summary(RULINGS, settings, [each for each in of_fights if each.group == RULINGS], _DEFAULT),
            _cards(variant),
            _fighters(variant),
            *(_of_mode(variant, prefix, heading) for prefix, heading in _MODES.items()),
            _box(variant),
        ],
        tables=[table],
        keys={"all_settings": table.rows},
        settings={"command": "island settings", **variant.as_json()},
    )


def _of_mode(variant: Variant, prefix: str, heading: str) -> Table:
    rules = [each for each in declared_rules() if each.name.startswith(prefix)]
    return settings_summary(heading, variant.settings, rules)


def _box(variant: Variant) -> Table:
    """One row of each sheet stands for all."""
    rows: list[dict[str, Entry]] = [
        {"Setting": name, "Now": str(variant.marked(name)).replace("/", "/ "), "May be": str(figure.allowed)}
        for part in PARTS
        for figure in part.figures
        for name in [part.setting(min(variant.box_sheets.rows(part), key=len), figure)]
    ]
    return Table("The box", rows, "Every row of the box's sheets has settings like these. Only whole games use them.")


def _cards(variant: Variant) -> Table:
    figures = listed((figure.key for figure in decks.FIGURES), "or")
    note = f'? marks a guess. Set deck.CARD.FIGURE, where FIGURE is {figures}: --set "{_example(variant)}"'
    return Table(decks.CARDS, [_card_row(variant, card) for card in variant.cards], note)


def _example(variant: Variant) -> str:
    return f"{card_label(max(variant.cards, key=lambda card: card.count).name)}.count=10"


def _card_row(variant: Variant, card: Card) -> dict[str, Entry]:
    row: dict[str, Entry] = {"Card": card.name}
    for figure in decks.FIGURES:
        if figure.key != "crew" or any(each.crew != NONE for each in variant.cards):
            row[figure.key.capitalize()] = variant.marked(f"{card_label(card.name)}.{figure.key}")
    return row


def _fighters(variant: Variant) -> Table:
    """One form stands for all: a transformed one if there is any, since it has every figure."""
    labels = [label for labels in variant.roster.labels.values() for label in labels]
    label = min(labels, key=lambda each: (each in variant.fighters, len(each)))
    rows: list[dict[str, Entry]] = [
        {"Setting": name, "Now": str(variant.marked(name)), "May be": str(figure.allowed)}
        for figure in roster.figures_of(is_base=label in variant.fighters)
        for name in [f"{label}.{figure.key}"]
    ]
    note = (
        "Every form has settings like these: NAME.attack for a base form, NAME@3+.attack for a transformed one. "
        f"The forms are {listed(labels, most=100)}."
    )
    return Table(roster.FIGHTERS, rows, note)
