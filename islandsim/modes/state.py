"""A whole game in play. A set of characters, squares, missions or cards is a word with a bit for each."""

import numpy as np

from islandsim.kernel.records import DECK_COUNT, MAX_CARDS, MAX_HAND, Duel, Pairing, Table
from islandsim.modes.limits import MAX_EVENTS, MAX_MARINE_SHIPS, MAX_MEMBERS, MAX_PLAYERS, MAX_TOKENS, SQUARES
from islandsim.modes.pieces import PILES, Lore, Pieces, Ship
from islandsim.modes.rules import BattleRules, SharedRules, StoryRules
from simcore.jit.records import Array, Record, stored
from simcore.jit.streams import Stream
from simcore.jit.tape import Tape

POLICIES = ("random", "sensible")
RANDOM, SENSIBLE = range(2)

POINT_SOURCES = ("fights", "missions", "tokens", "flags", "colosseum", "events", "stolen")
FIGHTS, MISSIONS, TOKENS, FLAGS, COLOSSEUM, EVENTS, STOLEN = range(len(POINT_SOURCES))
SOURCE_COUNT = len(POINT_SOURCES)

BERTHS = 2 * MAX_MEMBERS  # a crew that has recruited so many takes no more
CAPTAIN = 0
DUELS_KEPT = 2**11


class Member(Record):
    fighter: int
    wounds: int
    back_in: int  # the round in which a beaten character returns


class Crew(Record):
    seat: int
    kind: int  # among `Pieces.crews`
    policy: int
    foes_policy: int  # of whoever draws for its enemies: the Gamemaster, or the player to the right

    members: list[Member] = stored(Member, BERTHS)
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
    """Python fills in the fight's rules and cards, and all down to `lore`."""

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
    lore: Lore

    key: int  # of all this game's luck
    card_luck: Stream
    foe_luck: Stream
    sea_luck: Stream
    whim: Stream  # of the random players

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
