"""The characters study: its sums against a count by hand, its verdicts on made-up figures, and planted cases."""

import json
import math
from dataclasses import dataclass

import numpy as np
import pytest
from click.testing import CliRunner

from bento_table import variant_with
from bentosim.bots.catalogue import find_bot
from bentosim.rules import MAX_CHARACTERS
from bentosim.setup.seating import Seating
from bentosim.studies.characters.facts import CharacterFacts, CharacterFigures
from bentosim.studies.characters.study import Characters
from bentosim.studies.measures import watched_setup
from bentosim.studies.report import of_characters
from bentosim.training.trainer import Trainer
from simcli.main import simulate
from simcore.inputs.errors import InputError
from simcore.jit.streams import luck_key
from simcore.run.budget import Budget
from simcore.run.tally import WHOLE_WIN
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell, Sample

RULEBOOK = variant_with({})


def study(games, bots=("greedy",), players=(5,), seed=1, **settings):
    return Characters(players, bots).run(variant_with(settings), Budget(games, seed=seed))


def facts_of(games, bots=("greedy",), **settings):
    return Characters((5,), bots).measure(variant_with(settings), Budget(games))


def row_of(result, key, **labels):
    (row,) = [row for row in result.keys[key] if labels.items() <= row.items()]
    return row


def games_of(variant, games):
    seating = Seating.of(variant, 5, bot="greedy")
    setup = watched_setup(seating, variant)
    rows = setup.row.array(games)
    setup.kernel(setup.packed, luck_key(1, seating.luck), 0, rows)
    return rows


def test_every_figure_is_that_of_a_count_by_hand():
    result, rows = study(2000), games_of(RULEBOOK, 2000)
    usopp, brook = (rows["line_up"][:, :5] == RULEBOOK.characters.index(name) for name in ("usopp", "brook"))
    wins, ready, used, successful = (
        rows[field][:, :5] for field in ("wins", "ready_rounds", "specials_used", "specials_successful")
    )
    rate = wins[usopp].mean() / WHOLE_WIN
    cell = row_of(result, "cells", character="usopp")
    assert (cell["win_rate"].value, cell["win_ratio"].value) == pytest.approx((rate, 5 * rate))

    special = row_of(result, "specials", character="usopp")
    assert special["ready"].value == pytest.approx(ready[usopp].sum() / rows["rounds"][usopp.any(axis=1)].sum())
    assert special["used"].value == pytest.approx(used[usopp].sum() / ready[usopp].sum())
    assert special["successful"].value == pytest.approx(successful[usopp].sum() / used[usopp].sum())
    without = games_of(variant_with({"usopp__special": False}), 400)["wins"][:, :5]
    assert special["worth"].value == pytest.approx(5 * (wins[:400] - without)[usopp[:400]].mean() / WHOLE_WIN)

    beside = usopp & (np.roll(brook, 1, axis=1) | np.roll(brook, -1, axis=1))
    gain = row_of(result, "neighbours", character="usopp", neighbour="brook")["gain"]
    assert gain.value == pytest.approx(5 * (wins[beside].mean() / WHOLE_WIN - rate))
    assert row_of(result, "captain")["win_ratio"].value == pytest.approx(5 * wins[:, 0].mean() / WHOLE_WIN)


def test_the_win_metrics_have_their_promised_names():
    (sample,), _ = Characters((4,), ("greedy",)).sample([RULEBOOK, RULEBOOK], Budget(500)).samples
    assert sample["win_ratio.zoro"].value == pytest.approx(4 * sample["win_rate.zoro"].value)


def test_nine_greedy_pirates_use_a_ready_special_half_the_time_unless_frozen():
    result = study(2000, players=(9,), brook__freeze=False)
    for row in result.keys["specials"]:
        assert abs(row["used"].value - 0.5) < 2 * row["used"].margin


def test_a_character_with_a_large_bonus_is_too_strong():
    result = study(1500, ("greedy", "casual", "expert"), brook__bonus_points=25)
    assert row_of(result, "verdicts", character="brook") == {
        "players": 5,
        "character": "brook",
        "verdict": "too_strong",
        "all_bots": True,
    }


