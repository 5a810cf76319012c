"""The tracker study, on cases whose answer is known."""

import math

import pytest

from bento_table import variant_with
from bentosim.studies.tracker.grid import Candidate, Choice, Span, Targets, bands_of, choose
from bentosim.studies.tracker.study import Tracker
from bentosim.training.trainer import Trainer
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.run import runner
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate

RULEBOOK = variant_with({})
FIRST_GAME = variant_with({"specials": False})


def candidate(rounds, bag, blur=0.1):
    """For an aim of 8 to 12 rounds."""
    length, cut_short = Estimate(rounds, rounds - blur, rounds + blur), Estimate(bag, bag - 0.01, bag + 0.01)
    return Candidate.of(length, cut_short, Span(8, 12), 0.05, among=1)


def study(players, starts, bots=("greedy",), variant=FIRST_GAME, games=1000, bands=(), **targets):
    return Tracker(players, starts, bots, targets=Targets(**targets), bands=bands).run(variant, Budget(games))


def facts_of(players, starts, bots=("greedy",), variant=FIRST_GAME, games=1000, bands=(), **targets):
    return Tracker(players, starts, bots, targets=Targets(**targets), bands=bands).measure(variant, Budget(games))


def told(result):
    return " ".join(result.findings)


@pytest.mark.parametrize(
    ("candidates", "choice"),
    [
        ({4: candidate(8, 0.01), 5: candidate(11, 0.02), 6: candidate(14, 0.03)}, Choice(5, MET, ())),
        ({4: candidate(9, 0.01), 5: candidate(10, 0.2)}, Choice(4, MET, ())),
        ({4: candidate(9, 0.3), 5: candidate(10, 0.6)}, Choice(4, MISSED, ())),
        ({4: candidate(13, 0.01), 5: candidate(15, 0.01)}, Choice(4, MISSED, ())),
        ({4: candidate(12.05, 0.01), 5: candidate(15, 0.01)}, Choice(4, UNDECIDED, ())),
        ({4: candidate(9, 0.01, blur=0.3), 5: candidate(11.2, 0.01, blur=0.3)}, Choice(4, MET, (5,))),
        ({4: candidate(9, 0.01), 5: candidate(10, 0.045)}, Choice(5, UNDECIDED, (4,))),
        ({4: candidate(9, 0.01), 5: candidate(10, 0.055)}, Choice(4, MET, (5,))),
    ],
)
def test_the_nearest_start_that_seldom_empties_the_bag_is_chosen(candidates, choice):
    assert choose(candidates, 0.05) == choice


def test_a_start_is_judged_by_the_table_that_it_suits_least():
    lengths = {4: (7, 10), 5: (8.5, 11.5), 6: (10, 13)}
    worst = {start: Candidate.worst_of([candidate(each, 0.01) for each in pair]) for start, pair in lengths.items()}
    assert choose(worst, 0.05) == Choice(5, MET, ())


def test_a_planted_length_gives_back_its_start():
    """The independent C program has five greedy bots play 10.5 rounds from the rulebook's 6."""
    five = ["sanji", "chopper", "robin", "franky", "brook"]
    result = Tracker(bots=["greedy"], characters=five, targets=Targets(Span(10.5, 10.5))).run(RULEBOOK, Budget(1000))
    (row,) = result.keys["recommended"]
    assert (row["tracker"], row["met"], row["settled"], row["rivals"]) == (6, True, True, ())
    assert (result.keys["remedies"], result.assumed) == ([], [])


def test_minutes_are_rounds_at_a_pace_that_is_assumed_unless_given():
    in_rounds = study([5], range(3, 9), rounds=Span(8, 10)).keys["recommended"]
    timed = study([5], range(3, 9), minutes=Span(6, 7.5), seconds_per_round=45)
    assumed = study([5], range(3, 9), minutes=Span(4, 5))
    assert timed.keys["recommended"] == in_rounds == assumed.keys["recommended"]
    assert not timed.assumed
    assert "30 seconds" in assumed.assumed[0]


def test_with_no_target_the_aim_is_the_median_of_the_rulebooks_lengths():
    result = study([], range(5, 9), games=200)
    median = sorted(cell["rounds"].value for cell in result.keys["cells"] if cell["is_rulebook"])[3]
    for row in result.keys["recommended"]:
        assert sum(row["aim"].values()) / 2 == pytest.approx(median, abs=0.051)


