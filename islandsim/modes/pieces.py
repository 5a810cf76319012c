"""The content of the box as the kernels read it. It never changes during a game."""

import numpy as np

from islandsim.kernel.records import DECK_COUNT, FACES, MAX_CARDS, Fighter
from islandsim.modes.limits import (
    MAX_CAST,
    MAX_CREWS,
    MAX_ENEMY_DECKS,
    MAX_EVENTS,
    MAX_FOES,
    MAX_MARINE_SHIPS,
    MAX_MEMBERS,
    MAX_MISSIONS,
    MAX_TOKENS,
    SQUARES,
)
from simcore.jit.records import Array, Record, stored

NONE = -2  # in place of a square, a card, a token or a seat; apart from `ROLLED` and `UNSCRIPTED`
PILES = SQUARES + MAX_ENEMY_DECKS  # each island's cards, by square, and then the decks of enemies
STATES = 1024  # the most fighters, times their levels of wounds
FIRST_CREW, NEW_WORLD_CREW = range(2)  # of Story mode


class Character(Record):
    """What counts of a fighter outside a fight. It is the base form's, to which all return."""

    points: int  # for beating it: its initiative
    energies: int
    most_wounds: int  # that leave every form standing
    haki: int
    first_form: int  # counting the forms of all fighters before it
    steals: Array = stored(np.int64, FACES)  # points, by form


class Pile(Record):
    """The character cards of an island, or a deck of enemies. A set of them is a word with a bit for each."""

    fighters: Array = stored(np.int64, MAX_FOES)
    whole: int
    boss: int
    marines: int


class Effect(Record):
    move_to: int  # a square, `ROLLED` or `NONE`
    cannonballs: int
    draws: int
    points: int
    davy_back: int
    fight: int  # a pile, or `NONE`


class Token(Record):
    points: int
    effect: Effect


class Ship(Record):
    spaces: int
    log_pose: int
    rerolls: int
    dodges: int
    cannonballs: int


class CrewCards(Record):
    fighters: Array = stored(np.int64, MAX_MEMBERS + MAX_FOES)  # the captain first; it may draw from a deck too
    fighter_count: int
    playing: int  # how many of them
    keeps_captain: int  # whichever others are drawn
    ship: Ship


class Pieces(Record):
    fighters: list[Fighter] = stored(Fighter, MAX_CAST)
    characters: list[Character] = stored(Character, MAX_CAST)
    form_count: int  # of them all
    piles: list[Pile] = stored(Pile, PILES)
    marine_deck: int  # its pile

    # Sets of squares, each a word with a bit for each square.
    islands: int  # all but the empty ones
    bases: int  # of the Marines, the prison too
    colosseums: int
    prison: int  # its square
    log_pose: Array = stored(np.int64, SQUARES)  # cards, by square

    missions_at: Array = stored(np.int64, SQUARES)  # a bit for each mission
    mission_squares: Array = stored(np.int64, MAX_MISSIONS)
    mission_points: Array = stored(np.int64, MAX_MISSIONS)

    tokens: list[Token] = stored(Token, MAX_TOKENS)
    token_copies: Array = stored(np.int64, MAX_TOKENS)  # in the mode that is played, like the events
    token_kinds: int
    events: list[Effect] = stored(Effect, MAX_EVENTS)
    event_copies: Array = stored(np.int64, MAX_EVENTS)
    event_kinds: int

    marine_ships: list[Ship] = stored(Ship, MAX_MARINE_SHIPS)
    marine_ship_count: int
    crews: list[CrewCards] = stored(CrewCards, MAX_CREWS)
    crew_count: int
    first_card: Array = stored(np.int64, DECK_COUNT + 1)  # of each deck, and where the last one ends


class Lore(Record):
    """What a sensible player has learnt of the pieces. See `players/lore.py`."""

    # Out of 255: see `chances.place_of`. Wounds go by levels, of which there are as many as fit.
    odds: Array = stored(np.uint8, STATES**2)
    whole_piles: Array = stored(np.int32, STATES, PILES, 2)  # sums of the odds, and of the odds times the points
    cast: int
    levels: int
    strength: Array = stored(np.float64, MAX_CAST)  # the mean chance against all others
    best_decks: Array = stored(np.int64, MAX_CAST, 2)  # for a fighter who has no hand: the best and the next
    card_worth: Array = stored(np.float64, MAX_CREWS, MAX_CARDS)
    deck_worth: Array = stored(np.float64, MAX_CREWS, DECK_COUNT)
    token_points: float  # their mean
    tokens_by_harm: Array = stored(np.int64, MAX_TOKENS)  # to the Story crew, the worst first
    lure: Array = stored(np.float64, SQUARES)  # how likely the Story crew is to come
