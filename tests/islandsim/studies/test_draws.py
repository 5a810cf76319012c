"""Draws are shown as draws, with their true cause."""

from pathlib import Path

from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.pairs import DrawCauses
from simcore.run.budget import Budget

NO_CARDS = Conditions(cards="none")


def test_a_roster_in_which_nobody_can_be_hurt(tmp_path):
    roster = tmp_path / "walls.csv"
    roster.write_text(
        "name,initiative,attack,defence,energies,ability 1\nA,1,1,6,5,dodge 1 die\nB,2,1,6,5,dodge 1 die",
        encoding="utf-8",
    )
    facts = Matchups(NO_CARDS).measure(Variant.read(roster), Budget(50))
    assert facts.draw_causes == DrawCauses(harmless=True, out_of_rounds=False)
    result = Matchups(NO_CARDS).present(facts)
    assert set(result.charts[0].outlined) == {(0, 1), (1, 0)}


def test_a_fight_stopped_by_the_round_limit():
    variant = Variant.read(Path(__file__).parents[3] / "examples" / "roster.csv").changed([("round_limit", 1)])
    causes = Fight("Birch", "Dune", NO_CARDS).measure(variant, Budget(50)).draw_causes
    assert causes == DrawCauses(harmless=False, out_of_rounds=True)
