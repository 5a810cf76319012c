"""JSON documents, CSV sheets, and the folders that they are written to."""

import csv
import hashlib
import io
import json
import math
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from simcore import documents
from simcore.errors import InputError
from simcore.estimates import Estimate
from simcore.result import Result, Table
from simreports import disk, files
from simreports.spreadsheets.csv_files import as_csv

RATE = Estimate(0.5, 0.25, 0.75, is_rate=True)


def test_a_document_has_the_promised_keys_and_plain_values():
    keys = {
        "cells": [{"rate": RATE, "unknown": Estimate(math.nan, math.nan, math.nan)}],
        "numpy": (np.int32(3), np.float32("inf"), np.True_, np.arange(2)),
        "name": "ルフィ",
    }
    result = Result("T", ["Found."], keys=keys, seed=2**64 - 1, settings={"players": range(3, 5)})
    text = documents.as_text(documents.document(result))
    assert text.isascii()
    assert json.loads(text) == {
        "format": 1,
        "seed": 2**64 - 1,
        "settings": {"players": [3, 4]},
        "assumed": [],
        "partial": False,
        "findings": ["Found."],
        "cells": [
            {
                "rate": {"value": 0.5, "low": 0.25, "high": 0.75, "exact": False},
                "unknown": {"value": None, "low": None, "high": None, "exact": False},
            }
        ],
        "numpy": [3, None, True, [0, 1]],
        "name": "ルフィ",
    }


def test_a_joint_document_gathers_what_its_parts_assumed():
    parts = {"a": Result("A", assumed=["x", "y"], seed=4), "b": Result("B", assumed=["y", "z"], seed=4, partial=True)}
    joint = documents.joint_document(parts, partial=True)
    assert (joint["format"], joint["seed"], joint["assumed"], joint["partial"]) == (1, 4, ["x", "y", "z"], True)
    assert joint["b"] == documents.document(parts["b"])


def read(sheet):
    assert sheet.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))


def test_a_sheet_spreads_estimates_and_leaves_the_unknown_blank():
    rows = [{"name": 'ルフィ, "L"', "rate": RATE, "n": np.int64(-3)}, {"name": None, "n": math.nan, "late": True}]
    assert read(as_csv(Table("t", rows))) == [
        ["name", "rate", "rate_low", "rate_high", "n", "late"],
        ['ルフィ, "L"', "0.5", "0.25", "0.75", "-3", ""],
        ["", "", "", "", "", "yes"],
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@x", " =1", "\t=1"])
def test_text_is_never_a_formula_and_a_negative_number_stays_a_number(name):
    guarded = "'" + name.replace("\t", " ")
    assert read(as_csv(Table("t", [{name: name, "n": -1.5}]))) == [[guarded, "n"], [guarded, "-1.5"]]


def test_a_partial_sheet_says_so():
    assert read(as_csv(Table("t", [{"n": 1}]), partial=True)) == [["n", "partial"], ["1", "yes"]]


def test_files_stay_in_their_folder_and_never_share_a_name(tmp_path):
    tables = [Table(name, [{"n": 1}]) for name in ("../a/b", "A b", "?")]
    result = Result("T", story=["Round 1"], tables=tables)
    written = files.save([result], tmp_path / "new", "run", [("run.json", b"{}")])
    assert written == ["run.json", "a-b.csv", "A-b-2.csv", "result.csv", "replay.txt"]
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == sorted([*written, disk.MANIFEST])


def test_runs_that_start_at_once_get_a_folder_each(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        folders = set(pool.map(lambda _: disk.new_folder(tmp_path / "results", "bento-run"), range(40)))
    assert len(folders) == 40


@pytest.mark.parametrize(("fault", "raised"), [(OSError(28, "No space left"), InputError), (KeyboardInterrupt, None)])
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch, fault, raised):
    def fail(_):
        raise fault

    disk.write_results(tmp_path, "run", [("a.csv", b"old")], is_finished=True)
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised or fault):
        disk.write_results(tmp_path, "run", [("a.csv", b"new")], is_finished=True)
    assert contents(tmp_path) == before


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != disk.MANIFEST}


@pytest.fixture
def write(tmp_path):
    def run(command="tune", is_finished=True, inputs=(), **files):
        disk.write_results(tmp_path, command, files.items(), is_finished, inputs)
        return contents(tmp_path)

    return run


def test_a_run_takes_the_place_of_the_same_commands_earlier_one(write):
    write(a=b"1", b=b"1")
    assert write(a=b"2") == {"a": b"2"}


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


def test_ctrl_c_among_the_pictures_leaves_a_finished_run_whole(write, tmp_path, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    write(a=b"whole")
    monkeypatch.setattr("simreports.charts.as_pictures", interrupted)
    with pytest.raises(KeyboardInterrupt):
        files.save([Result("T", charts=[object()])], tmp_path, "tune", [("a", b"cut")])
    assert contents(tmp_path) == {"a": b"whole", "a-2": b"cut"}


@pytest.mark.parametrize("manifest", ["", '["a"]', '{"a": 1}', '{"../beside": ["tune", true, "%s"]}'])
def test_a_damaged_manifest_costs_no_file(tmp_path, manifest):
    folder = tmp_path / "out"
    folder.mkdir()
    for path in (folder / "a", tmp_path / "beside"):
        path.write_bytes(b"mine")
    (folder / disk.MANIFEST).write_text(manifest.replace("%s", hashlib.sha256(b"mine").hexdigest()), encoding="utf-8")
    disk.write_results(folder, "tune", [("a", b"new")], is_finished=True)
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
