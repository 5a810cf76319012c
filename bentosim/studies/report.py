"""Bento Panic's part of a report: its chapters, and the headlines drawn from each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bentosim.bots.player import Player
from bentosim.rules import RULEBOOK_TRACKER
from bentosim.setup.pirates import spoken
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant, tracker_setting
from bentosim.studies.characters.facts import FAIR, SIDES, UNDECIDED
from bentosim.studies.characters.present import HARDLY_USED, percent, with_players
from bentosim.studies.characters.study import Characters
from bentosim.studies.measures import played_by
from bentosim.studies.strategies.facts import ACTIONS, JUDGES, RARE, SKILLED
from bentosim.studies.strategies.study import Strategies
from bentosim.studies.tracker.facts import Band, Grid, Group, MissReason, Targets
from bentosim.studies.tracker.remedy import BAG, Remedy
from bentosim.studies.tracker.study import Tracker
from bentosim.training import Trainer
from simcore.judging.report import Book, Chapter, Draft, KeyFinding, rulings_draft
from simcore.judging.targets import MET
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.stats.estimates import verdict
from simcore.words import listed

TITLE = "Bento Panic"


@dataclass(frozen=True)
class Chapters:
    """The studies that a report runs. An option that is None is left to each study's default."""

    variant: Variant
    trainer: Trainer = field(default_factory=Trainer)
    players: Sequence[int] | None = None
    bots: Sequence[str | Player] | None = (
        None  # that fill a table; the styles that `strategies` tries are always the same
    )
    margin: float | None = None
    targets: Targets = field(default_factory=Targets)
    starts: Sequence[int] | None = None
    bands: Sequence[Band] | None = None

    def book(self) -> Book:
        self._check()
        chapters = [
            Chapter("tracker", self._tracker, 20, "tracker", games=1500, quick_games=120, cost=20),
            Chapter("characters", self._characters, 30, "characters", games=20_000, quick_games=2500, cost=12),
            Chapter("strategies", self._strategies, 40, "strategies", games=2000, quick_games=200, cost=22),
            Chapter("rulings", self._rulings, 90, "bento", games=3000, quick_games=250, cost=12, share=1 / 4),
        ]
        return Book("bento", TITLE, chapters, "characters", self._assumes, self.variant.settings.told_changes())

    def _check(self) -> None:
        """A mistake in an option is refused at once, rather than costing one chapter after another."""
        for players in self.players or ():
            Seating.of(self.variant, players)
        self._cast()

    @property
    def _assumes(self) -> str:
        if self.variant.settings.told_changes() and not self.trainer.retrain:
            return "People play as the bots do, who learnt the rulebook's game and not this one."
        return "People play as the bots do."

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in (*names, "players", "trainer") if (value := getattr(self, name)) is not None}

    def _cast(self) -> Characters:
        return Characters(**self._given("bots", "margin"))

    def _tracker(self, budget: Budget) -> Draft:
        study = Tracker(**self._given("bots", "targets", "starts", "bands"))
        result = study.run(self.variant, budget)
        lengths = [chart.name for chart in result.charts if chart.name.startswith("tracker-length")]
        leads = list(of_tracker(result.grid, result.remedies, self.variant, self._assumes))
        too_close = not all(choice.is_settled for choice in result.grid.board.values())
        return Draft(result, leads, lengths[-1:], too_close=too_close)

    def _characters(self, budget: Budget) -> Draft:
        result = self._cast().run(self.variant, budget)
        too_close = any(row["verdict"] in (UNDECIDED, None) for row in result.keys["verdicts"])
        flagged = {row["character"] for row in result.keys["verdicts"] if row["verdict"] in SIDES}
        leads = list(of_characters(result, self._assumes))
        result = replace(result, summaries=result.summaries[1:])  # the first only repeats the chart
        return Draft(result, leads, ["characters"], foremost=1 + len(flagged), too_close=too_close)

    def _strategies(self, budget: Budget) -> Draft:
        result = Strategies(**self._given()).run(self.variant, budget)
        rules = [chart.name for chart in result.charts if chart.name.startswith("rules")]
        return Draft(result, list(of_strategies(result, self._assumes)), rules[:1], foremost=4)

    def _rulings(self, budget: Budget) -> Draft:
        """The yardsticks sit this one out: each game is played under every reading."""
        study = replace(self._cast(), bots=self.bots or JUDGES[::-1])
        return rulings_draft(TITLE, study, self.variant, budget, self._assumes)


Row = Mapping[str, Any]


def of_characters(result: Result, assumes: str) -> Iterator[KeyFinding]:
    """The worst of the too strong, and the worst of the too weak."""
    verdicts = result.keys["verdicts"]
    if all(row["verdict"] == FAIR for row in verdicts):
        margin, counts = percent(result.settings["margin"]), with_players(result.settings["players"])
        sentence = f"The characters are balanced: each wins within {margin} of a fair share {counts}."
        yield KeyFinding(
            sentence, f"It holds for {played_by(result.keys['judged_by'])}.", assumes, "characters", is_fault=False
        )
    for fault in SIDES:
        if flagged := [row for row in verdicts if row["verdict"] == fault]:
            leads = (_off_balance(result, row, flagged, assumes) for row in flagged)
            yield min(leads, key=lambda lead: lead.rank)


