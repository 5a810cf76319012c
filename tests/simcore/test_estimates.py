"""How estimates are written and combined."""

import pytest

from simcore.estimates import Estimate, weighted_sum
from simcore.intervals import share
from simcore.result import Table


@pytest.mark.parametrize(
    ("estimate", "spec", "text"),
    [
        (Estimate(0.416, 0.4135, 0.4182, is_rate=True), "", "41.6% ±0.3"),
        (Estimate(1234.567, 1234.566, 1234.568), ".2", "1,234.57 ±0.01"),
        (Estimate(-0.0001, -0.002, 0.002, is_rate=True), "", "0.0% ±0.3"),
        (share(0, 10**6), "", "<0.1%"),
        (share(10**6 - 1, 10**6), "", ">99.9%"),
        (share(0, 10), ".0", "<31%"),
        (share(10, 10), ".0", ">69%"),
        (share(100, 20_000), ".0", "<1%"),
        (share(19_900, 20_000), ".0", ">99%"),
        (Estimate.known(0, is_rate=True), "", "0.0%"),
        (Estimate.known(1, is_rate=True), ".0", "100%"),
        (Estimate.known(1e-9, is_rate=True), "", "<0.1%"),
    ],
)
def test_as_text(estimate, spec, text):
    assert format(estimate, spec) == text


@pytest.mark.parametrize("decimals", [0, 1, 2])
def test_no_sampled_rate_reads_as_never_or_always(decimals):
    for count in (*range(150), *range(19_850, 20_001)):
        assert float(share(count, 20_000).brief(decimals).strip("<>%")) not in (0, 100)


def test_independent_errors_add_in_quadrature_and_a_minus_sign_swaps_the_sides():
    total = weighted_sum([Estimate(10, 7, 15), Estimate(2, -10, 6)], [1, -1])
    assert (total.low, total.value, total.high) == (8 - 5, 8, 8 + 13)


def test_widening_among_five_gives_the_99_per_cent_interval():
    assert Estimate(0, -1.95996, 1.95996).widened(5).high == pytest.approx(2.57583, abs=1e-4)


def test_a_frame_has_three_columns_for_an_estimate():
    frame = Table("t", [{"name": "a", "rounds": Estimate(2, 1, 4)}]).frame()
    assert frame.to_dict("records") == [{"name": "a", "rounds": 2, "rounds_low": 1, "rounds_high": 4}]
