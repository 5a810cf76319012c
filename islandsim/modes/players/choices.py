"""The choices of both modes: who fights, and which cards to draw, keep and play."""

from islandsim.fights.records import DECK_COUNT
from islandsim.modes import events
from islandsim.modes.luck import any_of
from islandsim.modes.players.chances import best_against, best_rescuer
from islandsim.modes.rules import SQUARES
from islandsim.modes.state import RANDOM, Crew, Game
from simcore.jit.bits import either, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import UNSCRIPTED, scripted

# What a player may choose, other than a square, a seat, a deck or a character. A set of options has a bit for each.
NO, YES = range(2)
SAIL, RESCUE, REPAIR = range(3)  # ways to spend a turn
DUEL, DAVY_BACK = range(2)
ROLL, ROLL_LETTER, ROLL_NUMBER = range(SQUARES, SQUARES + 3)  # in place of a square
PASS = 62
MUST_DECIDE = UNSCRIPTED

_ANY_DECK = (1 << DECK_COUNT) - 1
_SURPLUS = 0.03  # a deck is worth so much less for each point of worth that the hand already has from it


@shared
def quick_choice(game: Game, policy: int, channel: int, options: int) -> int:
    """The only option, the script's, or any for a random player. A sensible player gets `MUST_DECIDE`."""
    if not without_lowest_bit(options):
        return lowest_bit(options)
    given = scripted(game, channel)
    return any_of(options, game.choice_luck) if given == UNSCRIPTED and policy == RANDOM else given


@inlined
def fighter(game: Game, crew: Crew, allowed: int, enemy: int, enemy_wounds: int) -> int:
    choice = quick_choice(game, crew.policy, events.FIGHTERS, allowed)
    return best_against(game, crew, allowed, enemy, enemy_wounds)[0] if choice == MUST_DECIDE else choice


@inlined
def rescuer(game: Game, crew: Crew) -> int:
    choice = quick_choice(game, crew.policy, events.FIGHTERS, crew.free)
    return best_rescuer(game, crew)[0] if choice == MUST_DECIDE else choice


@inlined
def deck(game: Game, crew: Crew) -> int:
    """The deck whose cards are worth most to this crew, with a liking for a mixed hand."""
    choice = quick_choice(game, crew.policy, events.DECKS, _ANY_DECK)
    if choice != MUST_DECIDE:
        return choice
    kind, held = crew.kind, game.worth_held
    for each in range(DECK_COUNT):
        held[each] = 0.0
    for place in range(crew.hand_size):
        card = int(crew.hand[place])
        held[game.cards[card].deck] += game.knowledge.card_worth[kind, card]
    best, most = 0, -1.0
    for each in range(DECK_COUNT):
        worth = game.knowledge.deck_worth[kind, each] / (1 + _SURPLUS * held[each])
        best, most = either(worth > most, each, best), max(most, worth)
    return best


@inlined
def discard(game: Game, crew: Crew) -> int:
    """A place in the hand."""
    choice = quick_choice(game, crew.policy, events.MOVES, (1 << crew.hand_size) - 1)
    if choice != MUST_DECIDE:
        return choice
    worth, least = game.knowledge.card_worth[crew.kind], 0
    for place in range(1, crew.hand_size):
        if worth[crew.hand[place]] < worth[crew.hand[least]]:
            least = place
    return least


@inlined
def deck_for_foe(game: Game, crew: Crew, foe: int, nth: int) -> int:
    choice = quick_choice(game, crew.foes_policy, events.DECKS, _ANY_DECK)
    return int(game.knowledge.best_decks[foe, nth]) if choice == MUST_DECIDE else choice


@inlined
def patient(game: Game, crew: Crew, wounded: int, amount: int) -> int:
    """The strongest on whom none of the healing is wasted, or `PASS`."""
    choice = quick_choice(game, crew.policy, events.MOVES, wounded | 1 << PASS)
    if choice != MUST_DECIDE:
        return choice
    best, strongest = PASS, -1.0
    while wounded:
        member, wounded = lowest_bit(wounded), without_lowest_bit(wounded)
        strength = game.knowledge.strength[crew.members[member].fighter]
        if crew.members[member].wounds >= amount and strength > strongest:
            best, strongest = member, strength
    return best
