"""How the grammar is written down.

A wording is a row of plain words, as `spelling` leaves them. `[a|b]` may be left out, `(a|b)` is a choice, `<name>`
stands for one of the `SHORTHANDS`, and `{name}` catches one of the `SLOTS`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from islandsim.abilities import Amount
from islandsim.content.cells import HAKI
from islandsim.content.language.terms import Terms, Unclear
from islandsim.content.language.words import NAME
from islandsim.fights.records import FACES, WEAKNESSES

SHORTHANDS = {
    "when": "(when|whenever|if|after)",
    "if": "(if|when|whenever|while)",
    "gain": "(gain|get|have|take)",
    "deal": "(deal|do)",
    "stop": "(ignore|cancel|dodge|block|negate|avoid|evade|prevent|parry|deflect|absorb|repel|nullify|shrug off)",
    "dice": "[result of|value of] ([each|all] [your] (die|result|roll result)|[each|all] your [attack] roll|(each|all|attack) roll|each attack roll)",
    "enemy_dice": "[result of|value of] ([each|all] enemy (die|result|[attack] roll)|[each|all] die [that] (enemy roll|roll by enemy|[roll] against you))",
    "enemy_die": "(enemy [best|highest|best scoring] die|die (of|from) enemy [attack|roll]|(best|highest) [enemy] die)",
    "showing": "([that|which] (show|roll|be|come up|land on)|with [a] result of|[result] of|result [that|which] be)",
    "missed": "([that|which] (miss|fail [to hit]|do not hit|deal no damage))",
    "to_enemy": "[back] [(to|on|at) enemy] [back|in return|too|as well]",
    "from_blows": "[(from|of|on|in|per|against) ([each|all|any] [enemy|incoming] (attack|roll) [[make] against you]|enemy)]",
    "damage_taken": "[all|any] (incoming damage|damage [that] [you [would]] take|damage (deal|done) to you|enemy damage|damage [that] enemy deal [to you])",
    "damage_dealt": "[all] (your [attack|total] damage|damage [that] you deal|damage deal)",
    "enemy_defence": "(enemy defence|defence of enemy)",
    "enemy_attack": "(enemy (attack|number of die|die pool|die count)|number of (enemy die|die enemy roll))",
    "best": "[of your choice|of your choosing|you choose]",
    "full": "[your|enemy] [starting|start|printed|maximum|max|total|full]",
    "back": "(come back|return|revive|rise|get [back] up|stand [back] up|be revived|carry on|carries on) [to energy|to fight] [again]",
}  # fmt: skip

_FACE = r"(?:[1-6][+-] |[1-6] to [1-6] |[1-6]s? )"
_NOT_A_FACE = r"(?!(?:damage|die|more|less|energy|token|defence|time|armament|hit|miss) )"
_OR = r"(?:, or |, and |, |or |and )"
_MORE_FACES = rf"(?:{_OR}{_FACE}{_NOT_A_FACE})*"
SLOTS = {
    "n": r"(?:[0-9]+|a) ",
    "amount": r"(?:[0-9]+|a|[0-9]*d[36](?:\+[0-9]+| and [0-9]+(?= (?:damage|energy) ))?) ",
    "least": r"[0-9]+\+ ",
    "most": r"[0-9]+- ",
    "face": r"[1-6]s? ",
    "becomes": rf"[1-6]s? {_NOT_A_FACE}",
    "faces": rf"(?:{_FACE}{_NOT_A_FACE}{_MORE_FACES}|(?:even|odd) (?:number |result |die |face )?)",
    "plural": rf"(?:[1-6]s (?:{_OR}[1-6]s )*|(?:even|odd) (?:number|result|die|face) )",
    "totals": r"(?:[0-9]{1,2} to [0-9]{1,2} |[0-9]{1,2}[+-]? )",
    "thrown": r"(?:[0-9]*d6|(?:[0-9]+|a|1) (?:die|d6)) ",
    "nth": r"(?:first|second|third|fourth|fifth|sixth|[0-9]+th) ",
    "crew": rf"(?:{NAME}\S+|marine) ",
    "haki": f"(?:{'|'.join(HAKI)}) ",
    "weakness": f"(?:{'|'.join(WEAKNESSES)}) ",
    "which": r"(?:next|first|this|that|a|1) ",  # attack
    "enemy": r"(?:a |any )?enemy ",
    "against": r"(?:against|(?:when|while|if) (?:you (?:be )?)?(?:fighting|facing|fight|face|attacking|attack|up against)) ",
    "not": r"(?:not|no|without) ",
    "unless": r"(?:unless|except(?: when| if)?) ",
    "each": r"each ",
    "each_time": r"whenever ",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


class Caught(dict[str, str]):
    """What the slots of a wording caught."""

    def number(self, slot: str = "n") -> int:
        text = self.get(slot, "a").rstrip("+-s").removesuffix("th")
        return _ORDINALS.index(self[slot]) + 1 if self.get(slot) in _ORDINALS else int(text.replace("a", "1"))

    def within(self, most: int, slot: str = "n", least: int = 1) -> int:
        if not least <= self.number(slot) <= most:
            raise Unclear(f"The number must be from {least} to {most}, not {self.number(slot)}.")
        return self.number(slot)

    def amount(self) -> Amount:
        if found := re.fullmatch(r"([0-9]*)d([36])(?:(?:\+| and )([0-9]+))?", self.get("amount", "")):
            return Amount(int(found[3] or 0), int(found[1] or 1), int(found[2]))
        return Amount(
            self.number(next((slot for slot in ("amount", "most", "least", "nth", "becomes") if slot in self), "n"))
        )

    def faces(self) -> tuple[int, ...]:
        return self.numbers(self.get("faces") or self.get("plural") or self.get("face", ""), FACES)

    @staticmethod
    def numbers(text: str, highest: int) -> tuple[int, ...]:
        """Those of `4+`, `2-`, `1 to 3`, `1 , 3 or 6` or `even`."""
        if text.startswith(("even", "odd")):
            return tuple(range(2 if text.startswith("even") else 1, highest + 1, 2))
        found = set[int]()
        for number, sign, end in re.findall(r"([0-9]+)(?:([+-])| to ([0-9]+))?", text):
            found.update(range(1 if sign == "-" else int(number), (highest if sign == "+" else int(end or number)) + 1))
        if text and not found:
            raise Unclear("No die can show that.")
        return tuple(sorted(found))


@dataclass(frozen=True, eq=False)
class Phrase:
    """One thing that can be said, and every way of saying it."""

    means: Callable[[Caught], Terms] | str  # or other words of the language, with slots
    wordings: tuple[str, ...]
    said: str = ""  # the way in which it is said back, with an example in braces for each value
    meaning: str = ""
    most: int = 0
    also: Terms = Terms()  # noqa: RUF009

    @property
    def example(self) -> str:
        return self.say(*re.findall(r"{(.*?)}", self.said))

    def say(self, *values: object) -> str:
        text = re.sub(r"{.*?}", "{}", self.said).format(*values)
        return re.sub(r"(?<![\w+/])1 ((?:more |fewer |near |enemy )?)(\w+)", _singular, text)


_SINGULARS = {"dice": "die", "energies": "energy", "misses": "miss"}
_SINGULARS |= {f"{noun}s": noun for noun in ("token", "round", "point", "attack")}


def _singular(found: re.Match[str]) -> str:
    return f"1 {found[1]}{_SINGULARS.get(found[2], found[2])}"