def _off_balance(result: Result, at: Row, flagged: Sequence[Row], assumes: str) -> KeyFinding:
    keys, name, players, side = result.keys, at["character"], at["players"], SIDES[at["verdict"]]
    here = {"character": name, "players": players}
    cells = {row["bot"]: row for row in _where(keys["cells"], **here)}
    margin, among = result.settings["margin"], len(keys["cells"])

    def bears_out(row: Row) -> bool:
        return verdict(row["win_ratio"], 1 - margin, 1 + margin, among=among).side == side

    shows = {bot: bears_out(row) for bot, row in cells.items()}
    bot = [each for each in keys["judged_by"] if shows[each]][-1]  # the best bot is tried last
    rate, fault = cells[bot]["win_rate"], at["verdict"].replace("_", " ")
    others = [*dict.fromkeys(spoken(row["character"]) for row in flagged if row["character"] != name)]
    also = f" At some tables, so {'are' if others[1:] else 'is'} {listed(others, most=4)}." if others else ""
    sentence = (
        f"{spoken(name)} is {fault}, winning {rate} of games among {players} {bot} players, "
        f"where a fair share is {1 / players:.1%}.{also}"
    )
    holds = _for_bots(shows)
    elsewhere = [row["players"] for row in _where(flagged, character=name) if row is not at]
    seconds = _where(keys["second_opinion"], character=name, disagrees=True)
    overturned = {row["players"] for row in seconds if not bears_out(row)}
    if firm := [count for count in elsewhere if count not in overturned]:
        holds += f" The verdict is the same {with_players(firm)}."
    if doubted := [count for count in elsewhere if count in overturned]:
        holds += f" It is in doubt {with_players(doubted)}, where it turns on how the table plays."
    disputes = _where(keys["second_opinion"], **here, disagrees=True)
    for second in disputes:
        its_rate = second["win_ratio"].value / players
        holds = f"It turns on how the table plays: a second training of the bots gives {its_rate:.1%}."
    specials = _where(keys["specials"], **here, bot=bot)
    if any(verdict(row["used"], HARDLY_USED, among=among).side < 0 for row in specials):
        assumes += f" The bots found next to no use for {spoken(name)}'s SPECIAL."
    if bot == SKILLED:
        assumes += " Experts may outplay the bots."
    games = playtests.games_to_notice_rate(rate.value, 1 / players)
    playtest = playtests.told(games, of=f"with {spoken(name)} at a table of {players}")
    is_firm = all(shows[each] for each in keys["judged_by"]) and not disputes
    lead = KeyFinding(sentence, holds, assumes, "characters", games=games, playtest=playtest, is_firm=is_firm)
    return lead.chiefly_of(spoken(name)) if others else lead


def of_tracker(
    grid: Grid, remedies: Mapping[MissReason, Remedy], variant: Variant, assumes: str
) -> Iterator[KeyFinding]:
    """The worst length, and the most empty bags, at the starts in force."""
    limit = grid.targets.max_bag
    against = "against an aim of" if grid.targets.length else "where a typical table takes"
    lengths, bags = [], []
    for players in grid.players:
        start = variant.number(tracker_setting(players))
        groups = [Group(condition, players) for condition in grid.in_force]
        if start not in grid.samples[groups[0]]:
            continue
        whose = "the rulebook's" if start == RULEBOOK_TRACKER[players] else "your"
        there, advice = f"at {whose} tracker start of {start}", _advice(grid, players, start)
        sides = {group: grid.length_side(group, start) for group in groups}
        if off := [group for group in groups if sides[group]]:
            sample, side, aim = grid.samples[off[-1]][start], sides[off[-1]], grid.aim(off[-1])
            sentence = (
                f"Games with {players} players are too {'long' if side > 0 else 'short'}: {there}, "
                f"{off[-1].condition.bot} bots take {sample['rounds']} rounds, {against} {aim.middle:.1f}.{advice}"
            )
            games = playtests.games_to_notice(sample["rounds"], sample.games, aim.middle)
            shows = {group.condition.bot: each == side for group, each in sides.items()}
            lead = _tracker_lead(sentence, shows, f"{assumes} {_aim(grid.targets)}".strip(), games, players)
            lengths.append(((*lead.rank, -abs(sample["rounds"].value / aim.middle - 1)), lead))
        if often := [group for group in groups if grid.runs_out(group, start)]:
            rate = grid.samples[often[-1]][start]["ended_by.bag"]
            sentence = (
                f"The bag runs out too often with {players} players: {there}, it cuts short {rate} of "
                f"{often[-1].condition.bot} bots' games.{_fuller_bag(remedies, players) or advice}"
            )
            shows = {group.condition.bot: group in often for group in groups}
            allowed = f"{assumes} An empty bag may end {percent(limit)} of games at most."
            lead = _tracker_lead(sentence, shows, allowed, playtests.games_to_notice_rate(rate.value, limit), players)
            bags.append(((*lead.rank, -rate.value), lead))
    for found in filter(None, (lengths, bags)):
        yield min(found, key=lambda each: each[0])[1]


