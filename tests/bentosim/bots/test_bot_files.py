"""Bot files, as designers write them."""

import numpy as np
import pytest

from bentosim.bots.catalogue import BUNDLED, find_bot
from bentosim.bots.files import bot_file
from bentosim.bots.weights import NAMES
from simcore.inputs.errors import InputError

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


@pytest.mark.parametrize("name", ["skilled", "skilled-2"])
def test_a_stored_bot_is_written_again_with_the_same_keys_columns_and_comments(name):
    stored = (BUNDLED / f"{name}.toml").read_text("utf-8")
    origin = stored.partition("\n# A weight")[0].replace("# ", "")
    assert bot_file(find_bot(name), origin) == stored


def test_an_origin_with_control_characters_still_reads_back(read):
    skilled = find_bot("skilled")
    assert (read(bot_file(skilled, "As read from a\x1b\x7f.toml.")).weights == skilled.weights).all()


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


def test_a_bot_that_is_sharpened_beyond_the_largest_weight_is_written_as_it_plays(read):
    sharp = read("sharpness = 50\neat.meal = 900\ngrab.liking = -0.125")
    assert read(bot_file(sharp, "")).weights[0, [MEAL, LIKING]].tolist() == [45_000, -6.25]


def test_a_bot_based_on_expert_has_its_network_and_is_written_as_it_plays(read):
    expert, bot = find_bot("expert"), read('based_on = "casual"\nsharpness = 3\nadd.eat.meal = 1')
    assert (bot.trust, bot.network) == (1.5, expert.network)
    again = read(bot_file(bot, ""))
    assert (again.trust, again.network, again.slips) == (1.5, expert.network, 0.1)
    assert again.weights == pytest.approx(bot.weights)
    assert read('based_on = "expert"\nhunches = 0').trust == read('based_on = "skilled"').trust == 0


def test_a_base_may_be_named_as_on_windows(read, tmp_path):
    (tmp_path / "bots").mkdir()
    read("eat.meal = 4", "bots/base.toml")
    assert read("format = '1'\nbased_on = 'bots\\base.toml'").weights[0, MEAL] == 4


def test_adding_to_no_base_gets_a_notice(read, caplog):
    assert read("add.eat.meal = 2").weights[0, MEAL] == 2
    assert "added to 0" in caplog.text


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
        ('based_on = "../{folder}/mine.toml"', "without end"),
        ("eat.meal = 0x" + "f" * 5000, "far too large"),
        ('based_on = "lost.toml"', "cannot be read"),
        ('based_on = "skilled"\nhunches = 1', "which this bot lacks"),
        ("based_on = 3", "in quotes"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_named_with_its_file(read, tmp_path, text, message):
    with pytest.raises(InputError, match=r"mine\.toml") as error:
        read(text.format(folder=tmp_path.name))
    assert message in str(error.value)
