"""Using a rule or a scripted card: what it costs, and the dice that it rolls for itself."""

from islandsim.fights import cards, events
from islandsim.fights.answers import card_stands
from islandsim.fights.dice import BATCH
from islandsim.fights.kits import hand_place_of
from islandsim.fights.records import FACES, Duel, Pairing, Table
from islandsim.fights.scripts import Effect, has
from simcore.jit.bits import lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import random_word, split_off
from simcore.jit.tape import UNSCRIPTED, note, scripted


@inlined
def cast(table: Table, side: int, dice: int, effect: Effect) -> int:
    """Dice for an effect: how many show one of its faces, or their total if it has none."""
    return _cast(table, side, dice, int(effect.sides), int(effect.faces))


@shared
def _cast(table: Table, side: int, dice: int, sides: int, faces: int) -> int:
    """They have luck of their own, so that they leave the attacks' dice as they were."""
    found, luck = 0, 0
    for die in range(dice):
        face, luck = split_off(luck if die % BATCH else random_word(table.effects.luck[side]), sides)
        given = scripted(table, events.DICE + side)
        face = face if given == UNSCRIPTED else given - 1
        note(table, events.CASTS, side, face + 1)
        found += has(faces, face) if faces else face + 1
    return found


@shared
def pay_and_try(table: Table, side: int, place: int) -> int:
    """Spends a use of this effect's rule and pays its price. Gives how often it then acts, which may take luck."""
    effect, memory = table.effects.kits[side].effects[place], table.effects.memories[side]
    trace = memory.traces[lowest_bit(effect.rule)]
    trace.uses += effect.per_fight != 0
    trace.uses_this_round += effect.per_round != 0
    memory.tokens -= effect.price
    if effect.price | effect.per_fight:
        note(table, events.SPENDS, side, effect.price, memory.tokens, effect.per_fight - trace.uses, effect.slot)
    if not effect.tries:
        return 1
    successes = 0
    for _ in range(effect.tries):
        successes += has(effect.totals, _cast(table, side, int(effect.chance_dice), FACES, 0))
    note(table, events.TRIES, side, effect.tries, successes, 0, effect.slot)
    return successes


@shared
def play_card(table: Table, pairing: Pairing, duel: Duel, side: int, place: int) -> bool:
    """Spends the card that has this effect. True if it stands."""
    card = cards.spend(table, side, hand_place_of(place))
    note(table, events.PLAYS, side, card)
    return card_stands(table, pairing, duel, side, card)
