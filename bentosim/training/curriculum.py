"""The games that a network learns from: which rules and powers are drawn, and so what `expert` has met."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bentosim.rules import RULEBOOK_TRACKER, Rules
from bentosim.setup.pirates import LEVERS
from bentosim.setup.variant import Variant, tracker_setting
from simcore.inputs.settings import declared_in

Numbers = Mapping[str, int]  # settings, as a kernel sees them
_Item = TypeVar("_Item")


def _span(low: int, high: int) -> range:
    return range(low, high + 1)


_YES_OR_NO = _span(0, 1)
RULES_MET = {
    "food_points": _span(1, 4),
    "meat_points": _span(1, 7),
    "food_tokens": _span(10, 24),
    "meat_tokens": _span(20, 55),
    "juicy_tokens": _span(10, 32),
    "starting_tokens": _span(4, 8),
    "meat_minimum": _span(1, 8),
    "grab_tokens": _span(1, 3),
    "attacks": _span(2, 5),
    "last_call_step": _span(1, 3),
    "luffy_takes": _span(0, 2),
    "luffy_attacks": _span(0, 2),
    **dict.fromkeys(("specials", "setup_trade", "block_order", "jinbe_takes", "ready_on"), _YES_OR_NO),
    **dict.fromkeys(("sanji_lone_meat", "nami_takes"), _YES_OR_NO),
}
POWERS_MET = {
    "steal_hands": _span(0, 3),
    "grabs": _span(0, 4),
    "tokens_per_grab": _span(0, 4),
    "points": _span(0, 8),
    "tracker_steps": _span(-3, 3),
    **dict.fromkeys(("look_hands", "lent_hands", "meals", "meals_per_attacker", "piles_per_attacker"), _span(0, 2)),
    **dict.fromkeys(("piles_per_eater", "sleep", "piles_from_leader"), _span(0, 2)),
    **dict.fromkeys(("shield", "lone_favourites", "freeze", "swap_piles"), _YES_OR_NO),
    **dict.fromkeys(("keeps_plate", "ready_after_luffy"), _YES_OR_NO),
}
MOST_POWERS_MET = 3  # of one character
_MOST_SPECIALS_MET, _MOST_RULES_MET = 3, 5  # changed at one table. More are drawn too seldom to count
BONUS_MET, TRACKER_MET = _span(-12, 12), _span(1, 20)

# Three players get the most, since they are the hardest.
_PLAYER_COUNTS = {3: 5, 4: 2, 5: 4, 6: 2, 7: 2, 8: 3, 9: 2}
_FAVOUR = 0.8
# A value of one of these may be impossible without those of the others.
_BOUND_TOGETHER = {"food_tokens", "meat_tokens", "juicy_tokens", "starting_tokens", "setup_trade"}
_NO_POWERS = {lever: setting.packed(setting.default) for lever, setting in LEVERS.items()}


class Dice:
    """Draws that are the same in every version of Python, which promises that only of `random()`."""

    def __init__(self, *names: str | int) -> None:
        self.fraction = random.Random(repr(names)).random

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[int(self.fraction() * len(items))]

    def weighted(self, shares: Mapping[_Item, int]) -> _Item:
        return self.pick([item for item, share in shares.items() for _ in range(share)])

    def shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self.fraction())


@dataclass(frozen=True)
class Lesson:
    """One table to learn at. Its characters are seated anew for each game."""

    rules: Numbers
    cast: tuple[Numbers, ...]
    tracker: int


@dataclass(frozen=True)
class Curriculum:
    """Draws tables of one variant. Some of them get random edits, from among those met."""

    rules: Numbers
    cast: tuple[Numbers, ...]
    trackers: Mapping[int, int]
    player_counts: Mapping[int, int]  # each with its share
    edits: Mapping[int, int]  # how many a table gets, each number with its share
    favoured: tuple[Numbers, ...] = ()  # of the cast: most tables seat one of these
    kept: tuple[str, ...] = ()  # rules that are never edited

    @classmethod
    def of(cls, variant: Variant, players: Sequence[int] = tuple(_PLAYER_COUNTS)) -> Self:
        """With no edits."""
        return cls(
            {name: variant.number(name) for name in declared_in(Rules)},
            tuple({lever: variant.number(f"{name}.{lever}") for lever in LEVERS} for name in variant.characters),
            {count: variant.number(tracker_setting(count)) for count in RULEBOOK_TRACKER},
            {count: _PLAYER_COUNTS[count] for count in players},
            {0: 1},
        )

    @classmethod
    def broad(cls) -> Self:
        """`expert`'s own: the printed game, small changes to it, and games that are far from it."""
        return replace(cls.of(Variant.rulebook()), edits={0: 7, 1: 3, 2: 3, 3: 3, 5: 2, 8: 2})

    @classmethod
    def of_what_is_new(cls, variant: Variant, all_changes: bool = False) -> Self | None:
        """The printed game, with those changes of the variant that `expert` has not met; None if it has met them all.

        The other changes are left to random edits. So variants that differ only in those share one practice, and what
        a comparison finds between them is no luck of training. With `all_changes`, every change counts as new.
        """
        printed, asked = cls.of(Variant.rulebook()), cls.of(variant)

        def is_new(number: int, usual: int, met: range) -> bool:
            return number != usual if all_changes else number not in met

        rules = {rule: asked.rules[rule] for rule in RULES_MET if asked.rules[rule] != printed.rules[rule]}
        if len(rules) <= _MOST_RULES_MET:
            rules = {rule: now for rule, now in rules.items() if is_new(now, printed.rules[rule], RULES_MET[rule])}
        starts = {
            count: now for count, now in asked.trackers.items() if is_new(now, printed.trackers[count], TRACKER_MET)
        }
        cast = dict(zip(Variant.rulebook().characters, printed.cast, strict=True))
        usuals, favoured = [cast.get(name, _NO_POWERS) for name in variant.characters], []
        are_many = sum(map(_has_other_special, asked.cast, usuals)) > _MOST_SPECIALS_MET
        for name, character, usual in zip(variant.characters, asked.cast, usuals, strict=True):
            is_asked_for = all_changes and character != usual
            if new := character if is_asked_for else _if_new(character, usual, asked.rules, are_many):
                cast[name] = new
                favoured.append(new)
        if not (rules or starts or favoured):
            return None
        if rules.keys() & _BOUND_TOGETHER:
            rules |= {rule: asked.rules[rule] for rule in sorted(_BOUND_TOGETHER)}
        kept = (*rules, "tracker") if starts else tuple(rules)
        rules, starts = {**printed.rules, **rules}, {**printed.trackers, **starts}
        return cls(rules, tuple(cast.values()), starts, _PLAYER_COUNTS, {0: 4, 1: 1, 3: 1}, tuple(favoured), kept)

    def draw(self, dice: Dice) -> Lesson:
        players, rules = dice.weighted(self.player_counts), dict(self.rules)
        cast, tracker = dice.shuffled(self.cast)[:players], self.trackers[players]
        if self.favoured and dice.fraction() < _FAVOUR and not any(each in self.favoured for each in cast):
            cast[0] = dice.pick(self.favoured)
        for _ in range(dice.weighted(self.edits)):
            roll = dice.fraction()
            if roll < 0.5:
                seat = dice.pick(range(len(cast)))
                cast[seat] = _edited(cast[seat], dice)
            elif roll < 0.6 and "tracker" not in self.kept:
                tracker = min(dice.pick(TRACKER_MET), dice.pick(TRACKER_MET))
            elif roll < 0.62:
                cast = [{**each, "starts_ready": 1} for each in cast]
            elif (rule := "specials" if roll < 0.65 else dice.pick(list(RULES_MET))) not in self.kept:
                rules[rule] = dice.pick([number for number in RULES_MET[rule] if number != self.rules[rule]])
        return Lesson(rules, tuple(cast), tracker)


