"""How estimates are written and combined."""

import math
import pickle

import pytest

from simcore.result import Table
from simcore.stats.estimates import Estimate, mean_of, verdict, weighted_sum
from simcore.stats.intervals import share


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


def test_one_of_five_has_the_99_per_cent_interval():
    assert Estimate(0, -1.95996, 1.95996).among(5).high == pytest.approx(2.57583, abs=1e-4)


NONE_OF_TEN = 1 - 0.005**0.1  # the rate that gives no hit in ten once in 200 times


@pytest.mark.parametrize(
    ("estimate", "low", "high"),
    [
        (share(0, 10), 0, NONE_OF_TEN),
        (share(0, 10).among(1000), 0, NONE_OF_TEN),
        (share(0, 10).complement(), 1 - NONE_OF_TEN, 1),
        (share(0, 10).scaled(-4, plus=1), 1 - 4 * NONE_OF_TEN, 1),
        (mean_of([share(0, 5), share(0, 5)]), 0, NONE_OF_TEN),
        (weighted_sum([Estimate.known(0.5), share(0, 10)], [1, -1]), 0.5 - NONE_OF_TEN, 0.5),
        (weighted_sum([share(5, 5), share(0, 5)], [1, -1]), 1 - 2 * NONE_OF_TEN, 1),
    ],
)
def test_the_stricter_interval_is_worked_out_afresh_after_any_arithmetic(estimate, low, high):
    for each in (estimate, pickle.loads(pickle.dumps(estimate))):
        assert (each.among(5).low, each.among(5).high) == pytest.approx((low, high))


@pytest.mark.parametrize("among", [1, 20, 80_000])
@pytest.mark.parametrize("cells", [1, 3, 49])
@pytest.mark.parametrize("hits", [0, 1, 6, 7])
def test_no_rate_leaves_0_to_1(hits, cells, among):
    mean = mean_of([share(hits, 7)] * cells)
    for rate in (mean, mean.complement(), mean_of([mean, mean.complement(), mean])):
        assert 0 <= rate.among(among).low <= rate.value <= rate.among(among).high <= 1


@pytest.mark.parametrize(
    ("estimate", "ends", "among", "side", "within"),
    [
        (share(10, 10), (0.5,), 25, 1, False),  # ten heads come once in 1,024 times, and 0.025 / 25 is just more
        (share(10, 10), (0.5,), 26, 0, False),
        (share(0, 10), (0.5, 0.9), 25, -1, False),
        (share(0, 10), (0, 0.5), 25, 0, True),
        (share(0, 10), (0, 0.5), 26, 0, False),
        (Estimate.known(0.1 + 0.2), (0.3,), 9, 0, True),
        (Estimate(math.nan, math.nan, math.nan), (-math.inf, math.inf), 1, 0, False),
    ],
)
def test_verdicts(estimate, ends, among, side, within):
    assert verdict(estimate, *ends, among=among)[:2] == (side, within)


def test_a_frame_has_three_columns_for_an_estimate():
    frame = Table("t", [{"name": "a", "rounds": Estimate(2, 1, 4)}]).frame()
    assert frame.to_dict("records") == [{"name": "a", "rounds": 2, "rounds_low": 1, "rounds_high": 4}]
