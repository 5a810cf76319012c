"""The network of `expert`: what it sees, by hand calculation, and that it treats left and right alike."""

import math

import numpy as np
import pytest

from bento_table import BentoTable
from bentosim.bots.catalogue import NETWORK
from bentosim.bots.weighing import ACTIONS_OF
from bentosim.table.view import BLOCK_LEFT, BLOCK_RIGHT, STEAL_LEFT, STEAL_RIGHT

PLATES = {"zoro": {"zoro": 2, "meat": 3, "brook": 2}, "nami": {"brook": 4}, "usopp": {"zoro": 1, "meat": 6}}


def thoughts_of(game):
    return game.let_bots_play().game.thoughts


def test_what_it_sees_of_a_table_by_hand_calculation():
    game = BentoTable(bot="expert", food_points=3, nami__tokens_per_grab=9).serve(**PLATES).make_ready("nami")
    zoro, nami, usopp = thoughts_of(game).seen.seats[:3]
    # A token is worth a quarter. Zoro's meat and favourites make a meal of five; Usopp is three meat ahead.
    assert (zoro.glance.meal, zoro.meat_meal, zoro.meat_short, nami.meat_short) == (5 / 4, 3 / 4, 0, 5 / 4)
    assert (zoro.tempts_luffy, nami.tempts_luffy, usopp.tempts_luffy) == (1 - 3 / 4, 0, 1 + 3 / 4)
    assert sorted(nami.glance.ready_powers.amounts)[-3:] == [0, 1, math.sqrt(9)]
    assert not zoro.glance.ready_powers.amounts.any()


def test_it_sees_whom_luffy_attacks_under_a_house_rule():
    game = BentoTable(bot="expert", luffy_attacks="leader", nami__bonus_points=2).serve(**PLATES)
    assert [seat.tempts_luffy for seat in thoughts_of(game).seen.seats[:3]] == [0.5, 1.5, 0.5]


def test_the_rulebooks_numbers_are_seen_as_zeros_and_each_change_as_one_more_input():
    def inputs(**settings):
        rules = BentoTable(bot="expert", **settings).game.mind.rules
        return np.count_nonzero([*rules.numbers, *rules.choices, rules.tracker_start])

    assert inputs() == 0
    assert inputs(meat_points=6, luffy_takes="largest_pile", **{"tracker.3": 9}) == 3


def test_a_table_in_a_mirror_gets_the_mirrored_hunches():
    def hunches(seating):
        return thoughts_of(BentoTable(seating, "expert").serve(**PLATES).make_ready("usopp")).hunches[0].hands

    other = {STEAL_LEFT: STEAL_RIGHT, STEAL_RIGHT: STEAL_LEFT, BLOCK_LEFT: BLOCK_RIGHT, BLOCK_RIGHT: BLOCK_LEFT}
    pairs = ACTIONS_OF.tolist()
    mirrored = [pairs.index(sorted(other.get(action, action) for action in pair)) for pair in pairs]
    one, turned = hunches("zoro nami robin franky usopp"), hunches("zoro usopp franky robin nami")
    assert one == pytest.approx(turned[mirrored], abs=1e-3)
    assert one != pytest.approx(turned, abs=0.1)


def test_its_weights_are_under_a_megabyte():
    assert NETWORK.stat().st_size < 10**6
