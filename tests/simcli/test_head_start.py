"""The second process that compiles a report's games."""

from unittest import mock

import pytest

from simcli import head_start
from simcli.head_start import compiling_ahead
from simcore.run.budget import Budget


@pytest.fixture
def started(monkeypatch, tmp_path):
    monkeypatch.setattr(head_start, "_mark", lambda game: tmp_path / game)
    monkeypatch.setattr("simcore.run.pools.usable_cores", lambda: 2)
    monkeypatch.setattr("subprocess.Popen", popen := mock.MagicMock())
    return popen


def test_it_is_started_only_for_games_that_are_not_yet_compiled_and_ends_with_the_report(started):
    head_start.compile_game("bento")
    with pytest.raises(KeyboardInterrupt), compiling_ahead(["bento", "island"], Budget(threads=2)):
        raise KeyboardInterrupt
    assert started.call_args.args[0][-2:] == ["simcli.head_start", "island"]
    started.return_value.__enter__.return_value.kill.assert_called_once()

    head_start.compile_game("island")
    with compiling_ahead(["bento", "island"], Budget(threads=2)):
        started.assert_called_once()


def test_one_thread_means_one_process(started):
    with compiling_ahead(["bento"], Budget(threads=1)):
        started.assert_not_called()
