"""`simulate report`, on the real games."""

import json

from simcli.main import main


def test_the_report_holds_what_each_study_says_alone(capsys, tmp_path):
    def document(*arguments):
        assert main([*arguments, "-n", "40", "--seed", "3", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    report = document("report", "--out", str(tmp_path))
    matchups = document("island", "matchups")
    assert report["island_matchups"] == matchups
    assert report["bento_tracker"] == document("bento", "tracker")
    assert (report["format"], report["seed"], report["partial"]) == (1, 3, False)
    assert set(matchups["assumed"]) <= set(report["assumed"])
    for study in ("matchups", "tracker"):
        assert {".csv", ".png"} <= {file.suffix for file in tmp_path.glob(f"*{study}*")}


def test_a_missing_roster_is_refused(capsys, tmp_path):
    assert main(["report", "--roster", str(tmp_path / "cards.csv"), "--out", str(tmp_path / "out")]) == 2
    assert "cards.csv" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
