"""The choices of Battle Crews. A sensible player counts what each square, flag and fight is worth in points."""

import math

from islandsim.modes import events
from islandsim.modes.board import has, wins_needed
from islandsim.modes.crew import may_fight, squares_for_a_flag
from islandsim.modes.players.chances import against_pile, best_against, best_rescuer, chance, fittest, state_of
from islandsim.modes.players.choices import (
    DAVY_BACK,
    DUEL,
    MUST_DECIDE,
    PASS,
    REPAIR,
    RESCUE,
    ROLL_LETTER,
    ROLL_NUMBER,
    SAIL,
    quick_choice,
)
from islandsim.modes.rules import NUMBERS, SQUARES
from islandsim.modes.state import CAPTAIN, NONE, SENSIBLE, Crew, Game, Member
from simcore.jit.bits import count_bits, either, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

_REROLL_WORTH = 1.0  # points, for each turn in which it could yet be used
_SPARE_HAND = 0.5  # one more character is worth this share of a flag

_FLAG_LASTS = 0.8  # of the turns that are left
_LOSS = 4.0  # points that it costs to have a fighter face down
_ARREST = 2.5  # times as much


@inlined
def way(game: Game, crew: Crew, options: int) -> int:
    """A sensible player first looks over the board, for this choice and for the move."""
    if crew.policy == SENSIBLE:
        value_squares(game, crew)
        game.roll_worth = _mean_nearby(game, 0, 1, SQUARES)
    choice = quick_choice(game, crew.policy, events.MOVES, options)
    if choice != MUST_DECIDE:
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
    choice = quick_choice(game, crew.policy, events.MOVES, options)
    if choice != MUST_DECIDE:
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
    choice = quick_choice(game, crew.policy, events.MOVES, crew.free | 1 << PASS)
    if choice != MUST_DECIDE:
        return choice
    return fittest(game, crew, crew.free) if flag_worth(game) > 0 else PASS


@inlined
def challenge(game: Game, crew: Crew, rival: Crew, kinds: int) -> int:
    """`DUEL`, `DAVY_BACK` or `PASS`."""
    choice = quick_choice(game, crew.policy, events.MOVES, kinds | 1 << PASS)
    if choice != MUST_DECIDE:
        return choice
    duel = _best_duellist(game, crew, rival)[1]
    davy_back = _davy_back_worth(game, crew, rival) if has(kinds, DAVY_BACK) else 0.0
    if max(duel, davy_back) <= 0:
        return PASS
    return DUEL if duel >= davy_back else DAVY_BACK


@inlined
def duellist(game: Game, crew: Crew, rival: Crew) -> int:
    choice = quick_choice(game, crew.policy, events.FIGHTERS, may_fight(game, crew))
    return _best_duellist(game, crew, rival)[0] if choice == MUST_DECIDE else choice


@shared
def _best_duellist(game: Game, crew: Crew, rival: Crew) -> tuple[int, float]:
    """Who does best against the rival's best reply, and what that duel is worth."""
    best, most, allowed, characters = NONE, 0.0, may_fight(game, crew), game.pieces.characters
    while allowed:
        member, allowed = lowest_bit(allowed), without_lowest_bit(allowed)
        me = crew.members[member]
        enemy, loses = best_against(game, rival, may_fight(game, rival), me.fighter, me.wounds)
        prize = characters[rival.members[enemy].fighter].points + game.knowledge.token_points
        forfeit = characters[me.fighter].points + game.knowledge.token_points + loss_cost(game)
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
    choice = quick_choice(game, crew.policy, events.MOVES, seats)
    if choice != MUST_DECIDE:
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
    choice = quick_choice(game, winner.policy, events.MOVES, crewmates)
    return fittest(game, loser, crewmates) if choice == MUST_DECIDE else choice


@inlined
def flag_worth(game: Game) -> float:
    return _FLAG_LASTS * game.battle.flag_points * (game.last_round - game.round_number)


@inlined
def loss_cost(game: Game) -> float:
    return _LOSS * (game.round_number < game.last_round)


