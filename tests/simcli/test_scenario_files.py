"""Scenario files as people write and save them."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bentosim import options as bento
from islandsim import options as island
from simcli.options import read_scenario
from simcore.commands import TARGETS
from simcore.inputs.errors import InputError
from simcore.inputs.options import Request
from simcore.inputs.scenarios import as_toml

EXAMPLES = Path(__file__).parents[2] / "examples"
WHOLE = """\
format = 1
games = 1e6  # for Zoë
[bento]
Players = [3, 5, 8]
no-specials = true
bots = ["casual", 'bots\\mine.toml']
target_rounds = [10, 12.5]
target = "rounds=9..12"
[bento.settings]
meat_points = 4.0
brook.starts_ready = true
[island]
precision = 0.005
roster = 'sheets\\Zoë.csv'
hand = { Garp = ["Counter", "Akainu"] }
[island.settings]
"Luffy@3+".attack = 6
"""
_in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)


def asked(scenario, game, *options):
    return scenario.fill(Request(options, {}), game, "test")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_natural_values_read_as_their_flags_however_the_file_was_saved(write, encoding, newline):
    write("", "game/sheets/Zoë.csv")
    scenario = read_scenario(write(WHOLE.replace("\n", newline).encode(encoding), "game/s.toml"))
    assert scenario.games == ["bento", "island"]
    tracker, fight = (
        asked(scenario, "bento", *bento.tracker.options, TARGETS),
        asked(scenario, "island", *island.fight.options),
    )
    assert tracker.given == {
        "games": "1000000",
        "players": "3,5,8",
        "no_specials": "yes",
        "bots": "casual,bots\\mine.toml",
        "target_rounds": "10..12.5",
        "targets": ("rounds=9..12",),
    }
    assert tracker.bot_files == {"bots\\mine.toml": str(Path("game/bots/mine.toml"))}
    assert fight.given == {
        "precision": "0.005",
        "roster": str(Path("game/sheets/Zoë.csv")),
        "hand": ("Garp=Counter,Akainu",),
    }
    assert tracker.changes == [("meat_points", "4"), ("brook.starts_ready", "yes"), ("specials", "no")]
    assert fight.changes == [("Luffy@3+.attack", "6")]


@pytest.mark.parametrize(
    ("text", "where", "advice"),
    [
        ("\n[bento]\n\nplayer = 3", "line 4 (bento.player)", "Did you mean players"),
        ("[bneto]", "line 1 (bneto)", "Did you mean bento?"),
        ("[bento.setings]\nmeat_points = 4", "line 1 (bento.setings)", "Did you mean settings?"),
        ("sead = 3", "line 1 (sead)", "Did you mean seed"),
        ("[bento]\nmeat_points = 4", "line 2", "[bento.settings]"),
        ("[settings]\nmeat_points = 4", "line 1", "[bento.settings] or [island.settings]"),
        ("[bento]\nroster = 'a.csv'", "line 2", "under [island]"),
        ("players = 5", "line 1", "under [bento]"),
        ("[bento]\nquick = true", "line 2", "at the top"),
        ("bento = 5", "line 1", "must be a table"),
        ("novelty = 1\nformat = 2", "line 2 (format)", "newer"),
        ("format = true", "line 1", "format = 1"),
        ("games = 5\nprecision = 0.01", "line 2", "not both"),
        ("games = 50.000", "line 1", "50 thousand"),
        ("games = 'many'", "line 1", "not a count"),
        ("seed = 2026-01-01", "line 1", "a date"),
        ("[bento]\nretrain = 'maybe'", "line 2", "true or false"),
        ("[bento]\nplayers = []", "line 2", "empty"),
        ("[bento]\nseat-bots = 'a'\nseat_bots = 'b'", "line 3", "twice"),
        ("[bento]\ntargets = [\n'rounds=9..12',\n'rounds'\n]", "line 2 (bento.targets)", "METRIC=LOW..HIGH"),
        ("[bento.settings]\nzoro.special = 1\n'Zoro.special' = 0", "line 3", "twice"),
        ("[bento.settings]\nmeat_points = [1, 2]", "line 2", "a list"),
        ('[island]\nroster = "sheets\\new.csv"', "line 2", "single quotes"),
        ('[island]\nroster = "C:\\Users\\a.csv"', "line 2", "single quotes"),
        ("[island]\nroster = “a.csv”", "line 2", "straight quotes"),
        ("[island.settings]\nLuffy@3+.attack = 6", "line 2", "name in quotes"),
        ("[island.settings]\nDas Bones.attack = 6", "line 2", "name in quotes"),
        ("[bento]\nplayers = 3-9", "line 2", 'players = "3-9"'),
        ("[bento]\n[bento]", "line 2", "only once"),
        ("PK\x03\x04\x00\x00a", "", "not a scenario"),
    ],
)
def test_a_mistake_is_told_with_its_place_and_what_would_work(write, text, where, advice):
    with pytest.raises(InputError, match=r"^s\.toml") as error:
        read_scenario(write(text))
    assert where in str(error.value)
    assert advice in str(error.value)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.name)
def test_the_examples_hold_only_what_exists(document, path):
    scenario = read_scenario(path)
    assert scenario.games
    for game in scenario.games:
        assert len(document(f"{game} settings --scenario", str(path))["settings"]["set"]) == len(
            asked(scenario, game).changes
        )


_LETTERS = "aZ09 .,=#\"'\\[]{}<>$+-ルフィé\u2028😀"
_TEXTS = st.text(_LETTERS, min_size=1).filter(lambda text: text == text.strip())


@_in_one_folder
@given(
    name=_TEXTS,
    value=_TEXTS | st.sampled_from(["007", "-0", "yes", "1e3", "9" * 20]),
    comment=st.text(_LETTERS + "\n\r\0\x7f"),
)
def test_any_text_that_is_written_reads_back(write, name, value, comment):
    text = as_toml({}, {"island": [(name, value)]}, comment)
    assert asked(read_scenario(write(text)), "island").changes == [(name, value)]


def test_a_switch_that_is_off_has_no_rival(write):
    scenario = read_scenario(write("games = 5\n[island]\nexact = false\n[bento]\nprecision = '1%'"))
    assert asked(scenario, "island", *island.fight.options).given == {"games": "5", "exact": "no"}
    assert asked(scenario, "bento", *bento.run.options).given == {"precision": "1%"}
