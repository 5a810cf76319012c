"""A run that is interrupted or killed goes on, and ends with the digits of an unbroken one."""

import gzip
import json
import subprocess
import sys
import time
from dataclasses import replace

import pytest

import toy
from simcli.main import main
from simcore.inputs.errors import InputError
from simcore.run import checkpoints, runner, solving
from simcore.run.budget import Budget
from simcore.run.checkpoints import Checkpoint


def two_runs(budget, bonus=1):
    """The second depends on the first, as in training or tuning."""
    first = toy.Tables(2).sample([toy.variant()], budget)
    sides = 4 + first.samples[0][0].tally.sums[0] % 5
    second = toy.Tables(3).sample([toy.variant(sides=sides), toy.variant(sides=sides, bonus=bonus)], budget)
    return [(each.games, each.tally.sums, each.tally.differing) for each in (*first.samples[0], *second.samples[0])]


@pytest.fixture
def interrupted(tmp_path, ctrl_c, monkeypatch):
    """Makes the two runs, with Ctrl-C once one of them has so many games and the first is or is not behind it."""

    def run(budget, in_second):
        ends = []

        def watch(played, expected):
            if played and played < expected and bool(ends) == in_second and played > expected / 3:
                ctrl_c()
            ends.extend([played] * (played == expected > 5000))

        checkpoint = Checkpoint(tmp_path, "toy")
        with monkeypatch.context() as patch:
            patch.setattr("simcore.run.pools.Threads.task_seconds", 0.001)
            cut = two_runs(replace(budget, progress=watch, checkpoint=checkpoint))
        checkpoint.write()
        return cut

    return run


def resumed(folder, budget, must_resume=True, **changes):
    checkpoint = Checkpoint(folder, "toy", must_resume)
    sums = two_runs(replace(budget, checkpoint=checkpoint), **changes)
    checkpoint.write()
    checkpoint.discard()
    return sums


@pytest.mark.parametrize("budget", [Budget(400_000, threads=2), Budget(precision=0.003, threads=2)])
@pytest.mark.parametrize("in_second", [False, True])
def test_a_resumed_run_ends_with_the_digits_of_an_unbroken_one(tmp_path, interrupted, monkeypatch, budget, in_second):
    whole = two_runs(budget)
    assert interrupted(budget, in_second) != whole
    played, play_chunk = [], runner.play_chunk
    monkeypatch.setattr(runner, "play_chunk", lambda *chunk: played.append(chunk[4]) or play_chunk(*chunk))
    assert resumed(tmp_path, replace(budget, threads=3), must_resume=False) == whole
    assert sum(played) < 0.95 * sum(games for games, _, _ in whole)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("options", "changes"), [({"seed": 2}, {}), ({"games": 400_001}, {}), ({}, {"bonus": 2})])
def test_a_checkpoint_of_other_settings_is_refused_and_kept(tmp_path, interrupted, options, changes):
    interrupted(Budget(400_000), in_second=True)
    (file,) = tmp_path.iterdir()
    before = file.read_bytes()
    with pytest.raises(InputError, match="other settings"):
        resumed(tmp_path, replace(Budget(400_000), **options), **changes)
    assert file.read_bytes() == before


def test_a_checkpoint_of_other_code_is_refused(tmp_path, interrupted, monkeypatch):
    interrupted(Budget(400_000), in_second=False)
    monkeypatch.setattr(checkpoints, "code_version", lambda package: "other")
    with pytest.raises(InputError, match="another version"):
        resumed(tmp_path, Budget(400_000))


def test_the_version_goes_by_the_code_and_not_by_its_comments(tmp_path, monkeypatch):
    def version(text):
        (tmp_path / "a_game.py").write_bytes(text)
        return checkpoints.code_version.__wrapped__("a_game")

    monkeypatch.syspath_prepend(tmp_path)
    plain = version(b"if True:\n    SIDES = 6\n")
    assert version(b"# Dice\r\nif True:\r\n\r\n    # why\r\n    SIDES = 6  # as printed\r\n") == plain
    assert version(b"if True:\n    SIDES = 8\n") != plain


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"", lambda data: data[:30] + data[31:]])
def test_a_damaged_checkpoint_is_refused(tmp_path, interrupted, damage):
    interrupted(Budget(400_000), in_second=True)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        resumed(tmp_path, Budget(400_000))
    assert resumed(tmp_path, Budget(400_000), must_resume=False) == two_runs(Budget(400_000))


@pytest.mark.parametrize(("options", "changes"), [({"seed": 2}, {}), ({}, {"bonus": 2})], ids=["first", "second"])
def test_another_command_neither_uses_a_checkpoint_nor_costs_it(tmp_path, interrupted, options, changes):
    """Whichever of its two runs is the first to differ."""
    interrupted(Budget(400_000), in_second=True)
    (file,) = tmp_path.iterdir()
    before, other = gzip.decompress(file.read_bytes()), replace(Budget(400_000), **options)
    assert resumed(tmp_path, other, must_resume=False, **changes) == two_runs(other, **changes)
    assert [gzip.decompress(each.read_bytes()) for each in tmp_path.iterdir()] == [before]


def test_exact_odds_go_on_too(tmp_path):
    class Solver:
        def __init__(self, most):
            self.left = most

        def check(self, packed):
            return 0

        def __call__(self, packed, stop):
            self.left -= 1
            if self.left < 0:
                stop.set()
                raise KeyboardInterrupt
            return [1 / packed.rules.sides]

    def solve(solver, resume):
        setups = [toy.Setup(toy.play, toy.variant(sides=n).packed(), toy.Outcome, solver) for n in range(2, 12)]
        checkpoint = Checkpoint(tmp_path, "toy", resume)
        try:
            return solving.solve([[each].copy for each in setups], Budget(exact=True, threads=1, checkpoint=checkpoint))
        finally:
            checkpoint.write()

    with pytest.raises(KeyboardInterrupt):
        solve(Solver(6), resume=False)
    assert solve(Solver(4), resume=True) == [[[1 / sides]] for sides in range(2, 12)]


def test_a_killed_command_goes_on(tmp_path, capsys):
    command = ["bento", "run", "--bots", "greedy", "-n", "300k", "--json"]
    main(command)
    whole = json.loads(capsys.readouterr().out)
    command += ["--out", str(tmp_path)]
    eager = "import sys, simcli.main, simcore.run.checkpoints as c; c._SECONDS_APART = 0; simcli.main.main()"
    with subprocess.Popen([sys.executable, "-c", eager, *command, "--threads", "1"]) as process:
        while not list(tmp_path.glob("*.checkpoint")) and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert not list(tmp_path.glob("*.json"))
    assert main([*command, "--set", "meat_points=4", "--resume"]) == 2
    assert main(command) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out) == whole
    assert "Going on from the checkpoint" in printed.err
    assert not list(tmp_path.glob("*.checkpoint"))
