"""The numbers and rulings of the two modes, the board's shape, and the most of everything that a game has room for."""

from dataclasses import replace

from islandsim.fights.records import MAX_HAND
from simcore.inputs.settings import Setting, Whole, declared_in, number, ruling
from simcore.jit.records import Record

LINES, NUMBERS = "ABCDEF", 6
SQUARES = len(LINES) * NUMBERS  # numbered line by line, from A-1
NEW_WORLD = LINES.index("E") * NUMBERS  # its first square

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MAX_ROUNDS = 20
MAX_POINTS = 200  # of one mission, token, event or flag
MAX_CANNONBALLS = 99  # of one blow, and the spaces of one ship
MAX_DRAWS = 9  # cards at one time, of any kind

MAX_CAST = 400  # the different fighters of all islands, decks and crews
MAX_CREWS = 24  # that a player of Battle Crews may choose from
MAX_MEMBERS = 20  # of one crew, before any is recruited
MAX_FOES = 32  # of one island, or of one deck of enemies
MAX_ENEMY_DECKS = 12
MAX_MISSIONS = 60
MAX_TOKENS = MAX_EVENTS = 60  # different ones
MAX_MARINE_SHIPS = 8


PLAYERS = "Players"  # a group of settings
NEVER = MAX_ROUNDS + 1

# Each is the second reading of its ruling.
THE_BOSS = WHEN_FULL = ALWAYS_TWO = COMPULSORY = FRESH = ALLOWED = MAY_REPEAT = HALF_OF_PRINTED = AS_USUAL = 1


class SharedRules(Record):
    hand_limit: int = number(6, 0, MAX_HAND - 1, "The most cards that a crew may hold.")
    starting_cards: int = number(1, 0, 3, "Cards of each deck that a crew starts with.")
    cards_on_arrival: int = number(1, 0, MAX_DRAWS, "Cards drawn on reaching an island.")
    cards_for_a_win: int = number(1, 0, MAX_DRAWS, "Cards drawn for each fight won.")
    base_fights: int = number(2, 1, 9, "Fights at a Marine base, all of which must be won.")
    rescue_fights: int = number(2, 1, 9, "Fights that one rescuer must win at Impel Down.")

    mission_needs: int = ruling("anyone", "the_boss", meaning="Who on the island must be beaten for its mission.")
    repair: int = ruling("when_damaged", "when_full", meaning="When a ship may spend a turn at Water Seven.")


class StoryRules(Record):
    rounds: int = number(8, 1, MAX_ROUNDS, "The most rounds that Story mode lasts.")
    missions: int = number(5, 0, MAX_MISSIONS, "Mission cards that the crew starts with.")
    missions_to_win: int = number(4, 1, MAX_MISSIONS, "Completed missions that win the game at once.")
    wins_for_mission: int = number(2, 1, 9, "Fights to win on an island to complete its mission.")
    fights: int = number(2, 1, 9, "Fights on each island.")
    large_crew: int = number(3, 1, 9, "With so many players in the crew, each island has one more fight.")
    rounds_down: int = number(4, 1, MAX_ROUNDS, "Rounds until a beaten character is back.")
    new_world_round: int = number(5, 1, NEVER, "The first round in which the crew may enter the New World.")
    new_world_islands: int = number(4, 0, MAX_ROUNDS, "Islands to visit before entering the New World.")
    new_world_missions: int = number(3, 0, MAX_MISSIONS, "Mission cards drawn on entering the New World.")

    island_fights: int = ruling("by_crew_size", "always_two", meaning="Whether a large crew fights once more.")
    new_world: int = ruling("optional", "compulsory", meaning="Whether the crew must enter the New World.")
    new_world_crew: int = ruling("as_it_was", "fresh", meaning="Whether the New World clears wounds and prison.")
    new_world_rescue: int = ruling(
        "barred", "allowed", meaning="Whether a crew in the New World may go back to Impel Down or Water Seven."
    )
    same_fighter: int = ruling("must_rest", "may_repeat", meaning="Whether a character may fight twice running.")

    entry_round: int = Setting(  # type: ignore[assignment]
        0, Whole(0, NEVER), "From this round the crew enters the New World when it can. At 0 it decides.", PLAYERS
    )


class BattleRules(Record):
    missions: int = number(4, 0, MAX_MISSIONS, "Secret mission cards of each crew.")
    flags_each: int = number(7, 0, MAX_MEMBERS, "Flags of each crew.")
    flag_points: int = number(10, 0, MAX_POINTS, "Points for each flag, at the start of each turn.")
    least_free: int = number(2, 0, MAX_MEMBERS, "Characters who must stay free to fight when a guard is left.")
    rounds_down: int = number(2, 1, MAX_ROUNDS, "Rounds until a beaten character is back.")
    event_every: int = number(2, 1, MAX_ROUNDS, "Events are drawn, and the Marines move, once in so many rounds.")
    last_event_round: int = number(8, 0, MAX_ROUNDS, "After this round there are no events, and the Marines stay.")
    colosseum_fights: int = number(2, 1, 9, "Fights that a crew alone at the Colosseum must win.")
    colosseum_points: int = number(25, 0, MAX_POINTS, "Points for winning the Colosseum.")
    davy_back_wait: int = number(2, 1, MAX_ROUNDS, "Rounds from one of a crew's Davy Back challenges to the next.")

    davy_back_loss: int = ruling(
        "half_of_left", "half_of_printed", meaning="Which energies the loser of a Davy Back Fight loses half of."
    )
    davy_back_points: int = ruling("none", "as_usual", meaning="Whether a Davy Back Fight gives points.")


SHARED, STORY, BATTLE = "game.", "story.", "crews."  # how the names of their settings begin


def declared_rules() -> list[Setting]:
    records = {SHARED: SharedRules, STORY: StoryRules, BATTLE: BattleRules}
    return [
        replace(setting, name=prefix + name)
        for prefix, record in records.items()
        for name, setting in declared_in(record).items()
    ]
