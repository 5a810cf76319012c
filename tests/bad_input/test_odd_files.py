"""Real commands, given what is no sound file, no usable folder or no listener."""

import contextlib
import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from islandsim.content.box.parts import SHIPS
from simcli.main import main
from simcore.inputs import files
from simcore.run import runner

ROSTER = (Path(__file__).parents[2] / "examples" / "roster.csv").read_bytes()
BOT = b'based_on = "skilled"\neat.meal = 1.25'
SCENARIO = b'[bento]\nstudy = "run"\nbots = "greedy"\ntargets = ["rounds=1..99"]'
RUN = "bento run -n 5 --bots greedy"

posix = pytest.mark.skipif(os.name != "posix", reason="It needs pipes, devices, links or limits.")


@pytest.fixture
def simulate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *words: (main([*line.split(), *words]), *capsys.readouterr())


@pytest.fixture
def no_games(monkeypatch):
    monkeypatch.setattr(runner, "play_chunk", lambda *_: pytest.fail("Games were played before the refusal."))


def huge(path):
    with path.open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)


ODD_FILES = {
    "missing": (lambda path: None, "cannot be read"),
    "folder": (Path.mkdir, "cannot be read"),
    "picture": (lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "is not a"),
    "huge": (huge, "may have"),
}
if os.name == "posix":
    ODD_FILES["endless"] = (lambda path: path.symlink_to("/dev/zero"), "may have")
    ODD_FILES["loop"] = (lambda path: path.symlink_to(path), "cannot be read")

READERS = [
    "island matchups --roster odd.csv",
    "island matchups --decks odd.csv",
    "island story --box odd.csv",
    "island compare --after odd.csv",
    "report --roster odd.xlsx",
    "bento run --pirates odd.csv",
    "bento run --bots odd.toml",
    "bento train --from odd.toml",
    "bento train --against odd.toml",
    "bento run --scenario odd.toml",
    "bento compare --after odd.toml",
    "check odd.toml",
]


@pytest.mark.usefixtures("no_games")
@pytest.mark.parametrize("line", READERS)
def test_what_is_no_sound_file_is_refused_by_name(simulate, line):
    command, _, name = line.rpartition(" ")
    for kind, (make, message) in ODD_FILES.items():
        make(path := Path(f"{kind}-{name}"))
        status, out, err = simulate(command, str(path))
        assert (status, out) == (2, "")
        assert re.match(f"Error: (--\\w+: )?{path}", err)
        assert message in err
    assert simulate(command, "")[0] == 2
    assert not Path("results").exists()


@pytest.mark.parametrize("line", [line for line in READERS if not line.endswith(".toml")])
def test_an_empty_sheet_is_called_empty(simulate, line):
    Path(line.split()[-1]).touch()
    status, _, err = simulate(line)
    assert status == 2
    assert "is empty" in err


@contextlib.contextmanager
def piped(name, content):
    """Under a name of its own, as `<(...)` gives it: a second reading finds nothing."""
    reader, writer = os.pipe()
    os.write(writer, content)
    os.close(writer)
    Path(name).symlink_to(f"/dev/fd/{reader}")
    yield
    os.close(reader)
    Path(name).unlink()


@posix
@pytest.mark.parametrize(
    ("line", "content"),
    [
        ("island roster --roster in.csv", ROSTER),
        ("island roster --box in.csv", SHIPS.bundled.read_bytes()),
        ("island compare -n 5 --roster in.csv --after in.csv", ROSTER),
        ("bento run -n 5 --bots in.toml", BOT),
        ("check -n 50 in.toml", SCENARIO),
    ],
    ids=["roster", "box", "after", "bot", "check"],
)
def test_a_pipe_reads_as_a_file_does(simulate, line, content):
    name = line.split()[-1]
    with piped(name, content):
        from_pipe = simulate(line, "--json")
    Path(name).write_bytes(content)
    assert from_pipe[:2] == (0, simulate(line, "--json")[1])


@posix
def test_a_piped_sheet_is_kept_for_repeating_the_run(simulate):
    with piped("in.csv", ROSTER):
        assert simulate("island roster --roster in.csv --out kept")[0] == 0
    assert Path("kept/inputs/in.csv").read_bytes() == ROSTER


def test_a_bot_file_that_is_edited_during_the_run_is_recorded_as_it_played(simulate, monkeypatch):
    Path("mine.toml").write_bytes(BOT)
    undisturbed, play = simulate("bento run -n 5 --json --bots mine.toml")[1], runner.play_chunk
    monkeypatch.setattr(
        runner,
        "play_chunk",
        lambda *chunk: (Path("mine.toml").write_text("half a l", encoding="utf-8"), play(*chunk))[1],
    )
    assert simulate("bento run -n 5 --json --bots mine.toml")[:2] == (0, undisturbed)


@posix
@pytest.mark.usefixtures("no_games")
@pytest.mark.parametrize("out", ["gone", "gone/run"])
def test_a_link_to_a_lost_folder_is_refused_before_any_game(simulate, out):
    Path("gone").symlink_to("unplugged")
    status, _, err = simulate(RUN, "--out", out)
    assert status == 2
    assert "gone is a link that leads nowhere" in err


@posix
@pytest.mark.usefixtures("no_games")
@pytest.mark.parametrize(("line", "room", "asked"), [(RUN, 10**4, "1 MB"), ("report --quick", 2 * 10**6, "10 MB")])
def test_a_folder_without_room_is_refused_before_any_game(simulate, tmp_path, line, room, asked):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        status, _, err = simulate(line)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert status == 2
    assert f"Make room for {asked}" in err
    assert not list(tmp_path.iterdir())


def test_a_disk_that_fills_during_the_run_does_not_cost_the_answer(simulate, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    status, out, err = simulate(RUN, "--json", "--out", "full")
    assert (status, json.loads(out)["games"]) == (2, 5)
    assert "No space left on device" in err
    assert not [path for path in Path("full").iterdir() if path.suffix != ".checkpoint"]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_closed_stream_does_not_stop_the_files(simulate, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        assert simulate(RUN, "--json", "--out", "here")[0] == 0
    assert json.loads(Path("here/bento-run.json").read_bytes())["games"] == 5


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
def test_help_that_cannot_be_printed_is_one_message():
    with Path("/dev/full").open("wb") as full:
        ended = subprocess.run(
            [sys.executable, "-m", "simcli", "--help"], stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert (ended.returncode, ended.stderr) == (2, b"Error: The system refused: No space left on device.\n")


@posix
def test_a_working_folder_that_is_gone_is_one_message(simulate, tmp_path):
    (tmp_path / "gone").mkdir()
    os.chdir("gone")
    (tmp_path / "gone").rmdir()
    status, _, err = simulate("bento run --bots mine.toml --out", str(tmp_path / "out"))
    assert (status, err.count("\n")) == (2, 1)
