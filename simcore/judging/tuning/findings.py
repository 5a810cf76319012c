"""The outcome of a search, in sentences."""

from collections.abc import Iterator
from typing import Generic

from simcore.judging import playtests
from simcore.judging.moves import capitalised
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.judging.tuning.levers import Plan, in_order
from simcore.judging.tuning.outcome import Outcome
from simcore.judging.tuning.proposals import Proposal
from simcore.judging.tuning.search import Search
from simcore.study import V
from simcore.words import counted, listed

_MOST_SIDE_EFFECTS = 2


class Findings(Generic[V]):
    def __init__(self, outcome: Outcome[V]) -> None:
        self.outcome, self.aims, self.before = outcome, outcome.aims, outcome.before
        self.game = outcome.tuner.study.game_word
        self.target = "the target" if len(outcome.targets) == 1 else "the targets"
        self.changing = [each for each in outcome.proposals if each.plan]

    def edits(self, plan: Plan) -> str:
        return "; ".join(map(self.outcome.tuner.told, in_order(plan)))

    def figure(self, proposal: Proposal, place: int) -> str:
        figure = proposal.figures[place]
        return format(figure, ".1" if figure.is_rate else ".2")

    def wanted(self, place: int) -> str:
        return self.aims[place].told(self.before.figures[place].is_rate)

    def named(self, place: int) -> str:
        gauge = self.aims[place].gauge
        return gauge.words + (f" ({gauge.where})" if gauge.cell else "")

    def answer(self) -> str:
        search, best = self.outcome.search, self.outcome.proposals[0]
        if search is None:
            return f"The game meets {self.target} already, so no change is needed."
        if best.verdict == MET:
            edits = "One edit" if len(best.plan) == 1 else f"{len(best.plan)} edits"
            return f"{edits} will meet {self.target}: {self.edits(best.plan)}."
        if not search.levers:
            why = "every figure that would help is assumed" if self.outcome.left_alone else "no setting bears on it"
            return f"No allowed change meets {self.target}: {why}."
        if best.verdict == UNDECIDED:
            what = f"this meets {self.target}: {self.edits(best.plan)}" if best.plan else "any change is needed"
            return f"It is too close to call whether {what}."
        nearest = f"The nearest: {self.edits(best.plan)}." if best.plan else "None comes nearer than the game as it is."
        if not self.is_proven(search):
            return f"No allowed change was found that meets {self.target}. {nearest}"
        limit = f" of up to {counted(search.longest, 'edit')}" * (search.longest < len(search.levers))
        return f"No allowed change{limit} meets {self.target}. {nearest}"

    def is_proven(self, search: Search[V]) -> bool:
        """Every plan was tried, and ruled out."""
        return search.exhausted == search.longest and not search.race.close and not search.race.clear

    def problem(self) -> str:
        before, place = self.before, self.before.worst[0]
        aim = f"With no target given, the aim is {self.outcome.purpose}. " * bool(self.outcome.purpose)
        named, figure = self.named(place), f"{self.figure(before, place)}, where {self.wanted(place)} is wanted."
        if len(self.aims) == 1:
            close = " That is too close to call." * (before.verdict == UNDECIDED)
            return f"{aim}As it stands, {named}: {figure}{close} {self._noticed(place)}".strip()
        if before.verdict == MET:
            return f"{aim}All {len(self.aims):,} figures are in range."
        furthest = f"The furthest out is {named}: {figure} {self._noticed(place)}"
        return f"{aim}As it stands, {self._tally(before)}. {furthest}".strip()

    def _noticed(self, place: int) -> str:
        """The playtest that would show it to be out of range."""
        before, aim = self.before, self.aims[place]
        edge = aim.high if before.misses[place] > 0 else aim.low
        if before.verdicts[place] != MISSED or (before.figures[place].is_rate and not 0 < edge < 1):
            return ""
        games = playtests.games_to_notice(before.figures[place], before.games * len(aim.gauge.sources), edge)
        return playtests.told(games, self.game)

    def _tally(self, proposal: Proposal) -> str:
        met, close, missed = (proposal.verdicts.count(each) for each in (MET, UNDECIDED, MISSED))
        if met == len(self.aims):
            return f"{'both' if met == 2 else f'all {met:,}'} figures are in range"
        counts = {"clearly out of range": missed, "too close to call": close, "in range": met}
        (words, count), *rest = ((words, count) for words, count in counts.items() if count)
        first = f"{count:,} of {len(self.aims):,} figures {'is' if count == 1 else 'are'} {words}"
        return listed([first, *(f"{count:,} {words}" for words, count in rest)])

    def change(self, number: int, proposal: Proposal) -> str:
        """A long list that is much like the first is told by how it differs."""
        first = self.changing[0].plan
        dropped, added = first - proposal.plan, proposal.plan - first
        if number == 1 or len(dropped) + len(added) >= len(proposal.plan):
            return f"Proposal {number}: {self.edits(proposal.plan)}."
        gone = [edit.name for edit in in_order(dropped) if edit.name not in {each.name for each in added}]
        differences = [self.edits(added)] * bool(added) + [f"no change to {listed(gone)}"] * bool(gone)
        return f"Proposal {number} is as the first, except: {'; '.join(differences)}."

    def effect(self, proposal: Proposal) -> str:
        place = self.before.worst[0]
        went = f"{self.named(place)} would go from {self.figure(self.before, place)} to {self.figure(proposal, place)}"
        if len(self.aims) == 1:
            verdict = {MET: "in range", MISSED: "still out of range", UNDECIDED: "too close to call"}[proposal.verdict]
            return f"{capitalised(went)}, which is {verdict}."
        sentences = f"{capitalised(went)}. Then {self._tally(proposal)}."
        if proposal.verdict == MISSED:
            worst = proposal.worst[0]
            sentences += f" The furthest out would be {self.named(worst)}: {self.figure(proposal, worst)}."
        return sentences

    def side_effects(self, proposal: Proposal, most: int = _MOST_SIDE_EFFECTS) -> str:
        if not proposal.also_moved:
            return "Nothing else that the study measures was seen to move."
        told = [
            f"{shift.lead.told()}. {playtests.told(shift.lead.real_games, self.game)}".strip()
            for shift in proposal.also_moved[:most]
        ]
        rest = len(proposal.also_moved) - len(told)
        return f"It also moves {' And '.join(told)}" + f" {counted(rest, 'other figure')} moved less." * bool(rest)

    def proposals(self) -> Iterator[str]:
        for number, each in enumerate(self.changing, start=1):
            change = "Proposal 1:" if number == 1 else self.change(number, each)
            yield f"{change} {self.effect(each)} {self.side_effects(each, 1 if number > 1 else _MOST_SIDE_EFFECTS)}"

    def advice(self) -> Iterator[str]:
        outcome, best = self.outcome, self.outcome.proposals[0]
        if outcome.search is None:
            return
        if outcome.left_alone:
            yield (
                f"Assumed figures were left alone: {listed(outcome.left_alone, most=4)}. "
                "Name one in --vary, or add --vary-assumed, to let them change."
            )
        if self.before.verdict == UNDECIDED and best.plan:
            yield f"The game may meet {self.target} as it stands: that is too close to call."
        if best.verdict == UNDECIDED:
            yield f"More {self.game}s may settle it: raise -n."
        elif best.verdict == MISSED and outcome.search.levers:
            yield f"To come nearer, allow more with --vary, or widen {self.target}."

    def how_it_searched(self) -> Iterator[str]:
        search = self.outcome.search
        if search is None or not search.levers:
            return
        race, bench = search.race, search.bench
        every = "single edit" if search.exhausted == 1 else f"change of up to {search.exhausted} edits"
        how = f"The search was exhaustive: it tried every {every}" + ", the smallest first" * bool(race.clear) + "."
        best = self.outcome.proposals[0]
        if best.verdict == MET and len(best.plan) <= search.exhausted:
            how += " Longer alternatives were forecast from the effects of single edits." * (
                len(self.outcome.proposals[-1].plan) > search.exhausted
            )
        elif search.reached > search.exhausted:
            how = (
                f"The search tried every {every}. From there to {search.reached} edits it was guided by the effects "
                "of single edits, so it may have missed a better change."
            )
        elif search.exhausted < search.longest and not race.clear:
            how = f"The search tried every {every}, and no longer one."
        plans = counted(sum(map(bool, race.trials)), "change")
        cost = f"It worked out {plans} exactly."
        if bench.played:
            saved = max(0, race.in_full - bench.played)
            cost = (
                f"It raced {plans} on the same luck in {counted(bench.played, self.game)}, "
                f"and saved {saved:,} by stopping each as soon as its fate was clear."
            )
        illegal = f" It skipped {len(race.illegal):,} that the game does not allow." * bool(race.illegal)
        unsettled = [plan for plan in race.close if plan not in {each.plan for each in self.outcome.proposals}]
        close = f" {counted(len(unsettled), 'other')} stayed too close to call." * bool(unsettled)
        yield f"{how} {cost}{illegal}{close}"
