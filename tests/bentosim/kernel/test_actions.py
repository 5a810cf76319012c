"""Set-up, GRAB, EAT, STEAL and BLOCK, by the rulebook."""

import pytest

from bento_table import BentoTable, all_tokens

NINE = "zoro nami usopp sanji chopper robin franky brook jinbe"
FIVE = "zoro nami usopp sanji chopper"


def test_set_up_gives_two_favourites_to_each_neighbour_and_bags_the_rest():
    game = BentoTable("zoro nami usopp sanji")
    assert game.plate("zoro") == {"nami": 2, "sanji": 2}
    assert game.plate("usopp") == {"nami": 2, "sanji": 2}
    assert game.plate("nami") == {"zoro": 2, "usopp": 2}
    assert game.table.bag_size == 190 - 16
    assert all_tokens(game.game) == [15] * 9 + [35, 20]
    assert game.ready == set()


def test_set_up_trading_one_each_keeps_two_favourites():
    assert BentoTable(setup_trade="one_each").plate("zoro") == {"zoro": 2, "nami": 1, "usopp": 1}


@pytest.mark.parametrize(("players", "start"), [(3, 5), (4, 5), (5, 6), (6, 7), (7, 7), (8, 8), (9, 8)])
def test_the_tracker_starts_by_player_count(players, start):
    assert BentoTable(" ".join(NINE.split()[:players])).table.tracker == start


def test_each_grab_draws_two_in_seat_order_and_like_tokens_share_a_pile():
    game = BentoTable().serve(zoro={"brook": 1})
    game.play(usopp="grab", zoro="grab grab", draws="brook brook meat robin jinbe nami")
    assert game.plate("zoro") == {"brook": 3, "meat": 1, "robin": 1}
    assert game.plate("usopp") == {"jinbe": 1, "nami": 1}
    assert game.table.bag_size == 178 - 6


def test_only_juicy_meat_moves_the_tracker():
    game = BentoTable().serve().play(zoro="grab grab", draws="juicy meat juicy nami")
    assert game.table.tracker == 3


def test_juicy_meat_is_one_pile_with_the_plain():
    game = BentoTable().serve(nami={"meat": 2, "juicy": 1, "brook": 1}).play(zoro="steal_left", picks="meat")
    assert game.plate("zoro") == {"meat": 2, "juicy": 1}
    assert game.table.tracker == 5


def test_eat_moves_one_whole_pile_and_only_the_box_scores():
    game = BentoTable().serve(zoro={"nami": 3, "brook": 4}).play(zoro="eat", picks="nami")
    assert (game.box("zoro"), game.plate("zoro"), game.score("zoro")) == ({"nami": 3}, {"brook": 4}, 6)


def test_eating_twice_takes_two_piles_and_the_favourites_join_the_first():
    game = BentoTable().serve(zoro={"nami": 3, "brook": 4, "robin": 1, "zoro": 2})
    game.play(zoro="eat eat", picks="robin brook")
    assert (game.box("zoro"), game.plate("zoro")) == ({"robin": 1, "brook": 4, "zoro": 2}, {"nami": 3})


def test_favourites_may_be_eaten_alone():
    game = BentoTable().serve(zoro={"zoro": 2, "nami": 1}).play(zoro="eat", picks="zoro")
    assert (game.box("zoro"), game.plate("zoro")) == ({"zoro": 2}, {"nami": 1})


@pytest.mark.parametrize("kept", [0, 1, 3])
def test_as_few_or_as_many_favourites_may_join_a_meal(kept):
    game = BentoTable().serve(zoro={"zoro": 3, "nami": 1}).play(zoro="eat", picks="nami", kept=[kept])
    assert game.plate("zoro").get("zoro", 0) == kept
    assert game.score("zoro") == 2 * (4 - kept)


def test_favourites_that_the_meat_needs_cannot_be_kept_back():
    game = BentoTable().serve(zoro={"zoro": 3, "meat": 3}).play(zoro="eat", picks="meat", kept=[3])
    assert game.box("zoro") == {"zoro": 2, "meat": 3}


@pytest.mark.parametrize(
    ("plate", "points"),
    [
        ({"meat": 4}, 0),
        ({"meat": 3, "juicy": 2}, 15),
        ({"meat": 3, "zoro": 1}, 2),
        ({"meat": 4, "nami": 1}, 2),
        ({"meat": 3, "zoro": 2}, 3 * 3 + 2 * 2),  # the FAQ: a favourite eaten with meat is still worth 2
    ],
)
def test_meat_needs_five_tokens_with_the_favourites(plate, points):
    assert BentoTable().serve(zoro=plate).play(zoro="eat").score("zoro") == points


