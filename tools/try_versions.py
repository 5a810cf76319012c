"""Runs a quick report and part of the tests on one Python, with the lowest or the highest dependencies that we allow.

    python tools/try_versions.py 3.11 lowest-direct [TEST ...]

It needs uv. The tests are those that lean most on other people's libraries, and the fingerprints of both games.
If tests are named, it runs only those, and no report.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
TEST_TOOLS = ("pytest", "hypothesis", "playwright")
TESTS = (
    "tests/bentosim/bots/test_bot_files.py",
    "tests/bentosim/kernel/test_fingerprint.py",
    "tests/islandsim/fights/test_fingerprint.py",
    "tests/simcli/test_completion.py",
    "tests/simcli/test_frame.py",
    "tests/simcli/test_roster.py",
    "tests/simcore/jit",
    "tests/simcore/run/test_cluster.py",
    "tests/simcore/stats/test_ratings.py",
    "tests/simcore/inputs/test_sheets.py",
    "tests/simreports",
    "--ignore=tests/simreports/page/test_in_a_browser.py",
)


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=CHECKOUT).returncode:
        sys.exit(f"{' '.join(map(str, command))} ended with {status}.")


def oldest_numba() -> str:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return next(each.removeprefix("numba>=") for each in project["dependencies"] if each.startswith("numba>="))


def try_on(version: str, resolution: str, tests: list[str], scratch: Path) -> None:
    python = scratch / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    install = "uv", "pip", "install", "--python", scratch / "env"
    run("uv", "venv", "--python", version, scratch / "env")
    run(*install, "--resolution", resolution, "--only-binary", ":all:", "--all-extras", "-r", "pyproject.toml")
    run(*install, "--quiet", *TEST_TOOLS, "--editable", ".")
    numba = subprocess.check_output([python, "-c", "import numba; print(numba.__version__)"], text=True).strip()
    print(f"Trying Numba {numba}.", flush=True)
    if resolution == "lowest-direct" and not f"{numba}.".startswith(f"{oldest_numba()}."):
        sys.exit(f"That is not the oldest that we allow, {oldest_numba()}, which may have no wheel for this Python.")
    if not tests:
        run(python, "-m", "simcli", "report", "--quick", "--out", scratch / "report")
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *(tests or TESTS))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="grandline-versions-") as name:
        try_on(sys.argv[1], sys.argv[2], sys.argv[3:], Path(name))
