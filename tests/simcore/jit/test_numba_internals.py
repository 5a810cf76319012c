"""Numba is left as it was found, and only one package leans on its private parts."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, stored

CHECKOUT = Path(__file__).resolve().parents[3]
SOURCES = ("simcore", "bentosim", "islandsim", "reports", "cli", "benchmarks", "tools")
PUBLIC = ("numba.njit", "numba.types.", "numba.extending.", "numba.config.DISABLE_JIT", "numba.__version__")

# Too long for LLVM to inline, so that the linker sees its name. It is never run.
BALLAST = "; ".join(f"meat = meat * meat % (plate.rice + {number})" for number in range(40))
OUR_KERNELS = f"""
import numpy as np
from simcore.jit.decorators import kernel, shared

def plate(*fields):
    return np.array([(1, 2)], [(name, "i8") for name in fields])[0]

@shared
def meat_on(plate):
    meat = plate.meat
    if meat > 9: {BALLAST}
    return meat

@kernel
def count_meat(plate): return meat_on(plate)

@kernel
def count_first_meat(plates): return meat_on(plates[0])

@kernel
def pile_at(plate, place): return plate.piles[place]
"""

EVERY_PLACE = """
import json
from kernels import np, pile_at

def tried(place):
    try:
        return pile_at(np.array([([4, 5],)], [("piles", "i8", 2)])[0], place)
    except IndexError:
        return None

print(json.dumps([tried(place) for place in range(-1, 3)]))
"""

BEFORE_AND_AFTER = """
import json, sys
import numba, numpy as np

def a_users_kernel():
    jitted = numba.njit(lambda plate: plate.meat)
    assert jitted(np.array([(1, 2)], [("meat", "i8"), ("rice", "i8")])[0]) == 1
    return jitted

def ways(jitted):
    (signature,) = jitted.signatures
    code = jitted.inspect_llvm(signature)
    return {"named by Numba": "6RecordI" in code, "unboxed by Numba": "numba_extract_record_data" in code}

def contents():
    "What Numba's modules hold, what their classes and other objects hold, and what their tables hold."
    found = {}
    def note(path, thing, depth):
        found[path] = thing
        is_numbas = type(thing).__module__.startswith("numba") or isinstance(thing, type)
        if depth and (type(thing) is dict or is_numbas):
            for key, part in list((thing if type(thing) is dict else getattr(thing, "__dict__", {})).items()):
                note((*path, key), part, depth - 1)
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("numba", "llvmlite"):
            for key, thing in list(vars(module).items()):
                note((name, key), thing, 2)
    return found

def is_behaviour(path, thing):
    if path[1] in ("loc_info", "_typecache"):  # its own notes of what it compiled last, and of the types in use
        return False
    return callable(thing) or isinstance(thing, property) or path[0] == "numba.core.config"

first = a_users_kernel()
before = contents()

import bentosim.kernel.game, islandsim.fights.match
from kernels import count_meat, plate
assert count_meat(plate("meat", "rice")) == 1

after = contents()
changed = [str(path) for path, old in before.items() if is_behaviour(path, old) and after.get(path) is not old]
for path in after.keys() - before.keys():
    owner = before.get(path[:-1])
    if isinstance(owner, type) and is_behaviour(path, after[path]):
        changed.append(str(path))
print(json.dumps([changed, ways(first), ways(a_users_kernel()), ways(count_meat)]))
"""


@pytest.fixture
def in_new_python(tmp_path):
    (tmp_path / "kernels.py").write_text(OUR_KERNELS, encoding="utf-8")

    def run(program):
        environment = os.environ | {"GRANDLINE_CACHE": "cache", "NUMBA_DISABLE_JIT": "0"}
        command = [sys.executable, "-B", "-c", program]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def printed(process):
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def test_importing_the_games_and_running_a_kernel_changes_nothing_in_numba(in_new_python):
    changed, users_before, users_after, ours = printed(in_new_python(BEFORE_AND_AFTER))
    assert changed == []
    assert users_before == users_after == {"named by Numba": True, "unboxed by Numba": True}
    assert ours == {"named by Numba": False, "unboxed by Numba": False}


def test_kernels_cached_by_two_processes_keep_their_own_code_in_a_third(in_new_python, tmp_path):
    """Each of the two meets its record at the same point, so Numba gives both layouts one serial number."""
    meat_first, rice_first = "count_meat(plate('meat', 'rice'))", "count_meat(plate('rice', 'meat'))"
    for calls, counts in [(meat_first, [1]), (rice_first, [2]), (f"{meat_first}, {rice_first}", [1, 2])]:
        assert printed(in_new_python(f"from kernels import *; print([{calls}])")) == counts
    assert len(list(tmp_path.glob("cache/*.kernel"))) == 2


def test_a_record_that_would_keep_numbas_name_is_refused(in_new_python):
    process = in_new_python("from kernels import *; count_first_meat((plate('meat', 'rice'),))")
    assert "TypeError: kernels.count_first_meat" in process.stderr


class Pile(Record):
    kind: int = stored(np.uint8)
    tokens: int


class Shelf(Record):
    total: int
    piles: Array = stored(Pile, 2, 3)
    counts: Array = stored(np.int16, 2, 3)


@inlined
def _double(row):
    for place in range(len(row)):
        row[place] *= 2


@kernel
def _restock(shelf, row, column):
    shelf.piles[row, column].tokens = shelf.counts[row, column] = 7
    shelf.piles[0][1] = shelf.piles[row, column]
    _double(shelf.counts[row])
    shelf.total = shelf.counts[1, 2] + shelf.piles[0, 1].tokens + 100 * len(shelf.piles)


def test_an_entry_of_an_array_in_a_record_is_the_same_however_it_is_reached():
    shelf = Shelf.new()
    shelf.counts[:] = [[1, 2, 3], [-4, 5, 6]]
    _restock(shelf, 1, 2)
    assert shelf.counts.tolist() == [[1, 2, 3], [-8, 10, 14]]
    assert np.asarray(shelf.piles)["tokens"].tolist() == [[0, 7, 0], [0, 0, 7]]
    assert shelf.total == 14 + 7 + 200


def test_checking_bounds_catches_an_index_beyond_either_end(in_new_python, monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert printed(in_new_python(EVERY_PLACE)) == [None, 4, 5, None]


def private_parts(source):
    """The names of Numba's that a source imports or spells out, other than the documented ones that we use."""
    tree, names = ast.parse(source), set()
    inner = {node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Attribute) and node not in inner:
            names.add(ast.unparse(node))
    numbas = {name for name in names if name.startswith(("numba.", "llvmlite.binding"))}
    return {name for name in numbas if not f"{name}.".startswith(PUBLIC) or name.startswith("numba.extending._")}


@pytest.mark.parametrize(
    "source",
    [
        "from numba.core import cgutils",
        "import numba.core.types",
        "from numba import _dynfunc",
        "numba.core.config.OPT",
    ],
)
def test_a_private_part_is_noticed(source):
    assert private_parts(source)


def test_one_package_alone_touches_numbas_private_parts():
    files = [file for folder in SOURCES for file in (CHECKOUT / folder).rglob("*.py")]
    assert {file.parent.name for file in files if private_parts(file.read_bytes())} == {"numba_internals"}
