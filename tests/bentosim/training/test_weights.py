"""Training a bot's weights learns the rules in force, repeatably."""

import numpy as np

from bento_table import variant_with
from bentosim.bots.catalogue import find_bot
from bentosim.bots.player import Player
from bentosim.bots.weights import NAMES
from bentosim.kernel.gradients import SCALE, GradientRow
from bentosim.setup.seating import Seating
from bentosim.studies.run import Run
from bentosim.training import weights as training
from bentosim.training.weights import Schedule, TrainingTable, best_reply, self_play
from simcore.run.budget import Budget

RULEBOOK, NOVICE, GREEDY = variant_with({}), Player("novice"), find_bot("greedy")
SCHEDULE = Schedule(2, rate=(5, 5), most_change=(1, 1), mixing=(0.01, 0.01), memory=1.0)


def fair_shares(bot, among, variant=RULEBOOK):
    seats = Run(Seating((bot, *[among] * 3))).run(variant, Budget(2000)).keys["seats"]
    return seats[0]["win_rate"].scaled(4)


def test_a_lesson_is_the_slope_of_the_chance_of_what_was_chosen():
    # In one round a novice shows a GRAB in 6 of 19 cases, so its lesson for grab.liking is 13/19 or -6/19.
    setup = training._setup(NOVICE, TrainingTable(3), variant_with({"stall_rounds": 1}), SCHEDULE)
    rows = GradientRow.array(2000)
    setup.kernel(setup.packed, 1, 0, rows)
    gradients = rows["direction"][:, NAMES.index("grab.liking")]
    assert set(gradients) == {round(SCALE * 13 / 19), round(SCALE * -6 / 19)}
    assert abs(gradients.mean()) < 4 * gradients.std() / np.sqrt(len(gradients))


def test_a_novice_learns_to_beat_a_table():
    assert fair_shares(NOVICE, GREEDY).high < 0.3
    assert fair_shares(best_reply(NOVICE, GREEDY, RULEBOOK, Budget(30_000), [4]), GREEDY).low > 1.5


def test_the_weights_follow_the_seed_and_not_the_threads():
    def trained(**budget):
        return training.train(NOVICE, [TrainingTable(4)], RULEBOOK, Budget(5000, **budget), SCHEDULE, "test")

    assert trained(threads=1) == trained(threads=3) != trained(seed=2)


def test_self_play_learns_a_changed_rule():
    variant, skilled = variant_with({"meat_minimum": 1, "grab_tokens": 8, "tracker.4": 1}), find_bot("skilled")
    retrained = self_play(skilled, variant, Budget(30_000), [(4,)])
    assert fair_shares(retrained, skilled, variant).low > 1.1
    assert (retrained.weights_for(7) == skilled.weights_for(7)).all()
