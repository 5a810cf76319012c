"""The short answers of the studies of fights: their words, their size, and the headlines that are drawn from them."""

import re
import shlex

import pytest

from island_table import NO_CARDS, fighter, variant_of
from islandsim.studies.fight_words import ends
from islandsim.studies.matchups.measure import OneSided
from islandsim.studies.matchups.present import share_of_pairs
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.ratings.study import Ratings
from islandsim.studies.report import Chapters
from islandsim.studies.values.study import Values
from simcli.main import main
from simcore.run.budget import Budget
from simreports import charts, terminal
from simreports.page.tables import ranks
from snapshots import MOST_COLUMNS, MOST_LINES, assert_snapshot

SIX = "--only Luffy,Crocodile,Garp,Kaido,Bentham,King"


def ladder(count):
    """Each has two more energies than the last, and so always beats it."""
    return variant_of(
        *(
            fighter(f"F{n}", defence=1, energies=2 * n, initiative=n % 7 + 1, crew=f"C{n // 2}")
            for n in range(1, count + 1)
        )
    )


@pytest.mark.parametrize(
    "line",
    [
        "fight Crocodile Luffy -n 2000",
        f"matchups {SIX} -n 1000",
        f"ratings {SIX} -n 1000",
        "values Luffy -n 100",
        "replay Crocodile Luffy",
    ],
    ids=lambda line: line.split()[0],
)
def test_the_words_and_the_next_command(line, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(charts, "as_pictures", lambda *_, **__: [(".png", b"")])
    assert main(["island", *shlex.split(line), "--out", "here"]) == 0
    text = capsys.readouterr().out
    assert_snapshot(f"island-{line.split()[0]}", text)
    for command in re.findall(r"^Next: +simulate (.*)", text, re.MULTILINE):
        assert main([*shlex.split(command), "--json", *([] if "replay" in command else ["-n", "2"])]) == 0


@pytest.mark.parametrize("count", [10, 11, 100])
@pytest.mark.parametrize("study", [Matchups, Ratings])
def test_any_roster_fits_the_screen_and_its_pictures(study, count):
    result = study(NO_CARDS).run(ladder(count), Budget(2))
    lines = terminal.render(result).splitlines()
    assert len(lines) + 4 <= MOST_LINES  # with the last three, and the gap before them
    assert max(map(len, lines)) <= MOST_COLUMNS
    drawn = (getattr(c, "pictured", ()) or getattr(c, "rows", getattr(c, "labels", ())) for c in result.charts)
    assert max(map(len, drawn)) == min(count, 40)
    assert len(result.summaries[0].rows) == count


def test_the_ends_of_a_ranking_make_room_for_those_wanted():
    assert ends("ABCDEFG", 4) == [*"ABFG"]
    assert ends("ABCDEFG", 3, wanted="D") == [*"ADG"]
    assert ends("AB", 4) == [*"AB"]


@pytest.mark.parametrize("width", [80, 30])
def test_the_heatmap_reads_the_same_without_colour(width):
    result = Matchups(NO_CARDS).run(ladder(5), Budget(exact=True))
    plain, coloured = (terminal.render(result, width, colour) for colour in (False, True))
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured).split() == plain.split()
    assert len(set(re.findall(r"\x1b\[([\d;]*)m *\d+%", coloured))) == 2  # one for wins and one for losses
    squares = [word for line in plain.splitlines() if re.match(r"(\d )?F5  ", line) for word in line.split()]
    assert squares.count("100%") == 4
    assert max(map(len, plain.splitlines())) <= width


@pytest.mark.parametrize(
    ("seen", "surely", "undecided", "share"),
    [
        (54, 50, 8, "about half"),
        (26, 26, 0, "about a quarter"),
        (60, 45, 40, "at least a third"),
        (99, 99, 0, "nearly all"),
        (100, 100, 0, "all"),
    ],
)
def test_the_share_of_a_hundred_pairs_is_rounded(seen, surely, undecided, share):
    assert share_of_pairs(OneSided(100, seen, surely, undecided, exact=False)) == share


def test_the_range_across_guesses_holds_the_figure_in_use():
    variant = variant_of(*(fighter(name, energies=6, ability2="3 damage on 4+?") for name in "AB"))
    rows = Values("A", NO_CARDS).run(variant, Budget(exact=True)).table.rows
    assert rows
    for row in rows:
        span = [float(end.rstrip("%")) for end in row["Across our guesses"].split(" to ") if end]
        assert not span or span[0] <= float(row["Wins"].rstrip("%")) <= span[-1]


def test_tiers_sort_from_the_strongest():
    tiers = [row["Tier"] for row in Ratings(NO_CARDS).run(ladder(9), Budget(exact=True)).summaries[0].rows]
    assert (tiers[0], tiers[-1]) == ("S", "D")
    assert ranks(tiers) == sorted(ranks(tiers))


@pytest.mark.parametrize("is_quick", [False, True])
def test_each_headlines_figure_is_in_its_chapter_and_in_the_answer_of_its_command(is_quick):
    weak_form = fighter("Shifter", energies=4, attack=3), fighter("Shifter", energies=4, transformation="2+")
    variant = variant_of(*weak_form, *(fighter(f"F{n}", energies=n * n, initiative=n % 3) for n in range(1, 16)))
    studies = {"matchups": Matchups(NO_CARDS), "ratings": Ratings(NO_CARDS), "values": Values(None, NO_CARDS)}
    found = set()
    for chapter in Chapters(variant, NO_CARDS, quick=is_quick).outline().chapters[:3]:
        draft = chapter.write(Budget(300))
        for finding in draft.leads:
            again = studies[finding.step.command].run(variant, Budget(**finding.step.options))
            texts = finding.sentence, terminal.render(draft.result), terminal.render(again)
            assert all(finding.figure in " ".join(text.split()) for text in texts)
            assert len(finding.sentence.split()) < 30
            found.add(chapter.name)
    assert found == ({"matchups", "ratings"} if is_quick else set(studies))
