"""What a report says beside the prices, from figures that are made up."""

from islandsim.studies.report import caution_on_values
from simcore.result import Result
from simcore.stats.estimates import Estimate


def prices(**worths):
    return [
        {"stand_in": "none", "kind": "figure", "name": name, "value": Estimate(worth, worth - 0.01, worth + 0.01)}
        for name, worth in worths.items()
    ]


def caution(others, is_in_doubt=True):
    keys = {"values": prices(die=0.04, defence=0.01), "values_by_stand_in": others}
    return caution_on_values(Result("", keys=keys), is_in_doubt)


def test_the_price_that_another_stand_in_moves_furthest_is_named():
    told = caution(prices(die=0.01, defence=0.11))
    assert told.endswith('under "none", defence is worth 11.0 ±1.0 points, not 1.0 ±1.0.')


def test_a_move_within_the_margins_is_not_named():
    assert caution(prices(die=0.05, defence=0.02)) == ""


def test_prices_that_were_not_checked_say_so_if_they_are_in_doubt():
    assert "not checked" in caution([])
    assert caution([], is_in_doubt=False) == ""
