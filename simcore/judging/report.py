"""A report: plays the chapters that each game offers, and opens with the few findings that matter most."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from simcore.inputs.errors import InputError, notices
from simcore.judging import wording
from simcore.judging.rulings.measure import measure
from simcore.judging.rulings.present import present
from simcore.result import Headline, JointResult, NextStep, Page, Result, Table
from simcore.run.budget import Budget
from simcore.stats.playtests import PLAYTEST_NOTE
from simcore.study import Study, V
from simcore.words import listed

MOST_HEADLINES, MOST_FROM_A_CHAPTER = 6, 2
RULE = (
    "Faults that hold however people play come first, with the easiest to notice at the top. "
    "None can be put down to luck."
)

K = TypeVar("K")


@dataclass(frozen=True)
class KeyFinding:
    """A finding that is beyond doubt and might become a headline, in its game's words."""

    sentence: str
    holds: str
    assumes: str
    step: NextStep  # the command that plays its very games
    names: Sequence[str] = ()  # of the fighters that it is about: each leads only once
    games: int | None = None  # real ones, to notice it
    playtest: str = ""
    is_firm: bool = True  # it holds for every bot that can judge, or under every guess
    is_fault: bool = True  # or else it is good news
    figure: str = ""  # the key one, as the sentence, its chapter and the output of `step` all write it

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """A sort key: faults first, then firm findings, then those that the fewest real games would show."""
        return not self.is_fault, not self.is_firm, self.games or math.inf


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
    charts: Sequence[str] | None = None  # the names of those on the page, with the main one first; by default, all
    title: str = ""  # of its section; by default, the result's
    caution: str = ""  # a further doubt, which only the report raises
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
    opens: bool = False  # its main chart stands beside the headlines

    def budget(self, asked: Budget, quick: bool) -> Budget:
        """The chapter's share of the budget that was asked for, or else its usual or its quick number of games."""
        games = asked.games or (asked.precision and math.ceil(asked.precision**-2))  # as for a rate near a half
        if games and self.share != 1:
            return replace(asked, games=math.ceil(games * self.share), precision=None)
        return asked.or_games(self.quick_games if quick else self.games)


@dataclass(frozen=True)
class Outline:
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


CommandFor = Callable[[str, NextStep], str]  # the command that takes a game's step on the report's own inputs
Announce = Callable[[str, float, float], None]  # told a chapter as it begins, and its stretch of the whole, from 0 to 1

_BASIS = "From simulated games, with the computer in every seat."
_QUICK_BASIS = "A quick look, from few simulated games."


