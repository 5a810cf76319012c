"""All that a whole game works in: the box's pieces, which never change during a game, and the state of play.

A set of characters, squares, missions or cards is a word with a bit for each.
"""

import numpy as np

from islandsim.fights.records import DECK_COUNT, FACES, MAX_CARDS, MAX_HAND, Duel, Fighter, Pairing, Table
from islandsim.modes.rules import (
    MAX_CAST,
    MAX_CREWS,
    MAX_ENEMY_DECKS,
    MAX_EVENTS,
    MAX_FOES,
    MAX_MARINE_SHIPS,
    MAX_MEMBERS,
    MAX_MISSIONS,
    MAX_PLAYERS,
    MAX_TOKENS,
    SQUARES,
    BattleRules,
    SharedRules,
    StoryRules,
)
from simcore.jit.records import Array, Record, stored
from simcore.jit.streams import Stream
from simcore.jit.tape import Tape

ROLLED = -1  # in place of a square: wherever the dice say
NONE = -2  # in place of a square, a card, a token or a seat; apart from `ROLLED` and `UNSCRIPTED`
PILES = SQUARES + MAX_ENEMY_DECKS  # each island's cards, by square, and then the decks of enemies
STATES = 1024  # the most fighters, times their levels of wounds
FIRST_CREW, NEW_WORLD_CREW = range(2)  # of Story mode

POLICIES = ("random", "sensible")
RANDOM, SENSIBLE = range(2)

POINT_SOURCES = ("fights", "missions", "tokens", "flags", "colosseum", "events", "stolen")
FIGHTS, MISSIONS, TOKENS, FLAGS, COLOSSEUM, EVENTS, STOLEN = range(len(POINT_SOURCES))
SOURCE_COUNT = len(POINT_SOURCES)

MAX_WITH_RECRUITS = 2 * MAX_MEMBERS  # a crew that has recruited so many takes no more
CAPTAIN = 0
DUELS_KEPT = 2**11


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


class Knowledge(Record):
    """What a sensible player has learnt of the pieces. See `players/knowledge.py`."""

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
    visit_weight: Array = stored(np.float64, SQUARES)  # how likely the Story crew is to come


class Member(Record):
    fighter: int
    wounds: int
    back_in: int  # the round in which a beaten character returns


class Crew(Record):
    seat: int
    kind: int  # among `Pieces.crews`
    policy: int
    foes_policy: int  # of whoever draws for its enemies: the Gamemaster, or the player to the right

    members: list[Member] = stored(Member, MAX_WITH_RECRUITS)
    member_count: int
    # Each member is in just one of these sets.
    free: int
    face_down: int
    in_prison: int
    guarding: int
    captured: int
    recruited: int  # by another crew
    last_fighter: int  # a set of one, or of none

    hand: Array = stored(np.int64, MAX_HAND)
    hand_size: int
    missions: int
    missions_done: int

    ship: Ship
    square: int
    course: int  # where an event or a token sends it next
    cannonballs: int
    dodges_left: int
    rerolls_left: int

    next_davy_back: int  # the first round in which it may challenge
    tokens: Array = stored(np.int64, MAX_TOKENS)  # held, by kind
    points: Array = stored(np.int64, SOURCE_COUNT)


class Counts(Record):
    """For the studies. No rule reads them."""

    fights: int
    repairs: int
    rescues: int
    visits: Array = stored(np.int64, SQUARES)
    fights_with: Array = stored(np.int64, PILES)  # rescues aside
    beaten_by: Array = stored(np.int64, PILES)


class Game(Table):
    """Python fills in the fight's rules and cards, and all down to `knowledge`."""

    shared: SharedRules
    story: StoryRules
    battle: BattleRules
    players: int  # the Gamemasters too
    last_round: int
    rounds_down: int
    must_rest: int  # nobody fights twice running
    policy: int  # of the Story crew, or of one player of Battle Crews
    rivals_policy: int  # of the Gamemaster, or of the other players
    card_play: int
    pieces: Pieces
    knowledge: Knowledge

    key: int  # of all this game's luck
    card_luck: Stream
    foe_luck: Stream
    sea_luck: Stream
    choice_luck: Stream  # of the random players

    round_number: int
    crews: list[Crew] = stored(Crew, MAX_PLAYERS)  # by seat
    crew_count: int
    in_deck: Array = stored(np.int64, MAX_CARDS)  # copies, by card
    discarded: Array = stored(np.int64, MAX_CARDS)
    events_left: Array = stored(np.int64, MAX_EVENTS)
    missions_left: int
    log_pose_left: Array = stored(np.int64, SQUARES)  # cards that are not set aside, by square
    foes_left: Array = stored(np.int64, SQUARES)  # of each island's pile
    token_on: Array = stored(np.int64, SQUARES)
    marines_on: Array = stored(np.int64, MAX_MARINE_SHIPS)
    counts: Counts

    # Story mode.
    waters: int  # the squares of the part of the board that the crew is in
    entered_in: int  # the round in which it entered the New World, or 0
    islands_visited: int
    verdict: int

    # Battle Crews.
    flag_on: Array = stored(np.int64, SQUARES)  # its owner's seat
    guard_on: Array = stored(np.int64, SQUARES)  # a member of that crew
    prize_is_won: int  # of the Colosseum
    own_seat: int  # of the player with `policy`
    leader: int  # at half-time, if there was just one

    # Room to work in.
    pairing: Pairing
    kept_duels: list[Duel] = stored(Duel, DUELS_KEPT)  # they last from game to game, and change no result
    kept_for: Array = stored(np.int64, DUELS_KEPT)
    copies: Array = stored(np.int64, max(SQUARES, MAX_TOKENS))
    square_worth: Array = stored(np.float64, SQUARES)
    worth_nearby: Array = stored(np.float64, SQUARES)
    roll_worth: float
    worth_held: Array = stored(np.float64, DECK_COUNT)


class TapedGame(Game):
    tape: Tape
