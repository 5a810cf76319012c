"""The box: what the book gives, a designer's own sheets, and what is refused."""

import random
from collections import Counter
from pathlib import Path

import pytest

from island_table import ROSTER_COLUMNS, fighter, rows_of, variant_of, write_sheet
from islandsim.content.assumptions import assumed, cast, shares
from islandsim.content.box import parts
from islandsim.content.box.components import Effect, Ship
from islandsim.content.box.parts import HAPPENINGS, parse_effect
from islandsim.content.variant import Variant
from islandsim.modes.state import ROLLED
from islandsim.studies.fight.study import Fight
from simcore.inputs.errors import InputError
from simcore.result import Table
from simreports.sheets import as_workbook

B3, C1, C2, D6, E5, E6 = 8, 12, 13, 23, 28, 29
BUNDLED = Variant.read()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def box_with(settings, variant=BUNDLED):
    return variant.changed(settings.items()).box


def own(part, rows):
    return write_sheet(Path(f"{part.name}.csv"), ",".join(rows_of(part.bundled)[0]), rows)


def edited(part, name, cells):
    """The bundled sheet with one row changed; with no cells, left out."""
    rows = rows_of(part.bundled)
    return own(
        part, [row | cells if row[part.noun] == name else row for row in rows if cells or row[part.noun] != name]
    )


def workbook(**sheets):
    Path("a.xlsx").write_bytes(as_workbook([Table(title, rows) for title, rows in sheets.items()]))
    return Path("a.xlsx")


def refusal(ask):
    with pytest.raises(InputError) as error:
        ask()
    return str(error.value)


def test_all_of_the_marine_deck_arrest_whatever_its_cell_says():
    marines = box_with({"island.Marines.marines": "none"}).enemy_decks["Marines"]
    assert marines.marines == set(marines.fighters)


def test_the_bundled_box_has_what_the_book_gives(caplog):
    box = Variant.read().box
    assert [(box.board[at].name, box.board[at].kind) for at in (0, C1, C2, E5)] == [
        ("Shells Town", "island"),
        ("Impel Down", "prison"),
        ("Enies Lobby", "base"),
        ("Colosseum", "colosseum"),
    ]
    assert Counter(square.kind for square in box.board) == {
        "island": 29,
        "base": 3,
        "empty": 2,
        "prison": 1,
        "colosseum": 1,
    }
    assert [box.board[at].foes.boss for at in (3, B3, D6, E6)] == ["Mihawk", "Crocodile", "Moria", "Doflamingo"]
    assert [len(square.foes.fighters) for square in box.board[:12]] == [3, 3, 3, 4, 4, 4, 5, 3, 4, 3, 3, 3]
    assert (len(box.board[D6].foes.fighters), box.board[E6].foes.marines) == (6, {"Fujitora"})
    assert {token.effect.fight: token.in_story for token in box.tokens if token.in_story} == {
        "Supernovae": 2,
        "Warlords": 2,
        "Marines": 3,
        "Admirals": 1,
        None: 2,
    }
    assert sum(token.in_battle for token in box.tokens) == 36 - 2 - 1
    assert [ship.cannonballs for ship in box.marine_ships] == [1, 2, 3]
    assert [crew.ship for crew in box.story_crews] == [
        Ship("Going Merry", 6, 2, 0, 0, 0),
        Ship("Thousand Sunny", 6, 2, 2, 2, 2),
    ]
    assert Counter(crew.size for crew in box.crews) == {7: 12, 9: 1}
    assert caplog.messages == []


def initiative(name):
    return BUNDLED.fighters[name][0].initiative


def crew_of(box, name):
    return next(crew for crew in box.crews if crew.name == name)


