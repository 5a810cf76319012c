"""Logs that our own bots made, whose truth is therefore known."""

import functools
import math
import random

import pytest

from bentosim.logs.pace import Pace, Timed
from logs import PACE, RULEBOOK, by_game, by_player, evening, evidence_of

greedy_evening = functools.partial(evening, "greedy")


@pytest.mark.parametrize(("bot", "shape"), [("greedy", by_game), ("expert", by_player)])
def test_the_bot_that_played_is_found_and_so_is_its_pace(bot, shape):
    found = evidence_of(shape(evening(bot, seed=2)))
    assert (found.nearest.bot, found.nearest.fits) == (bot, True)
    assert all(pace.low < PACE[players] < pace.high for players, pace in found.pace.by_players.items())


def test_people_who_are_like_no_bot_are_told_in_which_way():
    lavish = [game._replace(scores=[score + 40 for score in game.scores]) for game in greedy_evening(seed=3)]
    found = evidence_of(by_game(lavish), ["random", "greedy"]).nearest
    assert (found.bot, found.fits) == ("greedy", False)
    assert [total.side for total in found.traits.values()] == [0, 1, 0, 0]  # length, scores, spread, bag


def test_a_large_hidden_bonus_is_flagged():
    played = greedy_evening(seed=4, variant=RULEBOOK.changed([("nami.bonus_points", "40")]))
    first, *_ = evidence_of(by_game(played), ["greedy"]).records
    assert (first.character, first.side) == ("nami", 1)


def test_the_plain_game_seldom_raises_an_alarm():
    found = (evidence_of(by_game(greedy_evening(seed, games=12)), ["greedy"]) for seed in range(40))
    assert sum(not each.nearest.fits or any(record.side for record in each.records) for each in found) <= 2


def test_a_pace_is_all_the_time_over_all_the_rounds():
    pace = Pace.of([Timed(3, 10, 200), Timed(3, 30, 1000), Timed(6, 10, 500)])
    assert pace.for_every_count() == {3: 30, 4: 30, 5: 50, 6: 50, 7: 50, 8: 50, 9: 50}


def test_one_timed_game_gives_no_interval():
    assert math.isnan(Pace.of([Timed(4, 10, 300)]).by_players[4].low)


@pytest.mark.parametrize("games", [3, 12])
def test_the_paces_interval_covers_the_truth(games):
    luck, covered = random.Random(1), 0
    for _ in range(1000):
        rounds = [luck.randint(8, 40) for _ in range(games)]
        [pace] = Pace.of(
            [Timed(4, each, each * 30 * luck.gammavariate(16, 1 / 16)) for each in rounds]
        ).by_players.values()
        covered += pace.low <= 30 <= pace.high
    assert 930 <= covered <= 980
