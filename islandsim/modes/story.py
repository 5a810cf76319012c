"""Story mode, in the order of the rulebook.

1. The Gamemaster hides the tokens. The crew draws its missions.
2. Each round the crew follows a Log Pose card, fights the Marines there, then the island, then its token.
   Or it spends the turn on a repair or a rescue. From round 5 it may sail into the New World, and never back.
3. The Gamemaster draws an event and moves the Marine ships.
4. Enough missions win at once, and a crew with nobody standing loses. After the last round, the two are compared.
"""

from islandsim.modes import events
from islandsim.modes.board import (
    FIRST_PART,
    NEW_WORLD_PART,
    complete_missions,
    draw_log_pose,
    draw_missions,
    has,
    is_enough_for_mission,
    missions_on,
)
from islandsim.modes.crew import bring_back, wound
from islandsim.modes.fights import LOST, WON, meet
from islandsim.modes.luck import NO_CREWS_TURN, any_of, start_turn
from islandsim.modes.players import story_choices
from islandsim.modes.players.choices import SAIL
from islandsim.modes.rules import ALWAYS_TWO, COMPULSORY, FRESH, SQUARES
from islandsim.modes.ships import arrive, board_ship, meet_any_marines, meet_marines, move_marines, sail
from islandsim.modes.state import FIRST_CREW, NEW_WORLD_CREW, NONE, ROLLED, Crew, Game
from islandsim.modes.turn import (
    begin_turn,
    draw_event,
    lay_out,
    reveal_token,
    set_up_crew,
    stay_in_port,
    ways_to_spend_turn,
)
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined
from simcore.jit.tape import note

VERDICTS = ("missions", "ahead", "wiped_out", "behind")  # the first two are the crew's wins
BY_MISSIONS, AHEAD, WIPED_OUT, BEHIND = range(len(VERDICTS))
UNDECIDED = -1
_TWO_GAMEMASTERS_FROM = 5  # players


@inlined
def set_up(game: Game, key: int, number: int) -> None:
    lay_out(game, key, number)
    game.crew_count, game.waters, game.verdict = 1, FIRST_PART, UNDECIDED
    game.entered_in = game.islands_visited = 0
    _hide_tokens(game)
    crew = game.crews[0]
    crew.policy, crew.foes_policy = game.policy, game.rivals_policy
    set_up_crew(game, crew, 0, FIRST_CREW)
    draw_missions(game, crew, FIRST_PART, game.story.missions)


@inlined
def _hide_tokens(game: Game) -> None:
    bare = game.pieces.islands
    for nth in range(game.pieces.token_kinds):
        token = game.knowledge.tokens_by_harm[nth]
        for _ in range(min(game.pieces.token_copies[token], count_bits(bare))):
            square = story_choices.hiding_place(game, bare)
            game.token_on[square], bare = token, bare & ~(1 << square)
            note(game, events.HIDES_TOKEN, 0, token, square)


@inlined
def play_round(game: Game) -> None:
    crew = game.crews[0]
    game.round_number += 1
    note(game, events.ROUND_BEGINS, 0, game.round_number)
    _crews_turn(game, crew)
    if _goes_on(game, crew):
        _gamemasters_turn(game, crew)
    if _goes_on(game, crew) and game.round_number == game.last_round:
        game.verdict = AHEAD if count_bits(crew.missions_done) > count_bits(crew.face_down | crew.in_prison) else BEHIND


@inlined
def _goes_on(game: Game, crew: Crew) -> bool:
    if game.verdict == UNDECIDED and not crew.free:
        game.verdict = WIPED_OUT
    return game.verdict == UNDECIDED


@inlined
def _crews_turn(game: Game, crew: Crew) -> None:
    begin_turn(game, crew)
    ways = ways_to_spend_turn(game, crew)
    may_enter = has(ways, SAIL) and _may_enter_new_world(game)
    if may_enter and (game.story.new_world == COMPULSORY or story_choices.enters(game, crew)):
        _enter_new_world(game, crew)
        ways = 1 << SAIL
    way = story_choices.way(game, crew, ways)
    if way != SAIL:
        stay_in_port(game, crew, way)
        return
    sail(game, crew, _destination(game, crew))
    game.islands_visited += has(game.pieces.islands, crew.square)
    arrive(game, crew)
    meet_any_marines(game, crew)
    _visit(game, crew)


