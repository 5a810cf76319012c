"""Training a network: true slopes, the same digits however it is run, and that it learns."""

from dataclasses import replace

import numpy as np
import pytest

from bento_table import variant_with
from bentosim.bots.catalogue import find_bot
from bentosim.bots.records import LEARNS_HUNCHES
from bentosim.kernel.lessons import LEARNER, School, play_lessons
from bentosim.setup.seating import Seating
from bentosim.training import league, networks
from bentosim.training.curriculum import Curriculum
from bentosim.training.networks import Classroom, Course, Seat, alone_among
from bentosim.training.optimiser import Optimiser, layers_of, novice
from simcore.jit.matrices import singles_of
from simcore.run.tally import WHOLE_WIN

EXPERT, RULEBOOK = find_bot("expert"), variant_with({})
WEIGHTS = np.frombuffer(EXPERT.network, np.float32)
SHORT = Course(128, batch=64, rate=(0.002, 0.001), variety=(0.02, 0.01))


def test_the_slopes_are_those_that_a_small_change_of_the_weights_shows():
    school = School.new()
    Seating.of(RULEBOOK, 5).pack(school, variant_with({"stall_rounds": 1, "*.starts_ready": True}))
    school.bots[0].learns = LEARNS_HUNCHES
    networks._prepare(school, WEIGHTS, SHORT, 0)
    play_lessons(school, 1, 0, 1, 1)
    seen, mind = school.remembered[0].seen, school.mind
    parts = [mind.rules, seen.table, *mind.powers[[0, 1, 4, 2, 3]], *seen.seats[[0, 1, 4]]]
    inputs = np.concatenate([*map(singles_of, parts), *(singles_of(seen.seats[far].glance) for far in (2, 3))])

    def credit(weights):
        first, second, last = layers_of(weights)
        return ((inputs @ first).clip(0) @ second).clip(0) @ last @ singles_of(school.remembered[0].hunches[0])

    nudge = np.random.default_rng(1).normal(scale=1e-8, size=len(WEIGHTS))
    measured = (credit(WEIGHTS + nudge) - credit(WEIGHTS - nudge)) / 2
    assert measured != 0
    assert singles_of(school.slopes) @ nudge == pytest.approx(measured, rel=1e-3)
    assert (singles_of(school.pool[LEARNER]) == WEIGHTS).all()


def taught(course, start=WEIGHTS, threads=1, luck="test", among="greedy", curriculum=Curriculum.broad):
    learner = Optimiser.starting_from(start)
    Classroom(threads).teach(learner, course, curriculum(), alone_among(EXPERT, Seat(find_bot(among))), luck)
    return learner.average.tobytes()


def test_the_weights_follow_the_luck_and_not_the_threads():
    assert taught(SHORT, threads=1) == taught(SHORT, threads=3) != taught(SHORT, luck="other")


def test_a_novice_learns_to_beat_a_table():
    def fair_shares(network):
        setup = Seating((replace(EXPERT, network=network), *[find_bot("greedy")] * 2)).setup(RULEBOOK)
        rows = setup.row.array(4000)
        setup.kernel(setup.packed, 1, 0, rows)
        return 3 * rows["wins"][:, 0].mean() / WHOLE_WIN

    course = replace(SHORT, games=15_000, batch=256)
    learnt = taught(course, novice(1), curriculum=lambda: Curriculum.of(RULEBOOK, [3]))
    assert fair_shares(learnt) > fair_shares(novice(1).tobytes()) + 0.15  # each has a margin of 0.05


def test_a_league_that_is_stopped_goes_on_to_the_same_weights(tmp_path):
    brief = [
        replace(
            each,
            seasons=2,
            course=replace(each.course, games=256, batch=128),
            exploiting=replace(each.exploiting, games=64, batch=64),
        )
        for each in league.STAGES
    ]

    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        league.train_expert(tmp_path / "stopped", 1, brief, told=stop)
    seasons = []
    resumed = league.train_expert(tmp_path / "stopped", 1, brief, told=lambda season, _: seasons.append(season))
    assert seasons == [2, 3, 4]
    assert (resumed == league.train_expert(tmp_path / "whole", 1, brief)).all()
    with pytest.raises(ValueError, match="another training"):
        league.train_expert(tmp_path / "stopped", 2, brief)
