"""What can I change?"""

from islandsim import decks, roster
from islandsim.decks import Card, card_label
from islandsim.phrases import NONE
from islandsim.variant import Variant
from simcore.listing import group_summary, settings_table
from simcore.result import Entry, Result, Table
from simcore.settings import NUMBERS, RULINGS
from simcore.words import listed


def list_settings(variant: Variant) -> Result:
    """The summaries show the pattern of the fighters' settings; the table has every one."""
    settings, table = variant.settings, settings_table(variant.settings)
    return Result(
        "Adventure Island: what can be changed",
        findings=["Change any of these with --set NAME=VALUE. --json or --out lists every setting in full."],
        summaries=[
            group_summary(settings, NUMBERS),
            group_summary(settings, RULINGS, "The first reading is the default."),
            _cards(variant),
            _fighters(variant),
        ],
        tables=[table],
        keys={"all_settings": table.rows},
        settings={"command": "island settings", **variant.as_json()},
    )


def _cards(variant: Variant) -> Table:
    figures = listed((figure.key for figure in decks.FIGURES), "or")
    note = f'? marks an assumed figure. Set deck.CARD.FIGURE, where FIGURE is {figures}: --set "{_example(variant)}"'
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
