"""The strategies study, on cases whose answer is known."""

import json

import pytest
from click.testing import CliRunner

from bentosim.bots.catalogue import find_bot
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.run import Run
from bentosim.studies.strategies.facts import LoneOutcome, lone_setup, wins_of
from bentosim.studies.strategies.study import Strategies
from simcli.main import simulate
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget
from simcore.run.tally import WHOLE_WIN, plan_for, play_chunk
from simcore.stats import intervals
from simcore.stats.estimates import mean_of

RULEBOOK = Variant.rulebook()
WINS = wins_of("wins")


def visit(lone, among, players, variant=RULEBOOK):
    return lone_setup([find_bot(lone)], find_bot(among), variant, players)


def win_rate(setup, games):
    return intervals.estimate(play_chunk([setup], plan_for((WINS,), (), 1), 1, 0, games), WINS)


def shares(setup, first, games):
    rows = LoneOutcome.array(games)
    setup.kernel(setup.packed, 1, first, rows)
    return rows["wins"][:, 0].tolist()


def errors(estimate):
    """Four standard errors."""
    return 4 * estimate.margin / 1.96


def row(result, key, **labels):
    (found,) = (each for each in result.keys[key] if labels.items() <= each.items())
    return found


@pytest.fixture(scope="module")
def without_specials():
    return Strategies(bots=["thief"]).run(RULEBOOK.changed([("specials", False)]), Budget(300))


def test_a_captain_who_always_wins_is_the_lone_player_once_in_each_lap():
    changes = [("food_points", 0), ("meat_points", 0), ("zoro.bonus_points", 1)]
    setup = visit("greedy", "random", 4, RULEBOOK.changed(changes))
    setup.packed.game.line_up_is_drawn = False  # Zoro is first in the cast
    assert shares(setup, 0, 8) == [WHOLE_WIN, 0, 0, 0] * 2


def test_a_game_depends_on_its_number_and_not_on_how_the_run_is_cut():
    setup = visit("greedy", "greedy", 5)
    assert shares(setup, 0, 2) + shares(setup, 2, 61) + shares(setup, 63, 37) == shares(setup, 0, 100)


@pytest.mark.parametrize(("style", "players"), [("greedy", 3), ("greedy", 9), ("skilled", 5)])
def test_a_style_among_itself_wins_its_fair_share(style, players):
    wins = win_rate(visit(style, style, players), 4000)
    assert wins.value == pytest.approx(1 / players, abs=errors(wins))


def test_the_lone_player_wins_what_plain_runs_give_over_all_seats():
    by_seat = []
    for seat in range(4):
        seating = Seating.of(RULEBOOK, seat_bots=["greedy" if each == seat else "random" for each in range(4)])
        by_seat.append(Run(seating).run(RULEBOOK, Budget(2000, seed=seat)).keys["seats"][seat]["win_rate"])
    expected, wins = mean_of(by_seat), win_rate(visit("greedy", "random", 4), 8000)
    assert wins.value == pytest.approx(expected.value, abs=2**0.5 * errors(wins))


def test_with_specials_off_never_using_special_costs_exactly_nothing(without_specials):
    for bot in ("casual", "expert"):
        bar = row(without_specials, "bars", bot=bot, never="special")
        assert (bar["loss"].value, bar["clear"]) == (0, False)
    assert "SPECIAL" not in str([without_specials.findings, without_specials.table])


def test_random_hands_take_each_of_the_six_actions_alike(without_specials):
    for action, expected in {"grab": 1 / 6, "eat": 1 / 6, "steal": 2 / 6, "block": 2 / 6}.items():
        share = row(without_specials, "actions", bot="random", action=action)["share"]
        assert share.value == pytest.approx(expected, abs=errors(share))
    assert row(without_specials, "actions", bot="random", action="special")["share"].value == 0
    assert row(without_specials, "actions", bot="greedy", action="block")["share"].value == 0


def test_expert_plays_though_it_is_not_named_and_greedy_beats_random(without_specials):
    assert {each["among"] for each in without_specials.keys["styles"]} == {"thief", "expert"}
    assert row(without_specials, "ladder", bot="greedy", among="random")["fair_shares"].low > 2
    assert row(without_specials, "ladder", bot="random", among="greedy")["fair_shares"].high < 0.5


def test_never_eating_meat_is_ruinous_when_meat_is_all_that_counts():
    variant = RULEBOOK.changed([("meat_points", 99), ("meat_minimum", 1)])
    result = Strategies(bots=["expert"]).run(variant, Budget(200))
    for bot in ("casual", "expert"):
        loss = row(result, "bars", bot=bot, never="meat")["loss"]
        assert loss.value == pytest.approx(1, abs=errors(loss))
        assert row(result, "bars", bot=bot, never="meat")["clear"]


def test_games_that_are_cut_short_are_shown_as_stalled():
    result = Strategies(bots=["expert"]).run(RULEBOOK.changed([("stall_rounds", 1)]), Budget(100))
    assert row(result, "ladder", bot="greedy", among="random")["stalled"].value == 1


@pytest.mark.parametrize(("asked", "words"), [({"players": [2]}, "3 to 9"), ({"bots": ["theif"]}, "thief")])
def test_bad_input_is_refused(asked, words):
    with pytest.raises(InputError, match=words):
        Strategies(**asked).cells(RULEBOOK)


def test_the_command_gives_every_figure_for_each_size_of_table(tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text('format = 1\nbased_on = "expert"\n', encoding="utf-8")
    options = ["--players", "3,8", "--bots", f"Thief,{mine},thief", "-n", "20", "--json"]
    outcome = CliRunner().invoke(simulate, ["bento", "strategies", *options])
    assert outcome.exit_code == 0, outcome.output
    document = json.loads(outcome.stdout)
    rows = {key: len(document[key]) for key in ("styles", "ladder", "dominance", "actions", "bars")}
    assert rows == {"styles": 2 * 3 * 3, "ladder": 2 * 4 * 4, "dominance": 2, "actions": 2 * 6 * 5, "bars": 2 * 2 * 4}
