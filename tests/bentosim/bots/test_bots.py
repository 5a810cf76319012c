"""The yardstick bots do what their description says, and see only what a pirate sees."""

import math
from collections import Counter

import pytest

from bento_table import ACTIONS, BentoTable
from bentosim.bots import yardsticks
from bentosim.kernel import events as on
from bentosim.table.plates import just
from simcore.jit.streams import Stream

TRIES = 1500


def assert_shares(choose, expected):
    luck = Stream.new()
    seen = Counter(choose(luck) for _ in range(TRIES))
    assert set(seen) == set(expected)
    for choice, share in expected.items():
        assert abs(seen[choice] / TRIES - share) <= 4 * math.sqrt(share * (1 - share) / TRIES)


@pytest.mark.parametrize(
    ("plates", "shown"),
    [
        ({"zoro": {"brook": 2, "robin": 2}, "nami": {"brook": 3}}, "grab grab"),
        ({"zoro": {"brook": 2, "zoro": 1}, "nami": {"meat": 4}}, "eat steal_left"),
        ({"zoro": {"meat": 4}, "nami": {"meat": 4}, "usopp": {"robin": 5}}, "grab steal_right"),
        ({"zoro": {"zoro": 3}}, "eat grab"),
    ],
)
def test_greedy_eats_three_and_steals_four(plates, shown):
    assert BentoTable().serve(**plates).let_bots_play().shown("zoro") == shown


def test_greedy_tosses_a_coin_between_equal_neighbours_and_another_for_special():
    game = BentoTable().serve(nami={"brook": 4}, usopp={"robin": 4})
    expected = {(ACTIONS.index(side), special): 1 / 4 for side in ("steal_left", "steal_right") for special in (0, 1)}
    assert_shares(lambda luck: yardsticks.hands(game.table, 0, game.game.bots[0], luck)[1:], expected)


def test_random_shows_every_pair_of_actions_alike():
    game = BentoTable(bot="random")
    expected = {(left, right): 1 / 36 for left in range(6) for right in range(6)}
    assert_shares(lambda luck: yardsticks.hands(game.table, 0, game.game.bots[0], luck)[:2], expected)


@pytest.mark.parametrize(("bot", "piles"), [("greedy", "brook meat"), ("random", "brook meat robin")])
def test_picks_are_even_among_the_best_piles_or_among_all(bot, piles):
    game = BentoTable(bot=bot).serve(nami={"brook": 3, "meat": 2, "robin": 2})
    expected = {game.kinds.index(pile): 1 / len(piles.split()) for pile in piles.split()}
    assert_shares(lambda luck: yardsticks.loot(game.table, 0, game.game.bots[0], luck, game.table.plates[1]), expected)


def test_greedy_picks_the_best_whole_meal_not_the_largest_pile():
    game = BentoTable().serve(zoro={"zoro": 4, "nami": 1})
    assert_shares(
        lambda luck: yardsticks.meal(game.table, 0, game.game.bots[0], luck, just(0) | just(1), just(0)), {1: 1}
    )


@pytest.mark.parametrize(("bot", "left"), [("greedy", 2 / 3), ("random", 2 / 5)])
def test_one_pile_of_two_attackers_is_picked_as_from_one_plate(bot, left):
    game = BentoTable(bot=bot).serve(nami={"brook": 3, "robin": 3}, usopp={"meat": 2, "brook": 1, "robin": 1})
    assert_shares(lambda luck: yardsticks.victim(game.table, 0, game.game.bots[0], luck), {0: left, 1: 1 - left})


@pytest.mark.parametrize("bot", ["random", "greedy", "skilled", "expert"])
def test_a_choice_depends_neither_on_the_bag_nor_on_what_the_others_choose(bot):
    differed = 0
    for number in range(20):
        games = [BentoTable("nami usopp zoro", bot, number, zoro__starts_ready=True) for _ in range(2)]
        for game in games:
            game.serve(nami={"brook": 4}, usopp={"robin": 4}, zoro={"sanji": 4})
        changed = games[1].game
        changed.bag.tokens[:178] = changed.bag.tokens[:178][::-1].copy()
        changed.bag_luck.state += 1
        changed.bot_luck[0].state += 12345
        changed.bot_luck[1].state += 12345
        first, second = (game.let_bots_play() for game in games)
        assert (first.shown("zoro"), first.noted(on.LOOKED)) == (second.shown("zoro"), second.noted(on.LOOKED))
        differed += first.shown("nami") != second.shown("nami")
    assert differed


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_bot_leaves_the_table_as_it_found_it(bot):
    game = BentoTable(bot=bot)
    before, asked = game.table.tobytes(), (game.table, 0, game.game.bots[0], Stream.new())
    yardsticks.hands(*asked), yardsticks.look(*asked), yardsticks.victim(*asked)
    yardsticks.loot(*asked, game.table.plates[1]), yardsticks.meal(*asked, just(1) | just(2), just(0))
    assert game.table.tobytes() == before
