"""The folders that results are written to, and whose files may be replaced."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from simcore.inputs.errors import InputError
from simreports import disk
from simreports.disk import File


def test_runs_that_start_at_once_get_a_folder_each(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        folders = set(pool.map(lambda _: disk.new_folder(tmp_path / "results", "bento-run"), range(40)))
    assert len(folders) == 40


@pytest.mark.parametrize(("fault", "raised"), [(OSError(28, "No space left"), InputError), (KeyboardInterrupt, None)])
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch, fault, raised):
    def fail(_):
        raise fault

    disk.write_results(tmp_path, "run", [File("a.csv", b"old")], is_finished=True)
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised or fault):
        disk.write_results(tmp_path, "run", [File("a.csv", b"new")], is_finished=True)
    assert contents(tmp_path) == before


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != disk.MANIFEST}


@pytest.fixture
def write(tmp_path):
    def run(command="tune", is_finished=True, inputs=(), **files):
        disk.write_results(
            tmp_path,
            command,
            [File(name, data, name.partition("_")[2]) for name, data in files.items()],
            is_finished,
            inputs,
        )
        return contents(tmp_path)

    return run


def test_a_run_takes_the_place_of_the_same_commands_earlier_one(write):
    write(a=b"1", b=b"1")
    assert write(a=b"2") == {"a": b"2"}


def test_in_a_subfolder_too_only_our_own_unedited_files_are_replaced(tmp_path):
    def write(content, *names):
        disk.write_results(tmp_path, "report", [File(name, content) for name in names], is_finished=True)
        return contents(tmp_path / "data")

    write(b"1", "loose.csv", "data/a.csv", "data/edited.csv", "data/stale.csv")
    (tmp_path / "data/edited.csv").write_bytes(b"mine")
    assert write(b"2", "data/a.csv", "data/edited.csv") == {"a.csv": b"2", "edited.csv": b"mine", "edited-2.csv": b"2"}
    assert not (tmp_path / "loose.csv").exists()


def test_a_file_that_we_did_not_write_is_never_ours_even_if_it_held_the_same(write, tmp_path):
    (tmp_path / "a").write_bytes(b"1")
    assert write(a=b"1") == {"a": b"1"}
    assert write(a=b"2") == {"a": b"1", "a-2": b"2"}
    assert write(a=b"3") == {"a": b"1", "a-2": b"3"}


def test_an_edited_file_is_neither_replaced_nor_removed(write, tmp_path):
    write(a=b"1", b=b"1")
    for name in "ab":
        (tmp_path / name).write_bytes(b"mine")
    assert write(a=b"2") == {"a": b"mine", "b": b"mine", "a-2": b"2"}


def test_a_set_is_kept_and_numbered_as_one(write, tmp_path):
    """What follows the _ names the set."""
    write(a_s=b"1", b_s=b"1", c_t=b"1", d_t=b"1")
    for name in ("a_s", "c_t"):
        (tmp_path / name).write_bytes(b"mine")
    kept = {"a_s": b"mine", "b_s": b"1", "c_t": b"mine", "d_t": b"1"}
    assert write(a_s=b"2", b_s=b"2") == kept | {"a_s-2": b"2", "b_s-2": b"2"}


def test_an_input_is_neither_replaced_nor_removed(write, tmp_path):
    write(a=b"1", b=b"1")
    assert write(a=b"2", inputs=[tmp_path / "a", tmp_path / "b"]) == {"a": b"1", "b": b"1", "a-2": b"2"}


def test_another_commands_files_stay(write):
    write("run", a=b"run", b=b"run")
    assert write("tune", a=b"tune") == {"a": b"run", "b": b"run", "a-2": b"tune"}


def test_an_unfinished_run_stands_beside_a_finished_one_until_the_next(write):
    write(a=b"whole", b=b"whole")
    write(a=b"cut", is_finished=False)
    assert write(a=b"cut later", is_finished=False) == {"a": b"whole", "b": b"whole", "a-2": b"cut later"}
    assert write(a=b"whole again") == {"a": b"whole again"}


@pytest.mark.parametrize("manifest", ["", '["a"]', '{"a": 1}', '{"../beside": ["tune", true, "%s", "../beside"]}'])
def test_a_damaged_manifest_costs_no_file(tmp_path, manifest):
    folder = tmp_path / "out"
    folder.mkdir()
    for path in (folder / "a", tmp_path / "beside"):
        path.write_bytes(b"mine")
    (folder / disk.MANIFEST).write_text(manifest.replace("%s", hashlib.sha256(b"mine").hexdigest()), encoding="utf-8")
    disk.write_results(folder, "tune", [File("a", b"new")], is_finished=True)
    assert contents(folder) == {"a": b"mine", "a-2": b"new"}
    assert (tmp_path / "beside").exists()


def test_checking_a_folder_leaves_nothing_behind(tmp_path):
    disk.check_folder(tmp_path / "a/b")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["file", "file/below", "new/" + "x" * 300], ids=["file", "below", "long"])
def test_an_unusable_folder_is_refused(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Name another folder"):
        disk.check_folder(tmp_path / name)
