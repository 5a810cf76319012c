"""Impel Down: one character fights its keepers, one after another, to free all of the crew's prisoners."""

from islandsim.modes import events
from islandsim.modes.crew import bring_back, halve
from islandsim.modes.fights import LOST, WON, draw_foe, fight_foe
from islandsim.modes.players import choices
from islandsim.modes.state import Crew, Game
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


@inlined
def rescue(game: Game, crew: Crew) -> None:
    """The keepers' cards all return, so the prison is never unguarded. A beaten rescuer comes home on half energies."""
    keepers, member = game.pieces.piles[game.pieces.prison].whole, choices.rescuer(game, crew)
    fighter, unmet = crew.members[member].fighter, keepers
    game.counts.rescues += 1
    note(game, events.TRIES_RESCUE, crew.seat, fighter, member)
    for _ in range(game.shared.rescue_fights):
        card = draw_foe(game, unmet)
        outcome = fight_foe(game, crew, member, game.pieces.prison, card)
        if outcome == LOST:
            halve(game, crew, member, game.pieces.characters[fighter].energies)
        if outcome != WON:
            return
        unmet = unmet & ~(1 << card) or keepers
    note(game, events.FREES_PRISONERS, crew.seat, count_bits(crew.in_prison))
    bring_back(game, crew, crew.in_prison)
