"""The words, tables and charts of Story mode."""

from collections.abc import Iterator, Sequence

from islandsim.modes.rules import NEVER
from islandsim.studies.sensitivity import present as guesses
from islandsim.studies.story.facts import ENOUGH_VISITS, EVEN, FAIR, OWN_CHOICE, StoryCase, StoryFacts
from islandsim.studies.whole_game import as_json, finished, flat, next_step, percent, verdict_note, verdict_words
from simcore.result import Bars, Chart, Entry, Line, Lines, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import mean_of
from simcore.words import counted, listed

_CHARTED = 12  # of the deadliest islands
_SIDES = {1: "too easy", -1: "too hard"}
_ENDINGS = {
    "missions": "Won by missions",
    "ahead": "Won on the count",
    "behind": "Lost on the count",
    "wiped_out": "Wiped out",
}
_THE_COUNT = "The count, after the last round, sets missions done against characters face down or in prison."
_WHISKERS = "Whiskers show how far luck could move a figure."


def present(facts: StoryFacts) -> Result:
    main, cells = facts.headline, as_json(facts.cases)
    often = "more" if main.crew_win_rate.value > EVEN else "less"
    playtest = playtests.plan(facts.real_games, f"the crew wins {often} often than the Gamemaster")
    plans = [{"plan": _plan(plan.entry_round), **as_json(plan)} for plan in facts.plans or ()]
    tables = [
        Table("island-story", [flat(cell) for cell in cells]),
        Table("island-story-missions", [row for case in facts.cases for row in _missions_rows(case)]),
        *(
            Table(name, [{"players": cell["players"], **each} for cell in cells for each in cell[key]])
            for key, name in (("islands", "island-story-islands"), ("enemy_decks", "island-story-enemies"))
        ),
        *([Table("island-story-new-world", plans)] if plans else []),
    ]
    result = Result(
        "Story mode: can the crew win?",
        answer=[*guesses.no_firm_answer(facts.guessed), _verdict(facts), *_other_size(facts)],
        table=_table(facts),
        doubts=_made_up_members(facts),
        next_step=next_step(facts, [facts.balance[main.players]], main.games),
        details=[*_details(facts), *filter(None, [playtests.sentence(playtest)])],
        summaries=[_plans_table(facts)] if plans else [],
        tables=tables,
        charts=list(_charts(facts)),
        keys={
            "players": main.players,
            "games": main.games,
            "crew_win_rate": main.crew_win_rate,
            "playtest": playtest,
            "cells": cells,
            **({} if facts.plans is None else {"new_world": plans}),
        },
    )
    return finished(result, facts)


def fault(facts: StoryFacts) -> tuple[str, str] | None:
    """A report's headline and its key figure, if the game is clearly too easy or too hard."""
    main = facts.headline
    if not (side := facts.balance[main.players].side):
        return None
    wins = percent(main.crew_win_rate)
    return f"Story mode is {_SIDES[side]}: with {main.players} players, the crew wins {wins} of its games.", wins


def _verdict(facts: StoryFacts) -> str:
    main = facts.headline
    found = facts.balance[main.players]
    wins = f"with {main.players} players, the crew wins {percent(main.crew_win_rate, found)} of its games"
    if not (found.side or found.within):
        return f"These games cannot tell whether the game is fair: {wins}."
    if facts.guessed.is_too_much:
        return f"With those guesses, the game is {_SIDES.get(found.side, 'fair')}: {wins}."
    advice = {1: "Make Story mode harder", -1: "Make Story mode easier", 0: "Story mode is fair"}
    return f"{advice[found.side]}: {wins}."


def _other_size(facts: StoryFacts) -> Iterator[str]:
    main = facts.balance[facts.headline.players]
    if facts.other_size and (main.side or main.within):
        counts, wins = facts.other_size
        who = f"{max(counts)} players or fewer" if facts.headline.large_crew else f"{min(counts)} players or more"
        yield f"With {who}, the crew wins {percent(wins)}."


def _made_up_members(facts: StoryFacts) -> list[str]:
    """Of the crew that sets out, or else of the one in the New World."""
    for crew, whose in zip(facts.variant.box.story_crews, ("crew's", "New World crew's"), strict=True):
        if crew.copies:
            copies = "a copy" if crew.copies == 1 else "copies"
            return [f"We made up {crew.copies} of the {whose} {crew.size} members, as {copies} of {crew.members[-1]}."]
    return []


