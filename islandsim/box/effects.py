"""What a token or an event may say."""

import re
from typing import Any

from islandsim.box.content import ROLLED, Effect
from islandsim.box.values import square_of
from islandsim.modes.limits import MAX_CANNONBALLS, MAX_DRAWS, MAX_POINTS
from islandsim.phrases import NONE, Phrase, match_phrase, tidied
from simcore.inputs.errors import InputError
from simcore.words import quoted

HAPPENINGS = (
    Phrase("move_to", r"move to (?!random)(\D.*)", "move to C-2", meaning="In place of the crew's next move."),
    Phrase("roll", r"move at random", "move at random", meaning="The same, to wherever the dice say."),
    Phrase("cannonballs", r"damage the ship (\d+)", "damage the ship 2", MAX_CANNONBALLS, "So many cannonballs."),
    Phrase("draws", r"draw (\d+) cards?", "draw 1 card", MAX_DRAWS, "From the decks of the crew's choice."),
    Phrase("points", r"gain (\d+) points?", "gain 5 points", MAX_POINTS, "Only in Battle Crews."),
    Phrase("loss", r"lose (\d+) points?", "lose 5 points", MAX_POINTS, "Only in Battle Crews."),
    Phrase("davy_back", r"davy back(?: fight)?", "davy back", meaning="Sail to another crew and challenge it."),
    Phrase("fight", r"fight (.*\D.*)", "fight Marines", meaning="One card of a deck on the islands sheet."),
    Phrase(NONE, NONE, NONE, meaning="Nothing happens."),
)
# Only before a phrase, since the name of a deck may hold an "and".
_BETWEEN = re.compile(r"(?:/| and )(?=(?:move|damage|draw|gain|lose|davy|fight|none)\b)")


def parse_effect(text: str) -> Effect:
    """The name of a deck is left tidied, and unchecked."""
    parts: dict[str, Any] = {}
    for phrase in _BETWEEN.split(tidied(text)):
        part, value = _part(phrase)
        if part in parts:
            raise InputError(f"{quoted(phrase)} is the second phrase of its kind. Keep one.")
        parts[part] = value
    parts.pop(NONE, None)
    if "move_to" in parts and "davy_back" in parts:
        raise InputError('"davy back" is itself a move. Keep one of the two.')
    return Effect(**parts)


def _part(phrase: str) -> tuple[str, Any]:
    """A field of `Effect`, and its value."""
    effect, amount, words = match_phrase(phrase, HAPPENINGS, "the effect of a token or an event")
    match effect:
        case "move_to":
            return effect, square_of(words[0])
        case "roll":
            return "move_to", ROLLED
        case "loss":
            return "points", -amount
        case "davy_back":
            return effect, True
        case "fight":
            return effect, words[0]
    return effect, amount


class AnEffect:
    def __str__(self) -> str:
        return 'phrases such as "draw 1 card", joined by "and"; or none'

    def read(self, text: str) -> str:
        return NONE if parse_effect(text) == Effect() else " ".join(text.split())
