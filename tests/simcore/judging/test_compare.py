"""Comparing two variants of the toy game, whose true values are worked out by hand."""

import math
from dataclasses import dataclass, replace

import pytest

import toy
from simcore.inputs.errors import InputError
from simcore.inputs.settings import Setting, Settings, Whole
from simcore.judging.compare.measure import Outcome, measure
from simcore.judging.compare.present import present
from simcore.judging.compare.sides import Sides, split_range
from simcore.judging.differences import Difference, Observation, by_bot, differences, moved_metrics, ranked
from simcore.judging.tune.levers import Tuner
from simcore.judging.wording import before_and_after
from simcore.result import Lines
from simcore.run.budget import Budget
from simcore.run.tally import rate
from simcore.stats.estimates import Estimate
from simcore.study import Gauge

WIN_RATE = toy.Tables(1, toy.METRICS[:1])


def measured(*changes, study=toy.Tables(), before=None, **budget):  # noqa: B008
    return measure(Sides.of(study, before or toy.variant(), changes), Budget(**budget))


def compared(*changes, **options):
    return present(measured(*changes, **options), "Toy", Tuner(toy.Tables(), toy.variant()).told)


def by_metric(result):
    return {change["metric"]: change for change in result.keys["changes"]}


def errors_off(estimate, truth):
    return abs(estimate.value - truth) / (estimate.margin / 1.96)


def test_the_differences_are_those_worked_out_by_hand():
    changes = by_metric(compared(("bonus", "1"), games=20_000))
    before, after = toy.exactly(), toy.exactly(bonus=1)
    for metric, change in changes.items():
        assert errors_off(change["before"], before[metric]) < 4
        assert errors_off(change["difference"], after[metric] - before[metric]) < 4
        assert change["significant"] == (after[metric] != before[metric])


def test_it_leads_with_the_largest_move_for_one_game_and_plans_a_playtest():
    # The total moves by 1 against a scatter of 1.71, and the share of the win by 0.17 against 0.45.
    result = compared(("bonus", "1"), games=20_000)
    assert [change["metric"] for change in result.keys["changes"][:2]] == ["total", "win_rate"]
    assert measured(("bonus", "1"), games=20_000).lead.gauge.metric == "total"
    games = 4 * (1.96 + 0.8416) ** 2 * 35 / 12
    assert by_metric(result)["total"]["real_games"] == pytest.approx(games, rel=0.04)


def test_a_variant_against_itself_differs_by_exactly_zero():
    for changes in ((), (("bonus", "0"),)):
        result = compared(*changes, games=200)
        assert {(each["difference"].low, each["difference"].high) for each in result.keys["changes"]} == {(0, 0)}
        assert not any(each["significant"] for each in result.keys["changes"])
        assert measured(*changes, games=200).outcome == Outcome.SAME_GAME


def test_a_change_that_never_came_into_play_is_not_one_too_small_to_see():
    idle = measured(("tickets", "499"), before=toy.variant(lottery=False), games=300)
    assert (idle.outcome, idle.differs) == (Outcome.NEVER_AROSE, False)
    slight = measured(("sides", "999"), before=toy.variant(sides=1000), study=WIN_RATE, games=300)
    assert (slight.outcome, slight.lead, slight.loosest.gauge.metric) == (Outcome.UNCLEAR, None, "win_rate")
    assert present(slight, "Toy", str).next_step.options["games"] == 1200


def test_a_change_of_luck_alone_is_seldom_called_real():
    # With any dice the first player wins a third, but 3 faces and 7 give other games. Each run tests 8 figures.
    study, runs = toy.Tables(8, toy.METRICS[:1]), 150
    results = [
        compared(("sides", "7"), study=study, before=toy.variant(sides=3), games=300, seed=seed, threads=1)
        for seed in range(runs)
    ]
    changes = [result.keys["changes"] for result in results]
    false = sum(any(each["significant"] for each in run) for run in changes) / runs
    assert false < 0.05 + 2 * math.sqrt(0.05 * 0.95 / runs)
    uncorrected = sum(any(not each["difference"].low < 0 < each["difference"].high for each in run) for run in changes)
    assert uncorrected / runs > 0.15


