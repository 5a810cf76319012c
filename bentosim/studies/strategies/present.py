"""The strategies study as sentences, tables and charts."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bentosim.bots.catalogue import LADDER
from bentosim.bots.player import BARS
from bentosim.studies.strategies.facts import ACTIONS, JUDGES, LESS, MORE, RARE, SKILLED, UNCLEAR, StyleFigures
from simcore.result import Bars, Chart, Entry, Heatmap, Table
from simcore.stats.estimates import Estimate
from simcore.words import listed

RULE_NAMES = {"block": "BLOCK", "steal": "STEAL", "special": "SPECIAL", "meat": "Meat"}


def findings(tables: Sequence[StyleFigures], specials: bool = True) -> list[str]:
    """The study's sentences. With several player counts, each verdict is told once, without its figures."""
    topics: list[Callable[[_Sentences], str]] = [_Sentences.dominance, _Sentences.skilled_table, _Sentences.ladder]
    topics.append(_Sentences.failed_training)
    topics += [functools.partial(_Sentences.rule, rule=rule) for rule in BARS]
    topics += [_Sentences.actions, _Sentences.stalls]
    by_size = [_Sentences(figures, specials, with_figures=len(tables) == 1) for figures in tables]
    sentences = []
    for topic in topics:
        sizes: dict[str, list[int]] = {}
        for each in by_size:
            sizes.setdefault(topic(each), []).append(each.figures.players)
        if told := [_with_sizes(sentence, some, len(tables)) for sentence, some in sizes.items() if sentence]:
            sentences.append(" ".join(told))
    return sentences


def _with_sizes(sentence: str, sizes: Sequence[int], of: int) -> str:
    return sentence if len(sizes) == of else f"With {listed(sizes)} players: {sentence}"


