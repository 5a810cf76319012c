"""Abilities and cards as the kernel reads them, and all that they make a fight remember.

A script is a list of effects, each with a copy of the terms of its rule. In a fight, a fighter's kit holds the script
of the form and then those of the cards in hand. A set of effects is a word with a bit for each place in the kit.
"""

from collections.abc import Iterable

import numpy as np

from islandsim.abilities import MAX_CARD_EFFECTS, MAX_CONDITIONS, MAX_EFFECTS, Do, Test, When
from simcore.jit.decorators import inlined
from simcore.jit.records import Array, Record, stored
from simcore.jit.streams import Stream

SLOTS = 2  # abilities on a card
MAX_HAND = 12
FIRST_CARD_PLACE = SLOTS * MAX_EFFECTS
KIT_SIZE = FIRST_CARD_PLACE + MAX_HAND * MAX_CARD_EFFECTS

MOST_STRENGTH = 999  # of poison, or of an effect that has piled up
MOST_ATTACKS_OWED = 9  # to be made again, or to be skipped
ALWAYS, PLAYED, KNOCKED_OUT = When.ALWAYS.value, When.PLAYED.value, When.KNOCKED_OUT.value  # as indices

# Cues tell what can happen in a fight: there is a bit for each moment, and one for each of these.
CARDS, SCRIPTS, POISON, ATTACKS_OWED, ORDER, LASTING, TIMED = (1 << len(When) + bit for bit in range(7))
LAST_WORDS = 1 << KNOCKED_OUT

# What is done to a roll once it is thrown, in order.
STEPS = (
    Do.REROLL_ALL,
    Do.REROLL_FACES,
    Do.REROLL_MISSES,
    Do.REROLL_SOME_MISSES,
    Do.REROLL,
    Do.ENEMY_REROLLS_ALL,
    Do.ENEMY_REROLLS_FACES,
    Do.ENEMY_REROLLS_HITS,
    Do.ENEMY_REROLLS,
    Do.EXPLODE,  # the faces "as thrown" are those that lie after this step
    Do.TURN_FACES,
    Do.TURN_DICE,
    Do.NEAR_MISS_TO_HIT,
    Do.MISS_TO_HIT,
    Do.TURN_ENEMY_DICE,
    Do.DODGE,
    Do.CANCEL_HITS,
    Do.EXTRA_DAMAGE,  # those with a pattern first
    Do.DOUBLE_DAMAGE,
    Do.TRIPLE_DAMAGE,
    Do.NO_DAMAGE,
    Do.LESS_DAMAGE,
    Do.HALF_DAMAGE,
    Do.HALF_ROUNDED_DOWN,
    Do.DAMAGE_CAP,
    Do.IGNORE_UP_TO,
    Do.IGNORE_FROM,
    Do.SAVE,
)


def set_of(kinds: Iterable[int]) -> int:
    """Kinds of effect, as a word."""
    return sum(1 << kind for kind in set(kinds))


@inlined
def has(members: int, member: int) -> int:
    """1 if a word has this bit, and 0 if not."""
    return int(members) >> int(member) & 1


FIXED_BY_THE_FORMS = {Test.CREW, Test.HAKI, Test.TRANSFORMED, Test.HIGHER_INITIATIVE}
# Effects of these kinds that are no choice and have no dice in their amount make one step, with the sum of the amounts.
ONE_STEP = set_of(
    (Do.REROLL_ALL, Do.REROLL, Do.REROLL_SOME_MISSES, Do.ENEMY_REROLLS_ALL, Do.ENEMY_REROLLS, Do.DODGE, Do.LESS_DAMAGE)
)
# When one of these is started again while it lasts, its amounts add up, unless it lasts for some rounds.
PILES_UP = set_of(
    (
        *(Do.ADD_TO_DICE, Do.MORE_DICE, Do.FEWER_DICE, Do.ENEMY_LOSES_DEFENCE, Do.REROLL, Do.EXTRA_DAMAGE),
        *(Do.TURN_DICE, Do.MISS_TO_HIT, Do.NEAR_MISS_TO_HIT, Do.ENEMY_LOSES_DICE, Do.ENEMY_REROLLS, Do.DODGE),
        *(Do.SUBTRACT_FROM_DICE, Do.GAIN_DEFENCE, Do.LOSE_DEFENCE, Do.WEAKER_DICE, Do.LESS_DAMAGE),
        *(Do.REROLL_SOME_MISSES, Do.TURN_ENEMY_DICE),
    )
)


class Condition(Record):
    _whole = np.int8

    test: int
    of_enemy: int
    negated: int
    number: int = stored(np.int32)  # or a bit for each Haki or weakness, or a crew as in `Script`


class Pattern(Record):
    _whole = np.int8

    kind: int  # its `Shape`; 0 for none
    least: int
    faces: int  # a bit for each, from the lowest


