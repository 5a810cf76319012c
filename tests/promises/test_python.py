"""The public Python names: the same answers as the commands, as tables that show well."""

import importlib
import inspect
import io
import pickle
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import bentosim
import islandsim
import simreports
import surface
from bentosim.studies.train import Training
from simcli.main import main
from simcli.options import GAMES, commands_of
from simcore.api import argument_of
from simcore.commands import ByStudy
from simcore.run import runner
from simcore.run.budget import BUDGET_OR_EXACT

SAMPLES = surface.FOLDER / "samples"
FEW = {"only": ["Luffy", "Crocodile", "Garp"], "games": 50}
COMMAND_ONLY = {"replay", "settings", "pirates", "roster"}


def in_new_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.strip()


def test_importing_loads_nothing_heavy():
    code = "import sys, bentosim, islandsim, simreports; dir(bentosim); print(*sys.modules)"
    assert not {"numba", "numpy", "pandas", "matplotlib", "click"} & set(in_new_python(code).split())


@pytest.mark.parametrize("package", [bentosim, islandsim, simreports])
def test_public_names_are_listed_documented_typed_and_hidden_by_no_module(package):
    assert dir(package) == sorted(package.__all__)
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)
    assert (Path(package.__file__).parent / "py.typed").exists()
    manual = (surface.FOLDER.parents[1] / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in package.__all__:
        assert getattr(package, name).__doc__
        assert re.search(rf"`(\w+\.)?{name}\b", manual), name
    with pytest.raises(AttributeError, match="no attribute 'Variant'"):
        _ = package.Variant


@pytest.mark.parametrize("line", surface.STUDY_RUNS)
def test_a_function_gives_all_that_its_command_gives(line):
    answer = surface.returned(line)
    assert answer.document == surface.printed(line)
    assert (answer.findings, answer.assumptions) == (answer.document["findings"], answer.document["assumed"])
    pd.testing.assert_frame_equal(pd.DataFrame(answer), next(iter(answer.tables.values())))
    assert not set(answer.columns) & (set(dir(type(answer))) - set(dir(pd.DataFrame)))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_function_takes_the_options_of_its_command(game):
    package = importlib.import_module(f"{game.name}sim")
    commands = {each.name: each for each in commands_of(game)}
    assert {name for name in package.__all__ if name.islower()} == set(commands) - COMMAND_ONLY
    for name in set(commands) - COMMAND_ONLY:
        command, taken = commands[name], set(inspect.signature(getattr(package, name)).parameters)
        if isinstance(command, ByStudy):  # `options` stands for those of the study, but not for the budget's
            by = game.studies[0]
            taken = taken - {"options"} | arguments(set(by.options_when_judging) - set(BUDGET_OR_EXACT))
            command = command.form(by)
        assert taken == arguments(command.options) - {"export", *["precision"] * (name == "train")}, name


def arguments(options):
    return {argument_of(each.key) for each in options}


@pytest.mark.parametrize(
    ("line", "ask"),
    [
        (
            "bento run -n 1k --seed 3 --players 4 --seat-bots greedy,random,random,greedy --tracker 4 --no-specials "
            "--set meat_points=4 --set brook.starts_ready=yes",
            lambda: bentosim.run(
                games=1e3,
                seed=np.int64(3),
                players=4.0,
                seat_bots=pd.Series(["greedy", "random", "random", "greedy"]),
                tracker=4,
                no_specials=np.True_,
                changes={"meat_points": np.float64(4), "brook.starts_ready": True},
                threads=1,
            ),
        ),
        (
            "bento tracker --precision 20% --players 3-4 --tracker 4,6 --bots greedy --bands 3-4 --max-bag 0.1 "
            "--target-minutes 5-7.5 --seconds-per-round 40",
            lambda: bentosim.tracker(
                precision=0.2,
                players=range(3, 5),
                tracker={6, 4},
                bots=["greedy"],
                bands=[[3, 4]],
                max_bag="10%",
                target_minutes=(5, 7.5),
                seconds_per_round=40,
            ),
        ),
        (
            "bento compare -n 50 --characters zoro,nami,usopp --bots greedy --change meat_points=2,3,4",
            lambda: bentosim.compare(
                {"meat_points": range(2, 5)}, games=50, characters=np.array(["zoro", "nami", "usopp"]), bots="greedy"
            ),
        ),
        (
            "island fight Garp Kaido -n 100 --hand Garp=Counter,Akainu --hand Kaido=none --wounds Kaido=4",
            lambda: islandsim.fight(
                "Garp", "Kaido", games=100, hand={"Garp": ["Counter", "Akainu"], "Kaido": "none"}, wounds={"Kaido": 4}
            ),
        ),
        (
            "island compare -n 50 --roster SAMPLES/roster.xlsx --sheet Roster --after SAMPLES/saved/inputs/roster.csv",
            lambda: islandsim.compare(
                games=50, roster=SAMPLES / "roster.xlsx", sheet="Roster", after=SAMPLES / "saved/inputs/roster.csv"
            ),
        ),
    ],
)
def test_pythons_own_values_mean_what_the_typed_ones_do(line, ask):
    assert ask().document == surface.printed(line)


def test_the_tables_are_the_commands_files(tmp_path):
    assert main(["bento", "run", "-n", "100", "--json", "--out", str(tmp_path)]) == 0
    answer = bentosim.run(games=100)
    assert {path.stem for path in tmp_path.glob("*.png")} == set(answer.charts)
    assert {path.stem for path in tmp_path.glob("*.csv")} == set(answer.tables)
    rates = ["win_rate", "win_rate_low", "win_rate_high"]
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "seats.csv")[rates], answer[rates], rtol=1e-9)