@inlined
def _may_enter_new_world(game: Game) -> bool:
    is_time = game.round_number >= game.story.new_world_round and game.islands_visited >= game.story.new_world_islands
    return is_time and not game.entered_in


@inlined
def _enter_new_world(game: Game, crew: Crew) -> None:
    """Only as it sails there. The crew's cards are turned over, and it takes a new ship and more missions."""
    note(game, events.ENTERS_NEW_WORLD, crew.seat)
    game.entered_in, game.waters, crew.kind = game.round_number, NEW_WORLD_PART, NEW_WORLD_CREW
    cards, is_fresh = game.pieces.crews[NEW_WORLD_CREW], game.story.new_world_crew == FRESH
    for member in range(crew.member_count):
        crew.members[member].fighter = cards.fighters[member]
        wound(game, crew, member, 0 if is_fresh else crew.members[member].wounds)
    if is_fresh:
        bring_back(game, crew, crew.face_down | crew.in_prison)
    board_ship(crew, cards.ship)
    draw_missions(game, crew, NEW_WORLD_PART, game.story.new_world_missions)


@inlined
def _destination(game: Game, crew: Crew) -> int:
    """Where an event sends the crew, if that is in its part of the board. Else a Log Pose card, a mission's if any."""
    course, crew.course = crew.course, NONE
    if course == ROLLED:
        return any_of(game.waters, game.sea_luck)
    if course != NONE and has(game.waters, course):
        return course
    offered, with_mission = draw_log_pose(game, crew, game.waters, crew.ship.log_pose), 0
    for square in range(SQUARES):
        if has(offered, square) and missions_on(game, crew, square):
            with_mission |= 1 << square
    return story_choices.destination(game, crew, with_mission or offered)


@inlined
def _visit(game: Game, crew: Crew) -> None:
    """At a Marine base every fight must be won, for the mission and for the token."""
    is_base = has(game.pieces.bases, crew.square)
    fights = game.shared.base_fights if is_base else game.story.fights + is_large_crew(game)
    needed = fights if is_base else game.story.wins_for_mission
    wins, beaten = _fight_island(game, crew, fights, needed, not is_base and not is_large_crew(game))
    if wins >= needed and is_enough_for_mission(game, crew.square, beaten):
        complete_missions(game, crew)
    if count_bits(crew.missions_done) >= game.story.missions_to_win:
        game.verdict = BY_MISSIONS
    elif _goes_on(game, crew) and (wins >= needed or not is_base):
        reveal_token(game, crew)


@inlined
def is_large_crew(game: Game) -> bool:
    crew_players = game.players - (2 if game.players >= _TWO_GAMEMASTERS_FROM else 1)
    return crew_players >= game.story.large_crew and game.story.island_fights != ALWAYS_TWO


@inlined
def _fight_island(game: Game, crew: Crew, fights: int, needed: int, may_retry: bool) -> tuple[int, int]:
    """Gives the wins and the beaten cards. A crew with the mission may make up for one loss with one more fight."""
    whole = game.pieces.piles[crew.square].whole
    unmet, wins, losses, beaten = whole, 0, 0, 0
    for nth in range(fights + 1):
        if nth == fights and not (may_retry and losses and wins + 1 == needed and missions_on(game, crew, crew.square)):
            break
        outcome, card = meet(game, crew, crew.square, unmet)
        unmet = unmet & ~card or whole
        wins, losses, beaten = wins + (outcome == WON), losses + (outcome == LOST), beaten | card * (outcome == WON)
    return wins, beaten


@inlined
def _gamemasters_turn(game: Game, crew: Crew) -> None:
    start_turn(game, NO_CREWS_TURN)
    note(game, events.GAMEMASTER_PLAYS)
    draw_event(game, crew)
    for ship in range(game.pieces.marine_ship_count):
        if move_marines(game, ship) == crew.square:
            meet_marines(game, crew, ship)
