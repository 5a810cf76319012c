"""Battle Crews: flags, and the characters who guard them."""

from islandsim.modes import events
from islandsim.modes.board import has
from islandsim.modes.crew import may_fight, take_out, turn_face_down
from islandsim.modes.fights import LOST, WON, draw_foe, face, fight_rival, reward
from islandsim.modes.pieces import NONE
from islandsim.modes.players import choices
from islandsim.modes.ships import send_to_base
from islandsim.modes.state import Crew, Game
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


@inlined
def plant_flag(game: Game, crew: Crew, guard: int) -> None:
    crew.free &= ~(1 << guard)
    crew.guarding |= 1 << guard
    game.flag_on[crew.square], game.guard_on[crew.square] = crew.seat, guard
    note(game, events.PLANTS_FLAG, crew.seat, crew.members[guard].fighter, guard, crew.square)


@inlined
def attack_guard(game: Game, crew: Crew) -> bool:
    """True if the guard is beaten, and so captured. Otherwise the attacker must leave."""
    owner, guard = game.crews[game.flag_on[crew.square]], game.guard_on[crew.square]
    enemy = owner.members[guard]
    member = choices.fighter(game, crew, may_fight(game, crew), enemy.fighter, enemy.wounds)
    outcome = fight_rival(game, crew, member, owner, guard)
    if outcome == WON:
        owner.captured |= take_out(owner, guard)
        note(game, events.IS_CAPTURED, owner.seat, enemy.fighter, guard)
        _remove_flag(game, crew.square)
        reward(game, crew, game.pieces.characters[enemy.fighter].points)
    elif outcome == LOST:
        turn_face_down(game, crew, member)
        reward(game, owner, game.pieces.characters[crew.members[member].fighter].points)
    return outcome == WON


@inlined
def marines_attack_guard(game: Game, ship: int) -> None:
    square, marines = game.marines_on[ship], game.pieces.marine_deck
    owner, guard = game.crews[game.flag_on[square]], game.guard_on[square]
    note(game, events.MEETS_MARINES, owner.seat, ship)
    if face(game, owner, guard, marines, draw_foe(game, game.pieces.piles[marines].whole)) == WON:
        send_to_base(game, ship)
    elif not has(owner.guarding, guard):
        _remove_flag(game, square)


@inlined
def _remove_flag(game: Game, square: int) -> None:
    note(game, events.LOSES_FLAG, game.flag_on[square], square)
    game.flag_on[square] = NONE
