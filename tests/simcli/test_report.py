"""`simulate report`, on the real games."""

import html
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from bentosim.studies.strategies.study import Strategies
from island_table import fighter, write_sheet
from islandsim.studies.ratings.present import ALL_FAIR
from islandsim.studies.round_robin import RoundRobin
from simcli import progress
from simcli.main import main
from simcore.result import Table
from simreports import charts
from simreports.sheets import as_workbook

COLUMNS = "name,initiative,attack,defence,energies,ability 1,ability 2"
SMALL = ["--players", "3", "--bots", "casual", "--tracker", "4-5"]
CHAPTERS = ["island_matchups", "bento_tracker", "bento_characters", "bento_strategies"]
CHAPTERS += ["island_ratings", "island_values", "island_story", "bento_rulings", "island_rulings"]


@pytest.fixture(autouse=True)
def _in_a_folder_and_without_drawing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(charts, "as_pictures", lambda *_, **__: [(".png", b"")])


@pytest.fixture
def document(capsys):
    def document(*arguments, status=0):
        assert main([*arguments[:2], "--json", *arguments[2:]] if arguments[1:] else [*arguments, "--json"]) == status
        return json.loads(capsys.readouterr().out)

    return document


def roster(path, **attacks):
    rows = [fighter(name, initiative=5, attack=attack, energies=6) for name, attack in attacks.items()]
    return str(write_sheet(path, COLUMNS, rows))


def test_the_report_holds_what_each_study_says_alone(document, tmp_path):
    file = roster(tmp_path / "cards.csv", A=2, B=3, Crocodile=5)  # the islands name him, so Story mode can be played
    cards, amount = ["--roster", file], ["-n", "20", "--seed", "3"]
    report = document("report", "--out=here", *cards, *SMALL, *amount)
    assert [key for key in report if key in CHAPTERS] == CHAPTERS
    for study in ("matchups", "ratings"):
        assert report[f"island_{study}"] == document("island", study, *cards, *amount)
    for study, options in (("tracker", SMALL), ("characters", SMALL[:4]), ("strategies", SMALL[:2])):
        assert report[f"bento_{study}"] == document("bento", study, *options, *amount)
    assert (report["format"], report["seed"], report["partial"], [*report["left_out"]]) == (
        1,
        3,
        False,
        ["island_crews"],
    )
    assert report["island_story"] == document("island", "story", *cards, *amount)
    names = {file.relative_to("here").as_posix() for file in Path("here").rglob("[!.]*.*")}
    inside = {"data/report.json", "data/strategies-bars.csv", "scenario/scenario.toml", "scenario/inputs/cards.csv"}
    assert {"report.html", "report.xlsx", "island-matchups.png", *inside} <= names
    assert sum("/" not in name for name in names) <= 2 + len(CHAPTERS)
    assert not [name for name in names if "-2." in name]
    page = (tmp_path / "here/report.html").read_text(encoding="utf-8")
    for key, part in zip(CHAPTERS, page.split('<section class="part"')[1:], strict=True):
        words = html.unescape(re.sub("<[^>]*>", "", part))
        assert all(finding in words for finding in report[key]["findings"])  # some are folded away, but none is lost
    links = re.findall(r'class="topic" href="#part-(\d)">\w+ \w+, (\w+)', page)
    assert len(links) == sum(each["fault"] for each in report["headlines"]) > 0
    assert all(CHAPTERS[int(number) - 1].endswith(chapter) for number, chapter in links)


def test_ratings_play_no_fights_of_their_own(document, tmp_path, monkeypatch):
    held, hold = [], RoundRobin.tournament
    monkeypatch.setattr(RoundRobin, "tournament", lambda *given: held.append(given[0].command) or hold(*given))
    document("report", "island", "--roster", roster(tmp_path / "cards.csv", A=2, B=3), "-n", "20")
    assert held == ["island matchups"]


