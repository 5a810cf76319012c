"""What the studies of Story mode and Battle Crews find, where the answer is known beforehand."""

import functools

import pytest

from island_table import fighter, write_sheet
from islandsim.content.game_packing import Players
from islandsim.content.variant import Variant
from islandsim.studies.battle.study import Battle
from islandsim.studies.story.study import Story
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget

COLUMNS = "name,crew,initiative,attack,defence,energies,haki,ability 1,ability 2,weaknesses"
SURE = 4  # standard errors

bundled = functools.cache(Variant.read)


def error(estimate):
    return estimate.margin / 1.96


def total(estimates):
    return pytest.approx(sum(each.value for each in estimates))


def crews_with(folder, **attacks):
    same = {"initiative": 14, "defence": 5, "energies": 15}
    rows = [fighter(f"{crew} captain", crew=crew, attack=attack, **same) for crew, attack in attacks.items()]
    return Variant.read(write_sheet(folder / "cards.csv", COLUMNS, rows))


def story(games, changes=(), players=(4,)):
    return Story(players, tries_guesses=False).run(bundled().changed(changes), Budget(games))


def battle(variant, games, players, **more):
    return Battle([players], rounds=[5], tries_guesses=False, **more).run(variant, Budget(games))


def test_identical_crews_in_shuffled_seats_win_equally(tmp_path):
    result = battle(crews_with(tmp_path, A=5, B=5, C=5, D=5), 3000, 3)
    assert all(abs(crew["win_rate"].value - 1 / 3) < SURE * error(crew["win_rate"]) for crew in result.keys["crews"])
    assert result.findings[1].endswith("No crew is clearly away from it.")
    assert result.keys["playtest"] is None


def test_a_stronger_crew_wins_more(tmp_path):
    result = battle(crews_with(tmp_path, A=5, B=7, C=5), 1000, 2)
    a, b, c = (crew["win_rate"] for crew in result.keys["crews"])
    assert all(b.value - other.value > SURE * (error(b) + error(other)) for other in (a, c))
    assert f"Clearly above it: B {b}." in result.findings[1]
    assert result.keys["playtest"]["to_notice"].startswith("B wins more")


def test_a_roster_that_takes_no_part_is_refused(tmp_path):
    variant = crews_with(tmp_path, A=5, B=5)
    battle(variant, 10, 2)
    with pytest.raises(InputError, match="To seat yours"):
        Story([4], tries_guesses=False).run(variant, Budget(10))


def test_shares_add_up_to_one_and_points_to_their_sources():
    (case,) = battle(bundled(), 300, 4).keys["cells"]
    crews = case["crews"]
    assert sum(crew["games"] for crew in crews) == 4 * 300
    assert sum(crew["win_rate"].value * crew["games"] for crew in crews) == pytest.approx(300)
    assert total(case["seat_win_rates"]) == 1
    assert all(crew["points"].value == total(crew["points_from"].values()) for crew in crews)
    assert case["mean_points"].value == total(case["points_from"].values())
    assert sum(crew["points"].value * crew["games"] for crew in crews) == pytest.approx(
        1200 * case["mean_points"].value
    )


def test_in_a_game_of_one_round_the_half_time_leader_is_the_winner():
    (case,) = Battle([3], rounds=[1], tries_guesses=False).run(bundled(), Budget(100)).keys["cells"]
    assert case["half_time_leader_wins"].value == 1


def test_ten_rounds_at_a_large_table_are_played_only_if_asked():
    def played(**asked):
        return [tuple(cell.labels.values()) for cell in Battle(**asked).cells(bundled())]

    assert played(players=[4, 5], sweeps=True) == [(4, 5), (4, 7), (4, 10), (5, 5), (5, 7)]
    assert played(players=[6], rounds=[10], sweeps=True) == [(6, 10)]
    assert played() == [(4, 7)]