def test_the_promised_keys_hold_the_rules_in_force_once_each():
    bots = ["greedy", "random"]
    both = study([4, 5], [4, 5], bots, RULEBOOK, 100, rounds=Span(1, 99)).keys
    without = study([4, 5], [4, 5], bots, FIRST_GAME, 100, rounds=Span(1, 99)).keys
    for keys in (both, without):
        cells = [(cell["bot"], cell["players"], cell["tracker"]) for cell in keys["cells"]]
        assert cells == [(bot, players, start) for bot in bots for players in (4, 5) for start in (4, 5)]
        assert [(row["bot"], row["players"]) for row in keys["recommended"]] == [(b, n) for b in bots for n in (4, 5)]
    assert both["cells_without_specials"] == without["cells"] != both["cells"]
    assert both["recommended_without_specials"] == without["recommended"]
    assert without["cells_without_specials"] == []


def test_three_players_get_a_start_below_those_tried_first():
    """Three greedy bots play 16 rounds from a start of 5, so 6 rounds need one below 3."""
    result = study([3], (), rounds=Span(6, 6))
    (row,) = result.keys["board"]
    assert (row["tracker"], row["verdict"], result.keys["remedies"]) == (2, MET, [])
    assert result.settings["tracker"] == [cell["tracker"] for cell in result.keys["cells"]] == list(range(1, 13))


@pytest.mark.parametrize(
    ("rounds", "changes", "max_bag"),
    [
        (4, {}, 0.05),
        (12, {}, 0.05),
        (15, {"juicy_tokens": 60}, 0.05),  # it takes a start above 12
        (60, {}, 0.05),
        (15, {"food_tokens": 5, "meat_tokens": 0}, 0.01),
    ],
)
def test_the_default_finds_the_starts_that_a_far_wider_range_does(rounds, changes, max_bag):
    variant = FIRST_GAME.changed(changes.items())

    def best(starts):
        targets = Targets(Span(rounds, rounds), max_bag=max_bag)
        tracker = Tracker([3, 6], starts, ["greedy"], targets=targets)
        keys = tracker.run(variant, Budget(200)).keys
        return [row["tracker"] for row in keys["recommended"] + keys["board"]]

    assert best(()) == best(range(1, 51))


def test_starts_that_are_named_are_the_only_ones_tried():
    assert [cell["tracker"] for cell in study([3], [4, 5], games=100, rounds=Span(7, 7)).keys["cells"]] == [4, 5]


@pytest.mark.parametrize("games", [10, 100, 1000])
def test_table_sheet_json_and_pictures_mark_the_same_starts(games):
    result = study([3, 4, 5, 9], (), games=games, rounds=Span(11.5, 11.5))
    (sheet,) = (table for table in result.tables if table.name == "tracker-board")
    for row, line, shown in zip(result.keys["board"], sheet.rows, result.table.rows, strict=True):
        cells = {int(start): text for start, text in shown.items() if start != "Players"}
        assert [start for start, text in cells.items() if ">" in text] == [row["tracker"]] == [line["tracker"]]
        assert tuple(start for start, text in cells.items() if "[" in text) == row["rulebook"]
        assert row["settled"] == line["settled"] == ("~" not in cells[row["tracker"]])
    empty = {
        (cell["players"], cell["tracker"]) for cell in result.keys["cells"] if cell["ended_by"]["bag"].value > 0.05
    }
    shown = {(row["Players"], int(key)): row[key] for row in result.table.rows for key in row if key != "Players"}
    assert {place for place, text in shown.items() if "*" in text} == empty & shown.keys() != set()
    for chart in (each for each in result.charts if "spread" not in each.name):
        outlined, starred = (
            {(int(chart.rows[row]), int(chart.columns[column])) for row, column in places}
            for places in (chart.outlined, chart.starred)
        )
        assert outlined == {(row["players"][0], row["tracker"]) for row in result.keys["board"]}
        assert starred == empty


def test_a_start_with_a_rival_is_not_settled_though_it_meets_the_targets():
    """The aim lies midway between the lengths of two starts."""
    middle = sum(cell["rounds"].value for cell in study([5], [5, 6], rounds=Span(1, 99)).keys["cells"]) / 2
    (row,) = study([5], [5, 6], rounds=Span(middle - 4, middle + 4)).keys["board"]
    assert (row["verdict"], {row["tracker"], *row["rivals"]}, row["settled"]) == (MET, {5, 6}, False)


def test_no_game_is_played_once_the_facts_are_in(monkeypatch):
    tracker = Tracker([9], (), ["greedy"], targets=Targets(Span(11, 13)))
    facts = tracker.measure(FIRST_GAME, Budget(200))
    monkeypatch.delattr(runner, "run")
    (remedy,) = tracker.present(facts).keys["remedies"]
    assert remedy["set"]


