"""The nine SPECIALs, their rulings, and the FAQ. At a table of three, the second sits to the left of the first."""

import pytest

from bento_table import BentoTable


def table(characters, **settings):
    """The first character is READY."""
    return BentoTable(characters, **settings).make_ready(characters.split()[0])


def test_special_needs_a_ready_token_and_spends_it_even_in_vain():
    game = BentoTable("franky nami usopp").serve(nami={"brook": 1})
    assert game.play(franky="special").plate("franky") == {}
    assert game.serve().make_ready("franky").play(franky="special").ready == set()


def test_special_takes_both_hands():
    game = table("brook nami usopp").serve(brook={"robin": 1}).play(brook="special eat grab")
    assert (game.plate("brook"), game.box("brook")) == ({"robin": 1}, {})


def test_a_ready_token_keeps_until_it_is_used():
    assert table("brook nami usopp").play().play().ready == {"brook"}


def test_a_pirate_robbed_while_using_special_is_ready_again():
    assert table("brook nami usopp").play(brook="special", nami="steal_right").ready == {"brook"}


@pytest.mark.parametrize("settings", [{"specials": False}, {"zoro__special": False}])
def test_without_a_special_nobody_goes_ready(settings):
    game = BentoTable(zoro__starts_ready=True, **settings)
    assert game.ready == game.play(nami="steal_right").ready == set()


def test_a_character_may_start_ready():
    assert BentoTable(nami__starts_ready=True).ready == {"nami"}


@pytest.mark.parametrize(("look", "loot"), [("left", {"brook": 1}), ("right", {"robin": 1})])
def test_zoro_has_a_hand_on_each_side_and_one_more_where_he_looks(look, loot):
    game = table("zoro nami usopp").serve(nami={"brook": 1}, usopp={"robin": 1})
    assert game.play(zoro="special", looks=look, nami="steal_right", usopp="steal_left").plate("zoro") == loot


def test_zoro_looking_at_the_bag_grabs():
    game = table("zoro nami usopp").serve(nami={"brook": 1}, usopp={"robin": 1})
    game.play(zoro="special", looks="bag", draws="meat meat")
    assert game.plate("zoro") == {"brook": 1, "robin": 1, "meat": 2}


def test_nami_takes_two_tokens_for_each_grab_of_a_neighbour_after_they_grab():
    game = table("nami zoro usopp sanji").serve(zoro={"robin": 3})
    draws = "brook brook jinbe meat  franky franky  chopper chopper"
    picks = "robin robin brook meat  chopper chopper"
    game.play(nami="special", zoro="grab grab", usopp="grab", sanji="grab", draws=draws, picks=picks)
    assert game.plate("nami") == {"robin": 2, "brook": 1, "meat": 1, "chopper": 2}
    assert game.plate("usopp") == {"franky": 2}
    assert game.ready == set()


def test_nami_takes_plain_meat_before_juicy_and_does_not_move_the_tracker():
    game = table("nami zoro usopp").serve(zoro={"juicy": 1})
    game.play(nami="special", zoro="grab", draws="juicy meat")
    assert (game.plate("nami"), game.plate("zoro"), game.table.tracker) == ({"meat": 1, "juicy": 1}, {"juicy": 1}, 4)


def test_nami_counts_zoros_look_at_the_bag():
    game = table("nami zoro usopp").make_ready("nami", "zoro").serve()
    game.play(nami="special", zoro="special", looks="bag", draws="brook robin")
    assert game.plate("nami") == {"brook": 1, "robin": 1}


def test_nami_takes_her_tokens_before_luffy_looks_at_the_plates():
    game = table("nami zoro usopp", tracker__3=1).serve(zoro={"brook": 1})
    game.play(nami="special", zoro="grab", draws="juicy meat")
    assert (game.plate("nami"), game.box("zoro")) == ({}, {"brook": 1})


def test_nami_may_be_ruled_to_take_what_was_grabbed():
    game = table("nami zoro usopp", nami_takes="grabbed").serve(zoro={"meat": 3})
    game.play(zoro="grab", draws="robin robin").play(nami="special", zoro="grab", draws="juicy brook")
    assert game.plate("nami") == {"juicy": 1, "brook": 1}


def test_usopp_boxes_a_pile_of_each_eater_before_any_steal_even_a_little_meat():
    game = table("usopp nami zoro sanji").serve(usopp={"usopp": 2}, nami={"meat": 2, "nami": 1}, sanji={"brook": 2})
    game.play(usopp="special", nami="eat eat", sanji="eat", zoro="steal_left", picks="meat brook")
    assert (game.box("usopp"), game.plate("usopp")) == ({"meat": 2, "brook": 2}, {"usopp": 2})
    assert (game.box("nami"), game.plate("zoro"), game.ready) == ({"nami": 1}, {}, set())


