"""When should the crew enter the New World? Each plan is played on the same luck."""

from collections.abc import Sequence
from dataclasses import replace

from islandsim.content.variant import Variant
from islandsim.modes.rules import NEVER
from islandsim.studies.ranking import level_with, ranked
from islandsim.studies.whole_game import Case, WholeGame
from simcore.result import Bars, Result, Table
from simcore.run.budget import Budget
from simcore.stats.estimates import verdict
from simcore.stats.samples import Cell
from simcore.words import counted, listed

_OWN_CHOICE = 0
_SETTING = "story.entry_round"


def added_to(result: Result, study: WholeGame, cell: Cell, variant: Variant, budget: Budget) -> Result:
    settings = variant.settings
    rounds = range(int(settings["story.new_world_round"]), int(settings["story.rounds"]) + 1)
    if not rounds or settings["story.new_world"] == "compulsory":
        why = "it must, as soon as it can" if rounds else "the game ends before it may"
        finding = f"The crew has no choice of when to enter the New World: {why}."
        return replace(result, findings=[*result.findings, finding], keys={**result.keys, "new_world": []})
    entries = [_OWN_CHOICE, *rounds, NEVER]
    measurement = study.play([cell], [variant.changed([(_SETTING, each)]) for each in entries], budget)
    plans: list[Case] = [
        {
            "plan": _plan(entry),
            "entry_round": entry,
            "players": cell.labels["players"],
            "games": sample.games,
            "crew_win_rate": sample["crew_win_rate"],
            "difference": sample.difference("crew_win_rate"),
            "entered_new_world": sample["entered_new_world"],
        }
        for entry, (sample,) in zip(entries, measurement.samples, strict=True)
    ]
    return replace(
        result,
        findings=[*result.findings, f"{_best_fixed(plans[1:])} {_against_own_choice(plans)}"],
        summaries=[*result.summaries, _summary(plans)],
        tables=[*result.tables, Table("island-story-new-world", plans)],
        charts=[*result.charts, _chart(plans, study.who_plays)],
        keys={**result.keys, "new_world": plans},
        partial=measurement.partial,
    )


def _plan(entry: int) -> str:
    return {_OWN_CHOICE: "its own choice", NEVER: "never"}.get(entry, f"round {entry}")


def _best_fixed(plans: Sequence[Case]) -> str:
    """The plans share their luck, so to set their own intervals side by side errs on the safe side."""
    chances = {plan["plan"]: plan["crew_win_rate"] for plan in plans}
    best, *level = level_with(ranked(chances)[0], chances)
    if len(level) + 1 == len(chances):
        return "No fixed round for entering the New World is clearly better than another, or than staying out."
    beside = f", though it cannot be told from {listed(level, 'or')}" * bool(level)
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
