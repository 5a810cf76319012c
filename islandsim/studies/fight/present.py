"""Each pair of forms in a fight: how often it comes up, who wins it, and what the dice deal.

Where the edge in a fight comes from: each thing is weighed against the same fight without it.

All that `island fight` says beyond who wins. Each part is a `Result` of its own, to be joined to the headline.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from islandsim.content.assumptions import OTHER_STAND_INS, assumed_damage_abilities, with_other_stand_ins
from islandsim.content.cells import NONE
from islandsim.content.conditions import described, told_apart
from islandsim.content.roster import Form
from islandsim.exact.rolls import damage_chances
from islandsim.fights.match import Match, prepare_match
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import FACES, SLOTS
from islandsim.studies.fight.measure import Trials, energies_left, favourite
from islandsim.studies.pairs import ROUNDS, WIN_RATES, Pair
from simcore.jit.records import Array
from simcore.result import Bars, Entry, Line, Lines, Result, Table
from simcore.run.tally import Histogram
from simcore.stats.estimates import LEVEL, Estimate, verdict
from simcore.stats.intervals import percentile
from simcore.words import counted, listed

_MOST_ROWS = 9  # in the terminal
_MOST_LINES_TOGETHER, _MOST_LINES = 6, 12
_MOST_POINTS = 40


@dataclass(frozen=True)
class Meeting:
    """Two forms. Each list is in the order in which the fighters were named."""

    forms: Sequence[Form]
    share: float  # of all fights
    strikes_first: float  # the chance that the first named does
    wins: Sequence[Estimate]
    damage: Sequence[Array]  # the chance of each damage of a roll

    def mean_damage(self, place: int) -> float:
        return float(self.damage[place] @ np.arange(len(self.damage[place])))


def meetings_of(trials: Trials, overall: Sequence[Estimate]) -> list[Meeting]:
    """`overall` is each fighter's chance in the whole fight, which serves where nobody transforms."""
    pair, variant = trials.pair, trials.variant
    match = variant.packer.match(pair.by_side, Match)
    prepare_match(match)
    faces = [Counter(match.pairing.form_on_die[side].tolist()) for side in pair.sides]
    meetings = []
    for places in itertools.product(*faces):
        duel = match.pairing.duels[duel_of(*(places[each] for each in pair.sides))]
        fixed = Pair([replace(corner, form=place) for corner, place in zip(pair.corners, places, strict=True)])
        meetings.append(
            Meeting(
                [variant.fighters[corner.name][place] for corner, place in zip(pair.corners, places, strict=True)],
                share=faces[0][places[0]] * faces[1][places[1]] / FACES**2,
                strikes_first=float(np.mean(duel.first == pair.sides[0])),
                wins=overall if len(faces[0]) == len(faces[1]) == 1 else trials.chances(fixed, variant),
                damage=[damage_chances(duel.attacks[side]) for side in pair.sides],
            )
        )
    return meetings


def about_forms(meetings: Sequence[Meeting], pair: Pair) -> Result:
    names = told_apart(pair.corners)
    return Result(
        "",
        findings=[_about_damage(meetings, names)],
        summaries=[_summary(meetings, names)] if len(meetings) > 1 else [],
        tables=[
            Table("island-fight-forms", [_tidy(meeting) for meeting in meetings]),
            Table("island-fight-damage", list(_damage_rows(meetings, names))),
        ],
        charts=[_damage_chart(meetings, names)],
        keys={"forms": [_as_json(meeting) for meeting in meetings]},
    )


def _about_damage(meetings: Sequence[Meeting], names: Sequence[str]) -> str:
    means = []
    for place in range(2):
        least, most = (f"{pick(each.mean_damage(place) for each in meetings):,.1f}" for pick in (min, max))
        means.append(least if least == most else f"{least} to {most}")
    by_form = ", depending on the forms" * any(" to " in mean for mean in means)
    return f"On average a roll by {names[0]} deals {means[0]} damage, and one by {names[1]} {means[1]}{by_form}."


def _short(form: Form) -> str:
    return f"{form.transformation}+" if form.transformation else "base"


def _transforms(meetings: Sequence[Meeting], place: int) -> bool:
    return any(meeting.forms[place].transformation for meeting in meetings)


def _commonest(meetings: Sequence[Meeting]) -> list[Meeting]:
    return sorted(meetings, key=lambda meeting: -meeting.share)


