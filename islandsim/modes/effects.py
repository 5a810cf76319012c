"""Tokens and event cards, which share their effects."""

from islandsim.modes import events
from islandsim.modes.crew import score
from islandsim.modes.fights import meet_any
from islandsim.modes.hands import draw_cards
from islandsim.modes.luck import draw
from islandsim.modes.pieces import NONE, Effect
from islandsim.modes.ships import hit_ship
from islandsim.modes.state import EVENTS, TOKENS, Crew, Game
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note, scripted


@inlined
def reveal_token(game: Game, crew: Crew) -> bool:
    """The crew keeps it. True if it calls for a Davy Back Fight."""
    token = game.token_on[crew.square]
    if token == NONE:
        return False
    game.token_on[crew.square] = NONE
    crew.tokens[token] += 1
    note(game, events.REVEALS_TOKEN, crew.seat, token)
    score(game, crew, TOKENS, game.pieces.tokens[token].points)
    return _take_effect(game, crew, game.pieces.tokens[token].effect, TOKENS)


@inlined
def shuffle_events(game: Game) -> None:
    for event in range(game.pieces.event_kinds):
        game.events_left[event] = game.pieces.event_copies[event]


@inlined
def draw_event(game: Game, crew: Crew) -> bool:
    """True if it calls for a Davy Back Fight."""
    for _ in range(2):
        event = draw(game.events_left, 0, game.pieces.event_kinds, game.sea_luck, scripted(game, events.EVENTS))
        if event != NONE:
            note(game, events.DRAWS_EVENT, crew.seat, event)
            return _take_effect(game, crew, game.pieces.events[event], EVENTS)
        shuffle_events(game)
    return False


@shared
def _take_effect(game: Game, crew: Crew, effect: Effect, source: int) -> bool:
    if effect.move_to != NONE:
        crew.course = effect.move_to
    hit_ship(game, crew, effect.cannonballs)
    draw_cards(game, crew, effect.draws)
    score(game, crew, source, effect.points)
    if effect.fight != NONE:
        meet_any(game, crew, effect.fight)
    return bool(effect.davy_back)
