"""`simulate island replay --study`, as a designer types it."""

import json

import pytest


@pytest.fixture
def simulate(simulate):
    return lambda line: simulate(f"island {line}")


@pytest.fixture
def replayed(simulate):
    def run(options):
        status, out, _ = simulate(f"replay {options} --json")
        assert status == 0
        return json.loads(out)

    return run


def test_a_story_is_told_with_its_outcome_first(simulate, replayed):
    found, text = (
        replayed("--study story --players 3 --game 5"),
        simulate("replay --study story --players 3 --game 5")[1],
    )
    crew, gamemaster = found["seats"]
    assert (found["game"], found["players"], crew["won"]) == (5, 3, not gamemaster["won"])
    assert crew["missions"] == " ".join(found["story"]).count("completes the mission")
    assert text.index(f"The {'crew' if crew['won'] else 'Gamemaster'} wins") < text.index("Set-up")
    assert max(map(len, text.splitlines())) <= 80


def test_a_battle_has_the_crews_and_the_rounds_that_were_asked_for(replayed):
    found = replayed("--study crews --players 2 --rounds 3 --crews 'CP9,Big Mom'")
    assert (sorted(seat["name"] for seat in found["seats"]), found["rounds"]) == (["Big Mom", "CP9"], 3)
    assert [line for line in found["story"] if line.startswith("Round")] == ["Round 1", "Round 2", "Round 3"]
    assert all(seat["points"] == sum(seat["points_from"].values()) for seat in found["seats"])


def test_the_replays_are_the_games_that_the_study_plays(replayed):
    from islandsim.content.variant import Variant
    from islandsim.studies.battle.study import Battle
    from islandsim.studies.story.study import Story
    from simcore.jit.streams import luck_key

    variant, games = Variant.read(), 3
    for study, field, key in (Story((3,)), "missions_by", "missions"), (Battle((3,)), "all_points", "points"):
        [cell] = study.cells(variant)
        setup = study.setup(cell, variant)
        rows = setup.row.array(games)
        setup.kernel(setup.packed, luck_key(9, cell.luck), 0, rows)
        for number, row in enumerate(rows):
            found = replayed(f"--study {study.mode} --players 3 --seed 9 --game {number}")
            assert sum(seat.get(key, 0) for seat in found["seats"]) == row[field].max()
            assert " ".join(found["story"]).count(" fights ") == row["fights"]


def test_a_saved_replay_repeats_from_its_scenario(simulate, replayed):
    assert simulate("replay --study crews --players 2 --game 4 --set crews.flag_points=3 --out saved")[0] == 0
    again = replayed("--scenario saved/scenario.toml")
    assert again["story"] == replayed("--study crews --players 2 --game 4 --set crews.flag_points=3")["story"]


def test_the_studies_of_fights_replay_a_fight(replayed):
    assert replayed("--study fight Garp Kaido")["story"] == replayed("Garp Kaido")["story"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--study stroy", "Did you mean story?"),
        ("--study story --players 7", "2 to 6 players"),
        ("--study story --rounds 5", "--rounds"),
        ("--study crews --crews CP9", "need a crew each"),
        ("--study story Luffy", "Luffy"),
    ],
)
def test_bad_input_gets_one_clear_message(simulate, options, message):
    status, out, err = simulate(f"replay {options}")
    assert (status, out, err.count("Error:")) == (2, "", 1)
    assert message in " ".join(err.split())
