"""The rules of Story mode alone. See `island_game` for the toys."""

from collections import Counter

import pytest

from island_game import BASE, PRISON, Sitting, places_in, story, toy
from islandsim.content.box.parts import square_of
from islandsim.content.game_packing import Players
from islandsim.content.variant import Variant
from islandsim.modes import events
from islandsim.modes.players.choices import NO, REPAIR, RESCUE, SAIL, YES
from islandsim.modes.rules import NEW_WORLD, SQUARES
from islandsim.modes.state import NONE, RANDOM
from islandsim.modes.story import VERDICTS

TO_A1, EASY = ["A-1", "A-1"], ["Pup", "Pup"]
WIN, LOSS = "Pup", "Brute"
ACE, ABE, AMY, ANN = range(4)


def verdict(game):
    return [name for name, count in zip(VERDICTS, game.row.verdicts, strict=True) if count]


def after_four_islands(settings=None):
    game = story({"story.entry_round": 0, **(settings or {})})
    for _ in range(4):
        game.round(TO_A1, EASY)
    return game


@pytest.mark.parametrize("gamemaster", ["random", "sensible"])
def test_the_set_up_is_the_books(gamemaster):
    game = Sitting(Variant.read(), None, 4, 8, Players(rivals=gamemaster))
    tokens = Counter(game.box.tokens[token].name for token in game.game.token_on if token != NONE)
    assert tokens == {"Supernova": 2, "Warlord": 2, "Marine": 3, "Admiral": 1, "Cannonball": 2}
    squares = [game.box.missions[mission].square for mission in places_in(game.crew.missions)]
    assert (len(squares), max(squares) < NEW_WORLD, len(game.who("free")), len(game.hand())) == (5, True, 9, 3)
    assert len(game.noted(events.MARINES_SAIL)) == 3


def test_a_sensible_gamemaster_lays_the_worst_token_on_the_likeliest_island_whatever_its_name():
    settings = {"token.Ambush.effect": "damage the ship 1", "token.Shot.effect": "fight Marines"}
    settings |= {"token.Ambush.storycount": 1, "token.Shot.storycount": 1, "square.B-4.logpose": 9}
    game = Sitting(toy(settings), None, 2, 8)
    assert game.box.tokens[game.game.token_on[square_of("B-4")]].name == "Shot"


def test_even_a_random_crew_must_follow_a_log_pose_to_its_mission():
    game = story({"story.rounds": 12, "story.wins_for_mission": 9})
    game.crew.policy = RANDOM
    game.give_missions("D-6")
    assert {game.round(["A-1", "D-6"], EASY).where() for _ in range(12)} == {"D-6"}


@pytest.mark.parametrize(
    ("players", "has_mission", "foes", "is_done"),
    [
        (2, True, [WIN, WIN], True),
        (2, True, [LOSS, WIN, WIN], True),
        (2, True, [WIN, LOSS, WIN], True),
        (2, True, [WIN, LOSS, LOSS], False),
        (2, True, [LOSS, LOSS], False),
        (3, False, [WIN, LOSS], False),
        (4, False, [WIN, WIN, WIN], False),
        (4, True, [WIN, WIN, LOSS], True),
        (5, True, [LOSS, LOSS, WIN], False),
        (6, True, [LOSS, WIN, WIN], True),
    ],
)
def test_how_many_fights_an_island_has_and_what_completes_its_mission(players, has_mission, foes, is_done):
    game = story(players=players)
    game.give_missions(*["A-1"] * has_mission)
    assert (game.round(TO_A1, foes).foes, game.missions_done) == (foes, ["A-1"] * is_done)


def test_five_players_have_two_gamemasters():
    assert [len(story({"story.large_crew": 4}, players).round(TO_A1, EASY).fights) for players in (5, 6)] == [2, 3]


def test_under_one_ruling_a_large_crew_fights_twice_and_has_the_retry():
    game = story({"story.island_fights": "always_two"}, players=4)
    game.give_missions("A-2")
    assert game.round(TO_A1, EASY).foes == EASY
    assert game.round(["A-2", "A-2"], [LOSS, WIN, WIN]).missions_done == ["A-2"]


def test_one_visit_meets_different_cards_and_all_return_for_the_next():
    game = story({"island.A-1.characters": "Biter/Pup"})
    assert [sorted(game.round(TO_A1).foes) for _ in range(6)] == [["Biter", "Pup"]] * 6


@pytest.mark.parametrize(("foes", "is_taken"), [([WIN, WIN], True), ([LOSS, WIN], False)])
def test_a_base_has_two_fights_for_any_crew_and_both_must_be_won(foes, is_taken):
    game = story(players=4)
    game.give_missions(BASE)
    game.lay_token("Shot", BASE)
    game.round([BASE, BASE], foes)
    assert (game.foes, game.missions_done, game.crew.cannonballs) == (foes, [BASE] * is_taken, 2 * is_taken)


