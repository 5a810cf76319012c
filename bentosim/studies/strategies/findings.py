"""The strategies study in words. With several sizes of table, each verdict is told once, and without its figures."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bentosim.bots.player import BARS
from bentosim.studies.strategies.seatings import ACTIONS
from bentosim.studies.strategies.verdicts import JUDGES, LESS, MORE, RARE, SKILLED, UNCLEAR, Evidence
from simcore.stats.estimates import Estimate
from simcore.words import listed

RULE_NAMES = {"block": "BLOCK", "steal": "STEAL", "special": "SPECIAL", "meat": "Meat"}


def findings(tables: Sequence[Evidence], specials: bool = True) -> list[str]:
    topics: list[Callable[[_Teller], str]] = [_Teller.dominance, _Teller.skilled_table, _Teller.ladder]
    topics.append(_Teller.failed_training)
    topics += [functools.partial(_Teller.rule, rule=rule) for rule in BARS]
    topics += [_Teller.actions, _Teller.stalls]
    tellers = [_Teller(evidence, specials, with_figures=len(tables) == 1) for evidence in tables]
    sentences = []
    for topic in topics:
        sizes: dict[str, list[int]] = {}
        for teller in tellers:
            sizes.setdefault(topic(teller), []).append(teller.evidence.players)
        if told := [_with_sizes(sentence, some, len(tables)) for sentence, some in sizes.items() if sentence]:
            sentences.append(" ".join(told))
    return sentences


def _with_sizes(sentence: str, sizes: Sequence[int], of: int) -> str:
    return sentence if len(sizes) == of else f"With {listed(sizes)} players: {sentence}"


@dataclass(frozen=True)
class _Teller:
    evidence: Evidence
    specials: bool
    with_figures: bool

    def dominance(self) -> str:
        evidence = self.evidence
        if len(evidence.rivals) < 2:
            return ""
        if style := evidence.dominant():
            return (
                f"One style dominates, leaving skilled aside: {style} wins more than a fair share among each other "
                "style, and each wins less among it."
            )
        if contenders := evidence.contenders():
            return f"No style clearly dominates, but these games do not rule out {listed(contenders, 'or')}."
        return "No style dominates: each falls short at some other style's table, or is beaten at its own."

    def skilled_table(self) -> str:
        above, unclear, below = (self.evidence.against_skilled(side) for side in (MORE, UNCLEAR, LESS))
        if above:
            return f"A skilled table is beaten by {self._among_skilled(above)}."
        if unclear:
            return f"No style clearly beats a skilled table, though {self._among_skilled(unclear)} might."
        if below and self.with_figures:
            return f"No style beats a skilled table; the best is {self._among_skilled(below[:1])}."
        return "No style beats a skilled table." if below else ""

    def ladder(self) -> str:
        evidence = self.evidence
        pays, unclear, backwards = (evidence.steps(side) for side in (MORE, UNCLEAR, LESS))
        if unclear or backwards:
            openings = {"Skill pays for": pays, "There is no clear gain for": unclear, "Skill loses for": backwards}
            sentences = [f"{opening} {self._pairs(steps)}." for opening, steps in openings.items() if steps]
        else:
            sentences = [f"Skill pays at every step: {self._pairs(pays)}."]
        if upsets := evidence.upsets():
            sentences.append(f"The lesser bot wins more than its share as {self._pairs(upsets)}.")
        return " ".join(sentences)

    def failed_training(self) -> str:
        if not self.evidence.training_failed():
            return ""
        return "No rule is judged, since even unbarred, skilled won less than its share. Try another --seed."

    def rule(self, rule: str) -> str:
        evidence, name = self.evidence, RULE_NAMES[rule]
        if evidence.training_failed() or (rule == "special" and not self.specials):
            return ""
        lose, unclear, gain = (
            [bot for bot in JUDGES if evidence.cost(bot, rule) == side] for side in (MORE, UNCLEAR, LESS)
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
        elif rule in ACTIONS and evidence.is_rare(SKILLED, rule):
            verdict = f"Our bots found no use for {name}"
        else:
            verdict = f"{name} is not shown to earn its place"
        return f"{verdict}: doing without {listed(clauses)}."

    def actions(self) -> str:
        evidence = self.evidence
        sentences = []
        thinking = [bot for bot in evidence.bots if bot != "random"]
        commonest = {evidence.commonest_action(bot) for bot in thinking}
        if len(commonest) == 1 and (action := commonest.pop()):
            sentences.append(f"{action.upper()} is the commonest action of all bots, random aside.")
        elif action := evidence.commonest_action(SKILLED):
            sentences.append(f"{action.upper()} is skilled's commonest action, but not clearly that of all bots.")
        for action in ACTIONS:
            rare = [bot for bot in evidence.bots if evidence.is_rare(bot, action)]
            if SKILLED in rare and (self.specials or action != "special"):
                sentences.append(f"{action.upper()} is under {RARE:.0%} of the hands of {self._some_bots(rare)}.")
        return " ".join(sentences)

    def stalls(self) -> str:
        tables = self.evidence.stalling_tables()
        if not tables:
            return ""
        most = max(self.evidence.stalls.values(), key=lambda stalled: stalled.value)
        worst = f" ({most} in the worst case)" if self.with_figures else ""
        return (
            f"Over {RARE:.0%} of games can stall at tables of {listed(tables, 'or')}{worst}. "
            "They are scored as they stand."
        )

    def _some_bots(self, some: Sequence[str]) -> str:
        others = [bot for bot in self.evidence.bots if bot not in some]
        if len(others) >= len(some):
            return listed(some)
        return f"all bots but {listed(others)}" if others else "all bots"

    def _among_skilled(self, styles: Sequence[str]) -> str:
        styles = styles if self.with_figures else sorted(styles)
        return self._figured([(style, self.evidence.wins[style, SKILLED]) for style in styles], "times a fair share")

    def _pairs(self, pairs: Sequence[tuple[str, str]]) -> str:
        named = [(f"{lone} among {among}", self.evidence.wins[lone, among]) for lone, among in pairs]
        return self._figured(named, "times a fair share")

    def _losses(self, bots: Sequence[str], rule: str, sign: int = 1) -> str:
        return self._figured([(bot, self.evidence.losses[bot, rule].scaled(sign)) for bot in bots], "of a fair share")

    def _figured(self, named: Sequence[tuple[str, Estimate]], unit: str) -> str:
        """`a (1.20 ±0.03 times a fair share) and b (1.10 ±0.03)`."""
        if not self.with_figures:
            return listed(name for name, _ in named)
        return listed(
            f"{name} ({figure:.2}{'' if place else ' ' + unit})" for place, (name, figure) in enumerate(named)
        )

    def _at_most(self, bots: Sequence[str], rule: str) -> str:
        most = max(self.evidence.sure(self.evidence.losses[bot, rule]).high for bot in bots)
        return f" (at most {math.ceil(100 * most) / 100:.2f} of a fair share)" if self.with_figures else ""
