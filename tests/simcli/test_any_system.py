"""What Windows does otherwise, as far as it can be acted out on any system."""

import ast
import io
import os
import re
import shlex
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import click
import jinja2
import pytest

import toy_commands
from pages import full_page
from simcli import console
from simcli.main import main, simulate
from simcli.saved_scenario import Copies
from simcore.result import Result
from simcore.words import as_typed
from simreports import files
from simreports.disk import File
from simreports.page import as_html

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
# What Windows has too, or what is used only after asking for it.
PORTABLE = {
    *("os.O_WRONLY", "os.W_OK", "os._exit", "os.access", "os.cpu_count", "os.devnull", "os.dup2", "os.environ"),
    *("os.fsync", "os.name", "os.open", "os.path", "os.stat_result", "os.geteuid", "os.sched_getaffinity"),
    *("os.PathLike", "os.fsdecode", "os.strerror"),
    *("signal.SIGINT", "signal.default_int_handler", "signal.getsignal", "signal.signal"),
}
POSIX_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"}


def faults(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(ast.Name("os" | "signal" as module), name) if f"{module}.{name}" not in PORTABLE:
                yield f"{module}.{name}"
            case ast.Import([ast.alias(name)]) | ast.ImportFrom(name) if name in POSIX_MODULES:
                yield name
            case ast.Attribute(ast.Name("shlex"), "join"):
                yield "shlex.join"
            case ast.Call() if is_text_file(node) and "encoding" not in [each.arg for each in node.keywords]:
                yield ast.unparse(node)


def is_text_file(call):
    name = ast.unparse(call.func)
    words = [each.value for each in call.args if isinstance(each, ast.Constant)]
    opens_path = name == "open" or (name.endswith(".open") and len(words) == len(call.args))
    return name.endswith(("read_text", ".write_text")) or (opens_path and not any("b" in word for word in words))


@pytest.mark.parametrize(
    "line", ["path.read_text()", "path.open('w')", "open(name)", "os.fork()", "signal.SIGHUP", "import fcntl"]
)
def test_the_search_of_the_source_knows_a_fault(line):
    assert len(list(faults(line))) == 1


def test_the_source_names_each_encoding_and_uses_nothing_that_windows_lacks():
    sources = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    assert len(sources) > 100
    assert [(path.name, fault) for path in sources for fault in faults(path.read_bytes())] == []


def test_the_version_and_the_notice(capsys):
    assert (main(["--version"]), capsys.readouterr().out) == (0, f"Grandline {PYPROJECT['project']['version']}\n")
    main(["--help"])
    for text in (capsys.readouterr().out, as_html(full_page(["Zoro", "Nami"])).decode()):
        assert "unofficial tool, with no art or text from the games" in " ".join(text.split())


@pytest.mark.parametrize(
    ("word", "posix", "windows"),
    [
        ("tracker.6=8", "tracker.6=8", "tracker.6=8"),
        ("Mr. 3", "'Mr. 3'", '"Mr. 3"'),
        (r"C:\cards\new.csv", r"'C:\cards\new.csv'", r"C:\cards\new.csv"),
        ("my cards\\", "'my cards\\'", '"my cards\\\\"'),
        ("Tom&Jerry", "'Tom&Jerry'", '"Tom&Jerry"'),
        ("3,5", "3,5", '"3,5"'),  # to PowerShell, a list
        ('"Red" Hair', "'\"Red\" Hair'", '"""Red"" Hair"'),
        ("", "''", '""'),
    ],
)
def test_a_command_to_paste_is_quoted_for_the_system(monkeypatch, word, posix, windows):
    for platform, expected in {"linux": posix, "win32": windows}.items():
        monkeypatch.setattr("simcore.words.sys", SimpleNamespace(platform=platform))
        assert as_typed("simulate", word) == f"simulate {expected}"


def examples(command):
    yield from re.findall(r"simulate .*", command.epilog)
    for each in command.commands.values() if isinstance(command, click.Group) else ():
        yield from examples(each)


def test_the_examples_of_the_help_mean_the_same_in_every_shell():
    lines = list(examples(simulate))
    assert len(lines) > 20
    words = [word for line in lines for word in shlex.split(line, posix=False)]
    assert [word for word in words if not re.fullmatch(r'[\w=.,:/+%-]+|"[^"$`\\!]*"', word)] == []


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(simulate.commands, "toy", toy_commands.commands)


def test_windows_gets_what_was_typed_and_not_the_files_that_it_matches(toy, tmp_path, monkeypatch, capsys):
    (tmp_path / "cards.csv").touch()
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["simulate", "toy", "replay", "--names", "*"])
    assert main() == 0
    assert "* rolls 3" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["cp437", "cp1252"])
def test_a_legacy_console_gets_no_codes_and_no_question_marks(toy, monkeypatch, encoding):
    screen = io.TextIOWrapper(io.BytesIO(), encoding, newline="\r\n")
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(console, "os", SimpleNamespace(name="nt", environ={}))
    monkeypatch.setattr("simcli.progress._PATIENCE_SECONDS", 1e9)  # rich draws the bar by Windows's own calls
    assert main(["toy", "run", "--json", "--help"]) == main(["toy", "run"]) == 0
    assert main(["toy", "replay", "--names", "“Ōkiku” – 2×3…"]) == 0
    text = screen.buffer.getvalue().decode(encoding)
    assert ("?" in text, "\x1b" in text) == (False, False)
    assert ("“Okiku” – 2×3…" if encoding == "cp1252" else '"Okiku" - 2x3...') in text


@pytest.mark.parametrize(
    ("name", "copy"),
    [("aux.csv", "_aux.csv"), ("COM1.a.csv", "_COM1.a.csv"), ("cards.", "cards-"), ("conan.csv", "conan.csv")],
)
def test_a_copy_gets_a_name_that_windows_allows(name, copy):
    assert Copies(None).of(Path(name), instead="") == copy


def test_a_result_gets_a_name_that_windows_allows(tmp_path):
    result = Result("T", texts={"Con.csv": "", 'a<b>:"c"|?*.csv': ""})
    assert list(files.save([result], tmp_path, "run").values()) == ["_Con.csv", "a-b-c.csv"]


def test_a_file_that_a_spreadsheet_holds_open_costs_no_result(tmp_path, monkeypatch, caplog):
    def replace(draft, path):
        if path.name == "a.csv":
            raise PermissionError(13, "Access is denied")
        draft.rename(path)

    files.save([], tmp_path, "run", [File("a.csv", b"old")])
    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(Path, "unlink", lambda path, missing_ok=False: replace(path, path) if path.exists() else None)
    assert list(files.save([], tmp_path, "run", [File("a.csv", b"new"), File("b.csv", b"more")]).values()) == [
        "a-2.csv",
        "b.csv",
    ]
    assert sorted(path.read_bytes() for path in tmp_path.glob("*.csv")) == [b"more", b"new", b"old"]
    assert "a-2.csv" in caplog.text


def test_templates_with_windows_line_endings_give_the_same_page(monkeypatch):
    def get_source(*arguments):
        source, *rest = usual(*arguments)
        return source.replace("\n", "\r\n"), *rest

    page, usual = as_html(full_page(["Zoro", "Nami"])), jinja2.PackageLoader.get_source
    monkeypatch.setattr(jinja2.PackageLoader, "get_source", get_source)
    assert as_html(full_page(["Zoro", "Nami"])) == page