def test_a_token_is_revealed_after_the_fights_won_or_lost_and_only_once():
    game = story()
    game.lay_token("Ambush", "A-1")
    assert game.round(TO_A1, [LOSS, LOSS, "Biter"]).foes == [LOSS, LOSS, "Biter"]
    assert game.round(TO_A1, EASY).foes == EASY


def test_the_gamemaster_draws_an_event_and_then_a_ship_that_arrives_is_fought_at_once():
    game = story()
    game.moor_marines("F-1", "F-1", "F-1")
    game.round([*TO_A1, "F-2", "F-2", "A-1"], [*EASY, "Biter", LOSS], [ACE, ABE, ACE, ANN], drawn=["Ambush"])
    assert (game.fights[2:], game.who("in_prison")) == ([("Ace", "Biter"), ("Ann", LOSS)], ["Ann"])
    assert game.crew.cannonballs == 3


def test_the_fourth_mission_wins_at_once_before_the_token():
    game, squares = story(), ["A-1", "A-2", "A-3", "A-4"]
    game.give_missions(*squares)
    game.lay_token("Shot", "A-4")
    for square in squares:
        assert verdict(game) == []
        game.round([square, square], EASY)
    assert (game.noted(events.GAMEMASTER_PLAYS), game.crew.cannonballs) == ([], 0)
    row = game.play_until(8).row
    assert (verdict(game), row.crew_wins, row.rounds) == (["missions"], 1, 4)
    assert row.missions_by[:8].tolist() == [1, 2, 3, 4, 4, 4, 4, 4]


@pytest.mark.parametrize(("needed", "ending"), [(1, "missions"), (2, "wiped_out")])
def test_two_wins_complete_the_mission_though_a_third_fight_fells_the_last_one_standing(needed, ending):
    game = story({"story.missions_to_win": needed}, players=4)
    game.give_missions("A-1")
    game.lay_token("Shot", "A-1")
    game.put("face_down", ABE, AMY, ANN)
    game.round(TO_A1, [WIN, WIN, LOSS])
    assert (verdict(game), game.row.missions, game.crew.cannonballs) == ([ending], 1, 0)


def test_the_gamemaster_wins_once_nobody_stands_though_one_would_be_back_next_round():
    game = story()
    game.put("face_down", ABE, AMY, back_in=2)
    game.put("in_prison", ANN)
    game.round(TO_A1, [LOSS], moves=[SAIL])
    assert (verdict(game), game.row.crew_wins, game.row.rounds, game.foes) == (["wiped_out"], 0, 1, [LOSS])


def test_the_new_world_brings_new_cards_ship_missions_and_waters():
    game = after_four_islands({"story.missions_to_win": 9})
    game.crew.cannonballs = 5
    game.round(moves=[YES], foes=EASY)
    assert game.who("free") == [f"{name} (New World)" for name in ("Ace", "Abe", "Amy", "Ann")]
    squares = [game.box.missions[event.a].square for event in game.noted(events.TAKES_MISSION)]
    assert (game.crew.cannonballs, game.crew.ship.spaces, len(squares)) == (0, 8, 3)
    for _ in range(3):
        squares += [event.a for event in game.round(foes=EASY).noted(events.DRAWS_LOG_POSE)]
    assert (len(squares), min(squares) >= NEW_WORLD, game.row.entered, game.row.entered_in) == (6, True, 1, 5)


def test_the_crew_may_stay_out_of_the_new_world_unless_it_is_compulsory():
    assert after_four_islands().round(TO_A1, EASY, moves=[NO]).game.entered_in == 0
    assert after_four_islands({"story.new_world": "compulsory", "story.entry_round": 21}).round().game.entered_in == 5


@pytest.mark.parametrize(("settings", "entry"), [({}, 6), ({"story.new_world_islands": 0}, 5)])
def test_the_new_world_waits_for_round_five_and_for_four_islands(settings, entry):
    game = story({"story.entry_round": 1, **settings})
    game.crew.cannonballs = 6
    game.round()
    for _ in range(5):
        game.round(foes=EASY)
    assert game.game.entered_in == entry


@pytest.mark.parametrize(
    ("ruling", "wounds", "down"), [("as_it_was", [4, 0, 0, 0], 2), ("fresh", [0, 0, 0, 0], 0)]
)  # fmt: skip
def test_what_the_crew_takes_with_it_into_the_new_world(ruling, wounds, down):
    game = after_four_islands({"story.new_world_crew": ruling})
    game.crew.members[ACE].wounds = 4
    game.put("face_down", AMY)
    game.put("in_prison", ANN)
    game.round(moves=[YES], foes=EASY)
    assert (game.wounds(), 4 - len(game.who("free"))) == (wounds, down)


