"""The files that results are saved as."""

from dataclasses import replace

import pytest

from pages import AWKWARD, full_page
from simcore.result import Result, Table
from simreports import disk, files
from simreports.disk import File


def test_files_stay_in_their_folder_and_never_share_a_name(tmp_path):
    tables = [Table(name, [{"n": 1}]) for name in ("../a/b", "A b", "?")]
    result = Result("T", story=["Round 1"], tables=tables)
    written = list(files.save([result], tmp_path / "new", "run", [File("run.json", b"{}")]).values())
    assert written == ["run.json", "a-b.csv", "A-b-2.csv", "result.csv", "replay.txt"]
    assert sorted(path.name for path in (tmp_path / "new").iterdir()) == sorted([*written, disk.MANIFEST])


def test_a_page_brings_a_workbook_and_svg_files_and_always_the_same_bytes(tmp_path):
    page = full_page(AWKWARD)
    section = replace(page.sections[0], charts=page.sections[0].charts[:1], texts={"cards.xlsx": b"\xff"})
    plain = ["cards.xlsx", "fighters.csv", "chart.png"]
    assert list(files.save([section], tmp_path / "plain", "run").values()) == plain
    for folder in ("a", "b"):
        written = list(files.save([section, Result("", page=page)], tmp_path / folder, "run").values())
    assert sorted(written) == sorted([*plain, "report.html", "report.xlsx", "chart.svg"])
    assert all((tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes() for name in written)
    assert (tmp_path / "a/cards.xlsx").read_bytes() == b"\xff"
    assert "dc:date" not in (tmp_path / "a/chart.svg").read_text(encoding="utf-8")


def test_ctrl_c_among_the_pictures_leaves_a_finished_run_whole(tmp_path, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    files.save([], tmp_path, "tune", [File("a", b"whole")])
    monkeypatch.setattr("simreports.charts.as_pictures", interrupted)
    with pytest.raises(KeyboardInterrupt):
        files.save([Result("T", charts=[object()])], tmp_path, "tune", [File("a", b"cut")])
    assert {path.name: path.read_bytes() for path in tmp_path.glob("a*")} == {"a": b"whole", "a-2": b"cut"}
