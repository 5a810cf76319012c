"""Where kernels are kept when the home folder takes no files. A file stands in its way, which stops root too."""

import os
import sys
import tempfile

import pytest

from simcore.jit import cache_folder as module
from simcore.jit.cache_folder import cache_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no private temporary folder")


@pytest.fixture
def usual(tmp_path, monkeypatch):
    folder = tmp_path / "home/cache"
    monkeypatch.delenv("GRANDLINE_CACHE", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: folder)
    monkeypatch.setattr(module, "_default_folder", module._default_folder.__wrapped__)
    return folder


@pytest.fixture
def spare(usual, tmp_path, monkeypatch):
    usual.parent.touch()
    (tmp_path / "temp").mkdir()
    (tmp_path / "temp").chmod(0o1777)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    return tmp_path / f"temp/grandline-{os.geteuid()}"


def test_the_usual_folder_is_used_and_left_tidy(usual):
    assert cache_folder() == usual
    assert not list(usual.iterdir())


def test_a_named_folder_wins(spare, monkeypatch, tmp_path):
    monkeypatch.setenv("GRANDLINE_CACHE", str(tmp_path / "mine"))
    assert cache_folder() == tmp_path / "mine"


def test_a_home_that_takes_no_files_gives_the_same_private_folder_each_time(spare):
    assert [cache_folder(), cache_folder()] == [spare, spare]
    assert spare.stat().st_mode & 0o777 == 0o700


def test_a_user_with_no_home_gets_no_folder_called_tilde(spare, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: type(spare)("~/.cache"))
    assert cache_folder() == spare
    assert not (tmp_path / "~").exists()


@pytest.mark.parametrize("mode", [0o770, 0o707, 0o755])
def test_a_folder_that_is_open_to_others_is_not_used(usual, spare, mode):
    spare.mkdir()
    spare.chmod(mode)
    assert cache_folder() == usual


def test_a_link_is_not_followed(usual, spare, tmp_path):
    (tmp_path / "elsewhere").mkdir(0o700)
    spare.symlink_to(tmp_path / "elsewhere")
    assert cache_folder() == usual


def test_another_users_folder_is_not_used(usual, spare, monkeypatch):
    monkeypatch.setattr(module, "_guards_its_entries", lambda *_: True)
    monkeypatch.setattr(os, "geteuid", lambda: 54321)  # so the folder that it makes is somebody else's
    assert cache_folder() == usual


def test_a_temporary_folder_where_anyone_may_rename_anything_is_not_used(usual, spare):
    spare.parent.chmod(0o777)
    assert cache_folder() == usual
