"""The wordings in which things are said back, for `--phrases` and the manual."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from islandsim.abilities import Condition, Do, Test
from islandsim.content.language.grammar import qualifiers
from islandsim.content.language.grammar.effects import CARD_KINDS, EFFECTS, STARTS_WITH
from islandsim.content.language.notation import Phrase
from islandsim.content.language.saying import say_condition

_CONDITIONS = (
    Condition(Test.WOUNDED),
    Condition(Test.BELOW_HALF, of_enemy=True),
    Condition(Test.ENERGIES_AT_MOST, number=5),
    Condition(Test.FEWER_ENERGIES),
    Condition(Test.POISONED, of_enemy=True),
    Condition(Test.WEAKNESS, of_enemy=True, name="fear"),
    Condition(Test.CREW, of_enemy=True, name="Marine"),
    Condition(Test.HAKI, of_enemy=True, name="king"),
    Condition(Test.HAKI, of_enemy=True, name="armament", negated=True),
    Condition(Test.TRANSFORMED, of_enemy=True),
    Condition(Test.HIGHER_INITIATIVE, of_enemy=True),
    Condition(Test.IN_ROUND, number=1),
    Condition(Test.FROM_ROUND, number=3),
    Condition(Test.EVERY_NTH_ROUND, number=3),
)


class Wording(NamedTuple):
    part: str  # of the language
    example: str
    most: int = 0
    meaning: str = ""


def _listed(part: str, phrases: Iterable[Phrase]) -> Iterator[Wording]:
    return (Wording(part, each.example, each.most, each.meaning) for each in phrases)


def effect_wordings() -> list[Wording]:
    firsts = {Do.DAMAGE: "Plain", Do.FEWER_DICE: "Your roll", Do.ENEMY_REROLLS: "The enemy's roll"}
    firsts |= {Do.STRIKE_FIRST: "Life and turns", Do.GAIN_TOKENS: "Tokens"}
    parts = {do: firsts[max(first for first in firsts if first <= do)] for do in EFFECTS}
    return [*(each for do in EFFECTS for each in _listed(parts[do], [EFFECTS[do]])), *_listed("Tokens", [STARTS_WITH])]


def qualifier_wordings() -> list[Wording]:
    return [
        *_listed("When", (*qualifiers.MOMENTS.values(), qualifiers.EACH_OWN_DIE, qualifiers.EACH_ENEMY_DIE)),
        *_listed("Patterns", qualifiers.PATTERNS.values()),
        *(Wording("If", say_condition(each)) for each in _CONDITIONS),
        *_listed("If", (qualifiers.CHANCE, qualifiers.TOTAL)),
        *_listed("How often", (qualifiers.PER_FIGHT, qualifiers.PER_ROUND, qualifiers.PRICE)),
        *_listed("How long", (*qualifiers.DURATIONS.values(), qualifiers.AHEAD)),
    ]


def card_wordings() -> list[Wording]:
    return [*_listed("Cards", CARD_KINDS.values()), *(Wording("Cards", each) for each in qualifiers.PLAYED.values())]
