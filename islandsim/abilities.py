"""What an ability or a card says, as plain data. `content/` reads it from words; fights and the solver act on it."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction
from functools import cached_property

MAX_RULES = 8  # of one ability or card
MAX_EFFECTS = 8  # of one ability or card, over all its rules
MAX_CARD_EFFECTS = 3  # of one card, besides its kind
MAX_CONDITIONS = 4  # on one effect, with those of its rule
MAX_OPTIONS = 3  # joined by `or`
MAX_USES = 9
MAX_TOKENS = 15  # that a fighter holds; more are lost
MAX_ROUNDS = 99  # that a duration or a condition may name
MAX_ROUNDS_APART = 6  # in `every 3 rounds`
MAX_THROWN = 10  # dice in an amount, or tries of a chance


class Do(IntEnum):
    """A kind of effect. N is its amount."""

    # The rulebook's, and two more. Each but DAMAGE, BLOCKS and STEAL is named as in the kernel's Ability.
    DAMAGE = auto()  # a die on `faces` is worth N
    ADD_TO_DICE = auto()
    MORE_DICE = auto()
    REROLL_ALL = auto()
    REROLL = auto()  # up to N dice
    ENEMY_REROLLS_ALL = auto()
    ENEMY_REROLLS_ANY = auto()
    ENEMY_LOSES_DICE = auto()
    ENEMY_LOSES_DEFENCE = auto()
    DODGE = auto()
    LESS_DAMAGE = auto()
    BLOCKS = auto()  # the enemy's slot N
    STEAL = auto()
    # On the owner's roll.
    FEWER_DICE = auto()
    REROLL_FACES = auto()
    REROLL_MISSES = auto()
    REROLL_SOME_MISSES = auto()  # up to N
    REROLL_ANY = auto()
    TURN_DICE = auto()  # N dice, to the one face in `faces`
    TURN_FACES = auto()  # every die on `faces`, to N
    MISS_TO_HIT = auto()  # N misses become worth 1
    NEAR_MISS_TO_HIT = auto()  # the same, of misses that are 1 short of the defence
    EXPLODE = auto()  # on `faces`
    EXTRA_DAMAGE = auto()  # N each time that `on` counts; with no `on`, once if the roll deals any
    DOUBLE_DAMAGE = auto()
    TRIPLE_DAMAGE = auto()
    # On the enemy's roll.
    ENEMY_REROLLS = auto()  # up to N dice
    ENEMY_REROLLS_FACES = auto()
    ENEMY_REROLLS_HITS = auto()
    TURN_ENEMY_DICE = auto()  # N dice, to the one face in `faces`
    FACES_MISS = auto()  # a die on `faces` is worth nothing
    SUBTRACT_FROM_DICE = auto()  # down to 1
    GAIN_DEFENCE = auto()
    LOSE_DEFENCE = auto()
    WEAKER_DICE = auto()  # each is worth N less
    CANCEL_HITS = auto()  # a die for each hit, which cancels it on `faces`
    HALF_DAMAGE = auto()
    HALF_ROUNDED_DOWN = auto()
    DAMAGE_CAP = auto()
    IGNORE_UP_TO = auto()  # a roll that is left with N damage or less deals none
    IGNORE_FROM = auto()  # the same, with N or more
    NO_DAMAGE = auto()
    SAVE = auto()  # a die for each energy, which saves it on `faces`
    # On the order of a round.
    STRIKE_FIRST = auto()
    # Deeds, which are done at a moment. All those above hold for a time.
    DEAL = auto()
    LOSE = auto()
    HEAL = auto()
    SURVIVE = auto()  # with N energies, or the printed ones if they are fewer
    POISON = auto()
    ATTACK_AGAIN = auto()
    ENEMY_SKIPS = auto()  # N attacks
    SKIP = auto()  # N of the owner's own
    GAIN_TOKENS = auto()


def _from_to(first: Do, last: Do) -> frozenset[Do]:
    return frozenset(kind for kind in Do if first <= kind <= last)


PLAIN = _from_to(Do.DAMAGE, Do.STEAL)
DEEDS = _from_to(Do.DEAL, Do.GAIN_TOKENS)
MULTIPLES = frozenset((Do.DOUBLE_DAMAGE, Do.TRIPLE_DAMAGE))
COSTS = frozenset((Do.LOSE, Do.SKIP))
ON_OWN_ROLL = _from_to(Do.DAMAGE, Do.REROLL) | {Do.ENEMY_LOSES_DEFENCE} | _from_to(Do.FEWER_DICE, Do.TRIPLE_DAMAGE)
ON_ENEMY_ROLL = (
    _from_to(Do.ENEMY_REROLLS_ALL, Do.ENEMY_LOSES_DICE)
    | {Do.DODGE, Do.LESS_DAMAGE}
    | _from_to(Do.ENEMY_REROLLS, Do.SAVE)
)


class When(IntEnum):
    """The moment that wakes a rule."""

    ALWAYS = 0  # no moment: its effects hold whenever its conditions do
    PLAYED = auto()  # of a card, once it stands
    FIGHT_START = auto()
    ROUND_START = auto()
    ROUND_END = auto()
    TURN_START = auto()
    TURN_END = auto()
    ENEMY_TURN_START = auto()
    ENEMY_TURN_END = auto()
    HIT = auto()
    MISS = auto()
    HURT = auto()
    ENEMY_MISS = auto()
    KNOCKED_OUT = auto()
    OWN_DICE = auto()  # each time that the rule's `on` counts in the owner's roll
    ENEMY_DICE = auto()  # the same, in the enemy's
    # No wording names these. They are when a choice that bears on a whole roll is made.
    OWN_ROLL_STARTS = auto()
    ENEMY_ROLL_STARTS = auto()


class Shape(IntEnum):
    FACES = auto()  # counts for each die on one of `faces`
    HITS = auto()  # for each die that is worth anything
    ALIKE = auto()  # once, if `size` dice show one face
    RUN = auto()  # once, if `size` faces follow each other
    SOME = auto()  # once, if at least `size` dice are on `faces`
    MISSES = auto()  # for each die that is worth nothing
    TOTAL = auto()  # once, if the faces add up to at least `size`
    PAIRS = auto()  # for each two dice that show one face
    SOME_HITS = auto()  # once, if at least `size` dice are worth anything
    ALL_HIT = auto()  # once, if there are hits and no miss


COUNTED_ONCE = frozenset(Shape) - {Shape.FACES, Shape.HITS, Shape.MISSES, Shape.PAIRS}
OF_HITS = frozenset((Shape.HITS, Shape.MISSES, Shape.SOME_HITS, Shape.ALL_HIT))


@dataclass(frozen=True)
class Pattern:
    """Something to count in a roll."""

    shape: Shape
    size: int = 0
    faces: tuple[int, ...] = ()


class Test(IntEnum):
    """What a condition asks of a fighter. N is its number."""

    WOUNDED = auto()
    BELOW_HALF = auto()
    ABOVE_HALF = auto()
    ENERGIES_AT_MOST = auto()  # N left
    FEWER_ENERGIES = auto()  # left, than the other fighter
    POISONED = auto()
    TOKENS_AT_LEAST = auto()
    CREW = auto()  # `name`, as it was typed
    HAKI = auto()  # `name`, one of the three; with no name, any
    WEAKNESS = auto()  # `name`, one of the six
    TRANSFORMED = auto()
    HIGHER_INITIATIVE = auto()  # than the other fighter
    IN_ROUND = auto()
    FROM_ROUND = auto()
    EVERY_NTH_ROUND = auto()


@dataclass(frozen=True)
class Condition:
    test: Test
    of_enemy: bool = False
    number: int = 0
    name: str = ""
    negated: bool = False


@dataclass(frozen=True)
class Amount:
    """`plus`, and the total of some dice."""

    plus: int = 1
    dice: int = 0
    sides: int = 6  # or 3

    @property
    def most(self) -> int:
        return self.plus + self.dice * self.sides


@dataclass(frozen=True)
class Chance:
    """`on a roll of 4+`: the totals of `dice` dice that succeed. The rule acts once for each try that does."""

    totals: tuple[int, ...]
    dice: int = 1
    tries: int = 1

    @property
    def odds(self) -> Fraction:
        """Of one try."""
        throws = itertools.product(range(1, 7), repeat=self.dice)
        return Fraction(sum(sum(throw) in self.totals for throw in throws), 6**self.dice)


class Span(IntEnum):
    OWN_ATTACK = auto()  # the owner's next
    ENEMY_ATTACK = auto()  # the enemy's next
    ROUNDS = auto()  # this one included; from the end of a round, the coming ones
    FIGHT = auto()


@dataclass(frozen=True)
class Duration:
    span: Span
    rounds: int = 0
    is_ahead: bool = False  # worded as `the next` rounds, which leaves this one uncounted


@dataclass(frozen=True)
class Effect:
    """In a rule with a moment, it is a deed or has a duration. In a rule without one, it has neither."""

    do: Do
    amount: Amount = Amount()  # only DEAL, LOSE, HEAL, SURVIVE, POISON, EXTRA_DAMAGE and LESS_DAMAGE have dice in it
    faces: tuple[int, ...] = ()
    on: Pattern | None = None  # of EXTRA_DAMAGE; or of MULTIPLES, one that counts once
    lasts: Duration | None = None
    conditions: tuple[Condition, ...] = ()  # of this effect alone, read when those of its rule are


@dataclass(frozen=True)
class Rule:
    """Effects that share a moment, a use, a price and a chance.

    With no moment, one use covers one roll, so each option of a rule that is rationed bears on one side's roll only.
    """

    options: tuple[tuple[Effect, ...], ...]  # the owner chooses one; usually there is only one
    when: When = When.ALWAYS
    on: Pattern | None = None  # of OWN_DICE and ENEMY_DICE
    conditions: tuple[Condition, ...] = ()  # all must hold
    per_fight: int = 0  # uses; 0 for any number
    per_round: int = 0
    price: int = 0  # tokens
    chance: Chance | None = None  # rolled after the use is spent and the price paid
    lasts: Duration | None = None  # of a card's rule that waits for a moment: for how long, once the card stands

    @property
    def effects(self) -> Iterator[Effect]:
        return itertools.chain.from_iterable(self.options)

    @property
    def all_conditions(self) -> tuple[Condition, ...]:
        return (*self.conditions, *(each for effect in self.effects for each in effect.conditions))

    @property
    def is_plain(self) -> bool:
        """Whether it is only such phrases as hold all fight long, and need no more than a plain roll."""
        return self == Rule(self.options[:1]) and all(
            each.do in PLAIN and not (each.conditions or each.amount.dice) for each in self.effects
        )


@dataclass(frozen=True)
class Ability:
    text: str  # said back
    rules: tuple[Rule, ...] = ()
    tokens: int = 0  # to start with. A fighter has one heap, for both abilities and all cards

    @property
    def is_plain(self) -> bool:
        return not self.tokens and all(rule.is_plain for rule in self.rules)

    @cached_property
    def damage(self) -> tuple[int, ...]:
        """By face, from 1, in its plain rules. A die is worth only the largest damage that matches it."""
        damages = [each for each in self._plain_effects() if each.do == Do.DAMAGE]
        return tuple(max((each.amount.plus for each in damages if face in each.faces), default=0) for face in range(7))

    @cached_property
    def effects(self) -> Mapping[str, int]:
        """The rest of its plain rules, as fields of the kernel's Ability. Two of one kind add up."""
        totals = Counter[str]()
        for each in self._plain_effects():
            if each.do == Do.BLOCKS:
                totals["blocks"] |= 1 << each.amount.plus - 1
            elif each.do not in (Do.DAMAGE, Do.STEAL):
                totals[each.do.name.lower()] += each.amount.plus
        return totals

    @property
    def steals(self) -> int:
        """Points. STEAL is only ever in a plain rule."""
        return sum(each.amount.plus for each in self._plain_effects() if each.do == Do.STEAL)

    def _plain_effects(self) -> Iterator[Effect]:
        return (each for rule in self.rules if rule.is_plain for each in rule.effects)


class Played(IntEnum):
    """When a card may be played."""

    BY_KIND = 0  # as its own kind is: a damage card as the attack, an answer as an answer
    BEFORE_OWN_ROLL = auto()
    AFTER_OWN_ROLL = auto()  # once the dice lie, before the defender answers
    BEFORE_ENEMY_ROLL = auto()
    AFTER_ENEMY_ROLL = auto()
    TURN_END = auto()  # its owner's
    FIGHT_START = auto()
    ROUND_START = auto()  # after any weakness card


NO_KIND = -1


@dataclass(frozen=True)
class CardEffect:
    """A kind of card from `fights/records.py`, or NO_KIND and a time to play it; and what else it does if it stands."""

    kind: int
    amount: int
    weakness: str = ""
    played: Played = Played.BY_KIND
    rules: tuple[Rule, ...] = ()  # PLAYED ones act at once; the others hold as an ability's do, for their `lasts`
