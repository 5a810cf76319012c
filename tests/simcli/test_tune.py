"""`tune` in both games: an imbalance is planted, and must be undone."""

import csv
import itertools
import json

import pytest
from click.testing import CliRunner

import bentosim
import islandsim
from bentosim.setup.pirates import LEVERS
from bentosim.setup.variant import Variant as Bento
from bentosim.studies.characters.study import Characters
from bentosim.studies.tuning import BentoTuner
from bentosim.training import trainer
from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant as Island
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.tuning import IslandTuner
from simcli.main import simulate
from simcore.inputs.errors import InputError
from simcore.judging.tune.levers import Edit
from simcore.judging.tune.measure import TuneOptions, measure
from simcore.run.budget import Budget

HEADINGS = ["name", "initiative", "attack", "defence", "energies", "ability 1"]


def answer(command, *arguments):
    run = CliRunner().invoke(simulate, [*command.split(), *map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(run.stdout)


def roster(folder, *rows):
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADINGS, *rows])
    return folder / "cards.csv"


def island(path, *arguments):
    return answer("island", "tune", "--roster", path, "--cards", "none", *arguments)


@pytest.fixture
def twins(tmp_path):
    """Three equal fighters, so each wins half of the fights."""
    return roster(tmp_path, *((name, 10, 4, 4, 12, "") for name in ("T1", "T2", "T3")))


def test_equal_fighters_need_no_change(twins):
    found = answer("island tune --target win_rate.T1=49%..51%", "--roster", twins)
    assert found["conclusion"] == "no_change_needed"
    assert [(each["changes"], each["met"]) for each in found["proposals"]] == [({}, True)]


def test_fifty_fights_are_too_few_to_tell(twins):
    found = answer("island tune -n 50 --max-edits 1", "--roster", twins)
    assert (found["conclusion"], [each["changes"] for each in found["proposals"]]) == ("too_few_games", [{}])
    assert islandsim.tune(roster=twins, games=50, max_edits=1).document["conclusion"] == "too_few_games"


def test_equal_pirates_get_no_edit_from_few_games():
    tuned = bentosim.tune(characters=["zoro", "nami", "usopp"], bots="greedy", no_specials=True, games=50)
    assert (tuned.document["conclusion"], tuned.document["proposals"][0]["changes"]) == ("too_few_games", {})


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("win_ratio.zoro=85..115", '"win_ratio.zoro=85%..115%"'),
        ("win_ratio.zoro=400%..500%", r"\(3 players, greedy bots\) is always 0 to 3"),
        ("rounds=9%..12%", '"rounds=9..12"'),
    ],
)
def test_a_target_beyond_its_figure_is_refused_with_what_would_work(target, advice):
    with pytest.raises(InputError, match=advice):
        bentosim.tune(target, players=[3, 8], bots="greedy")


def test_a_planted_bonus_in_bento_panic_is_taken_back():
    table = "--characters zoro,nami,usopp --bots greedy --no-specials --set nami.bonus_points=40 -n 2000"
    found = answer(f"bento tune {table}", "--target", "win_ratio.*=0.8..1.2", "--max-edits", 1)
    # Without SPECIALs the characters are alike, so only a game with next to no bonus is fair.
    best = found["proposals"][0]
    assert best["met"]
    assert 0 <= best["changes"]["nami.bonus_points"] <= 3


def test_only_the_finalists_get_bots_of_their_own(monkeypatch):
    taught = []
    monkeypatch.setattr(trainer, "self_play", lambda bot, game, *_: taught.append(game.number("attacks")) or bot)
    table = "--study run --players 3 --bots skilled --retrain -n 300 --target attacks=..1.5 --vary attacks=1..6"
    assert answer(f"bento tune {table}")["proposals"][0]["changes"] == {"attacks": 1}
    assert taught == [1]


def test_yardsticks_judge_only_if_they_are_asked_for():
    def targets(**options):
        return BentoTuner(Characters(**options), Bento.rulebook()).default_targets(Budget())[0]

    assert targets() == ["win_ratio.*[bot=casual,expert]=0.9..1.1"]
    assert targets(bots=["greedy"], margin=0.2) == ["win_ratio.*=0.8..1.2"]


