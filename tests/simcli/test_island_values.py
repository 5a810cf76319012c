import csv
import json

from click.testing import CliRunner

from island_table import EXAMPLE_ROSTER
from simcli.main import simulate


def values(*arguments):
    return CliRunner().invoke(simulate, ["island", "values", "--roster", str(EXAMPLE_ROSTER), "-n", "200", *arguments])


def test_the_files_hold_the_same_prices(tmp_path):
    assert values("aster", "--out", str(tmp_path)).exit_code == 0
    document = json.loads((tmp_path / "island-values.json").read_text(encoding="utf-8"))
    table = list(csv.DictReader((tmp_path / "island-values.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert document["settings"]["fighter"] == "Aster"
    assert [row["name"] for row in table] == [row["name"] for row in document["values"]]
    assert table[0]["name"] == "one more die"
    assert 0 < float(table[0]["value_low"]) < float(table[0]["value"]) < float(table[0]["value_high"])
    assert (tmp_path / "island-values.png").stat().st_size