@dataclass(frozen=True)
class _Sentences:
    figures: StyleFigures
    specials: bool
    with_figures: bool

    def dominance(self) -> str:
        figures = self.figures
        if len(figures.rivals) < 2:
            return ""
        if style := figures.dominant():
            return (
                f"One style dominates, leaving skilled aside: {style} wins more than a fair share among each other "
                "style, and each wins less among it."
            )
        if contenders := figures.contenders():
            return f"No style clearly dominates, but these games do not rule out {listed(contenders, 'or')}."
        return "No style dominates: each falls short at some other style's table, or is beaten at its own."

    def skilled_table(self) -> str:
        above, unclear, below = (self.figures.against_skilled(side) for side in (MORE, UNCLEAR, LESS))
        if above:
            return f"A skilled table is beaten by {self._among_skilled(above)}."
        if unclear:
            return f"No style clearly beats a skilled table, though {self._among_skilled(unclear)} might."
        if below and self.with_figures:
            return f"No style beats a skilled table; the best is {self._among_skilled(below[:1])}."
        return "No style beats a skilled table." if below else ""

    def ladder(self) -> str:
        figures = self.figures
        pays, unclear, backwards = (figures.steps(side) for side in (MORE, UNCLEAR, LESS))
        if unclear or backwards:
            openings = {"Skill pays for": pays, "There is no clear gain for": unclear, "Skill loses for": backwards}
            sentences = [f"{opening} {self._pairs(steps)}." for opening, steps in openings.items() if steps]
        else:
            sentences = [f"Skill pays at every step: {self._pairs(pays)}."]
        if upsets := figures.upsets():
            sentences.append(f"The lesser bot wins more than its share as {self._pairs(upsets)}.")
        return " ".join(sentences)

    def failed_training(self) -> str:
        if not self.figures.training_failed():
            return ""
        return "No rule is judged, since even unbarred, skilled won less than its share. Try another --seed."

    def rule(self, rule: str) -> str:
        figures, name = self.figures, RULE_NAMES[rule]
        if figures.training_failed() or (rule == "special" and not self.specials):
            return ""
        lose, unclear, gain = (
            [bot for bot in JUDGES if figures.cost(bot, rule) == side] for side in (MORE, UNCLEAR, LESS)
        )
        if len(lose) == len(JUDGES):
            return f"{name} earns its place for both bots: doing without hurts {self._losses(lose, rule)}."
        clauses = []
        if lose:
            clauses.append(f"hurts {self._losses(lose, rule)}")
        if gain:
            clauses.append(f"helps {self._losses(gain, rule, sign=-1)}")
        if unclear:
            clauses.append(f"has no clear cost for {listed(unclear, 'or')}{self._at_most(unclear, rule)}")
        if lose:
            verdict = f"{name} earns its place for one bot only"
        elif rule in ACTIONS and figures.is_rare(SKILLED, rule):
            verdict = f"Our bots found no use for {name}"
        else:
            verdict = f"{name} is not shown to earn its place"
        return f"{verdict}: doing without {listed(clauses)}."

    def actions(self) -> str:
        figures = self.figures
        sentences = []
        thinking = [bot for bot in figures.bots if bot != "random"]
        commonest = {figures.commonest_action(bot) for bot in thinking}
        if len(commonest) == 1 and (action := commonest.pop()):
            sentences.append(f"{action.upper()} is the commonest action of all bots, random aside.")
        elif action := figures.commonest_action(SKILLED):
            sentences.append(f"{action.upper()} is skilled's commonest action, but not clearly that of all bots.")
        for action in ACTIONS:
            rare = [bot for bot in figures.bots if figures.is_rare(bot, action)]
            if SKILLED in rare and (self.specials or action != "special"):
                sentences.append(f"{action.upper()} is under {RARE:.0%} of the hands of {self._some_bots(rare)}.")
        return " ".join(sentences)

    def stalls(self) -> str:
        tables = self.figures.stalling_tables()
        if not tables:
            return ""
        most = max(self.figures.stalls.values(), key=lambda stalled: stalled.value)
        worst = f" ({most} in the worst case)" if self.with_figures else ""
        return (
            f"Over {RARE:.0%} of games can stall at tables of {listed(tables, 'or')}{worst}. "
            "They are scored as they stand."
        )

    def _some_bots(self, some: Sequence[str]) -> str:
        others = [bot for bot in self.figures.bots if bot not in some]
        if len(others) >= len(some):
            return listed(some)
        return f"all bots but {listed(others)}" if others else "all bots"

    def _among_skilled(self, styles: Sequence[str]) -> str:
        styles = styles if self.with_figures else sorted(styles)
        return self._figured([(style, self.figures.wins[style, SKILLED]) for style in styles], "times a fair share")

    def _pairs(self, pairs: Sequence[tuple[str, str]]) -> str:
        named = [(f"{lone} among {among}", self.figures.wins[lone, among]) for lone, among in pairs]
        return self._figured(named, "times a fair share")

    def _losses(self, bots: Sequence[str], rule: str, sign: int = 1) -> str:
        return self._figured([(bot, self.figures.losses[bot, rule].scaled(sign)) for bot in bots], "of a fair share")

    def _figured(self, named: Sequence[tuple[str, Estimate]], unit: str) -> str:
        """`a (1.20 ±0.03 times a fair share) and b (1.10 ±0.03)`."""
        if not self.with_figures:
            return listed(name for name, _ in named)
        return listed(
            f"{name} ({figure:.2}{'' if place else ' ' + unit})" for place, (name, figure) in enumerate(named)
        )

    def _at_most(self, bots: Sequence[str], rule: str) -> str:
        most = max(self.figures.sure(self.figures.losses[bot, rule]).high for bot in bots)
        return f" (at most {math.ceil(100 * most) / 100:.2f} of a fair share)" if self.with_figures else ""


_NOT_PLAYED = Estimate(math.nan, math.nan, math.nan, is_rate=True)
_NEVER = {"block": "BLOCK", "steal": "STEAL", "special": "use SPECIAL", "meat": "eat meat"}


def summaries(tables: Sequence[StyleFigures]) -> list[Table]:
    return [_styles(tables[0]) if len(tables) == 1 else _among_skilled(tables), _bars(tables)]


