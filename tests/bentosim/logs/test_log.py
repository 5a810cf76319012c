"""A log of playtests, as people keep it."""

import datetime

import openpyxl
import pytest

from bentosim.logs import cells
from bentosim.logs.log import Log
from logs import RULEBOOK, by_game, by_player, evening, saved
from simcore.inputs.errors import InputError


@pytest.fixture
def read(tmp_path):
    def games(text):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8")
        return Log.read(tmp_path / "log.csv", [], RULEBOOK).games

    return games


@pytest.mark.parametrize("shape", [by_game, by_player])
def test_either_shape_gives_back_the_games_that_were_played(tmp_path, shape):
    played = evening("greedy", seed=1, games=6)
    games = Log.read(saved(shape(played), tmp_path / "log.csv"), [], RULEBOOK).games
    assert [
        ([*map(str.title, g.line_up)], g.scores, g.rounds, round(60 * g.minutes), g.ending) for g in games
    ] == played


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [
        *[("12", 12), ("12,5", 12.5), ("12.5", 12.5), ("12:30", 12.5), ("12 min", 12), ("12m30s", 12.5), ("~15", 15)],
        *[("0:12:30", 12.5), ("1:05:00", 65), ("1h05", 65), ("0:25", 25)],
        ("12:30:00", 12.5),  # as a spreadsheet shows what was typed as 12:30
    ],
)
def test_minutes(cell, minutes):
    assert cells.minutes(cell) == pytest.approx(minutes)


@pytest.mark.parametrize("cell", ["long", "0", "12-15", "-3", "12:75", "9999"])
def test_what_is_no_time_is_refused(cell):
    with pytest.raises(InputError):
        cells.minutes(cell)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [(datetime.time(12, 30), 12.5), (datetime.time(0, 12, 30), 12.5), (datetime.timedelta(hours=25, minutes=30), 25.5)],
)
def test_minutes_that_a_spreadsheet_took_for_a_time_of_day(tmp_path, typed, minutes):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Characters", "Minutes"])
    book.active.append([datetime.date(2026, 3, 1), "Zoro / Nami / Usopp", typed])
    book.save(tmp_path / "log.xlsx")
    assert Log.read(tmp_path / "log.xlsx", [], RULEBOOK).games[0].minutes == pytest.approx(minutes)


def test_any_cell_may_be_blank(read):
    bare, unknown, won = read(
        "characters,scores,winner,rounds,minutes\n"
        "Zoro / Nami / Usopp,,,,\n"
        "Zoro / ? / Usopp,34 / 28 / ?,,12,\n"
        "Zoro / Nami / Usopp,,nami,,9\n"
    )
    assert (bare.line_up, bare.winners, bare.rounds, bare.minutes) == (("zoro", "nami", "usopp"), [], None, None)
    assert (unknown.players, unknown.line_up, unknown.all_scores, unknown.winners) == (3, (), [], [])
    assert (won.winners, won.minutes) == (["nami"], 9)


def test_the_best_scores_share_the_win(read):
    [game] = read("characters,scores\nZoro / Nami / Usopp,41 / 28 / 41\n")
    assert game.winners == ["zoro", "usopp"]


def test_a_game_is_played_under_its_own_rules(read):
    plain, changed = read("characters,tracker,changes\nZoro/Nami/Usopp,,\nZoro/Nami/Usopp,3,meat_points=4\n")
    assert [plain.variant.number(each) for each in ("tracker.3", "meat_points")] == [5, 3]
    assert [changed.variant.number(each) for each in ("tracker.3", "meat_points")] == [3, 4]


def test_players_sit_by_their_seats_and_a_tick_marks_the_winner(read):
    [game] = read("game,seat,character,won\n1,3,Zoro,\n1,1,Nami,x\n1,2,Usopp,\n")
    assert (game.line_up, game.winners) == (("nami", "usopp", "zoro"), ["nami"])


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("Zoro / Nami / Usopp,34 / 28 / 41,Zoro,", "winner"),
        ("Zoro / Nami / Usopp,,Brook,", "winner"),
        ("Zoro / Nami / Usopp,34 / 28,,", "scores"),
        ("Zoro / Nami / Zoro,,,", "characters"),
        ("Zoro / Nami,,,", "characters"),
        ("Zoro / Nami / Ussop,,,", "characters"),
        ("Zoro / Nami / Usopp,,,4", "players"),
    ],
)
def test_a_row_that_contradicts_itself_is_named(read, row, column):
    with pytest.raises(InputError, match=rf'(?i)row 3, column "{column}"'):
        read(f"characters,scores,winner,players\nZoro / Nami / Usopp,,,\n{row}\n")


def test_a_score_of_nothing_counts(read):
    [game] = read("game,character,score\n1,Zoro,0\n1,Nami,28\n1,Usopp,41\n")
    assert (game.all_scores, game.winners) == ([0, 28, 41], ["usopp"])


@pytest.mark.parametrize(
    "text",
    [
        "game,character,score\n1,Zoro,1\n1,Nami,2\n1,Usopp,3\n2,Zoro,1\n2,Nami,2\n2,Usopp,3\n1,Zoro,1\n,Nami,2\n,Usopp,3",
        "#,character,score\n" + "".join(f"{n},{each}\n" for each in ("Zoro,1", "Nami,2", "Usopp,3") for n in "123"),
        "game,character,score,date\n" + "".join(f"{n},Zoro,1,\n{n},Nami,2,\n{n},Usopp,3,day {n}\n" for n in "123"),
        "game,character,score,minutes\n" + "".join(f"{n},Zoro,1,\n,Nami,2,\n,Usopp,3,\n,,,9\n" for n in "123"),
        "game,character,score,position\n" + "".join(f"{n},Zoro,1,3\n,Nami,2,2\n,Usopp,3,1\n" for n in "123"),
        "characters,scores,winner\n" + '"Zoro, Nami, and Usopp",1/2/3,\n' * 3,
    ],
)
def test_rows_are_gathered_into_their_games(read, text):
    assert [(game.line_up, game.scores) for game in read(text)] == [(("zoro", "nami", "usopp"), [1, 2, 3])] * 3


@pytest.mark.parametrize(
    ("headings", "typed", "minutes"),
    [
        ("duration (h:mm)", "1:05", 65),
        ("time (seconds)", "540", 9),
        ("time,minutes", "19:30,15m30", 15.5),
        ("time", "12", 12),
    ],
)
def test_a_heading_may_give_the_unit(read, headings, typed, minutes):
    assert read(f"characters,{headings}\nZoro/Nami/Usopp,{typed}\n")[0].minutes == minutes


@pytest.mark.parametrize(("headings", "typed"), [("time", "19:30"), ("tracker,changes", "5,tracker.3=9")])
def test_what_could_mean_two_things_is_refused(read, headings, typed):
    with pytest.raises(InputError, match="row 2"):
        read(f"characters,{headings}\nZoro/Nami/Usopp,{typed}\n")


def test_the_rows_of_one_game_must_agree(read):
    with pytest.raises(InputError, match=r'(?i)row 4, column "rounds".*row 2'):
        read("game,character,rounds\n1,Zoro,12\n1,Nami,\n1,Usopp,13\n")
