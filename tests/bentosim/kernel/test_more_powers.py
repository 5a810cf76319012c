"""The powers that no Straw Hat has. At a table of three, the second sits to the left of the first.

Brook is given each in place of his freeze, and is READY. A pick that the script leaves open is greedy's.
"""

import pytest

from bento_table import BentoTable
from bentosim.setup.pirates import STRAW_HATS


def brook_with(characters="brook nami usopp zoro", **settings):
    """A setting with no owner is Brook's, unless it is the ruling `ready_on`."""
    given = {name if "__" in name or name == "ready_on" else f"brook__{name}": each for name, each in settings.items()}
    return BentoTable(characters, **{"brook__freeze": False} | given).make_ready("brook")


@pytest.mark.parametrize(
    "power", [{"sleep": 2}, {"piles_from_leader": 1}, {"swap_piles": True}, {"points": 5}, {"tracker_steps": -2}]
)
def test_a_power_does_nothing_without_its_special(power):
    game = brook_with(**power).serve(brook={"robin": 1}, nami={"jinbe": 2}).play().play(usopp="block_left block_left")
    game.play(nami="block_left block_right")
    assert (game.plate("brook"), game.score("brook"), game.table.tracker) == ({"robin": 1}, 0, 5)
    assert game.shown("nami") == "block_left block_right"


# Sleep.


def everyone_blocks(game):
    game.play(**dict.fromkeys(game.names, "block_left block_right"))
    return [game.shown(name) for name in game.names]


AWAKE = "block_left block_right"


@pytest.mark.parametrize(
    ("hands", "on_left", "on_right"), [(1, "block_left idle", "idle block_right"), (2, "idle idle", "idle idle")]
)
@pytest.mark.parametrize("others", ["", "usopp", "usopp sanji chopper robin franky jinbe"])
@pytest.mark.parametrize("seat", [0, 1, -1])
def test_sleep_stills_the_nearer_hands_or_both_for_one_round(hands, on_left, on_right, others, seat):
    names = ["brook", "nami", *others.split(), "zoro"]
    expected = [AWAKE, on_left, *[AWAKE] * len(others.split()), on_right]
    names, expected = (each[-seat:] + each[:-seat] for each in (names, expected))
    game = brook_with(" ".join(names), sleep=hands).play(brook="special")
    assert everyone_blocks(game) == expected
    assert everyone_blocks(game) == [AWAKE] * len(names)


def test_the_neighbours_still_act_in_the_round_of_the_lullaby():
    game = brook_with(sleep=2).serve(nami={"robin": 2}).play(brook="special", nami="eat grab", draws="meat meat")
    assert (game.box("nami"), game.plate("nami")) == ({"robin": 2}, {"meat": 2})


def test_a_sleeping_hand_neither_blocks_nor_steals_nor_grabs():
    game = brook_with(sleep=1).play(brook="special").serve(nami={"robin": 2}, brook={"jinbe": 1})
    game.play(brook="steal_left", nami="idle block_right", zoro="steal_left grab", draws="meat meat")
    assert (game.plate("brook"), game.plate("zoro")) == ({"robin": 2, "jinbe": 1}, {"meat": 2})


@pytest.mark.parametrize("hands", [1, 2])
def test_a_sleeper_cannot_use_special_and_stays_ready(hands):
    game = brook_with("brook franky usopp", sleep=hands).play(brook="special").make_ready("franky")
    game.serve(usopp={"robin": 1}).play(franky="special")
    assert (game.plate("franky"), game.ready) == ({}, {"franky"})
    assert game.play(franky="special").plate("franky") == {"robin": 1}


def test_sleep_wins_over_freezing():
    game = brook_with(sleep=1, freeze=True).play(brook="special", nami="idle block_left")
    assert everyone_blocks(game)[1] == "block_left idle"


def test_sleep_rules_out_the_special_that_a_frozen_pose_would_allow():
    game = brook_with("brook franky usopp", sleep=1, freeze=True).make_ready("brook", "franky")
    game.play(brook="special", franky="special").make_ready("franky").serve(usopp={"robin": 1})
    assert game.play(franky="special").plate("franky") == {}


