"""The facts of one fight: who wins it, and why.

The reasons come from further fights: the same pair on the same luck (common random numbers), with one thing changed.
They need not add up, since two abilities may overlap or feed each other. They count wins alone, so turning a defeat
into a draw is worth nothing.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from islandsim.content.assumptions import assumed_damage_abilities, fighters_under_stand_ins
from islandsim.content.cells import NONE
from islandsim.content.conditions import told_apart
from islandsim.content.packing import Packer
from islandsim.content.roster import Form
from islandsim.content.variant import Variant
from islandsim.exact.usual_round import chance_to_start, usual_damage
from islandsim.fights.match import FightRow, Match, prepare_match
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import FACES, SLOTS
from islandsim.studies.pairs import DRAW_RATE, ROUNDS, WIN_RATES, DrawCauses, Pair
from islandsim.studies.ranking import overlap
from simcore.jit.records import Array
from simcore.run.budget import Budget
from simcore.run.tally import Histogram, Metric
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, verdict
from simcore.stats.intervals import percentile
from simcore.stats.samples import Cell, Sample
from simcore.study import Case, Facts, play_cases

MOST_FIGHTS = 10_000  # for each of the further fights, however many the outcome rests on
FIRST_STRIKE, ABILITY, CARDS = "first_strike", "ability", "cards"

Chances = tuple[Estimate, Estimate]  # of winning, in the order in which the two were named


@dataclass(frozen=True)
class FormPair:
    """A form of each fighter. Each list is in the order in which the fighters were named."""

    forms: Sequence[Form]
    share: float  # of all fights
    has_initiative: float  # the chance that the first named does
    strikes_first: float  # the same, unless an ability overrules it
    wins: Chances
    damage: Sequence[Array]  # the chance of each damage of a usual roll

    @property
    def is_plain(self) -> bool:
        return all(ability.is_plain for form in self.forms for ability in form.abilities)

    def mean_damage(self, place: int) -> float:
        return float(self.damage[place] @ np.arange(len(self.damage[place])))


@dataclass(frozen=True)
class Source:
    """Something that may give one side an edge."""

    kind: str
    fighter: str | None = None
    slot: int | None = None  # of an ability, from 1
    text: str | None = None  # of an ability that is the same in every form


@dataclass(frozen=True)
class Edge:
    source: Source
    gain: Estimate  # the first named's chance with it, less their chance without
    without: Estimate  # their chance as it is, less that gain
    is_clear: bool  # judged for all the edges at once


@dataclass(frozen=True)
class Reasons:
    games: int  # that each figure rests on; none, if the odds are exact
    energies_left: Sequence[Estimate | None]  # after a win, for each of the two
    lengths: Mapping[str, Estimate] | None  # percentiles of the rounds, if fights were played
    forms: Sequence[FormPair]
    edges: Sequence[Edge]  # the largest first
    stand_ins: Mapping[str, Chances]  # under each other stand-in, if an assumed damage ability counts
    leaders: set[int | None]  # the `favourite` under each of those


@dataclass(frozen=True, kw_only=True)
class Outcome(Facts[Variant]):
    pair: Pair
    reasons: Reasons | None = None  # None, if they could not be had

    @property
    def games(self) -> int:
        """None, if the odds are exact."""
        return self.samples[0].games

    @functools.cached_property
    def wins(self) -> Chances:
        return _chances(self.samples[0], self.pair)

    @property
    def draws(self) -> Estimate:
        return self.samples[0][DRAW_RATE.name]

    @property
    def draw_causes(self) -> DrawCauses:
        return DrawCauses.of(self.samples)

    @property
    def rounds(self) -> Estimate:
        return self.samples[0][ROUNDS.name]

    @functools.cached_property
    def ahead(self) -> int | None:
        return favourite(self.wins)

    @property
    def depends_on_a_guess(self) -> bool:
        """Whether another stand-in clearly puts a fighter ahead who is not so now."""
        return bool(self.reasons and self.reasons.leaders - {self.ahead, None})

    @property
    def names(self) -> Sequence[str]:
        return told_apart(self.pair.combatants)

    @property
    def playtest(self) -> playtests.Plan:
        """The real fights that would show who is ahead. A draw shows nothing, but takes a fight all the same."""
        if (ahead := self.ahead) is None:
            return None
        decided = self.wins[0].value + self.wins[1].value
        games = playtests.games_to_notice_rate(self.wins[ahead].value / decided, 0.5)
        return playtests.plan(games and round(games / decided), f"{self.names[ahead]} is ahead")


def favourite(wins: Chances, among: int = 1) -> int | None:
    """Which of the two is ahead beyond doubt, when `among` such verdicts are given together."""
    ahead = int(wins[1].value > wins[0].value)
    return None if overlap(wins[0].among(among), wins[1].among(among)) else ahead


def reasons_for(outcome: Outcome) -> Reasons:
    """Plays or solves the further fights that explain the outcome. Ctrl-C in any of them is raised."""
    games = min(outcome.games, MOST_FIGHTS)
    budget = replace(outcome.budget, games=games or None, precision=None)
    energies_left, lengths = _ending(outcome, budget)
    forms = _form_pairs(outcome, budget)
    edges, others = _edges(outcome, forms, budget), _stand_ins(outcome, budget)
    leaders = {favourite(wins, len(others)) for wins in others.values()}
    return Reasons(games, energies_left, lengths, forms, edges, others, leaders)


def _play(
    pairs: Sequence[Pair],
    packer: Packer,
    budget: Budget,
    metrics: tuple[Metric, ...] = WIN_RATES,
    histograms: tuple[Histogram, ...] = (),
) -> list[Sample]:
    """A sample for each version of the same two fighters."""
    setups = [pair.setup(packer) for pair in pairs]
    case = Case.of(Cell({}, pairs[0].luck, metrics, histograms), setups.copy, len(setups))
    (samples,), partial = play_cases([case], budget)
    if partial:
        raise KeyboardInterrupt
    return samples


def _chances(sample: Sample, pair: Pair) -> Chances:
    first, second = (sample[WIN_RATES[side].name] for side in pair.sides)
    return first, second


def _ending(outcome: Outcome, budget: Budget) -> tuple[list[Estimate | None], dict[str, Estimate] | None]:
    """The energies that each has left after a win, and percentiles of the fight's length."""
    metrics = [
        Metric(f"energies_left.{side}", FightRow.column("energies_left", side), per=FightRow.column("ends", side))
        for side in outcome.pair.sides
    ]
    lengths = Histogram("lengths", ROUNDS.column, int(outcome.variant.settings["round_limit"]))
    (sample,) = _play([outcome.pair], outcome.variant.packer, budget, (*metrics, *WIN_RATES), (lengths,))
    left = [None if math.isnan(each.value) else each for each in (sample[metric.name] for metric in metrics)]
    if not (counts := sample.counts(lengths.name)):
        return left, None
    return left, {"p5": percentile(counts, 0.05), "p50": percentile(counts, 0.5), "p95": percentile(counts, 0.95)}


