"""A report: plays the chapters that each game offers, and opens with the few findings that matter most."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from simcore.inputs.errors import InputError, notices
from simcore.judging import wording
from simcore.judging.rulings.measure import measure
from simcore.judging.rulings.present import present
from simcore.result import Headline, NextStep, Page, Result, Volume
from simcore.run.budget import Budget
from simcore.stats.playtests import PLAYTEST_NOTE
from simcore.study import Study, V
from simcore.words import as_typed, listed

MOST_HEADLINES, MOST_FROM_A_CHAPTER = 6, 2
RULE = (
    "Faults that hold for all sensible play come first, the easiest to notice at the top. None is within the margin "
    "of luck, which ± gives."
)

K = TypeVar("K")


@dataclass(frozen=True)
class KeyFinding:
    """A finding that is beyond doubt and might become a headline, in its game's words."""

    sentence: str
    holds: str
    assumes: str
    study: str = ""  # TO GO: give `step` instead
    names: Sequence[str] = ()  # of the fighters that it is about: each leads only once
    games: int | None = None  # real ones, to notice it
    playtest: str = ""
    is_firm: bool = True  # it holds for every bot that can judge, or under every stand-in
    is_fault: bool = True  # or else it is good news
    figure: str = ""  # the key one, as the sentence, its chapter and the output of `step` all write it
    step: NextStep | None = None  # the command that plays its very games

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """A sort key: faults first, then firm findings, then those that the fewest real games would show."""
        return not self.is_fault, not self.is_firm, self.games or math.inf

    def chiefly_of(self, name: str) -> Self:
        """The same, saying that `holds` was checked only for this name."""
        return replace(self, holds=f"For {name}, {self.holds[0].lower()}{self.holds[1:]}")


def foremost(by_game: Mapping[K, Sequence[Sequence[KeyFinding]]]) -> list[tuple[K, KeyFinding]]:
    """The findings that become headlines, from each game's findings by chapter. Every game gets at least one."""
    ranked = sorted(
        (
            (game, finding)
            for game, chapters in by_game.items()
            for leads in chapters
            for finding in sorted(leads, key=lambda finding: finding.rank)[:MOST_FROM_A_CHAPTER]
        ),
        key=lambda each: each[1].rank,
    )
    subjects = [(game, *finding.names) for game, finding in ranked]  # a fighter's worst fault speaks for their others
    ranked = [each for place, each in enumerate(ranked) if not each[1].names or subjects[place] not in subjects[:place]]
    games = [game for game, _ in ranked]
    places = sorted(range(len(ranked)), key=lambda place: games.index(games[place]) < place)
    return [ranked[place] for place in sorted(places[:MOST_HEADLINES])]


@dataclass(frozen=True)
class Draft:
    """A chapter, once its games are played."""

    result: Result  # whole, for the files and the JSON
    leads: Sequence[KeyFinding] = ()
    charts: Sequence[str] | None = None  # the names of those that the page shows; by default, all
    title: str = ""  # of its section; by default, the result's
    foremost: int = 3  # so many of its findings open its section; the rest are folded away
    caution: str = ""  # what must be read beside those
    too_close: bool = False  # it left some verdict open, so it does not clear its game
    interrupted: bool = False  # by Ctrl-C, though the result is whole


@dataclass(frozen=True)
class Chapter:
    """One study of a report, not yet played. `write` plays it."""

    name: str  # its JSON key is the game's name and this
    write: Callable[[Budget], Draft]
    place: int  # among the chapters of all games
    stem: str  # the name of each of its files begins with this
    games: int  # for each case
    quick_games: int
    cost: float  # its rough share of the time, for the progress bar
    share: float = 1  # of the games that the user asks for: less, where the cases are many times as numerous
    called: str = ""  # in a sentence, if its name is no plural
    is_extra: bool = False  # its game can be cleared without it

    def budget(self, asked: Budget, quick: bool) -> Budget:
        """The chapter's share of the budget that was asked for, or else its usual or its quick number of games."""
        games = asked.games or (asked.precision and math.ceil(asked.precision**-2))  # as for a rate near a half
        if games and self.share != 1:
            return replace(asked, games=math.ceil(games * self.share), precision=None)
        return asked.or_games(self.quick_games if quick else self.games)


