"""Abilities, from the phrases that a designer writes."""

import functools
import re

from islandsim.abilities import Ability, Amount, Do, Effect, Rule
from islandsim.content.cells import NONE, Phrase, match_phrase, spelt_out, tidied
from islandsim.fights.records import FACES, MAX_DAMAGE, MAX_DICE, SLOTS
from simcore.inputs.errors import InputError
from simcore.words import quoted

MAX_PHRASES = 8
MAX_DEFENCE = 99

# Each effect but `damage` and `steal` is a field of the kernel's Ability.
PHRASES = (
    Phrase(
        "damage",
        r"(\d+) damage on ([\d/+]+)",
        "3 damage on 4+",
        MAX_DAMAGE,
        meaning="Each die that shows such a face deals so much, whatever the defence. Faces may be listed: 1/3/6.",
    ),
    Phrase("add_to_dice", r"add (\d+) to dice", "add 1 to dice", FACES - 1, meaning="Raises each face, up to 6."),
    Phrase(
        "more_dice", r"roll (\d+) more dice", "roll 1 more die", MAX_DICE - 1, meaning="Adds dice. Not in the rulebook."
    ),
    Phrase("reroll_all", r"reroll all", "reroll all", meaning="Rerolls a poor roll."),
    Phrase("reroll", r"reroll (\d+) dice", "reroll 2 dice", MAX_DICE, meaning="Rerolls poor dice."),
    Phrase("enemy_rerolls_all", r"enemy rerolls all", "enemy rerolls all", meaning="Has the enemy reroll a good roll."),
    Phrase("enemy_rerolls_any", r"enemy rerolls any", "enemy rerolls any", meaning="Has the enemy reroll good dice."),
    Phrase(
        "enemy_loses_dice",
        r"enemy loses (\d+) dice",
        "enemy loses 1 die",
        MAX_DICE,
        meaning="The enemy rolls fewer dice.",
    ),
    Phrase(
        "enemy_loses_defence",
        r"enemy loses (\d+) defence",
        "enemy loses 2 defence",
        MAX_DEFENCE,
        meaning="The enemy is easier to hit.",
    ),
    Phrase("dodge", r"dodge (\d+) dice", "dodge 2 dice", MAX_DICE, meaning="Ignores the enemy's best dice."),
    Phrase(
        "less_damage",
        r"take (\d+) less damage",
        "take 2 less damage",
        MAX_DAMAGE,
        meaning="From each roll. Not in the rulebook.",
    ),
    Phrase("blocks", r"block ability (\d+)", "block ability 1", SLOTS, meaning="Turns off that ability of the enemy."),
    Phrase(
        "steal",
        r"steal (\d+) points?",
        "steal 5 points",
        999,
        meaning="In Battle Crews, from a crew whose character it beats.",
    ),
)


@functools.lru_cache(maxsize=4096)
def parse_ability(text: str) -> Ability:
    """Two effects of one kind add up, but a die is worth only the largest damage that matches it."""
    parts = [] if text == NONE else text.split(" and ")
    if len(parts) > MAX_PHRASES:
        raise InputError(f"An ability may join at most {MAX_PHRASES} phrases.")
    rules = []
    for part in parts:
        effect, amount, words = match_phrase(part, PHRASES, "an ability")
        faces = tuple(_faces(words[1])) if effect == "damage" else ()
        rules.append(Rule(((Effect(Do[effect.upper()], Amount(amount), faces),),)))
    return Ability(text, tuple(rules))


def _faces(text: str) -> list[int]:
    if re.fullmatch(r"[1-6]\+", text):
        return list(range(int(text[0]), FACES + 1))
    if re.fullmatch(r"[1-6](/[1-6])*", text):
        return [int(face) for face in text.split("/")]
    raise InputError(f"{quoted(text)} is not a set of faces. Write 4+ or 1/3/6, with numbers from 1 to 6.")


class AnAbility:
    def __str__(self) -> str:
        return 'phrases such as "3 damage on 4+", joined by "and"; or none'

    def read(self, text: str) -> str:
        """In one spelling and order, so that equal abilities look equal. A comma may stand for `and`."""
        text = re.sub(r"/(?=[a-z]|\d+ damage)", " and ", tidied(text))
        parse_ability(text)
        return text if text == NONE else " and ".join(sorted(map(spelt_out, text.split(" and ")), key=_rank))


def _rank(part: str) -> int:
    return [phrase.effect for phrase in PHRASES].index(match_phrase(part, PHRASES, "an ability")[0])