def _summary(meetings: Sequence[Meeting], names: Sequence[str]) -> Table:
    shown = meetings if len(meetings) <= _MOST_ROWS else _commonest(meetings)[:_MOST_ROWS]
    rows: list[dict[str, Entry]] = [
        {
            **{
                f"{names[each]}'s form": _short(meeting.forms[each]) for each in range(2) if _transforms(meetings, each)
            },
            "Comes up": Estimate.known(meeting.share, is_rate=True),
            f"{names[0]} wins": meeting.wins[0],
            **{f"{names[place]} deals": meeting.mean_damage(place) for place in range(2)},
        }
        for meeting in shown
    ]
    note = f"The {len(shown)} commonest of {len(meetings)} pairs of forms. The JSON and the CSV file have all."
    return Table("By form", rows, note * (len(shown) < len(meetings)))


def _tidy(meeting: Meeting) -> dict[str, Entry]:
    return {
        "form": meeting.forms[0].label,
        "opponent_form": meeting.forms[1].label,
        "share": meeting.share,
        "strikes_first": meeting.strikes_first,
        "win_rate": meeting.wins[0],
        "opponent_win_rate": meeting.wins[1],
        "damage": meeting.mean_damage(0),
        "opponent_damage": meeting.mean_damage(1),
    }


def _as_json(meeting: Meeting) -> dict[str, Any]:
    chances = [each.tolist() for each in meeting.damage]
    return {**_tidy(meeting), "damage_chances": chances[0], "opponent_damage_chances": chances[1]}


def _damage_rows(meetings: Sequence[Meeting], names: Sequence[str]) -> Iterator[dict[str, Entry]]:
    for place, meeting in itertools.product(range(2), meetings):
        who = {"attacker": names[place], "form": meeting.forms[place].label, "against": meeting.forms[1 - place].label}
        for damage in np.flatnonzero(meeting.damage[place]):
            yield {**who, "damage": int(damage), "chance": float(meeting.damage[place][damage])}


