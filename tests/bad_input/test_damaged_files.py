"""Scenarios, bot files and checkpoints that have been damaged."""

import gzip
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import damage
import toy
from bentosim.bots.catalogue import find_bot
from bentosim.bots.files import bot_file, rebased
from simcli.options import GAMES
from simcli.options import read_scenario as scenario_in
from simcore.commands import tune_command
from simcore.inputs.options import Request
from simcore.run.budget import Budget
from simcore.run.checkpoints import Checkpoint

SCENARIO = """\
format = 1
games = 1e6  # for Zoë
[bento]
Players = [3, 5, 8]
no-specials = true
bots = ["casual", 'bots\\mine.toml']
target_rounds = [10, 12.5]
target = "rounds=9..12"
[bento.bot_files]
"mine.toml" = "inputs/mine.toml"
[bento.settings]
meat_points = 4.0
brook.starts_ready = true
[island]
precision = 0.005
roster = 'sheets\\Zoë.csv'
box = ["~/box.xlsx"]
hand = { Garp = ["Counter", "Akainu"] }
vary = { Garp.attack = [3, 5] }
[island.settings]
"Luffy@3+".attack = 6"""
BOT = """\
format = 1
based_on = "base.toml"
players = [3, 6]
sharpness = 1.5
slips = 0.05
never = ["steal"]
grab.liking = 0.25
[add.eat]
liking = [-1.5, 2]"""


def with_each_value(text):
    table = ""
    for line in text.split("\n"):
        for value in damage.TOML_VALUES:
            yield f"{table}\n{line.partition('=')[0].strip('[]')} = {value}".encode()
        table = line if line.startswith("[") else table


def read_scenario(folder, content):
    (folder / "s.toml").write_bytes(content)
    with damage.or_refused():
        scenario = scenario_in(folder / "s.toml")
        for game in map(GAMES.get, scenario.games):
            for study in game.studies:
                with damage.or_refused():
                    asked = scenario.fill(Request(tune_command(game, study).options, {}), game.name, "tune")
                    assert all(isinstance(value, str | tuple) for value in asked.given.values())
                    assert all(isinstance(value, str) for _, value in asked.changes)


def read_bot(folder, content):
    """What is taken can be copied, and the record that a run keeps of it is the same bot."""
    (folder / "base.toml").write_text('based_on = "skilled"\nsharpness = 2', encoding="utf-8")
    (folder / "bot.toml").write_bytes(content)
    bot = None
    with damage.or_refused():
        bot = find_bot(str(folder / "bot.toml"))
    if bot:
        assert 0 <= bot.slips <= 1
        copy = rebased(folder / "bot.toml", lambda base: base.replace("base.toml", "./base.toml"))
        (folder / "copy.toml").write_text(copy, "utf-8")
        (folder / "record.toml").write_text(bot_file(bot, ""), "utf-8")
        for name in ("copy.toml", "record.toml"):
            assert np.allclose(find_bot(str(folder / name)).weights, bot.weights, atol=1e-4)


@pytest.mark.parametrize(("read", "text"), [(read_scenario, SCENARIO), (read_bot, BOT)], ids=["scenario", "bot"])
class TestToml:
    @damage.in_one_folder
    @given(st.data())
    def test_damaged_anywhere(self, tmp_path, read, text, data):
        read(tmp_path, data.draw(damage.tomls(text)))

    def test_any_value_for_any_key(self, tmp_path, read, text):
        for content in with_each_value(text):
            read(tmp_path, content)


def two_runs(checkpoint):
    budget = Budget(50, threads=1, checkpoint=checkpoint)
    runs = (toy.Tables(2).sample([toy.variant()], replace(budget, seed=seed)) for seed in (1, 2))
    return [(each.games, each.tally.sums) for run in runs for each in run.samples[0]]


@pytest.fixture
def kept(tmp_path):
    checkpoint = Checkpoint(tmp_path, "toy")
    sums = two_runs(checkpoint)
    checkpoint.write()
    return checkpoint.path, checkpoint.path.read_bytes(), sums


@damage.in_one_folder
@given(st.data())
def test_a_damaged_checkpoint_never_changes_a_digit(kept, data):
    """Whether it was damaged as it lay, or unpacked, edited and packed again."""
    path, content, sums = kept
    edited = damage.texts(gzip.decompress(content).decode()).map(str.encode).map(gzip.compress)
    path.write_bytes(data.draw(damage.contents(content) | edited))
    assert two_runs(Checkpoint(path.parent, "toy")) == sums
