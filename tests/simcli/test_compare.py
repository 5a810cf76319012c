"""`simulate GAME compare`, as a designer types it."""

from pathlib import Path

import pytest

from bentosim.setup.variant import Variant as Bento
from bentosim.studies.characters.study import Characters
from bentosim.studies.tuning import BentoTuner
from bentosim.training import trainer
from island_table import ROSTER_COLUMNS, fighter, write_sheet
from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant as Island
from islandsim.studies.battle.study import Battle
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.story.study import Story
from islandsim.studies.tuning import tuner_for
from simcore.judging.compare.measure import measure
from simcore.judging.compare.sides import Sides
from simcore.judging.tune.levers import Edit
from simcore.run.budget import Budget

QUICK = "--players 4 --bots greedy -n 600"


def by_metric(document):
    return {change["metric"]: change for change in document["changes"]}


def roster(path, **attacks):
    """One hit knocks anyone out, and a die hits on 4 or more. Those named first strike first."""
    rows = [
        fighter(name, attack=attack, energies=1, initiative=20 - place)
        for place, (name, attack) in enumerate(attacks.items())
    ]
    write_sheet(Path(path), ROSTER_COLUMNS, rows)


def test_exact_and_sampled_differences_are_those_worked_out_by_hand(document):
    # Striking first with a chance of p against 1/2, A wins p / (p + (1 - p) / 2): 2/3 with one die, 6/7 with two.
    roster("cards.csv", A=1, B=1, C=1)
    line = "island compare --roster cards.csv --cards none --change a.attack=2"
    exact, sampled = by_metric(document(f"{line} --exact")), by_metric(document(f"{line} -n 20000"))
    gain = 6 / 7 - 2 / 3
    for metric, truth in {"win_rate.A": gain, "win_rate.B.A": -gain, "win_rate.C": -gain / 2}.items():
        assert exact[metric]["difference"]["value"] == pytest.approx(truth)
        found = sampled[metric]["difference"]
        assert abs(found["value"] - truth) < 2 * (found["high"] - found["value"])
        assert exact[metric]["significant"]
        assert sampled[metric]["significant"]
    assert sampled["win_rate.B.C"]["difference"] == {"value": 0, "low": 0, "high": 0, "exact": True}
    assert not exact["win_rate.B.C"]["significant"]


@pytest.mark.parametrize("line", [f"bento compare {QUICK}", "island compare --only Garp,Kaido,Moria -n 100"])
def test_with_no_change_everything_differs_by_exactly_zero(document, line):
    found = document(line)
    assert {tuple(change["difference"].values()) for change in found["changes"]} == {(0, 0, 0, True)}
    assert (found["differs"], found["edits"]) == (False, [])


def test_each_side_is_what_the_study_alone_finds(document):
    table = "--characters zoro,nami,brook --bots greedy -n 500 --set attacks=2"
    change = by_metric(document(f"bento compare {table} --change meat_points=6"))["win_rate.nami"]
    assert change["before"] == document(f"bento run {table}")["seats"][1]["win_rate"]
    assert change["after"] == document(f"bento run {table} --set meat_points=6")["seats"][1]["win_rate"]


def test_another_roster_is_compared_on_the_fighters_that_both_have(document):
    roster("old.csv", A=1, B=1, Gone=9)
    roster("new.csv", A=2, B=1, Aa=1)
    found = document("island compare --roster old.csv --after new.csv --cards none --exact")
    changes = by_metric(found)
    assert set(changes) == {"win_rate.A", "win_rate.B", "win_rate.A.B", "win_rate.B.A"}
    assert [changes["win_rate.A"][side]["value"] for side in ("before", "after")] == pytest.approx([2 / 3, 6 / 7])
    assert found["edits"] == [{"name": "A.attack", "before": 1, "after": 2}]
    assert (found["added"], found["removed"]) == (["Aa"], ["Gone"])
    assert found["only_after"][0]["after"]["value"] == pytest.approx((1 / 7 + 1 / 3) / 2)
    assert [each["metric"] for each in found["only_before"]] == ["win_rate.Gone"]


def test_a_pirate_is_not_mistaken_for_the_one_who_takes_its_place_in_the_cast(document):
    Path("old.csv").write_text("name,bonus points\nKid,-9\nLaw,20\n", encoding="utf-8")
    Path("new.csv").write_text("name,bonus points\nLaw,20\nYamato,-9\n", encoding="utf-8")
    found = document(f"bento compare {QUICK} --pirates old.csv --after new.csv")
    law = by_metric(found)["win_ratio.law"]
    assert law["before"] == law["after"]  # Yamato is Kid under another name
    assert law["after"]["low"] > 1
    assert [each["metric"] for each in found["only_before"]] == ["win_ratio.kid"]
    assert found["only_after"][0]["after"]["high"] < 1


