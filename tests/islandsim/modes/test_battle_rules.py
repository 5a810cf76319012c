"""The rules of Battle Crews alone. See `island_game` for the toys.

One of Amber beats one of Blue in three rolls, and takes 10 wounds. One of Coral fells either with a single roll.
"""

from collections import Counter

import pytest

from island_game import BASE, COLOSSEUM, Sitting, battle, places_in, toy
from islandsim.content.box.parts import square_of
from islandsim.content.variant import Variant
from islandsim.modes import events
from islandsim.modes.players.choices import DAVY_BACK, DUEL, PASS, RESCUE, ROLL, ROLL_LETTER, ROLL_NUMBER, SAIL
from islandsim.modes.state import EVENTS, NONE, POINT_SOURCES, RANDOM, TOKENS
from simcore.run.tally import WHOLE_WIN

WIN, LOSS = "Pup", "Brute"
CAPTAIN, SECOND, THIRD, FOURTH = range(4)
FLAGS = {"crews.flags_each": 7}
THREE = ("Amber", "Blue", "Coral")
AWAY = "F-4"  # an empty square, one step from where the second crew is met


def side_by_side(settings=None, crews=("Amber", "Blue")):
    """The first crew is about to step to F-5, where the second is. Neither square has an island."""
    game = battle(settings, crews)
    game.moor("F-6", "F-5")
    return game


def test_the_set_up_is_the_books():
    variant = Variant.read()
    game = Sitting(variant, variant.box.crews, 6, 7)
    assert len({int(crew.kind) for crew in game.crews}) == 6
    assert [(len(places_in(crew.missions)), crew.hand_size) for crew in game.crews] == [(4, 3)] * 6
    assert [crew.square for crew in game.crews] == [event.a for event in game.noted(events.DRAWS_LOG_POSE)]
    bare = [square.name for square, token in zip(game.box.board, game.game.token_on, strict=True) if token == NONE]
    assert bare == ["Mary Geoise", "Red Line", "Colosseum"]


def test_a_crew_with_more_cards_than_places_keeps_its_captain_and_draws_the_rest():
    variant = toy({"crew.Blue.size": 2})
    game, drawn = Sitting(variant, variant.box.crews[1:], 2, 5), set()
    for number in range(30):
        game.set_up(number)
        drawn |= {tuple(game.who("free", crew.seat)) for crew in game.crews if crew.kind == 0}
    assert drawn == {("Bea", "Bob"), ("Bea", "Bill"), ("Bea", "Bo")}


def test_the_marine_is_seven_of_its_fifteen_drawn_for_each_game_and_led_by_the_strongest():
    variant = Variant.read()
    marine, deck = [crew for crew in variant.box.crews if crew.name == "Marine"], variant.box.enemy_decks["Marines"]
    game, drawn = Sitting(variant, marine * 2, 2, 5), Counter()
    for number in range(300):
        game.set_up(number)
        initiatives = [variant.fighters[name][0].initiative for name in game.who("free")]
        assert (len(set(game.who("free"))), initiatives[0]) == (7, max(initiatives))
        drawn.update(game.who("free"))
    assert sorted(drawn) == sorted(deck.fighters)
    assert list(drawn.values()) == pytest.approx([300 * 7 / 15] * 15, abs=35)  # 4 standard errors


def test_no_two_crews_start_from_one_log_pose_card():
    variant = Variant.read()
    game = Sitting(variant, variant.box.crews, 6, 7)
    for number in range(20):
        game.set_up(number)
        assert len({int(crew.square) for crew in game.crews}) == 6


def test_the_player_to_the_right_draws_for_the_enemies():
    game = battle(crews=THREE)
    game.game.policy = RANDOM
    for number in range(8):
        game.set_up(number)
        own = game.game.own_seat
        assert [crew.seat for crew in game.crews if crew.policy == RANDOM] == [own]
        assert [crew.seat for crew in game.crews if crew.foes_policy == RANDOM] == [(own + 1) % 3]


def test_a_card_comes_on_arrival_but_not_for_staying_or_on_an_empty_square():
    game = battle({"game.cards_on_arrival": 1})
    assert len(game.turn(["A-2"], foes=[WIN]).hand()) == 1
    assert len(game.turn(["A-2"], foes=["Biter"]).hand()) == 1
    assert len(game.turn([ROLL, AWAY], places=[AWAY]).hand()) == 1


