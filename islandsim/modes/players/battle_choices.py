"""The choices of Battle Crews. A sensible player counts in points."""

import math

from islandsim.modes import events
from islandsim.modes.board import has
from islandsim.modes.crew import may_fight
from islandsim.modes.limits import NUMBERS, SQUARES
from islandsim.modes.pieces import NONE
from islandsim.modes.players.chances import best_against, best_rescuer, chance, fittest
from islandsim.modes.players.lookout import flag_worth, loss_cost, survey
from islandsim.modes.players.options import (
    DAVY_BACK,
    DUEL,
    PASS,
    REPAIR,
    RESCUE,
    ROLL_LETTER,
    ROLL_NUMBER,
    SAIL,
    THINK,
    unthought,
)
from islandsim.modes.state import CAPTAIN, SENSIBLE, Crew, Game
from simcore.jit.bits import count_bits, either, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

_REROLL_WORTH = 1.0  # points, for each turn in which it could yet be used
_SPARE_HAND = 0.5  # one more character is worth this share of a flag


@inlined
def way(game: Game, crew: Crew, options: int) -> int:
    """A sensible player first looks over the board, for this choice and for the move."""
    if crew.policy == SENSIBLE:
        survey(game, crew)
        game.roll_worth = _mean_nearby(game, 0, 1, SQUARES)
    choice = unthought(game, crew.policy, events.MOVES, options)
    if choice != THINK:
        return choice
    best, most = SAIL, max(game.worth_nearby[crew.square], game.roll_worth)
    if has(options, REPAIR) and most <= 0:
        best, most = REPAIR, 0.0
    return RESCUE if has(options, RESCUE) and _rescue_worth(game, crew) > most else best


@inlined
def _rescue_worth(game: Game, crew: Crew) -> float:
    _, wins, points = best_rescuer(game, crew)
    fights = game.shared.rescue_fights
    freed = count_bits(crew.in_prison) * _SPARE_HAND * flag_worth(game)
    return float(points * (1 + (fights - 1) * wins) + wins**fights * freed)


@shared
def move(game: Game, crew: Crew, square: int, options: int) -> int:
    """The best square in reach, unless a roll promises more."""
    choice = unthought(game, crew.policy, events.MOVES, options)
    if choice != THINK:
        return choice
    is_reroll = has(options, ROLL_LETTER)
    price = _REROLL_WORTH * (game.last_round - game.round_number) / crew.rerolls_left if is_reroll else 0.0
    best, most = NONE, -math.inf
    while options:
        option, options = lowest_bit(options), without_lowest_bit(options)
        worth = game.square_worth[option] if option < SQUARES else _roll_worth(game, square, option) - price
        best, most = either(worth > most, option, best), max(most, worth)
    return best


@inlined
def _roll_worth(game: Game, square: int, roll: int) -> float:
    if roll == ROLL_LETTER:
        return _mean_nearby(game, square % NUMBERS, NUMBERS, SQUARES // NUMBERS)
    if roll == ROLL_NUMBER:
        return _mean_nearby(game, square - square % NUMBERS, 1, NUMBERS)
    return game.roll_worth


@inlined
def _mean_nearby(game: Game, first: int, step: int, count: int) -> float:
    total = 0.0
    for nth in range(count):
        total += game.worth_nearby[first + nth * step]
    return total / count


@inlined
def guard(game: Game, crew: Crew) -> int:
    """The fittest, since a weak guard is easy points for a rival. `PASS` once a flag can no longer pay."""
    choice = unthought(game, crew.policy, events.MOVES, crew.free | 1 << PASS)
    if choice != THINK:
        return choice
    return fittest(game, crew, crew.free) if flag_worth(game) > 0 else PASS


@inlined
def challenge(game: Game, crew: Crew, rival: Crew, kinds: int) -> int:
    """`DUEL`, `DAVY_BACK` or `PASS`."""
    choice = unthought(game, crew.policy, events.MOVES, kinds | 1 << PASS)
    if choice != THINK:
        return choice
    duel = _best_duellist(game, crew, rival)[1]
    davy_back = _davy_back_worth(game, crew, rival) if has(kinds, DAVY_BACK) else 0.0
    if max(duel, davy_back) <= 0:
        return PASS
    return DUEL if duel >= davy_back else DAVY_BACK


@inlined
def duellist(game: Game, crew: Crew, rival: Crew) -> int:
    choice = unthought(game, crew.policy, events.FIGHTERS, may_fight(game, crew))
    return _best_duellist(game, crew, rival)[0] if choice == THINK else choice


@shared
def _best_duellist(game: Game, crew: Crew, rival: Crew) -> tuple[int, float]:
    """Who does best against the rival's best reply, and what that duel is worth."""
    best, most, allowed, characters = NONE, 0.0, may_fight(game, crew), game.pieces.characters
    while allowed:
        member, allowed = lowest_bit(allowed), without_lowest_bit(allowed)
        me = crew.members[member]
        enemy, loses = best_against(game, rival, may_fight(game, rival), me.fighter, me.wounds)
        prize = characters[rival.members[enemy].fighter].points + game.lore.token_points
        forfeit = characters[me.fighter].points + game.lore.token_points + loss_cost(game)
        worth = (1 - loses) * prize - loses * forfeit
        if best == NONE or worth > most:
            best, most = member, worth
    return best, most


@inlined
def _davy_back_worth(game: Game, crew: Crew, rival: Crew) -> float:
    me, enemy = crew.members[CAPTAIN], rival.members[CAPTAIN]
    lead = 2 * chance(game, me.fighter, me.wounds, enemy.fighter, enemy.wounds) - 1
    points = game.pieces.characters[enemy.fighter].points * game.battle.davy_back_points
    return lead * (_SPARE_HAND * flag_worth(game) + points)


@inlined
def rival_to_challenge(game: Game, crew: Crew, seats: int) -> int:
    """The one whose captain is likeliest to lose."""
    choice = unthought(game, crew.policy, events.MOVES, seats)
    if choice != THINK:
        return choice
    me, best, most = crew.members[CAPTAIN], NONE, -1.0
    while seats:
        seat, seats = lowest_bit(seats), without_lowest_bit(seats)
        enemy = game.crews[seat].members[CAPTAIN]
        wins = chance(game, me.fighter, me.wounds, enemy.fighter, enemy.wounds)
        if wins > most:
            best, most = seat, wins
    return best


@inlined
def recruit(game: Game, winner: Crew, loser: Crew, crewmates: int) -> int:
    choice = unthought(game, winner.policy, events.MOVES, crewmates)
    return fittest(game, loser, crewmates) if choice == THINK else choice
