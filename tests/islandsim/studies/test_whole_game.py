"""What the studies of Story mode and Battle Crews find, where the answer is known beforehand."""

import functools
from collections import Counter
from dataclasses import replace

import pytest

import islandsim
from island_table import fighter, write_sheet
from islandsim.content.conditions import Conditions
from islandsim.content.game_packing import Players
from islandsim.content.variant import Variant
from islandsim.modes.rules import NEVER
from islandsim.studies import whole_game
from islandsim.studies.battle.study import Battle
from islandsim.studies.choice import Choice
from islandsim.studies.sensitivity import figures
from islandsim.studies.sensitivity.figures import Guessed
from islandsim.studies.story.study import Story
from islandsim.studies.whole_game_chapters import WholeGames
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
    return Story(players, tries_guesses=False).measure(bundled().changed(changes), Budget(games))


def battle(variant, games, players, **more):
    return Battle([players], rounds=[5], tries_guesses=False, **more).measure(variant, Budget(games))


def test_identical_crews_in_shuffled_seats_win_equally(tmp_path):
    facts = battle(crews_with(tmp_path, A=5, B=5, C=5, D=5), 3000, 3)
    assert all(abs(crew.win_rate.value - 1 / 3) < SURE * error(crew.win_rate) for crew in facts.ranking)
    assert (facts.worst, facts.playtest) == ([], None)


def test_a_stronger_crew_wins_more(tmp_path):
    facts = battle(crews_with(tmp_path, A=5, B=7, C=5), 1000, 2)
    a, b, c = (crew.win_rate for crew in facts.headline.crews)
    assert all(b.value - other.value > SURE * (error(b) + error(other)) for other in (a, c))
    assert (facts.worst[0].name, facts.playtest[0].name, facts.always["B"]) == ("B", "B", 1)
    assert [crew.name for crew in facts.ranking if facts.balance[crew.name].side > 0] == ["B"]


def test_one_game_settles_nothing():
    facts = battle(bundled(), 1, 2)
    assert (facts.worst, facts.unsettled) == ([], 13)
    assert not any(each.side or each.within for each in story(1).balance.values())


def test_many_crews_fit_a_screen(tmp_path):
    variant = crews_with(tmp_path, **{f"Crew {number}": 3 + number % 5 for number in range(24)})
    facts = battle(variant, 600, 4)
    result = Battle().result_of(facts)
    shown = [row["Crew"] for row in result.table.rows]
    assert (len(shown), shown[0], shown[-1]) == (12, facts.ranking[0].name, facts.ranking[-1].name)
    assert (len(result.charts[0].labels), len(result.tables[0].rows)) == (12, 24)


@pytest.mark.parametrize(("missions", "side"), [(1, 1), (9, -1)])
def test_the_next_step_is_to_replace_guesses_and_only_then_to_tune(missions, side):
    facts = story(300, [("story.missions_to_win", missions)])
    assert facts.balance[4].side == side
    known = replace(facts, guessed=Guessed(Counter(), facts.guessed.figures))
    assert [Story().present(each).next_step.command for each in (facts, known)] == ["roster", "tune"]


def test_an_interrupt_after_the_main_games_keeps_them(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Story, "_entry_plans", interrupt)
    result = Story().result_of(story(20))
    assert (result.partial, result.keys["games"], "new_world" in result.keys) == (True, 20, False)


def test_a_roster_that_takes_no_part_is_refused(tmp_path):
    variant = crews_with(tmp_path, A=5, B=5)
    battle(variant, 10, 2)
    with pytest.raises(InputError, match="To seat yours"):
        Story([4], tries_guesses=False).measure(variant, Budget(10))


def test_shares_add_up_to_one_and_points_to_their_sources():
    (case,) = battle(bundled(), 300, 4).cases
    crews = case.crews
    assert sum(crew.games for crew in crews) == 4 * 300
    assert sum(crew.win_rate.value * crew.games for crew in crews) == pytest.approx(300)
    assert total(case.seat_win_rates) == 1
    assert all(crew.points.value == total(crew.points_from.values()) for crew in crews)
    assert case.mean_points.value == total(case.points_from.values())
    assert sum(crew.points.value * crew.games for crew in crews) == pytest.approx(1200 * case.mean_points.value)