def test_each_island_has_one_boss_of_its_tier_and_weaker_henchmen():
    box, of_the_book = BUNDLED.box, {(3, "Mihawk"), (B3, "Das Bones"), (E6, "Fujitora")}
    for at, square in enumerate(box.board):
        low, high, most_of_henchmen = ((7, 10, 7), (9, 12, 8), (13, 17, 12))[at // 12]
        assert square.foes.fighters.count(square.foes.boss) == (square.kind != "empty")
        for name in square.foes.fighters:
            if (at, name) not in of_the_book:
                is_boss = name == square.foes.boss
                assert low <= initiative(name) <= high if is_boss else initiative(name) <= most_of_henchmen
                assert is_boss or initiative(name) < initiative(square.foes.boss)
            assert "Straw Hat" not in box.fighters[name][0].crew


def test_the_marines_are_one_deck_of_fifteen_for_the_ships_and_the_crew():
    deck, crew = BUNDLED.box.enemy_decks["Marines"].fighters, crew_of(BUNDLED.box, "Marine")
    assert [9 <= initiative(name) <= 12 for name in set(deck) - {"Garp", "Sengoku", "Fujitora"}] == [True] * 12
    assert (len(deck), sorted(crew.members), crew.size, crew.copies) == (15, sorted(deck), 7, 0)


@pytest.mark.parametrize(
    ("settings", "members"),
    [
        ({"island.Marines.characters": "Kaku/Garp/Kaku"}, ["Fujitora", "Garp", *["Kaku"] * 4, "Sengoku"]),
        ({"crew.Marine.drawnfrom": "none"}, [*["Fujitora"] * 5, "Garp", "Sengoku"]),
        ({"island.Marines.characters": "/".join(["Kaku"] * 32)}, ["Fujitora", "Garp", *["Kaku"] * 32, "Sengoku"]),
    ],
)
def test_a_drawn_crew_has_its_own_fighters_and_the_decks_other_cards(settings, members):
    assert sorted(crew_of(box_with(settings), "Marine").members) == members


def test_a_marine_who_is_typed_in_takes_the_place_of_a_stand_in():
    members = crew_of(box_with({"crew.Marine.also": "Kaido"}), "Marine").members
    assert (len(members), members[:4]) == (15, ("Kaido", "Garp", "Sengoku", "Fujitora"))


def test_there_are_27_log_pose_cards_and_26_missions_on_their_islands():
    box = BUNDLED.box
    assert (Counter(square.log_pose for square in box.board), box.board[C2].log_pose) == ({1: 27, 0: 9}, 1)
    assert [box.board[at].log_pose for at in {mission.square for mission in box.missions}] == [1] * 26
    assert len(box.missions) == 26


@pytest.mark.parametrize(
    ("settings", "count"),
    [
        ({"mission.Jaya.inplay": "no"}, 25),
        ({"mission.Island F-6.inplay": "yes"}, 27),
        ({"mission.Island F-6.square": "C-2"}, 27),
        ({"mission.Island F-6.square": "C-2", "mission.Island F-6.inplay": "no"}, 26),
    ],
)
def test_which_missions_are_in_play(settings, count):
    assert len(box_with(settings).missions) == count


def test_the_bundled_log_pose_leads_to_a_designers_missions():
    box = Variant.read(box=[own(parts.MISSIONS, [{"mission": "Ace's fruit", "square": "E-5", "points": 3}])]).box
    assert (BUNDLED.box.board[E5].log_pose, box.board[E5].log_pose) == (0, 1)


def test_a_named_boss_or_marine_takes_the_place_of_a_stand_in():
    foes = box_with({"island.C-2.boss": "Kaku", "island.C-2.marines": "Niji"}).board[C2].foes
    assert (foes.fighters, foes.boss, foes.marines) == (("Das Bones", "Kaku", "Niji"), "Kaku", {"Niji"})


def test_a_crew_is_its_fighters_and_its_guests_and_copies_of_the_weakest():
    crews = {crew.name: crew for crew in BUNDLED.box.crews}
    assert (crews["7 Warlords"].members, crews["7 Warlords"].copies) == (
        ("Mihawk", "Doflamingo", *["Boa Hancock"] * 5),
        4,
    )
    assert crews["Gecko Moria"].members.count("Moria") == 1  # though the captain is the weakest
    small = crew_of(box_with({"crew.Germa 66.size": 2}), "Germa 66")
    assert (small.members, small.size, small.copies) == (("Judge", "Niji", "Reiju"), 2, 0)


def test_the_story_crews_match_place_by_place():
    early = [("Cap", 1), ("Ann", 9), ("Bo", 8), ("Cy", 7)]
    late = [("Cap (New World)", 9), ("Dee", 8), ("Cy (New World)", 7), ("Bo (New World)", 2)]
    rows = [fighter(name, crew="Straw Hat", initiative=number) for name, number in early]
    rows += [fighter(name, crew="Straw Hat (New World)", initiative=number) for name, number in late]
    settings = {"crew.Straw Hat.captain": "cap", "crew.Straw Hat.size": 5, "crew.Straw Hat (New World).size": 5}
    assert [crew.members for crew in box_with(settings, variant_of(*rows)).story_crews] == [
        ("Cap", "Bo", "Cy", "Ann", "Cy"),
        ("Cap (New World)", "Bo (New World)", "Cy (New World)", "Dee", "Bo (New World)"),
    ]


def test_each_cell_is_a_setting():
    settings = {"ship.going merry.spaces": 8, "mission.Alabasta.points": 15, "island.B-3.characters": "kaku, crocodile"}
    box = box_with(settings)
    assert box.story_crews[0].ship.spaces == 8
    assert [(mission.square, mission.points) for mission in box.missions if mission.name == "Alabasta"] == [(B3, 15)]
    assert (box.board[B3].foes.fighters, box.board[B3].foes.is_assumed) == (("Crocodile", "Kaku"), False)


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("Move to c2 and draw 2 cards", Effect(move_to=C2, draws=2)),
        ("move at random, lose 5 points.", Effect(move_to=ROLLED, points=-5)),
        ("damage the ship 2 & gain 1 point", Effect(cannonballs=2, points=1)),
        ("fight Kings and Queens and Davy Back", Effect(fight="kings and queens", davy_back=True)),
        ("", Effect()),
    ],
)
def test_effects(text, effect):
    assert parse_effect(text) == effect


