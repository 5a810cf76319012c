"""A fighter who hardly ever wins, against a large field: its mean over the field is a sum of rare cells."""

from island_table import NO_CARDS, fighter, variant_of
from islandsim.studies.matchups.study import Matchups
from simcore.judging.check.measure import GameCheck, measure
from simcore.run.budget import Budget


def test_a_target_that_a_rare_winner_meets_is_seldom_called_missed():
    field = (fighter(f"S{number}", initiative=12, attack=5, defence=4, energies=14) for number in range(1, 38))
    variant = variant_of(fighter("Weak", initiative=9, attack=3, defence=4, energies=9), *field)

    def checked(budget):
        trial = GameCheck(Matchups(conditions=NO_CARDS), variant, budget, ["win_rate.Weak=..0.0246%"])
        return measure([trial]).verdict

    assert checked(Budget(exact=True)) == "met"
    assert [checked(Budget(8000, seed=seed)) for seed in range(1, 25)].count("missed") <= 1
