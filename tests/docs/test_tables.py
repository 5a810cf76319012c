"""The manual's tables of settings say what the code declares."""

import pytest

from bentosim.rules import Rules as BentoRules
from bentosim.setup.pirates import LEVERS, STRAW_HATS
from bentosim.setup.variant import Variant as BentoVariant
from bentosim.studies.report import Chapters as BentoChapters
from islandsim.content.abilities import PHRASES
from islandsim.content.box.parts import PARTS
from islandsim.content.cells import match_phrase
from islandsim.content.decks import EFFECTS
from islandsim.content.variant import Variant as IslandVariant
from islandsim.fights.records import Rules as FightRules
from islandsim.modes.rules import declared_rules
from islandsim.studies.report import Chapters as IslandChapters
from manual import code_in, page
from simcore.inputs.settings import RULINGS, Whole, declared_in, shown


@pytest.fixture(scope="module")
def island():
    return IslandVariant.read()


@pytest.mark.parametrize(
    ("name", "column", "settings"),
    [
        ("bento-panic", "the other reading", declared_in(BentoRules).values()),
        ("adventure-island", "Other reading", declared_in(FightRules).values()),
        ("whole-games", "Other reading", declared_rules()),
    ],
)
def test_every_ruling_is_listed_with_its_default_and_its_other_reading(name, column, settings):
    listed = {code_in(row[0])[0]: tuple(code_in(cell)[0] for cell in row[1:]) for row in page(name).table(column)}
    assert listed == {each.name: each.allowed.values for each in settings if each.group == RULINGS}


def test_each_straw_hat_has_the_powers_that_are_listed():
    model = page("bento-panic")
    listed = {name.lower(): set(code_in(powers)) for name, powers in model.table("powers")}
    assert listed == {
        name: {f"{power}={shown(value)}" for power, value in powers.items()} for name, powers in STRAW_HATS.items()
    }
    assert set(LEVERS) <= {span.partition("=")[0] for span in model.spans}


@pytest.mark.parametrize(("column", "phrases"), [("Ability", PHRASES), ("Kind of card", EFFECTS)])
def test_every_phrase_is_shown_and_every_one_shown_is_read(column, phrases):
    examples = [example for row in page("sheets").table(column) for example in code_in(row[0])]
    assert {match_phrase(each, phrases, column)[0] for each in examples} == {each.effect for each in phrases}


def test_the_rosters_columns_have_the_settings_and_ranges_that_are_listed(island):
    for _, _, holds, settings in page("sheets").table("Setting"):
        for name in code_in(settings):
            allowed = island.settings.find(name.replace("Aster", "Luffy").replace("@4+", "@3+")).allowed
            assert not isinstance(allowed, Whole) or holds.startswith(str(allowed)), name


def test_every_column_of_the_box_is_listed():
    columns = " ".join(row[1] for row in page("box").table("Column"))
    assert [figure.column for part in PARTS for figure in part.figures if figure.column not in columns] == []


def test_the_report_plays_the_games_that_are_listed(island):
    books = BentoChapters(BentoVariant.rulebook()).book(), IslandChapters(island).book()
    declared = {
        f"{book.game}_{chapter.name}": [f"{chapter.games:,}", f"{chapter.quick_games:,}"]
        for book in books
        for chapter in book.chapters
    }
    listed = {code_in(row[0])[0]: row[1:3] for row in page("report").table("With `-n N`")}
    assert listed == declared | {"island_ratings": ["the fights of the matchups", ""]}
