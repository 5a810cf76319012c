"""The loop of `--watch`: read the files, tell what the save did, answer roughly, answer in full, and wait."""

import gc
import json
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

import islandsim
from simcli import browser, console, output, progress
from simcli.options import DETAILS, JSON, OUT, RESUME, TITLE
from simcli.watch.saves import Saves
from simcli.watch.server import Server
from simcore import documents
from simcore.commands import Command, Game, Question, StudyCommand, files_to_compare, question_in
from simcore.inputs.errors import InputError, OptionName, quietly, showing_notices
from simcore.inputs.files import each_read_once
from simcore.inputs.options import Request
from simcore.judging.news import News
from simcore.result import Live, Page, Result, Table
from simcore.run.budget import Budget
from simcore.run.recall import Recall
from simcore.words import printable

_MOST_HISTORY = 30  # lines
_TO_FINISH_A_SAVE = 0.4  # seconds, before a file that cannot be read counts as a mistake
_FIRST_LOOK, _FIRST_NEWS = 20, 5  # they play one game in so many
_QUICK_SECONDS = 0.5  # an answer that will take no longer needs no first look
_PACKAGES = Path(islandsim.__file__).parents[1]

Questions = dict[Path | None, Question]  # the study's own, then those of the files that it is compared with


class _SavedAgain(Exception):  # noqa: N818
    """The work under way is of no more use."""


@dataclass(frozen=True)
class Watched:
    game: Game
    request: Callable[[], Request]  # reads any scenario anew
    command: Command
    by: StudyCommand  # whose figures tell what an edit did


def watch(watched: Watched, flags: Request) -> NoReturn:
    """Until Ctrl-C."""
    for key in filter(flags.is_on, (OUT.key, RESUME.key)):
        raise InputError(OptionName("watch"), " keeps no files, so it has no use for ", OptionName(key), ".")
    saves, server = Saves(), Server()
    evening = Evening(watched, flags, saves, server.show)
    with saves.watching(), server.serving() as address:
        evening.check()
        console.tell(f"Watching. The page is at {address} and follows every save. Ctrl-C stops it.")
        if not flags[JSON]:
            browser.show(address)
        while True:
            evening.answer()
            gc.collect()  # commands seldom do, to be quick, but this one runs for hours
            saves.wait()