def test_a_proposal_can_be_compared_and_no_need_of_one_is_an_empty_table():
    table = {"study": "run", "players": 3, "bots": "greedy", "games": 300}
    changes = bentosim.tune("rounds=3..8", vary="attacks", **table).document["proposals"][0]["changes"]
    rounds = bentosim.compare(changes, **table).set_index("metric").loc["rounds"]
    assert 3 < rounds["after"] < 8 < rounds["before"]
    needless = bentosim.tune("rounds=1..500", vary="attacks", **table)
    assert needless.empty
    assert "No change is needed" in repr(needless)


@pytest.mark.parametrize(
    ("line", "ask"),
    [
        ("bento run --set meat_pionts=4", lambda: bentosim.run(changes={"meat_pionts": 4})),
        ("bento run --set meat_points=2.5", lambda: bentosim.run(changes={"meat_points": 2.5})),
        ("bento run --players 12", lambda: bentosim.run(players=12)),
        ("bento run -n 5 --precision 1%", lambda: bentosim.run(games=5, precision=0.01)),
        ("bento run -n 0", lambda: bentosim.run(games=0)),
        ("bento run -n 2.5", lambda: bentosim.run(games=2.5)),
        ("bento tracker --players 9-3", lambda: bentosim.tracker(players="9-3")),
        ("bento rulings --study trakcer", lambda: bentosim.rulings(study="trakcer")),
        ("island fight Lufy Garp", lambda: islandsim.fight("Lufy", "Garp")),
        ("island matchups --roster nowhere.csv", lambda: islandsim.matchups(roster="nowhere.csv")),
    ],
)
def test_bad_input_gets_the_commands_message(line, ask, capsys):
    assert main(line.split()) == 2
    with pytest.raises(bentosim.InputError) as refusal:
        ask()
    assert re.sub(r"^\w+: ", "", str(refusal.value)) in capsys.readouterr().err.replace("--", "")
    assert len(refusal.traceback) == 4  # this test, its lambda, the function, and no more than one of ours


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: bentosim.run(players=[3, 5]), 'players: "3,5" is not one whole number.'),
        (lambda: bentosim.run(players=True), 'players: "yes" is not one whole number.'),
        (lambda: bentosim.run(games=float("nan")), 'games: "nan" is not a count.'),
        (lambda: bentosim.run(games=10**5000), "games: That number is far too large."),
        (lambda: bentosim.run(retrain="perhaps"), "retrain: It must be true or false."),
        (lambda: bentosim.run(changes={"meat_points": None}), "changes: It takes a number or text, not None."),
        (lambda: bentosim.tracker(players=range(10**12)), "players: It is too long."),
        (lambda: bentosim.compare(changes={"meat_points": 4}), "`changes` holds for both"),
        (lambda: bentosim.compare({"attacks": 2}, player=3), "Did you mean players"),
        (lambda: bentosim.compare(after="draft.toml"), "is a scenario, which only the command reads"),
        (lambda: bentosim.tune(max_edits=0), "max_edits: It must be 1 or more"),
        (lambda: islandsim.matchups(decks=""), "decks: It needs the name of a file"),
        (lambda: islandsim.matchups(only=[]), "only: It is empty."),
        (lambda: islandsim.matchups(roster=pd.DataFrame()), "roster: It takes a path, not this DataFrame."),
        (lambda: islandsim.rulings(study="fight", fighter="Luffy"), "opponent is missing"),
        (lambda: simreports.chart(bentosim.run(games=9).head()), "before it is filtered or sorted"),
        (lambda: simreports.chart(bentosim.run(games=9), "pie"), "Choose from wins or length."),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_clearly(ask, message):
    with pytest.raises(islandsim.InputError, match=re.escape(message)):
        ask()


