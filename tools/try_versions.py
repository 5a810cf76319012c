"""Runs a quick report and part of the tests on one Python, with the lowest or the highest dependencies that we allow.

    python tools/try_versions.py 3.11 lowest-direct

It needs uv. The tests are those that lean most on other people's libraries, and the fingerprints of both games.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
TEST_TOOLS = ("pytest", "hypothesis", "playwright")
TESTS = (
    "tests/bentosim/test_bot_files.py",
    "tests/bentosim/test_fingerprint.py",
    "tests/islandsim/test_fingerprint.py",
    "tests/simcli/test_completion.py",
    "tests/simcli/test_frame.py",
    "tests/simcli/test_roster.py",
    "tests/simcore/running/test_cluster.py",
    "tests/simcore/test_ratings.py",
    "tests/simcore/test_sheets.py",
    "tests/simreports",
    "--ignore=tests/simreports/page/test_in_a_browser.py",
)


def run(*command: str | Path) -> None:
    if status := subprocess.run(command, cwd=CHECKOUT).returncode:
        sys.exit(f"{' '.join(map(str, command))} ended with {status}.")


def try_on(version: str, resolution: str, scratch: Path) -> None:
    python = scratch / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    install = "uv", "pip", "install", "--python", scratch / "env"
    run("uv", "venv", "--python", version, scratch / "env")
    run(*install, "--resolution", resolution, "--only-binary", ":all:", "--all-extras", "-r", "pyproject.toml")
    run(*install, "--quiet", *TEST_TOOLS, "--editable", ".")
    run(python, "-m", "simcli", "report", "--quick", "--out", scratch / "report")
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *TESTS)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="grandline-versions-") as name:
        try_on(sys.argv[1], sys.argv[2], Path(name))