@dataclass(frozen=True)
class Book:
    """All that a report says of one game."""

    game: str  # as on the command line
    title: str
    chapters: Sequence[Chapter]
    main_study: str  # to run next, if no fault is found
    assumes: str  # what even that rests on
    changes: str = ""  # how it differs from the rulebook's game
    caution: str = ""  # what a reader must know before any finding


def rulings_draft(
    title: str, study: Study[V], variant: V, budget: Budget, assumes: str, untried: str = "", **options: object
) -> Draft:
    """Plays the chapter on unclear rules.

    `untried` says what a finding was not checked under, if anything. With the `options`, `rulings` plays these games.
    """
    audit = measure(study, variant, budget)
    if not (reading := audit.foremost):
        return Draft(present(audit, title))
    diff = reading.decisive
    finding = KeyFinding(
        f"Rewrite an unclear rule of {title}: if {reading.words}, {wording.moves(diff)}.",
        wording.joined(wording.for_which_bots(diff, reading.screening), untried)
        or "Only one way of playing was tried.",
        assumes,
        games=diff.real_games,
        playtest=wording.to_notice(diff, study.game_word),
        is_firm=reading.is_firm and not untried,
        figure=wording.before_and_after(diff)[1],
        step=NextStep("rulings", {"games": audit.budget.games, **options}),
    )
    return Draft(present(audit, title), [finding])


CommandWords = Callable[[str, str], Sequence[str]]  # the words that run a game's study on the report's inputs
Announce = Callable[[str, float, float], None]  # told a chapter as it begins, and its stretch of the whole, from 0 to 1

_BASIS = "What many simulated games, with the computer in every seat, say of the balance."


@dataclass(frozen=True)
class Report:
    books: Sequence[Book]
    title: str | None = None
    quick: bool = False

    def write(self, budget: Budget, command_words: CommandWords, announce: Announce) -> Volume:
        """Plays every chapter, and gives the report. Neither Ctrl-C nor a refused study costs the finished ones."""
        chapters = sorted(((book, each) for book in self.books for each in book.chapters), key=lambda c: c[1].place)
        drafts: dict[str, Draft] = {}
        left_out: dict[str, str] = {}
        done, total, partial = 0.0, sum(chapter.cost for _, chapter in chapters), False
        try:
            for book, chapter in chapters:
                announce(f"{book.title}, {chapter.name}", done / total, (done := done + chapter.cost) / total)
                try:
                    draft = chapter.write(chapter.budget(budget, self.quick))
                except InputError as error:
                    left_out[_key(book, chapter)] = f"{_called(book, chapter)} are left out. {error}"
                    continue
                drafts[_key(book, chapter)] = self._filed(draft, chapter.stem)
                if partial := draft.result.partial or draft.interrupted:
                    break
        except KeyboardInterrupt:
            if not drafts:
                raise
            partial = True
        if not drafts:
            raise InputError("\n".join(left_out.values()))
        for reason in left_out.values():
            notices.warning(reason)
        headlines = self._headlines(drafts, command_words)
        opening = " ".join(self._opening(drafts, left_out, partial))
        note = f"{RULE} {PLAYTEST_NOTE}" if any(each.playtest for _, each in headlines) else RULE
        page = Page("report", self._title, opening, _sections(drafts.values()), [each for _, each in headlines], note)
        keys = {"headlines": [record for record, _ in headlines], "left_out": left_out}
        cover = Result(self._title, page=page, keys=keys, seed=budget.seed, partial=partial)
        return Volume(cover, {key: draft.result for key, draft in drafts.items()})

    @property
    def _title(self) -> str:
        return self.title or f"Balance report: {listed(book.title for book in self.books)}"

    def _filed(self, draft: Draft, stem: str) -> Draft:
        """With the name of each file beginning with `stem`. A quick report draws only the charts of its page."""

        def named(name: str) -> str:
            return name if name.startswith(stem) else f"{stem}-{name}"

        result = draft.result
        shown = [named(chart.name) for chart in result.charts if draft.charts is None or chart.name in draft.charts]
        charts = [replace(chart, name=named(chart.name)) for chart in result.charts]
        tables = [replace(table, name=named(table.name)) for table in result.tables]
        drawn = [chart for chart in charts if chart.name in shown or not self.quick]
        return replace(draft, result=replace(result, tables=tables, charts=drawn), charts=shown)

    def _headlines(
        self, drafts: Mapping[str, Draft], command_words: CommandWords
    ) -> list[tuple[Mapping[str, object], Headline]]:
        """Each with its record for the JSON."""
        found: list[tuple[Mapping[str, object], Headline]] = []
        books = {book.game: book for book in self.books}
        for game, finding in foremost({game: _leads(book, drafts) for game, book in books.items()}):
            names = ["--", *finding.names] if any(name.startswith("-") for name in finding.names) else finding.names
            command = as_typed("simulate", *command_words(game, finding.study), *names)
            said = {
                "sentence": finding.sentence,
                "holds": finding.holds,
                "assumes": finding.assumes,
                "playtest": finding.playtest,
            }
            record = {"game": game, "fault": finding.is_fault, "real_games": finding.games, **said, "command": command}
            topic, section = _source(finding, books[game], drafts)
            found.append((record, Headline(**said, command=command, topic=topic, section=section)))
        return found

    def _opening(self, drafts: Mapping[str, Draft], left_out: Mapping[str, str], partial: bool) -> Iterable[str]:
        if partial:
            keys = {_key(book, each): _called(book, each) for book in self.books for each in book.chapters}
            missing = [name for key, name in keys.items() if key not in drafts and key not in left_out]
            yield f"The run was interrupted{f', so it lacks {listed(missing)}' if missing else ''}."
        yield from left_out.values()
        yield "This is a quick look, on few simulated games." if self.quick else _BASIS
        yield from (f"{book.title}: {book.changes}" for book in self.books if book.changes)
        yield from (book.caution for book in self.books if book.caution)