def test_each_listed_phrase_has_an_effect_of_its_own():
    assert len({parse_effect(phrase.example) for phrase in HAPPENINGS}) == 9


@pytest.mark.parametrize(
    ("part", "name", "cells", "words"),
    [
        (parts.BOARD, "A-2", {"square": "G-2"}, 'row 3, column "square": "G-2" cannot be used. It must be a square'),
        (parts.BOARD, "A-2", {"square": "a1"}, "Row 2 has the same square"),
        (parts.BOARD, "A-2", {}, "There is no row for A-2"),
        (parts.BOARD, "A-2", {"kind": "iland"}, "Did you mean island?"),
        (parts.BOARD, "A-2", {"kind": "prison"}, "One square must be the prison, but A-2 and C-1 are"),
        (parts.ISLANDS, "A-2", {"characters": "Kaku/Crocodil"}, 'row 3, column "characters"'),
        (parts.ISLANDS, "A-2", {"characters": "Kaku/Crocodil"}, 'called "Crocodil". Did you mean Crocodile?'),
        (parts.ISLANDS, "A-2", {"characters": "Kaku", "boss": "Kaido"}, 'A-2 has no character called "Kaido"'),
        (parts.ISLANDS, "A-2", {"island": "Shells Town"}, "Another row is for A-1 too"),
        (parts.ISLANDS, "Marines", {}, 'no row called "Marines"'),
        (parts.ISLANDS, "C-1", {}, "C-1 is the prison, so it needs characters"),
        (parts.ISLANDS, "A-2", {"boss": "Crocodil"}, 'A-2 has no character called "Crocodil"'),
        (parts.CREWS, "Marine", {"drawn from": "Marins"}, "Did you mean Marines?"),
        (parts.CREWS, "Straw Hat", {"drawn from": "Marines"}, "A crew of Story mode is not drawn"),
        (parts.MISSIONS, "Jaya", {"in play": "perhaps"}, "yes or no"),
        (parts.CREWS, "CP9", {"ship": "Going Mery"}, "Did you mean Going Merry?"),
        (parts.CREWS, "CP9", {"crew": "CP 9"}, 'no crew in the roster called "CP 9". Did you mean CP9?'),
        (parts.CREWS, "CP9", {"plays in": "story"}, "but CP9 and Straw Hat do"),
        (parts.CREWS, "Straw Hat", {"size": 8}, "It must equal the size of Straw Hat, 8"),
        (parts.MISSIONS, "Jaya", {"points": 201}, "from 0 to 200"),
        (parts.MISSIONS, "Jaya", {"points": ""}, "The cell is empty"),
        (parts.MISSIONS, "Jaya", {"square": "B-7"}, "a square from A-1 to F-6"),
        (parts.TOKENS, "Marine", {"effect": "fight Marins"}, "Did you mean Marines?"),
        (parts.TOKENS, "Marine", {"effect": "gain 1 point and lose 2 points"}, "second phrase of its kind"),
        (parts.SHIPS, "Going Merry", {"spaces": ""}, 'row 2, column "spaces": The cell is empty'),
        (parts.EVENTS, "Calm", {"effect": "draw a card"}, 'something like "draw 1 card"'),
        (parts.EVENTS, "Calm", {"effect": "move to Z-9"}, "is not a square from A-1 to F-6"),
    ],
)
def test_a_broken_sheet_gets_a_clear_error(part, name, cells, words):
    message = refusal(lambda: Variant.read(box=[edited(part, name, cells)]).box)
    assert (f"{part.name}.csv" in message, words in message) == (True, True), message


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"island.A-1.characters": "/".join(["Kaku"] * 33)}, "It has 33 cards. A game has room for 32."),
        ({"island.Marines.characters": "none"}, "needs at least one card"),
        ({"island.Marines.characters": " / "}, "needs at least one card"),
        ({"island.B-3.characters": "Kaku"}, 'island.B-3.boss cannot be "Crocodile"'),
        ({"crew.CP9.also": "/".join(list(BUNDLED.fighters)[:25])}, "fighters in CP9. A game has room for 20."),
        ({"ship.Going Merry.logpose": 0}, "cannot sail in Story mode"),
        ({"event.Calm.effect": "draw 10 cards"}, "from 1 to 9"),
        ({f"square.{line}-{n}.logpose": 0 for line in "EF" for n in range(1, 7)}, "a square in the New World"),
    ],
)
def test_settings_cannot_get_round_the_limits(settings, words):
    assert words in refusal(lambda: box_with(settings))


