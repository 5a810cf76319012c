"""Sheets and settings: what is read, what is refused, and that every setting does something."""

import re

import pytest

from island_table import EXAMPLE_ROSTER, ROSTER_COLUMNS, card, fight_keys, fighter, rows_of, variant_of
from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant
from islandsim.studies.settings import list_settings
from simcore.inputs.errors import InputError

CHANGES = {
    "cards_per_fight": 1, "round_limit": 2, "knockout": "below_zero", "initiative_from": "base",
    "damage_card": "with_dice", "weakness_window": "first_round", "card_limit": "shared",
    "counter_stops": "cards_and_dice", "transformation": "6+", "initiative": 20, "attack": 7, "defence": 2,
    "energies": 5, "crew": "Dusk", "haki": "none", "ability1": "dodge 2 dice", "ability2": "none",
    "weaknesses": "none", "deck": "defence", "count": 30, "effect": "heal 3", "needs": "3 haki",
}  # fmt: skip


def test_each_setting_of_a_fight_changes_some_result():
    usual = {"attack": 4, "energies": 20, "haki": "observation", "weaknesses": "fear", "crew": "Dawn"}
    abilities = "add 1 to dice", "3 damage on 5+"
    forms = fighter("A", *abilities, **usual), fighter("A", *abilities, **usual, transformation="4+", initiative=1)
    cards = [
        card("Blow", "attack", "9 damage", 1, crew="Dawn"),
        card("Tap", "attack", "2 damage", 1),
        card("Counter", "defence", "cancel an attack card", 1),
        card("Observation", "defence", "cancel anything", 1, needs="observation"),
        card("Fear", "weakness", "exploit fear for 1 round", 1),
    ]
    variant = variant_of(*forms, fighter("B", *abilities, **usual), cards=cards)
    changes = {**CHANGES, "A.initiative": 1}
    names = [name for name in variant.settings.declared if re.match(r"\w+$|A[.@]|deck\.Blow", name)]
    assert len(names) == 8 + 9 + 10 + 5

    conditions = [Conditions(hands=hands) for hands in ([], ["A=Fear,Fear"], ["B=none"])]

    def results(variant):
        return [fight_keys(variant, "A", "B", each) for each in conditions]

    before = results(variant)
    for name in names:
        value = changes.get(name) or changes[name.rpartition(".")[2]]
        assert results(variant.changed([(name, value)])) != before, name


def test_a_setting_and_an_edited_sheet_give_the_same_fights():
    rows = rows_of(EXAMPLE_ROSTER)
    rows[1] |= {"attack": 6, "ability 2": "2 damage on 1, 3, 6"}
    changed = Variant.read(EXAMPLE_ROSTER).changed(
        [("aster@4+.ATTACK", "6"), ("Aster@4+.ability2", "2 Damage on 1/3/6")]
    )
    assert fight_keys(changed, "Aster", "Dune") == fight_keys(variant_of(*rows), "Aster", "Dune")


def test_a_bare_name_changes_the_base_form_only_and_says_so(caplog):
    variant = Variant.read().changed([("luffy.attack", 6)])
    assert [form.attack for form in variant.fighters["Luffy"]] == [6, 5]
    assert caplog.messages == ["Luffy.attack changes the base form only. To change the others, set Luffy@3+.attack."]


@pytest.mark.parametrize("name", ["Monkey D. Luffy", "a@3+", "x=y", "=1+1", "ルフィ", "deck", "{me}"])
def test_odd_names_work_in_settings_and_hands(name):
    cards = [card("Gum=Gum, Pistol", "attack", "5 damage")]
    variant = variant_of(fighter(name), fighter("B", energies=5), cards=cards, **{f"{name}.initiative": 99})
    keys = fight_keys(variant, name, "B", Conditions(hands=[f"{name}=gum=gum, pistol"]))
    assert (keys["fighters"][0]["name"], keys["fighters"][0]["win_rate"].value, keys["rounds"].value) == (name, 1, 1)