def test_one_remedy_serves_every_table_that_missed():
    result = study([7, 8, 9], (), rounds=Span(16, 20))
    (remedy,) = result.keys["remedies"]
    assert (remedy["met"], [cell["players"] for cell in remedy["cells"]]) == (True, [7, 8, 9])
    again = study([7, 8, 9], (), variant=FIRST_GAME.changed(remedy["set"].items()), rounds=Span(16, 20))
    assert [row["verdict"] for row in again.keys["board"]] == [MET] * 3


def test_a_band_shares_the_start_that_lies_between_its_own():
    result = study([3, 4, 5], range(2, 11), bands=[(3, 4, 5)], rounds=Span(12, 12))
    fewest, _, most = (row["tracker"] for row in result.keys["recommended"])
    (row,) = result.keys["board"]
    assert fewest < row["tracker"] < most
    assert (row["players"], row["rulebook"], row["met"]) == ((3, 4, 5), (5, 5, 6), False)
    assert facts_of([3, 4, 5], range(2, 11), bands=[(3, 4, 5)], rounds=Span(12, 12)).compromises == [3, 4, 5]


def test_bands_cover_the_counts_studied():
    assert bands_of([3, 4, 5, 6], [(6, 7), (3, 4), (8, 9)]) == [(3, 4), (5,), (6,)]


@pytest.mark.parametrize(
    ("players", "starts", "rounds", "fault", "setting"),
    [
        (9, range(3, 13), Span(11, 13), "empty_bag", "food_tokens"),
        (3, range(1, 6), Span(2, 3), "too_long", "juicy_tokens|attacks"),
        (3, range(3, 13), Span(13.2, 14.8), "between_starts", "juicy_tokens"),
        (3, range(3, 6), Span(22, 26), "too_short", None),
        (3, range(5, 8), Span(8, 11), "too_long", None),
    ],
)
def test_a_target_out_of_reach_gets_a_remedy_that_works(players, starts, rounds, fault, setting):
    result = study([players], starts, rounds=rounds)
    (row,), (remedy,) = result.keys["recommended"], result.keys["remedies"]
    assert (row["met"], row["fault"], remedy["fault"], remedy["met"]) == (False, fault, fault, True)
    assert set(remedy["set"]) & set(setting.split("|")) if setting else not remedy["set"]
    assert (result.next_step.options["set"] or {}).items() >= remedy["set"].items()

    (confirmed,) = remedy["cells"]
    start = confirmed["tracker"]
    again = study([players], [start], variant=FIRST_GAME.changed(remedy["set"].items()), rounds=rounds).keys
    assert again["recommended"][0]["met"]
    assert again["cells"][0]["rounds"] != confirmed["rounds"], "the confirming games must be fresh"


def test_a_hopeless_target_is_not_promised_a_remedy():
    result = study([9], [3, 4], games=200, rounds=Span(900, 1000))
    assert (result.keys["remedies"][0]["verdict"], result.keys["remedies"][0]["helps"]) == (MISSED, True)


def test_a_looser_limit_on_empty_bags_allows_a_longer_game():
    strict, loose = (study([9], range(3, 13), rounds=Span(7, 8), max_bag=limit) for limit in (0.05, 1))
    assert strict.keys["board"][0]["tracker"] < loose.keys["board"][0]["tracker"]
    assert (strict.keys["board"][0]["met"], loose.keys["board"][0]["met"]) == (False, True)


def test_few_games_are_too_close_to_call():
    result = study([5], range(4, 9), games=10, rounds=Span(10, 10))
    assert (result.keys["board"][0]["settled"], result.keys["remedies"]) == (False, [])


def test_stalls_are_blamed():
    result = study([3], [9], ["random"], variant_with({"stall_rounds": 30}), 200, rounds=Span(20, 40))
    assert result.keys["recommended"][0]["fault"] == "stalls"


def test_a_change_is_advised_only_where_the_rulebooks_start_is_surely_not_the_best():
    """Three greedy bots play 16 rounds from the rulebook's start."""
    assert facts_of([3], range(1, 10), rounds=Span(6, 6)).changes == {3: 2}
    assert facts_of([3], range(1, 10), rounds=Span(16, 16)).changes == {}
    assert facts_of([3], range(1, 10), games=1, rounds=Span(6, 6)).changes == {}


def test_without_juicy_meat_luffy_takes_nothing_and_last_call_never_comes():
    (cell,) = study([9], [5], variant=variant_with({"juicy_tokens": 0}), games=50).keys["cells"]
    assert cell["food_lost"].value == 0
    assert math.isnan(cell["last_call_leader_wins"].value)


