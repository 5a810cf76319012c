"""How much of a whole game rests on guesses, and which move it most: found by planting them in a known box."""

from dataclasses import replace

import pytest

from island_table import ROSTER_COLUMNS, rows_of, write_sheet
from islandsim.content.box.parts import PARTS
from islandsim.content.decks import BUNDLED_DECKS
from islandsim.content.roster import BUNDLED_ROSTER
from islandsim.content.variant import Variant
from islandsim.studies.battle.study import Battle
from islandsim.studies.sensitivity.figures import Guessed, figures_behind
from islandsim.studies.sensitivity.guesses import groups_of
from islandsim.studies.sensitivity.measure import measure_sensitivity
from islandsim.studies.sensitivity.present import with_sensitivity
from islandsim.studies.story.study import Story
from simcore.result import Result
from simcore.run.budget import Budget

STORY, BATTLE = Story(), Battle()
BUNDLED = Variant.read()


def known_but(*beginnings, variant=BUNDLED):
    """A designer has confirmed every figure but those whose settings begin so."""
    assumed = filter(variant.is_assumed, variant.settings.declared)
    values = {name: variant.settings[name] for name in assumed if not name.startswith(beginnings)}
    return variant.changed((name, "none" if value == "?" else value) for name, value in values.items())


def without_copies(variant):
    crews = [*variant.box.story_crews, *variant.box.crews]
    return variant.changed((f"crew.{crew.name}.size", min(2, len(crew.members) - crew.copies)) for crew in crews)


def tried(study, variant, games=4000, **budget):
    return measure_sensitivity(study, study.mode, study.headline(variant), variant, Budget(games, **budget))


def changes(found):
    return [(each.guess, each.change) for each in found.effects]


def guesses_of(variant, mode):
    return {group.name: group.guesses for group in groups_of(variant, mode, figures_behind(variant, mode))}


def test_with_nothing_assumed_nothing_is_played(monkeypatch):
    monkeypatch.setattr(Story, "play", None)
    found = tried(STORY, without_copies(known_but()))
    assert found.figures
    assert not any((found.effects, found.untried, [each for each in found.figures if each.is_assumed]))


def test_a_copy_in_a_crew_is_a_guess():
    found = tried(STORY, known_but(), games=100)
    assert Guessed.of(known_but(), "story").count == (9 - 3) + (9 - 2)  # the roster has 3 early Straw Hats, and 2 late
    assert {each.group.name for each in found.effects} == {"missing crew members"}


def test_a_figure_of_the_other_mode_is_not_counted():
    variant = without_copies(known_but("token.Treasure.points"))
    assert [each.setting for each in figures_behind(variant, "story") if each.is_assumed] == []
    assert "token.Treasure.points" in [each.setting for each in figures_behind(variant, "crews") if each.is_assumed]


def test_a_guess_that_matters_comes_before_one_that_cannot():
    """The crew starts on lines A to D, and never enters the New World."""
    variant = known_but("island.A-", "island.B-", "square.E-", "square.F-").changed([("story.new_world_round", 21)])
    found = tried(STORY, without_copies(variant).changed([("story.missions_to_win", 1)]))
    assert [(each.group.name, each.is_clear) for each in found.by_group] == [
        ("island characters", True),
        ("Log Pose cards", False),
    ]
    by_guess = dict(changes(found))
    assert by_guess["each card a tier stronger"].high < 0 < by_guess["each card a tier weaker"].low
    assert found.untried == [("Board", "kind"), ("Islands", "marines")]


def test_a_guess_that_cannot_matter_has_no_clear_effect():
    variant = without_copies(known_but("island.F-")).changed([("story.new_world_round", 21)])
    found = tried(STORY, variant.changed((f"square.F-{at}.logpose", 0) for at in range(1, 7)), games=1000)
    assert (found.games, {each.is_clear for each in found.effects}) == (1000, {False})


def test_the_crew_whose_figures_are_assumed_is_the_one_that_moves():
    top = tried(BATTLE, without_copies(known_but("Kaido")), games=6000).effects[0]
    assert (top.crew, top.group.sheet, top.is_clear) == ("Hundred Beasts", "Roster", True)


def test_our_guess_is_the_value_in_use_and_not_the_one_tried():
    """The bundled sheets give Kaido "3 damage on 4+?", and most crews a size of "7?"."""
    variant = known_but("Kaido.ability2", "crew.CP9.size")
    [table] = with_sensitivity(Result(""), tried(BATTLE, variant, games=20)).summaries
    in_use = {row["Figures (sheet)"]: row["Our guess"] for row in table.rows}
    assert (in_use["Damage abilities (Roster)"], in_use["Crew sizes (Crews)"]) == ("3 damage on 4+", "7")


@pytest.mark.parametrize("mode", ["story", "crews"])
def test_each_guessed_figure_belongs_to_one_group_at_most(mode):
    groups = groups_of(BUNDLED, mode, figures_behind(BUNDLED, mode))
    settings = [each.setting for group in groups for each in group.figures if each.setting]
    assert all(group.figures for group in groups)
    assert len(settings) == len(set(settings))


