"""Every command and every piece of code in the manual, in the order of its page."""

import itertools
import json
import re
import shutil
from pathlib import Path

import pytest

from bentosim.training import trainer
from manual import PAGES, README, ROOT, page
from simcli.main import main

ON_PYTHON = page("reference")
VERDICTS_OF_CHECK = (0, 1, 3)
FEW_FIGHTERS = "--only Luffy,Zoro,Crocodile"
# What makes a command small: all that fit are added, each in place of any earlier value for its option.
SMALLER = {
    r"bento (run|characters|strategies|compare|rulings) ": "-n 20",
    r"bento tracker ": "-n 20 --tracker 6-7",
    r"bento (tracker|characters|compare|rulings|tune) (?!.*--(players|characters|bands|study|scenario))": "--players 3",
    r"bento train ": "-n 1000 --players 4",
    r"(bento|island) tune ": "-n 50 --max-edits 1",
    r"island (?!roster|settings|replay|tune)(?!.*--exact)": "-n 10",
    r"island (compare|rulings) (?!.*--(study|roster|scenario))": FEW_FIGHTERS,
    r"island ratings .*wano.csv": f"{FEW_FIGHTERS},Yamato",
    r"bento playtests (?!--export)": "-n 100",
    r"check ": "-n 100",
    r"report ": "--quick -n 10",
}


def made_small(words):
    line = " ".join([*words, ""])
    for options in (options.split() for pattern, options in SMALLER.items() if re.match(pattern, line)):
        for flag in set(options) & set(words) - {"--quick", "--only"}:
            if flag.startswith("-"):
                words = [*words[: words.index(flag)], *words[words.index(flag) + 2 :]]
        words = [*words, *options]
    return [*words, "--json"]  # which draws no charts


@pytest.fixture
def in_a_new_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(trainer, "REFRESHER_GAMES", 1000)


@pytest.fixture
def run(in_a_new_folder, capsys):
    def printed(command, in_full=False):
        program, *words = command
        assert program == "simulate", "Mark any other program's block as not-run."
        status = main(words if in_full else made_small(words))
        out, err = capsys.readouterr()
        assert status in (VERDICTS_OF_CHECK if words[0] == "check" else [0]), (command, err)
        return out

    return printed


def on_one_line(text):
    return " ".join(text.split())


def follow(page, run):
    """Does as the page says, and gives the names that its Python made."""
    names, unread = {}, set()
    for block, following in itertools.zip_longest(page.blocks, page.blocks[1:]):
        how, _, file = block.mark.partition("=")
        if file:
            with Path(file).open({"file": "w", "append": "a"}[how], encoding="utf-8") as written:
                written.write(block.text)
            unread.add(file)
        elif block.language == "python":
            exec(re.sub(r"games=[0-9_]+", "games=1000", block.text), names)
        elif (block.language, how) == ("sh", ""):
            is_quoted = following is not None and following.language == "text"
            printed = "".join(run(command, is_quoted) for command in block.commands)
            assert not is_quoted or on_one_line(following.text) in on_one_line(printed)
            unread = {file for file in unread if file not in block.text}
        else:
            assert block.language == "text" or how == "not-run", f"Nothing would check this block:\n{block.text}"
    assert not unread
    return names


@pytest.mark.parametrize("page", [each for each in PAGES if each.blocks and each != ON_PYTHON], ids=str)
def test_a_page_can_be_followed_from_top_to_bottom(page, run):
    follow(page, run)


def test_the_python_page_makes_what_it_says(run):
    names = follow(ON_PYTHON, run)
    assert {path.name for path in Path().iterdir()} == {"examples", "heatmap.png"}
    assert names["grid"].loc["Luffy", "Crocodile"] + names["grid"].loc["Crocodile", "Luffy"] == pytest.approx(1)
    assert len(names["moved"]) > 0


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.stem)
def test_an_example_scenario_runs_as_its_comment_says(example, run):
    lines = re.findall(r"^# +(simulate .*)", example.read_text(encoding="utf-8"), re.MULTILINE)
    assert lines
    for line in lines:
        run(line.split())


def test_the_readmes_findings_are_met_and_their_bounds_are_those_of_the_targets(run):
    checked = json.loads(run(["simulate", "check", "examples/findings.toml", "--json"], in_full=True))
    assert checked["verdict"] == "met"
    bounds = {re.search(r"=(\.\.)?(\d+%?)(\.\.)?$", each["target"]) for each in checked["checks"]}
    assert {("under" if bound[1] else "over", bound[2]) for bound in bounds} == set(
        re.findall(r"\b(under|over) (\d+%?)", README.prose)
    )