def test_a_pirate_far_ahead_never_loses_the_lead():
    variant = variant_with({"zoro.bonus_points": 99, "nami.bonus_points": -99, "usopp.bonus_points": -99})
    (cell,) = Tracker([], [3], ["greedy"], ["zoro", "nami", "usopp"]).run(variant, Budget(100)).keys["cells"]
    assert (cell["lead_changes"].value, cell["last_call_leader_wins"].value) == (0, 1)
    assert 0 < cell["food_lost"].value < 1
    assert cell["rounds_p10"].value < cell["rounds"].value < cell["rounds_p90"].value


def test_an_interrupted_search_for_a_remedy_keeps_the_answer(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("bentosim.studies.tracker.study.find_remedy", interrupt)
    result = study([3], [5], games=200, rounds=Span(2, 3))
    assert result.partial
    assert result.keys["recommended"][0]["fault"] == "too_long"


def test_the_trainer_supplies_bots_for_each_way_of_playing_and_its_caveat():
    class Swapping(Trainer):
        def bot(self, _name, variant, players):
            return super().bot("greedy" if variant.number("specials") else "random", variant, players)

        def practises(self, _bots, _variant):
            return True

        def caveats(self, bots, _variant, _counts):
            return [f"Beware of {[bot.name for bot in bots]}."]

    result = Tracker([3], [5], ["greedy"], targets=Targets(Span(1, 99)), trainer=Swapping()).run(RULEBOOK, Budget(100))
    assert result.keys["cells"][0]["rounds"].high < 20 < result.keys["cells_without_specials"][0]["rounds"].low
    assert "Beware of ['greedy']." in result.findings


def test_by_default_only_close_calls_get_more_games(monkeypatch):
    monkeypatch.setattr(Tracker, "default_games", 40)
    tracker = Tracker([5], range(3, 9), ["greedy"], targets=Targets(Span(10, 11), max_bag=1))
    first, closer = (tracker.measure(RULEBOOK, budget).grid for budget in (Budget(40), Budget()))
    assert {each.games for each in first.every_sample} == {40}
    assert {each.games for each in closer.every_sample} == {40, 200}
    assert [each.cell for each in closer.every_sample if each.games == 200] == [
        each.cell for each in first.every_sample if each in first.close_calls
    ]
    assert closer.among == 2 * first.among


def test_starts_that_are_ruled_out_stop_early_and_the_rest_have_the_digits_of_a_full_run():
    tracker = Tracker([5], range(1, 13), ["greedy"], targets=Targets(Span(5, 6), max_bag=1))
    variant = variant_with({"specials": False, "tracker.5": 12})
    sifted, full = (tracker.measure(variant, budget).grid for budget in (Budget().or_games(2000), Budget(2000)))
    (ours,), (theirs,) = sifted.samples.values(), full.samples.values()
    assert sifted.board == full.board
    for start in (sifted.board[5,].start, 6, 12):  # the best, the rulebook's, and the one in force
        assert ours[start]["rounds"] == theirs[start]["rounds"]
    assert ours[1].games == ours[11].games == 250
    assert {each.games for each in full.every_sample} == {2000}


def test_stopping_early_leaves_no_verdict_open_that_a_full_run_settles():
    tracker = Tracker([6, 7], bots=["greedy"], targets=Targets(Span(13, 13)), bands=[(6, 7)])
    sifted, full = (tracker.measure(RULEBOOK, budget).grid for budget in (Budget().or_games(800), Budget(800)))
    assert min(each.games for each in sifted.every_sample) == 250
    assert (sifted.board, sifted.choices, sifted.misses) == (full.board, full.choices, full.misses)


def test_games_that_all_stall_are_counted():
    stalls = facts_of([4], [9], variant=variant_with({"stall_rounds": 1}), games=200, rounds=Span(8, 10)).stalls
    assert (stalls.value, stalls.low) == pytest.approx((1, 0.025 ** (1 / 200)))


def test_a_board_that_misses_everywhere_is_only_the_least_bad():
    facts = facts_of([3], [4, 5], games=200, rounds=Span(90, 99))
    assert facts.grid.board == {(3,): Choice(5, MISSED, ())}


def test_the_grid_keeps_its_marked_starts_however_many_were_tried():
    (row,) = study([9], range(1, 41), games=20, rounds=Span(3, 3)).table.rows
    assert len(row) == 1 + 9
    assert [sum(mark in str(text) for text in row.values()) for mark in "<["] == [1, 1]