@pytest.mark.parametrize(("own", "rivals", "side"), [("sensible", "random", 1), ("random", "sensible", -1)])
def test_a_sensible_player_beats_random_ones_in_battle_crews(own, rivals, side):
    result = battle(bundled(), 600, 3, playing=Players(own, rivals))
    wins = result.keys["cells"][0]["own_win_rate"]
    assert side * (wins.value - 1 / 3) > SURE * error(wins)
    assert f"the one {own} player wins {wins}" in result.findings[1]


@pytest.mark.parametrize(
    ("worse", "better"),
    [(("random", "sensible"), ("sensible", "sensible")), (("sensible",) * 2, ("sensible", "random"))],
)
def test_sensible_beats_random_as_the_crew_and_as_the_gamemaster(worse, better):
    low, high = (
        Story([2], Players(*each)).sample([bundled()], Budget(6000)).samples[0][0]["crew_win_rate"]
        for each in (worse, better)
    )
    assert high.value - low.value > SURE * (error(low) ** 2 + error(high) ** 2) ** 0.5


def test_the_figures_of_story_mode_agree_with_each_other():
    keys = story(1000, players=[2, 3, 4, 5]).keys
    assert [case["large_crew"] for case in keys["cells"]] == [False, False, True, True]  # of 1, 2, 3 and 3 players
    for case in keys["cells"]:
        ends = case["ended_by"]
        assert total(ends.values()) == 1
        assert case["crew_win_rate"].value == total([ends["missions"], ends["ahead"]])
        assert case["wins_on_the_count"].value * case["crew_win_rate"].value == pytest.approx(ends["ahead"].value)
        by_round = [each.value for each in case["missions_by_round"]]
        assert (by_round, by_round[-1]) == (sorted(by_round), case["missions"].value)
    plans = {plan["plan"]: plan for plan in keys["new_world"]}
    assert [*plans] == ["its own choice", "round 5", "round 6", "round 7", "round 8", "never"]
    assert plans["its own choice"]["crew_win_rate"] == keys["crew_win_rate"]
    assert plans["never"]["entered_new_world"].value == 0 < plans["round 5"]["entered_new_world"].value


def test_an_island_of_giants_is_the_deadliest():
    """Every other island has only weaklings."""
    crew = bundled().box.story_crews
    giants = [(f"{name}.energies", 60) for each in crew for name in set(each.members)]
    foes = {name for square in bundled().box.board for name in square.foes.fighters}
    weaklings = [(f"{name}.energies", 1) for name in foes]
    kaido = [("island.C-4.characters", "Kaido"), ("Kaido.energies", 99), ("Kaido.attack", 12)]
    result = story(1000, dict([*weaklings, *giants, *kaido]).items(), players=[2])
    (finding,) = (each for each in result.findings if "for each visit" in each)
    assert finding.startswith("The islands that cost most characters for each visit are Island C-4 ")
    assert "The first is clearly the deadliest." in finding


def test_the_way_that_games_are_won_is_told_from_the_run():
    assert any(
        "come from completing 1 mission." in each for each in story(300, [("story.missions_to_win", 1)]).findings
    )
    assert any(
        "but from the count after round 8" in each for each in story(300, [("story.missions_to_win", 9)]).findings
    )


@pytest.mark.parametrize("change", [("story.new_world", "compulsory"), ("story.rounds", 4)])
def test_no_plan_is_tried_where_the_crew_has_no_choice(change):
    result = story(20, [change])
    assert (result.keys["new_world"], any("has no choice" in each for each in result.findings)) == ([], True)


def test_with_no_amount_the_chance_is_known_to_a_point_however_rare_a_win_is():
    variant = bundled().changed([("story.rounds", 1), ("story.wins_for_mission", 3)])
    keys = Story([4], tries_guesses=False).run(variant, Budget()).keys
    assert keys["crew_win_rate"].margin <= 0.01
    assert keys["games"] < 13_000  # 9,604 are enough for any rate over all games