def test_the_games_saved_by_paired_luck_are_those_worked_out_by_hand():
    rolls = [(a, b, c) for a in range(1, 7) for b in range(1, 7) for c in range(1, 7)]

    def share(mine, *others):
        return (mine >= max(others)) / (1 + others.count(mine))

    def variance(values):
        return sum(x * x for x in values) / len(values) - (sum(values) / len(values)) ** 2

    old, new = ([share(a + bonus, b, c) for a, b, c in rolls] for bonus in (0, 1))
    factor = (variance(old) + variance(new)) / variance([b - a for a, b in zip(old, new, strict=True)])
    result = compared(("bonus", "1"), study=WIN_RATE, games=100_000)
    assert result.keys["games_saved"] == pytest.approx(100_000 * (factor - 1), rel=0.03)
    assert result.keys["games"] == 100_000


def test_a_precision_holds_for_the_differences_too():
    # The top face comes up on one side or the other far more often than on both, so the difference is the vaguest.
    study = toy.Tables(1, (rate("top", toy.Outcome.column("top")),))
    (change,) = compared(("sides", "4"), study=study, before=toy.variant(sides=2), precision=0.01).keys["changes"]
    assert max(change[key].margin for key in ("before", "after", "difference")) <= 0.01
    wins = toy.Tables(1, (rate("jackpot", toy.Outcome.column("jackpot")),))
    (change,) = compared(("tickets", "3"), study=wins, before=toy.variant(tickets=2), precision=0.01).keys["changes"]
    assert change["difference"].margin <= 0.01


def test_a_range_draws_each_metric_against_the_setting():
    result = compared(("bonus", "0..2"), ("sides", "8"), games=5000)
    lines = {chart.name: chart.lines[0] for chart in result.charts if isinstance(chart, Lines)}
    assert len(lines) == len(toy.METRICS)
    assert lines["compare-win-rate"].x == [0, 1, 2]
    for bonus, estimate in enumerate(lines["compare-win-rate"].y):
        assert errors_off(estimate, toy.exactly(8, bonus)["win_rate"]) < 4
    assert sorted(each["at"] for each in result.keys["changes"] if each["metric"] == "total") == [0, 1, 2]


class Phrase:
    def read(self, text):
        return text


SETTINGS = Settings.declaring(
    "toy",
    [
        *toy.variant().settings.declared.values(),
        Setting(0, Whole(-9, 9), "", name="handicap"),
        Setting("", Phrase(), "", name="ability"),
    ],
)


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("bonus", "2..4", [2, 3, 4]),
        ("bonus", "2-4", [2, 3, 4]),
        ("bonus", "6, 2,4", [2, 4, 6]),
        ("bonus", "3..3", [3]),
        ("handicap", "-2", [-2]),
        ("handicap", "-2..1", [-2, -1, 0, 1]),
        ("handicap", "-3--2", [-3, -2]),
        ("handicap", "-1,1", [-1, 1]),
        ("ties", "shared,first_player", ["shared", "first_player"]),
        ("ability", "1-2", ["1-2"]),
        ("ability", "1 damage, -1 die", ["1 damage, -1 die"]),
    ],
)
def test_ranges_are_told_from_single_values(name, text, values):
    fixed, swept = split_range([(name, text)], SETTINGS)
    assert (swept.values if swept else [value for _, value in fixed]) == values


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ([("bonus", "4..2")], "Write 2..4"),
        ([("bonus", "8..10")], "from 0 to 9"),
        ([("tickets", "1..999999999999")], "too wide"),
        ([("tickets", "1,000")], "whole number"),
        ([("bonus", "1..2"), ("sides", "4,6")], "Only one"),
        ([("bonus", "1..2"), ("Bonus", "4")], "Keep one"),
        ([("bonsu", "1..2")], "Did you mean bonus"),
    ],
)
def test_a_bad_range_says_what_would_work(changes, advice):
    with pytest.raises(InputError, match=advice):
        split_range(changes, SETTINGS)


