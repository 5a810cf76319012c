"""The strategies study as tables and charts."""

import math
from collections.abc import Sequence

from bentosim.bots.catalogue import LADDER
from bentosim.bots.player import BARS
from bentosim.studies.strategies.seatings import ACTIONS
from bentosim.studies.strategies.verdicts import JUDGES, MORE, SKILLED, UNCLEAR, Evidence
from simcore.result import Bars, Chart, Entry, Heatmap, Table
from simcore.stats.estimates import Estimate

_NOT_PLAYED = Estimate(math.nan, math.nan, math.nan, is_rate=True)
_NEVER = {"block": "BLOCK", "steal": "STEAL", "special": "use SPECIAL", "meat": "eat meat"}


def summaries(tables: Sequence[Evidence]) -> list[Table]:
    return [_styles(tables[0]) if len(tables) == 1 else _among_skilled(tables), _bars(tables)]


def _styles(evidence: Evidence) -> Table:
    styles = evidence.styles if evidence.rivals else LADDER
    margin = max((evidence.wins[lone, among] for lone in styles for among in styles), key=lambda wins: wins.margin)
    rows = [
        {"One": lone} | {f"among {among}": evidence.wins[lone, among].brief(2) for among in styles} for lone in styles
    ]
    note = f"1 is a fair share. Each figure is good to ±{format(margin, '.2').partition('±')[2]}."
    return Table("Wins of one player at a table of others, as multiples of a fair share", rows, note)


def _among_skilled(tables: Sequence[Evidence]) -> Table:
    rows = [
        {"One": lone} | {f"{each.players} players": format(each.wins[lone, SKILLED], ".2") for each in tables}
        for lone in dict.fromkeys([*tables[0].rivals, *LADDER[:-1]])
    ]
    return Table("Wins of one player at a skilled table, as multiples of a fair share", rows)


def _bars(tables: Sequence[Evidence]) -> Table:
    rows: list[dict[str, Entry]] = []
    for rule in BARS:
        for evidence in tables:
            row: dict[str, Entry] = {"May never": _NEVER[rule]}
            row |= {"Players": evidence.players} if len(tables) > 1 else {}
            row |= {f"{bot} loses": format(evidence.losses[bot, rule], ".2") for bot in JUDGES}
            rows.append(row | {f"Share of {SKILLED}'s hands": evidence.hands.get((SKILLED, rule))})
    note = "In fair shares, at a table of the same bot: 1 is all of a player's wins, and below 0 is a gain."
    return Table("What one player loses by doing without a rule", rows, note)


def charts(evidence: Evidence, basis: str, how_barred: str) -> list[Chart]:
    """The last two say what the figures rest on."""
    basis = f"{evidence.players} players; {basis}"
    styles = _wins_chart(evidence, evidence.styles, "styles", "Does any style of play dominate?", basis)
    ladder = _wins_chart(evidence, LADDER, "skill", "How much skill pays", basis)
    others = [ladder, _actions_chart(evidence, basis), _bars_chart(evidence, f"{how_barred} {basis}")]
    return [styles, *others] if evidence.rivals else others


def _wins_chart(evidence: Evidence, bots: Sequence[str], name: str, title: str, basis: str) -> Chart:
    places = [(row, column) for row in range(len(bots)) for column in range(len(bots))]
    return Heatmap(
        name=f"{name}-{evidence.players}-players",
        title=title,
        caption="The wins of one player, who takes each seat in turn, at a table of others. "
        f"Outlined: clearly more than a fair share. {basis}",
        x_title="Everyone else",
        y_title="One player",
        rows=bots,
        columns=bots,
        values=[[evidence.wins[lone, among] for among in bots] for lone in bots],
        scale_title="Wins, as a multiple of the fair share",
        centre=1,
        outlined=[(row, column) for row, column in places if evidence.standing(bots[row], bots[column]) == MORE],
        decimals=2,
    )


def _actions_chart(evidence: Evidence, basis: str) -> Chart:
    return Heatmap(
        name=f"actions-{evidence.players}-players",
        title="How often each action is used",
        caption=f"Each bot at a table of its own kind. A SPECIAL takes both hands. {basis}",
        rows=evidence.bots,
        columns=[action.upper() for action in ACTIONS],
        values=[[evidence.hands[bot, action] for action in ACTIONS] for bot in evidence.bots],
        scale_title="Share of all hands",
        decimals=1,
    )


def _bars_chart(evidence: Evidence, basis: str) -> Chart:
    cases = [(bot, rule) for rule in BARS for bot in JUDGES]
    return Bars(
        name=f"rules-{evidence.players}-players",
        title="What a player loses by doing without a rule",
        caption="One barred player at a table of the same bot, against an unbarred one on the same luck. "
        f"100% is all of a player's wins, and below 0 is a gain. Whiskers are 95% intervals. {basis}",
        x_title="Wins lost, as a part of the fair share",
        labels=[f"Never {_NEVER[rule]}: {bot}" for bot, rule in cases],
        values=[evidence.losses[case].scaled(1, is_rate=True) for case in cases],
        reference=(0, "no loss"),
    )


def records(tables: Sequence[Evidence]) -> dict[str, list[dict[str, Entry]]]:
    """Every figure, for the JSON and for spreadsheets."""
    return {
        "styles": [row for each in tables for row in _wins_rows(each, each.styles)],
        "ladder": [row for each in tables for row in _wins_rows(each, LADDER)],
        "dominance": [
            {"players": each.players, "dominant": each.dominant(), "clear": _dominance_is_clear(each)}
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


def _dominance_is_clear(evidence: Evidence) -> bool:
    return len(evidence.rivals) > 1 and (evidence.dominant() is not None or not evidence.contenders())


def _wins_rows(evidence: Evidence, bots: Sequence[str]) -> list[dict[str, Entry]]:
    return [
        {
            "players": evidence.players,
            "bot": lone,
            "among": among,
            "fair_shares": evidence.wins[lone, among],
            "clear": evidence.standing(lone, among) != UNCLEAR,
            "stalled": evidence.stalls.get((lone, among), _NOT_PLAYED),
        }
        for lone in bots
        for among in bots
    ]
