"""Many games at once: the same games as on tape, moved by every setting, and as they have always been."""

import hashlib

import numpy as np
import pytest

from island_game import Sitting, with_plain_abilities
from islandsim.content.game_packing import Packed, Players
from islandsim.content.variant import Variant
from islandsim.modes.games import BattleRow, StoryRow, play_battles, play_stories
from islandsim.modes.rules import BATTLE, MAX_ROUNDS, STORY, declared_rules
from islandsim.modes.state import Game
from simcore.inputs.settings import Whole

BUNDLED = Variant.read()
PLAYERS, ROUNDS = 4, 8
MIXED = {STORY: Players("random", "sensible"), BATTLE: Players("sensible", "random")}


def rows_of(mode, variant, playing, chunks):
    """`chunks` are ranges of games, played one after another on one record."""
    if mode == STORY:
        packed, rounds, row, play = Packed.story(variant), variant.settings["story.rounds"], StoryRow, play_stories
    else:
        packed, rounds, row, play = Packed.battle(variant, variant.box.crews), ROUNDS, BattleRow, play_battles
    game, rows = packed.game(PLAYERS, rounds, playing, Game), row.array(sum(map(len, chunks)))
    for chunk in chunks:
        play(game, 1, chunk.start, rows[chunk.start : chunk.stop])
    return rows.view(np.int32).reshape(len(rows), -1)


@pytest.mark.parametrize("mode", [STORY, BATTLE])
@pytest.mark.parametrize("playing", [Players(), Players("random", "random", "eager")], ids=["sensible", "random"])
def test_the_taped_and_the_mass_kernels_give_the_same_rows_whatever_the_chunks(mode, playing):
    rows = rows_of(mode, BUNDLED, playing, [range(100)])
    assert np.array_equal(rows, rows_of(mode, BUNDLED, playing, [range(63, 100), range(1), range(1, 63)]))
    sitting = Sitting(BUNDLED, None if mode == STORY else BUNDLED.box.crews, PLAYERS, ROUNDS, playing)
    for number in reversed(range(0, 100, 4)):
        sitting.set_up(number)
        assert sitting.play_until(3).play_until(MAX_ROUNDS).rows.view(np.int32).tolist() == rows[number].tolist()


def other_value(setting):
    if not isinstance(setting.allowed, Whole):
        return setting.allowed.values[1]
    return {"story.entry_round": 5, "story.new_world_round": 7, "story.large_crew": 4}.get(
        setting.name, setting.default // 2 if setting.default > 1 else 2
    )


@pytest.fixture(scope="module")
def usual():
    return {mode: rows_of(mode, BUNDLED, MIXED[mode], [range(200)]) for mode in (STORY, BATTLE)}


@pytest.mark.parametrize("setting", declared_rules(), ids=lambda setting: setting.name)
def test_each_setting_changes_the_games_of_its_own_modes_and_no_others(usual, setting):
    variant = BUNDLED.changed([(setting.name, other_value(setting))])
    for mode, other in (STORY, BATTLE), (BATTLE, STORY):
        is_same = np.array_equal(usual[mode], rows_of(mode, variant, MIXED[mode], [range(200)]))
        assert is_same == setting.name.startswith(other)


FINGERPRINTS = {
    (STORY, "sensible"): "bcc7ceab",
    (STORY, "random"): "2b0c7721",
    (BATTLE, "sensible"): "9e6fdd5d",
    (BATTLE, "random"): "660dd8a8",
}


@pytest.mark.parametrize(("mode", "policy"), FINGERPRINTS)
def test_fixed_seeds_give_the_games_that_they_always_gave(mode, policy):
    """A regression fingerprint: it comes from the code itself. A commit that changes one must say why."""
    rows = rows_of(mode, with_plain_abilities(), Players(policy, policy), [range(300)])
    assert hashlib.blake2b(rows.astype("<i4").tobytes(), digest_size=4).hexdigest() == FINGERPRINTS[mode, policy]