def test_usopp_counts_sanjis_special_as_eating_but_not_choppers():
    game = table("usopp sanji zoro chopper").make_ready("usopp", "sanji", "chopper")
    game.serve(sanji={"brook": 2}, chopper={"robin": 2})
    game.play(usopp="special", sanji="special", chopper="special", zoro="steal_left")
    assert (game.box("usopp"), game.box("chopper")) == ({"brook": 2}, {"robin": 2})


@pytest.mark.parametrize(
    ("plate", "lone_meat", "left"),
    [
        ({"brook": 3, "robin": 1, "zoro": 1, "sanji": 2, "nami": 2}, "yes", {"nami": 2}),
        ({"meat": 3, "robin": 1, "zoro": 1, "nami": 2}, "yes", {"nami": 2}),
        ({"meat": 2, "robin": 1, "sanji": 1}, "yes", {"meat": 2}),
        ({"brook": 3, "juicy": 1}, "yes", {}),
        ({"meat": 1}, "yes", {}),
        ({"brook": 3, "juicy": 1}, "no", {"juicy": 1}),
        ({"meat": 1, "sanji": 2, "robin": 1, "zoro": 1}, "no", {}),
    ],
)
def test_sanji_eats_once_with_lone_piles_as_favourites(plate, lone_meat, left):
    game = table("sanji nami usopp", sanji_lone_meat=lone_meat).serve(sanji=plate)
    assert game.play(sanji="special").plate("sanji") == left


def test_sanjis_lone_meat_scores_as_meat():
    assert table("sanji nami usopp").serve(sanji={"meat": 1, "brook": 2}).play(sanji="special").score("sanji") == 7


def test_sanjis_lone_piles_do_not_join_the_meal_that_luffy_gives_him():
    game = table("sanji nami usopp", tracker__3=1).serve()
    game.play(sanji="special", nami="grab", draws="juicy juicy").serve(sanji={"brook": 2, "robin": 1})
    assert game.play(nami="grab", draws="juicy juicy").plate("sanji") == {"robin": 1}


@pytest.mark.parametrize(
    ("hands", "meals"),
    [({}, 0), ({"nami": "steal_right steal_right"}, 1), ({"nami": "steal_right", "usopp": "steal_left"}, 2)],
)
def test_chopper_stops_all_steals_and_eats_for_each_attacker(hands, meals):
    game = table("chopper nami usopp").serve(chopper={"brook": 1, "robin": 1, "jinbe": 1})
    game.play(chopper="special", **hands)
    assert (len(game.box("chopper")), len(game.plate("chopper")), game.ready) == (meals, 3 - meals, set())


def test_robin_lends_a_hand_and_takes_the_pile_herself():
    game = table("robin nami usopp zoro").serve(usopp={"brook": 2})
    game.play(robin="special", nami="steal_left", usopp="steal_right")
    assert (game.plate("robin"), game.plate("nami"), game.ready) == ({"brook": 2}, {}, {"usopp"})


def test_robin_lends_on_her_right_too_but_never_against_herself():
    game = table("robin nami usopp zoro").serve(usopp={"brook": 2}, robin={"jinbe": 1})
    game.play(robin="special", zoro="steal_right", nami="steal_right")
    assert (game.plate("robin"), game.plate("nami"), game.plate("zoro")) == ({"brook": 2}, {"jinbe": 1}, {})


def test_robins_loot_reaches_her_only_when_all_steals_are_done():
    game = table("robin nami usopp zoro").serve(usopp={"brook": 5})
    game.play(robin="special", nami="steal_left", zoro="steal_left")
    assert (game.plate("robin"), game.plate("zoro")) == ({"brook": 5}, {})


def test_a_block_stops_robins_hand_too():
    game = table("robin nami usopp").serve(usopp={"brook": 2})
    assert game.play(robin="special", nami="steal_left", usopp="block_right").plate("usopp") == {"brook": 2}


def test_franky_has_two_hands_on_each_side():
    game = table("franky nami usopp").serve(nami={"brook": 1, "zoro": 2}, usopp={"robin": 1})
    game.play(franky="special", nami="steal_right", usopp="steal_left steal_left")
    assert game.plate("franky") == {"zoro": 2}


def test_brook_freezes_the_nearer_hand_of_each_neighbour_for_one_round():
    game = table("brook nami usopp zoro").serve()
    blocks = dict.fromkeys(["nami", "usopp", "zoro"], "block_left block_right")
    eats = dict.fromkeys(blocks, "eat eat")
    game.play(brook="special", **blocks).play(**eats)
    assert [game.shown(name) for name in blocks] == ["eat block_right", "eat eat", "block_left eat"]
    game.play(**eats)
    assert [game.shown(name) for name in blocks] == ["eat eat"] * 3