def _form_pairs(outcome: Outcome, budget: Budget) -> list[FormPair]:
    pair, variant = outcome.pair, outcome.variant
    match = variant.packer.match(pair.by_side, Match)
    prepare_match(match)
    faces = [Counter(match.pairing.form_on_die[side].tolist()) for side in pair.sides]
    found = []
    for places in itertools.product(*faces):
        by_side = places[pair.sides[0]], places[pair.sides[1]]
        fixed = Pair([replace(combatant, form=place) for combatant, place in zip(pair.combatants, places, strict=True)])
        nobody_transforms = len(faces[0]) == len(faces[1]) == 1
        found.append(
            FormPair(
                [
                    variant.fighters[combatant.name][place]
                    for combatant, place in zip(pair.combatants, places, strict=True)
                ],
                share=faces[0][places[0]] * faces[1][places[1]] / FACES**2,
                has_initiative=float(np.mean(match.pairing.duels[duel_of(*by_side)].first == pair.sides[0])),
                strikes_first=chance_to_start(match, by_side, pair.sides[0]),
                wins=outcome.wins if nobody_transforms else _chances(_play([fixed], variant.packer, budget)[0], pair),
                damage=[usual_damage(match, by_side, side) for side in pair.sides],
            )
        )
    return found


def _edges(outcome: Outcome, forms: Sequence[FormPair], budget: Budget) -> list[Edge]:
    """Each source is weighed by a paired difference: the fight as it is, less the same fight without that source."""
    pair, wins = outcome.pair, WIN_RATES[outcome.pair.sides[0]]
    without = dict([*_without_first_strike(outcome, forms), *_without_abilities(outcome), *_without_cards(pair)])
    if not without:
        return []
    _, *samples = _play([pair, *without.values()], outcome.variant.packer, budget, (wins,))
    gains = [sample.difference(wins.name).scaled(-1, is_rate=True) for sample in samples]
    edges = [
        Edge(source, gain, _less(outcome.wins[0], gain), verdict(gain, among=len(gains)).side != 0)
        for source, gain in zip(without, gains, strict=True)
    ]
    return sorted(edges, key=lambda edge: -abs(edge.gain.value))


def _less(chance: Estimate, gain: Estimate) -> Estimate:
    """With the gain's interval, which rests on fewer fights than the chance does."""
    value, low, high = (min(max(chance.value - each, 0), 1) for each in (gain.value, gain.high, gain.low))
    return Estimate(value, low, high, chance.exact, is_rate=True)


def _without_first_strike(outcome: Outcome, forms: Sequence[FormPair]) -> Iterator[tuple[Source, Pair]]:
    chances = {each.has_initiative for each in forms}
    if chances != {0.5}:
        always_first = outcome.names[chances == {0}] if len(chances) == 1 else None
        yield (
            Source(FIRST_STRIKE, always_first),
            Pair([replace(each, initiative=0) for each in outcome.pair.combatants]),
        )


def _without_abilities(outcome: Outcome) -> Iterator[tuple[Source, Pair]]:
    combatants = outcome.pair.combatants
    for place, (name, combatant) in enumerate(zip(outcome.names, combatants, strict=True)):
        for slot in range(SLOTS if combatant.abilities else 0):
            texts = {form.abilities[slot].text for form in outcome.variant.fighters[combatant.name]}
            if texts == {NONE}:
                continue
            without = [
                replace(each, lost_slot=slot) if other == place else each for other, each in enumerate(combatants)
            ]
            yield Source(ABILITY, name, slot + 1, min(texts) if len(texts) == 1 else None), Pair(without)


def _without_cards(pair: Pair) -> Iterator[tuple[Source, Pair]]:
    if any(combatant.hand != () for combatant in pair.combatants):
        yield Source(CARDS), Pair([replace(combatant, hand=()) for combatant in pair.combatants])


def _stand_ins(outcome: Outcome, budget: Budget) -> dict[str, Chances]:
    pair, variant = outcome.pair, outcome.variant
    names = [combatant.name for combatant in pair.combatants]
    if not assumed_damage_abilities(variant, [each.name for each in pair.combatants if each.abilities]):
        return {}
    return {
        guess: _chances(_play([pair], variant.packer.among(fighters), budget)[0], pair)
        for guess, fighters in fighters_under_stand_ins(variant, names).items()
    }
