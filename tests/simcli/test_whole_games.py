"""`simulate island story` and `crews`, and the commands that judge by them."""

import csv
import json
import math
import shlex
from pathlib import Path

import pytest

from island_table import fighter, write_sheet
from islandsim.studies.sensitivity import figures
from simcli.main import main
from snapshots import MOST_LINES, assert_snapshot

COLUMNS = "name,crew,initiative,attack,defence,energies,haki,ability 1,ability 2,weaknesses"
ESTIMATE = {"value", "low", "high", "exact"}
FEW = "--crews 'Marine,CP9,Big Mom,Germa 66'"


@pytest.fixture
def simulate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


@pytest.fixture
def document(simulate):
    def run(line, status=0):
        ended, out, err = simulate(f"{line} --json")
        assert ended == status, err
        return json.loads(out)

    return run


def crews_with(attacks, file="cards.csv"):
    """Each crew has one fighter and copies of it."""
    same = {"initiative": 14, "defence": 5, "energies": 15}
    rows = [fighter(f"{crew} captain", crew=crew, attack=attack, **same) for crew, attack in attacks.items()]
    return f"--roster {write_sheet(Path(file), COLUMNS, rows)}"


def cases(result):
    return [(cell["players"], cell["rounds"]) for cell in result["cells"]]


def test_story_answers_for_four_players(document):
    story = document("island story -n 300")
    assert [cell["players"] for cell in story["cells"]] == [2, 3, 4, 5, 6]
    assert (story["players"], story["games"], set(story["crew_win_rate"])) == (4, 300, ESTIMATE)
    assert story["crew_win_rate"] == story["cells"][2]["crew_win_rate"]
    assert story["assumed"]
    assert story["stand_ins"]["guesses"]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("island-story", "story -n 1000"),
        ("island-crews", "crews --players 4 --rounds 7 -n 1000"),
    ],
)
def test_the_words_of_the_short_answer(simulate, monkeypatch, name, line):
    monkeypatch.setenv("COLUMNS", "80")
    assert_snapshot(name, simulate(f"island {line} --out out")[1])


@pytest.mark.parametrize("line", ["roster", "settings", "replay --study story", "replay --study crews"])
def test_the_first_screen_of_listings_and_replays(simulate, monkeypatch, line):
    monkeypatch.setenv("COLUMNS", "80")
    lines = simulate(f"island {line}")[1].splitlines(keepends=True)
    assert_snapshot(f"island-{line.replace(' --study ', '-')}", "".join(lines[:MOST_LINES]))


def test_the_next_command_runs_and_never_writes_over_the_sheets_in_use(simulate):
    for sheets in ("", "--roster my-game.xlsx"):
        out = simulate(f"island story --players 2 -n 1 --out out {sheets}")[1]
        [command] = (line.partition("simulate ")[2] for line in out.splitlines() if line.startswith("Next:"))
        assert (simulate(command)[0], "--export" in command) == (0, not sheets)


def test_crews_plays_only_the_tables_that_its_crews_can_fill(document):
    crews = document("island crews --crews marine,cp9 --crews 'Big Mom' -n 30")
    assert cases(crews) == [(players, rounds) for players in (2, 3) for rounds in (5, 7, 10)]
    assert (crews["players"], crews["rounds"], crews["games"]) == (3, 7, 30)
    assert [crew["name"] for crew in crews["crews"]] == ["Big Mom", "CP9", "Marine"]
    assert all(set(crew["win_rate"]) == set(crew["points"]) == ESTIMATE for crew in crews["crews"])


@pytest.mark.parametrize("study", ["story --players 2", f"crews {FEW} --players 3 --rounds 5"])
def test_threads_change_no_digit(document, study):
    assert document(f"island {study} -n 200 --threads 1") == document(f"island {study} -n 200 --threads 3")


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("story --players 1-3", "2 to 6 players, not 1"),
        ("story --gamemaster sensibel", "Did you mean sensible?"),
        ("story --exact", "--exact"),
        ("crews --rounds 21", "from 1 to 20"),
        ("crews --crews Marine,CP9 --players 3", "3 players need a crew each, but Battle Crews has only 2 crews"),
        ("crews --crews Marine", "only 1 crew (Marine)"),
        ("crews --crews Marina,CP9", "Did you mean Marine?"),
    ],
)
def test_bad_input_is_refused(simulate, line, fault):
    status, _, err = simulate(f"island {line}")
    assert (status, fault in err) == (2, True), err


@pytest.mark.parametrize("study", ["story --players 4", "crews --players 2 --rounds 1"])
def test_one_game_is_enough_for_an_answer_with_no_verdict(simulate, study):
    status, out, _ = simulate(f"island {study} -n 1 --out out")
    assert (status, "nan" in out.split(), "?" in out.partition("\n")[2]) == (0, False, False)


