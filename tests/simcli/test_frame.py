"""What every command shares: options, output, errors and exit statuses. The toy game stands in for the real ones."""

import json
import os
import subprocess
import sys

import click
import pytest

import toy_commands
from simcli.main import main, simulate

HEAVY = {"numpy", "numba", "pandas", "rich", "matplotlib", "scipy"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(simulate.commands, "toy", toy_commands.commands)
    return lambda *arguments: (main(["toy", *arguments]), *capsys.readouterr())


def start(*arguments, cwd, environment=(), **streams):
    command = [sys.executable, toy_commands.__file__, "toy", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, cwd=cwd, env=os.environ | dict(environment), check=False, **streams)


def every_command(command=simulate, path=()):
    yield path
    for name, each in command.commands.items() if isinstance(command, click.Group) else ():
        yield from every_command(each, (*path, name))


def test_help_imports_nothing_heavy():
    program = (
        "import sys; from simcli.main import main\n"
        f"assert not any(main([*path, '--help']) for path in {list(every_command())})\n"
        f"sys.exit(' '.join({HEAVY} & set(sys.modules)) or None)"
    )
    finished = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (finished.returncode, finished.stderr) == (0, "")


@pytest.mark.parametrize("path", list(every_command()), ids=" ".join)
def test_help_fits_the_screen_and_ends_with_an_example(path, capsys):
    assert main([*path, "--help"]) == 0
    lines = capsys.readouterr().out.rstrip().split("\n")
    assert lines[-1].split()[: 1 + len(path)] == ["simulate", *path]
    assert max(map(len, lines)) <= 80


def test_a_run_prints_the_answer_then_the_files_in_a_folder_of_its_own(run, tmp_path):
    status, out, err = run("run")
    (folder,) = (tmp_path / "results").iterdir()
    assert (status, err.count("Playing the toy.")) == (0, 1)
    assert folder.name.endswith("-toy-run")
    assert sorted(path.name for path in folder.glob("[!.]*")) == [
        "scenario.toml",
        "tables.csv",
        "toy-run.json",
        "wins.png",
    ]
    assert out.index("The first player wins") < out.index(folder.name) < out.index("--details")
    assert "\x1b" not in out + err


def test_json_is_one_document_and_writes_files_only_if_asked(run, tmp_path):
    document = json.loads(run("run", "--json", "--seed", "5", "--set", "bonus=1")[1])
    assert (document["seed"], document["settings"]["set"]) == (5, {"bonus": 1})
    assert not list(tmp_path.iterdir())
    assert json.loads(run("run", "--json", "--seed", "5", "--set", "bonus=1", "--out", "a/b")[1]) == document
    assert json.loads((tmp_path / "a/b/toy-run.json").read_text(encoding="utf-8")) == document


def test_a_replay_writes_files_only_if_asked(run, tmp_path):
    assert "a rolls 3" in run("replay")[1]
    assert not list(tmp_path.iterdir())
    run("replay", "--out", "here")
    assert "a rolls 3" in (tmp_path / "here/replay.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("option", "typed", "meant"),
    [
        *(("game", typed, 10**6) for typed in ("1e6", "1,000,000", "1_000_000", "1M", "1m", "1000k", "1E+6")),
        ("game", "2.5k", 2500),
        ("game", "0", 0),
        *(("numbers", typed, [3, 4, 5]) for typed in ("3-5", "3..5", "3,4,5", "5, 3-4,4")),
        ("names", "zoro, Bon Clay,zoro", ["zoro", "Bon Clay", "zoro"]),
    ],
)
def test_how_values_may_be_typed(run, option, typed, meant):
    assert json.loads(run("replay", "--json", f"--{option}", typed)[1])[option] == meant


@pytest.mark.parametrize("typed", ["0.007", "0.7%", ".7 %", "7e-3"])
def test_how_a_precision_may_be_typed(run, typed):
    assert json.loads(run("run", "--json", "--precision", typed)[1])["settings"]["precision"] == 0.007


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *((f"run -n {typed}", "is not a count") for typed in ("x", "-5", "1.5", "1,5", "1.000", "nan", "1e999", "٣")),
        ("run -n 0", "from 1 to"),
        ("run -n 1e99", "from 1 to"),
        ("run -n 5 --precision 1%", "not both"),
        ("run --precision 0.5", "0.005 or 0.5%"),
        ("run --precision inf", "0.005 or 0.5%"),
        ("run --threads 0", "threads"),
        ("run --seed -1", "seed"),
        ("run --set sides", "NAME=VALUE"),
        ("run --set sydes=3", "Did you mean sides"),
        ("run --set \x1b[2J=3", "no setting"),
        ("run --sead 3", "--seed"),
        ("run --out=", "--out"),
        ("run -n", "requires an argument"),
        ("repaly", "replay"),
        ("replay --seed -1", "seed"),
        ("replay --game 1e13", "numbered from 0"),
        ("replay --numbers 9-3", "Write 3-9"),
        ("replay --numbers 1-999999999999999999", "too wide"),
        ("replay --numbers 3,,4", "3,5,8"),
        ("replay --names a,,b", "lacks a name"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(run, tmp_path, arguments, message):
    status, out, err = run(*arguments.split(" "))
    (line,) = err.replace("Playing the toy.\n", "").splitlines()
    assert (status, out) == (2, "")
    assert line.startswith("Error: ")
    assert line.isprintable()
    assert message in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [[], ["--out", "results/here"]])
def test_an_unusable_folder_is_refused_before_any_game(run, tmp_path, arguments):
    (tmp_path / "results").touch()
    status, _, err = run("run", *arguments)
    assert status == 2
    assert err.startswith("Error: Cannot write to results")


def test_ctrl_c_prints_and_saves_a_partial_result(run, tmp_path, ctrl_c):
    status, out, _ = run("run", "-n", "1e12", "--interrupt", "--out", "cut", "--details")
    document = json.loads((tmp_path / "cut/toy-run.json").read_text(encoding="utf-8"))
    assert (status, document["partial"]) == (130, True)
    assert "Partial result" in out
    assert f"{document['games']:,} games, seed 1" in out


def test_ctrl_c_that_python_would_ignore_still_ends_the_run(tmp_path):
    finished = start("lose-interrupt", cwd=tmp_path)
    assert (finished.returncode, finished.stderr.strip()) == (130, b"Interrupted.")


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_closed_pipe_is_quiet_and_the_files_are_still_written(tmp_path, form):
    reader, writer = os.pipe()
    os.close(reader)
    finished = start("replay", "--out", "here", *form, cwd=tmp_path, stdout=writer)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (0, b"")
    assert (tmp_path / "here/replay.txt").exists()


def test_a_console_that_knows_only_ascii_gets_look_alikes(tmp_path):
    finished = start("replay", "--names", "Bön ルフィ", cwd=tmp_path, environment={"PYTHONIOENCODING": "ascii"})
    assert b"Bon ??? rolls 3 +/-1." in finished.stdout


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_asks_for_none(run, monkeypatch, no_colour, coloured):
    for name, value in {"NO_COLOR": no_colour, "TERM": "xterm", "WT_SESSION": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[" in run("replay")[1]) == coloured


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(run, monkeypatch, terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("simcli.progress._PATIENCE_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    _, out, err = run("run", "--json")
    assert ("2,000 games" in err) == terminal
    assert json.loads(out)["games"] == 2000