def test_steal_comes_before_eat_and_eat_before_grab():
    game = BentoTable().serve(nami={"brook": 3})
    game.play(zoro="eat steal_left", nami="grab eat", draws="robin robin")
    assert (game.box("zoro"), game.box("nami"), game.plate("nami")) == ({"brook": 3}, {}, {"robin": 2})


def test_food_in_the_box_cannot_be_stolen_and_an_empty_plate_makes_nobody_ready():
    game = BentoTable().serve(nami={"brook": 3}).play(nami="eat").play(zoro="steal_left")
    assert (game.plate("zoro"), game.box("nami"), game.ready) == ({}, {"brook": 3}, set())


def test_stealing_in_both_directions_takes_a_pile_from_each_neighbour():
    game = BentoTable(FIVE).serve(nami={"brook": 1}, usopp={"jinbe": 5}, chopper={"robin": 2})
    game.play(zoro="steal_left steal_right")
    assert game.plate("zoro") == {"brook": 1, "robin": 2}
    assert game.ready == {"nami", "chopper"}


def robbed(**hands):
    """Who loses a pile, where everyone has two. Nami sits between Zoro, on her right, and Usopp, on her left."""
    settings = {"block_order": hands.pop("block_order", "first")}
    game = BentoTable(FIVE, **settings).serve(
        zoro={"zoro": 2, "brook": 1}, nami={"nami": 2, "robin": 1}, usopp={"usopp": 2, "jinbe": 1}
    )
    game.play(**hands)
    return {
        (thief, victim)
        for thief in game.names
        for victim in game.names
        if thief != victim and victim in game.plate(thief)
    }


@pytest.mark.parametrize(
    ("hands", "thefts"),
    [
        ({"zoro": "steal_left", "nami": "steal_right"}, set()),
        ({"zoro": "steal_left steal_left", "nami": "steal_right"}, {("zoro", "nami")}),
        ({"zoro": "steal_left steal_left", "nami": "steal_right steal_right"}, set()),
        # Scuffles.
        ({"zoro": "steal_left", "usopp": "steal_right"}, set()),
        ({"zoro": "steal_left", "usopp": "steal_right steal_right"}, {("usopp", "nami")}),
        ({"zoro": "steal_left steal_left", "usopp": "steal_right"}, {("zoro", "nami")}),
        # Facing hands cancel before a scuffle would, so Nami's own STEAL lets Usopp through.
        ({"zoro": "steal_left", "nami": "steal_right", "usopp": "steal_right"}, {("usopp", "nami")}),
        # A BLOCK stops all hands from its side, and none from the other.
        ({"zoro": "steal_left steal_left", "nami": "block_right"}, set()),
        ({"zoro": "steal_left", "nami": "block_left"}, {("zoro", "nami")}),
        ({"zoro": "steal_left", "nami": "block_right", "usopp": "steal_right"}, {("usopp", "nami")}),
        ({"zoro": "steal_left", "nami": "block_right steal_right"}, {("nami", "zoro")}),
        ({"zoro": "steal_left", "nami": "block_right steal_right", "block_order": "after_cancel"}, set()),
    ],
)
def test_cancelling(hands, thefts):
    assert robbed(**hands) == thefts


def test_two_hands_take_only_one_pile():
    game = BentoTable().serve(nami={"brook": 2, "robin": 1}).play(zoro="steal_left steal_left")
    assert (game.plate("zoro"), game.plate("nami")) == ({"brook": 2}, {"robin": 1})


@pytest.mark.parametrize(("action", "line"), [("steal_left", "zoro nami usopp"), ("steal_right", "usopp nami zoro")])
def test_in_a_line_of_thieves_the_one_who_is_not_robbed_picks_first(action, line):
    head, middle, tail = line.split()
    game = BentoTable(FIVE).serve(**{middle: {"brook": 1}, tail: {"robin": 5}})
    game.play(**{head: action, middle: action})
    assert (game.plate(head), game.plate(middle)) == ({"brook": 1}, {"robin": 5})


def test_in_a_full_circle_the_captain_picks_first_and_the_line_follows():
    game = BentoTable().serve(zoro={"brook": 1}, nami={"robin": 3}, usopp={"jinbe": 2})
    game.play(zoro="steal_right", nami="steal_right", usopp="steal_right")
    # Zoro takes Usopp's 2, Usopp takes Nami's 3, and Nami then takes the 2 from Zoro.
    assert [game.plate(name) for name in game.names] == [{"brook": 1}, {"jinbe": 2}, {"robin": 3}]