class Evening:
    def __init__(self, watched: Watched, flags: Request, saves: Saves, publish: Callable[[Page], None]) -> None:
        self._watched, self._flags, self._saves, self._publish = watched, flags, saves, publish
        self.recall = Recall()
        self._questions: Questions = {}  # of the last answer that was finished
        self._result = Result("Grandline")
        self._title = flags[TITLE]
        self._news: list[str] = []
        self._notices: list[str] = []
        self._history = deque[tuple[str, str]](maxlen=_MOST_HISTORY)

    def check(self) -> None:
        """Refuses what no save could mend."""
        with each_read_once() as read:
            try:
                self._ask(self._watched.request())
            except InputError:
                if not any(data is not None for data in _own(read).values()):
                    raise
        if not _own(read):
            raise InputError(OptionName("watch"), " has no file to follow. Give it your sheet or your scenario.")
        self._show("Playing the first games…")

    def answer(self) -> None:
        """To the files as they now are, unless they are saved again first."""
        self._notices = []
        self.recall.start_again()
        try:
            with each_read_once() as read, showing_notices(self._notices.append):
                try:
                    asked = self._watched.request()
                    questions = self._ask(asked)
                    self._follow(read)
                    with asked.wording_errors():
                        self._work(asked, questions)
                except InputError as error:
                    self._follow(read)
                    self._complain(str(error))
        except _SavedAgain:
            pass
        finally:
            progress.clear()

    def _ask(self, asked: Request) -> Questions:
        game, by, budget = self._watched.game, self._watched.by, self._budget(asked)
        with asked.wording_errors():
            own: Questions = {None: by.ask(asked, budget)}
            return own | {file: question_in(file, game, by, asked, budget) for file in files_to_compare(asked)}

    def _follow(self, read: dict[Path, bytes | None]) -> None:
        self._saves.follow(_own(read))

    def _budget(self, asked: Request) -> Budget:
        def heed(show: Callable[[int, int], None]) -> Callable[[int, int], None]:
            def told(done: int, expected: int) -> None:
                if self._saves.is_saved():
                    raise _SavedAgain
                show(done, expected)

            return told

        shown = heed(progress.show), heed(progress.show_solving)
        return replace(Budget.of(asked), progress=shown[0], progress_of_solving=shown[1], recall=self.recall)

    def _work(self, asked: Request, questions: Questions) -> None:
        command, budget, (study, variant) = self._watched.command, self._budget(asked), questions[None]
        news = {file: News(was, questions[file]) for file, was in self._questions.items() if file in questions}
        lines: list[str] = []
        games, is_study = budget.games or study.default_games, isinstance(command, StudyCommand)
        self._title, started = asked[TITLE], time.monotonic()
        if news and (lines := self._told(news, _fewer(budget, games // _FIRST_NEWS))):
            self._news = lines
            self._show("Playing… The figures further down are still those of the last save.")
        if is_study and (not news or time.monotonic() - started > _QUICK_SECONDS):
            self.recall.takes_any = True
            try:
                with quietly():
                    self._result = study.run(variant, _fewer(budget, games // _FIRST_LOOK))
            finally:
                self.recall.takes_any = False
            self._show("A first look. Sharpening…")
        result = budget.spend(lambda each: study.run(variant, each)) if is_study else command.run(asked, budget)
        if result.partial:
            raise KeyboardInterrupt
        if news and lines:
            self._news = lines = budget.spend(lambda each: self._told(news, each))
            self._history.extendleft((time.strftime("%H:%M"), line) for line in reversed(lines))
        self._questions, self._result = questions, result
        self._show()
        self.recall.forget_the_unused()
        self._print(asked, lines)

    def _told(self, news: dict[Path | None, News], budget: Budget) -> list[str]:
        with quietly():
            return [f"{file.name}: {line}" if file else line for file in news for line in news[file].lines(budget)]

    def _complain(self, complaint: str) -> None:
        if self._saves.wait(_TO_FINISH_A_SAVE):
            raise _SavedAgain
        kept = " The last good answer stands below." if self._questions else ""
        self._show(f"This save cannot be read.{kept}", complaint)
        if self._flags[JSON]:
            console.say(json.dumps({"error": complaint}))
        else:
            console.tell(f"Error: {complaint}")

    def _show(self, status: str = "", complaint: str = "") -> None:
        result = self._result
        own = result.page.sections if result.page else [result] * bool(result.answer)
        edits = Table("", [{"Time": when, "Edit": line} for when, line in self._history])
        history = [Result("This evening's edits", table=edits)] if edits.rows else []
        title = self._title or result.title
        lead = result.page.lead if result.page else result.changes
        sections = [replace(each, title="The answer") if each.title == title else each for each in (*own, *history)]
        self._publish(Page("live", title, lead, sections, live=Live(self._news, status, complaint, self._notices)))

    def _print(self, asked: Request, news: list[str]) -> None:
        progress.clear()
        if self._flags[JSON] or asked[JSON]:
            console.say(json.dumps({**documents.document(self._result), "news": news}, allow_nan=False))
        else:
            console.say(
                "\n".join(["", *map(printable, news), *[""] * bool(news), output.shown(self._result, asked[DETAILS])])
            )


def _fewer(budget: Budget, games: int) -> Budget:
    return replace(budget, games=max(1, games), precision=None, exact=False)


def _own(read: dict[Path, bytes | None]) -> dict[Path, bytes | None]:
    """Without the bundled sheets and bots."""
    bundled = [_PACKAGES / package for package in ("islandsim", "bentosim")]
    return {path: data for path, data in read.items() if not any(map(path.is_relative_to, bundled))}
