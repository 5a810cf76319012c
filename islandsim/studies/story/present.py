"""The findings, tables and charts of Story mode."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from islandsim.modes.rules import NEVER
from islandsim.studies.ranking import level_with, ranked
from islandsim.studies.whole_game import Case, flat
from simcore.inputs.settings import Settings
from simcore.result import Bars, Chart, Line, Lines, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, mean_of, verdict
from simcore.words import counted, listed

EVEN = 0.5
OWN_CHOICE = 0  # of `story.entry_round`
_ENOUGH_VISITS = 30  # to rank an island
_NAMED, _CHARTED = 3, 12  # of the deadliest islands
_ENDINGS = {
    "missions": "Won by missions",
    "ahead": "Won on the count",
    "behind": "Lost on the count",
    "wiped_out": "Lost with nobody standing",
}


@dataclass(frozen=True)
class StoryAnswer:
    cases: Sequence[Case]
    headline: Case
    settings: Settings
    who_plays: str
    extent: str

    def result(self) -> Result:
        main, playtest = self.headline, self._playtest()
        return Result(
            f"Story mode: {self.who_plays}",
            answer=[
                f"With {main['players']} players, the crew wins {main['crew_win_rate']} of its games. "
                f"{playtests.sentence(playtest)}".strip(),
                self._by_size(),
                self._how_won(),
                self._how_lost(),
                self._missions(),
                self._deadliest(),
            ],
            summaries=[self._summary()],
            tables=list(self._tables()),
            charts=list(self._charts()),
            keys={
                **{key: main[key] for key in ("players", "games", "crew_win_rate")},
                "playtest": playtest,
                "cells": self.cases,
            },
        )

    def _playtest(self) -> playtests.Plan:
        chance = self.headline["crew_win_rate"]
        if not (side := verdict(chance, EVEN, among=1).side):
            return None
        finding = f"it wins {'more' if side > 0 else 'less'} often than the Gamemaster"
        return playtests.plan(playtests.games_to_notice_rate(chance.value, EVEN), finding)

    @property
    def _sizes(self) -> list[list[Case]]:
        """The cases that play by the same rules: those of a small crew, and then those of a large one."""
        sizes = ([case for case in self.cases if case["large_crew"] == is_large] for is_large in (False, True))
        return [cases for cases in sizes if cases]

    def _by_size(self) -> str:
        rule = "The players include the Gamemasters. Their number only decides whether the crew is small or large"
        if len(self._sizes) == 1:
            size = "large" if self.headline["large_crew"] else "small"
            luck = ", so any gap between these counts is luck" if len(self.cases) > 1 else ""
            return f"{rule}: with {_counts(self.cases)} it plays as a {size} one{luck}."
        small, large = self._sizes
        chances = [mean_of([case["crew_win_rate"] for case in cases]) for cases in self._sizes]
        return (
            f"{rule}: a small one ({_counts(small)}) wins {chances[0]}, and a large one ({_counts(large)}), "
            f"which fights once more on each island, {chances[1]}."
        )

    def _how_won(self) -> str:
        main, needed = self.headline, counted(int(self.settings["story.missions_to_win"]), "mission")
        on_count = main["wins_on_the_count"]
        port = (
            f"An average game lasts {main['rounds'].brief()} rounds, of which the crew spends "
            f"{main['rescues'].brief()} on rescues and {main['repairs'].brief()} on repairs."
        )
        if not main["crew_win_rate"].value:
            return f"The crew won none of these games. {port}"
        count = (
            f"the count after round {self.settings['story.rounds']}, "
            "with more missions than characters face down or in prison"
        )
        side = verdict(on_count, EVEN, among=1).side
        if side > 0:
            return f"Most of its wins ({on_count}) come not from completing {needed} but from {count}. {port}"
        if side < 0:
            return f"Most of its wins ({on_count.complement()}) come from completing {needed}. {port}"
        return f"Of its wins, {on_count} come from {count}, and the rest from completing {needed}. {port}"

    def _how_lost(self) -> str:
        main = self.headline
        return (
            f"It loses {main['ended_by']['behind']} of games on the final count, and {main['ended_by']['wiped_out']} "
            f"with nobody left standing. On average a game ends with {main['face_down'].brief()} characters face down "
            f"and {main['in_prison'].brief()} in prison."
        )

    def _missions(self) -> str:
        by_round = self.headline["missions_by_round"]
        half = (len(by_round) + 1) // 2
        midway = f"{by_round[half - 1]:.2} missions by round {half}, and " if by_round[1:] else ""
        return f"It completes {midway}{by_round[-1]:.2}{'' if midway else ' missions'} in the whole game."

    @property
    def _dangers(self) -> dict[str, Estimate]:
        """Characters lost for each visit, the most first."""
        lost = {
            _island(each): each["lost_per_visit"]
            for each in self.headline["islands"]
            if each["visits"] >= _ENOUGH_VISITS
        }
        return {island: lost[island] for island in ranked(lost)}

    def _deadliest(self) -> str:
        decks = sorted(self.headline["enemy_decks"], key=lambda each: -each["lost"].value)
        costs = listed(f"{each['lost']:.2} to {each['deck']}" for each in decks if each["lost"].value)
        apart = f" Marine ships, tokens and events cost further characters in each game: {costs}." if costs else ""
        if not (dangers := self._dangers):
            return f"No island was visited {_ENOUGH_VISITS} times, so none is ranked.{apart}"
        worst = next(iter(dangers))
        level = len(level_with(worst, dangers))
        if level == len(dangers):
            return f"No island is clearly deadlier than another.{apart}"
        figures = listed(f"{island} ({dangers[island]:.2})" for island in [*dangers][:_NAMED])
        lead = f"The first cannot be told from the next {level - 1 if level > 2 else 'one'}"
        if level == 1:
            lead = "The first is clearly the deadliest"
        return f"The islands that cost most characters for each visit are {figures}. {lead}.{apart}"

    def _summary(self) -> Table:
        rows = [
            {
                "Players": case["players"],
                "Crew wins": case["crew_win_rate"],
                **{words: case["ended_by"][ending] for ending, words in _ENDINGS.items()},
            }
            for case in self.cases
        ]
        return Table("How games end", rows)

    def _tables(self) -> Iterator[Table]:
        yield Table("island-story", [flat(case) for case in self.cases])
        missions = [
            {"players": case["players"], "round": number, "missions": done}
            for case in self.cases
            for number, done in enumerate(case["missions_by_round"], start=1)
        ]
        yield Table("island-story-missions", missions)
        for key, name in (("islands", "islands"), ("enemy_decks", "enemies")):
            rows = [{"players": case["players"], **each} for case in self.cases for each in case[key]]
            yield Table(f"island-story-{name}", rows)

    def _charts(self) -> Iterator[Chart]:
        main = self.headline
        basis = f"Story mode, {self.who_plays}; {self.extent}. Intervals are 95%."
        of_main = f"Story mode with {main['players']} players, {self.who_plays}; {counted(main['games'], 'game')}."
        yield Bars(
            name="island-story-chance",
            title="The crew's chance to win",
            caption=f"The players include the Gamemasters. Crews of one size play by the same rules. {basis}",
            x_title="Share of the games",
            labels=[f"{case['players']} players ({_size(case)} crew)" for case in self.cases],
            values=[case["crew_win_rate"] for case in self.cases],
            reference=(EVEN, "even chance"),
        )
        yield Bars(
            name="island-story-endings",
            title="How games are won and lost",
            caption="The count, after the last round, sets missions against characters face down or in prison. "
            f"{of_main} Whiskers are 95% intervals.",
            x_title="Share of the games",
            labels=list(_ENDINGS.values()),
            values=[main["ended_by"][ending] for ending in _ENDINGS],
        )
        yield Lines(
            name="island-story-missions",
            title="Missions completed, round by round",
            caption=f"{counted(int(self.settings['story.missions_to_win']), 'mission')} would win at once. {basis}",
            x_title="By the end of round",
            y_title="Missions, on average",
            lines=[_missions_line(cases) for cases in self._sizes],
        )
        if dangers := dict([*self._dangers.items()][:_CHARTED]):
            yield Bars(
                name="island-story-islands",
                title="The deadliest islands",
                caption=f"Of those visited {_ENOUGH_VISITS} times or more. Marine ships, tokens and rescues are not "
                f"counted. {of_main} Whiskers are 95% intervals.",
                x_title="Characters lost for each visit",
                labels=list(dangers),
                values=list(dangers.values()),
                decimals=2,
            )


def _counts(cases: Sequence[Case]) -> str:
    return f"{listed((case['players'] for case in cases), 'or')} players"


def _island(island: Case) -> str:
    name: str = island["island"]
    return name if island["square"] in name else f"{name} at {island['square']}"


def _size(case: Case) -> str:
    return "large" if case["large_crew"] else "small"


def _missions_line(cases: Sequence[Case]) -> Line:
    means = [mean_of(each) for each in zip(*(case["missions_by_round"] for case in cases), strict=True)]
    return Line(_counts(cases), range(1, len(means) + 1), means)


def with_entry_plans(result: Result, plans: Sequence[Case], who_plays: str) -> Result:
    """The result, with when the crew should enter the New World. The first plan is the crew's own choice."""
    plans = [{"plan": _plan(plan["entry_round"]), **plan} for plan in plans]
    return replace(
        result,
        answer=[*result.findings, f"{_best_fixed(plans[1:])} {_against_own_choice(plans)}"],
        summaries=[*result.summaries, _summary(plans)],
        tables=[*result.tables, Table("island-story-new-world", plans)],
        charts=[*result.charts, _chart(plans, who_plays)],
        keys={**result.keys, "new_world": plans},
    )