def test_a_hand_frozen_on_an_ordinary_action_rules_out_special():
    game = table("brook franky usopp").make_ready("brook", "franky").serve(usopp={"robin": 1})
    game.play(brook="special", franky="eat eat").play(franky="special block_left block_left")
    assert (game.shown("franky"), game.plate("franky"), game.ready) == ("block_left eat", {}, {"franky"})


def frozen_in_the_pose():
    game = table("brook franky usopp").make_ready("brook", "franky").serve()
    return game.play(brook="special", franky="special").serve(usopp={"robin": 1})


def test_a_hand_frozen_in_the_pose_does_nothing():
    game = frozen_in_the_pose().play(franky="special grab grab", draws="zoro zoro")
    assert game.plate("franky") == {"zoro": 2}


def test_a_ready_pirate_frozen_in_the_pose_may_use_special():
    assert frozen_in_the_pose().make_ready("franky").play(franky="special").plate("franky") == {"robin": 1}


def test_a_hand_frozen_again_while_it_does_nothing_is_still_in_the_pose():
    game = frozen_in_the_pose().make_ready("brook").play(brook="special", franky="eat eat")
    assert game.make_ready("franky").play(franky="special").plate("franky") == {"robin": 1}


def jinbe_attacked_from_both_sides(**settings):
    game = table("jinbe nami usopp", **settings)
    return game.serve(jinbe={"zoro": 4}, nami={"brook": 2, "sanji": 1}, usopp={"robin": 3})


def test_jinbe_stops_all_steals_and_takes_a_pile_from_each_attacker():
    game = jinbe_attacked_from_both_sides().play(jinbe="special", nami="steal_right steal_right", usopp="steal_left")
    assert (game.plate("jinbe"), game.ready) == ({"zoro": 4, "brook": 2, "robin": 3}, set())


def test_jinbe_takes_nothing_from_a_neighbour_who_left_him_alone():
    game = jinbe_attacked_from_both_sides().play(jinbe="special", usopp="steal_left")
    assert game.plate("jinbe") == {"zoro": 4, "robin": 3}


def test_jinbe_takes_after_the_steals_and_before_the_meals():
    game = table("jinbe nami usopp zoro").serve(usopp={"robin": 3}, zoro={"brook": 1})
    game.play(jinbe="special", nami="steal_right steal_left", zoro="steal_left eat")
    assert game.plate("jinbe") == {"robin": 3, "brook": 1}


@pytest.mark.parametrize(("victims", "loot"), [("", {"robin": 3}), ("left", {"brook": 2})])
def test_jinbe_may_be_ruled_to_take_one_pile_in_all(victims, loot):
    game = jinbe_attacked_from_both_sides(jinbe_takes="one")
    game.play(jinbe="special", nami="steal_right", usopp="steal_left", victims=victims)
    assert game.plate("jinbe") == {"zoro": 4} | loot


@pytest.mark.parametrize(("taker", "action"), [("usopp", "eat"), ("jinbe", "steal_right"), ("nami", "grab")])
@pytest.mark.parametrize(("ruling", "ready"), [("steal", set()), ("any_loss", {"zoro"})])
def test_losing_food_to_a_special_makes_ready_only_if_so_ruled(taker, action, ruling, ready):
    assert table(f"{taker} zoro brook", ready_on=ruling).play(zoro=action, **{taker: "special"}).ready == ready


def test_any_character_may_be_given_any_power_with_any_number():
    game = table("brook nami usopp", brook__grabs=2, brook__meals=2, brook__piles_per_eater=2)
    game.serve(brook={"zoro": 1, "robin": 2, "jinbe": 3}, nami={"sanji": 1, "franky": 2, "chopper": 3})
    game.play(brook="special", nami="eat", draws="meat meat meat meat")
    assert game.box("brook") == {"robin": 2, "jinbe": 3, "franky": 2, "chopper": 3}
    assert game.plate("brook") == {"zoro": 1, "meat": 4}


def test_pirates_who_share_a_power_act_in_seat_order():
    game = table("usopp nami zoro", zoro__piles_per_eater=1, zoro__steal_hands=0, zoro__look_hands=0)
    game.make_ready("usopp", "zoro").serve(nami={"brook": 3, "robin": 1})
    game.play(usopp="special", zoro="special", nami="eat")
    assert (game.box("usopp"), game.box("zoro")) == ({"brook": 3}, {"robin": 1})
