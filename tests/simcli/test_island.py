"""`simulate island`, as a designer types it."""

import shlex

import pytest

from island_table import EXAMPLE_ROSTER, ROSTER_COLUMNS, fighter, write_sheet
from simcli.main import simulate as cli

ROSTER = f"--roster {shlex.quote(str(EXAMPLE_ROSTER))}"


@pytest.fixture
def simulate(simulate):
    return lambda line, *words: simulate(f"island {line}", *words)


def test_fight_gives_the_promised_keys(document):
    found = document(f"fight cobalt aster {ROSTER} --cards none -n 40k")
    assert [each["name"] for each in found["fighters"]] == ["Cobalt", "Aster"]
    assert found["fighters"][0]["win_rate"]["value"] == pytest.approx(0.5939, abs=4 * 0.0025)
    assert found["draw_rate"]["value"] == 0 < found["draw_rate"]["high"]
    assert (found["assumed"], found["settings"]["cards"], found["rounds"]["exact"]) == ([], "none", False)


def test_two_hands_for_one_name_go_to_the_first_and_second_side(document):
    found = document(f"fight Aster Aster {ROSTER} --hand Aster=Akainu,Counter --hand aster=none -n 1000")
    assert found["fighters"][0]["win_rate"]["low"] > 0.8


@pytest.mark.parametrize("option", ["--no-abilities", "--cards none", "--hand Luffy=", "--set Luffy@3+.attack=9"])
def test_each_option_changes_the_fight(document, option):
    usual = "fight Luffy Crocodile -n 1000"
    assert document(f"{usual} {option}")["fighters"] != document(usual)["fighters"]


def test_own_decks_are_dealt(document, tmp_path):
    (tmp_path / "decks.csv").write_text("name,deck,count,effect\nDoom,attack,1,99 damage\n", encoding="utf-8")
    found = document(f"fight Birch Dune {ROSTER} --decks decks.csv -n 100")
    assert (found["fighters"][0]["win_rate"]["value"], found["assumed"]) == (1, [])


def test_matchups_prints_the_answer_first_and_draws_both_heatmaps(simulate, tmp_path):
    status, out, _ = simulate(f"matchups {ROSTER} -n 2000 --out here")
    assert status == 0
    assert "the strongest, Cobalt" in out.splitlines()[2]
    assert max(len(line) for line in out.splitlines() if not line.startswith("Next:")) <= 80  # that has a path
    pictures = {path.name for path in (tmp_path / "here").glob("*.png")}
    assert pictures == {"island-matchups.png", "island-matchups-without-cards.png", "island-crew-matchups.png"}


def test_matchups_of_the_bundled_roster_has_every_ordered_pair(document):
    found = document("matchups -n 20")
    assert len({(row["fighter"], row["opponent"]) for row in found["matchups"]}) == 38 * 37
    assert found["assumed"]


def test_replay_and_settings_need_no_options(simulate, document):
    assert "Round 1" in simulate("replay")[1]
    assert "counter_stops" in simulate("settings")[1]
    assert document("replay --game 1")["story"] != document("replay --game 2")["story"]
    assert "Luffy@3+.attack" in [row["name"] for row in document("settings")["all_settings"]]


@pytest.mark.parametrize("command", cli.commands["island"].commands)
def test_help_ends_with_an_example(simulate, command):
    last = simulate(f"{command} --help")[1].strip().splitlines()[-1]
    assert last.strip().startswith(f"simulate island {command}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fight Crocodil Luffy", "Did you mean Crocodile?"),
        ("fight Luffy", "OPPONENT"),
        ("fight Luffy Zoro --set Luffy.attack=31", "from 1 to 30"),
        ("fight Luffy Zoro --set Luffy.atack=3", "Did you mean Luffy.attack"),
        ("fight Luffy Zoro --set knockout=never", "at_zero or below_zero"),
        ("fight Luffy Zoro --set 'Luffy (New World)@2+.transformation=3'", "the same transformation number"),
        ("fight Luffy Zoro --hand Luffy", "is not a hand"),
        ("fight Luffy Zoro --hand Luffy=Countr", "Did you mean Counter?"),
        ("fight Luffy Zoro --hand Sanji=Counter", "the fight is between Luffy and Zoro"),
        ("fight Luffy Zoro --hand Luffy=Counter --hand Luffy=Fear", "too many hands"),
        ("fight Luffy Zoro --hand Luffy=" + "Counter," * 13, "at most 12"),
        ("fight Luffy Zoro --cards some", "dealt or none"),
        ("fight Luffy Zoro --card-play wise", "eager"),
        ("matchups --roster missing.csv", "missing.csv cannot be read"),
        ("matchups --decks .", "cannot be read"),
        ("matchups --roster one.csv", "only one fighter"),
        ("replay Das Bones Luffy", "in quotes"),
    ],
)
def test_bad_input_gets_one_clear_message(simulate, tmp_path, line, message):
    write_sheet(tmp_path / "one.csv", ROSTER_COLUMNS, [fighter("A")])
    status, out, err = simulate(line)
    assert (status, out, err.count("Error:")) == (2, "", 1)
    assert message in " ".join(err.split())
    assert not (tmp_path / "results").exists()