def test_a_hand_frozen_in_its_sleep_goes_on_doing_nothing():
    game = brook_with(sleep=2, usopp__freeze=True).play(brook="special").make_ready("usopp").play(usopp="special")
    assert everyone_blocks(game)[1] == "idle block_right"


def test_a_pirate_between_two_singers_has_both_hands_asleep():
    game = brook_with(sleep=1, usopp__sleep=1).make_ready("brook", "usopp").play(brook="special", usopp="special")
    assert everyone_blocks(game) == [AWAKE, "idle idle", AWAKE, "idle idle"]


def test_neither_a_shield_nor_a_block_stops_sleep():
    game = brook_with("brook chopper usopp", sleep=2).make_ready("brook", "chopper")
    game.play(brook="special", chopper="special", usopp="block_left block_right")
    assert everyone_blocks(game) == [AWAKE, "idle idle", "idle idle"]


# Piles from the leader.

FIVE = "brook nami usopp jinbe zoro"


def served_one_each(game):
    return game.serve(**{name: {name: 1} for name in game.names if name != "brook"})


@pytest.mark.parametrize(
    ("bonus", "leader"),
    [
        ({"usopp": 1}, "usopp"),
        ({"brook": 9, "jinbe": 2, "nami": 1}, "jinbe"),
        ({}, "nami"),
        ({"jinbe": 4, "zoro": 4}, "jinbe"),
        ({"nami": -99, "usopp": -99, "jinbe": -99, "zoro": -98}, "zoro"),
    ],
)
@pytest.mark.parametrize("characters", [FIVE, "jinbe zoro brook nami usopp", "zoro brook nami usopp jinbe"])
def test_the_leader_is_the_rival_with_most_points_and_of_two_the_first_to_the_left(characters, bonus, leader):
    points = {f"{name}__bonus_points": each for name, each in bonus.items()}
    game = served_one_each(brook_with(characters, piles_from_leader=1, **points)).play(brook="special")
    assert (game.plate("brook"), game.plate(leader)) == ({leader: 1}, {})


def test_the_leader_is_judged_by_points_and_not_by_tokens():
    game = brook_with(FIVE, piles_from_leader=1).serve(nami={"robin": 7}, jinbe={"meat": 5})
    served_one_each(game.play(nami="eat", jinbe="eat"))  # 14 points, and 15
    assert game.play(brook="special").plate("brook") == {"jinbe": 1}


def test_the_leader_is_found_after_usopps_snatch_and_before_the_meals():
    game = brook_with(FIVE, piles_from_leader=1).make_ready("brook", "usopp")
    game.serve(nami={"robin": 1}, usopp={"sanji": 2}, zoro={"franky": 9})
    assert game.play(brook="special", usopp="special", nami="eat", zoro="eat").plate("brook") == {"sanji": 2}


@pytest.mark.parametrize(
    ("piles", "loot"), [(2, {"robin": 1, "meat": 1, "juicy": 2}), (7, {"robin": 1, "meat": 1, "juicy": 2, "sanji": 4})]
)
def test_so_many_piles_are_picked_while_the_leader_has_any(piles, loot):
    game = brook_with(piles_from_leader=piles).serve(
        nami={"robin": 1, "meat": 1, "juicy": 2, "sanji": 4}, zoro={"zoro": 1}
    )
    assert game.play(brook="special", picks="robin meat").plate("brook") == loot


@pytest.mark.parametrize("power", [{"piles_from_leader": 1}, {"swap_piles": True}])
@pytest.mark.parametrize(("ruling", "ready"), [("steal", set()), ("any_loss", {"nami"})])
def test_it_is_no_steal_so_no_block_stops_it_and_nobody_goes_ready_unless_so_ruled(power, ruling, ready):
    game = brook_with(**power, ready_on=ruling).serve(nami={"robin": 3}, brook={"sanji": 1})
    game.play(brook="special", nami="block_right block_right")
    assert (game.plate("brook").get("robin"), game.ready) == (3, ready)


