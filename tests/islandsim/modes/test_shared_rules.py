"""The rules that both modes have: cards, wounds, prison, ships, tokens and events. See `island_game` for the toys."""

import pytest

from island_game import BASE, PRISON, battle, story
from islandsim.content.box.components import coordinates
from islandsim.content.box.parts import square_of
from islandsim.fights.records import DECKS
from islandsim.modes import events
from islandsim.modes.players.choices import PASS, REPAIR, RESCUE, SAIL
from islandsim.modes.rules import NEW_WORLD
from islandsim.modes.state import RANDOM

TO_A1, EASY = ["A-1", "A-1"], ["Pup", "Pup"]
ACE, ABE, AMY, ANN = range(4)


def decks_drawn(game, what):
    return [game.variant.cards[event.a].deck for event in game.noted(what)]


@pytest.mark.parametrize(
    ("haki", "chosen", "drawn"),
    [
        ("none", ["weakness"], ["weakness"]),
        ("king", ["defence"], ["defence"]),
        ("armament", [], ["attack"]),
        ("observation", [], ["defence"]),
        ("armament/observation", [], ["attack", "defence"]),
        ("armament/king", ["weakness"], ["attack", "weakness"]),
        ("observation/king", ["weakness"], ["defence", "weakness"]),
        ("armament/observation/king", ["weakness", "weakness"], ["weakness", "weakness"]),
    ],
)
def test_an_enemy_draws_by_its_haki_and_its_cards_are_then_discarded(haki, chosen, drawn):
    game = battle({"Pup.haki": haki}).turn(["A-1"], foes=["Pup"], decks=chosen)
    assert (decks_drawn(game, events.FOE_DRAWS_CARD), game.game.discarded.sum()) == (drawn, len(drawn))


@pytest.mark.parametrize("mode", [story, battle])
def test_a_crew_starts_with_one_card_of_each_deck(mode):
    game = mode({"game.starting_cards": 1})
    assert [game.variant.cards[game.card_names.index(name)].deck for name in game.hand()] == list(DECKS)


def test_a_card_comes_on_arrival_and_for_each_win_but_not_for_a_loss():
    game = story({"game.cards_on_arrival": 1, "game.cards_for_a_win": 1})
    game.round(TO_A1, ["Pup", "Brute"], decks=["weakness", "attack", "defence", "attack"])
    assert decks_drawn(game, events.DRAWS_CARD) == ["weakness", "defence"]


def test_a_seventh_card_makes_the_crew_discard_one_of_its_choice():
    game = story({"game.cards_on_arrival": 1})
    game.give_cards("Fear", *["Counter"] * 5)
    game.round(TO_A1, EASY, decks=["attack"], cards=["Akainu"], moves=[0])
    assert (game.hand(), game.game.discarded[game.card_names.index("Fear")]) == ([*["Counter"] * 5, "Akainu"], 1)


def test_an_empty_deck_is_made_anew_from_its_own_discards_only():
    game = story({"game.cards_on_arrival": 3, "Pup.haki": "observation"})
    fear, akainu = map(game.card_names.index, ("Fear", "Akainu"))
    game.game.in_deck[:] = 0
    game.game.discarded[[fear, akainu]] = 2, 1
    game.round(TO_A1, EASY, decks=["weakness"] * 3)
    assert (game.hand(), game.game.discarded[akainu], game.game.in_deck.sum()) == (["Fear", "Fear"], 1, 0)


def test_a_played_card_is_spent_and_the_others_are_kept():
    game = story({"cards_per_fight": 5, "Ghost.energies": 12})
    game.give_cards("Akainu", "3 Sword Technique", "Counter")
    game.round(TO_A1, ["Ghost", "Pup"], decks=["weakness"] * 2)
    assert game.hand() == ["Akainu", "Counter"]


