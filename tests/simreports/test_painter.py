"""The second process that draws the pictures."""

import pytest

from simcore.inputs.errors import showing_notices
from simcore.result import Bars
from simcore.stats.estimates import Estimate
from simreports.painter import Order, new_painter


def order(title):
    chart = Bars(name="bars", title=title, caption="", labels=["Zoro"], values=[Estimate(2, 1, 3)])
    return Order(chart, partial=False, with_svg=False)


@pytest.fixture(scope="module")
def painter():
    with new_painter() as painter:
        yield painter


def test_it_draws_the_very_pictures_that_this_process_would(painter, monkeypatch):
    wanted = order("One").drawn()
    painter.start()
    monkeypatch.setattr(Order, "drawn", lambda _: pytest.fail("This process was not to draw."))
    assert list(painter.draw([order("One")])) == [wanted]


def test_of_many_charts_both_processes_draw_some_and_the_order_is_kept(painter, monkeypatch):
    monkeypatch.setattr(Order, "drawn", lambda each: [("here", each.chart.title)])
    pictures = [each for (each,) in painter.draw([order(str(number)) for number in range(6)])]
    assert all(ending == ".png" or title == str(number) for number, (ending, title) in enumerate(pictures))
    assert (len(pictures), pictures[-1]) == (6, ("here", "5"))


def test_a_notice_is_not_lost_and_nor_are_the_pictures_after_it():
    orders = [order("\U00013001\U00018b01"), order("Plain")]
    told = []
    with new_painter() as painter, showing_notices(told.append):
        pictures = list(painter.draw(orders))
    assert pictures == [each.drawn() for each in orders]
    assert len(told) == 1
