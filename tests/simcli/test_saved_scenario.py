"""The scenario that a run saves repeats it, and replaces nothing of the designer's."""

import csv
import io
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from island_table import EXAMPLE_ROSTER

NAMES = ["<script>alert(1)</script>", "=1+1", "$x$", "[red]", "ルフィ", "a\"b'c\\n"]
ISLAND = ["--roster", "mine/ルフィ's cards.csv", *(f"--set={name}.energies=9" for name in NAMES)]
FEW = [*ISLAND, "--cards", "none", "-n", "60"]
BENTO = ["--pirates", "mine/crew.csv", "--set", "ルフィ.starts_ready=yes", "--seed", str(2**64 - 1)]
BOT = "mine/bots/bot.toml"
TABLE = [*BENTO, "--bots", BOT, "--characters", "ルフィ,[red],zoro"]
PAIR = ["--study", "fight", *NAMES[:2]]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.fixture
def own_files(write):
    heading = ["name", "initiative", "attack", "defence", "energies"]
    write(as_csv([heading, *([name, 9 + n, 2 + n % 3, 4, 8] for n, name in enumerate(NAMES))]), ISLAND[1])
    write(as_csv([heading, *([name, 9 + n, 3, 4, 8] for n, name in enumerate(NAMES))]), "mine/next/ルフィ's cards.csv")
    write(as_csv([["name", "special"], ["ルフィ", "yes"], ["[red]", "no"]]), "mine/crew.csv")
    write("Based_On = '../bot.toml'\nsharpness = 0.5", BOT)
    write("based_on = 'casual'\nslips = 0.4", "mine/bot.toml")
    write("[island]\nroster = \"ルフィ's cards.csv\"\nsettings.'=1+1'.defence = 5", "mine/next/after.toml")
    write("[bento]\nbots = 'bots/bot.toml'\nsettings.food_tokens = 20", "mine/after.toml")
    write("bento.settings.meat_points = 5\nisland.settings.'$x$'.attack = 6", "mine/both.toml")
    write(
        "[island]\nroster = \"ルフィ's cards.csv\"\ntargets = ['win_rate.[red]=0..1']\nexact = true", "mine/aims.toml"
    )


@pytest.fixture
def no_pictures(monkeypatch):
    """Charts are slow to draw."""
    monkeypatch.setattr("simreports.charts.as_pictures", lambda *_, **__: [])


def without_paths(document):
    """Only the places of the sheets may differ, and so the commands that a report suggests."""
    text = re.sub(r'"simulate [^\n]*', "COMMAND", json.dumps(document, ensure_ascii=False, sort_keys=True, indent=0))
    return re.sub(r'(mine|moved)/[^"]*?\.csv', "SHEET", text).split("\n")


@pytest.mark.parametrize(
    "words",
    [
        ["bento", "run", *TABLE, "--tracker", "4", "--no-specials", "-n", "100"],
        ["bento", "replay", *BENTO, "--seat-bots", f"{BOT},mine/bot.toml,greedy", "--game", "3"],
        ["bento", "tracker", *TABLE, "--tracker", "4-5", "--target-rounds", "1-99", "--max-bag", "100%", "-n", "20"],
        ["bento", "characters", *BENTO, "--players", "3", "--bots", "greedy", "--margin", "20%", "-n", "40"],
        ["bento", "strategies", *BENTO, "--players", "3", "--bots", BOT, "-n", "20"],
        ["bento", "train", *BENTO, "--players", "3", "--from", BOT, "--against", "greedy", "-n", "1000"],
        ["bento", "settings", *BENTO[:4]],
        ["bento", "pirates", *BENTO[:4]],
        ["bento", "compare", *TABLE, "--after", "mine/after.toml", "--change", "meat_points=5", "-n", "60"],
        ["bento", "rulings", *TABLE, "-n", "20"],
        ["island", "fight", *NAMES[4:], *ISLAND, "--hand", "ルフィ=Counter", "--wounds", f"{NAMES[5]}=2", "-n", "60"],
        ["island", "replay", *NAMES[:2], *ISLAND, "--game", "2"],
        ["island", "matchups", *ISLAND, "--only", "=1+1,$x$", "--only", "[red]", "--precision", "10%"],
        ["island", "ratings", *FEW],
        ["island", "values", "=1+1", *FEW],
        ["island", "roster", *ISLAND],
        ["island", "compare", *FEW, "--after", "mine/next/after.toml"],
        ["island", "compare", *PAIR, *FEW, "--after", "mine/next/ルフィ's cards.csv"],
        ["island", "rulings", *PAIR, *FEW],
        ["island", "tune", *PAIR, *ISLAND, "--exact", "--cards=none", "--target", "win_rate.=1+1=0.3..0.6"],
        ["check", "mine/aims.toml"],
        ["report", *BENTO[:2], *ISLAND[:2], "--scenario=mine/both.toml", "--players=3", "-n20", "--title", NAMES[5]],
    ],
    ids=lambda words: " ".join(words[:2]),
)
def test_the_saved_scenario_repeats_the_run_without_the_designers_files(own_files, no_pictures, document, words):
    first = document("", *words, "--out", "out")
    shutil.rmtree("mine")
    Path("out").rename("moved")
    saved = "moved/scenario/scenario.toml" if words[0] == "report" else "moved/scenario.toml"
    command = Path(saved).read_text(encoding="utf-8").split("\n")[1].removeprefix("#   simulate ")
    again = document(command.replace("scenario.toml", saved))
    assert without_paths(again) == without_paths(first)
    if words[0] == "report":
        assert first["bento_characters"]["settings"]["set"] == {"meat_points": 5}
        assert first["island_matchups"]["settings"]["set"] == {"$x$.attack": 6}