def _tracker_lead(
    sentence: str, shows: Mapping[str, bool], assumes: str, games: int | None, players: int
) -> KeyFinding:
    playtest = playtests.told(games, of=f"with {players} players")
    return KeyFinding(sentence, _for_bots(shows), assumes, "tracker", (), games, playtest, all(shows.values()))


def _advice(grid: Grid, players: int, start: int) -> str:
    choice = next(choice for band, choice in grid.board.items() if players in band)
    if choice.rivals or choice.start == start:
        return ""
    if choice.verdict == MET:
        return f" Start it at {choice.start}."
    return f" A start of {choice.start} comes nearest{', of those tried' if grid.starts_were_named else ''}."


def _fuller_bag(remedies: Mapping[MissReason, Remedy], players: int) -> str:
    """A remedy is sought only where no start will do."""
    remedy = remedies.get(MissReason.EMPTY_BAG)
    if not remedy or remedy.verdict != MET or tuple(remedy.changes) != BAG:
        return ""
    starts = sorted({start for group, start in remedy.starts.items() if group.players == players})
    if not starts:
        return ""
    whose = " by who plays" if len(starts) > 1 else ""
    return f" A fuller bag, with a start of {listed(starts, 'or')}{whose}, meets the targets."


def _aim(targets: Targets) -> str:
    if targets.length:
        return " ".join(targets.assumed())
    return "No target was given, so every player count should last as long as the median one."


def of_strategies(result: Result, assumes: str) -> Iterator[KeyFinding]:
    """A style that dominates, and an action that is not worth a hand."""
    keys = result.keys
    for row in keys["dominance"]:
        if row["dominant"]:
            yield _dominant(_where(keys["styles"], players=row["players"], bot=row["dominant"]), assumes)
            break
    if all(row["clear"] and not row["dominant"] for row in keys["dominance"]):
        styles = listed(dict.fromkeys(row["bot"] for row in keys["styles"] if row["bot"] != SKILLED))
        sentence = f"No way of playing dominates {with_players(result.settings['players'])}: each has an answer."
        yield KeyFinding(sentence, f"The styles tried were {styles}.", assumes, "strategies", is_fault=False)
    in_play = [action for action in ACTIONS if action != "special" or result.settings["rules"]["specials"]]
    among = sum(len(rows) for rows in keys.values())
    for action in in_play:
        rare = [
            row for row in _where(keys["actions"], action=action) if verdict(row["share"], RARE, among=among).side < 0
        ]
        if row := next(iter(_where(rare, bot=SKILLED)), None):
            shows = {bot: bool(_where(rare, bot=bot, players=row["players"])) for bot in JUDGES}
            sentence = (
                f"{action.upper()} is hardly used: with {row['players']} players, skilled bots spend {row['share']} "
                "of their hands on it."
            )
            for bar in _where(keys["bars"], players=row["players"], bot=SKILLED, never=action):
                sentence += f" One who may never {action.upper()} loses {bar['loss']:.2} of a fair share of the wins."
            games = playtests.games_to_notice_rate(row["share"].value, 1 / len(in_play))
            playtest = playtests.told(games, of="counting one hand from each")
            yield KeyFinding(
                sentence, _for_bots(shows), assumes, "strategies", (), games, playtest, all(shows.values())
            )


def _dominant(rows: Sequence[Row], assumes: str) -> KeyFinding:
    style, players = rows[0]["bot"], rows[0]["players"]
    least = min((row for row in rows if row["among"] not in (style, SKILLED)), key=lambda row: row["fair_shares"].value)
    sentence = (
        f"One way of playing dominates: with {players} players, a {style} wins more than a fair share against every "
        f"other style, and {least['fair_shares']:.2} times as much even among {least['among']} bots."
    )
    is_firm = all(row["clear"] and row["fair_shares"].value > 1 for row in _where(rows, among=SKILLED))
    holds = "It holds among skilled bots too." if is_firm else "It does not clearly beat a table of skilled bots."
    games = playtests.games_to_notice_rate(least["fair_shares"].value / players, 1 / players)
    return KeyFinding(sentence, holds, assumes, "strategies", (), games, playtests.told(games), is_firm)


def _for_bots(shows: Mapping[str, bool]) -> str:
    agree, others = ([bot for bot in shows if shows[bot] == way] for way in (True, False))
    if others:
        return f"It holds for {played_by(agree)}, but not clearly for {listed(others, 'or')}."
    return f"It holds for every bot tried: {listed(agree)}." if agree[1:] else f"Only {played_by(agree)} were tried."


def _where(rows: Sequence[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]