def test_a_notice_is_said_once_and_kept_and_nothing_else_is_printed_or_written(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        answer = islandsim.fight("Crocodile", "Luffy", hand={"Crocodile": "Akainu"}, games=10)
        assert sum("Akainu" in notice for notice in answer.notices) == 1
        assert capsys.readouterr() == ("", "".join(f"{notice}\n" for notice in answer.notices))
    assert not list(tmp_path.iterdir())


def test_ctrl_c_gives_what_was_finished(ctrl_c, monkeypatch, capsys):
    receive = runner._Progress.receive
    monkeypatch.setattr(runner._Progress, "receive", lambda *chunk: (receive(*chunk), ctrl_c()))
    answer = bentosim.run(games=1e12, bots="greedy")
    assert answer.partial
    assert 0 < answer.document["games"] < 1e12
    drawn = [text.get_text() for text in simreports.chart(answer).texts]
    for shown in (repr(answer), answer._repr_html_(), capsys.readouterr().err, " ".join(drawn)):
        assert "Partial result" in shown


def test_ctrl_c_in_a_new_bots_trials_keeps_the_bot(ctrl_c, monkeypatch):
    whole = surface.printed("bento train -n 1000 --players 3 --against greedy")
    receive, trials = runner._Progress.receive, Training._trials

    def interrupted(*arguments):
        monkeypatch.setattr(runner._Progress, "receive", lambda *chunk: (receive(*chunk), ctrl_c()))
        return trials(*arguments)

    monkeypatch.setattr(Training, "_trials", interrupted)
    answer = bentosim.train(players=3, against="greedy", games=1000)
    assert answer.partial
    assert answer.document["bot_file"] == whole["bot_file"]


def test_what_is_made_from_an_answer_is_a_plain_table_and_a_pickle_keeps_all():
    answer = islandsim.matchups(**FEW)
    for made in (answer.head(), answer[answer.win_rate > 0], pd.concat([answer, answer]), answer.round(2)):
        assert type(made) is pd.DataFrame
    again = pickle.loads(pickle.dumps(answer))
    assert (repr(again), again.document, again.charts) == (repr(answer), answer.document, answer.charts)


@pytest.fixture
def odd(tmp_path):
    path = tmp_path / "odd.csv"
    path.write_text(
        "name,initiative,attack,defence,energies\n<img src=x>,9,4,2,9\n$\\bad{$,8,3,2,9\n", encoding="utf-8"
    )
    return islandsim.matchups(roster=path, cards="none", games=50)


def test_it_shows_its_findings_and_figures_and_names_stay_text(odd):
    page, text = odd._repr_html_(), " ".join(repr(odd).split())
    assert "<img" not in page
    assert "<td>&lt;img src=x&gt;</td>" in page
    assert any("<img src=x>" in finding for finding in odd.findings)
    assert all(finding in text for finding in odd.findings)
    assert page.count("<li>") == len(odd.findings) + len(odd.assumptions)


def test_a_chart_is_a_plain_figure_that_a_notebook_can_show(odd):
    before = dict(dict.items(matplotlib.rcParams))
    figure = simreports.chart(odd)
    assert type(figure) is Figure
    assert dict(dict.items(matplotlib.rcParams)) == before
    assert figure._repr_png_()[0].startswith(b"\x89PNG")
    figure.savefig(io.BytesIO(), format="pdf")  # it would fail, were the second name read as mathematics


def test_a_chart_by_name_and_without_pyplot():
    code = (
        "import sys, bentosim, simreports; answer = bentosim.run(games=9);"
        "titles = [simreports.chart(answer, name).texts[0].get_text() for name in (None, 'wins', 'length')];"
        "print(titles[0] == titles[1] != titles[2], 'matplotlib.pyplot' in sys.modules)"
    )
    assert in_new_python(code) == "True False"
