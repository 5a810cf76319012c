"""What each square is worth to a sensible player of Battle Crews, in points."""

from islandsim.modes.board import has, wins_needed
from islandsim.modes.crew import may_fight, may_plant_flag
from islandsim.modes.limits import NUMBERS, SQUARES
from islandsim.modes.missions import missions_on
from islandsim.modes.pieces import NONE
from islandsim.modes.players.chances import against_pile, chance, fittest
from islandsim.modes.state import Crew, Game, Member
from simcore.compiled.bits import lowest_bit
from simcore.compiled.jit import inlined

_FLAG_LASTS = 0.8  # of the turns that are left
_LOSS, _ARREST = 4.0, 10.0  # points that it costs to be without a fighter


@inlined
def flag_worth(game: Game) -> float:
    return _FLAG_LASTS * game.battle.flag_points * (game.last_round - game.round_number)


@inlined
def loss_cost(game: Game) -> float:
    return _LOSS * (game.round_number < game.last_round)


@inlined
def survey(game: Game, crew: Crew) -> None:
    """Fills in `square_worth`, and in `worth_nearby` the best that lies within one step of each square."""
    for square in range(SQUARES):
        game.square_worth[square] = 0.0
    if crew.free:
        champion = crew.members[fittest(game, crew, may_fight(game, crew))]
        for square in range(SQUARES):
            game.square_worth[square] = _behind_guard(game, crew, champion, square)
        marines = game.pieces.marine_deck
        wins, points = against_pile(game, champion.fighter, champion.wounds, marines, game.pieces.piles[marines].whole)
        for ship in range(game.pieces.marine_ship_count):
            game.square_worth[game.marines_on[ship]] += points - (1 - wins) * loss_cost(game) * _ARREST / _LOSS
    _spread(game)


@inlined
def _behind_guard(game: Game, crew: Crew, champion: Member, square: int) -> float:
    """To beat a guard also costs its owner the flag, which counts for the more, the fewer the rivals."""
    island, owner = _island_worth(game, crew, champion, square), game.flag_on[square]
    if owner in (NONE, crew.seat):
        return island
    guard = game.crews[owner].members[game.guard_on[square]]
    wins = chance(game, champion.fighter, champion.wounds, guard.fighter, guard.wounds)
    prize = game.pieces.characters[guard.fighter].points + flag_worth(game) / (game.crew_count - 1) + island
    return float(wins * prize - (1 - wins) * loss_cost(game))


@inlined
def _island_worth(game: Game, crew: Crew, champion: Member, square: int) -> float:
    prize = flag_worth(game) * (game.flag_on[square] != crew.seat and may_plant_flag(game, crew, square))
    if not game.foes_left[square]:
        return float(prize)
    prize += game.lore.token_points * (game.token_on[square] != NONE)
    prize += game.battle.colosseum_points * (has(game.pieces.colosseums, square) and not game.prize_is_won)
    missions = missions_on(game, crew, square)
    if missions:
        prize += game.pieces.mission_points[lowest_bit(missions)]
    wins, points = against_pile(game, champion.fighter, champion.wounds, square, game.foes_left[square])
    worth, goes_on = 0.0, 1.0
    for _ in range(wins_needed(game, square)):
        worth, goes_on = worth + goes_on * points, goes_on * wins
    cost = loss_cost(game) * (_ARREST / _LOSS if game.pieces.piles[square].marines else 1.0)
    return float(worth + goes_on * prize - (1 - goes_on) * cost)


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
