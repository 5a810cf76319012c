"""Files that were kept must always open, and mean what they meant. The expected values were read off the files."""

import json
import tomllib

import pytest
from openpyxl import load_workbook

from bentosim.bots.catalogue import find_bot
from bentosim.bots.weights import NAMES
from islandsim.content.box.parts import square_of
from islandsim.content.variant import Variant
from simcore.inputs.settings import shown
from surface import FOLDER, keys_in, printed

SAMPLES = FOLDER / "samples"
THREE_HAKI = "armament/observation/king"
ROSTER = [
    ["Anchor", "", 12, 4, 3, 10, "Gulls", "armament/observation", "", "3 damage on 5+", "greed/fear", "Heavy"],
    ["Anchor", "4+", 12, 6, 4, "13?", "Gulls", THREE_HAKI, "", "3 damage on 5+", "fear", ""],
    ["Bosun", "", 9, 3, 2, 8, "Gulls", "", "", "", "?", ""],
    ["Céleste", "", 15, 5, 5, 16, "Terns", "observation", "", "2 damage on 4+?", "", ""],
]
DECKS = [
    ["Broadside", "attack", 6, "9 damage", "armament", "", ""],
    ["Tailwind", "attack", "4?", "roll 2 more dice", "", "Gulls", ""],
    ["Duck", "defence", 5, "cancel anything", "observation", "", "Rare"],
]
ROSTER_COLUMNS = "name,transformation,initiative,attack,defence,energies,crew,haki,ability 1,ability 2,weaknesses,notes"
DECK_COLUMNS = "name,deck,count,effect,needs,crew,notes"


def cells(rows, columns):
    return [[row[column] for column in columns] for row in rows]


@pytest.mark.parametrize(("roster", "decks"), [("roster.csv", "roster-decks.csv"), ("roster.xlsx", "roster.xlsx")])
def test_a_roster_and_decks(roster, decks):
    read = printed(f"island roster --roster SAMPLES/{roster} --decks SAMPLES/{decks}")
    assert cells(read["roster"], ROSTER_COLUMNS.split(",")) == ROSTER
    assert cells(read["decks"], DECK_COLUMNS.split(",")) == DECKS


def test_pirates():
    pirates = printed("bento pirates --pirates SAMPLES/pirates.csv")["pirates"]
    assert all(pirate["special"] for pirate in pirates)
    powers = {
        pirate["name"]: {
            key: value for key, value in pirate.items() if value and key not in ("name", "special", "in_words")
        }
        for pirate in pirates
    }
    assert powers == {
        "zoro": {"steal_hands": 1, "look_hands": 1},
        "nami": {"tokens_per_grab": 2},
        "usopp": {"piles_per_eater": 1},
        "sanji": {"meals": 1, "lone_favourites": True},
        "chopper": {"shield": True, "meals_per_attacker": 1},
        "robin": {"lent_hands": 1},
        "franky": {"steal_hands": 2},
        "brook": {"freeze": True},
        "jinbe": {"steal_hands": 1, "shield": True, "starts_ready": True, "bonus_points": 2},
        "vivi": {"grabs": 1},
    }


def test_the_box():
    box = printed("island roster --roster SAMPLES/box.xlsx --box SAMPLES/box.xlsx")["box"]
    book = load_workbook(SAMPLES / "box.xlsx")
    sizes = {"board": 36, "islands": 38, "crews": 15, "missions": 29, "tokens": 6, "ships": 5, "events": 3}
    for name, size in sizes.items():
        header, *rows = (["" if cell is None else cell for cell in row] for row in book[name.title()].values)
        assert len(rows) == size
        assert cells(box[name], header) == rows

    def row(sheet, name):
        return next(each for each in box[sheet] if name in each.values())

    assert row("ships", "Going Merry")["spaces"] == 8
    assert row("board", "B-3")["log pose"] == 2
    assert row("missions", "Baratie")["points"] == 25
    assert row("islands", "B-3")["characters"] == "Crocodile/Kaku"


def test_the_box_is_played_as_written_even_with_a_roster_that_lacks_its_fighters():
    box = Variant.read(SAMPLES / "box.xlsx").box
    [marine] = [crew for crew in box.crews if crew.name == "Marine"]
    assert (marine.members, marine.keeps_captain) == (("Sengoku", "Garp", *["Fujitora"] * 5), True)
    assert (len(box.missions), sum(square.log_pose for square in box.board)) == (29, 35)
    borrowing = Variant.read(SAMPLES / "roster.csv", SAMPLES / "roster-decks.csv", box=[SAMPLES / "box.xlsx"]).box
    assert (borrowing.board, borrowing.enemy_decks) == (box.board, box.enemy_decks)