def powers_of(character: Numbers) -> list[str]:
    return [power for power in POWERS_MET if character[power]]


def _has_other_special(character: Numbers, usual: Numbers) -> bool:
    return bool(character["special"]) and any(character[power] != usual[power] for power in POWERS_MET)


def _if_new(character: Numbers, usual: Numbers, rules: Numbers, is_one_of_many: bool) -> Numbers | None:
    """The usual character, with the SPECIAL or the bonus of this one if that was never met."""
    own = {power: character[power] for power in POWERS_MET}
    new: dict[str, int] = {}
    is_strange = any(own[power] not in met for power, met in POWERS_MET.items())
    is_strange |= is_one_of_many and _has_other_special(character, usual)
    if (is_strange or len(powers_of(character)) > MOST_POWERS_MET) and character["special"] and rules["specials"]:
        new |= own
    if character["bonus_points"] not in BONUS_MET:
        new["bonus_points"] = character["bonus_points"]
    return {**usual, **new} if new else None


def _edited(character: Numbers, dice: Dice) -> Numbers:
    """As a designer might: another number, one more power, a new SPECIAL, a head start or none."""
    roll, own = dice.fraction(), powers_of(character)
    if roll < 0.08:
        return {**character, "bonus_points": dice.pick(BONUS_MET)}
    if roll < 0.15:
        return {**character, "starts_ready": 1}
    if roll < 0.2:
        return {**character, "special": 0}
    if (roll < 0.3 and own) or len(own) >= MOST_POWERS_MET:
        power = dice.pick(own)
        return {**character, power: dice.pick(POWERS_MET[power])}
    power = dice.pick(list(POWERS_MET))
    added = {power: dice.pick([amount for amount in POWERS_MET[power] if amount])}
    return {**(character if roll < 0.75 else _NO_POWERS), **added}
