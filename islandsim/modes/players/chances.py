"""A sensible player's idea of a fight, from the table of odds that `knowledge.py` works out."""

import math

from islandsim.modes.state import NONE, Crew, Game, Knowledge
from simcore.jit.bits import count_bits, either, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

CERTAIN = 255
_LOSS = 2.0  # times the loser's fitness, against 1 for a win. It is high because the odds miss the enemy's cards
_SPARING = 0.002  # of two who are as likely to win, the weaker goes


@inlined
def level_of(wounds: int, most_wounds: int, levels: int) -> int:
    """The wounds themselves, unless there are more of them than levels."""
    return wounds if most_wounds < levels else wounds * levels // (most_wounds + 1)


@inlined
def place_of(knowledge: Knowledge, fighter: int, level: int, enemy: int, enemy_level: int) -> int:
    return ((enemy_level * knowledge.cast + fighter) * knowledge.levels + level) * knowledge.cast + enemy


@inlined
def chance(game: Game, fighter: int, wounds: int, enemy: int, enemy_wounds: int) -> float:
    knowledge, characters = game.knowledge, game.pieces.characters
    level = level_of(wounds, characters[fighter].most_wounds, knowledge.levels)
    enemy_level = level_of(enemy_wounds, characters[enemy].most_wounds, knowledge.levels) if enemy_wounds else 0
    return float(knowledge.odds[place_of(knowledge, fighter, level, enemy, enemy_level)] * (1 / CERTAIN))


@shared
def best_against(game: Game, crew: Crew, allowed: int, enemy: int, enemy_wounds: int) -> tuple[int, float]:
    """Who of these had best fight, and the chance. A loss costs the more, the fitter the loser."""
    best, best_merit = NONE, -math.inf
    while allowed:
        member, allowed = lowest_bit(allowed), without_lowest_bit(allowed)
        me = crew.members[member]
        wins = chance(game, me.fighter, me.wounds, enemy, enemy_wounds)
        merit = wins - (1 - wins) * _LOSS * fitness(game, crew, member) - _SPARING * game.knowledge.strength[me.fighter]
        best, best_merit = either(merit > best_merit, member, best), max(best_merit, merit)
    me = crew.members[best]
    return best, chance(game, me.fighter, me.wounds, enemy, enemy_wounds)


@inlined
def state_of(game: Game, fighter: int, wounds: int) -> int:
    """A fighter and a level of wounds, as one number."""
    return fighter * game.knowledge.levels + level_of(
        wounds, game.pieces.characters[fighter].most_wounds, game.knowledge.levels
    )


@inlined
def against_pile(game: Game, state: int, pile: int, cards: int) -> tuple[float, float]:
    """Against one of these cards, drawn at random: the chance to win, and the mean points. With no card, 1 and 0."""
    wins, points = game.knowledge.whole_piles[state, pile, 0], game.knowledge.whole_piles[state, pile, 1]
    gone = game.pieces.piles[pile].whole & ~cards
    while gone:
        foe, gone = int(game.pieces.piles[pile].fighters[lowest_bit(gone)]), without_lowest_bit(gone)
        odds = int(game.knowledge.odds[state * game.knowledge.cast + foe])
        wins, points = wins - odds, points - odds * game.pieces.characters[foe].points
    each = 1 / (CERTAIN * max(1, count_bits(cards)))
    return wins * each + (not cards), points * each


@shared
def best_rescuer(game: Game, crew: Crew) -> tuple[int, float, float]:
    """Who is likeliest to beat a keeper of the prison, with the chance and the mean points of that one fight."""
    prison, free = game.pieces.prison, crew.free
    keepers = game.pieces.piles[prison].whole
    best, best_chance, best_points = NONE, -1.0, 0.0
    while free:
        member, free = lowest_bit(free), without_lowest_bit(free)
        me = crew.members[member]
        wins, points = against_pile(game, state_of(game, me.fighter, me.wounds), prison, keepers)
        if wins > best_chance:
            best, best_chance, best_points = member, wins, points
    return best, best_chance, best_points


@inlined
def fitness(game: Game, crew: Crew, member: int) -> float:
    """A rough measure, for when the enemy is not known."""
    me = crew.members[member]
    return float(
        game.knowledge.strength[me.fighter] * (1 - me.wounds / (game.pieces.characters[me.fighter].energies + 1))
    )


@shared
def fittest(game: Game, crew: Crew, some: int) -> int:
    best, best_merit = NONE, -1.0
    while some:
        member, some = lowest_bit(some), without_lowest_bit(some)
        merit = fitness(game, crew, member)
        best, best_merit = either(merit > best_merit, member, best), max(best_merit, merit)
    return best
