"""The outcome of a search, in sentences."""

from collections.abc import Iterator
from typing import Generic

from simcore.judging.differences import capitalised, joined, with_margin
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.judging.tune.levers import Edit, Plan, in_order
from simcore.judging.tune.measure import Conclusion, Proposal, Tuning
from simcore.judging.tune.search import Search
from simcore.stats import playtests
from simcore.study import V
from simcore.words import counted, listed

SHORT_LIST = 3  # of edits or figures. A longer one belongs in a table, not in a sentence
_MOST_SIDE_EFFECTS = 2


class Findings(Generic[V]):
    def __init__(self, tuning: Tuning[V]) -> None:
        self.tuning, self.aims, self.before = tuning, tuning.aims, tuning.before
        self.game = tuning.tuner.study.game_word
        self.target = "the target" if len(tuning.targets) == 1 else "the targets"
        self.changing = [each for each in tuning.proposals if each.plan]
        self.aims_are_alike = len({(aim.low, aim.high, aim.gauge.name[0]) for aim in self.aims}) == 1

    def ranked(self, plan: Plan) -> list[Edit]:
        """A long list starts with what does most."""
        search = self.tuning.search
        return search.by_worth(plan) if search and len(plan) > SHORT_LIST else in_order(plan)

    def edits(self, plan: Plan) -> str:
        """Of a long list, only the first few."""
        told = "; ".join(map(self.tuning.tuner.told, self.ranked(plan)[:SHORT_LIST]))
        return f"{told}; and {len(plan) - SHORT_LIST:,} more" if len(plan) > SHORT_LIST else told

    def figure(self, proposal: Proposal, place: int) -> str:
        return with_margin(proposal.figures[place])

    def wanted(self, place: int) -> str:
        return self.aims[place].told(self.before.figures[place].is_rate)

    def named(self, place: int) -> str:
        return self.aims[place].gauge.in_full

    def answer(self) -> str:
        best = self.tuning.proposals[0]
        match self.tuning.conclusion:
            case Conclusion.NO_CHANGE_NEEDED:
                return f"The game meets {self.target} already, so no change is needed."
            case Conclusion.CHANGE_FOUND:
                return f"{_size(best.plan).capitalize()} will meet {self.target}: {self.edits(best.plan)}."
            case Conclusion.INTERRUPTED:
                return self._best_so_far(best)
            case Conclusion.TOO_FEW_GAMES:
                return self._too_few_games(best)
            case Conclusion.NONE_FOUND:
                return self._nearest(f"No allowed change was found that meets {self.target}.", best)
            case Conclusion.NONE_EXISTS:
                return self._none_exists(best)

    def _best_so_far(self, best: Proposal) -> str:
        if not best.plan:
            return "The search was interrupted before it had found a change that helps."
        unconfirmed = "" if best.is_confirmed else ", and not confirmed on fresh games"
        return f"The best found before the search was interrupted{unconfirmed}: {self.edits(best.plan)}."

    def _too_few_games(self, best: Proposal) -> str:
        too_few = f"There were too few {self.game}s to tell whether"
        if self.tuning.search is None:
            return f"{too_few} the game meets {self.target} as it stands, so no change is proposed."
        if best.verdict == UNDECIDED:
            return f"{too_few} this meets {self.target}: {self.edits(best.plan)}."
        return self._nearest(f"{too_few} any allowed change meets {self.target}.", best)

    def _none_exists(self, best: Proposal) -> str:
        search = self.tuning.search
        if not search or not search.levers:
            why = "every figure that would help is assumed" if self.tuning.left_alone else "no setting bears on it"
            return f"No allowed change meets {self.target}: {why}."
        limit = f" of up to {counted(search.longest, 'edit')}" if search.longest < len(search.levers) else ""
        return self._nearest(f"No allowed change{limit} meets {self.target}.", best)

    def _nearest(self, none: str, best: Proposal) -> str:
        """The sentence `none`, and then what comes nearest."""
        edits = _size(best.plan)
        if not best.plan:
            return f"{none} None that was tried comes nearer than the game as it is."
        was, left = map(self._worst_miss, (self.before, best))
        if len(self.aims) == 1 or len({aim.gauge.name[0] for aim in self.aims}) > 1 or not left < was:
            return f"{none} The nearest: {self.edits(best.plan)}."
        shrinks = (
            f"{100 * was:.1f} points to {100 * left:.1f}" if best.figures[0].is_rate else f"{was:.2f} to {left:.2f}"
        )
        return f"{none} The nearest takes {edits}, and cuts the worst miss from {shrinks}: {self.edits(best.plan)}."

    def _worst_miss(self, proposal: Proposal) -> float:
        pairs = zip(self.aims, proposal.figures, strict=True)
        return max(0, *(miss for aim, each in pairs for miss in (aim.low - each.value, each.value - aim.high)))

    def problem(self) -> Iterator[str]:
        before, place = self.before, self.before.worst[0]
        if self.tuning.purpose:
            yield f"With no target given, the aim is {self.tuning.purpose}."
        named, found = self.named(place), f"{self.figure(before, place)}, where {self.wanted(place)} is wanted."
        if len(self.aims) == 1:
            close = "That is too close to call." if before.verdict == UNDECIDED else ""
            yield joined(f"As it stands, {named}: {found}", close, self._noticed(place))
        elif before.verdict == MET:
            yield f"As it stands, {self._tally(before)}."
        else:
            which = "The furthest out" if before.verdict == MISSED else "One in doubt"
            furthest = f"{which} is {named}: {found}"
            yield joined(f"As it stands, {self._tally(before)}.", furthest, self._noticed(place))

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
        first, plan = self.changing[0].plan, proposal.plan
        if len(plan) <= SHORT_LIST:
            return f"Proposal {number}: {self.edits(plan)}."
        if plan <= first:
            return f"Proposal {number} makes only {len(plan)} of the {len(first)} edits of the first."
        return f"Proposal {number} makes {len(plan)} edits, which the table lists."

    def effect(self, proposal: Proposal) -> str:
        """Led by the figure that gains most."""
        before = self.before
        place = max(before.worst, key=lambda at: before.misses[at] ** 2 - proposal.misses[at] ** 2)
        went = f"{self.named(place)} would go from {self.figure(before, place)} to {self.figure(proposal, place)}"
        if not proposal.is_confirmed:
            return f"{capitalised(went)}, by the {self.game}s of the search."
        if len(self.aims) > 1:
            return f"{capitalised(went)}. Then {self._tally(proposal)}."
        verdict = {MET: "in range", MISSED: "still out of range", UNDECIDED: "too close to call"}[proposal.verdict]
        return f"{capitalised(went)}, which is {verdict}."

    def left(self, proposal: Proposal) -> str:
        """What it does not mend."""
        if proposal.verdict != MISSED or len(self.aims) == 1:
            return ""
        firsts: dict[str, int] = {}  # the worst of each metric
        for at in proposal.worst[: proposal.verdicts.count(MISSED)]:
            firsts.setdefault(self.aims[at].gauge.metric, at)
        worst = []
        for at in list(firsts.values())[:SHORT_LIST]:
            wanted = "" if self.aims_are_alike else f", where {self.wanted(at)} is wanted"
            worst.append(f"{self.named(at)} at {self.figure(proposal, at)}{wanted}")
        return f"Furthest out of range would still be {'; '.join(worst)}."

    def _straddling(self, proposal: Proposal) -> str:
        """Why no handicap would finish the job, if some metric differs between cells by more than its range."""
        metrics: dict[object, list[int]] = {}
        for at, aim in enumerate(self.aims):
            metrics.setdefault((aim.gauge.name, aim.low, aim.high), []).append(at)
        figures, excess = proposal.figures, {}
        for places in metrics.values():
            low, high = (end(places, key=lambda at: figures[at].value) for end in (min, max))
            excess[low, high] = figures[high].low - figures[low].high - (self.aims[low].high - self.aims[low].low)
        wider = [pair for pair in excess if excess[pair] > 0]
        if not wider:
            return ""
        low, high = max(wider, key=excess.__getitem__)
        ends = " to ".join(f"{self.figure(proposal, at)} ({self.aims[at].gauge.where})" for at in (low, high))
        return (
            f"{capitalised(self.aims[low].gauge.words)} would run from {ends}. "
            "That is wider than the range, so an edit that moves every case alike cannot mend it."
        )

    def side_effects(self, proposal: Proposal) -> str:
        if self.tuning.partial:
            return ""
        if not proposal.also_moved:
            return "None of the study's other main figures was seen to move."
        first, *others = (metric.main for metric in proposal.also_moved[:_MOST_SIDE_EFFECTS])
        others = [each for each in others if each.is_noticeable]
        rest = len(proposal.also_moved) - 1 - len(others)
        return joined(
            f"It also moves {first.told()}.",
            playtests.told(first.real_games, self.game),
            *(f"It moves {each.told()}." for each in others),
            f"{counted(rest, 'other figure')} moved too." if rest else "",
        )

    def proposals(self) -> Iterator[str]:
        """The first in full, and each other in brief."""
        for first in self.changing[:1]:
            yield f"Proposal 1: {self.effect(first)}"
            yield from filter(None, (self.left(first), self._straddling(first), self.side_effects(first)))
        for number, each in enumerate(self.changing[1:], start=2):
            moved = [
                f"It also moves {metric.main.told()}." for metric in each.also_moved[:1] if metric.main.is_noticeable
            ]
            yield joined(self.change(number, each), self.effect(each), *moved)

    def standing(self, proposal: Proposal) -> str:
        """For its own file, which may travel alone."""
        if not proposal.is_confirmed:
            return "The search was interrupted, so it is unconfirmed."
        return {
            MET: f"It meets {self.target}.",
            MISSED: f"It does not meet {self.target}.",
            UNDECIDED: f"It is too close to call whether it meets {self.target}.",
        }[proposal.verdict]

    def advice(self) -> Iterator[str]:
        tuning, best = self.tuning, self.tuning.proposals[0]
        if tuning.left_alone:
            yield (
                f"Assumed figures were left alone: {listed(tuning.left_alone, most=4)}. "
                "Name one in --vary, or add --vary-assumed, to let them change."
            )
        if tuning.partial:
            yield "Let the search finish for a better or surer change, and to see what else it moves."
        elif tuning.conclusion == Conclusion.TOO_FEW_GAMES:
            above = f" above {best.games:,}" if best.verdict == UNDECIDED else ""
            yield f"More {self.game}s may settle it: raise -n{above}. A figure on the very edge needs a wider range."
        elif best.verdict == MISSED and tuning.search and tuning.search.levers:
            is_capped = tuning.search.reached == tuning.options.max_edits and len(tuning.search.levers) > 1
            more = "--max-edits or --vary" if is_capped else "--vary"
            wider = f"widen {self.target}" if tuning.options.targets else "set a wider --target"
            other_way = "" if tuning.options.targets else tuning.tuner.other_way
            yield joined(f"To come nearer, allow more with {more}, or {wider}.", other_way)

    def how_it_searched(self) -> Iterator[str]:
        search = self.tuning.search
        if search and search.levers:
            yield joined(self._thoroughness(search), *self._effort(search))

    def _thoroughness(self, search: Search[V]) -> str:
        if self.tuning.partial:
            return "The search was interrupted, so it may have missed a better change."
        every = "single edit" if search.exhausted == 1 else f"change of up to {search.exhausted} edits"
        order = ", the smallest first" if search.race.clear else ""
        exhaustive = f"The search was exhaustive: it tried every {every}{order}."
        best, last = self.tuning.proposals[0], self.tuning.proposals[-1]
        if best.verdict == MET and len(best.plan) <= search.exhausted:
            if len(last.plan) > search.exhausted:
                return f"{exhaustive} Longer alternatives were forecast from the effects of single edits."
            return exhaustive
        if search.reached > search.exhausted:
            return (
                f"The search tried every {every}. From there to {search.reached} edits it was guided by the effects "
                "of single edits, so it may have missed a better change."
            )
        if search.exhausted < search.longest and not search.race.clear:
            return f"The search tried every {every}, and no longer one."
        return exhaustive

    def _effort(self, search: Search[V]) -> Iterator[str]:
        race, played = search.race, search.evaluator.played
        plans = counted(sum(map(bool, race.evaluations)), "change")
        if played:
            yield f"It compared {plans} on the same luck, in {counted(played, self.game)}."
        else:
            yield f"It worked out {plans} exactly."
        if race.illegal:
            yield f"It skipped {len(race.illegal):,} that the game does not allow."
        if unsettled := self.tuning.unsettled:
            yield f"{counted(len(unsettled), 'other')} stayed too close to call."


def _size(plan: Plan) -> str:
    return "one edit" if len(plan) == 1 else f"{len(plan)} edits"
