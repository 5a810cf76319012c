"""The choice of a start value."""

import pytest

from bento_table import variant_with
from bentosim.studies.tracker import Tracker
from bentosim.studies.tracker_choice import Candidate, Choice, choose, distance
from simcore.budget import Budget
from simcore.estimates import Estimate


def candidate(rounds, bag, blur=0.1):
    return Candidate(
        distance(Estimate(rounds, rounds - blur, rounds + blur), 10), Estimate(bag, bag - 0.01, bag + 0.01)
    )


@pytest.mark.parametrize(
    ("candidates", "choice"),
    [
        ({4: candidate(8, 0.01), 5: candidate(11, 0.02), 6: candidate(14, 0.03)}, Choice(5, True, ())),
        ({4: candidate(8, 0.01), 5: candidate(10, 0.2)}, Choice(4, True, ())),
        ({4: candidate(8, 0.3), 5: candidate(10, 0.6)}, Choice(4, False, ())),
        ({4: candidate(9, 0.01, blur=0.3), 5: candidate(11.2, 0.01, blur=0.3)}, Choice(4, True, (5,))),
        ({4: candidate(8, 0.01), 5: candidate(10, 0.045)}, Choice(5, True, (4,))),
        ({4: candidate(8, 0.01), 5: candidate(10, 0.055)}, Choice(4, True, (5,))),
    ],
)
def test_the_nearest_start_that_seldom_empties_the_bag_is_chosen(candidates, choice):
    assert choose(candidates, 0.05) == choice


def test_it_says_so_when_every_start_empties_the_bag():
    result = Tracker([9], [9, 10], ["greedy"]).run(variant_with({}), Budget(1000))
    assert [(row["tracker"], row["met"]) for row in result.keys["recommended"]] == [(8, False)]
    assert "least bad" in " ".join(result.findings)


def test_stalls_at_any_start_are_told():
    result = Tracker([9], [9], ["random"]).run(variant_with({"stall_rounds": 30}), Budget(200))
    assert "stalled" in " ".join(result.findings)