def test_a_shield_stops_it_and_jinbe_does_not_strike_back():
    game = brook_with("brook jinbe zoro", piles_from_leader=1).make_ready("brook", "jinbe")
    game.serve(brook={"sanji": 1}, jinbe={"robin": 3}, zoro={"franky": 2}).play(brook="special", jinbe="special")
    assert [game.plate(name) for name in game.names] == [{"sanji": 1}, {"robin": 3}, {"franky": 2}]


def test_a_shield_that_is_not_raised_stops_nothing():
    game = brook_with("brook jinbe zoro", piles_from_leader=1).make_ready("brook", "jinbe").serve(jinbe={"robin": 3})
    assert game.play(brook="special").plate("brook") == {"robin": 3}


def test_the_leaders_pile_is_taken_after_the_steals_and_may_be_eaten_at_once():
    game = brook_with(piles_from_leader=1, meals=1).serve(usopp={"robin": 3})
    game.play(brook="special", nami="steal_left eat")
    assert (game.box("brook"), game.box("nami")) == ({"robin": 3}, {})


# Swapping.


def swapper(characters="brook nami usopp zoro", **settings):
    game = brook_with(characters, swap_piles=True, **settings)
    left, right = game.names[1], game.names[-1]
    return game.serve(
        brook={"robin": 1, "meat": 1, "juicy": 1}, **{left: {"sanji": 2}, right: {"franky": 3, "robin": 1}}
    )


def test_a_swap_gives_a_pile_of_ones_choice_and_takes_one():
    game = swapper().play(brook="special", victims="left", picks="meat sanji")
    assert (game.plate("brook"), game.plate("nami")) == ({"robin": 1, "sanji": 2}, {"meat": 1, "juicy": 1})
    assert game.plate("zoro") == {"franky": 3, "robin": 1}


def test_a_bot_swaps_its_cheapest_pile_for_the_best_of_either_neighbour():
    game = swapper().play(brook="special")
    assert (game.plate("brook"), game.plate("zoro")) == ({"franky": 3, "meat": 1, "juicy": 1}, {"robin": 2})


def test_both_piles_are_picked_before_either_arrives():
    game = swapper().serve(brook={"robin": 1}, zoro={"robin": 4}).play(brook="special")
    assert (game.plate("brook"), game.plate("zoro")) == ({"robin": 4}, {"robin": 1})


@pytest.mark.parametrize(
    ("shielded", "kept"),
    [("jinbe", {"sanji": 2}), ("chopper", {"franky": 3}), ("chopper jinbe", {"robin": 1})],
)
def test_a_swap_goes_to_a_neighbour_without_a_shield(shielded, kept):
    game = swapper("brook chopper usopp jinbe").make_ready("brook", *shielded.split())
    game.play(brook="special", **dict.fromkeys(shielded.split(), "special"))
    assert game.plate("brook") == {"meat": 1, "juicy": 1} | kept


@pytest.mark.parametrize(("mine", "theirs"), [({}, {"robin": 2}), ({"robin": 2}, {}), ({}, {})])
def test_an_empty_plate_gives_nothing_in_a_swap(mine, theirs):
    game = swapper().serve(brook=mine, nami=theirs).play(brook="special")
    assert (game.plate("brook"), game.plate("nami")) == (theirs, mine)


def test_a_swap_comes_after_the_steals_and_before_the_meals():
    game = swapper().serve(brook={"robin": 1}, usopp={"sanji": 4}).play(brook="special", nami="steal_left eat")
    assert (game.plate("brook"), game.box("nami")) == ({"sanji": 4}, {"robin": 1})


def test_the_loot_of_a_lent_hand_does_not_go_with_the_gift():
    game = swapper(lent_hands=1).serve(brook={"robin": 1}, usopp={"sanji": 4}, zoro={"franky": 2})
    game.play(brook="special", nami="steal_left")
    assert (game.plate("brook"), game.plate("zoro")) == ({"sanji": 4, "franky": 2}, {"robin": 1})


def test_two_swappers_act_in_seat_order():
    game = swapper(nami__swap_piles=True).make_ready("brook", "nami")
    game.serve(brook={"robin": 1}, nami={"sanji": 2}, usopp={"franky": 3}).play(brook="special", nami="special")
    assert [game.plate(name) for name in game.names] == [{"sanji": 2}, {"franky": 3}, {"robin": 1}, {}]


