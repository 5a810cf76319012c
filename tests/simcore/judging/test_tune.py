"""The search, on the toy game, whose true figures come from going through every roll."""

import itertools
import logging
from dataclasses import dataclass, replace

import pytest

import toy
from simcore.inputs.errors import InputError, notices
from simcore.judging.check.measure import GameCheck
from simcore.judging.targets import Target
from simcore.judging.tune import measure, search
from simcore.judging.tune.levers import Lever, Tuner, changes_of
from simcore.judging.tune.measure import TuneOptions
from simcore.judging.tune.present import present
from simcore.judging.tune.race import Evaluator
from simcore.result import ProposedScenario
from simcore.run.budget import Budget

LEVERS = ("sides=2..10", "bonus=0..4")


def tune(*question):
    return present(measure.measure(*question))


def tuned(targets=(), vary=LEVERS, variant=None, tuner=Tuner, study=None, games=20_000, **request):
    tuner = tuner(study or toy.Tables(), variant or toy.variant())
    return tune(tuner, TuneOptions(targets, vary, **request), Budget(games, threads=1))


def changes(result):
    return [each["changes"] for each in result.keys["proposals"]]


def by_brute_force(**ranges):
    """Every change that truly meets the ranges, the smallest first."""
    found = []
    for sides, bonus in itertools.product(range(2, 11), range(5)):
        truth = toy.exactly(sides, bonus)
        if all(low <= truth[name] <= high for name, (low, high) in ranges.items()):
            edits = {name: new for name, new, old in (("sides", sides, 6), ("bonus", bonus, 0)) if new != old}
            found.append((len(edits), abs(sides - 6) + bonus, edits))
    return [edits for *_, edits in sorted(found, key=lambda each: each[:2])]


class Guided(Tuner):
    most_cases = 0


@pytest.mark.parametrize("tuner", [Tuner, Guided])
@pytest.mark.parametrize(
    "ranges",
    [
        {"win_rate": (0.6, 0.9)},
        {"total": (5.3, 6.7)},  # one edit of two steps, though two edits of one step come near
        {"win_rate": (0.45, 0.75), "rolls": (3.5, 4.5)},  # no single edit will do
    ],
)
def test_the_first_proposal_is_the_smallest_that_brute_force_finds(ranges, tuner):
    result = tuned([f"{name}={low}..{high}" for name, (low, high) in ranges.items()], tuner=tuner)
    truly = by_brute_force(**ranges)
    assert changes(result)[0] == truly[0]
    assert all(each["met"] and each["changes"] in truly for each in result.keys["proposals"])
    assert len({frozenset(each) for each in changes(result)}) == len(changes(result))


def test_a_study_needs_only_its_usual_targets_to_have_a_planted_bonus_undone():
    class Fair(toy.Tables):
        def usual_targets(self, variant):
            return ["win_rate=30%..37%"]

    result = tuned(vary=(), variant=toy.variant(bonus=3), study=Fair())
    assert changes(result)[0] == {"bonus": 0}
    assert [lever["name"] for lever in result.keys["levers"]] == ["sides", "bonus", "tickets"]
    assert result.proposals[0] == ProposedScenario([("bonus", 0)], ["win_rate=30%..37%"], "It meets the targets.")
    (moved,) = [each for each in result.keys["proposals"][0]["also_moved"] if each["metric"] == "total"]
    assert moved["difference"].value == pytest.approx(-3)
    with pytest.raises(InputError, match="no usual target"):
        tuned()


def test_a_target_out_of_reach_shows_the_nearest():
    result = tuned(["total=20..30"])
    assert changes(result)[0] == {"bonus": 4, "sides": 10}
    assert not any(each["met"] for each in result.keys["proposals"])
    assert result.keys["conclusion"] == "none_exists"
    search = result.keys["search"]
    assert search["tried"] == 9 * 5 - 1
    assert search["games"] + search["games_saved"] == 9 * 5 * 10_000
    assert search["games"] < search["games_saved"] / 4


def test_figures_with_ranges_of_their_own_are_each_drawn_on_their_band():
    class TwoTables(toy.Tables):
        def gauges(self, variant):
            (total,) = (each for each in super().gauges(variant) if each.metric == "total")
            return [replace(total, name=("total", name), cell={}) for name in "ab"]

    (bars,) = tuned(["total.a=6..7", "total.b=1..3"], ["bonus=1"], study=TwoTables()).charts
    drawn = {label: each.value for label, each in zip(bars.labels, bars.values, strict=True)}
    # A die averages 3.5, and 4.5 with the bonus.
    assert drawn == pytest.approx({"a: now": 3.5, "a: after": 4.5, "b: now": 3.5, "b: after": 4.5}, abs=0.15)
    assert {label[0]: band for label, band in zip(bars.labels, bars.bands, strict=True)} == {"a": (6, 7), "b": (1, 3)}