def test_a_second_scenario_replaces_the_first_ones_settings_and_the_run_can_be_repeated(document):
    Path("v1.toml").write_text(
        '[bento]\nplayers = 4\nbots = "greedy"\n[bento.settings]\nmeat_points = 4\n', encoding="utf-8"
    )
    Path("v2.toml").write_text(
        'seed = 9\n[bento]\nbots = "greedy"\n[bento.settings]\nfood_points = 3\n', encoding="utf-8"
    )
    found = document(
        "bento compare --scenario v1.toml --after v2.toml --set attacks=2 --change specials=no -n 99 --out a"
    )
    edits = {each["name"]: (each["before"], each["after"]) for each in found["edits"]}
    assert edits == {"meat_points": (4, 3), "food_points": (2, 3), "specials": (True, False)}
    assert document("bento compare --scenario a/scenario.toml")["changes"] == found["changes"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[bento]\nplayers = 6", "differs in players"),
        ('[bento]\nbots = "random"', "differs in bots"),
        ('[bento]\ncharacters = "zoro,nami,usopp"', "judged by run"),
        ("[bento.settings]\nmeat_pints = 4", "Did you mean meat_points"),
        ("[island]\nno_abilities = true", "nothing under [bento]"),
    ],
)
def test_an_after_side_that_cannot_be_compared_is_refused(simulate, text, advice):
    Path("other.toml").write_text(text, encoding="utf-8")
    status, _, err = simulate(f"bento compare {QUICK} --after other.toml")
    assert status == 2
    assert advice in " ".join(err.split())


@pytest.mark.parametrize("study", ["run", "characters"])
def test_retraining_gives_each_side_its_own_bots_on_equal_budgets(document, monkeypatch, study):
    lessons = []

    def self_play(pupil, variant, budget, bands):
        lessons.append((variant.settings["meat_points"], budget.games, budget.seed, bands))
        return pupil

    monkeypatch.setattr(trainer, "self_play", self_play)
    document(f"bento compare --study {study} --players 5 --bots skilled --retrain --change meat_points=3..5 -n 20")
    assert [each[0] for each in lessons] == [4, 5]  # 3 is the rulebook's
    assert len({repr(each[1:]) for each in lessons}) == 1


@pytest.mark.parametrize("bots", ["casual,random", "random,casual"])
def test_the_most_credible_bots_lead_in_whatever_order_they_are_named(document, bots):
    first = document(f"bento compare --players 3 --bots {bots} --change attacks=1 -n 300")["changes"][0]
    assert (first["significant"], first["cell"]["bot"]) == (True, "casual")


@pytest.mark.parametrize(("options", "start"), [("2-9 --set tracker.4=6", 6), ("2-3 --set tracker.4=6", 3)])
def test_the_tracker_study_leads_with_the_start_in_force_or_the_nearest(document, options, start):
    table = f"--study tracker --players 4 --bots greedy --tracker {options}"
    changes = document(f"bento compare {table} --change attacks=1 -n 100")["changes"]
    assert changes[0]["cell"] == {"players": 4, "tracker": start, "bot": "greedy", "specials": True}
    assert {each["cell"]["tracker"] for each in changes if not each["detail"]} == {start}


def test_a_score_that_the_change_makes_negative_keeps_its_interval(document):
    table = "--characters zoro,nami,brook --bots random --set food_points=0 --set meat_points=1 -n 200"
    score = by_metric(document(f"bento compare {table} --change zoro.bonus_points=-99"))["score.zoro"]
    assert score["after"]["high"] < 0
    assert score["after"]["low"] == pytest.approx(score["before"]["low"] - 99)


def test_a_playtest_counts_only_the_games_with_the_character_at_the_table(document):
    """At a table of three, Zoro is drawn for one game in three. A tie for the win is too rare to matter."""
    found = by_metric(document("bento compare --players 3 --bots greedy --change zoro.bonus_points=8 -n 6000"))
    before, after = (found["win_rate.zoro"][side]["value"] for side in ("before", "after"))
    by_hand = 2 * (before * (1 - before) + after * (1 - after)) * (2.8 / (after - before)) ** 2
    assert found["win_rate.zoro"]["real_games"] == pytest.approx(by_hand, rel=0.15)


def test_the_title_gives_a_ruling_in_words(simulate):
    _, out, _ = simulate("bento compare --study run --players 4 --bots greedy -n 50 --change jinbe_takes=one")
    assert "Jinbe takes one pile in all" in out.splitlines()[0]


def test_it_leads_with_whoever_was_changed_and_names_who_gains_and_who_loses(tmp_path):
    """B beats A more often with a second die, which costs A and C alike. Nothing touches a fight of A with C."""
    roster(tmp_path / "cards.csv", A=1, B=1, C=1)
    study, before = Matchups(Conditions("none")), Island.read(tmp_path / "cards.csv")
    comparison = measure(Sides.of(study, before, [("B.attack", "2")]), Budget(exact=True))
    assert (comparison.lead.gauge.metric, comparison.lead.direction) == ("win_rate.B", 1)
    assert [set(names) for names in comparison.gainers_and_losers] == [set(), {"A", "C"}]


def test_the_changed_character_leads_though_another_figure_moves_more():
    """With one attack instead of three, the game is far shorter."""
    study, changes = Characters(players=[3], bots=["greedy"]), [("brook.bonus_points", "1"), ("attacks", "1")]
    comparison = measure(Sides.of(study, Bento.rulebook(), changes), Budget(600))
    assert comparison.lead.gauge.metric == "win_ratio.brook"
    assert max(comparison.rows, key=lambda diff: diff.size).gauge.metric == "rounds"


@pytest.mark.parametrize("study", [Characters(), Matchups(), Story(), Battle()], ids=lambda study: study.name)
def test_a_change_to_any_setting_has_words_for_the_title(study):
    tuner = BentoTuner(study, Bento.rulebook()) if study.name == "characters" else tuner_for(study, Island.read())
    settings = tuner.variant.settings
    assert all(tuner.told(Edit(name, settings[name], settings[name])) for name in settings.declared)