def test_changes_are_told_in_the_games_words():
    bento, cards = BentoTuner(Characters(), Bento.rulebook()), IslandTuner(Matchups(), Island.read())
    assert bento.told(Edit("brook.starts_ready", False, True)) == "Brook starts READY"
    assert bento.told(Edit("meat_points", 3, 4)) == "meat is worth 4 points, not 3"
    assert bento.told(Edit("usopp.bonus_points", 0, -1)) == "Usopp loses 1 point at scoring"
    assert len({bento.told(Edit(f"zoro.{lever}", 0, 1)) for lever in LEVERS}) == len(LEVERS)
    assert cards.told(Edit("Crocodile.attack", 4, 5)) == "Crocodile rolls 5 dice, not 4"
    assert cards.told(Edit("Luffy@3+.energies", 13, 12)) == "Luffy's 3+ form has 12 energies, not 13"


def test_the_numbers_inside_an_ability_are_levers():
    tuner = IslandTuner(Matchups(), Island.read())
    amounts, faces = ["1 damage on 3+", "2 damage on 3+", "4 damage on 3+", "5 damage on 3+"], [1, 2, 4, 5]
    assert set(tuner.lever("Blackbeard.ability2").values) == {*amounts, *(f"3 damage on {face}+" for face in faces)}
    assert {"3 damage on 1/3", "3 damage on 1/3/5/6"} < set(tuner.lever("Crocodile.ability2").values)
    assert not tuner.lever("Blackbeard.ability1").values  # "block ability 1" names a slot
    (span,), _ = tuner.asked_levers(["Blackbeard.ability2=2 damage on 3+..3 damage on 4+"])
    assert span.values == ("2 damage on 3+", "2 damage on 4+", "3 damage on 4+")


def test_a_planted_card_is_brought_back_to_its_tier_and_not_to_a_half(tmp_path):
    tiers = [(f"Tier {n}{twin}", 4 + n, 4, 4, 8 + n, "") for n in (0, 3, 6) for twin in "ab"]
    path = roster(tmp_path, *tiers, ("Planted", 7, 6, 4, 11, ""))
    found = island(path)
    best = found["proposals"][0]
    assert best["met"]
    assert [name.partition(".")[0] for name in best["changes"]] == ["Planted"]
    results = {each["metric"]: each["result"] for each in best["results"]}
    assert results["win_rate.Tier 6a"]["value"] > 0.6 > 0.4 > results["win_rate.Tier 0a"]["value"]
    assert results["win_rate.Planted"]["exact"]

    def bounty(*options):
        ratings = answer("island", "ratings", "--roster", path, "--cards", "none", "--exact", *options)["ratings"]
        return next(each["bounty"] for each in ratings if each["name"] == "Planted")

    assert (bounty(), bounty(*(f"--set={name}={new}" for name, new in best["changes"].items()))) == ("bargain", "fair")


def test_a_roster_with_many_faults_gets_modest_edits_that_the_page_lists(tmp_path, monkeypatch):
    monkeypatch.setattr(IslandTuner, "most_cases", 0)  # to try every pair of edits would be slow
    strong, weak = (5, 4, 12, ""), (4, 4, 9, "")
    cards = {f"{kind} {n}": figures for kind, figures in (("Strong", strong), ("Weak", weak)) for n in range(4)}
    path = roster(tmp_path, *((name, 9, *figures) for name, figures in cards.items()))
    found = island(path, "--max-edits", 4, "--out", tmp_path)
    best = found["proposals"][0]
    allowed = {"Strong": {"attack": {4}, "energies": {9, 10, 11}}, "Weak": {"attack": {5}, "energies": {10, 11}}}
    assert len(best["changes"]) > 3
    assert all(new in allowed[name.split()[0]][name.partition(".")[2]] for name, new in best["changes"].items())
    page = (tmp_path / "tune.html").read_text(encoding="utf-8")
    assert all(edit in page for edit in best["in_words"])


def test_a_gap_between_tables_that_no_handicap_can_close_is_named():
    # The more players, the more fair shares a certain winner takes: 3 of 3, and 8 of 8.
    variant = Bento.rulebook().changed([("specials", False), ("nami.bonus_points", 90)])
    tuner = BentoTuner(Characters(players=[3, 8], bots=["greedy"]), variant)
    tuning = measure(tuner, TuneOptions(["win_ratio.nami=2.5..3"], ["nami.bonus_points=20,80"]), Budget(400))
    assert tuning.best.verdict == "missed"
    assert [tuning.aims[at].gauge.cell["players"] for at in tuning.widest_spread] == [3, 8]


