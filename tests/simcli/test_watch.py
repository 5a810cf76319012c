"""`--watch`, as a designer runs it: in a process of its own, beside a sheet that is being edited."""

import http.client
import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from chromium import launched
from islandsim.content.variant import Variant
from islandsim.studies.matchups.study import Matchups
from simcore.run.budget import Budget
from simcore.run.recall import Recall

STUDY = "island matchups --add own.csv --cards none -n 2000"


def sheet(attack):
    others = "".join(f"Extra {number},9,3,3,{8 + number}\n" for number in range(4))
    return f"name,initiative,attack,defence,energies\nYamato,14,{attack},5,18\n{others}"


class Watching:
    def __init__(self, process, folder):
        self.process, self.file = process, folder / "own.csv"
        self.address = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+/", line)))
        self.answer()

    def answer(self):
        return json.loads(self.process.stdout.readline())

    def save(self, text):
        """As a spreadsheet does: with a lock file, and by renaming a temporary one."""
        lock, temporary = self.file.with_name(".~lock.own.csv#"), self.file.with_name("lu1234.tmp")
        lock.write_text("designer")
        temporary.write_text(text)
        temporary.replace(self.file)
        lock.unlink()
        return self.answer()

    def status(self, path="/", host=None, method="GET"):
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc)
        try:
            connection.request(method, path, headers={"Host": host} if host else {})
            return connection.getresponse().status
        finally:
            connection.close()


@pytest.fixture(scope="module")
def watching(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    (folder / "own.csv").write_text(sheet(7))
    with subprocess.Popen(
        [sys.executable, "-m", "simcli", *STUDY.split(), "--watch", "--json"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            yield Watching(process, folder)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert [each.name for each in folder.iterdir()] == ["own.csv"]
        finally:
            process.kill()


def wins(document):
    [yamato] = (row for row in document["strengths"] if row["name"] == "Yamato")
    return yamato["mean_win_rate"]["value"]


def test_a_save_is_answered_with_the_plain_commands_digits_and_what_it_did(watching, document, write):
    before, after = watching.save(sheet(6)), watching.save(sheet(4))
    write(sheet(4), "own.csv")
    plain = document(STUDY)
    assert (after["matchups"], after["strengths"]) == (plain["matchups"], plain["strengths"])
    [news] = after["news"]
    assert re.findall(r"\d+", news) == ["6", "4", f"{100 * wins(before):.0f}", f"{100 * wins(after):.0f}"]


def test_a_mistake_is_named_and_the_next_save_is_set_beside_the_last_good_one(watching):
    watching.save(sheet(8))
    assert re.search(r'(?i)row 2, column "attack".*lots', watching.save(sheet("lots"))["error"], re.DOTALL)
    assert "8 → 9" in watching.save(sheet(9))["news"][0]


def test_it_serves_only_its_page_and_only_under_its_own_name(watching):
    assert urlsplit(watching.address).hostname == "127.0.0.1"
    assert watching.status() == 200
    assert watching.status(host="cards.example") == 403
    assert [watching.status("/own.csv"), watching.status(method="POST")] == [404, 404]


def test_the_page_follows_and_keeps_its_scroll_its_sort_and_the_last_good_answer(watching):
    watching.save(sheet(10))
    with launched() as browser:
        tab = browser.new_page(viewport={"width": 1200, "height": 500})
        tab.goto(watching.address)
        tab.locator(".summary thead th button").nth(1).click()
        sorted_by = tab.locator("th[aria-sort]").text_content()
        tab.evaluate("document.querySelector('.heatmap').scrollIntoView()")

        watching.save(sheet(3))
        expect(tab.locator(".news")).to_contain_text("10 → 3", timeout=60_000)
        watching.save(sheet("lots"))
        expect(tab.locator(".complaint")).to_contain_text("lots", timeout=60_000)
        tab.wait_for_load_state()
        expect(tab.locator("th[aria-sort]")).to_have_text(sorted_by)
        assert abs(tab.locator(".heatmap").first.bounding_box()["y"]) < 60


def test_only_the_matchups_that_an_edit_touches_are_played_again(monkeypatch):
    from simcore.run import runner

    fresh, run = [], runner.run
    monkeypatch.setattr(
        runner, "run", lambda jobs, budget: (fresh.append(sum(not job.played for job in jobs)), run(jobs, budget))[1]
    )
    variant, budget = Variant.read(), Budget(10, recall=Recall())
    fighters = len(variant.fighters)
    for attack in ("3", "4", "5"):
        Matchups().sample([variant.changed([("Garp.attack", attack)])], budget)
        budget.recall.forget_the_unused()
    assert fresh == [fresh[0], *[2 * fresh[0] // fighters] * 2]
    assert len(budget.recall) == fresh[0]


def test_a_comparison_follows_its_second_sheet(simulate, write, monkeypatch):
    saves = iter([sheet(4)])

    def save_once(*_):
        if not (text := next(saves, None)):
            raise KeyboardInterrupt
        write(text, "after.csv")

    write(sheet(7), "before.csv"), write(sheet(6), "after.csv")
    monkeypatch.setattr("simcli.watch.saves.Saves.wait", save_once)
    out = simulate("island compare --roster before.csv --after after.csv --cards none -n 200 --watch --json")[1]
    [news] = json.loads(out.splitlines()[-1])["news"]
    assert news.startswith("after.csv")
    assert "6 → 4" in news


@pytest.mark.parametrize("words", ["", "--add missing.csv", "--add own.csv --out out"])
def test_what_no_save_could_mend_is_refused_at_once(simulate, words):
    Path("own.csv").write_text(sheet(5))
    assert simulate(f"island matchups --watch {words}")[0] == 2