@pytest.mark.parametrize("name", ["-it's $x$ & <script>", "ルフィ [red]"])
def test_a_planted_giant_leads_and_the_command_runs_when_pasted(document, tmp_path, name):
    file = roster(tmp_path / "my cards.csv", **{"A": 2, "B": 2, "C": 2, name: 9})
    (tmp_path / "it's.toml").write_text(
        'format = 1\n[island]\ncards = "none"\n[island.settings]\n"A.energies" = 7\n', encoding="utf-8"
    )
    report = document("report", "island", "--roster", file, "--scenario", "it's.toml", "--seed", "5", "-n", "400")
    assert not any(key.startswith("bento") for key in report)
    assert {each["set"]["A.energies"] for each in report["settings"].values()} == {7}
    assert {each["cards"] for each in report["settings"].values()} == {"none"}
    assert any(each["sentence"].startswith(f"{name} is the strongest") for each in report["headlines"])
    dug = []
    for command in {each["command"] for each in report["headlines"]}:
        program, game, study, *rest = shlex.split(command)
        dug.append(document(game, study, *([] if "-n" in rest else ["-n", "5"]), *rest))
        settings = dug[-1]["settings"]
        assert (program, dug[-1]["seed"], settings["roster"]["file"], settings["cards"]) == (
            "simulate",
            5,
            file,
            "none",
        )
    assert any(name in json.dumps(each, ensure_ascii=False) for each in dug)


@pytest.mark.parametrize(("tracker", "command"), [("5", ["bento", "characters"]), ("4-5", ["report", "bento"])])
def test_a_planted_pirate_leads_and_a_scenario_reaches_every_chapter(document, tmp_path, tracker, command):
    (tmp_path / "crew.csv").write_text("name,bonus_points\nAce,50\n", encoding="utf-8")
    options = f'[bento]\npirates = "crew.csv"\nplayers = 4\nbots = "casual"\ntracker = "{tracker}"\nseed = 9\n'
    (tmp_path / "s.toml").write_text(f"format = 1\n{options}[bento.settings]\nmeat_points = 4\n", encoding="utf-8")
    report = document("report", "--game=bento", "--scenario", "s.toml", "-n", "100")
    assert {(*each["players"], each["set"]["meat_points"]) for each in report["settings"].values()} == {(4, 4)}
    first = report["headlines"][0]
    assert first["sentence"].startswith("Ace is too strong")
    program, *arguments = shlex.split(first["command"])
    assert [program, *arguments[:2]] == ["simulate", *command]  # `characters` would refuse a range of starts
    dug = document(*arguments)
    assert dug.get("bento_characters", dug)["cells"] == report["bento_characters"]["cells"]


def test_a_balanced_roster_says_so(capsys, tmp_path):
    file = roster(tmp_path / "cards.csv", A=3, B=3, C=3)
    assert (
        main(["report", "island", "--roster", file, "--cards", "none", "--title", "Draft 2", "--out=here", "-n1000"])
        == 0
    )
    out, err = capsys.readouterr()
    assert out.startswith("Draft 2\n")
    assert "\n1. Nothing in Adventure Island is clearly out of balance." in out
    assert "report.html" in out
    idle, left_out = err.splitlines()
    assert idle.startswith("Adventure Island's Story games are left out. No fighter of your roster")
    assert re.fullmatch(r"Adventure Island's Battle Crews are left out\. .* has no crew\. .*", left_out)
    assert ALL_FAIR in (tmp_path / "here/report.html").read_text(encoding="utf-8")


def test_some_fighters_of_a_large_roster_stand_for_the_rest_under_the_other_rulings(document, tmp_path, monkeypatch):
    monkeypatch.setattr("islandsim.studies.report._MOST_FOR_RULINGS", 3)
    rows = [fighter(name, initiative=place, attack=2, energies=6) for place, name in enumerate("FEDCBA")]
    cards = ["--roster", str(write_sheet(tmp_path / "cards.csv", COLUMNS, rows))]
    report = document("report", "island", "--quick", "-n", "200", *cards)
    alone = document("island", "rulings", "-n", "20", "--only", "F,D,B", *cards)
    assert report["island_rulings"]["rulings"] == alone["rulings"]
    assert len(report["island_matchups"]["strengths"]) == 6