def test_a_guess_is_told_from_the_side_of_the_crew_that_it_moves():
    """Of 13 crews, the first 7 by name are one side."""
    smaller_first, _ = guesses_of(BUNDLED, "crews")["crew sizes"]
    sizes = {crew.name: crew.size for crew in smaller_first.variant.box.crews}
    assert (sizes["Big Mom"], sizes["Whitebeard"]) == (7 - 2, 7 + 2)
    assert smaller_first.told("Big Mom") == "2 fewer for Big Mom and 6 other crews, 2 more for the rest"
    assert smaller_first.told("Whitebeard") == "2 more for Whitebeard and 5 other crews, 2 fewer for the rest"


def test_the_intervals_allow_for_every_guess_and_crew():
    variant = without_copies(known_but("token.Treasure.points"))
    found = tried(BATTLE, variant, games=500)
    others = [guess.variant for guess in guesses_of(variant, "crews")["tokens"]]
    samples = BATTLE.play([BATTLE.headline(variant)], [variant, *others], Budget(found.games))
    for guess, (sample,) in zip(("half the points", "twice the points"), samples.samples[1:], strict=True):
        [effect] = [each for each in found.effects if each.guess == guess]
        alone = sample.difference(f"win_rate.{effect.crew}")
        assert effect.change.value == alone.value
        assert effect.change == alone.among(2 * 13)  # guesses, and crews
        assert effect.change.margin > alone.margin * 3.102 / 1.960


@pytest.mark.parametrize("mode", ["story", "crews"])
def test_guesses_leave_what_is_known_alone(mode):
    box = BUNDLED.box
    for guess in (guess for guesses in guesses_of(BUNDLED, mode).values() for guess in guesses):
        other = guess.variant.box
        assert other.fighters["Blackbeard"] == box.fighters["Blackbeard"]  # the book gives all of his card
        assert [form.attack for form in other.fighters["Luffy"]] == [4, 5]
        assert other.board[8].foes.boss == "Crocodile"
        assert other.marine_ships == box.marine_ships
        assert [token.in_story for token in other.tokens] == [token.in_story for token in box.tokens]
        assert {crew.name: crew.size for crew in other.crews}["Marine"] == 7
        assert {mission.name: mission.square for mission in other.missions}["Alabasta"] == 8
        assert guess.words


def test_a_guess_at_the_marine_deck_changes_the_marine_crew_with_it_and_keeps_the_known_three():
    for guess in guesses_of(BUNDLED, "crews")["enemy decks"]:
        box = guess.variant.box
        [crew], deck = [crew for crew in box.crews if crew.name == "Marine"], box.enemy_decks["Marines"].fighters
        assert sorted(crew.members) == sorted(deck) != sorted(BUNDLED.box.enemy_decks["Marines"].fighters)
        assert {"Garp", "Sengoku", "Fujitora"} <= set(deck)


def test_borrowed_fighters_bring_their_guesses(tmp_path):
    rows = [row for row in rows_of(BUNDLED_ROSTER) if row["name"] in ("Luffy", "Luffy (New World)")]
    roster = write_sheet(tmp_path / "own.csv", f"{ROSTER_COLUMNS},notes", rows)
    variant = known_but(variant=Variant.read(roster, BUNDLED_DECKS))
    assert "Bentham.ability2" in [each.setting for each in figures_behind(variant, "story") if each.is_assumed]
    assert "damage abilities" in guesses_of(variant, "story")


def test_every_sheet_of_the_bundled_game_has_guesses():
    sheets = {group.sheet for group in groups_of(BUNDLED, "crews", figures_behind(BUNDLED, "crews"))}
    assert sheets == {"Roster", "Decks", *(part.title for part in PARTS)}


def test_the_seed_decides_and_the_threads_do_not():
    variant = known_but("island.A-")
    one, two, other = (tried(STORY, variant, 500, **each) for each in ({"threads": 1}, {"threads": 2}, {"seed": 2}))
    assert changes(one) == changes(two) != changes(other)


def test_the_games_go_with_those_of_the_result(monkeypatch):
    asked = []

    def interrupt(self, cells, variants, budget):
        asked.append(budget.games * len(variants))
        raise KeyboardInterrupt

    monkeypatch.setattr(Story, "play", interrupt)
    monkeypatch.setattr("islandsim.studies.sensitivity.measure._GUESSES_AT_ONCE", 99)
    usual = Budget()
    for budget in usual, Budget(10 * STORY.default_games), replace(usual, precision=0.005):
        found = measure_sensitivity(STORY, STORY.mode, STORY.headline(BUNDLED), BUNDLED, budget)
        assert (found.partial, found.effects) == (True, ())
    assert asked == pytest.approx([120_000, 1_200_000, 480_000], rel=0.02)
