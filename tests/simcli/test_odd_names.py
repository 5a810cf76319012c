"""A fighter's name stays that text in all that `compare`, `rulings` and `check` print and write."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from island_table import ROSTER_COLUMNS, fighter, write_sheet
from simcli.main import main

NAMES = ["<script>x</script>", "=1+1", "$x$", "[red]", "ルフィ"]


@pytest.mark.parametrize("command", ["island compare --after after.toml", "island rulings", "check"])
def test_odd_names_stay_text(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    write_sheet(
        Path("cards.csv"), ROSTER_COLUMNS, [fighter(name, attack=2, energies=1 + at) for at, name in enumerate(NAMES)]
    )
    targets = json.dumps([f"win_rate.{name}=0%..1%" for name in NAMES])
    asked = f'[island]\nroster = "cards.csv"\ncards = "none"\nexact = true\ntargets = {targets}\n'
    Path("s.toml").write_text(asked, encoding="utf-8")
    attacks = "".join(f'"{name}.attack" = {3 + place}\n' for place, name in enumerate(NAMES))
    Path("after.toml").write_text(f"[island.settings]\n{attacks}", encoding="utf-8")
    main([*command.split(), *([] if command == "check" else ["--scenario"]), "s.toml", "--out", "out"])

    out, printed = Path("out"), capsys.readouterr().out
    (document,) = (json.loads(path.read_text(encoding="utf-8")) for path in out.glob("*.json"))
    rows = document.get("changes") or document.get("checks") or document["rulings"][:1]
    named = [name for name in NAMES if any(name in row["metric"] for row in rows)]
    assert len(named) >= (1 if "rulings" in command else len(NAMES))
    assert all(name in printed for name in named)
    for path in out.glob("*.csv"):
        cells = [cell for row in csv.reader(path.read_text(encoding="utf-8-sig").splitlines()) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)
    if "compare" in command:
        page = (out / "compare.html").read_text(encoding="utf-8")
        assert NAMES[0] not in page
        assert all(text in page for text in ("&lt;script&gt;x", *NAMES[1:], "The change", "The effect"))
        assert "$x$" in (out / "compare-heatmap.svg").read_text(encoding="utf-8")
        with zipfile.ZipFile(out / "compare.xlsx") as book:
            assert not any(b"<f>" in book.read(part) for part in book.namelist())