def _table(facts: StoryFacts) -> Table:
    rows: list[dict[str, Entry]] = [
        {
            "Players": case.players,
            "Crew wins": percent(case.crew_win_rate, found),
            "Verdict": verdict_words(found, _SIDES, facts),
            **{words: percent(case.ended_by[ending]) for ending, words in _ENDINGS.items()},
        }
        for case, found in zip(facts.cases, facts.balance.values(), strict=True)
    ]
    fair = f"Players include the Gamemasters. We call {FAIR[0]:.0%} to {FAIR[1]:.0%} fair."
    return Table("", rows, f"{fair} {_THE_COUNT} {verdict_note(facts.balance.values(), facts)}".strip())


def _details(facts: StoryFacts) -> Iterator[str]:
    main = facts.headline
    yield "The number of players only decides whether the crew is small or large. Any other gap between them is luck."
    yield f"With {main.players} players, an average game lasts {main.rounds.brief()} rounds."
    yield f"It ends with {main.face_down.brief()} characters face down and {main.in_prison.brief()} in prison."
    if facts.deadliest:
        worst, *level = facts.deadliest
        rivals = f" Too close to call beside it: {listed(level, most=4)}." if level else ""
        yield f"The deadliest island is {worst}: a visit costs {facts.dangers[worst].brief()} characters.{rivals}"
    if facts.plans is not None and not facts.plans:
        yield "The crew has no choice of when to enter the New World."


def _plan(entry: int) -> str:
    return {OWN_CHOICE: "its own choice", NEVER: "never"}.get(entry, f"round {entry}")


def _plans_table(facts: StoryFacts) -> Table:
    words = {1: "better", -1: "worse", 0: "too close to call"}
    rows = [
        {
            "Enters": _plan(plan.entry_round).capitalize(),
            "Gets there": percent(plan.entered_new_world),
            "Crew wins": percent(plan.crew_win_rate),
            "Beside its own choice": words[facts.plan_sides[plan.entry_round]] if place else "",
        }
        for place, plan in enumerate(facts.plans or ())
    ]
    note = "A crew that may not enter yet does so when it can."
    return Table(f"When to enter the New World, with {facts.headline.players} players", rows, note)


def _missions_rows(case: StoryCase) -> list[dict[str, Entry]]:
    by_round = enumerate(case.missions_by_round, start=1)
    return [{"players": case.players, "round": number, "missions": done} for number, done in by_round]


def _charts(facts: StoryFacts) -> Iterator[Chart]:
    main = facts.headline
    basis = f"Story mode, {facts.who_plays}; {facts.extent}."
    of_main = f"Story mode with {main.players} players, {facts.who_plays}; {counted(main.games, 'game')}. {_WHISKERS}"
    yield Bars(
        name="island-story-chance",
        title="The crew's chance to win",
        caption=f"Players include the Gamemasters. Crews of one size play by the same rules. {basis} {_WHISKERS}",
        x_title="Games won",
        labels=[f"{case.players} players ({'large' if case.large_crew else 'small'} crew)" for case in facts.cases],
        values=[case.crew_win_rate for case in facts.cases],
        reference=(EVEN, "even chance"),
    )
    yield Bars(
        name="island-story-endings",
        title="How games are won and lost",
        caption=f"{_THE_COUNT} {of_main}",
        x_title="Games",
        labels=list(_ENDINGS.values()),
        values=[main.ended_by[ending] for ending in _ENDINGS],
    )
    needed = counted(int(facts.variant.settings["story.missions_to_win"]), "mission")
    yield Lines(
        name="island-story-missions",
        title="Missions completed, round by round",
        caption=f"{needed} would win at once. {basis}",
        x_title="By the end of round",
        y_title="Missions, on average",
        lines=[_missions_line(cases) for cases in facts.by_crew_size],
    )
    if dangers := dict([*facts.dangers.items()][:_CHARTED]):
        yield Bars(
            name="island-story-islands",
            title="The deadliest islands",
            caption=f"Of those visited {ENOUGH_VISITS} times or more. Marine ships, tokens and rescues are not "
            f"counted. {of_main}",
            x_title="Characters lost for each visit",
            labels=list(dangers),
            values=list(dangers.values()),
            decimals=2,
        )
    if facts.plans:
        yield Bars(
            name="island-story-new-world",
            title="When to enter the New World",
            caption=f"The crew enters in that round, or as soon after as it may. {of_main}",
            x_title="The crew's chance to win",
            labels=[_plan(plan.entry_round).capitalize() for plan in facts.plans],
            values=[plan.crew_win_rate for plan in facts.plans],
        )


def _missions_line(cases: Sequence[StoryCase]) -> Line:
    means = [mean_of(each) for each in zip(*(case.missions_by_round for case in cases), strict=True)]
    return Line(f"{listed((case.players for case in cases), 'or')} players", range(1, len(means) + 1), means)