def test_wounds_last_and_add_up():
    game = story()
    assert game.round(TO_A1, ["Biter", "Pup"], [ACE, ABE]).wounds() == [3, 0, 0, 0]
    assert game.round(TO_A1, ["Biter", "Biter"], [ACE, ABE]).wounds() == [6, 3, 0, 0]
    game.crew.members[ACE].wounds = 17
    assert game.round(TO_A1, ["Biter", "Pup"], [ACE, ABE]).who("face_down") == ["Ace"]


def test_a_drawn_fight_leaves_its_wounds_and_is_neither_won_nor_lost():
    game = story({"Ghost.ability1": "1 damage on 1/2/3/4/5/6"})
    game.give_missions("A-1")
    game.round(TO_A1, ["Ghost", "Pup"], [ACE, ABE])
    assert (game.wounds()[ACE], len(game.who("free")), len(game.fights), game.missions_done) == (10, 4, 2, [])
    assert "Nobody wins." in game.told


@pytest.mark.parametrize(("choice", "wounds", "hand"), [(ABE, 2, []), (PASS, 7, ["Heal"])])
def test_a_healing_card_may_be_played_at_the_start_of_the_turn(choice, wounds, hand):
    game = story({"deck.Heal.count": 1})
    game.give_cards("Heal")
    game.crew.members[ABE].wounds = 7
    game.round(TO_A1, EASY, moves=[choice])
    assert (game.wounds()[ABE], game.hand()) == (wounds, hand)


@pytest.mark.parametrize(("ruling", "most"), [("must_rest", 1), ("may_repeat", 2)])
def test_the_only_good_fighter_cannot_fight_twice_running(ruling, most):
    game = story({"story.same_fighter": ruling})
    for member in ABE, AMY, ANN:
        game.crew.members[member].wounds = 19
    assert game.round(TO_A1, ["Biter", "Biter"]).fights.count(("Ace", "Biter")) == most


def test_the_last_one_standing_may_fight_twice_running():
    game = story()
    game.put("face_down", ABE, AMY, ANN)
    assert game.round(TO_A1, EASY).fights == [("Ace", "Pup")] * 2


def test_to_lose_to_a_marine_is_prison_which_no_timer_ends():
    game = story({"island.A-1.marines": "Brute", "story.rounds_down": 1})
    game.round(TO_A1, ["Brute", "Pup"], [ABE, ACE])
    assert game.round(TO_A1, EASY, moves=[SAIL]).who("in_prison") == ["Abe"]


def test_one_rescuer_wins_twice_to_free_all_and_that_takes_the_turn():
    game = story().round(TO_A1, EASY)
    game.put("in_prison", AMY, ANN)
    game.crew.members[AMY].wounds = 9
    game.round(moves=[RESCUE], fighters=[ABE], foes=["Biter", "Biter"])
    assert game.fights == [("Abe", "Biter")] * 2
    assert (game.who("in_prison"), len(game.who("free")), game.wounds(), game.where()) == ([], 4, [0, 6, 0, 0], "A-1")


@pytest.mark.parametrize("foes", [["Brute"], ["Pup", "Brute"]])
def test_a_beaten_rescuer_comes_home_on_half_energies_rounded_up(foes):
    game = story({"Abe.energies": 21})
    game.put("in_prison", ANN)
    game.round(moves=[RESCUE], fighters=[ABE], foes=foes)
    assert (game.foes, game.who("in_prison"), game.who("face_down"), game.wounds()[ABE]) == (foes, ["Ann"], [], 10)


@pytest.mark.parametrize(("marine", "arrested"), [("Brute", ["Ace"]), ("Pup", [])])
def test_a_marine_ship_is_fought_before_the_island_and_fires_whoever_wins(marine, arrested):
    game = story()
    game.moor_marines("F-1", "A-1")
    game.round([*TO_A1, "F-1", "F-1"], [marine, "Pup", "Biter"], [ACE, ABE, AMY])
    assert (game.foes, game.who("in_prison"), game.crew.cannonballs) == ([marine, "Pup", "Biter"], arrested, 2)


