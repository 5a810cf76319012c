"""Running a command as a designer types it, in an empty folder."""

import json
import shlex
from pathlib import Path

import pytest

from simcli.main import main


@pytest.fixture
def simulate(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *words: (main([*shlex.split(line), *words]), *capsys.readouterr())


@pytest.fixture
def document(simulate):
    def run(line, *words):
        status, out, err = simulate(line, *words, "--json")
        assert status == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def write(simulate):
    def file(text, name="s.toml"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Path(name)

    return file
