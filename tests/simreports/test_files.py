"""JSON documents, CSV sheets, and the folders that they are written to."""

import csv
import io
import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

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
    written = files.save([Result("T", story=["Round 1"], tables=tables)], tmp_path / "new", {"run.json": "{}"})
    assert written == ["run.json", "a-b.csv", "A-b-2.csv", "result.csv", "replay.txt"]
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == sorted(written)


def test_runs_that_start_at_once_get_a_folder_each(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        folders = set(pool.map(lambda _: disk.new_folder(tmp_path / "results", "bento-run"), range(40)))
    assert len(folders) == 40


@pytest.mark.parametrize(("fault", "raised"), [(OSError(28, "No space left"), InputError), (KeyboardInterrupt, None)])
def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch, fault, raised):
    def write_half(path, content):
        path.write_text("ne", encoding="utf-8")
        raise fault

    (tmp_path / "a.csv").write_text("old", encoding="utf-8")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(raised or fault):
        disk.write_whole(tmp_path / "a.csv", b"new")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["old"]


def test_checking_a_folder_leaves_nothing_behind(tmp_path):
    disk.check_folder(tmp_path / "a/b")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["file", "file/below", "new/" + "x" * 300], ids=["file", "below", "long"])
def test_an_unusable_folder_is_refused(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Name another folder"):
        disk.check_folder(tmp_path / name)