@inlined
def value_squares(game: Game, crew: Crew) -> None:
    """Fills in `square_worth`, and in `worth_nearby` the best that lies within one step of each square."""
    if crew.free:
        champion = crew.members[fittest(game, crew, may_fight(game, crew))]
        state = state_of(game, champion.fighter, champion.wounds)
        _list_prizes(game, crew)
        _weigh_islands(game, state)
        _weigh_guards(game, crew, champion)
        _weigh_marine_ships(game, state)
    else:
        for square in range(SQUARES):
            game.square_worth[square] = 0.0
    _spread(game)


@inlined
def _list_prizes(game: Game, crew: Crew) -> None:
    """What each square gives once it is won. One with no cards left gives only the room for a flag."""
    flag, token = flag_worth(game), game.knowledge.token_points
    for_flags, seat, missions = squares_for_a_flag(game, crew), crew.seat, crew.missions
    for square in range(SQUARES):
        has_room = has(for_flags, square) & (game.flag_on[square] != seat)
        has_token = (game.token_on[square] != NONE) & (game.foes_left[square] != 0)
        game.square_worth[square] = (flag if has_room else 0.0) + (token if has_token else 0.0)
    while missions:
        mission, missions = lowest_bit(missions), without_lowest_bit(missions)
        _add_prize(game, game.pieces.mission_squares[mission], game.pieces.mission_points[mission])
    if game.pieces.colosseums and not game.prize_is_won:
        _add_prize(game, lowest_bit(game.pieces.colosseums), game.battle.colosseum_points)


@inlined
def _add_prize(game: Game, square: int, points: int) -> None:
    game.square_worth[square] += points * (game.foes_left[square] != 0)


@inlined
def _weigh_islands(game: Game, state: int) -> None:
    """Turns each prize into what it is worth to fight for it."""
    loss, harder = loss_cost(game), game.pieces.bases | game.pieces.colosseums
    for square in range(SQUARES):
        wins, points = against_pile(game, state, square, game.foes_left[square])
        worth, goes_on = points, wins
        if has(harder, square):
            for _ in range(1, wins_needed(game, square)):
                worth, goes_on = worth + goes_on * points, goes_on * wins
        cost = loss * (_ARREST if game.pieces.piles[square].marines else 1.0)
        game.square_worth[square] = worth + goes_on * game.square_worth[square] - (1 - goes_on) * cost


@inlined
def _weigh_guards(game: Game, crew: Crew, champion: Member) -> None:
    """To beat a guard also costs its owner the flag, which counts for the more, the fewer the rivals."""
    guarded = 0
    for square in range(SQUARES):
        guarded |= int((game.flag_on[square] != NONE) & (game.flag_on[square] != crew.seat)) << square
    while guarded:
        square, guarded = lowest_bit(guarded), without_lowest_bit(guarded)
        guard = game.crews[game.flag_on[square]].members[game.guard_on[square]]
        wins = chance(game, champion.fighter, champion.wounds, guard.fighter, guard.wounds)
        prize = game.pieces.characters[guard.fighter].points + flag_worth(game) / (game.crew_count - 1)
        game.square_worth[square] = wins * (prize + game.square_worth[square]) - (1 - wins) * loss_cost(game)


@inlined
def _weigh_marine_ships(game: Game, state: int) -> None:
    marines = game.pieces.marine_deck
    wins, points = against_pile(game, state, marines, game.pieces.piles[marines].whole)
    for ship in range(game.pieces.marine_ship_count):
        game.square_worth[game.marines_on[ship]] += points - (1 - wins) * loss_cost(game) * _ARREST


@inlined
def _spread(game: Game) -> None:
    """Along each line, and then across the lines."""
    worth, nearby = game.square_worth, game.worth_nearby
    for square in range(SQUARES):
        number = square % NUMBERS
        nearby[square] = max(worth[square - (number > 0)], worth[square], worth[square + (number < NUMBERS - 1)])
    for number in range(NUMBERS):
        above = nearby[number]
        for square in range(number, SQUARES, NUMBERS):
            here, below = nearby[square], nearby[square + NUMBERS * (square + NUMBERS < SQUARES)]
            nearby[square], above = max(above, here, below), here
