"""`bento playtests`, and the studies that take `--playtests`."""

import openpyxl
import pytest

import bentosim
from logs import by_game, by_player, evening, saved

TRACKER = "bento tracker --players 3,5 --tracker 3-9 -n 300"


@pytest.fixture
def played(simulate):
    """Greedy bots, whose rounds take exactly 20 seconds with three players and 60 with five."""
    games = evening("greedy", seed=5, games=12, counts=(3, 5))
    games = [game._replace(seconds=game.rounds * {3: 20, 5: 60}[len(game.line_up)]) for game in games]
    saved(by_game(games), "log.csv")
    return games


def test_the_answer_counts_the_logs_own_games(document, played):
    found = document("bento playtests log.csv -n 100")
    assert (found["games"], found["bots"][0]["bot"]) == (12, "greedy")
    paces = {each["players"]: each["seconds_per_round"]["value"] for each in found["pace"]}
    assert paces == pytest.approx({3: 20, 5: 60})
    for row in found["characters"]:
        its = [game for game in played if row["character"].title() in game.line_up]
        best = [[name for name, score in zip(*game[:2], strict=True) if score == max(game.scores)] for game in its]
        wins = sum((row["character"].title() in names) / len(names) for names in best)
        assert row["games"] == len(its)
        assert row["win_ratio"]["value"] == pytest.approx(wins / sum(1 / len(game.line_up) for game in its))
    assert len(found["play_next"]["line_up"]) in (3, 5)


def test_the_shape_the_threads_and_python_change_no_digit(document, played):
    saved(by_player(played), "players.csv")
    ours, other = (
        document(f"bento playtests {each} -n 100 --bots greedy") for each in ("log.csv", "players.csv --threads 1")
    )
    in_python = bentosim.playtests("log.csv", games=100, bots="greedy").document
    for key in ("bots", "pace", "characters", "play_next"):
        assert ours[key] == other[key] == in_python[key]


def test_the_blank_log_can_be_filled_in(simulate, document):
    assert simulate("bento playtests --export log.xlsx")[0] == 0
    book = openpyxl.load_workbook("log.xlsx")
    for column, value in enumerate([1, None, "Zoro / Nami / Usopp", "34 / 28 / 41", None, 12, 6], 1):
        book.active.cell(2, column, value)
    book.save("log.xlsx")
    found = document("bento playtests log.xlsx -n 100 --bots greedy")
    assert (found["games"], found["pace"][0]["seconds_per_round"]["value"]) == (1, 30)
    assert simulate("bento playtests --export log.xlsx")[0] == 2


def test_rounds_and_minutes_alone_give_a_pace(simulate, document, write):
    write("rounds,minutes\n10,5\n20,10\n", "log.csv")
    assert document("bento playtests log.csv -n 100")["pace"][0]["seconds_per_round"]["value"] == 30
    assert simulate("bento playtests log.csv -n 100")[0] == 0


def test_the_tracker_answers_in_the_designers_minutes(document, played):
    found = document(f"{TRACKER} --playtests log.csv --target-minutes 8")
    assert {cell["bot"] for cell in found["cells"]} == {"greedy"}
    for players, seconds in ((3, 20), (5, 60)):
        outright = document(f"{TRACKER} --bots greedy --target-minutes 8 --seconds-per-round {seconds}")
        ours, theirs = ([row for row in each["recommended"] if row["players"] == players] for each in (found, outright))
        assert [row["tracker"] for row in ours] == [row["tracker"] for row in theirs] != []


@pytest.mark.parametrize(
    "line",
    [
        "bento characters --players 3",
        "bento tune --players 3 --max-edits 1 --vary brook.bonus_points=0..2",
        "report bento --quick --players 3",
    ],
)
def test_other_studies_play_as_the_people_do_and_say_so(simulate, played, line):
    status, out, err = simulate(f"{line} -n 50 --playtests log.csv --json")
    assert status == 0, err
    assert "12 logged games" in out


def test_a_bot_that_is_named_wins_over_the_log(document, played):
    found = document("bento characters --players 3 -n 50 --playtests log.csv --bots random")
    assert {cell["bot"] for cell in found["cells"]} == {"random"}