# Points.


def test_points_add_up_with_the_box_and_the_bonus():
    game = brook_with(points=50, bonus_points=-3, meals=1).serve(brook={"robin": 2}).play(brook="special")
    assert game.score("brook") == 50 - 3 + 4
    assert game.make_ready("brook").play(brook="special").score("brook") == 101
    assert [game.score(name) for name in game.names[1:]] == [0, 0, 0]


def test_points_are_scored_before_the_bag_ends_the_game():
    game = brook_with(points=4).serve()
    game.table.bag_size = 2
    game.play(brook="special", nami="grab")
    assert (game.ending, game.score("brook"), game.outcome.wins[1:].any()) == ("bag", 4, False)


def test_points_make_a_leader_from_the_next_round_on():
    game = brook_with(piles_from_leader=1, usopp__points=1).make_ready("brook", "usopp")
    assert served_one_each(game).play(brook="special", usopp="special").plate("brook") == {"nami": 1}
    assert served_one_each(game).make_ready("brook").play(brook="special").plate("brook") == {"usopp": 1}


# The tracker, which starts at 5 for four players.


@pytest.mark.parametrize(("before", "steps", "after"), [(5, -2, 3), (5, -4, 1), (2, 2, 4), (4, 3, 5), (5, 5, 5)])
def test_the_tracker_moves_either_way_but_never_above_its_start(before, steps, after):
    game = brook_with(tracker_steps=steps)
    game.table.tracker = before
    assert (game.play(brook="special").table.tracker, game.outcome.attacks) == (after, 0)


@pytest.mark.parametrize("seat", range(9))
def test_a_push_downwards_is_the_same_from_every_seat(seat):
    names = [name for name in STRAW_HATS if name != "brook"]
    names.insert(seat, "brook")
    game = brook_with(" ".join(names), tracker_steps=-5, nami__tracker_steps=-1)
    assert game.play(brook="special").table.tracker == 8 - 5


def test_a_push_to_zero_brings_luffy_in_the_same_round():
    game = brook_with(tracker_steps=-5).serve(nami={"meat": 1, "robin": 3}, brook={"sanji": 2}).play(brook="special")
    assert (game.plate("nami"), game.box("brook")) == ({}, {"sanji": 2})
    assert (game.outcome.attacks, game.table.tracker) == (1, 5)


def test_if_nobody_has_meat_everyone_is_tied_for_the_most():
    game = brook_with(tracker_steps=-5).serve(nami={"robin": 3}, brook={"sanji": 2}).play(brook="special")
    assert [game.plate(name) | game.box(name) for name in game.names] == [{}] * 4


@pytest.mark.parametrize(("steps", "attacks", "after"), [(2, 0, 1), (1, 1, 5)])
def test_a_push_upwards_comes_after_the_grabs_and_may_put_luffy_off(steps, attacks, after):
    game = brook_with(tracker_steps=steps)
    game.table.tracker = 1
    game.play(brook="special", nami="grab", draws="juicy juicy")
    assert (game.outcome.attacks, game.table.tracker) == (attacks, after)


@pytest.mark.parametrize(("brooks", "namis", "after"), [(2, -2, 3), (-2, 2, 5), (-5, 1, 1)])
def test_two_pushes_come_in_seat_order_before_luffy_looks(brooks, namis, after):
    game = brook_with(tracker_steps=brooks, nami__tracker_steps=namis).make_ready("brook", "nami")
    assert (game.play(brook="special", nami="special").table.tracker, game.outcome.attacks) == (after, 0)


def test_last_call_does_not_double_a_push_and_a_push_may_end_the_game():
    game = brook_with(tracker_steps=-3)
    game.table.attacks = 2
    assert (game.play(brook="special").table.tracker, game.ending) == (2, None)
    assert game.make_ready("brook").play(brook="special").ending == "luffy"


def test_no_push_follows_the_last_token():
    game = brook_with(tracker_steps=-5)
    game.table.bag_size = 2
    assert (game.play(brook="special", nami="grab").ending, game.outcome.attacks) == ("bag", 0)