def found(*gaps, details=0):
    """Brook with 5 players under each bot in turn, then so many details; each difference is known to ±0.1."""
    gauges = [
        Gauge(("win_ratio", "brook"), {"players": 5, "bot": bot}, "Brook's wins", (), standing=standing)
        for bot, standing in (("random", -2), ("greedy", -1), ("skilled", 1))
    ]
    gauges += [Gauge(("pair", str(each)), {}, "a pair", (), is_detail=True) for each in range(details)]

    def reading(gauge, value, difference):
        return Observation(gauge, *(Estimate(x, x - 0.1, x + 0.1) for x in (value, difference)), 1000, True)

    pairs = list(zip(gauges, [*gaps, *[0.9] * details], strict=True))
    return differences([reading(gauge, 1, 0) for gauge, _ in pairs], [reading(gauge, 1 + x, x) for gauge, x in pairs])


def test_the_verdict_allows_for_the_number_of_figures_but_details_are_a_family_apart():
    # Among three, 1.96 standard errors become 2.39, so the margin is 0.122.
    assert [diff.direction for diff in found(0.12, 0.125, -0.125, details=500)[:3]] == [0, 1, -1]
    assert ranked(found(0, 0.2, 0, details=5))[0].gauge.cell["bot"] == "greedy"


@pytest.mark.parametrize(
    ("gaps", "standing", "bots"),
    [
        ((0.5, 0.4, 0.3), 0, (["skilled", "random", "greedy"], [], [])),
        ((-0.5, 0, 0.3), 0, (["skilled"], ["greedy"], ["random"])),
        ((-0.5, 0, 0.3), -1, (["skilled"], [], [])),
    ],
)
def test_a_difference_is_that_of_the_best_bot_and_other_credible_bots_may_dispute_it(gaps, standing, bots):
    *others, skilled = found(*gaps)
    (metric,) = moved_metrics([*others, skilled])
    assert metric.main is skilled
    assert by_bot(skilled, [replace(each, gauge=replace(each.gauge, standing=standing)) for each in others]) == bots


def test_a_multiple_of_the_fair_rate_is_shown_as_a_percentage():
    skilled = found(0, 0, 0.3)[-1]
    assert before_and_after(replace(skilled, gauge=replace(skilled.gauge, fair=1 / 5))) == ("20.0%", "26.0%")


def test_a_move_that_a_table_could_feel_comes_before_a_more_credible_one_that_none_could():
    def diff(name, standing, difference):
        gauge, before, after = Gauge((name,), {}, name, (), standing=standing), 1, 1 + difference
        old, new, gap = (Estimate(x, x - 0.002, x + 0.002) for x in (before, after, difference))
        return Difference(gauge, old, new, gap, 1, 10**6, True)  # one game scatters by about 1

    found = moved_metrics([diff("faint", 1, 0.01), diff("simple", -1, 0.9), diff("plain", 0, 0.3)])
    assert [metric.main.gauge.words for metric in found] == ["plain", "simple", "faint"]


@dataclass(frozen=True)
class Interrupted(toy.Tables):
    def play(self, cells, variants, budget, played=()):
        if (budget.games or 0) > 1:
            raise KeyboardInterrupt
        if budget.precision:  # as if the rates were soon known, and their difference not yet
            budget = replace(budget, precision=None, games=1000)
        return super().play(cells, variants, budget, played)


def test_ctrl_c_on_the_way_to_a_precision_keeps_the_games_so_far():
    study = Interrupted(1, (rate("top", toy.Outcome.column("top")),))
    result = compared(("sides", "4"), study=study, before=toy.variant(sides=2), precision=0.01)
    assert result.partial
    assert result.keys["games"] == 1000