def test_a_ship_rerolls_either_die_or_both_so_many_times_in_a_game():
    game = battle({"ship.Raft.rerolls": 3})
    game.turn([ROLL, ROLL_LETTER, ROLL_NUMBER, ROLL, "D-4"], places=["A-3", "B-6", "F-5", "D-4"], foes=[WIN])
    rolled = [event.a for event in game.noted(events.ROLLS_SQUARE)]
    assert (rolled, game.crew.rerolls_left) == (list(map(square_of, ("A-3", "B-3", "B-5", "D-4"))), 0)


def test_a_win_gives_the_card_the_token_and_the_mission():
    game = battle()
    game.give_missions("A-1")
    game.lay_token("Treasure", "A-1")
    game.turn(["A-1"], foes=["Biter"])
    assert (game.points(), game.game.token_on[0]) == ({"fights": 15, "missions": 7, "tokens": 5}, NONE)
    assert places_in(game.game.foes_left[0]) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("has_mission", "foes", "points"),
    [(False, [LOSS], 0), (True, [LOSS, WIN], 3 + 7 + 5), (True, [LOSS, LOSS], 0), (True, ["Ghost"], 0)],
)
def test_only_a_crew_with_the_mission_tries_again_after_a_loss(has_mission, foes, points):
    game = battle()
    game.give_missions(*["A-1"] * has_mission)
    game.lay_token("Treasure", "A-1")
    game.turn(["A-1"], foes=foes)
    assert (game.foes, sum(game.points().values()), game.game.token_on[0] == NONE) == (foes, points, points > 0)


def test_the_retry_meets_another_card():
    game = battle({"island.A-1.characters": "Brute", "island.A-1.boss": "Brute"})
    game.give_missions("A-1")
    assert game.turn(["A-1"]).foes == [LOSS]


def test_whoever_is_beaten_misses_one_turn():
    game = battle().turn(["A-1"], foes=[LOSS], fighters=[SECOND])
    assert [game.turn(["A-1"], foes=[foe]).who("face_down") for foe in (WIN, "Biter")] == [["Abe"], []]


def test_a_tokens_enemy_is_fought_and_the_island_stays_won():
    game = battle()
    game.give_missions("A-1")
    game.lay_token("Ambush", "A-1")
    game.turn(["A-1"], foes=[WIN, LOSS])
    assert (game.foes, game.points()) == ([WIN, LOSS], {"fights": 3, "missions": 7})


@pytest.mark.parametrize(("foes", "points"), [([WIN, WIN], 6 + 7 + 5), ([WIN, LOSS], 3), ([LOSS], 0)])
def test_a_base_needs_two_wins_has_no_retry_and_takes_no_flag(foes, points):
    game = battle(FLAGS)
    game.moor(BASE)
    game.give_missions(BASE)
    game.lay_token("Treasure", BASE)
    game.turn([BASE], foes=foes)
    assert (game.foes, sum(game.points().values()), game.flags) == (foes, points, {})


def test_an_island_with_no_cards_left_takes_a_flag_but_gives_no_mission():
    game = battle(FLAGS)
    game.give_missions("A-1")
    game.game.foes_left[0] = 0
    assert (game.turn(["A-1", FOURTH]).fights, game.flags, game.points()) == ([], {"A-1": 0}, {})


def test_flags_pay_at_the_start_of_each_later_turn_and_two_must_stay_free():
    game = battle(FLAGS, rounds=4)
    paid = [
        game.turn(moves, foes=[WIN]).points().get("flags", 0)
        for moves in (["A-1", FOURTH], ["A-2", THIRD], ["A-3"], ["A-4"])
    ]
    assert (paid, game.flags, game.who("free")) == ([0, 10, 30, 50], {"A-1": 0, "A-2": 0}, ["Ace", "Abe"])


def test_a_flag_is_optional_and_a_crew_has_only_so_many():
    game = battle({"crews.flags_each": 1})
    for moves in ["A-1", PASS], ["A-2", FOURTH], ["A-3"]:
        game.turn(moves, foes=[WIN])
    assert game.flags == {"A-2": 0}