def test_only_an_exhaustive_search_says_that_there_is_no_way():
    assert tuned(["total=20..30"], tuner=Guided).keys["conclusion"] == "none_found"
    assert tuned(["total=20..30"]).keys["conclusion"] == "none_exists"
    single = tuned(["total=20..30"], max_edits=1).keys
    assert (single["conclusion"], single["search"]["exhaustive_to"]) == ("none_exists", 1)


def test_a_game_that_meets_its_targets_is_left_alone():
    result = tuned(["win_rate=25%..40%", "jackpot=0%..5%"])
    assert [(each["changes"], each["met"]) for each in result.keys["proposals"]] == [({}, True)]
    assert result.keys["conclusion"] == "no_change_needed"
    assert not result.proposals


def test_a_figure_on_the_edge_is_too_close_to_call():
    result = tuned(["total=4.5..4.9"], ["bonus=0..4"])  # a bonus of 1 gives exactly 4.5
    best = result.keys["proposals"][0]
    assert (best["changes"], best["met"], best["verdict"], best["games"]) == ({"bonus": 1}, False, "undecided", 20_000)
    assert result.keys["conclusion"] == "too_few_games"


def test_no_edit_is_proposed_while_the_game_may_meet_its_target_as_it_stands():
    result = tuned(["win_rate=32.5%..34.2%"], games=500)  # three equal players win a third each
    assert (result.keys["conclusion"], changes(result), result.keys["search"]) == ("too_few_games", [{}], None)
    assert (result.keys["proposals"][0]["games"], result.proposals) == (500, [])


@pytest.mark.parametrize(
    ("target", "conclusion", "change"),
    [("total=3.45..3.55", "no_change_needed", {}), ("total=3.55..4.9", "change_found", {"bonus": 1})],
)
def test_with_no_limit_given_it_plays_on_to_tell_whether_a_change_is_needed(target, conclusion, change):
    """A die averages 3.5, and the study's 2,000 games tell that only to within 0.075."""
    result = tuned([target], ["bonus=0..1"], games=None)
    assert (result.keys["conclusion"], changes(result)) == (conclusion, [change])


def test_a_game_on_the_very_edge_of_its_target_is_seldom_given_an_edit():
    def is_edited(seed):
        request = TuneOptions(["total=3.5..5"], ["bonus=1"])
        return changes(tune(Tuner(toy.Tables(), toy.variant()), request, Budget(300, seed=seed, threads=1))) != [{}]

    assert sum(map(is_edited, range(100))) <= 5


def test_changes_that_were_not_ruled_out_are_not_said_to_miss(monkeypatch):
    """A bonus of 2 meets the target, but here only a bonus of 4 is given fresh games."""
    monkeypatch.setattr(search.Search, "finalists", lambda self: [frozenset(self.levers[0].edits[-1:])])
    result = tuned(["total=5.45..5.55"], ["bonus=2,4"], games=200)
    assert [(each["changes"], each["verdict"]) for each in result.keys["proposals"]] == [({"bonus": 4}, "missed")]
    assert result.keys["conclusion"] == "too_few_games"


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("win_rate=35..65", '"win_rate=35%..65%"'),
        ("win_rate=35-65", '"win_rate=35%..65%"'),
        ("win_rate[table=0]=35..", r'"win_rate\[table=0\]=35%.."'),
        ("jackpot=0..5", '"jackpot=0%..5%"'),  # it would be met whatever happened
        ("win_rate=120%..150%", "always 0% to 100%. Give"),
        ("win_rate=..-1%", "always 0% to 100%. Give"),
        ("total=-3..-1", "always at least 0. Give"),
    ],
)
def test_a_target_that_no_value_can_meet_is_refused_by_tune_and_check(target, advice):
    with pytest.raises(InputError, match=advice):
        tuned([target])
    with pytest.raises(InputError, match=advice):
        GameCheck(toy.Tables(), toy.variant(), Budget(), [target])


def test_a_finalist_that_falls_short_is_taken_a_little_further():
    class Generous(toy.Tables):
        def setup(self, cell, variant):
            return super().setup(cell, variant.changed([("bonus", variant.settings["bonus"] + 1)]))

    class Misled(Tuner):  # as by bots that never learnt the change
        searching = Generous()

    best = tuned(["total=6.2..9"], ["bonus=0..5"], tuner=Misled).keys["proposals"][0]
    # A die averages 3.5, so a bonus of 2 falls short, though the search saw 6.5.
    assert (best["changes"], best["met"]) == ({"bonus": 3}, True)
    assert best["results"][0]["result"].value == pytest.approx(6.5, abs=0.15)


