"""The Tab key, in each shell that Click serves."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from simcli.main import main


@pytest.fixture
def offered(monkeypatch, capsys, tmp_path):
    """What bash is told for a line whose last word is being typed."""

    def complete(line):
        words = ["simulate", *line.split(" ")]
        monkeypatch.setenv("COMP_WORDS", " ".join(words))
        monkeypatch.setenv("COMP_CWORD", str(len(words) - 1))
        with pytest.raises(SystemExit, match="0"):
            main([])
        out, err = capsys.readouterr()
        assert (err, list(tmp_path.iterdir())) == ("", [])
        return [each.removeprefix("plain,") for each in out.split()]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("_SIMULATE_COMPLETE", "bash_complete")
    return complete


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", ["bento", "check", "island", "report"]),
        ("--v", ["--version"]),
        ("island ma", ["matchups"]),
        ("bento run --play", ["--players"]),
        ("report b", ["bento"]),
        ("report --qu", ["--quick"]),
        ("bento compare --cha", ["--change"]),
        ("bento compare --study tr", ["tracker"]),
        ("bento tune --ban", []),
        ("bento tune --study tracker --ban", ["--bands"]),
        ("island rulings --study=fight --ros", ["--roster"]),
        ("bento tune --study nonsense --var", ["--vary"]),
        ("bento tune --scenario missing.toml --var", ["--vary"]),
        ("bento run --set nonsense -n x --see", ["--seed"]),
        ("island matchups --roster my", ["file,my"]),
        ("bento run --scenario my", ["file,my"]),
        ("bento run --out my", ["dir,my"]),
    ],
)
def test_what_is_offered(offered, line, expected):
    assert offered(line) == expected


SCRIPTS = {
    "bash": 'eval "$(_SIMULATE_COMPLETE=bash_source simulate)"; COMP_WORDS=(simulate island ma); COMP_CWORD=2; '
    '_simulate_completion simulate; echo "${COMPREPLY[@]}"',
    "fish": '_SIMULATE_COMPLETE=fish_source simulate | source; complete --do-complete "simulate island ma"',
}


@pytest.mark.parametrize("shell", SCRIPTS)
def test_a_real_shell_completes_a_command(shell):
    if os.name == "nt" or not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run([shell, "-c", SCRIPTS[shell]], env=os.environ | {"PATH": path}, capture_output=True)
    assert done.stdout.split()[:1] == [b"matchups"], done.stderr
