"""Every point of a crowded scatter chart gets a name that can be read."""

import itertools

import numpy as np
import pytest

from simcore.result import Point, Scatter
from simcore.stats.estimates import Estimate
from simreports.charts import as_figure


def chart(places):
    points = [Point(f"Fighter $no$ {number}", x, Estimate.known(y)) for number, (x, y) in enumerate(places)]
    return Scatter(name="n", title="Title", caption="Caption.", points=points, line=(0, 1))


def crowd(count):
    rng = np.random.default_rng(1)
    xs = rng.choice([7, 9, 10, 10, 10, 11, 11, 11, 12, 13, 15, 15, 20, 22], count)
    return list(zip(xs.tolist(), (70 * xs + rng.normal(0, 60, count)).tolist(), strict=True))


@pytest.mark.parametrize("places", [crowd(40), [(10, 0)] * 8, [(1, 1)]])
def test_names_do_not_collide(places):
    figure = as_figure(chart(places))
    figure.draw_without_rendering()
    [axes] = figure.axes
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) == len(places)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert not any(box.contains(*axes.transData.transform(place)) for box in boxes for place in places)


def test_a_multitude_has_only_some_named():
    assert 20 < len(as_figure(chart(crowd(300))).axes[0].texts) <= 60