def test_a_scenario_that_changes_the_bundled_box():
    settings = printed("island roster --scenario SAMPLES/box.toml")["settings"]
    assert settings["rules"]["story.new_world_rescue"] == "allowed"
    box = Variant.read().changed(settings["set"].items()).box
    a2, c3, e3, e5 = (box.board[square_of(each)] for each in ("A-2", "C-3", "E-3", "E-5"))
    assert (a2.foes.fighters, e5.log_pose) == (("Bentham", "Crocodile", "Das Bones"), 1)
    assert (c3.foes.boss, e3.foes.marines) == ("Urouge", {"Fujitora"})
    assert {mission.name: mission.points for mission in box.missions}["Island F-6"] == 30
    assert [(crew.members[0], crew.keeps_captain) for crew in box.crews if crew.name == "Marine"] == [("Garp", True)]


def weights_of(bot, players):
    return dict(zip(NAMES, find_bot(str(SAMPLES / bot)).weights_for(players), strict=True))


def test_a_trained_bot():
    def flat(table, prefix):
        for key, value in table.items():
            yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]

    written = dict(flat(tomllib.loads((SAMPLES / "bot.toml").read_text(encoding="utf-8")), ""))
    written = {name: column[0] for name, column in written.items() if "." in name}
    assert (written["grab.liking"], written["grab.luffy"], written["meal.coveted"]) == (0.139, 1.733, 0.709)
    for players in (3, 9):
        assert weights_of("bot.toml", players) == dict.fromkeys(NAMES, 0) | written


def test_a_bot_based_on_another():
    bot = find_bot(str(SAMPLES / "style.toml"))
    assert (bot.slips, bot.bars) == (0.1, {"block"})
    few, many = weights_of("style.toml", 5), weights_of("style.toml", 6)
    assert (few["grab.liking"], many["grab.liking"]) == (2 * 1.5, 2 * -0.5)
    assert (few["grab.luffy"], few["meal.coveted"]) == pytest.approx((2 * (1.733 + 1), 2 * 0.709))


def test_a_scenario_of_every_setting(tmp_path):
    assert printed("bento settings --scenario SAMPLES/settings.toml")["settings"]["set"] == {
        "meat_points": 4,
        "brook.starts_ready": True,
    }
    # Its owner may switch on any line that it offers.
    offered = (SAMPLES / "settings.toml").read_text(encoding="utf-8").partition("\n[bento.settings]")[2].splitlines()
    lines = [line.removeprefix("# ") for line in offered if "May be:" in line]
    (tmp_path / "all.toml").write_text("\n".join(["[bento.settings]", *lines]), encoding="utf-8")
    read = printed(f"bento settings --scenario '{tmp_path / 'all.toml'}'")["all_settings"]
    written = tomllib.loads("\n".join(lines))
    assert len(written) > 100
    values = {each["name"]: shown(each["value"]) for each in read}
    assert {name: values[name] for name in written} == {name: shown(value) for name, value in written.items()}


def test_a_scenario_with_targets():
    read = printed("check SAMPLES/targets.toml")
    assert [(each["target"], each["verdict"]) for each in read["checks"]] == [
        ("rounds=1..500", "met"),
        ("ended_by.stalled[players=3]=0%..50%", "met"),
        ("win_rate.Céleste.Bosun=50%..100%", "met"),
    ]
    bento, island = read["settings"]["bento"], read["settings"]["island"]
    assert (bento["study"], bento["seed"], bento["games"]) == ("run", 7, 2000)
    assert (bento["characters"], bento["seat_bots"]) == (["jinbe", "vivi", "zoro"], ["greedy"] * 3)
    assert bento["set"] == {"meat_points": 4, "zoro.starts_ready": True}
    assert (island["study"], island["cards"], island["exact"]) == ("matchups", "none", True)
    assert (island["roster"]["sheet"], island["decks"]["sheet"]) == ("Roster", "Decks")
    assert island["set"] == {"Bosun.attack": 2, "Anchor@4+.energies": 14}


def test_a_saved_scenario_asks_what_its_saved_json_answers():
    then = json.loads((SAMPLES / "saved" / "island-fight.json").read_text(encoding="utf-8"))
    now = printed("island fight --scenario SAMPLES/saved/scenario.toml")
    assert (now["seed"], now["games"], now["settings"]["hands"]) == (7, 500, ["Anchor=Broadside"])
    assert now["settings"]["set"] == {"Dory.energies": 19, "Dory.attack": 7}
    assert set(keys_in(then)) <= set(keys_in(now))
    for key in ("fighters", "cards", "card_play", "abilities"):
        assert now["settings"][key] == then["settings"][key]
    for sheet in ("roster", "decks"):
        assert now["settings"][sheet]["lines"] == then["settings"][sheet]["lines"]
    assert then["settings"]["rules"].items() <= now["settings"]["rules"].items()
    # The digits are promised only within one version, but the answer must stay the same.
    was = then["fighters"][0]["win_rate"]
    assert now["fighters"][0]["win_rate"]["value"] == pytest.approx(was["value"], abs=was["high"] - was["low"])
