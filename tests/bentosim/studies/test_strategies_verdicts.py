"""The verdicts of the strategies study, on estimates made by hand."""

import itertools

import pytest

from bentosim.bots.catalogue import LADDER
from bentosim.bots.player import BARS
from bentosim.studies.strategies.facts import JUDGES, StyleFigures
from bentosim.studies.strategies.present import findings, records
from simcore.stats.estimates import Estimate

STYLES = ("rock", "paper", "shears", "skilled")
USUAL_HANDS = {"grab": 0.5, "eat": 0.2, "steal": 0.15, "block": 0.1, "special": 0.05}
CIRCLE = {("paper", "rock"): 1.5, ("shears", "paper"): 1.5, ("rock", "shears"): 1.5}
ROCK_RULES = {("rock", "paper"): 1.5, ("rock", "shears"): 1.5}


def about(value, margin=0.05):
    return Estimate(value, value - margin, value + margin)


def figures(wins=(), losses=(), hands=(), stalls=(), players=5, judged=1, styles=STYLES, unbarred=1):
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
        dict.fromkeys(JUDGES, about(unbarred)),
        {pair: about(value, 0.001) for pair, value in all_hands.items()},
        {pair: Estimate(value, value - 0.005, value + 0.005, is_rate=True) for pair, value in dict(stalls).items()},
        judged,
    )


def told(*tables, **options):
    return "\n".join(findings(tables, **options))


@pytest.mark.parametrize(
    ("wins", "dominant", "clear", "words"),
    [
        (ROCK_RULES, "rock", True, "One style dominates, leaving skilled aside: rock"),
        (CIRCLE, None, True, "No style dominates"),
        (ROCK_RULES | {("paper", "rock"): 1.2}, None, True, "No style dominates"),
        (ROCK_RULES | {("rock", "paper"): 1.04}, None, False, "do not rule out rock."),
        (ROCK_RULES | {("paper", "rock"): 0.96}, None, False, "do not rule out rock."),
    ],
)
def test_a_style_dominates_only_if_it_clearly_wins_away_and_at_home(wins, dominant, clear, words):
    table = figures(wins)
    assert records([table])["dominance"] == [{"players": 5, "dominant": dominant, "clear": clear}]
    assert words in told(table)


def test_one_style_alone_cannot_dominate():
    table = figures(styles=("rock", "skilled"))
    assert table.dominant() is None
    assert "dominate" not in told(table)


def test_the_best_style_at_a_skilled_table_is_named():
    sentence = "No style beats a skilled table; the best is paper (0.80 ±0.05 times a fair share)."
    assert sentence in told(figures({("paper", "skilled"): 0.8}))


def test_a_verdict_needs_the_interval_that_holds_for_the_whole_run():
    # Among 100 figures the margin grows by 3.48 / 1.96, from 0.05 to 0.089.
    assert "beaten by paper (1.08" in told(figures({("paper", "skilled"): 1.08}))
    assert "No style clearly beats" in told(figures({("paper", "skilled"): 1.08}, judged=100))
    assert "beaten by paper (1.10" in told(figures({("paper", "skilled"): 1.10}, judged=100))


def test_each_step_of_the_ladder_has_its_own_verdict():
    assert "Skill pays at every step" in told(figures())
    text = told(figures({("casual", "greedy"): 1.02, ("skilled", "casual"): 0.8, ("greedy", "skilled"): 1.15}))
    assert "Skill pays for greedy among random (2.00" in text
    assert "no clear gain for casual among greedy (1.02" in text
    assert "Skill loses for skilled among casual (0.80" in text
    assert "more than its share as greedy among skilled (1.15" in text


@pytest.mark.parametrize(
    ("skilled", "casual", "share", "words"),
    [
        (0.3, 0.3, 0.1, "BLOCK earns its place for both bots"),
        (0.3, 0.3, 0.002, "BLOCK earns its place for both bots"),
        (0.3, 0.04, 0.1, "BLOCK earns its place for one bot only: doing without hurts skilled (0.30"),
        (0.012, 0, 0.1, "BLOCK is not shown to earn its place: doing without has no clear cost for skilled or casual"),
        (0.012, 0, 0.1, "(at most 0.07 of a fair share)"),
        (0, -0.2, 0.002, "Our bots found no use for BLOCK: doing without helps casual (0.20"),
        (0, 0, 0.0095, "BLOCK is not shown to earn its place"),
    ],
)
def test_a_rule_earns_its_place_if_doing_without_clearly_costs(skilled, casual, share, words):
    losses = {("skilled", "block"): skilled, ("casual", "block"): casual}
    assert words in told(figures(losses=losses, hands={("skilled", "block"): share}))


def test_findings_on_actions_say_which_bots_they_hold_for():
    assert told(figures()).endswith("GRAB is the commonest action of all bots, random aside.")
    rare = {(bot, "block"): 0.002 for bot in ("greedy", "casual", "skilled")}
    text = told(figures(hands=rare | {("greedy", "eat"): 0.6}))
    assert "GRAB is skilled's commonest action, but not clearly that of all bots." in text
    assert "BLOCK is under 1% of the hands of all bots but random." in text


def test_a_special_that_is_switched_off_is_not_judged():
    table = figures(losses={(bot, "special"): 0 for bot in JUDGES}, hands={("skilled", "special"): 0.002})
    assert "no use for SPECIAL" in told(table)
    assert "SPECIAL" not in told(table, specials=False)


def test_no_rule_is_judged_against_a_player_whom_training_made_worse():
    table = figures(unbarred=0.5)
    assert "No rule is judged" in told(table)
    assert "its place" not in told(table)
    assert not any(bar["clear"] for bar in records([table])["bars"])


def test_tables_that_stall_are_named():
    text = told(figures(stalls={("rock", "paper"): 0.25, ("rock", "shears"): 0.012}))
    assert "can stall at tables of paper (25.0% ±0.5 in the worst case)." in text


def test_sizes_of_table_that_agree_share_a_sentence():
    beaten = figures({("rock", "skilled"): 1.5}, players=3)
    sentences = findings([beaten, figures(players=5), figures(players=8)])
    assert sentences[0].startswith("No style dominates")
    assert sentences[1] == (
        "With 3 players: A skilled table is beaten by rock. With 5 and 8 players: No style beats a skilled table."
    )
