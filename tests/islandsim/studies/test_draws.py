"""Draws are shown as draws, with their true cause."""

from pathlib import Path

from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from simcore.run.budget import Budget

NO_CARDS = Conditions(cards="none")


def test_a_roster_in_which_nobody_can_be_hurt(tmp_path):
    roster = tmp_path / "walls.csv"
    roster.write_text(
        "name,initiative,attack,defence,energies,ability 1\nA,1,1,6,5,dodge 1 die\nB,2,1,6,5,dodge 1 die",
        encoding="utf-8",
    )
    result = Matchups(NO_CARDS).run(Variant.read(roster), Budget(50))
    assert result.findings[0].startswith("Nobody beats anybody")
    assert result.findings[1].endswith(": neither side can deal damage.")
    assert set(result.charts[0].outlined) == {(0, 1), (1, 0)}


def test_a_fight_stopped_by_the_round_limit():
    variant = Variant.read(Path(__file__).parents[3] / "examples" / "roster.csv").changed([("round_limit", 1)])
    findings = Fight("Birch", "Dune", NO_CARDS).run(variant, Budget(50)).findings
    assert any(finding.endswith(": both still stand after round 1.") for finding in findings)