@pytest.mark.parametrize(
    ("setting", "pattern", "most"),
    [
        ("Dune.attack", "{}", 30),
        ("Dune.energies", "{}", 999),
        ("Dune.defence", "{}", 99),
        ("Dune.initiative", "{}", 999),
        ("Dune.ability1", "{} damage on 6", 999),
        ("Dune.ability1", "roll {} more dice", 24),
        ("Dune.ability1", "add {} to dice", 5),
        ("Dune.ability1", "reroll {} dice", 30),
        ("Dune.ability1", "dodge {} dice", 30),
        ("Dune.ability1", "enemy loses {} dice", 30),
        ("Dune.ability1", "enemy loses {} defence", 99),
        ("Dune.ability1", "take {} less damage", 999),
        ("Dune.ability1", "block ability {}", 2),
        ("deck.Counter.count", "{}", 999),
        ("deck.Counter.effect", "{} damage", 999),
        ("deck.Counter.effect", "heal {}", 999),
        ("deck.Counter.effect", "roll {} more dice", 8),
        ("deck.Counter.effect", "exploit fear for {} rounds", 99),
        ("cards_per_fight", "{}", 24),
        ("round_limit", "{}", 1_000_000),
    ],
)
def test_each_limit_is_played_at_its_edge_and_refused_beyond(setting, pattern, most):
    variant = Variant.read(EXAMPLE_ROSTER)
    keys = fight_keys(variant.changed([(setting, pattern.format(most))]), "Dune", "Birch", Conditions(), games=100)
    assert sum(each["win_rate"].value for each in keys["fighters"]) == pytest.approx(1)
    with pytest.raises(InputError, match=f"{most + 1}|would roll 31 dice"):
        variant.changed([(setting, pattern.format(most + 1))])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [fighter("A", attack=31)],
            'row 2, column "attack": "31" cannot be used. It must be a whole number from 1 to 30',
        ),
        ([fighter("A", "roll 1 more die", attack=30)], 'row 2, column "attack": A would roll 31 dice'),
        ([fighter("A"), fighter("B", energies="")], 'row 3, column "energies": The cell is empty'),
        ([fighter("A", energies="?")], '"?" cannot be used'),
        ([fighter("A", "dodg 2 dice")], 'wording is "dodge 2 dice"'),
        ([fighter("A", "3 damage on 7+")], "on 7+\n             ^^^^^\n"),
        ([fighter("A", "0 damage on 4+")], "must be from 1 to 999"),
        ([fighter("A", "reroll all and")], "not understood"),
        ([fighter("A", " and ".join(["reroll all"] * 9))], "at most 8 effects"),
        ([fighter("A", haki="armour")], 'column "haki"'),
        ([fighter("A", weaknesses="fear/gred")], "Did you mean greed?"),
        ([fighter("")], "Every row needs a name"),
        ([fighter("A"), fighter("a")], "Row 2 has the same name and form"),
        ([fighter("A", transformation="3+")], "It has no base form"),
        ([fighter("A"), fighter("A", transformation="7+")], "from 2+ to 6+"),
        ([fighter("A"), fighter("A", transformation="3+"), fighter("A@3+")], "Rename one"),
        ([fighter("deck.Counter")], "Rename the fighter"),
        ([], "has 0 fighters"),
        ([fighter(f"F{number}") for number in range(1001)], "has 1,001 fighters"),
    ],
)
def test_a_bad_roster_is_refused(rows, message):
    with pytest.raises(InputError, match=re.escape(message)):
        variant_of(*rows)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ([card("X", "magic", "flee")], 'row 2, column "deck"'),
        ([card("X", "attack", "explode")], "explode\n    ^^^^^^^\n"),
        ([card("X", "attack", "exploit cats for 1 round")], "not understood"),
        ([card("X", "attack", "flee", needs="4 haki")], 'column "needs"'),
        ([card("X", "attack", "flee"), card("x", "attack", "flee")], "Row 2 has the same name"),
        ([card(f"C{number}", "attack", "flee") for number in range(201)], "has 201 cards"),
    ],
)
def test_bad_decks_are_refused(cards, message):
    with pytest.raises(InputError, match=re.escape(message)):
        variant_of(fighter("A"), cards=cards)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "roster.csv is empty"),
        (b"name;initiative;attack;defence", 'no column called "energies"'),
        (b"name,initiative,attack,defence,energies,Attack", "Two columns stand for attack"),
        (b"name,initiative,attack,defence,energies\nA,1,1,1,1,1", "row 2: More cells than columns"),
        (b'name,initiative,attack,defence,energies\n"A,1,1,1,1', "Check its quotes"),
        (b"GIF89a\x01\x00\x01", "not a sheet"),
        (b"," * 5_000_001, "too large"),
    ],
    ids=range(7),
)
def test_a_file_that_is_not_a_clean_sheet_is_refused(tmp_path, content, message):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Variant.read(tmp_path / "roster.csv")