@pytest.mark.parametrize(
    ("study", "change", "metric", "own", "others"),
    [
        ("story", "story.missions_to_win=1", "crew_win_rate", "story.", "crews."),
        (f"crews {FEW}", "crews.flag_points=30", "mean_points", "crews.", "story."),
    ],
)
def test_compare_and_rulings_judge_by_the_headline_case(document, study, change, metric, own, others):
    changes = document(f"island compare --study {study} --change {change} -n 200")["changes"]
    (moved,) = (each for each in changes if each["metric"] == metric)
    assert (moved["cell"]["players"], moved["significant"], moved["difference"]["value"] > 0) == (4, True, True)
    names = [each["name"] for each in document(f"island rulings --study {study} -n 40")["rulings"]]
    assert {"knockout", "game.repair"} <= set(names)
    assert [any(name.startswith(each) for name in names) for each in (own, others)] == [True, False]


@pytest.mark.parametrize(
    ("study", "target", "lever"),
    [
        ("story", "ended_by.missions=95%..", "story.missions_to_win"),
        ("crews", "points_from.flags=..1", "crews.flags_each"),
    ],
)
def test_tune_finds_a_change_that_check_confirms(document, study, target, lever):
    asked = f'[island]\nstudy = "{study}"\nplayers = 2\ntargets = ["{target}"]\n'
    Path("s.toml").write_text(asked, encoding="utf-8")
    document("check s.toml -n 1000", status=1)
    best = document(f"island tune --scenario s.toml --vary {lever}={int(study == 'story')}..2 -n 1000")["proposals"][0]
    assert (best["met"], best["changes"]) == (True, {lever: int(study == "story")})
    Path("s.toml").write_text(f'{asked}[island.settings]\n"{lever}" = {best["changes"][lever]}\n', encoding="utf-8")
    document("check s.toml -n 1000")


def test_compare_follows_each_crew_when_one_leaves(document):
    before, after = crews_with({"A": 5, "B": 2, "C": 9, "D": 5}), crews_with({"B": 2, "C": 9, "D": 5}, "after.csv")
    line = f"island compare --study crews {before} --after {after.split()[1]} --players 2 --rounds 5 -n 300"
    rates = {each["metric"]: each["after"]["value"] for each in document(line)["changes"]}
    assert "win_rate.A" not in rates
    assert rates["win_rate.B"] < rates["win_rate.D"] < rates["win_rate.C"]


@pytest.mark.parametrize("lever", ["crew.CP9.playsin", "crew.CP9.playsin=none", "*.playsin=none"])
def test_which_crews_play_is_no_lever(capsys, lever):
    """Each crew's figures go by its place among those that play."""
    assert main(["island", "tune", "--study", "crews", "--vary", lever, "-n", "10", "--json"]) == 2
    assert "playsin" in capsys.readouterr().err


def test_the_rulings_of_story_mode_go_by_the_crews_chance(document):
    assert {each["metric"] for each in document("island rulings --study story -n 200")["rulings"]} == {"crew_win_rate"}


def test_odd_crew_names_stay_text(simulate):
    names = ["<script>x</script>", "=1+1", "$x$", "[red]", "a.b, c"]
    status, out, _ = simulate(
        f"island crews {crews_with(dict.fromkeys(names, 5))} --players 2 --rounds 2 -n 40 --out o"
    )
    assert (status, [name for name in names if name not in out]) == (0, [])
    assert {
        crew["name"] for crew in json.loads(Path("o/island-crews.json").read_text(encoding="utf-8"))["crews"]
    } == set(names)
    for path in Path("o").glob("*.csv"):
        cells = [cell for row in csv.reader(path.read_text(encoding="utf-8-sig").splitlines()) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)


def test_a_report_leads_with_a_crew_only_if_little_is_assumed(document, monkeypatch):
    line = f"report island --quick {crews_with({'A': 9, 'B': 2})} -n 100"
    assert not any("Battle Crews" in each["sentence"] for each in document(line)["headlines"])
    monkeypatch.setattr(figures, "FEW_GUESSES", math.inf)
    report = document(line)
    (lead,) = (each for each in report["headlines"] if "in Battle Crews" in each["sentence"])
    assert lead["command"].startswith("simulate island crews ")
    assert ([*report["left_out"]], cases(report["island_crews"])) == (["island_story"], [(2, 5), (2, 7), (2, 10)])


def test_the_players_and_bots_of_a_report_stay_those_of_bento_panic(simulate):
    Path("s.toml").write_text(
        '[island]\nplayers = 2\nbots = "sensible"\n[bento]\nplayers = 3\nbots = "casual"\n', encoding="utf-8"
    )
    line = f"report --quick {crews_with({'A': 3, 'B': 3})} --scenario s.toml --tracker 4-5 -n 10 --json --out o"
    status, out, err = simulate(line)
    assert (status, "no use for island.players or island.bots" in err) == (0, True)
    assert json.loads(out)["settings"]["bento_characters"]["players"] == [3]
    assert "players" not in Path("o/scenario/scenario.toml").read_text(encoding="utf-8").partition("[island]")[2]
    assert "no use for --players" in simulate("report island --players 4")[2]


def test_crews_in_a_scenario_still_chooses_fighters(document):
    Path("s.toml").write_text('[island]\ncrews = ["A", "B"]\n', encoding="utf-8")
    ratings = document(f"island ratings {crews_with({'A': 3, 'B': 3, 'C': 3})} --scenario s.toml -n 10")["ratings"]
    assert sorted(each["name"] for each in ratings) == ["A captain", "B captain"]
