"""What one phrase contributes to its sentence."""

from dataclasses import dataclass, fields, replace
from enum import Flag, auto

from islandsim.abilities import CardEffect, Chance, Condition, Do, Duration, Effect, Pattern, Played, Span, When
from simcore.inputs.errors import InputError

OWN, THEIRS = Span.OWN_ATTACK, Span.ENEMY_ATTACK
Place = tuple[int, int]  # in the text as typed


class Unclear(InputError):  # noqa: N818
    """Words that were not understood, or that do not go together."""

    def __init__(self, advice: str, *places: Place, mend: str = "") -> None:
        """`mend` is a qualifier that would settle it."""
        super().__init__(advice)
        self.places, self.mend = places, mend


class Mark(Flag):
    """A shade of meaning that only the whole sentence can settle."""

    NONE = 0
    BLOW = auto()  # `10 damage`, which on a card is its attack
    THIS = auto()  # `this attack`, which something else must pick out
    EACH = auto()  # `each round`, with no moment in it
    RECURS = auto()  # `whenever`, which on a card is more than once
    CROSSING = auto()  # `when you drop below half`
    WORTH = auto()  # `each hit deals`, where the die itself does something
    WAKES = auto()  # `on doubles, ... for 2 rounds`, where the pattern is the moment
    PER_FIGHT = auto()  # `in each fight`, which only repeats a limit
    ONCE = auto()  # `once per attack`, however many dice would count
    REPEATED = auto()  # `each attack` or `whenever`, anywhere on a card
    WHOLE = auto()  # `during the fight`, which is a duration unless the effect always holds
    WHOLE_ON_A_CARD = auto()  # `whenever you attack`
    CARD = auto()  # `if this attack hits`, which only a card can say
    NO_ROLL = auto()  # `instead of attacking`
    LATER = auto()  # `skip your next attack`, which is not that of this turn
    INSTEAD = auto()
    SUBJECT = auto()  # the fighter is named as the doer
    VAGUE = auto()  # `poison the enemy`, whose strength other words may give
    ROUNDS_DOWN = auto()
    NEXT_ROUND = auto()  # the one after this is named, and not just counted
    COST = auto()  # `pay 2 energies to`, which makes a choice of its sentence


@dataclass(frozen=True)
class Terms:
    effects: tuple[Effect, ...] = ()
    card: CardEffect | None = None  # a kind that only a card can be
    tokens: int = 0  # to start with

    when: When | None = None
    usual: When | None = None  # the moment of a deed, if no other is named
    side: Span | None = None  # whose roll the words are about
    played: Played | None = None
    on: Pattern | None = None  # with `when`, what wakes it; else what an effect counts
    faces: tuple[int, ...] = ()  # `on 5+`, which may be of an attack's dice or of one thrown for luck
    thrown: int = 0  # dice, for luck
    totals: tuple[int, ...] = ()  # of those
    chance: Chance | None = None
    conditions: tuple[Condition, ...] = ()
    per_fight: int = 0
    per_round: int = 0
    price: int = 0
    cap: int = 0  # `max 3`, of what piles up
    from_damage: int = 0  # `when you would take 3 or more damage`
    lasts: Duration | None = None
    waits: Duration | None = None  # of a card's rule

    marks: Mark = Mark.NONE
    fits: frozenset[Do] | None = None  # of a reminder, the effects of which it is true
    repeats: tuple[int, ...] = ()  # and the faces that it names
    place: Place = (0, 0)

    @property
    def is_bare(self) -> bool:
        """Whether no qualifier covers it."""
        return self == Terms(
            self.effects,
            self.card,
            self.tokens,
            marks=self.marks,
            fits=self.fits,
            repeats=self.repeats,
            place=self.place,
        )

    @property
    def is_rationed(self) -> bool:
        return bool(self.per_fight or self.per_round or self.price or self.chance or self.thrown)

    def __add__(self, other: "Terms") -> "Terms":
        """Both at once. Two that fill one field in different ways are refused."""
        places = [each.place for each in (self, other) if each.place != (0, 0)] or [(0, 0)]
        both = {
            "effects": self.effects + other.effects,
            "conditions": tuple(dict.fromkeys(self.conditions + other.conditions)),
            "marks": self.marks | other.marks,
            "fits": self.fits & other.fits if self.fits and other.fits else self.fits or other.fits,
            "place": (min(start for start, _ in places), max(end for _, end in places)),
        }
        given = {each.name: getattr(other, each.name) for each in fields(self) if each.name not in both}
        given = {name: value for name, value in given.items() if value}
        if any(getattr(self, name) and getattr(self, name) != value for name, value in given.items()):
            raise Unclear("These cannot both hold for one effect. Give each a sentence of its own.", *places)
        return replace(self, **given, **both)  # type: ignore[arg-type]
