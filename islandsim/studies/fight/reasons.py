"""All that `island fight` says beyond who wins. Each part is a `Result` of its own, to be joined to the headline."""

import math
from collections.abc import Iterator, Sequence

from islandsim.conditions import told_apart
from islandsim.stand_ins import OTHER_STAND_INS, assumed_damage_abilities, with_other_stand_ins
from islandsim.studies.fight.edge import about_the_edge
from islandsim.studies.fight.forms import about_forms, meetings_of
from islandsim.studies.fight.trials import Trials, energies_left, favourite
from islandsim.studies.pairs import ROUNDS, WIN_RATES
from simcore.result import Entry, Result
from simcore.run.tally import Histogram
from simcore.stats.estimates import Estimate
from simcore.stats.intervals import percentile
from simcore.words import counted, listed

_STAND_IN_WORDS = {"none": "none", "weaker": "weaker ones", "stronger": "stronger ones"}


def reasons(trials: Trials, wins: Sequence[Estimate], rounds: Estimate) -> Iterator[Result]:
    """`wins` and `rounds` are the headline's."""
    yield _about_the_end(trials, rounds)
    meetings = meetings_of(trials, wins)
    yield about_forms(meetings, trials.pair)
    yield about_the_edge(trials, meetings)
    yield _about_stand_ins(trials, wins)


def about_length(rounds: Estimate, spread: str = "") -> str:
    return f"A fight lasts {rounds:.2} rounds on average{spread}."


def _about_the_end(trials: Trials, rounds: Estimate) -> Result:
    pair, names = trials.pair, told_apart(trials.pair.corners)
    metrics = [energies_left(side) for side in pair.sides]
    lengths = Histogram("lengths", ROUNDS.column, int(trials.variant.settings["round_limit"]))
    sample = trials.samples([pair.setup(trials.variant)], (*metrics, *WIN_RATES), (lengths,))[0]
    left = [None if math.isnan(each.value) else each for each in (sample[metric.name] for metric in metrics)]
    ends = [f"{name} has {each}" for name, each in zip(names, left, strict=True) if each]
    spread, words = None, ""
    if counts := sample.counts(lengths.name):
        spread = {"p5": percentile(counts, 0.05), "p50": percentile(counts, 0.5), "p95": percentile(counts, 0.95)}
        words = _spread_in_words(int(spread["p5"].value), int(spread["p95"].value), lengths.highest)
    findings = [about_length(rounds, words)]
    if ends:
        findings.append(f"After a win, {', and '.join([f'{ends[0]} energies left on average', *ends[1:]])}.")
    return Result("", findings, keys={"rounds_spread": spread, "energies_left": left})


def _spread_in_words(short: int, long: int, limit: int) -> str:
    if long == limit:
        return f", and some reach the limit of {counted(limit, 'round')}"
    return f"; at least nine in ten last {counted(long, 'round') if short == long else f'{short:,} to {long:,}'}"


def _about_stand_ins(trials: Trials, wins: Sequence[Estimate]) -> Result:
    pair, variant, names = trials.pair, trials.variant, told_apart(trials.pair.corners)
    forms = {form.label for corner in pair.corners if corner.abilities for form in variant.fighters[corner.name]}
    if not any(setting.rpartition(".")[0] in forms for setting in assumed_damage_abilities(variant)):
        return Result("", keys={"stand_ins": []})
    others = {name: trials.chances(pair, other) for name, other in with_other_stand_ins(variant).items()}
    ahead, leaders = favourite(wins), {favourite(each, len(others)) for each in others.values()}
    shown = ahead or 0
    figures = listed(f"{each[shown]} with {_STAND_IN_WORDS[name]}" for name, each in others.items())
    rows: list[dict[str, Entry]] = [
        {"name": name, "ability": OTHER_STAND_INS[name], "win_rate": each[0], "opponent_win_rate": each[1]}
        for name, each in others.items()
    ]
    sentence = f"{_how_far_it_holds(ahead, leaders, names)}: {names[shown]} wins {figures}."
    return Result("", [sentence], keys={"stand_ins": rows})


def _how_far_it_holds(ahead: int | None, leaders: set[int | None], names: Sequence[str]) -> str:
    others = "with other stand-ins for the assumed damage abilities"
    if leaders == {ahead}:
        return f"{'No favourite emerges' if ahead is None else f'{names[ahead]} stays the favourite'} {others}"
    if leaders - {ahead, None}:
        return f"The verdict changes {others}"
    return f"The lead is not always clear {others}"
