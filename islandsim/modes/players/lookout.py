"""What each square is worth to a sensible player of Battle Crews, in points."""

from islandsim.modes.board import has, wins_needed
from islandsim.modes.crew import may_fight, squares_for_a_flag
from islandsim.modes.limits import NUMBERS, SQUARES
from islandsim.modes.pieces import NONE
from islandsim.modes.players.chances import against_pile, chance, fittest, state_of
from islandsim.modes.state import Crew, Game, Member
from simcore.jit.bits import lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined

_FLAG_LASTS = 0.8  # of the turns that are left
_LOSS = 4.0  # points that it costs to have a fighter face down
_ARREST = 2.5  # times as much


@inlined
def flag_worth(game: Game) -> float:
    return _FLAG_LASTS * game.battle.flag_points * (game.last_round - game.round_number)


@inlined
def loss_cost(game: Game) -> float:
    return _LOSS * (game.round_number < game.last_round)


@inlined
def survey(game: Game, crew: Crew) -> None:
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
    flag, token = flag_worth(game), game.lore.token_points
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
