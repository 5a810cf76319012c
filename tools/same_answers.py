"""Shows that a change to the code moves no digit.

    python tools/same_answers.py FOLDER

The first time, it records the JSON of every command on small seeded runs. From then on it compares with that record.
"""

import difflib
import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests" / "support"))

import surface  # noqa: E402


def lines_of(run):
    """The same from any checkout."""
    return json.dumps(surface.printed(run), indent=1, sort_keys=True).replace(str(ROOT), "").splitlines(keepends=True)


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    changed = 0
    for run in surface.RUNS:
        record, now = folder / f"{re.sub(r'[^A-Za-z0-9]+', '-', run)[:200]}.json", lines_of(run)
        if not record.exists():
            record.write_text("".join(now), encoding="utf-8")
        elif (before := record.read_text(encoding="utf-8").splitlines(keepends=True)) != now:
            changed += 1
            sys.stdout.writelines(list(difflib.unified_diff(before, now, run, "now", n=1))[:40])
    print(f"{changed} of {len(surface.RUNS)} answers changed.")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