def test_the_caveats_name_only_the_bots_that_were_judged():
    tuner = BentoTuner(Characters(), Bento.rulebook())
    gauges = tuner.study.gauges(tuner.variant)
    expert = " ".join(tuner.caveats(tuner.variant, [each for each in gauges if each.cell["bot"] == "expert"]))
    assert "expert" in expert
    assert "greedy" not in expert
    assert "--bots casual,expert" in tuner.caveats(tuner.variant, gauges)[-1]


def test_no_smaller_change_meets_the_target_by_the_exact_odds(tmp_path):
    path = roster(tmp_path, ("A", 5, 4, 4, 8, ""), ("B", 6, 3, 4, 7, ""))
    spans, now = {"attack": range(2, 7), "defence": range(3, 6), "energies": range(6, 11)}, (4, 4, 8)
    fight, printed, odds = Fight("A", "B", Conditions("none")), Island.read(path), []
    for values in itertools.product(*spans.values()):
        variant = printed.changed((f"A.{figure}", value) for figure, value in zip(spans, values, strict=True))
        steps = [abs(new - old) for new, old in zip(values, now, strict=True) if new != old]
        wins = fight.sample([variant], Budget(exact=True)).samples[0][0]["win_rate.first"].value
        odds.append((wins, (len(steps), sum(steps))))
    vary = [f"--vary=A.{figure}={span[0]}..{span[-1]}" for figure, span in spans.items()]
    lengths = set()
    for low in range(10, 100, 8):
        smallest = min((size for wins, size in odds if low <= 100 * wins <= low + 3), default=None)
        found = island(path, "--target", f"win_rate.A={low}%..{low + 3}%", *vary)
        best = found["proposals"][0]
        assert ((len(best["changes"]), best["steps"]) if best["met"] else None) == smallest
        assert (found["conclusion"] == "none_exists") == (smallest is None)
        lengths.add(smallest and smallest[0])
    assert lengths >= {None, 1, 2}


def test_assumed_figures_change_only_if_asked(tmp_path):
    path = roster(tmp_path, ("A", 5, "6?", "4?", "8?", ""), ("B", 6, 3, 4, 7, ""))
    target = "--target", "win_rate.A=30%..70%"
    held = island(path, *target)
    assert [(each["changes"], each["met"]) for each in held["proposals"]] == [({}, False)]
    assert held["conclusion"] == "none_exists"
    assert held["left_alone"] == ["A.attack", "A.defence", "A.energies"]
    assert island(path, *target, "--vary", "A.attack")["proposals"][0]["met"]
    assert island(path, *target, "--vary-assumed")["proposals"][0]["met"]


def test_the_files_give_the_promised_result_whatever_the_names(tmp_path):
    names = ["=1+1", "<script>alert(1)</script>", "$x$", "[red]", "ルフィ"]
    path = roster(tmp_path, (names[0], 5, 7, 4, "8?", ""), *((name, 6, 4, 4, "8?", "") for name in names[1:]))
    written, out = path.read_bytes(), tmp_path / "out"
    best = island(path, "--target", "win_rate.=1+1=35%..55%", "--vary", "=1+1.attack", "--out", out)["proposals"][0]
    assert best["in_words"] == ["=1+1 rolls 4 dice, not 7"]
    assert path.read_bytes() == written
    new_roster = out / "proposal-1-roster.csv"
    assert new_roster.read_text(encoding="utf-8-sig").count("8?") == len(names)
    for options in (["--scenario", out / "proposal-1.toml"], ["--roster", new_roster, "--cards", "none"]):
        strengths = answer("island", "matchups", "--exact", *options)["strengths"]
        (strength,) = (each["mean_win_rate"]["value"] for each in strengths if each["name"] == names[0])
        assert strength == pytest.approx(best["results"][0]["result"]["value"])
    page = (out / "tune.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("The change", "The effect"))
    assert "&lt;script&gt;alert" in page
    assert "<script>alert" not in page