def test_a_beaten_guard_is_captured_for_good_and_the_island_is_then_fought_for():
    game = battle(FLAGS)
    game.post_guard(SECOND, "A-1", seat=1)
    game.turn(["A-1", FOURTH], fighters=[CAPTAIN, SECOND], foes=[WIN])
    assert (game.fights, game.flags) == ([("Ace", "Bob"), ("Abe", WIN)], {"A-1": 0})
    assert (game.points(), game.points(1), game.wounds()[CAPTAIN]) == ({"fights": 7 + 3}, {}, 10)
    assert game.play_until(7).who("captured", 1)[:1] == ["Bob"]


def test_a_guard_who_wins_scores_and_drives_the_attacker_off():
    game = battle(FLAGS, ("Blue", "Amber"))
    game.post_guard(SECOND, "A-1", seat=1)
    game.turn(["A-1"], fighters=[CAPTAIN], places=["B-5"])
    assert (game.fights, game.where(), game.who("face_down")) == ([("Bea", "Abe")], "B-5", ["Bea"])
    assert (game.flags, game.points(1), game.wounds(1)[SECOND]) == ({"A-1": 1}, {"fights": 8, "flags": 10}, 10)
    assert "Blue must leave" in game.told


@pytest.mark.parametrize(("foe", "flags", "in_prison"), [(WIN, {"B-5": 0}, []), (LOSS, {}, ["Ann"])])
def test_a_marine_ship_fights_the_guard_where_it_arrives(foe, flags, in_prison):
    game = battle({**FLAGS, "crews.event_every": 1})
    game.moor(AWAY)
    game.post_guard(FOURTH, "B-5", seat=0)
    game.moor_marines("A-6")
    game.round(places=["B-5"], foes=[foe], moves=[*[SAIL] * len(in_prison), AWAY, "F-6"])
    assert (game.fights, game.flags, game.who("in_prison")) == ([("Ann", foe)], flags, in_prison)
    assert (game.crew.cannonballs, game.game.marines_on[0] == square_of("B-5")) == (0, foe == LOSS)


@pytest.mark.parametrize(("foes", "met"), [([WIN], [0]), ([LOSS, WIN], [0, 1])])
def test_a_marine_ship_fights_each_crew_on_its_square_until_it_is_beaten_even_at_the_only_base(foes, met):
    game = battle({"crews.event_every": 1, f"square.{BASE}.kind": "island"})
    game.moor("C-1", "C-1")
    game.moor_marines("A-6")
    game.crews[0].cannonballs = game.crews[1].cannonballs = 6
    assert [event.who for event in game.round(["C-1"], foes).noted(events.MEETS_MARINES)] == met


def test_events_come_and_the_marines_move_in_rounds_two_four_six_and_eight():
    game = battle({"event.Calm.crewscount": 1}, rounds=10)
    game.moor(AWAY)
    game.moor_marines("A-1", "A-1", "A-1")
    for number in range(1, 11):
        is_due = number in (2, 4, 6, 8)
        game.turn([AWAY], places=["A-2"] * 3 * is_due)
        assert [len(game.noted(what)) for what in (events.DRAWS_EVENT, events.MARINES_SAIL)] == [2 * is_due, 3 * is_due]


def test_an_event_gives_or_takes_points_but_never_below_zero():
    game = battle({"crews.event_every": 1})
    game.moor(AWAY)
    totals = [sum(game.turn([AWAY], drawn=[event]).points().values()) for event in ("Prize", "Prize", "Fine", "Fine")]
    assert totals == [4, 8, 2, 0]


@pytest.mark.parametrize(("event", "places", "square"), [("Current", [], "B-2"), ("Storm", ["D-5"], "D-5")])
def test_an_events_move_replaces_the_crews_own(event, places, square):
    game = battle({"crews.event_every": 1}).turn(drawn=[event], places=places, foes=[WIN])
    assert (game.where(), game.foes) == (square, [WIN])


def test_a_rescue_scores_its_fights_and_ends_the_turn():
    game = battle()
    game.put("in_prison", FOURTH)
    game.turn([RESCUE], foes=[WIN, "Biter"])
    assert (game.foes, game.points(), game.who("in_prison")) == ([WIN, "Biter"], {"fights": 18}, [])


