"""The shades and the key of a page's heatmap."""

from dataclasses import replace

from pages import heatmap, rate
from simcore.stats.estimates import Estimate
from simreports.page.heatmap import HeatmapView


def test_shades_run_from_never_to_always_and_only_certainty_reads_as_such():
    never, unseen = Estimate.known(0, is_rate=True), Estimate(1, 0.9996, 1, is_rate=True)
    chart = replace(heatmap(list("ab")), values=[[never, rate(0.5)], [rate(0.5), unseen]], outlined=[(1, 0)])
    first, second = HeatmapView(chart).grid
    assert [cell.look for cell in first + second] == ["d0", "d25", "d25 outlined", "d50"]
    assert (first[0][1:4], second[1][1:3]) == (("0%", "0.0%", "Exact"), (">99%", ">99.9%"))


def test_the_key_of_a_lopsided_scale_marks_its_centre():
    chart = replace(heatmap(list("ab")), values=[[Estimate.known(0.1), Estimate.known(4.9)]] * 2, centre=1)
    assert ("50.0%", "1") in HeatmapView(chart).ticks()


def test_a_star_is_on_its_own_cell_and_not_on_an_equal_one():
    chart = replace(heatmap(list("ab")), values=[[rate(0.5)] * 2] * 2, starred=[(1, 0)])
    assert [[cell.text for cell in row] for row in HeatmapView(chart).grid] == [["50%", "50%"], ["50%*", "50%"]]
