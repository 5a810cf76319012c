"""The strategies study's facts as a short answer, pictures, and rows for spreadsheets and JSON."""

import math
from collections.abc import Iterator, Sequence

from bentosim.bots.catalogue import EXPERT, LADDER
from bentosim.bots.player import BARS
from bentosim.studies.measures import percent, usual_count
from bentosim.studies.strategies.facts import (
    ACTIONS,
    JUDGES,
    LESS,
    MORE,
    UNCLEAR,
    Dominance,
    RareAction,
    StrategyFacts,
    StyleFigures,
)
from simcore.result import Bars, Chart, Entry, Heatmap, NextStep, Result, Table
from simcore.stats.estimates import Estimate
from simcore.words import listed

_NOT_PLAYED = Estimate(math.nan, math.nan, math.nan, is_rate=True)
_NEVER = {
    "block": "never BLOCKs",
    "steal": "never STEALs",
    "special": "never uses a SPECIAL",
    "meat": "never eats meat",
}
_HOW_BARRED = "The bots never practised without a move, so they may miss it more than people would."
_AT_AN_EXPERT_TABLE = {MORE: "beats expert play", UNCLEAR: "too close to call", LESS: "loses to expert play"}


def present(facts: StrategyFacts, basis: str, caveats: Sequence[str]) -> Result:
    """`basis` says which games were played. The first of the `caveats` on the bots is the largest."""
    tables, rows = facts.tables, _keys(facts.tables)
    counts = [table.players for table in tables]
    doubts = [*_stalls(facts), *caveats[:1], *_unfound_uses(facts), _HOW_BARRED, *caveats[1:]]
    found = list(_findings(facts))
    return Result(
        title="Bento Panic: does one way of playing beat the rest, and is each move useful?",
        answer=found[:3],
        table=_verdicts_table(facts, tables[counts.index(usual_count(counts))]),
        doubts=doubts[:2],
        next_step=NextStep("characters"),
        details=[*found[3:], *doubts[2:]],
        summaries=[_styles_table(table) for table in tables],
        tables=[Table(name, each) for name, each in rows.items()],
        charts=[chart for table in tables for chart in _charts(facts, table, basis)],
        keys=rows,
    )


def dominates(found: Dominance) -> str:
    """The sentence on a dominant style, which a report's headline repeats."""
    return (
        f"Rein in the {found.style} style: among any other style it wins at least {found.win_rate.brief(0)} of "
        f"{found.players}-player games."
    )


def hardly_used(rare: RareAction) -> str:
    """The sentence on a rare action, which a report's headline repeats."""
    return (
        f"Make {rare.action.upper()} more useful: in {rare.players}-player games, expert bots spend only "
        f"{rare.share.brief()} of their hands on it."
    )


def none_dominates(facts: StrategyFacts) -> str:
    """The good news, which a report's headline repeats."""
    return f"None of the {len(facts.tables[0].rivals)} styles of play beats all the others."


def _findings(facts: StrategyFacts) -> Iterator[str]:
    """What to change comes first."""
    tables = facts.tables
    if facts.dominance:
        yield dominates(facts.dominance)
    yield from map(hardly_used, facts.rare_actions)
    if facts.none_dominates:
        yield none_dominates(facts)
    elif not facts.dominance and len(tables[0].rivals) > 1:
        contenders = dict.fromkeys(style for table in tables for style in table.contenders())
        yield f"Too few games were played to say whether {listed(contenders, 'or')} beats every other style."
    if better := dict.fromkeys(style for table in tables for style in table.beat_expert()):
        yield f"A table of expert bots can be beaten by playing as {listed(better, 'or')}."
    if unpaid := dict.fromkeys(step for table in tables for step in table.unpaid_steps()):
        yield f"Skill does not clearly pay for {listed(f'{high} among {low}' for high, low in unpaid)} bots."
    else:
        yield "Skill pays: each bot beats a table of the next weaker one."


def _stalls(facts: StrategyFacts) -> Iterator[str]:
    if stalling := dict.fromkeys(bot for table in facts.tables for bot in table.stalling_tables()):
        yield f"Some games among {listed(stalling, 'or')} bots were stopped unfinished, and scored as they stood."


def _unfound_uses(facts: StrategyFacts) -> Iterator[str]:
    if actions := [rare.action.upper() for rare in facts.rare_actions]:
        yield f"People may find a use for {listed(actions, 'or')} that the bots did not."


