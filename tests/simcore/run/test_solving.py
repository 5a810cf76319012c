"""Sharing out the cases of a study that is solved instead of played."""

import functools

import pytest

import toy
from simcore.inputs.errors import InputError
from simcore.run import solving
from simcore.run.budget import Budget
from simcore.run.tally import Setup


class Doubler:
    """Refuses `large` when checked and `late` or `doubtful` only when solved. `endless` must be stopped."""

    def __init__(self):
        self.solved = []

    def check(self, packed):
        if packed == "large":
            raise InputError("Too large.")
        return float(packed == "doubtful")

    def __call__(self, packed, stop):
        self.check(packed)
        if packed in ("late", "doubtful"):
            raise InputError("Too long.")
        if packed == "endless":
            assert stop.wait(60)
            raise KeyboardInterrupt
        self.solved.append(packed)
        return [2 * packed]


class Case(Setup):
    def same_as(self, other):
        return self.packed == other.packed


def solve(cells, solver, **budget):
    def setups(cell):
        return [Case(toy.play, packed, toy.Outcome, solver) for packed in cell]

    return solving.solve([functools.partial(setups, cell) for cell in cells], Budget(exact=True, **budget))


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_each_case_is_solved_once_and_keeps_its_place(threads):
    solver, seen = Doubler(), []
    means = solve(
        [(n, n + 50) for n in range(50)], solver, threads=threads, progress_of_solving=lambda *now: seen.append(now)
    )
    assert means == [[[2 * n], [2 * n + 100]] for n in range(50)]
    assert (sorted(solver.solved), seen[-1]) == (list(range(100)), (100, 100))


def test_the_case_nearest_to_the_limits_fails_before_any_other_is_solved():
    solver = Doubler()
    with pytest.raises(InputError):
        solve([(1, 2), (3, "doubtful")], solver)
    assert not solver.solved


def test_a_variant_that_repeats_the_first_is_not_solved_again():
    solver = Doubler()
    assert (solve([(3, 3, 4)], solver), solver.solved) == ([[[6], [6], [8]]], [3, 4])


@pytest.mark.parametrize("cells", [[("large", 1)], [(1, "large")], [(1,), (2,), ("large",)]])
def test_a_large_case_is_refused_before_any_is_solved(cells):
    solver = Doubler()
    with pytest.raises(InputError, match="Too large"):
        solve(cells, solver)
    assert solver.solved == []


def test_a_late_refusal_stops_the_other_threads():
    with pytest.raises(InputError, match="Too long"):
        solve([(1, "endless", "late")], Doubler(), threads=2)


def test_ctrl_c_stops_every_thread(ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        solve([(1, "endless", "endless")], Doubler(), threads=2, progress_of_solving=lambda *_: ctrl_c())


def test_a_game_with_no_solver_names_the_sampled_way():
    with pytest.raises(InputError, match="Leave out --exact"):
        solve([(1,)], None)
