"""The verdicts of the strategies study, on estimates made by hand."""

import itertools

import pytest

from bentosim.bots.catalogue import LADDER
from bentosim.bots.player import BARS
from bentosim.setup.variant import Variant
from bentosim.studies.report import of_strategies
from bentosim.studies.strategies.facts import JUDGES, StrategyFacts, StyleFigures
from bentosim.studies.strategies.present import present
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate

RULEBOOK = Variant.rulebook()
STYLES = ("rock", "paper", "shears", "expert")
USUAL_HANDS = {"grab": 0.5, "eat": 0.2, "steal": 0.15, "block": 0.1, "special": 0.05}
CIRCLE = {("paper", "rock"): 1.5, ("shears", "paper"): 1.5, ("rock", "shears"): 1.5}
ROCK_RULES = {("rock", "paper"): 1.5, ("rock", "shears"): 1.5}


def about(value, margin=0.05):
    return Estimate(value, value - margin, value + margin)


def figures(wins=(), losses=(), hands=(), stalls=(), players=5, judged=1, styles=STYLES):
    """Unless told otherwise: every lone style wins half its share, skill doubles it, and every bar costs 0.3."""
    all_wins = dict.fromkeys(itertools.product([*styles, *LADDER], repeat=2), 0.5)
    all_wins |= {(high, low): 2 for low, high in itertools.combinations(LADDER, 2)} | dict(wins)
    all_losses = dict.fromkeys(itertools.product(JUDGES, BARS), 0.3) | dict(losses)
    all_hands = {(bot, action): share for bot in LADDER for action, share in USUAL_HANDS.items()} | dict(hands)
    return StyleFigures(
        players,
        styles,
        {pair: about(value) for pair, value in all_wins.items()},
        {pair: about(value) for pair, value in all_losses.items()},
        {pair: about(1 - loss).scaled(1 / players, is_rate=True) for pair, loss in all_losses.items()},
        dict.fromkeys(JUDGES, about(1)),
        {pair: about(value, 0.001) for pair, value in all_hands.items()},
        {pair: Estimate(value, value - 0.005, value + 0.005, is_rate=True) for pair, value in dict(stalls).items()},
        judged,
    )


def facts(*tables, variant=RULEBOOK):
    return StrategyFacts(variant=variant, budget=Budget(), samples=[], partial=False, tables=tables)


@pytest.mark.parametrize(
    ("wins", "dominant", "contenders"),
    [
        (ROCK_RULES, "rock", ["rock"]),
        (CIRCLE, None, []),
        (ROCK_RULES | {("paper", "rock"): 1.2}, None, []),
        (ROCK_RULES | {("rock", "paper"): 1.04}, None, ["rock"]),
        (ROCK_RULES | {("paper", "rock"): 0.96}, None, ["rock"]),
    ],
)
def test_a_style_dominates_only_if_it_clearly_wins_away_and_at_home(wins, dominant, contenders):
    table = figures(wins)
    assert (table.dominant(), table.contenders()) == (dominant, contenders)
    assert table.dominance_is_clear() == bool(dominant or not contenders)
    assert facts(table).none_dominates == (not contenders)


def test_one_style_alone_cannot_dominate():
    alone = facts(figures(styles=("rock", "expert")))
    assert (alone.dominance, alone.none_dominates) == (None, False)


def test_a_dominant_style_is_given_at_its_own_player_count_and_its_worst_table():
    found = facts(figures(players=3), figures(ROCK_RULES | {("rock", "paper"): 1.25}))
    assert (found.dominance.players, found.dominance.win_rate.value) == (5, 0.25)
    (headline,) = of_strategies(found, "")
    assert (headline.figure, headline.is_firm) == ("25%", False)


def test_a_verdict_needs_the_interval_that_holds_for_the_whole_run():
    # Among 100 figures the margin grows by 3.48 / 1.96, from 0.05 to 0.089.
    assert figures({("paper", "expert"): 1.08}).beat_expert() == ["paper"]
    assert figures({("paper", "expert"): 1.08}, judged=100).beat_expert() == []
    assert figures({("paper", "expert"): 1.10}, judged=100).beat_expert() == ["paper"]


def test_each_step_of_skill_has_its_own_verdict():
    assert figures().unpaid_steps() == []
    table = figures({("casual", "greedy"): 1.02, ("expert", "casual"): 0.8})
    assert table.unpaid_steps() == [("casual", "greedy"), ("expert", "casual")]


@pytest.mark.parametrize(
    ("expert", "casual", "needs"),
    [(0.3, 0.3, ["expert", "casual"]), (0.3, 0.04, ["expert"]), (0.012, 0, []), (0, -0.2, [])],
)
def test_a_rule_is_needed_if_doing_without_clearly_costs(expert, casual, needs):
    assert figures(losses={("expert", "block"): expert, ("casual", "block"): casual}).needs("block") == needs


def test_the_table_gives_a_barred_players_wins_in_per_cent():
    table = present(facts(figures(losses={("casual", "block"): 0.5})), "", []).table
    assert [table.rows[list(BARS).index("block")][f"among {bot}"] for bot in JUDGES] == ["14%", "10%"]


def test_an_action_is_rare_only_if_surely_under_one_per_cent_of_expert_hands():
    assert facts(figures(hands={("expert", "block"): 0.0095, ("casual", "eat"): 0.002})).rare_actions == []
    (rare,) = facts(figures(hands={("expert", "block"): 0.002})).rare_actions
    assert (rare.action, rare.holds) == ("block", {"expert": True, "casual": False})


def test_a_special_that_is_switched_off_is_not_judged():
    table = figures(hands={("expert", "special"): 0.002})
    assert [each.action for each in facts(table).rare_actions] == ["special"]
    assert facts(table, variant=RULEBOOK.changed([("specials", False)])).rare_actions == []


def test_tables_that_stall_are_found():
    assert figures(stalls={("rock", "paper"): 0.25, ("rock", "shears"): 0.012}).stalling_tables() == ["paper"]
