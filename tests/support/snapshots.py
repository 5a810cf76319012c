"""The few tests that hold an answer's very words. UPDATE_SNAPSHOTS=1 accepts new ones."""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "snapshots"
MOST_LINES, MOST_COLUMNS = 36, 80


def assert_snapshot(name, text):
    """A regression fingerprint: it shows that the words have changed, not that they are right."""
    path = FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        FOLDER.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")
