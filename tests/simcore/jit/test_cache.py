"""The kernel cache, tried as it is used: by one process after another, on a small game whose files are edited."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from simcore.jit.cache import VERSIONS_KEPT, KernelCache

FILES = {
    "game/__init__.py": "",
    "game/points.py": "MEAT = 3",
    "game/rules.py": """
from game import points
from simcore.jit.decorators import inlined
try:
    from house_rules import BONUS
except ImportError:
    BONUS = 0
@inlined
def score(meat): return meat * points.MEAT + BONUS
""",
    "game/play.py": """
from game.rules import score
from simcore.jit.decorators import kernel
@kernel
def play(meat): return score(meat)
""",
    "game/notes.py": "",
    "house_rules.py": "BONUS = 0",
}
PROGRAM = "import logging; logging.basicConfig(level='INFO'); import game.notes, game.play; print(game.play.play(10))"


@dataclass
class Project:
    folder: Path

    def start(self, **environment):
        environment = {"GRANDLINE_CACHE": "cache", "NUMBA_BOUNDSCHECK": "0", "NUMBA_DISABLE_JIT": "0"} | environment
        return subprocess.Popen(
            [sys.executable, "-B", "-c", PROGRAM],
            cwd=self.folder,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def finish(self, process):
        """The score, and whether it had to be compiled."""
        score, self.notices = process.communicate()
        assert process.returncode == 0, self.notices
        return int(score), "Compiling" in self.notices

    def play(self, **environment):
        return self.finish(self.start(**environment))

    def kept(self):
        return sorted((self.folder / "cache").iterdir())


@pytest.fixture(scope="module")
def played_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "game").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert Project(folder).play() == (30, True)
    return folder


@pytest.fixture
def project(played_once, tmp_path):
    return Project(shutil.copytree(played_once, tmp_path / "project"))


def test_a_kernel_is_kept_through_an_edit_to_a_file_that_it_does_not_use(project):
    (project.folder / "game/notes.py").write_text("NOTE = 1", encoding="utf-8")
    assert project.play() == (30, False)


@pytest.mark.parametrize(
    ("file", "old", "new", "score"),
    [("game/rules.py", "meat *", "meat +", 13), ("game/points.py", "3", "4", 40), ("house_rules.py", "0", "5", 35)],
)
def test_an_edit_to_an_imported_rule_or_constant_is_seen(project, file, old, new, score):
    (project.folder / file).write_text(FILES[file].replace(old, new), encoding="utf-8")
    assert project.play() == (score, True)


def test_an_import_below_a_definition_is_seen(project):
    late = "def unused(): pass\nfrom game.rules import score\n'''\ndef in_a_string\n'''\n"
    text = FILES["game/play.py"].replace("from game.rules import score\n", "").replace("@kernel", f"{late}@kernel")
    (project.folder / "game/play.py").write_text(text, encoding="utf-8")
    assert project.play()[0] == 30
    (project.folder / "game/points.py").write_text("MEAT = 4", encoding="utf-8")
    assert project.play() == (40, True)


def test_other_flags_get_a_kernel_of_their_own(project):
    assert project.play(NUMBA_BOUNDSCHECK="1") == (30, True)
    assert len(project.kept()) == 2


def test_a_folder_that_cannot_be_written_to_costs_only_a_notice(project):
    assert project.play(GRANDLINE_CACHE="house_rules.py/cache") == (30, True)
    assert "Set GRANDLINE_CACHE" in project.notices


def test_a_damaged_file_is_replaced(project):
    (file,) = project.kept()
    file.write_bytes(file.read_bytes()[:-100])
    assert [project.play(), project.play()] == [(30, True), (30, False)]


def test_two_processes_may_start_at_once(project):
    shutil.rmtree(project.folder / "cache")
    assert [project.finish(process)[0] for process in [project.start(), project.start()]] == [30, 30]
    assert len(project.kept()) == 1
    assert project.play() == (30, False)


def test_the_versions_longest_unused_are_forgotten(project):
    project.kept()[0].unlink()
    old = [project.folder / f"cache/game.play.play-{age}.kernel" for age in range(10)]
    another = project.folder / "cache/game.play.play_more-0.kernel"
    for age, file in enumerate([*old, another]):
        file.touch()
        os.utime(file, (10**9 - age,) * 2)
    project.play()
    assert [file for file in old if file.exists()] == old[: VERSIONS_KEPT - 1]
    assert another.exists()


def test_a_kernel_that_closes_over_a_value_is_refused():
    points = 3
    with pytest.raises(TypeError, match="cannot be cached"):
        KernelCache(lambda meat: meat * points)