class Guess(Record):
    """What a careful player takes an effect to be worth: see `guesses.py`."""

    _whole = np.int8

    multiple: float = stored(np.float32)
    spread: float = stored(np.float32)
    times_a_round: float = stored(np.float32)
    gain: float = stored(np.float32)  # of one use, in energies; only in a kit
    measure: int
    is_guard: int  # it bears on the damage that its owner takes
    may_lapse: int  # so that there may be no later chance


class Effect(Record):
    _whole = np.int16

    rule: int = stored(np.int64)  # the set of its rule's effects
    option: int = stored(np.int64)  # the set of those that are chosen together with it
    totals: int = stored(np.int64)  # a bit for each total at which a try succeeds
    conditions: list[Condition] = stored(Condition, MAX_CONDITIONS)  # its rule's and its own
    cues: int = stored(np.int32)
    guess: Guess
    condition_count: int
    is_fickle: int  # they may hold at one time and not at another, between the same two forms

    do: int
    amount: int  # and so many dice, with so many sides
    dice: int
    sides: int
    faces: int  # a bit for each, from the lowest
    on: Pattern
    span: int
    rounds: int
    step: int  # orders what is done to a roll; 0 for an effect that is no step

    # The terms of its rule.
    slot: int  # of its ability, or `SLOTS` more than the number of its card
    is_plain: int
    is_choice: int
    when: int
    woken_by: Pattern
    per_fight: int
    per_round: int
    price: int
    tries: int  # 0 if it takes no chance
    chance_dice: int
    wait_span: int  # for how long a card's rule holds, once the card stands
    wait_rounds: int


class Script(Record):
    """Both abilities of one form, plain effects too."""

    is_scripted: int  # it has more than plain effects
    crew: int  # a checksum of its name
    is_transformed: int
    tokens: Array = stored(np.int64, SLOTS)  # to start with
    length: int
    effects: list[Effect] = stored(Effect, FIRST_CARD_PLACE)


class CardScript(Record):
    """What a card does beyond its kind."""

    offered: int  # the moment at which a card of no other kind is played; `ALWAYS` for the steps of its effects
    length: int
    effects: list[Effect] = stored(Effect, MAX_CARD_EFFECTS)


class Kit(Record):
    """One fighter's effects in one fight. The card in place `n` of the hand has those from `card_start(n)` on."""

    effects: list[Effect] = stored(Effect, KIT_SIZE)
    attack: int
    defence: int
    energies: int
    out_at: int
    haki: int
    crew: int
    is_transformed: int
    has_initiative: int
    card_crew: int  # as `Form.crew`
    grain: int  # see `guesses.grain_of`
    kinds: int  # of the abilities' effects that are not plain
    card_kinds: int

    # Sets of effects.
    abilities: int
    of_slot: Array = stored(np.int64, SLOTS)
    blocks: int
    strikes_first: int
    conditional: int
    fickle: int
    priced: int
    on_roll: Array = stored(np.int64, 2)  # the owner's, and the enemy's
    run_for_roll: Array = stored(np.int64, 2)  # the same two: those that end with it
    wait_for_roll: Array = stored(np.int64, 2)
    at_moment: Array = stored(np.int64, len(When))
    offered_at: Array = stored(np.int64, len(When))  # of cards in hand
    remembered: int  # all that are not plain
    timed: int  # those whose traces change as a round ends


class Trace(Record):
    """What is remembered of one effect."""

    _whole = np.int16

    strength: int  # its amount, while it is running
    rounds: int  # for which it goes on running
    wait_rounds: int  # for which it goes on waiting
    uses: int  # spent in this fight, if they are limited; kept with the first effect of the rule
    uses_this_round: int


class Memory(Record):
    """All that effects change about one fighter, other than wounds. What no longer matters is 0."""

    tokens: int
    poison: int  # that this fighter suffers
    skips: int  # attacks that this fighter must skip
    again: int  # further attacks to make
    is_attacking_again: int
    running: int  # the set of effects that were started, and still last
    waiting: int  # the set of effects of cards that stand, and now hold as those of abilities do
    traces: list[Trace] = stored(Trace, KIT_SIZE)


class Effects(Record):
    """The part of the table that only a scripted fight uses. Arrays go by side."""

    laid_out_for: int
    has_scripted_form: int
    is_scripted: int  # a form or a card in hand has more than plain effects
    cues: int
    moments: Array = stored(np.int64, 2)  # a bit for each at which something may happen
    luck: list[Stream] = stored(Stream, 2)
    memories: list[Memory] = stored(Memory, 2)
    kits: list[Kit] = stored(Kit, 2)

    needs_plan: Array = stored(np.int64, 2)  # some script bears on this side's roll
    # While no card or running effect bears on it, a steady roll has its usual plan.
    is_steady: Array = stored(np.int64, 2)
    usual_plan: Array = stored(np.int64, 2)
    usual_plan_for: Array = stored(np.int64, 2)

    # The latest roll.
    roller: int
    plan: int
    thrown: int  # its pool, before any die was turned or taken away
    lying: int  # and afterwards
    settled: Array = stored(np.int64, 2)  # the effects of the rules that were used in it
    chosen: Array = stored(np.int64, 2)  # and those of them that act