def test_details_print_every_chapter(capsys, document, tmp_path):
    asked = ["report", "island", "--roster", roster(tmp_path / "cards.csv", A=2, B=5), "-n", "20"]
    report = document(*asked)
    findings = [finding for key in report["settings"] for finding in report[key]["findings"]]
    for flags, is_whole in (([], False), (["--details"], True)):
        assert main([*asked, *flags]) == 0
        printed = " ".join(capsys.readouterr().out.split())
        assert all(finding in printed for finding in findings) == is_whole


def test_a_file_in_the_place_of_a_subfolder_is_refused_before_any_game(capsys, tmp_path):
    (tmp_path / "data").write_text("mine", encoding="utf-8")
    assert main(["report", "--out", "."]) == 2
    assert "data is a file" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_too_few_games_do_not_clear_a_game(document, tmp_path):
    report = document("report", "island", "--roster", roster(tmp_path / "cards.csv", A=3, B=3, C=3), "-n", "2")
    assert [each["sentence"] for each in report["headlines"]] == [
        "Nothing in Adventure Island is clearly out of balance, but some verdicts are still open."
    ]


def test_a_lone_fighter_costs_only_the_chapters_that_need_two(document, tmp_path):
    report = document("report", "island", "--roster", roster(tmp_path / "cards.csv", Crocodile=3), "--out", "here")
    assert [*report["left_out"]] == ["island_matchups", "island_values", "island_crews", "island_rulings"]
    assert ([*report["settings"]], report["headlines"]) == (["island_ratings", "island_story"], [])
    assert "only one fighter" in (tmp_path / "here/report.html").read_text(encoding="utf-8")


def test_ctrl_c_keeps_the_finished_chapters_and_the_page(document, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Strategies, "measure", interrupt)
    report = document("report", "bento", *SMALL, "-n", "20", "--out", "here", status=130)
    assert (report["partial"], [*report["settings"]]) == (True, ["bento_tracker", "bento_characters"])
    assert not any(each["sentence"].startswith("Nothing in") for each in report["headlines"])
    assert "The run was interrupted, so it lacks" in (tmp_path / "here/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["--roster", "cards.csv"], "cards.csv"),
        (["bento", "--cards", "none"], "no use for --cards"),
        (["--players", "12"], "12"),
        (["--bots", "skiled"], "skilled"),
        (["--only", "Nobody"], "Nobody"),
        (["chess"], "chess"),
    ],
)
def test_bad_input_is_refused_before_any_game(capsys, tmp_path, arguments, fault):
    assert main(["report", *arguments]) == 2
    assert fault in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_each_sheet_goes_to_its_game(document, tmp_path):
    crews = [Table(name, [{"name": name, "meals": 1}]) for name in ("Ace", "Law")]
    rosters = [Table(name, [fighter(f"{name} A", attack=9), fighter(f"{name} B")]) for name in ("Old", "New")]
    (tmp_path / "all.xlsx").write_bytes(as_workbook([*crews, *rosters]))
    sheets = ["--pirates", "all.xlsx", "--roster", "all.xlsx", "--sheet", "New", "--sheet", "Law"]
    report = document("report", "-n20", *sheets, *SMALL)
    assert "law" in {cell["character"] for cell in report["bento_characters"]["cells"]}
    assert report["settings"]["island_matchups"]["roster"]["sheet"] == "New"
    assert {each["game"] for each in report["headlines"]} == {"bento", "island"}
    for each in report["headlines"]:
        wanted = "--pirates all.xlsx" if each["game"] == "bento" else "--roster all.xlsx --sheet New"
        assert wanted in each["command"]
        assert ("--sheet Law" in each["command"]) == (each["game"] == "bento")


def test_progress_names_the_chapter_and_the_share_of_the_whole(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    progress.whole.begin("Bento Panic, tracker", 0.2, 0.6)
    progress.whole.show(50, 50)  # three quarters of the stretch
    progress.clear()
    drawn = capsys.readouterr().err
    assert "Bento Panic, tracker" in drawn
    assert "50%" in drawn