@dataclass(frozen=True)
class Report:
    outlines: Sequence[Outline]
    title: str | None = None
    quick: bool = False

    def write(self, budget: Budget, command_for: CommandFor, announce: Announce) -> JointResult:
        """Plays every chapter, and gives the report. Neither Ctrl-C nor a refused study costs the finished ones."""
        chapters = sorted(
            ((outline, each) for outline in self.outlines for each in outline.chapters), key=lambda c: c[1].place
        )
        drafts: dict[str, Draft] = {}
        left_out: dict[str, str] = {}
        done, total, partial = 0.0, sum(chapter.cost for _, chapter in chapters), False
        try:
            for outline, chapter in chapters:
                announce(f"{outline.title}, {chapter.name}", done / total, (done := done + chapter.cost) / total)
                try:
                    draft = chapter.write(chapter.budget(budget, self.quick))
                except InputError as error:
                    left_out[_key(outline, chapter)] = f"{_called(outline, chapter)} are left out. {error}"
                    continue
                drafts[_key(outline, chapter)] = self._filed(draft, chapter.stem)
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
        headlines = self._headlines(drafts, command_for)
        opening = [_key(outline, chapter) for outline, chapter in chapters if chapter.opens]
        linked = {each.section for _, each in headlines}
        sections = {
            key: _section(draft, is_prominent=key in opening or number in linked)
            for number, (key, draft) in enumerate(drafts.items(), start=1)
        }
        page = Page(
            "report",
            self._title,
            " ".join([*self._gaps(drafts, left_out, partial), self._basis, *self._cautions]),
            [*sections.values()],
            [each for _, each in headlines],
            f"{RULE} {PLAYTEST_NOTE}" if any(each.playtest for _, each in headlines) else RULE,
            [chart for key in opening if key in sections for chart in sections[key].charts[:1]],
            is_brief=True,
        )
        keys = {"headlines": [record for record, _ in headlines], "left_out": left_out}
        cover = Result(
            self._title,
            doubts=self._cautions,
            page=page,
            keys=keys,
            changes=self._basis,
            seed=budget.seed,
            partial=partial,
        )
        return JointResult(cover, {key: draft.result for key, draft in drafts.items()})

    @property
    def _basis(self) -> str:
        changes = (f"{outline.title}: {outline.changes}" for outline in self.outlines if outline.changes)
        return " ".join([_QUICK_BASIS if self.quick else _BASIS, *changes])

    @property
    def _cautions(self) -> list[str]:
        return [outline.caution for outline in self.outlines if outline.caution]

    @property
    def _title(self) -> str:
        return self.title or f"Balance report: {listed(outline.title for outline in self.outlines)}"

    def _filed(self, draft: Draft, stem: str) -> Draft:
        """With the name of each file beginning with `stem`. A quick report draws only the charts of its page."""

        def named(name: str) -> str:
            return name if name.startswith(stem) else f"{stem}-{name}"

        result = draft.result
        shown = [*map(named, [chart.name for chart in result.charts] if draft.charts is None else draft.charts)]
        charts = [replace(chart, name=named(chart.name)) for chart in result.charts]
        tables = [replace(table, name=named(table.name)) for table in result.tables]
        drawn = [chart for chart in charts if chart.name in shown or not self.quick]
        return replace(draft, result=replace(result, tables=tables, charts=drawn), charts=shown)

    def _headlines(
        self, drafts: Mapping[str, Draft], command_for: CommandFor
    ) -> list[tuple[Mapping[str, object], Headline]]:
        """Each with its record for the JSON."""
        found: list[tuple[Mapping[str, object], Headline]] = []
        outlines = {outline.game: outline for outline in self.outlines}
        for game, finding in foremost({game: _leads(outline, drafts) for game, outline in outlines.items()}):
            outline = outlines[game]
            chapter = _source(finding, outline, drafts)
            command = command_for(game, finding.step)
            said = {
                "sentence": finding.sentence,
                "holds": finding.holds,
                "assumes": finding.assumes,
                "playtest": finding.playtest,
            }
            record = {"game": game, "fault": finding.is_fault, "real_games": finding.games, **said, "command": command}
            topic = f"{outline.title}, {chapter.name}" if chapter else outline.title
            section = [*drafts].index(_key(outline, chapter)) + 1 if chapter else None
            headline = Headline(
                **said, command=command, topic=topic, section=section, figure=finding.figure, is_firm=finding.is_firm
            )
            found.append((record, headline))
        return found

    def _gaps(self, drafts: Mapping[str, Draft], left_out: Mapping[str, str], partial: bool) -> Iterable[str]:
        if partial:
            keys = {
                _key(outline, each): _called(outline, each) for outline in self.outlines for each in outline.chapters
            }
            missing = [name for key, name in keys.items() if key not in drafts and key not in left_out]
            yield f"The run was interrupted{f', so it lacks {listed(missing)}' if missing else ''}."
        yield from left_out.values()


def _key(outline: Outline, chapter: Chapter) -> str:
    return f"{outline.game}_{chapter.name}"


def _called(outline: Outline, chapter: Chapter) -> str:
    return f"{outline.title}'s {chapter.called or chapter.name}"


def _source(finding: KeyFinding, outline: Outline, drafts: Mapping[str, Draft]) -> Chapter | None:
    """The chapter that it comes from. One that clears a whole game has none."""
    written = (chapter for chapter in outline.chapters if _key(outline, chapter) in drafts)
    return next((chapter for chapter in written if finding in drafts[_key(outline, chapter)].leads), None)


def _leads(outline: Outline, drafts: Mapping[str, Draft]) -> list[Sequence[KeyFinding]]:
    """By chapter. A game is cleared only if all but its extra chapters were written to the end."""
    written = [drafts[key] for chapter in outline.chapters if (key := _key(outline, chapter)) in drafts]
    leads = [draft.leads for draft in written]
    needed = [chapter for chapter in outline.chapters if not chapter.is_extra]
    is_whole = all(_key(outline, chapter) in drafts for chapter in needed) and not any(
        draft.result.partial for draft in written
    )
    if not is_whole or any(finding.is_fault for each in leads for finding in each):
        return leads
    holds = (
        f"This goes by its {listed(chapter.name for chapter in needed)}. "
        "A fault that is smaller than their margins would not show."
    )
    doubt = ", but some verdicts are still open" if any(draft.too_close for draft in written) else ""
    sentence = f"Nothing in {outline.title} is clearly out of balance{doubt}."
    return [[KeyFinding(sentence, holds, outline.assumes, is_fault=False, step=NextStep(outline.main_study))], *leads]


def _section(draft: Draft, is_prominent: bool) -> Result:
    """To keep the page short, a chapter with no headline or opening picture folds its table and its lesser doubts."""
    result, charts = draft.result, {chart.name: chart for chart in draft.result.charts}
    if not is_prominent:
        result = replace(result, doubts=result.doubts[:1], details=[*result.doubts[1:], *result.details])
        if isinstance(result.table, Table):
            result = replace(result, table=None, summaries=[result.table, *result.summaries])
    return replace(
        result,
        title=draft.title or result.title,
        doubts=[*result.doubts, *filter(None, [draft.caution])],
        charts=[charts[name] for name in draft.charts or () if name in charts],
    )