def test_without_specials_nobody_is_too_strong_or_too_weak():
    result = study(3000, ("casual", "expert"), specials=False)
    assert {row["verdict"] for row in result.keys["verdicts"]} <= {"fair", "undecided"}
    assert not result.keys["specials"]


def test_the_same_bots_play_with_a_special_and_without_it():
    asked = []

    class GreedyTrainer(Trainer):
        def bot(self, name, variant, players):
            asked.append(variant)
            return find_bot("greedy")

    result = Characters((5,), ("expert",), trainer=GreedyTrainer(retrain=True)).run(RULEBOOK, Budget(500))
    assert all(variant is RULEBOOK for variant in asked)
    assert [row["worth"] for row in result.keys["specials"]] == [row["worth"] for row in study(500).keys["specials"]]


def test_yardsticks_give_no_verdict():
    result = study(2000, ("greedy", "random"), brook__bonus_points=25)
    assert {row["verdict"] for row in result.keys["verdicts"]} == {None}


def test_a_planted_special_is_worth_most_and_harms_its_neighbours():
    result = study(10_000, nami__tokens_per_grab=30, nami__piles_per_eater=3, nami__meals=3, nami__starts_ready=True)
    assert max(result.keys["specials"], key=lambda row: row["worth"].value)["character"] == "nami"
    assert min(result.keys["neighbours"], key=lambda row: row["gain"].value)["neighbour"] == "nami"


def test_the_intervals_of_neighbours_are_honest():
    """Without SPECIALs every gain is 0, so its distance from 0 in standard errors should scatter by 1."""
    results = [study(4000, seed=seed, specials=False) for seed in range(6)]
    errors = [1.96 * row["gain"].value / row["gain"].margin for each in results for row in each.keys["neighbours"]]
    assert abs(np.std(errors) - 1) < 4 / math.sqrt(2 * len(errors))


@dataclass(frozen=True)
class MadeUp(Sample):
    """Zoro has a given win ratio, good to ±0.02, and all else is fair."""

    ratio: float
    used: float = 0.2
    games = 1

    def __getitem__(self, metric):
        value = {"win_rate.zoro": self.ratio, "ended_by.stalled": 0}.get(metric, 1) / 5
        value = self.used if metric.startswith("special_used") else value
        return Estimate(value, value - 0.004, value + 0.004, is_rate=True)

    @property
    def differs(self):
        return False

    def difference(self, metric):
        raise NotImplementedError


def facts_on(used=0.2, with_special=(), **ratios):
    samples = [MadeUp(Cell({"players": 5, "bot": bot}, (), ()), ratio, used) for bot, ratio in ratios.items()]
    figures = CharacterFigures(samples, RULEBOOK.characters, with_special, [5], list(ratios), "expert")
    judges = [bot for bot in ratios if bot != "greedy"]
    return CharacterFacts(
        variant=RULEBOOK, budget=Budget(), samples=samples, partial=False, figures=figures, judges=judges, margin=0.1
    )


def zoro(**ratios):
    return facts_on(**ratios).balances["zoro", 5]


@pytest.mark.parametrize(
    ("greedy", "casual", "expert", "verdict"),
    [
        (1, 1.2, 1, "too_strong"),
        (1, 0.5, 1.2, "too_strong"),
        (1, 0.8, 0.8, "too_weak"),
        (0.8, 0.8, 1, "weak_for_some"),
        (2, 1.05, 0.95, "fair"),
        (1, 1, 1.125, "undecided"),  # beyond the margin alone, but not among 27 cells: z is 3.11, so ±0.032
        (1, 1, 1.135, "too_strong"),
    ],
)
def test_verdicts(greedy, casual, expert, verdict):
    assert zoro(greedy=greedy, casual=casual, expert=expert).verdict == verdict