def test_a_sheet_that_is_edited_during_the_run_is_copied_as_it_was_read(write, simulate, monkeypatch):
    sheet = write(EXAMPLE_ROSTER.read_bytes(), "cards.csv")
    monkeypatch.setattr("simcli.output.progress.clear", lambda: sheet.write_text("edited", encoding="utf-8"))
    assert simulate("island settings --roster cards.csv --out out")[0] == 0
    assert Path("out/inputs/cards.csv").read_bytes() == EXAMPLE_ROSTER.read_bytes()


def test_no_output_lands_on_an_input(write, simulate, document):
    files = {
        "island-settings.csv": EXAMPLE_ROSTER.read_bytes(),
        "scenario.toml": b"[island]\nroster = 'island-settings.csv'",
        "inputs/island-settings.csv": b"an older draft",
    }
    for name, content in files.items():
        write(content, name)
    status, _, err = simulate("island settings --scenario scenario.toml --out .")
    assert (status, {name: Path(name).read_bytes() for name in files}) == (0, files)
    assert "scenario-2.toml" in err
    assert "Dune.attack" in Path("island-settings-2.csv").read_text(encoding="utf-8-sig")
    assert "--scenario scenario-2.toml" in Path("scenario-2.toml").read_text(encoding="utf-8")
    assert document("island settings --scenario scenario-2.toml")["settings"]["roster"]["file"].endswith("-2.csv")


def test_a_saved_scenario_is_replaced_only_while_it_is_neither_edited_nor_in_use(simulate):
    saved = Path("out/scenario.toml")
    for points in (4, 5):
        simulate(f"bento settings --set meat_points={points} --out out")
    simulate(f"bento settings --scenario {saved} --out out")
    assert [path.name for path in Path("out").glob("*.toml")] == ["scenario.toml"]

    simulate(f"bento settings --scenario {saved} --set meat_points=6 --out out")
    assert "meat_points = 5" in saved.read_text(encoding="utf-8")
    saved.write_text(saved.read_text(encoding="utf-8").replace("meat_points = 5", "meat_points = 7"), encoding="utf-8")
    simulate("bento settings --set meat_points=8 --out out")
    assert "meat_points = 7" in saved.read_text(encoding="utf-8")
    assert "meat_points = 8" in Path("out/scenario-2.toml").read_text(encoding="utf-8")


def test_a_proposal_keeps_the_runs_own_changes_and_sheets(own_files, no_pictures, document):
    words = [*PAIR, *ISLAND, "--exact", "--cards=none", "--target", "win_rate.=1+1=0.3..0.6", "--out", "out"]
    best = document(f"island tune {shlex.join(words)}")["proposals"][0]["changes"]
    shutil.rmtree("mine")
    assert best
    in_force = document("island settings --scenario out/proposal-1.toml")["settings"]["set"]
    assert in_force == {f"{name}.energies": 9 for name in NAMES} | best


def test_two_scenarios_that_mean_different_bots_by_one_name_are_not_taken_to_agree(own_files, write, simulate):
    for folder in ("mine", "mine/bots"):
        write("[bento]\nstudy = 'run'\nbots = 'bot.toml'", f"{folder}/s.toml")
    status, _, err = simulate("bento compare --scenario mine/s.toml --after mine/bots/s.toml -n 20")
    assert status == 2
    assert "bot_files" in err


def test_a_file_in_the_way_of_the_copies_is_told_of_before_the_run(write, simulate):
    write("mine", "out/inputs")
    status, out, err = simulate("island settings --out out --roster", str(EXAMPLE_ROSTER))
    assert (status, out) == (2, "")
    assert "inputs is a file" in err


def test_a_proposed_start_overrules_the_runs_tracker_for_that_table_only(no_pictures, document):
    table = "--study run --players 3 --bots greedy --tracker 1 -n 400"
    best = document(f"bento tune {table} --vary tracker.3=1..9 --target rounds=8..99 --out out")["proposals"][0]
    in_force = document("bento run --scenario out/proposal-1.toml")["settings"]["set"]
    assert in_force == {f"tracker.{players}": 1 for players in range(3, 10)} | best["changes"]
    assert in_force["tracker.3"] > 1


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("island roster", ["roster.csv", "decks.csv", "crews.csv"]),
        ("bento pirates", ["pirates.csv"]),
        ("bento train --players 3 --against greedy -n 1000", ["bot.toml"]),
    ],
)
@pytest.mark.parametrize("was_ours", [False, True])
def test_no_command_replaces_what_a_designer_wrote_or_edited(simulate, line, names, was_ours):
    if was_ours:
        simulate(f"{line} --out .")
    for name in names:
        Path(name).write_bytes(b"mine")
    assert simulate(f"{line} --out .")[0] == 0
    for path in map(Path, names):
        assert path.read_bytes() == b"mine"
        assert path.with_stem(f"{path.stem}-2").stat().st_size > 100


def test_a_later_tune_keeps_an_edited_proposal_and_removes_the_others(no_pictures, simulate):
    line = "bento tune --study run --players 3 --bots greedy -n 400 --out out --target"
    simulate(line, "rounds=5..8")
    assert len(list(Path("out").glob("proposal-*.toml"))) > 1
    Path("out/proposal-1.toml").write_bytes(b"mine")
    assert simulate(line, "rounds=1..99")[0] == 0
    assert [path.read_bytes() for path in Path("out").glob("proposal-*")] == [b"mine"]
