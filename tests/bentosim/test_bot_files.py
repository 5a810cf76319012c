"""Bot files, as designers write them."""

import numpy as np
import pytest

from bentosim.bots.catalogue import find_bot
from bentosim.bots.files import bot_file
from bentosim.bots.weights import NAMES
from simcore.errors import InputError

MEAL, LIKING = NAMES.index("eat.meal"), NAMES.index("grab.liking")


@pytest.fixture
def read(tmp_path):
    def read(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return find_bot(str(tmp_path / name))

    return read


def test_a_written_bot_reads_back_the_same(read):
    skilled = find_bot("skilled").barred("block")
    again = read(bot_file(skilled, "Two lines\nof origin."))
    assert (again.weights == skilled.weights).all()
    assert again.bars == {"block"}


def test_each_column_holds_from_its_player_count_up(read):
    bot = read("players = [3, 5, 9]\n[eat]\nmeal = [1, 2, 3]\n[grab]\nliking = -1")
    assert bot.weights[:, MEAL].tolist() == [1, 1, 2, 2, 2, 2, 3]
    assert bot.weights[:, LIKING].tolist() == [-1] * 7
    assert np.count_nonzero(bot.weights) == 14


def test_a_bot_based_on_another_replaces_adds_and_sharpens_and_follows_its_retraining(read):
    base = read("eat.meal = 4\ngrab.liking = 1\nslips = 0.25", "base.toml")
    bot = read('based_on = "base.toml"\nsharpness = 0.5\neat.meal = 6\nadd.grab.liking = 2')
    assert (bot.weights[0, MEAL], bot.weights[0, LIKING], bot.slips) == (3, 1.5, 0.25)
    retrained = bot.rooted_in(base.with_weights(np.full(len(NAMES), 10.0)))
    assert (retrained.weights[0, MEAL], retrained.weights[0, LIKING]) == (3, 6)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(read, encoding):
    assert read("# Rémi's bot\r\n[Eat]\r\nMeal = 2\r\n", encoding=encoding).weights[0, MEAL] == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no weights"),
        ("eat.meal 3", "line 1"),
        ("eat.mael = 3", "Did you mean eat.meal"),
        ("eat.meal = 3\nEAT.meal = 4", "twice"),
        ('eat.meal = "3"', "without quotes"),
        ("eat.meal = nan", "from -1000 to 1000"),
        ("eat.meal = true", "must be a number"),
        ("eat.meal = [1, 2]", "one for each of players"),
        ("eat.meal = 1\nplayers = [4, 5]", "rising from 3"),
        ("eat.meal = 1\nslips = 2", "from 0 to 1"),
        ('eat.meal = 1\nnever = ["blok"]', "Did you mean block"),
        ("eat.meal = 1\nformat = 2", "only format 1"),
        ('based_on = "greedy"', "has no weights"),
        ('based_on = "mine.toml"', "without end"),
        ('based_on = "lost.toml"', "cannot be read"),
        ("based_on = 3", "in quotes"),
    ],
)
def test_a_mistake_is_named_with_its_file(read, text, message):
    with pytest.raises(InputError, match=r"mine\.toml") as error:
        read(text)
    assert message in str(error.value)