def test_a_verdict_is_firm_only_if_it_holds_for_every_judge():
    one, both = facts_on(greedy=1, casual=1, expert=1.3), facts_on(greedy=1, casual=1.4, expert=1.3)
    assert one.balances["zoro", 5].sides == {"greedy": 0, "casual": 0, "expert": 1}
    assert (one.firmly(1), both.firmly(1), both.firmly(-1)) == ([], ["zoro"], [])
    assert [each.balances["zoro", 5].depends_on_players for each in (one, both)] == [True, False]
    assert [each.bot for each in one.worst + both.worst] == ["expert", "casual"]


@pytest.mark.parametrize(
    ("casual", "expert", "depends"),
    # Among 27 cells a ratio is good to ±0.032, and the gap between two to ±0.045.
    [(1.125, 1.135, False), (1.1, 1.14, False), (1.09, 1.14, True), (0.88, 0.86, False), (0.92, 0.86, True)],
)
def test_play_style_is_blamed_only_if_the_judges_clearly_differ(casual, expert, depends):
    balance = zoro(casual=casual, expert=expert)
    assert (balance.depends_on_players, balance.is_close_call) == (depends, not depends)


@pytest.mark.parametrize(
    ("ratio", "used", "with_special", "told"),
    [
        (0.7, 0.005, ["zoro"], True),
        (1.3, 0.005, ["zoro"], True),
        (0.7, 0.019, ["zoro"], False),  # its interval reaches over 2%
        (0.7, math.nan, ["zoro"], False),
        (1, 0.005, ["zoro"], False),
        (0.7, 0.005, [], False),
    ],
)
def test_a_verdict_says_when_the_special_is_hardly_used(ratio, used, with_special, told):
    assert facts_on(used, with_special, expert=ratio).unused_specials == (["zoro"] if told else [])


def test_games_that_all_stall_are_counted():
    stalls = facts_of(200, stall_rounds=1).stalls
    assert (stalls.value, stalls.low) == pytest.approx((1, 0.025 ** (1 / 200)))


def test_the_table_gives_each_judges_wins_in_per_cent():
    table = Characters((5,), ("casual", "expert")).present(facts_on(casual=1.5, expert=2)).table
    assert [table.rows[0][column] for column in ("Name", "casual", "expert")] == ["Zoro", "30%", "40%"]


def test_the_headline_is_of_the_judge_that_shows_it_and_says_how_many_games_would():
    (firm,), (shaky,) = (of_characters(facts_on(casual=2.5, expert=ratio), "") for ratio in (1.5, 1))
    assert (firm.figure, firm.is_firm, shaky.figure, shaky.is_firm) == ("50%", True, "50%", False)
    assert firm.games == 17  # ((1.96 * 0.4 + 0.842 * 0.5) / 0.3) ** 2 = 16.1


def test_too_close_to_call_is_neither_a_fault_nor_good_news():
    assert not list(of_characters(facts_on(casual=1.11, expert=1.11), ""))
    assert [each.is_fault for each in of_characters(facts_on(casual=1, expert=1), "")] == [False]


def test_a_margin_of_ten_is_not_taken_for_ten_per_cent():
    with pytest.raises(InputError, match="1000%"):
        Characters(margin=10)


def command(*arguments):
    outcome = CliRunner().invoke(
        simulate, ["bento", "characters", *map(str, arguments), "--json"], catch_exceptions=False
    )
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.stdout)


def test_a_single_game_gives_the_promised_cells_and_no_verdict():
    document = command("-n", 1, "--margin", 0)
    assert len(document["cells"]) == 3 * 4 * 9
    assert set(document["cells"][0]) == {"players", "bot", "character", "win_rate", "win_ratio"}
    assert document["settings"]["margin"] == 0
    assert {row["verdict"] for row in document["verdicts"]} == {"undecided"}


def test_the_largest_cast(tmp_path):
    sheet = tmp_path / "pirates.csv"
    sheet.write_text(
        "name,grabs\n" + "".join(f"Pirate {number},3\n" for number in range(MAX_CHARACTERS - 9)), encoding="utf-8"
    )
    document = command("--pirates", sheet, "--players", 9, "--bots", "greedy", "-n", 1000)
    assert len(document["cells"]) == MAX_CHARACTERS
    assert document["specials"][-1]["successful"]["value"] > 0.9  # a GRAB fails only on an empty bag