def _styles(figures: StyleFigures) -> Table:
    styles = figures.styles if figures.rivals else LADDER
    margin = max((figures.wins[lone, among] for lone in styles for among in styles), key=lambda wins: wins.margin)
    rows = [
        {"One": lone} | {f"among {among}": figures.wins[lone, among].brief(2) for among in styles} for lone in styles
    ]
    note = f"1 is a fair share. Each figure is good to ±{format(margin, '.2').partition('±')[2]}."
    return Table("Wins of one player at a table of others, as multiples of a fair share", rows, note)


def _among_skilled(tables: Sequence[StyleFigures]) -> Table:
    rows = [
        {"One": lone} | {f"{each.players} players": format(each.wins[lone, SKILLED], ".2") for each in tables}
        for lone in dict.fromkeys([*tables[0].rivals, *LADDER[:-1]])
    ]
    return Table("Wins of one player at a skilled table, as multiples of a fair share", rows)


def _bars(tables: Sequence[StyleFigures]) -> Table:
    rows: list[dict[str, Entry]] = []
    for rule in BARS:
        for figures in tables:
            row: dict[str, Entry] = {"May never": _NEVER[rule]}
            row |= {"Players": figures.players} if len(tables) > 1 else {}
            row |= {f"{bot} loses": format(figures.losses[bot, rule], ".2") for bot in JUDGES}
            rows.append(row | {f"Share of {SKILLED}'s hands": figures.hands.get((SKILLED, rule))})
    note = "In fair shares, at a table of the same bot: 1 is all of a player's wins, and below 0 is a gain."
    return Table("What one player loses by doing without a rule", rows, note)


def charts(figures: StyleFigures, basis: str, how_barred: str) -> list[Chart]:
    """The last two say what the figures rest on."""
    basis = f"{figures.players} players; {basis}"
    styles = _wins_chart(figures, figures.styles, "styles", "Does any style of play dominate?", basis)
    ladder = _wins_chart(figures, LADDER, "skill", "How much skill pays", basis)
    others = [ladder, _actions_chart(figures, basis), _bars_chart(figures, f"{how_barred} {basis}")]
    return [styles, *others] if figures.rivals else others


def _wins_chart(figures: StyleFigures, bots: Sequence[str], name: str, title: str, basis: str) -> Chart:
    places = [(row, column) for row in range(len(bots)) for column in range(len(bots))]
    return Heatmap(
        name=f"{name}-{figures.players}-players",
        title=title,
        caption="The wins of one player, who takes each seat in turn, at a table of others. "
        f"Outlined: clearly more than a fair share. {basis}",
        x_title="Everyone else",
        y_title="One player",
        rows=bots,
        columns=bots,
        values=[[figures.wins[lone, among] for among in bots] for lone in bots],
        scale_title="Wins, as a multiple of the fair share",
        centre=1,
        outlined=[(row, column) for row, column in places if figures.standing(bots[row], bots[column]) == MORE],
        decimals=2,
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


def _bars_chart(figures: StyleFigures, basis: str) -> Chart:
    cases = [(bot, rule) for rule in BARS for bot in JUDGES]
    return Bars(
        name=f"rules-{figures.players}-players",
        title="What a player loses by doing without a rule",
        caption="One barred player at a table of the same bot, against an unbarred one on the same luck. "
        f"100% is all of a player's wins, and below 0 is a gain. Whiskers are 95% intervals. {basis}",
        x_title="Wins lost, as a part of the fair share",
        labels=[f"Never {_NEVER[rule]}: {bot}" for bot, rule in cases],
        values=[figures.losses[case].scaled(1, is_rate=True) for case in cases],
        reference=(0, "no loss"),
    )


def records(tables: Sequence[StyleFigures]) -> dict[str, list[dict[str, Entry]]]:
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


def _dominance_is_clear(figures: StyleFigures) -> bool:
    return len(figures.rivals) > 1 and (figures.dominant() is not None or not figures.contenders())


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