def test_the_verdict_comes_from_other_games_than_the_search_played():
    best = tuned(["total=5..6"], ["bonus=2"], games=2000).keys["proposals"][0]
    on_the_seed = toy.Tables().sample([toy.variant(bonus=2)], Budget(best["games"])).samples[0][0]["total"]
    assert best["results"][0]["result"].value != on_the_seed.value
    assert best["results"][0]["result"].value == pytest.approx(5.5, abs=4 * 1.71 / 2000**0.5)


def test_a_free_lever_is_set_anew_with_each_change_until_it_overshoots():
    """With 8 sides a die averages 4.5, so a bonus of 2 gives 6.5. With 7 sides, no bonus gives between 6.3 and 6.7."""
    tuner = Tuner(toy.Tables(), toy.variant())
    aims = Target.read("total=6.3..6.7").aims(tuner.study.gauges(tuner.variant))
    race = search.Race(Evaluator(tuner, tuner.study, aims, Budget(threads=1)), [4000])
    levers = [Lever("sides", 6, (7, 8, 10)), Lever("bonus", 0, tuple(range(10)), is_free=True)]
    search.Search(race, levers, most_edits=1).run()
    assert [dict(changes_of(plan)) for plan in race.clear] == [{"sides": 8, "bonus": 2}]
    tried = {(each["sides"], each["bonus"]) for each in (dict(changes_of(plan)) for plan in race.evaluations)}
    assert tried == set(itertools.product((7, 8), range(4)))


def interrupt(monkeypatch, owner, name, calls):
    """Ctrl-C, once the function has been called so many times."""
    function, count = getattr(owner, name), itertools.count()

    def interrupted(*arguments):
        if next(count) >= calls:
            raise KeyboardInterrupt
        return function(*arguments)

    monkeypatch.setattr(owner, name, interrupted)


@pytest.mark.parametrize(
    ("owner", "name", "calls", "is_confirmed"),
    [(search.Race, "run", 4, False), (measure, "confirmed", 1, False), (measure, "with_side_effects", 0, True)],
)
def test_ctrl_c_leaves_the_best_so_far_and_promises_only_what_was_confirmed(
    monkeypatch, owner, name, calls, is_confirmed
):
    interrupt(monkeypatch, owner, name, calls)
    result = tuned(["total=5..6"])  # a die averages 3.5
    best = result.keys["proposals"][0]
    assert result.partial
    assert (best["changes"], best["met"], best["confirmed"]) == ({"bonus": 2}, is_confirmed, is_confirmed)
    assert ("unconfirmed" not in result.proposals[0].standing) == is_confirmed
    assert result.keys["conclusion"] == ("change_found" if is_confirmed else "interrupted")
    assert best["also_moved"] == []


def test_ctrl_c_before_any_change_was_tried_still_gives_the_problem(monkeypatch):
    interrupt(monkeypatch, search.Race, "run", 0)
    result = tuned(["total=5..6"])
    assert (result.partial, changes(result), result.proposals) == (True, [{}], [])
    assert result.keys["conclusion"] == "interrupted"


def test_illegal_changes_are_skipped_and_trials_raise_no_notices(caplog):
    @dataclass(frozen=True)
    class Fussy(toy.Variant):
        def changed(self, changes):
            variant = super().changed(changes)
            notices.warning("Changed.")
            if variant.settings["bonus"] == 2:
                raise InputError("Never 2.")
            return variant

    with caplog.at_level(logging.INFO, notices.name):
        result = tuned(["total=5..7"], ["bonus"], Fussy(toy.variant(bonus=1).settings))
    assert changes(result) == [{"bonus": 3}]
    assert result.keys["search"]["illegal"] == 1
    assert not caplog.records


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("BONUS=1..3", (1, 2, 3)),
        ("bonus=0-2", (1, 2)),
        ("bonus=4,7", (4, 7)),
        ("lottery=no..yes", (False,)),
        ("lottery", (False,)),
        ("ties", ("first_player",)),
        ("ties=shared..first_player", ("first_player",)),
    ],
)
def test_ways_to_write_a_lever(text, values):
    (lever,), _ = Tuner(toy.Tables(), toy.variant()).asked_levers([text])
    assert lever.values == values


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("bonsu=1..2", "Did you mean bonus"),
        ("bonus=3..1", "runs backwards"),
        ("bonus=1..12", "from 0 to 9"),
        ("bonus=1..", "whole number"),
        ("bonus=0..0", "is 0 already"),
        ("tickets=1..999999999", "Narrow it"),
    ],
)
def test_a_bad_lever_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        tuned(["total=5..6"], [text])


def test_targets_that_contradict_each_other_are_refused():
    with pytest.raises(InputError, match="no value in common"):
        tuned(["total=5..6", "total=7..8"])
