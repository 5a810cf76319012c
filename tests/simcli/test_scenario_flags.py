"""`--scenario` does what the flags would, and gives way to them."""

import pytest

from island_table import EXAMPLE_ROSTER

TABLE = "[bento]\nbots = 'greedy'\n"


def test_a_scenario_gives_the_same_document_as_its_flags(write, document):
    write(f"seed = 7\ngames = '0.2k'\n{TABLE}characters = ['zoro', 'nami', 'brook']\n[bento.settings]\ntracker.3 = 5")
    flags = "--seed 7 -n 200 --bots greedy --characters zoro,nami,brook --set tracker.3=5"
    assert document("bento run --scenario s.toml") == document(f"bento run {flags}")


@pytest.mark.parametrize(
    ("text", "flags", "same_as"),
    [
        (f"seed = 3\n{TABLE}", "--seed 4", "--bots greedy"),
        (f"precision = '1%'\n{TABLE}", "", "--bots greedy"),
        ("[bento]\nseat_bots = ['random', 'random', 'random']", "--bots greedy", ""),
        (TABLE, "--seat-bots random,greedy,random", ""),
        (f"{TABLE}players = '3-9'", "--characters zoro,nami,brook", "--bots greedy"),
        (f"{TABLE}characters = 'zoro,nami,brook'", "--players 4", "--bots greedy"),
        (f"{TABLE}characters = 'zoro,nami,brook'", "--players 3", "--bots greedy --characters zoro,nami,brook"),
        (f"{TABLE}no_specials = true", "--set specials=yes", "--bots greedy"),
        (f"{TABLE}settings.specials = true", "--no-specials", "--bots greedy"),
        (f"{TABLE}settings.tracker.5 = 7", "--tracker 4", "--bots greedy"),
        (
            f"{TABLE}settings = {{meat_points = 5, Food_Tokens = 20}}",
            "--set food_tokens=21",
            "--bots greedy --set meat_points=5",
        ),
    ],
)
def test_flags_win(write, document, text, flags, same_as):
    write(text)
    assert document(f"bento run -n 50 --scenario s.toml {flags}") == document(f"bento run -n 50 {same_as} {flags}")


def test_one_start_that_is_set_leaves_the_files_tracker_for_the_other_tables(write, document):
    write(f"{TABLE}tracker = 4")
    changed = document("bento run -n 10 --scenario s.toml --set tracker.5=7")["settings"]["set"]
    assert changed == {f"tracker.{players}": 7 if players == 5 else 4 for players in range(3, 10)}


def test_a_fight_takes_its_fighters_and_a_sheet_beside_the_file(write, document):
    write(EXAMPLE_ROSTER.read_bytes(), "game/cards.csv")
    write(
        "[island]\nroster = 'cards.csv'\nfighter = 'Aster'\nopponent = 'Dune'\ncards = 'none'\nexact = true",
        "game/s.toml",
    )
    played = document("island fight --scenario game/s.toml -n 40")
    assert (played["games"], [each["name"] for each in played["fighters"]]) == (40, ["Aster", "Dune"])
    replayed = document("island replay Birch --scenario game/s.toml")
    assert [each["name"] for each in replayed["fighters"]] == ["Birch", "Dune"]


def test_a_bot_file_is_found_beside_the_scenario_and_keeps_its_name(write, document):
    write("based_on = 'casual'", "a, b/mine.toml")
    write("[bento]\nseat_bots = ['mine.toml', 'greedy', 'greedy']", "a, b/s.toml")
    assert document("bento run -n 10 --scenario 'a, b/s.toml'")["seats"][0]["bot"] == "mine.toml"


def test_keys_of_other_commands_are_passed_over_with_one_notice(write, simulate):
    write(f"{TABLE}margin = '5%'\ntargets = ['rounds=9..12']\n[island]\ncards = 'none'")
    status, _, err = simulate("bento replay --scenario s.toml")
    assert status == 0
    assert [line for line in err.splitlines() if "s.toml" in line] == [
        "s.toml: `bento replay` has no use for margin or targets."
    ]


@pytest.mark.parametrize(
    ("text", "flags", "has", "lacks"),
    [
        ("study = 'tracker'", "", "--bands", "--margin"),
        ("characters = 'zoro,nami,brook'", "", "--seat-bots", "--margin"),
        ("study = 'tracker'", "--study characters", "--margin", "--bands"),
        ("study = 'characters'", "--characters zoro,nami,brook", "--seat-bots", "--margin"),
    ],
)
def test_the_file_chooses_the_study_to_judge_by_unless_a_flag_does(write, simulate, text, flags, has, lacks):
    write(f"[bento]\n{text}")
    out = simulate(f"bento rulings --scenario s.toml {flags} --help")[1]
    assert has in out
    assert lacks not in out


@pytest.mark.parametrize(
    ("command", "text", "start"),
    [
        ("bento run", "[bento]\nplayers = [3, 5]", "line 2 (bento.players): This does not fit `bento run`"),
        ("bento run", "[bento]\nplayers = 12", "line 2 (bento.players)"),
        ("bento run", "[bento]\nplayers = 3\nbots = ['greedy', 'random']", "line 3 (bento.bots)"),
        ("bento run", "[bento]\nbots = 'lost.toml'", "line 2 (bento.bots)"),
        ("bento run", "seed = 1\ngames = 0", "line 2 (games)"),
        ("bento run", "[bento.settings]\nmeat_points = 4\nmeat_pints = 4", "line 3 (bento.settings.meat_pints)"),
        ("bento run", "[bento.settings]\ntracker.4 = 5\ntracker.5 = 0", "line 3 (bento.settings.tracker.5)"),
        ("bento compare", "[bento]\nstudy = 'charcters'", "line 2 (bento.study)"),
        ("island matchups", "[island]\nroster = 'lost.csv'", "line 2 (island.roster)"),
        ("report", "[island.settings]\nGarp.attack = 0", "line 2 (island.settings.Garp.attack)"),
        ("report", "[bento.settings]\nmeat_points = -9", "line 2 (bento.settings.meat_points)"),
    ],
)
def test_a_value_that_a_command_refuses_is_traced_to_its_line(write, simulate, command, text, start):
    write(text)
    status, _, err = simulate(f"{command} --scenario s.toml")
    assert status == 2
    assert err.splitlines()[-1].startswith(f"Error: s.toml, {start}")


@pytest.mark.parametrize("flag", ["--set meat_points=x", "--set meat_pints=4", "--players 12"])
def test_a_bad_flag_is_not_blamed_on_the_file(write, simulate, flag):
    write("[bento]\nplayers = 3\nsettings.meat_points = 4")
    status, _, err = simulate(f"bento run --scenario s.toml {flag}")
    assert status == 2
    assert "s.toml" not in err


@pytest.mark.parametrize(
    ("command", "text", "flag"),
    [
        ("bento run --players 3", "[bento]\nretrain = true", "--no-retrain"),
        ("bento run --bots greedy", "[bento]\nno_specials = true", "--specials"),
        ("bento run --bots greedy", "[bento.settings]\nspecials = false", "--specials"),
        ("island compare --only Garp,Kaido --cards none", "[island]\nno_abilities = true", "--abilities"),
    ],
)
def test_a_flag_turns_off_a_switch_of_the_file_also_when_the_run_is_repeated(write, document, command, text, flag):
    write(text)
    plain = document(f"{command} -n 20")
    assert document(f"{command} -n 20 --scenario s.toml {flag} --out out") == plain
    assert document(f"{' '.join(command.split()[:2])} --scenario out/scenario.toml") == plain
