"""The check, on the toy game, whose true figures are known."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

import toy
from simcore.inputs.errors import InputError
from simcore.judging.check.measure import GameCheck, looks, measure
from simcore.judging.check.present import present
from simcore.run.budget import Budget
from simcore.run.tally import WHOLE_WIN, Metric

SEEDS = 200
MOST_WRONG = 0.05 * SEEDS + 2 * math.sqrt(0.05 * 0.95 * SEEDS)
FAIR_SHARES = Metric("win_ratio", toy.Outcome.column("shares"), unit=WHOLE_WIN // 3, most=3)


def check(*question):
    return present(measure(*question), Path("targets.toml"))


def trial(*targets, games=16_000, seed=1, tables=1, **changes):
    study = toy.Tables(tables, tuple(each for each in (*toy.METRICS, FAIR_SHARES) if each.name in str(targets)))
    return GameCheck(study, toy.variant(**changes), Budget(games, seed=seed, threads=1), targets)


def checks(*targets, **options):
    return check([trial(*targets, **options)]).keys["checks"]


def wrong_checks(target, wrong, **options):
    return sum(
        any(each["verdict"] == wrong for each in checks(target, seed=seed, sides=2, **options)) for seed in range(SEEDS)
    )


# With coins, the top face falls half of the time, after two tosses on average. Fair shares are 1.
AT_THE_EDGE = [
    ("top=0..0.50001", "missed", {"games": 64_000}),
    ("top=0..0.49999", "met", {"games": 8000}),
    ("jackpot=0%..0.1%", "met", {"games": 8000, "tickets": 999}),
    ("rolls=1.9999..9", "missed", {"games": 4000}),
    ("win_ratio=0.5..0.9999", "met", {"games": 2000, "tables": 4}),
]


@pytest.mark.parametrize(("target", "wrong", "options"), AT_THE_EDGE)
def test_wrong_verdicts_are_rare_with_the_truth_at_the_edge(target, wrong, options):
    assert wrong_checks(target, wrong, **options) <= MOST_WRONG


@pytest.mark.parametrize(("target", "wrong", "options"), [AT_THE_EDGE[0], AT_THE_EDGE[4]])
def test_looking_again_and_again_at_95_percent_would_fail_that_test(target, wrong, options, monkeypatch):
    monkeypatch.setattr("simcore.stats.estimates.tail_among", lambda count: 0.025)
    assert wrong_checks(target, wrong, **options) > MOST_WRONG


def test_looks_double_and_end_at_the_budget():
    assert (looks(5000), looks(4000), looks(30)) == ([1000, 2000, 4000, 5000], [1000, 2000, 4000], [30])


def test_what_never_happened_is_bounded_by_the_binomial_at_the_shared_level():
    """Two games with one aim each, and five looks: each tail has 2.5% / 10."""
    result = check([trial("jackpot=0%..0.1%", lottery=False), trial("top=0..100%")])
    never, anything = result.keys["checks"]
    assert (never["verdict"], never["games"], never["result"].low) == ("met", 8000, 0)
    assert never["result"].high == pytest.approx(1 - 0.0025 ** (1 / 8000))
    assert (anything["verdict"], anything["games"]) == ("met", 1000)


def test_a_range_that_ends_at_100_percent_can_be_met():
    (always,) = checks("win_rate=99%..100%", bonus=9)
    assert (always["verdict"], always["result"].high) == ("met", 1)


def test_only_undecided_cells_play_on():
    played = []
    budget = Budget(4000, progress=lambda games, _: played.append(games))
    targets = ["top[table=0]=0..50%", "top[table=1]=0..0.16667"]
    result = check([GameCheck(toy.Tables(3), toy.variant(), budget, targets)])
    assert [(each["verdict"], each["games"]) for each in result.keys["checks"]] == [("met", 1000), ("undecided", 4000)]
    assert max(played) == 4000


def test_a_miss_leads_and_says_by_how_much():
    checked = measure([trial("top=0..0.16667", "total=1..9", "win_rate=0..50%", bonus=9)])
    assert checked.verdict == "missed"
    assert [each.verdict for each in checked.not_met] == ["missed", "missed", "undecided"]
    assert (checked.not_met[1].aim.gauge.metric, checked.not_met[1].gap) == ("win_rate", 0.5)


def test_the_games_that_it_suggests_settle_a_close_call():
    result = check([trial("top=0..18%", games=2000)])
    assert result.keys["verdict"] == "undecided"
    games = result.next_step.options["games"]
    assert checks("top=0..18%", games=games)[0]["verdict"] == "met"


def test_a_range_of_one_point_is_not_promised_a_verdict():
    assert measure([trial("jackpot=0..0", lottery=False)]).games_to_settle is None


def test_a_figure_that_no_game_counts_towards_has_no_verdict():
    result = check([trial("win_rate_on_top=0..1", games=2, sides=1000)])
    assert result.keys["verdict"] == "undecided"
    assert math.isnan(result.keys["checks"][0]["result"].value)
    assert result.next_step is None


def test_a_percentage_without_its_sign_is_refused():
    with pytest.raises(InputError, match="write the sign"):
        trial("jackpot=0..5")


@dataclass(frozen=True)
class Interrupted(toy.Tables):
    def play(self, cells, variants, budget, played=()):
        return replace(super().play(cells, variants, budget, played), partial=budget.games > 1000)


def test_ctrl_c_keeps_the_verdicts_so_far_and_draws_no_more():
    result = check([GameCheck(Interrupted(), toy.variant(), Budget(), ["top=0..50%", "top=0..20%"])])
    assert result.partial
    assert result.keys["verdict"] == "undecided"
    assert [(each["verdict"], each["games"]) for each in result.keys["checks"]] == [("met", 1000), ("undecided", 1000)]
