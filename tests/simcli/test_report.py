"""`simulate report`, on the real games."""

import json

from island_table import fighter
from simcli.main import main
from simcore.result import Table
from simreports import files
from simreports.workbook import as_workbook


def test_the_report_holds_what_each_study_says_alone(capsys, tmp_path):
    def document(*arguments):
        assert main([*arguments, "-n", "40", "--seed", "3", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    report = document("report", "--out", str(tmp_path))
    matchups = document("island", "matchups")
    assert report["island_matchups"] == matchups
    for study in ("tracker", "characters", "strategies"):
        assert report[f"bento_{study}"] == document("bento", study)
    assert (report["format"], report["seed"], report["partial"]) == (1, 3, False)
    assert set(matchups["assumed"]) <= set(report["assumed"])
    for study in ("island", "tracker", "characters", "strategies"):
        assert {".csv", ".png"} <= {file.suffix for file in tmp_path.glob(f"{study}*")}
    assert not list(tmp_path.glob("*-2.*"))


def test_a_missing_roster_is_refused(capsys, tmp_path):
    assert main(["report", "--roster", str(tmp_path / "cards.csv"), "--out", str(tmp_path / "out")]) == 2
    assert "cards.csv" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_it_opens_with_each_answer_and_gives_each_sheet_to_its_game(capsys, tmp_path, monkeypatch):
    saved = []
    monkeypatch.setattr(files, "save", lambda results, *_: saved.extend(results) or [])  # drawing is slow
    book = tmp_path / "all.xlsx"
    crews = [Table(name, [{"name": name, "meals": 1}]) for name in ("Ace", "Law")]
    rosters = [Table(name, [fighter(f"{name} A"), fighter(f"{name} B")]) for name in ("Old", "New")]
    book.write_bytes(as_workbook([*crews, *rosters]))
    sheets = ["--pirates", str(book), "--roster", str(book), "--sheet", "New", "--sheet", "Law"]
    assert main(["report", *sheets, "-n", "20", "--out", str(tmp_path)]) == 0
    opening, _ = " ".join(capsys.readouterr().out.split()).split("Each study follows")
    assert len(saved) == 4
    assert all(result.findings[0] in opening for result in saved)
    assert "adds Law." in opening
    assert saved[0].settings["roster"]["sheet"] == "New"
