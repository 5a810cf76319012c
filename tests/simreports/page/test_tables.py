"""The order in which a page's tables sort."""

import math

import pytest

from pages import rate
from simcore.result import Table
from simcore.stats.estimates import Estimate
from simreports.page.tables import TableView, ranks

UNKNOWN = Estimate(math.nan, math.nan, math.nan)


@pytest.mark.parametrize(
    "rising",
    [
        ["<0.1%", "0.1%", rate(0.09), rate(0.1), "99.9%", ">99.9%", "100%"],
        [-10, "-9.5", "−2", 0, "+3", 9.5, "[12]", "1,200"],
        [Estimate.known(-20), Estimate(-3, -90, 90), "2.04+", "11 ±2"],
        ["9", "<12>", "<[17]>~", "[18]*", "20*"],
        ["6 to 9", "6 to 11", "10 to 12"],
        ["7.6-9.6", "7.6-10.2", "13.5-17.8"],
        ["3? (19.4)", "10! (7.6)", "Aim"],
        ["about 90", "1,000", "over 10,000", "never"],
        ["brook", "Luffy", "Seat 9", "Seat 10"],
        [False, True],
    ],
)
def test_a_column_is_ordered_by_value(rising):
    assert ranks(rising[::-1]) == list(reversed(range(len(rising))))


def test_tiers_sort_from_s_to_d_and_other_letters_as_the_alphabet_does():
    view = TableView(Table("", [{"Tier": letter, "Name": letter} for letter in "DSAB"]))
    assert [[cell.rank for cell in column.cells] for column in view.columns] == [[3, 0, 1, 2], [2, 3, 0, 1]]


def test_blanks_have_no_rank_and_equals_share_one():
    assert ranks([None, 0, "", math.nan, "-", UNKNOWN, 0.0]) == [None, 0, None, None, None, None, 0]