@pytest.mark.parametrize(
    ("part", "cells", "most"),
    [
        (parts.MISSIONS, {"square": "A-1", "points": 1}, 60 - 26),
        (parts.TOKENS, {"story count": 1}, 60 - 6),
        (parts.EVENTS, {"story count": 1}, 60 - 3),
        (parts.SHIPS, {"side": "marine"}, 8 - 3),
        (parts.ISLANDS, {"characters": "Kaku"}, 12 - 4),
        (parts.CREWS, {"plays in": "crews", "also": "Kaku", "size": 7, "ship": "Going Merry"}, 24 - 13),
    ],
)
def test_a_sheet_may_fill_the_room_but_no_more(part, cells, most):
    def box_of(more):
        rows = [*rows_of(part.bundled), *({part.noun: f"New {n}", **cells} for n in range(more))]
        return Variant.read(box=[own(part, rows)]).box

    assert box_of(most) != BUNDLED.box
    assert "A game has room for" in refusal(lambda: box_of(most + 1))


def test_too_large_a_roster_stops_only_whole_games():
    variant = variant_of(*(fighter(f"F{n}", crew=f"Crew {n % 24}") for n in range(24 * 17)))
    assert "different fighters on the islands and in the crews. A game has room for 400" in refusal(lambda: variant.box)


def test_the_order_of_rows_changes_nothing():
    files = [own(part, random.Random(1).sample(rows := rows_of(part.bundled), len(rows))) for part in parts.PARTS]
    assert Variant.read(box=files).box == BUNDLED.box


def test_an_own_roster_has_its_own_crews_and_borrows_the_rest():
    rows = [fighter("A", crew="Reds"), fighter("B", crew="Reds"), fighter("C", crew="cp9"), fighter("kaku", attack=9)]
    variant = variant_of(*rows)
    assert [(crew.name, crew.members) for crew in variant.box.crews] == [("cp9", ("C",) * 7), ("Reds", ("A", *"B" * 6))]
    assert [crew.members[0] for crew in variant.box.story_crews] == ["Luffy", "Luffy (New World)"]
    assert (variant.box.fighters["kaku"][0].attack, variant.box.fighters["Moria"][0].energies) == (9, 13)
    assert ("Moria" in variant.fighters, variant.is_assumed("crew.Reds.size")) == (False, True)
    assert "borrowed from the bundled one" in assumed(variant, "crews")[-1]
    assert "no fighter called" in refusal(lambda: box_with({"island.A-1.characters": "Kaido"}, variant))


def test_a_name_may_hold_a_separator():
    variant = variant_of(fighter("Richie, Mohji"), fighter("Richie"))
    foes = box_with({"island.A-2.characters": "Richie, Mohji, Richie"}, variant).board[1].foes
    assert foes.fighters == ("Richie", "Richie, Mohji")