def test_a_beaten_marine_ship_goes_to_another_base():
    game = battle({"crews.last_event_round": 0}, rounds=9)
    for square, other in [(BASE, PRISON), (PRISON, BASE)] * 4:
        game.moor_marines(square)
        game.crew.cannonballs, game.game.foes_left[square_of(square)] = 0, 0
        game.moor(square)
        assert coordinates(game.turn([square], foes=["Pup"]).game.marines_on[0]) == other


def test_dodges_are_shared_by_all_shots_until_the_crews_next_turn():
    game = story({"ship.Raft.dodges": 3})
    game.lay_token("Shot", "A-1")
    assert game.round(TO_A1, EASY, drawn=["Shot"]).crew.cannonballs == 1
    assert game.round(TO_A1, EASY, moves=[SAIL], drawn=["Shot"]).crew.cannonballs == 1


def test_a_full_ship_must_spend_its_next_turn_at_water_seven():
    game = story({"ship.Raft.spaces": 3})
    game.lay_token("Shot", "A-1")
    assert game.round(TO_A1, EASY, drawn=["Shot"]).crew.cannonballs == 3
    game.round()
    assert (game.crew.cannonballs, game.fights, game.where(), len(game.noted(events.REPAIRS))) == (0, [], "A-1", 1)


def test_a_damaged_ship_may_choose_water_seven_under_one_ruling():
    game = story()
    game.crew.cannonballs = 1
    assert game.round(moves=[REPAIR]).crew.cannonballs == 0
    game = story({"game.repair": "when_full", "story.rounds": 20})
    game.crew.cannonballs, game.crew.policy = 5, RANDOM
    for _ in range(12):
        assert game.round(TO_A1, EASY).crew.cannonballs == 5


def test_an_event_can_hit_the_ship_draw_cards_or_start_a_fight():
    game = story()
    assert game.round(TO_A1, EASY, drawn=["Calm"]).hand() == []
    assert len(game.round(TO_A1, EASY, drawn=["Gift"]).hand()) == 2
    assert game.round(TO_A1, [*EASY, "Brute"], [ACE, ABE, AMY], drawn=["Ambush"]).who("face_down") == ["Amy"]
    assert game.round(TO_A1, EASY, drawn=["Shot"]).crew.cannonballs == 2


def test_an_events_move_replaces_the_next_log_pose_once():
    game = story().round(TO_A1, EASY, drawn=["Current"])
    assert game.where() == "A-1"
    assert (game.round(foes=EASY).where(), game.noted(events.DRAWS_LOG_POSE)) == ("B-2", [])
    assert game.round(TO_A1, EASY).where() == "A-1"


def test_no_event_moves_the_story_crew_out_of_its_part_of_the_board():
    game = story({"event.Current.effect": "move to E-1", "story.rounds": 20}).round(TO_A1, EASY, drawn=["Current"])
    assert game.round(TO_A1, EASY, drawn=["Storm"]).where() == "A-1"
    squares = {int(game.round(foes=EASY, drawn=["Storm"]).crew.square) for _ in range(15)}
    assert len(squares) > 5
    assert max(squares) < NEW_WORLD


def test_the_events_are_all_drawn_before_they_are_shuffled_anew():
    game = story({"event.Calm.storycount": 2, "event.Gift.storycount": 1, "story.rounds": 9})
    drawn = [game.box.events[game.round(TO_A1, EASY).noted(events.DRAWS_EVENT)[0].a].name for _ in range(9)]
    assert [sorted(drawn[at : at + 3]) for at in (0, 3, 6)] == [["Calm", "Calm", "Gift"]] * 3


@pytest.mark.parametrize(("foes", "done"), [(EASY, []), (["Pup", "Biter"], ["A-1"])])
def test_under_one_ruling_the_boss_must_be_among_the_beaten(foes, done):
    game, other = story({"game.mission_needs": "the_boss"}), battle({"game.mission_needs": "the_boss"})
    game.give_missions("A-1")
    other.give_missions("A-1")
    assert game.round(TO_A1, foes).missions_done == other.turn(["A-1"], foes=foes[1:]).missions_done == done
