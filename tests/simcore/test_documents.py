"""The JSON document of a result."""

import json
import math

import numpy as np

from simcore import documents
from simcore.result import JointResult, Result, RowsOnDemand
from simcore.stats.estimates import Estimate

RATE = Estimate(0.5, 0.25, 0.75, is_rate=True)


def test_a_document_has_the_promised_keys_and_plain_values():
    keys = {
        "cells": [{"rate": RATE, "unknown": Estimate(math.nan, math.nan, math.nan)}],
        "numpy": (np.int32(3), np.float32("inf"), np.True_, np.arange(2)),
        "name": "ルフィ",
    }
    result = Result("T", ["Found."], keys=keys, seed=2**64 - 1, settings={"players": range(3, 5)})
    text = documents.as_bytes(result)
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
    joint = documents.document(JointResult(Result("", partial=True), parts))
    assert (joint["format"], joint["seed"], joint["assumed"], joint["partial"]) == (1, 4, ["x", "y", "z"], True)
    assert joint["b"] == documents.document(parts["b"])


def test_rows_that_are_made_on_demand_are_written_as_any_others():
    rows = [{"place": place, "rate": RATE, "unknown": math.nan} for place in range(3)]
    listed, on_demand = (Result("T", keys={"a": {"rows": each}}) for each in (rows, RowsOnDemand(3, rows.__getitem__)))
    assert documents.as_bytes(on_demand) == documents.as_bytes(listed)
    assert documents.document(on_demand) == documents.document(listed)
