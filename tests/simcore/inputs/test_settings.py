"""Settings, and the names and words around them."""

import pytest

import toy
from simcore.inputs.errors import InputError
from simcore.inputs.names import find
from simcore.inputs.settings import RULINGS, split_assignment
from simcore.listing import group_summary, settings_table
from simcore.words import counted, listed, printable, quoted


def test_changes_reach_the_kernels_record_and_the_later_holds():
    changes = [("SIDES", "3"), ("sides", " 1000 "), ("ties", "First player"), ("lottery", "No")]
    rules = toy.variant().changed(changes).packed().rules
    assert (rules.sides, rules.bonus, rules.ties, rules.lottery) == (1000, 0, 1, 0)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("sides", "1", 'sides cannot be "1". It must be a whole number from 2 to 1,000.'),
        ("sides", "1001", "from 2 to 1,000"),
        ("sides", "6.5", "whole number"),
        ("sides", "", "whole number"),
        ("sides", "9" * 5000, "whole number"),
        ("sides", True, 'cannot be "yes"'),
        ("ties", "sharde", "It must be shared or first_player. Did you mean shared?"),
        ("lottery", "maybe", "yes or no"),
        ("side", "6", "Did you mean sides"),
        ("zzz", "6", "`simulate toy settings` lists them all."),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_change_is_told_what_would_work(name, value, message):
    with pytest.raises(InputError) as error:
        toy.variant().changed([(name, value)])
    assert message in str(error.value)
    assert len(str(error.value)) < 200


def test_an_assignment_is_split_at_its_last_equals_sign():
    assert split_assignment("=1+1.attack = 5") == ("=1+1.attack", "5")
    with pytest.raises(InputError, match="NAME=VALUE"):
        split_assignment("sides")


def test_listings_come_from_the_declaration():
    settings = toy.variant(bonus=2).settings
    rows = {row["name"]: row for row in settings_table(settings).rows}
    assert list(rows) == ["sides", "bonus", "tickets", "ties", "lottery"]
    assert (rows["bonus"]["value"], rows["bonus"]["default"], rows["bonus"]["allowed"]) == (2, 0, "0 to 9")
    assert [row["Setting"] for row in group_summary(settings, RULINGS).rows] == ["ties"]


@pytest.mark.parametrize(("typed", "known"), [("ZORO", "Zoro"), ("bon  clay ", "Bön Clay"), ("ﾙﾌｨ", "ルフィ")])
def test_names_match_whatever_their_case_accents_and_spacing(typed, known):
    assert find(typed, ["Zoro", "Bön Clay", "ルフィ"], "fighter") == known


@pytest.mark.parametrize(
    ("typed", "advice"), [("zorro", "Did you mean Zoro"), ("tony", "Did you mean Tony Tony Chopper"), ("ソロ", "ゾロ")]
)
def test_an_unknown_name_gets_suggestions(typed, advice):
    with pytest.raises(InputError, match=advice):
        find(typed, ["Zoro", "Tony Tony Chopper", "ゾロ"], "fighter")


def test_words():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed("abcde", most=2) == "a, b and 3 more"
    assert [counted(1, "die", "dice"), counted(2000, "game")] == ["1 die", "2,000 games"]
    assert quoted("x" * 99) == f'"{"x" * 60}..."'
    assert printable("a\x1b[0m\n\u202eルフィ") == "a [0m  ルフィ"