def _verdicts_table(facts: StrategyFacts, figures: StyleFigures) -> Table:
    """For one player count: the bars, and then the styles."""
    rows: list[dict[str, Entry]] = [
        {
            "One player who": _NEVER[rule],
            **{f"among {bot}": figures.barred[bot, rule].brief(0) for bot in JUDGES},
            "Verdict": _rule_in_words(figures, rule),
        }
        for rule in facts.in_play(BARS)
    ]
    rows += [
        {
            "One player who": f"plays as {style}",
            f"among {EXPERT}": figures.win_rate(style, EXPERT).brief(0),
            "Verdict": _AT_AN_EXPERT_TABLE[figures.standing(style, EXPERT)],
        }
        for style in sorted(figures.rivals, key=lambda style: -figures.wins[style, EXPERT].value)
    ]
    return Table(f"Wins with {figures.players} players ({percent(1 / figures.players)} is fair)", rows)


def _rule_in_words(figures: StyleFigures, rule: str) -> str:
    needs = figures.needs(rule)
    if len(needs) == len(JUDGES):
        return "the move is needed"
    return f"only {needs[0]} clearly needs it" if needs else "not clearly needed"


def _styles_table(figures: StyleFigures) -> Table:
    styles = figures.styles if figures.rivals else LADDER
    rows = [
        {"One": lone} | {f"among {among}": figures.win_rate(lone, among).brief(0) for among in styles}
        for lone in styles
    ]
    return Table(
        f"One style among another, with {figures.players} players ({percent(1 / figures.players)} is fair)", rows
    )


def _charts(facts: StrategyFacts, figures: StyleFigures, basis: str) -> Iterator[Chart]:
    basis = f"{figures.players} players; {basis}"
    if figures.rivals:
        yield _wins_chart(figures, figures.styles, "styles", "Does any style of play beat the rest?", basis)
    yield _wins_chart(figures, LADDER, "skill", "How much skill pays", basis)
    yield _actions_chart(figures, basis)
    cases = [(bot, rule) for rule in facts.in_play(BARS) for bot in JUDGES]
    yield Bars(
        name=f"rules-{figures.players}-players",
        title="How often a player wins without a move",
        caption="One such player, at a table of the same bot. The thin lines show how far luck could move each bar. "
        f"{_HOW_BARRED} {basis}",
        x_title="Games won",
        labels=[f"{bot}, {_NEVER[rule]}" for bot, rule in cases],
        values=[figures.barred[case] for case in cases],
        reference=(1 / figures.players, "fair"),
    )


def _wins_chart(figures: StyleFigures, bots: Sequence[str], name: str, title: str, basis: str) -> Chart:
    places = [(row, column) for row in range(len(bots)) for column in range(len(bots))]
    return Heatmap(
        name=f"{name}-{figures.players}-players",
        title=title,
        caption="The wins of one player, who takes each seat in turn, at a table of others. "
        f"Outlined: clearly more than the fair {percent(1 / figures.players)}. {basis}",
        x_title="Everyone else",
        y_title="One player",
        rows=bots,
        columns=bots,
        values=[[figures.win_rate(lone, among) for among in bots] for lone in bots],
        scale_title="Games won",
        centre=1 / figures.players,
        outlined=[(row, column) for row, column in places if figures.standing(bots[row], bots[column]) == MORE],
    )


def _actions_chart(figures: StyleFigures, basis: str) -> Chart:
    return Heatmap(
        name=f"actions-{figures.players}-players",
        title="How often each action is used",
        caption=f"Each bot at a table of its own kind. A SPECIAL takes both hands. {basis}",
        rows=figures.bots,
        columns=[action.upper() for action in ACTIONS],
        values=[[figures.hands[bot, action] for action in ACTIONS] for bot in figures.bots],
        scale_title="Share of all hands",
        decimals=1,
    )


def _keys(tables: Sequence[StyleFigures]) -> dict[str, list[dict[str, Entry]]]:
    """Every figure, for the JSON and for spreadsheets."""
    return {
        "styles": [row for each in tables for row in _wins_rows(each, each.styles)],
        "ladder": [row for each in tables for row in _wins_rows(each, LADDER)],
        "dominance": [
            {"players": each.players, "dominant": each.dominant(), "clear": each.dominance_is_clear()}
            for each in tables
        ],
        "actions": [
            {"players": each.players, "bot": bot, "action": action, "share": share}
            for each in tables
            for (bot, action), share in each.hands.items()
        ],
        "bars": [
            {
                "players": each.players,
                "bot": bot,
                "never": rule,
                "loss": loss,
                "unbarred": each.unbarred[bot],
                "clear": each.cost(bot, rule) != UNCLEAR,
            }
            for each in tables
            for (bot, rule), loss in each.losses.items()
        ],
    }


def _wins_rows(figures: StyleFigures, bots: Sequence[str]) -> list[dict[str, Entry]]:
    return [
        {
            "players": figures.players,
            "bot": lone,
            "among": among,
            "fair_shares": figures.wins[lone, among],
            "clear": figures.standing(lone, among) != UNCLEAR,
            "stalled": figures.stalls.get((lone, among), _NOT_PLAYED),
        }
        for lone in bots
        for among in bots
    ]