def test_a_sheet_may_have_a_byte_order_mark_blank_rows_and_columns_in_any_order(tmp_path, caplog):
    (tmp_path / "roster.csv").write_text("Energies,Name,attack,defence,initiative,hakki\n\n9?,A,2,3,4,\n", "utf-8-sig")
    variant = Variant.read(tmp_path / "roster.csv")
    [form] = variant.fighters["A"]
    assert (form.energies, form.attack, form.defence, form.initiative) == (9, 2, 3, 4)
    assert variant.is_assumed("A.energies")
    assert caplog.messages[0].endswith('The column "hakki" is ignored. Did you mean "haki"?')


def test_figures_that_will_do_nothing_get_one_notice_each(caplog):
    forms = fighter("A", "steal 5 points", haki="king"), fighter("A", "none", transformation="3+")
    variant_of(*forms, cards=[card("Flag", "attack", "5 damage", crew="Dawn")], knockout="below_zero")
    blank, crew, steal = caplog.messages
    assert "row 3: This form of A has no haki" in blank
    assert crew.startswith("Nobody can play Flag")
    assert "Battle Crews" in steal


def test_the_bundled_sheets_are_read_without_a_notice_and_have_the_books_deck_sizes(caplog):
    variant = Variant.read()
    sizes = [
        sum(each.count for each in variant.cards if each.deck == deck) for deck in ("attack", "defence", "weakness")
    ]
    assert (sizes, len(variant.fighters), caplog.messages) == ([40, 30, 30], 38, [])


def test_the_json_is_enough_to_repeat_a_run(tmp_path):
    variant = Variant.read(EXAMPLE_ROSTER).changed([("Dune.attack", 9), ("knockout", "below_zero")])
    saved = variant.as_json()
    assert saved["roster"]["lines"][0] == ROSTER_COLUMNS
    for sheet in ("roster", "decks"):
        (tmp_path / sheet).write_text("\n".join(saved[sheet]["lines"]), "utf-8")
    again = Variant.read(tmp_path / "roster", tmp_path / "decks").changed(saved["set"].items())
    assert fight_keys(again, "Aster", "Dune", Conditions()) == fight_keys(variant, "Aster", "Dune", Conditions())


def test_the_listing_has_every_setting_and_its_values_can_be_set_again():
    variant = Variant.read()
    rows = {row["name"]: row for row in list_settings(variant).keys["all_settings"]}
    assert (rows["Crocodile.ability2"]["value"], rows["Crocodile.ability2"]["assumed"]) == ("3 damage on 1/3/5", False)
    assert (rows["deck.Counter.count"]["value"], rows["deck.Counter.count"]["assumed"]) == (15, True)
    again = variant.changed((name, row["value"]) for name, row in rows.items())
    assert (again.fighters, again.cards) == (variant.fighters, variant.cards)