def in_the_new_world(settings=None):
    """With a prisoner and a cannonball, and a crew that takes any option that it has."""
    game = after_four_islands({"story.rounds": 20, "story.missions_to_win": 60, **(settings or {})})
    game.put("in_prison", ANN)
    game.round(moves=[YES], foes=EASY)
    game.crew.cannonballs, game.crew.policy = 1, RANDOM
    return game


def test_there_is_no_way_back_to_impel_down_or_water_seven():
    game = in_the_new_world()
    for _ in range(12):
        assert len(game.round(["E-1"], EASY).noted(events.SAILS)) == 1
    assert (game.who("in_prison"), game.crew.cannonballs) == (["Ann (New World)"], 1)


def test_under_one_ruling_the_crew_goes_back_and_returns_to_its_square():
    game = in_the_new_world({"story.new_world_rescue": "allowed"})
    square = game.where()
    assert game.round(moves=[RESCUE], foes=EASY).who("in_prison") == []
    assert (game.round(moves=[REPAIR]).crew.cannonballs, game.where()) == (0, square)
    assert "Water Seven" in game.told


def test_a_full_ship_in_the_new_world_is_repaired_where_it_lies_for_a_turn():
    game = in_the_new_world()
    square, game.crew.cannonballs = game.where(), 8
    assert (game.round().fights, game.crew.cannonballs, game.where()) == ([], 0, square)
    assert "Water Seven" not in game.told
    assert game.round(["E-1"], EASY).where() == "E-1"


@pytest.mark.parametrize("ruling", ["barred", "allowed"])
def test_the_new_world_cards_are_taken_only_by_sailing_there(ruling):
    """The crew has a prisoner, and would try a rescue with them if it could."""
    game = after_four_islands({"story.new_world_rescue": ruling})
    game.put("in_prison", ANN)
    with pytest.raises(AssertionError, match="script was not used"):
        game.round(["F-1"], EASY, moves=[YES, RESCUE])
    assert (game.where(), game.who("free")[0], game.noted(events.TRIES_RESCUE)) == ("F-1", "Ace (New World)", [])


@pytest.mark.parametrize("settings", [{"story.entry_round": 5}, {"story.new_world": "compulsory"}])
def test_a_full_ship_cannot_be_left_behind_for_the_new_one(settings):
    game = after_four_islands(settings)
    game.crew.cannonballs = 6
    assert (len(game.round().noted(events.REPAIRS)), game.who("free")[0]) == (1, "Ace")
    assert (game.round(foes=EASY).game.entered_in, game.crew.square >= NEW_WORLD) == (6, True)


def test_a_log_pose_card_is_set_aside_until_the_deck_runs_out():
    """Five cards, two a turn. The third turn takes the last of them, and one of the four that were set aside."""
    settings = {f"square.{line}-{number}.logpose": 0 for line in "ABCD" for number in range(1, 7)}
    game = story(settings | {f"square.A-{number}.logpose": 1 for number in range(1, 6)} | {"story.rounds": 20})
    turns = [[event.a for event in game.round(foes=EASY).noted(events.DRAWS_LOG_POSE)] for _ in range(20)]
    assert sorted([*turns[0], *turns[1], turns[2][0]]) == [0, 1, 2, 3, 4]
    assert sorted([turns[2][1], *turns[3], turns[4][0]]) == sorted([*turns[0], *turns[1]])
    assert {len(set(turn)) for turn in turns} == {2}


def test_the_row_counts_what_happened():
    game = story({"story.rounds": 5})
    game.give_missions("A-2")
    game.moor_marines("A-1")
    game.round([*TO_A1, "F-1"], [LOSS, WIN, WIN], [ANN, ACE, ABE])
    game.round(["A-2", "A-2", "F-1"], [WIN, LOSS, WIN], [ACE, AMY, ABE], [SAIL])
    game.round(["F-1"], [LOSS], [ACE], [RESCUE])
    game.round(["F-1"], moves=[REPAIR])
    row = game.round([*TO_A1, "F-1"], EASY, moves=[SAIL]).row
    assert (verdict(game), row.rounds, row.missions, row.face_down, row.in_prison) == (["behind"], 5, 1, 1, 1)
    assert (row.fights, row.repairs, row.rescues, row.entered, row.entered_in) == (9, 1, 1, 0, 0)
    assert row.missions_by[:6].tolist() == [0, 1, 1, 1, 1, 0]
    marines = SQUARES
    assert {at: n for at, n in enumerate(row.visits) if n} == {0: 2, 1: 1}
    assert {at: n for at, n in enumerate(row.fights_with) if n} == {0: 4, 1: 3, marines: 1}
    assert {at: n for at, n in enumerate(row.beaten_by) if n} == {1: 1, marines: 1}


def test_a_log_pose_to_the_prison_is_a_visit_to_a_base_and_no_rescue():
    game = story()
    game.put("in_prison", ANN)
    assert game.round([PRISON, PRISON], EASY, moves=[SAIL]).who("in_prison") == ["Ann"]