def test_a_rosters_workbook_gives_its_box_unless_another_is_asked_for():
    mission = {"mission": "Mine", "square": "A-1", "points": 3}
    book = workbook(Roster=[fighter("A")], Quests=[mission], Events=rows_of(parts.EVENTS.bundled)[:1])
    assert [each.name for each in Variant.read(book).box.missions] == ["Mine"]
    box = Variant.read(book, box=[own(parts.MISSIONS, [mission | {"mission": "Other"}])]).box
    assert ([each.name for each in box.missions], len(box.events)) == (["Other"], 1)


@pytest.mark.parametrize("ship", [{"ship": "S", "side": "crew", "spaces": "many"}, {"ship": "S", "side": "crew"}])
def test_a_broken_sheet_beside_the_roster_stops_only_whole_games(ship):
    variant = Variant.read(book := workbook(Roster=[fighter("A")], Ships=[ship]))
    assert list(variant.fighters) == ["A"]
    for message in refusal(lambda: variant.box), refusal(lambda: Variant.read(box=[book])):
        assert message.startswith('a.xlsx, sheet "Ships", row')
        assert '"spaces"' in message


def test_sheet_chooses_between_two_that_fit():
    book = workbook(**{title: [{"mission": title, "square": "A-1", "points": 1}] for title in ("Old", "New")})
    assert "Choose one with --sheet" in refusal(lambda: Variant.read(box=[book]))
    assert Variant.read(sheets=["new"], box=[book]).box.missions[0].name == "New"


def test_a_file_that_is_no_part_of_the_box_is_refused():
    roster = write_sheet(Path("r.csv"), ROSTER_COLUMNS, [fighter("A")])
    assert "r.csv holds none of the box's sheets" in refusal(lambda: Variant.read(box=[roster]))
    Path("m.csv").write_text("mision,square,points\nA,A-1,3", encoding="utf-8")
    assert 'Is "mision" meant for "mission"?' in refusal(lambda: Variant.read(box=[Path("m.csv")]))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"event.Calm.effect": "gain 5 points"}, "Story mode has no points"),
        ({"event.Davy Back Fight.storycount": 1}, "Story mode has no Davy Back Fights"),
        ({"square.B-2.kind": "empty"}, "cannot be completed: Jaya"),
        ({"square.B-2.logpose": 0}, "no Log Pose card leads to these missions: Jaya"),
        ({"token.Admiral.effect": "none"}, "no token or event draws from it"),
    ],
)
def test_what_will_do_nothing_gets_a_notice(caplog, settings, words):
    box_with(settings)
    assert words in caplog.text


def test_only_the_figures_that_matter_to_a_mode_are_counted():
    def counts(variant, mode, sheet):
        return next((len(each.assumed), len(each.figures)) for each in shares(variant, mode) if each.sheet == sheet)

    # 26 missions, of which the book places 4 and prices none.
    assert [counts(BUNDLED, mode, "missions") for mode in ("story", "crews")] == [(22, 26), (48, 52)]
    changed = BUNDLED.changed([("mission.Jaya.points", 10)])
    assert [counts(changed, mode, "missions") for mode in ("story", "crews")] == [(22, 26), (47, 52)]
    assert 'Missions: 22 of 26 figures are guesses ("square" for 22 missions).' in assumed(BUNDLED, "story")
    assert ["Kaido" in cast(BUNDLED, mode) for mode in ("story", "crews")] == [False, True]


def test_a_box_with_no_marks_assumes_only_its_copies():
    def unmarked(part):
        return [{column: cell.removesuffix("?") for column, cell in row.items()} for row in rows_of(part.bundled)]

    [sentence] = assumed(Variant.read(box=[own(part, unmarked(part)) for part in parts.PARTS]), "story")
    assert "Straw Hat with 6 copies of Sanji" in sentence


def test_the_rulings_of_whole_games_are_not_tried_on_a_fight():
    names = {setting.name for setting in Fight("Luffy", "Zoro").rulings(BUNDLED)}
    assert ("knockout" in names, "story.new_world" in names) == (True, False)


def test_a_setting_that_spoils_the_box_is_the_one_at_fault():
    with pytest.raises(InputError) as raised:
        _ = BUNDLED.changed([("crew.CP9.ship", "Raft")]).box
    assert raised.value.setting == "crew.CP9.ship"