def test_two_ships_fire_on_each_other_though_nobody_is_challenged():
    game = side_by_side({"crew.Blue.ship": "Galleon", "ship.Raft.cannonballs": 2, "ship.Galleon.cannonballs": 1})
    game.round(moves=["F-5", PASS, SAIL, AWAY])
    assert (game.fights, [crew.cannonballs for crew in game.crews]) == ([], [1, 2])


@pytest.mark.parametrize(("crews", "winner"), [(("Amber", "Blue"), 0), (("Blue", "Amber"), 1)])
def test_a_duel_wins_the_losers_points_and_one_treasure(crews, winner):
    game = side_by_side(crews=crews)
    loser = game.crews[1 - winner]
    loser.tokens[len(game.box.tokens) - 1], loser.points[TOKENS] = 2, 10
    game.round(moves=["F-5", DUEL, AWAY], fighters=[SECOND, SECOND])
    assert (game.points(winner), game.points(1 - winner)) == ({"fights": 7, "tokens": 5}, {"tokens": 5})
    assert (game.who("face_down", 1 - winner), [crew.tokens.sum() for crew in game.crews]) == (["Bob"], [1, 1])


def test_losing_a_treasure_takes_no_crew_below_zero():
    game = side_by_side()
    loser = game.crews[1]
    loser.tokens[len(game.box.tokens) - 1], loser.points[TOKENS], loser.points[EVENTS] = 1, 5, -3
    game.round(moves=["F-5", DUEL, AWAY], fighters=[SECOND, SECOND])
    assert (game.points()["tokens"], sum(game.points(1).values())) == (5, 0)


@pytest.mark.parametrize(("has", "stolen"), [(9, 4), (3, 3)])
def test_points_are_stolen_from_a_beaten_crew_as_far_as_it_has_any(has, stolen):
    game = side_by_side({"Abe.ability2": "steal 4 points"})
    game.crews[1].points[EVENTS] = has
    game.round(moves=["F-5", DUEL, AWAY], fighters=[SECOND, SECOND])
    assert (game.points()["stolen"], game.points(1)["stolen"]) == (stolen, -stolen)


@pytest.mark.parametrize(
    ("rulings", "left", "points"),
    [
        ({}, 6, {}),
        ({"crews.davy_back_loss": "half_of_printed"}, 4, {}),
        ({"crews.davy_back_points": "as_usual"}, 6, {"fights": 8}),
    ],
)
def test_a_davy_back_fight_halves_the_losing_captain_and_wins_a_crewmate(rulings, left, points):
    game = side_by_side({"game.cards_for_a_win": 1, **rulings})
    game.crews[1].members[CAPTAIN].wounds, game.crews[1].members[THIRD].wounds = 15 - 11, 2
    game.round(moves=["F-5", DAVY_BACK, THIRD, AWAY])
    assert (game.fights, game.points(), len(game.hand())) == ([("Ace", "Bea")], points, 1)
    assert (game.who("free", 1), 15 - game.wounds(1)[CAPTAIN]) == (["Bea", "Bob", "Bo"], left)
    assert (game.who("free")[-1], game.wounds()) == ("Bill", [10, 0, 0, 0, 2])
    assert "Bill leaves Blue and joins Amber." in game.told


def test_a_crew_waits_a_round_between_its_davy_back_challenges():
    game = battle({"crews.last_event_round": 0}, ("Coral", "Amber"), rounds=20)
    game.put("face_down", SECOND, THIRD, FOURTH, seat=1)  # so that nobody is recruited
    game.crew.policy, gaps, last = RANDOM, set(), None
    for number in list(range(1, 21)) * 8:
        game.game.round_number, game.game.key = number - 1, game.game.key + 1
        if number == 1:
            game.crew.next_davy_back, last = 0, None
        game.moor("F-6", "F-5")
        game.crews[1].free, game.crews[1].face_down, game.crews[1].cannonballs = 1, 0b1110, 6
        if any(event.b == DAVY_BACK for event in game.round(moves=["F-5"]).noted(events.CHALLENGES)):
            gaps, last = gaps | {number - last} if last else gaps, number
    assert min(gaps) == 2


