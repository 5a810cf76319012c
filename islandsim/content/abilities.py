"""Abilities and the effects of cards, from the words that a designer writes."""

import functools
import re
from dataclasses import dataclass, field

from islandsim.abilities import Ability, CardEffect
from islandsim.content.cells import NONE
from islandsim.content.language.cards import card_effect
from islandsim.content.language.meaning import ability_rules
from islandsim.content.language.reading import Reader
from islandsim.content.language.saying import say_ability, say_card
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.inputs.sheets.cells import is_nothing

_ABILITIES = Reader(ability_rules, lambda meant: say_ability(*meant), is_card=False)
_CARDS = Reader(card_effect, say_card, is_card=True)


def _says_nothing(text: str) -> bool:
    return is_nothing(text) or fold(text).removesuffix(".") in ("no", NONE, "no ability")


def parse_ability(text: str, owner: str = "") -> Ability:
    """`owner` is the name by which the text may call its fighter."""
    words = set(re.findall(r"\w+", fold(text)))
    return _parsed(text, "" if words.isdisjoint(re.findall(r"\w+", fold(owner))) else owner)


@functools.lru_cache(maxsize=4096)
def _parsed(text: str, owner: str) -> Ability:
    if _says_nothing(text):
        return Ability(NONE)
    rules, tokens = _ABILITIES.read(text, owner)
    return Ability(say_ability(rules, tokens), rules, tokens)


@functools.lru_cache(maxsize=1024)
def parse_card(text: str) -> CardEffect:
    if _says_nothing(text):
        raise InputError('Every card needs an effect, such as "10 damage".')
    return _CARDS.read(text)


@dataclass(frozen=True)
class AnAbility:
    owner: str = field(default="", compare=False)

    def __str__(self) -> str:
        return 'words such as "3 damage on 4+" or "when hurt, heal 1"; or none'

    def read(self, text: str) -> str:
        """As it is said back, so that equal abilities look equal."""
        return parse_ability(text, self.owner).text


@dataclass(frozen=True)
class ACardEffect:
    def __str__(self) -> str:
        return 'words such as "10 damage" or "heal 5"'

    def read(self, text: str) -> str:
        return say_card(parse_card(text))
