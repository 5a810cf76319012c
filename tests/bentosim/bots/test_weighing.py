"""The weighing bot: its odds by hand calculation, what it may see, and how it plays."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest

from bento_table import ACTIONS, BentoTable, variant_with
from bentosim.bots import weighing
from bentosim.bots.catalogue import LADDER, STYLES, find_bot
from bentosim.bots.features import second_meal, summarise_table
from bentosim.bots.lanes import abreast
from bentosim.bots.player import Player
from bentosim.bots.records import MARGIN
from bentosim.bots.weights import NAMES
from bentosim.kernel import events as on
from bentosim.kernel.decisions import let_bots_look
from bentosim.kernel.game import play_taped
from bentosim.kernel.state import Outcome
from bentosim.setup.seating import Seating
from bentosim.studies.run import Run
from simcore.jit.tape import events
from simcore.run.budget import Budget

TRIES = 400


def bot_with(**weights):
    """`eat__meal=2` stands for `eat.meal = 2`. All other weights are 0."""
    return Player("test").with_weights(np.array([weights.get(name.replace(".", "__"), 0.0) for name in NAMES]))


def first_rounds(game):
    """Zoro's two actions in the next round of this very table, under many lucks."""
    start, shown = bytes(game.table.data), Counter()
    for luck in range(TRIES):
        game.game.getfield((np.uint8, len(start)))[:] = np.frombuffer(start, np.uint8)
        game.game.scratch.rounds_seen, game.game.bot_luck[0].state = 0, luck * 7919
        game.let_bots_play()
        shown[" ".join(sorted(game.shown("zoro").split(), key=ACTIONS.index))] += 1
    return shown


def assert_share(count, share):
    assert abs(count / TRIES - share) <= 4 * math.sqrt(share * (1 - share) / TRIES)


def test_odds_grow_by_e_for_each_point_of_appeal():
    # Of the 19 pairs of hands, six have a GRAB. At ln 4, they have 24 of 37 chances.
    shown = first_rounds(BentoTable(bot=bot_with(grab__liking=math.log(4))))
    assert_share(sum(count for hands, count in shown.items() if "grab" in hands), 24 / 37)
    assert not {"block_left block_left", "block_right block_right"} & set(shown)


def test_both_hands_are_weighed_together():
    bot = bot_with(steal_and_eat__feast=30, steal_and_eat__liking=-5)
    game = BentoTable(bot=bot).serve(zoro={"brook": 3}, usopp={"brook": 3}, nami={"robin": 1})
    assert set(first_rounds(game)) == {"eat steal_right"}


def test_what_it_sees_of_a_plate_by_hand_calculation():
    game = BentoTable(bot="skilled", food_points=3).serve(
        zoro={"zoro": 2, "meat": 3, "brook": 2, "robin": 1}, nami={"brook": 4}, usopp={"zoro": 1, "meat": 6}
    )
    game.table.round_number = 1
    summarise_table(game.table, game.game.scratch)
    scratch = game.game.scratch
    summaries, food_counts = abreast(scratch.summaries, MARGIN), abreast(scratch.food_counts, 0)
    plate, second = scratch.point * food_counts.plate_points, second_meal(game.table, scratch, food_counts)
    worths = (plate, summaries.best_pile, summaries.meal, second, summaries.feast[0], summaries.feast[1])
    assert [4 * worth[0] for worth in worths] == pytest.approx([8, 3, 3 + 2, 2, 6 + 2 - 5, 9 + 2 - 5])
    assert scratch.most_meat == 6


def test_it_picks_a_pile_by_its_worth_to_itself():
    game = BentoTable(bot="skilled").serve(zoro={"brook": 5}, nami={"brook": 3, "robin": 3, "jinbe": 1})
    assert game.play(zoro="steal_left eat").box("zoro") == {"brook": 8}


def test_a_frozen_hand_is_taken_as_given():
    game = BentoTable("brook zoro nami", bot=bot_with(steal_and_eat__liking=30)).make_ready("brook")
    game.play(brook="special", zoro="block_left eat").let_bots_play()
    assert game.shown("zoro") in ("steal_left eat", "steal_right eat")


@pytest.mark.parametrize(("rule", "words"), [("block", "block"), ("steal", "steal"), ("special", "idle")])
def test_a_barred_action_is_never_shown_even_by_a_slip(rule, words):
    def shows(bot):
        return any(words in hands for hands in first_rounds(BentoTable(bot=bot, zoro__starts_ready=True)))

    careless = Player("careless", slips=1.0)
    assert shows(careless)
    assert not shows(careless.barred(rule))


def test_a_bot_barred_from_meat_goes_hungry():
    game = BentoTable(bot=find_bot("skilled").barred("meat")).serve(zoro={"meat": 7})
    assert game.play(zoro="eat").box("zoro") == {}


@pytest.mark.parametrize("bot", ["skilled", "expert"])
def test_it_leaves_the_table_as_it_found_it(bot):
    game = BentoTable(bot=bot, zoro__starts_ready=True).game
    before = bytes(game.table.data)
    let_bots_look(game, game.networks, game.thoughts)
    weighing.hands(game.table, 0, game.bots[0], game.scratch, None, game.bot_luck[0])
    assert bytes(game.table.data) == before


@pytest.mark.parametrize("bot", ["skilled", "expert"])
def test_it_knows_powers_and_not_names(bot):
    # Brook with Franky's powers, in Franky's seat, plays Franky's very game.
    franky = BentoTable("franky nami usopp", bot)
    brook = BentoTable("brook nami usopp", bot, brook__freeze=False, brook__steal_hands=2)
    for game in (franky, brook):
        play_taped(game.game, 0, 0, 200, Outcome.new())
    assert any(event.who == 0 for event in franky.noted(on.USED_SPECIAL))
    assert events(franky.game.tape) == events(brook.game.tape)


def fair_shares(bot, among, players=5, **settings):
    variant = variant_with(settings)
    seating = Seating.of(variant, seat_bots=[bot, *[among] * (players - 1)])
    return Run(seating).run(variant, Budget(1500)).keys["seats"][0]["win_rate"].scaled(players)


@pytest.mark.parametrize(("worse", "better"), [*itertools.pairwise(LADDER), ("skilled", "expert")])
def test_each_rung_of_the_ladder_beats_the_one_below(worse, better):
    shares = fair_shares(better, worse)
    assert shares.value - 2 * shares.margin > 1


@pytest.mark.parametrize("style", STYLES)
def test_each_style_differs_from_expert_yet_can_play(style):
    assert (find_bot(style).weights != find_bot("expert").weights).any()
    assert fair_shares(style, "random").low > 2


def test_even_bots_that_only_like_to_block_tire_of_a_stand_off():
    variant = variant_with({})
    seating = Seating.of(variant, 4, bot=bot_with(block__liking=8, grab__liking=-8))
    assert Run(seating).run(variant, Budget(200)).keys["ended_by"]["stalled"].value == 0
