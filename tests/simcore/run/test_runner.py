"""The same digits however the games are shared out, and however the run ends."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import toy
from simcore.inputs.errors import InputError
from simcore.run import runner
from simcore.run.budget import Budget
from simcore.run.tally import Setup


def measure(tables=3, **budget):
    return toy.Tables(tables).sample([toy.variant(), toy.variant(bonus=1)], Budget(**budget))


def digits(measurement):
    return [(sample.games, sample.tally.sums) for sample in measurement.samples[0]]


@pytest.mark.parametrize("amount", [{"games": 20_011}, {"precision": 0.015}])
@pytest.mark.parametrize(
    ("threads", "first_chunk", "most"), [(2, 4000, 2**22), (7, 1, 997), (1, 13, 64), (32, 500, 500)]
)
def test_threads_and_chunks_change_no_digit(monkeypatch, amount, threads, first_chunk, most):
    expected = digits(measure(threads=1, **amount))
    monkeypatch.setattr(runner, "_FIRST_CHUNK", first_chunk)
    monkeypatch.setattr(runner, "MAX_CHUNK", most)
    assert digits(measure(threads=threads, **amount)) == expected


def test_a_cell_plays_the_same_games_whatever_other_cells_there_are():
    assert digits(measure(1, games=500)) == digits(measure(4, games=500))[:1]


def test_each_seed_and_cell_has_games_of_its_own():
    sums = [tuple(sums) for seed in (1, 2) for _, sums in digits(measure(games=500, seed=seed))]
    assert len(set(sums)) == 6


def test_a_precision_is_met_by_every_rate_without_many_games_to_spare():
    (sample,) = toy.Tables(metrics=toy.METRICS[:3]).sample([toy.variant()], Budget(precision=0.004)).samples[0]
    assert max(sample[name].margin for name in ("win_rate", "top", "jackpot")) <= 0.004
    # A win share has a variance of (55 + 30/4 + 6/9) / 216 - 1/9, under 0.19.
    assert sample.games < 1.4 * 0.19 * (1.96 / 0.004) ** 2


def test_a_run_to_a_precision_is_the_run_of_that_many_games():
    precise = digits(measure(1, precision=0.02))
    assert precise == digits(measure(1, games=precise[0][0]))


def test_progress_rises_to_all_the_games():
    seen = []
    measure(games=50_000, progress=lambda played, expected: seen.append((played, expected)))
    assert seen == sorted(seen)
    assert seen[-1] == (150_000, 150_000)


@pytest.mark.parametrize("threads", [1, 4])
def test_ctrl_c_keeps_an_unbroken_run_of_games(ctrl_c, threads):
    def press_when_under_way(played, expected):
        if played > 100_000:
            ctrl_c()

    cut = measure(1, games=10**12, threads=threads, progress=press_when_under_way)
    assert cut.partial
    assert digits(cut) == digits(measure(1, games=cut.samples[0][0].games))
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_before_every_cell_has_a_game_gives_no_result(ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        measure(100, games=1000, threads=1, progress=lambda *_: ctrl_c())


def test_a_fault_in_a_thread_reaches_the_caller():
    def fail_later(packed, key, first, rows):
        if first > 100:
            raise ZeroDivisionError

    class Faulty(toy.Tables):
        def setup(self, cell, variant):
            return Setup(fail_later, variant.packed(), toy.Outcome)

    with pytest.raises(ZeroDivisionError):
        Faulty().run(toy.variant(), Budget(games=10**12))


def test_the_digits_are_the_same_with_the_compiler_off():
    program = (
        "import toy; from simcore.run.budget import Budget\n"
        "assert not hasattr(toy.play, 'py_func')\n"
        "print(toy.Tables().sample([toy.variant(), toy.variant(bonus=1)], Budget(300)).samples[0][0].tally.sums)"
    )
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(Path(toy.__file__).parent)}
    printed = subprocess.check_output([sys.executable, "-W", "error", "-c", program], env=environment, text=True)
    assert printed.strip() == str(digits(measure(1, games=300))[0][1])


def test_a_result_says_how_to_repeat_it():
    result = toy.Tables(2).run(toy.variant(bonus=2), Budget(seed=8))
    assert "bonus=2" in result.changes
    assert "2,000 games for each of 2 cases, seed 8" in result.method
    assert (result.seed, result.partial) == (8, False)
    assert (result.settings["games"], result.settings["tables"], result.settings["set"]) == (2000, 2, {"bonus": 2})


@pytest.mark.parametrize(
    "budget",
    [
        {"games": 0},
        {"games": 10**13 + 1},
        {"precision": 0.0},
        {"precision": 0.5},
        {"precision": float("nan")},
        {"seed": -1},
        {"seed": 2**64},
        {"threads": 0},
    ],
)
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(InputError):
        Budget(**budget)