def test_the_davy_back_card_sends_the_crew_to_a_rival_in_place_of_its_move():
    game = battle({"crews.event_every": 1})
    game.round(drawn=["Challenge"], moves=[SECOND, "F-5"])
    assert (game.where(), game.fights, game.who("recruited", 1)) == ("F-6", [("Ace", "Bea")], ["Bob"])


def test_the_davy_back_card_comes_to_nothing_without_both_captains():
    game = battle({"crews.event_every": 1})
    game.put("face_down", CAPTAIN, seat=1)
    assert game.turn(["A-2"], drawn=["Challenge"], foes=[WIN]).foes == [WIN]


def test_a_lone_crew_needs_two_wins_at_the_colosseum_whose_prize_is_given_once():
    game = battle()
    game.moor(COLOSSEUM)
    assert game.turn([COLOSSEUM], foes=["Biter", LOSS]).points() == {"fights": 15}
    assert game.turn([COLOSSEUM], foes=[WIN, WIN]).points() == {"fights": 21, "colosseum": 25}
    game.game.foes_left[square_of(COLOSSEUM)] = 0b111111
    assert game.turn([COLOSSEUM], foes=[WIN, WIN]).points() == {"fights": 27, "colosseum": 25}


@pytest.mark.parametrize(
    ("foes", "duels", "champion"),
    [
        ([WIN, WIN, WIN], [("Bea", "Abe"), ("Cal", "Ace")], 2),
        ([WIN, WIN, LOSS], [("Bea", "Abe")], 0),
        ([LOSS, WIN, LOSS], [], 1),
        ([LOSS, LOSS, LOSS], [], None),
    ],
)
def test_at_the_colosseum_each_crew_fights_a_card_and_the_winners_meet(foes, duels, champion):
    game = battle(crews=THREE)
    game.moor(COLOSSEUM, COLOSSEUM, COLOSSEUM)
    game.crews[1].cannonballs = game.crews[2].cannonballs = 6  # they spend their own turns on repairs
    fighters = [CAPTAIN, SECOND, *[CAPTAIN, SECOND] * bool(duels), SECOND, *[CAPTAIN] * (len(duels) == 2)]
    game.round(moves=[COLOSSEUM, PASS, PASS], foes=foes, fighters=fighters)
    assert [fight for fight in game.fights if fight[1] not in (WIN, LOSS)] == duels
    assert [game.points(seat).get("colosseum", 0) for seat in range(3)] == [25 * (champion == at) for at in range(3)]


def test_a_crew_with_nobody_free_sails_but_does_not_fight():
    game = battle()
    game.put("face_down", *range(4))
    game.post_guard(SECOND, "A-2", seat=1)
    game.moor_marines("A-2")
    assert (game.turn(["A-2"]).fights, game.where(), game.crew.cannonballs) == ([], "A-2", 1)


@pytest.mark.parametrize(
    ("at_half_time", "at_the_end", "shares", "leader"),
    [
        ((9, 1, 1), (9, 20, 1), (0, 1, 0), (1, 0)),
        ((1, 1, 9), (9, 1, 9), (1 / 2, 0, 1 / 2), (1, 1 / 2)),
        ((5, 5, 1), (5, 5, 5), (1 / 3, 1 / 3, 1 / 3), (0, 0)),
    ],
)
def test_the_row_has_the_winners_the_points_and_the_leader_after_round_three_of_five(
    at_half_time, at_the_end, shares, leader
):
    game = battle(crews=THREE, rounds=5)
    game.moor("F-5")
    game.game.own_seat = 2
    for points in (0, 7, 0), (0, 7, 0), at_half_time, (0, 7, 0), at_the_end:
        for crew, each in zip(game.crews, points, strict=True):
            crew.points[EVENTS] = each
        row = game.turn(["F-5"]).row
    wins = [round(WHOLE_WIN * share) for share in shares]
    assert row.seat_wins[:3].tolist() == row.wins[:3].tolist() == wins
    assert (row.played[:4].tolist(), row.points[:3].tolist(), row.own_wins) == ([1, 1, 1, 0], [*at_the_end], wins[2])
    assert row.points_from[:3, POINT_SOURCES.index("events")].tolist() == [*at_the_end]
    assert row.all_points == row.all_points_from[EVENTS] == sum(at_the_end)
    assert (row.had_leader, row.leader_wins / WHOLE_WIN, row.fights) == (*leader, 0)
