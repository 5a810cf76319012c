"""Records, and the tape that one kernel source writes and reads."""

import numpy as np
import pytest

import toy
from simcore.jit.records import Array, Record, Row, stored
from simcore.jit.tape import MAX_EVENTS, Event, events, script


def test_a_column_is_the_place_of_a_field_among_plain_integers():
    class Scores(Row):
        rounds: int
        points: Array = stored(np.int32, 2, 3)
        last: int

    assert [Scores.column("rounds"), Scores.column("points", 1, 2), Scores.column("last")] == [0, 6, 7]


def test_a_field_that_numpy_would_hide_is_refused():
    with pytest.raises(TypeError, match="size"):

        class Hand(Record):
            size: int


def played(record, games, given=()):
    game, rows = toy.variant().packed(record), toy.Outcome.array(games)
    if given:
        script(game.tape, toy.DICE, given)
    toy.play(game, 5, 0, rows)
    return game, rows


def test_a_taped_game_is_the_game_of_the_run_and_its_log_tells_it():
    _, run = played(toy.Game, 20)
    game, replayed = played(toy.TapedGame, 20)
    assert replayed.tobytes() == run.tobytes()
    assert [event.a for event in events(game.tape)] == run["totals"].ravel().tolist()


def test_scripted_luck_comes_first_and_then_real_luck():
    game, rows = played(toy.TapedGame, 1, given=[40, 50])
    assert events(game.tape)[:2] == [Event(toy.ROLLED, 0, 40, 0, 0, 0), Event(toy.ROLLED, 1, 50, 0, 0, 0)]
    assert 1 <= rows["totals"][0, 2] <= 6


def test_a_full_tape_keeps_counting_and_overwrites_nothing():
    game, _ = played(toy.TapedGame, MAX_EVENTS // 3 + 10)
    assert len(events(game.tape)) == MAX_EVENTS
    assert game.tape.noted == 3 * (MAX_EVENTS // 3 + 10)
    assert not game.tape.script.any()