def with_no_entry_choice(result: Result, is_compulsory: bool) -> Result:
    why = "it must, as soon as it can" if is_compulsory else "the game ends before it may"
    finding = f"The crew has no choice of when to enter the New World: {why}."
    return replace(result, answer=[*result.findings, finding], keys={**result.keys, "new_world": []})


def _plan(entry: int) -> str:
    return {OWN_CHOICE: "its own choice", NEVER: "never"}.get(entry, f"round {entry}")


def _best_fixed(plans: Sequence[Case]) -> str:
    """The plans share their luck, so to set their own intervals side by side errs on the safe side."""
    chances = {plan["plan"]: plan["crew_win_rate"] for plan in plans}
    best, *level = level_with(ranked(chances)[0], chances)
    if len(level) + 1 == len(chances):
        return "No fixed round for entering the New World is clearly better than another, or than staying out."
    beside = f", though it cannot be told from {listed(level, 'or')}" if level else ""
    if best == _plan(NEVER):
        return f"Of the fixed plans for the New World, staying out wins most ({chances[best]}){beside}."
    return (
        f"Of the fixed plans, entering the New World in {best} wins most ({chances[best]}){beside}; "
        f"staying out wins {chances[_plan(NEVER)]}."
    )


def _against_own_choice(plans: Sequence[Case]) -> str:
    own, *fixed = plans
    sides = {plan["plan"]: verdict(plan["difference"], among=len(fixed)).side for plan in fixed}
    standing = "which no fixed plan clearly beats"
    if better := [plan for plan, side in sides.items() if side > 0]:
        ways = ("staying out" if plan == _plan(NEVER) else f"entering in {plan}" for plan in better)
        standing = f"which on the same luck is clearly less than by always {listed(ways, 'or')}"
    elif all(sides.values()):
        standing = "clearly more than with any fixed plan"
    return f"Choosing as it goes, the crew wins {own['crew_win_rate']}, {standing}."


def _summary(plans: Sequence[Case]) -> Table:
    rows = [
        {
            "Enters": plan["plan"].capitalize(),
            "Crew wins": plan["crew_win_rate"],
            "Gain": None if plan is plans[0] else plan["difference"].scaled(100),
            "Gets there": plan["entered_new_world"],
        }
        for plan in plans
    ]
    note = "The gain is in percentage points, over its own choice. A crew that may not enter yet does so when it can."
    return Table(f"When to enter the New World, with {plans[0]['players']} players", rows, note)


def _chart(plans: Sequence[Case], who_plays: str) -> Bars:
    return Bars(
        name="island-story-new-world",
        title="When to enter the New World",
        caption=f"The crew enters in that round, or as soon after as it may. Story mode with {plans[0]['players']} "
        f"players, {who_plays}; {counted(plans[0]['games'], 'game')} for each plan, on the same luck. "
        "Whiskers are 95% intervals.",
        x_title="The crew's chance to win",
        labels=[plan["plan"].capitalize() for plan in plans],
        values=[plan["crew_win_rate"] for plan in plans],
    )