def _key(book: Book, chapter: Chapter) -> str:
    return f"{book.game}_{chapter.name}"


def _called(book: Book, chapter: Chapter) -> str:
    return f"{book.title}'s {chapter.called or chapter.name}"


def _source(finding: KeyFinding, book: Book, drafts: Mapping[str, Draft]) -> tuple[str, int | None]:
    """The name and the number of the section that it comes from. One that clears a whole game has none."""
    for chapter in book.chapters:
        if (key := _key(book, chapter)) in drafts and finding in drafts[key].leads:
            return f"{book.title}, {chapter.name}", [*drafts].index(key) + 1
    return book.title, None


def _leads(book: Book, drafts: Mapping[str, Draft]) -> list[Sequence[KeyFinding]]:
    """By chapter. A game is cleared only if all but its extra chapters were written to the end."""
    written = [drafts[key] for chapter in book.chapters if (key := _key(book, chapter)) in drafts]
    leads = [draft.leads for draft in written]
    needed = [chapter for chapter in book.chapters if not chapter.is_extra]
    is_whole = all(_key(book, chapter) in drafts for chapter in needed) and not any(
        draft.result.partial for draft in written
    )
    if not is_whole or any(finding.is_fault for each in leads for finding in each):
        return leads
    holds = (
        f"This goes by its {listed(chapter.name for chapter in needed)}. "
        "A fault that is smaller than their margins would not show."
    )
    doubt = ", but some verdicts are still open" if any(draft.too_close for draft in written) else ""
    sentence = f"Nothing in {book.title} is clearly out of balance{doubt}."
    return [[KeyFinding(sentence, holds, book.assumes, book.main_study, is_fault=False)], *leads]


def _sections(drafts: Iterable[Draft]) -> list[Result]:
    """Each assumption is spelt out once. A later section keeps the first of its own, which sums up the rest."""
    sections: list[Result] = []
    for draft in drafts:
        result, told = draft.result, {sentence for section in sections for sentence in section.assumed}
        sections.append(
            replace(
                result,
                title=draft.title or result.title,
                answer=[*result.findings[: draft.foremost], *filter(None, [draft.caution])],
                details=result.findings[draft.foremost :],
                charts=[chart for chart in result.charts if chart.name in (draft.charts or ())],
                assumed=[each for place, each in enumerate(result.assumed) if not place or each not in told],
            )
        )
    return sections