def test_in_a_game_of_one_round_the_half_time_leader_is_the_winner():
    (case,) = Battle([3], rounds=[1], tries_guesses=False).measure(bundled(), Budget(100)).cases
    assert case.half_time_leader_wins.value == 1


def test_ten_rounds_at_a_large_table_are_played_only_if_asked():
    def played(**asked):
        return [tuple(cell.labels.values()) for cell in Battle(**asked).cells(bundled())]

    assert played(players=[4, 5], sweeps=True) == [(4, 5), (4, 7), (4, 10), (5, 5), (5, 7)]
    assert played(players=[6], rounds=[10], sweeps=True) == [(6, 10)]
    assert played() == [(4, 7)]


@pytest.mark.parametrize(("own", "rivals", "side"), [("sensible", "random", 1), ("random", "sensible", -1)])
def test_a_sensible_player_beats_random_ones_in_battle_crews(own, rivals, side):
    facts = battle(bundled(), 600, 3, playing=Players(own, rivals))
    wins = facts.headline.own_win_rate
    assert side * (wins.value - 1 / 3) > SURE * error(wins)
    assert facts.own_player.side == side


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
    facts = story(1000, players=[2, 3, 4, 5])
    assert [case.large_crew for case in facts.cases] == [False, False, True, True]  # of 1, 2, 3 and 3 players
    for case in facts.cases:
        ends = case.ended_by
        assert total(ends.values()) == 1
        assert case.crew_win_rate.value == total([ends["missions"], ends["ahead"]])
        assert case.wins_on_the_count.value * case.crew_win_rate.value == pytest.approx(ends["ahead"].value)
        by_round = [each.value for each in case.missions_by_round]
        assert (by_round, by_round[-1]) == (sorted(by_round), case.missions.value)
    own, fifth, *_, never = facts.plans
    assert [plan.entry_round for plan in facts.plans] == [0, 5, 6, 7, 8, NEVER]
    assert own.crew_win_rate == facts.headline.crew_win_rate
    assert never.entered_new_world.value == 0 < fifth.entered_new_world.value
    assert facts.other_size[0] == [2, 3]


def test_an_island_of_giants_is_the_deadliest():
    """Every other island has only weaklings."""
    crew = bundled().box.story_crews
    giants = [(f"{name}.energies", 60) for each in crew for name in set(each.members)]
    foes = {name for square in bundled().box.board for name in square.foes.fighters}
    weaklings = [(f"{name}.energies", 1) for name in foes]
    kaido = [("island.C-4.characters", "Kaido"), ("Kaido.energies", 99), ("Kaido.attack", 12)]
    [deadliest] = story(1000, dict([*weaklings, *giants, *kaido]).items(), players=[2]).deadliest
    assert deadliest == "Island C-4"


def test_the_way_that_games_are_won_goes_by_the_missions_needed():
    few, many = (story(300, [("story.missions_to_win", each)]).headline.wins_on_the_count for each in (1, 9))
    assert few.high < 0.5 < many.low


@pytest.mark.parametrize("change", [("story.new_world", "compulsory"), ("story.rounds", 4)])
def test_no_plan_is_tried_where_the_crew_has_no_choice(change):
    assert story(20, [change]).plans == []


def test_with_no_amount_the_chance_is_known_to_a_point_however_rare_a_win_is():
    variant = bundled().changed([("story.rounds", 1), ("story.wins_for_mission", 3)])
    case = Story([4], tries_guesses=False).measure(variant, Budget()).headline
    assert case.crew_win_rate.margin <= 0.01
    assert case.games < 13_000  # 9,604 are enough for any rate over all games


@pytest.mark.parametrize(("place", "ask"), [(0, islandsim.story), (1, islandsim.crews)])
def test_a_headlines_figure_is_in_its_chapter_and_in_the_answer_of_its_step(monkeypatch, place, ask):
    monkeypatch.setattr(figures, "FEW_GUESSES", 1)
    monkeypatch.setattr(whole_game, "measure_sensitivity", lambda *_: None)
    variant = bundled().changed([("story.missions_to_win", 1)])
    draft = WholeGames(variant, Conditions(), Choice(), quick=True).chapters()[place].write(Budget(300))
    [lead] = draft.leads
    again = ask(**lead.step.options, changes={"story.missions_to_win": 1})
    assert all(lead.figure in text for text in (lead.sentence, draft.result.answer[0], again.findings[0]))
