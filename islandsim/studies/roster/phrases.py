"""What may a sheet say?"""

from collections.abc import Sequence

from islandsim.abilities import PHRASES
from islandsim.box.content import KINDS
from islandsim.box.effects import HAPPENINGS
from islandsim.box.parts import MODES, SIDES
from islandsim.decks import EFFECTS, HAKI_COUNTS
from islandsim.kernel.records import DECKS, WEAKNESSES
from islandsim.phrases import HAKI, Phrase
from simcore.result import Entry, Result, Table


def list_phrases() -> Result:
    tables = phrase_tables()
    return Result(
        "Adventure Island: what a sheet may say",
        findings=[
            'Write a phrase with your own number. A card has one; anything else may join several with "and".',
            "End any cell with ? to mark it as assumed.",
        ],
        summaries=tables,
        tables=tables,
        keys={
            key: [{heading.lower(): entry for heading, entry in row.items()} for row in table.rows]
            for key, table in zip(("abilities", "effects", "tokens_and_events", "words"), tables, strict=True)
        },
        settings={"command": "island roster"},
    )


def phrase_tables() -> list[Table]:
    words = {"haki": HAKI, "weaknesses": WEAKNESSES, "deck": DECKS, "needs": HAKI + HAKI_COUNTS}
    words |= {"kind": KINDS, "plays in": MODES, "side": SIDES}
    return [
        _phrases("Abilities", PHRASES),
        _phrases("Effects of cards", EFFECTS),
        _phrases("Effects of tokens and events", HAPPENINGS),
        Table("Words", [{"Column": column, "Words": ", ".join(known)} for column, known in words.items()]),
    ]


def _phrases(name: str, phrases: Sequence[Phrase]) -> Table:
    rows: list[dict[str, Entry]] = [
        {"Phrase": each.example, "Most": each.most if each.most > 1 else None, "Meaning": each.meaning}
        for each in phrases
    ]
    return Table(name, rows)