def _damage_chart(meetings: Sequence[Meeting], names: Sequence[str]) -> Lines:
    by_side = [_distinct_rolls(meetings, names, place) for place in range(2)]
    rolls = [roll for side in by_side for roll in list(side.items())[: _MOST_LINES // 2]]
    left_out = " Only the commonest forms are shown." * (len(rolls) < sum(map(len, by_side)))
    return Lines(
        name="island-fight-damage",
        title=f"{names[0]} against {names[1]}: the damage of one roll",
        caption="The further right a line lies, the harder the roll hits. These are exact chances, with any rerolls "
        f"and dodges, and before any card.{left_out}",
        x_title="Damage",
        y_title="Chance of dealing at least this much",
        lines=[_at_least(label, chances) for label, chances in rolls],
        apart=len(rolls) > _MOST_LINES_TOGETHER,
    )


def _distinct_rolls(meetings: Sequence[Meeting], names: Sequence[str], place: int) -> dict[str, Array]:
    """One fighter's rolls by label, the commonest first. A label names a form only if the roll depends on it."""

    def depends_on(whose: int) -> bool:
        return any(
            a.forms[1 - whose] is b.forms[1 - whose] and not _alike(a.damage[place], b.damage[place])
            for a, b in itertools.combinations(meetings, 2)
        )

    on_own, on_enemys = depends_on(place), depends_on(1 - place)
    rolls: dict[str, Array] = {}
    for meeting in _commonest(meetings):
        own, enemys = f", {_short(meeting.forms[place])} form", f", against {_short(meeting.forms[1 - place])}"
        rolls.setdefault(names[place] + own * on_own + enemys * on_enemys, meeting.damage[place])
    return rolls


def _alike(a: Array, b: Array) -> bool:
    return len(a) == len(b) and bool(abs(a - b).max() < LEVEL)


def _at_least(label: str, chances: Array) -> Line:
    """A long line has points only at its corners."""
    tail = np.append(np.minimum(np.cumsum(chances[::-1])[::-1], 1), 0)
    possible = np.flatnonzero(chances).tolist()
    corners = sorted({0, *possible, *(damage + 1 for damage in possible)})
    points = range(len(tail)) if len(tail) <= _MOST_POINTS else corners
    return Line(label, list(points), [Estimate.known(float(tail[damage]), is_rate=True) for damage in points])


_LEAST_SHOWN = 0.0005  # anything smaller is written as 0.0 points


@dataclass(frozen=True)
class Source:
    kind: str
    label: str  # for a table or a chart
    phrase: str  # within a sentence
    fighter: str | None = None
    slot: int | None = None


def about_the_edge(trials: Trials, meetings: Sequence[Meeting]) -> Result:
    pair, names = trials.pair, told_apart(trials.pair.corners)
    gains = trials.gains(dict([*_striking_first(pair, meetings), *_abilities(trials), *_cards(pair)]))
    if not gains:
        return Result("", keys={"edge": []})
    gains = dict(sorted(gains.items(), key=lambda item: -abs(item[1].value)))
    clear = [source for source, gain in gains.items() if _is_clear(gain, len(gains))]
    rows: list[dict[str, Entry]] = [
        {
            "source": each.kind,
            "fighter": each.fighter,
            "slot": each.slot,
            "difference": gain,
            "significant": each in clear,
        }
        for each, gain in gains.items()
    ]
    heading = f"Points added to {names[0]}'s chance"
    summary: list[dict[str, Entry]] = [
        {"What": source.label, heading: gain.scaled(100), "": "" if source in clear else _no_verdict(gain)}
        for source, gain in gains.items()
    ]
    note = "Each is set against the same fight without that one thing, so they need not add up."
    if any(source.kind == "first_strike" for source in gains):
        note += " Without the first strike, a coin says who starts."
    fights = "" if trials.budget.exact else f" Lines give the 95% interval of {trials.budget.games:,} fights."
    return Result(
        "",
        findings=[_finding(gains, clear, names[0], trials.budget.exact)],
        summaries=[Table("Where the edge comes from", _without_blank_columns(summary), note)],
        tables=[Table("island-fight-edge", rows)],
        charts=[
            Bars(
                name="island-fight-edge",
                title=f"{names[0]} against {names[1]}: where the edge comes from",
                caption=f"{note} {described(pair.corners)}{fights}",
                x_title=f"{heading} of winning",
                labels=[source.label for source in gains],
                values=[gain.scaled(100) for gain in gains.values()],
                reference=(0, "no effect"),
            )
        ],
        keys={"edge": rows},
    )


def _striking_first(pair: Pair, meetings: Sequence[Meeting]) -> Iterator[tuple[Source, Pair]]:
    names, chances = told_apart(pair.corners), {meeting.strikes_first for meeting in meetings}
    if chances == {0.5}:
        return
    source = Source("first_strike", "Who strikes first", "who strikes first")
    if len(chances) == 1:
        name = names[chances == {0}]
        source = Source("first_strike", f"{name} strikes first", f"{name}'s first strike", name)
    yield source, Pair([replace(corner, initiative=0) for corner in pair.corners])


def _abilities(trials: Trials) -> Iterator[tuple[Source, Pair]]:
    corners = trials.pair.corners
    for place, (name, corner) in enumerate(zip(told_apart(corners), corners, strict=True)):
        for slot in range(SLOTS if corner.abilities else 0):
            texts = {form.abilities[slot].text for form in trials.variant.fighters[corner.name]}
            if texts == {NONE}:
                continue
            label = phrase = f"{name}'s ability {slot + 1}"
            if len(texts) == 1:  # the same in every form
                label, phrase = f"{name}: {min(texts)}", f'{name}\'s "{min(texts)}"'
            without = [replace(each, lost_slot=slot) if other == place else each for other, each in enumerate(corners)]
            yield Source("ability", label, phrase, name, slot + 1), Pair(without)


def _cards(pair: Pair) -> Iterator[tuple[Source, Pair]]:
    if any(corner.hand != () for corner in pair.corners):
        without = [replace(corner, hand=()) for corner in pair.corners]
        yield Source("cards", "The cards", "the play of cards"), Pair(without)


def _is_clear(gain: Estimate, among: int) -> bool:
    return verdict(gain, among=among).side != 0


def _no_verdict(gain: Estimate) -> str:
    return "no effect" if gain.exact else "may be luck"


def _without_blank_columns(rows: Sequence[Mapping[str, Entry]]) -> list[dict[str, Entry]]:
    return [{key: row[key] for key in row if any(each[key] != "" for each in rows)} for row in rows]


def _finding(gains: Mapping[Source, Estimate], clear: Sequence[Source], name: str, exact: bool) -> str:
    clear = [source for source in clear if abs(gains[source].value) >= _LEAST_SHOWN]
    if not clear:
        how_much = "by less than 0.1 points" if exact else "too little to tell"
        return f"Taking away any one thing changes {name}'s chance {how_much}."
    helping, harming = ([each for each in clear if sign * gains[each].value > 0][:1] for sign in (1, -1))
    parts = [f"{each.phrase} adds {_points(gains[each])} to {name}'s chance" for each in helping]
    whence = "away" if helping else f"from {name}'s chance"
    parts += [f"{each.phrase} takes {_points(gains[each])} {whence}" for each in harming]
    return f"Why: {', and '.join(parts)}."


def _points(gain: Estimate) -> str:
    return f"{gain.scaled(100 if gain.value > 0 else -100)} points"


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
