"""One fight's facts as words, tables and charts."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from islandsim.content.assumptions import OTHER_STAND_INS, assumptions
from islandsim.content.conditions import described
from islandsim.content.roster import Form
from islandsim.studies.fight.measure import (
    CARDS,
    FIRST_STRIKE,
    Chances,
    Edge,
    FormPair,
    Outcome,
    Reasons,
    Source,
    favourite,
)
from simcore.jit.records import Array
from simcore.result import Bars, Entry, Line, Lines, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import LEVEL, Estimate
from simcore.words import counted, listed

_MOST_ROWS = 9  # in the terminal
_MOST_LINES_TOGETHER, _MOST_LINES = 6, 12
_MOST_POINTS = 40
_LEAST_SHOWN = 0.0005  # anything smaller is written as 0.0 points
_ASSUMED = "The result rests on assumed figures."
_STAND_IN_WORDS = {"none": "none", "weaker": "weaker ones", "stronger": "stronger ones"}


def present(outcome: Outcome) -> Result:
    """Who wins, followed by the reasons if there are any."""
    result, reasons, names = _who_wins(outcome), outcome.reasons, outcome.names
    conditions = described(outcome.pair.corners)
    if reasons is None:
        return replace(result, answer=[*result.findings, _about_length(outcome), conditions])
    parts = [_the_ending(outcome, reasons), _by_form(reasons.forms, names), _the_edge(outcome, reasons)]
    parts.append(_under_stand_ins(outcome, reasons))
    charts = [chart for part in parts for chart in part.charts]
    if result.assumed:
        charts = [replace(chart, caption=f"{chart.caption} {_ASSUMED}") for chart in charts]
    keys = {key: value for part in (result, *parts) for key, value in part.keys.items()}
    fighters = zip(keys["fighters"], reasons.energies_left, strict=True)
    fewer = f"Beyond who wins and the mean length, each sampled figure rests on {reasons.games:,} fights."
    return replace(
        result,
        answer=[*(finding for part in (result, *parts) for finding in part.findings), conditions],
        summaries=[table for part in (result, *parts) for table in part.summaries],
        tables=[table for part in (result, *parts) for table in part.tables],
        charts=[*result.charts, *charts],
        keys={
            **keys,
            "fighters": [{**row, "energies_left": left} for row, left in fighters],
            "side_games": reasons.games,
        },
        method=fewer if reasons.games < outcome.games else "",
    )


def _who_wins(outcome: Outcome) -> Result:
    names, corners, draws, rounds = outcome.names, outcome.pair.corners, outcome.draws, outcome.rounds
    title, assumed = f"{names[0]} against {names[1]}", assumptions(outcome.variant, corners)
    endings, shares = [f"{names[0]} wins", f"{names[1]} wins", "Draw"], [*outcome.wins, draws]
    fighters: list[dict[str, Entry]] = [
        {"name": corner.name, "win_rate": rate} for corner, rate in zip(corners, outcome.wins, strict=True)
    ]
    basis = f"Lines give the 95% interval of {outcome.games:,} fights." if outcome.games else "These are exact odds."
    verdict, *others = _verdict(names, outcome.wins, draws, outcome.why_draws)
    return Result(
        title,
        answer=[f"{verdict} {playtests.sentence(outcome.playtest, 'fight')}".strip(), *others],
        summaries=[Table("", [{"Outcome": a, "Chance": b} for a, b in zip(endings, shares, strict=True)])],
        tables=[Table("island-fight", [{**row, "draw_rate": draws, "rounds": rounds} for row in fighters])],
        charts=[
            Bars(
                name="island-fight",
                title=title,
                caption=f"{described(corners)} {basis} {_ASSUMED if assumed else ''}".strip(),
                x_title="Share of fights",
                labels=endings,
                values=shares,
                reference=(0.5, "half"),
            )
        ],
        assumed=assumed,
        keys={
            "games": outcome.games,
            "fighters": fighters,
            "draw_rate": draws,
            "rounds": rounds,
            "playtest": outcome.playtest,
        },
    )


def _verdict(names: Sequence[str], wins: Chances, draws: Estimate, why: str) -> Iterator[str]:
    if not (wins[0].value or wins[1].value):
        yield f"Every fight {'is' if draws.exact else 'was'} a draw: {why}."
        return
    if (ahead := favourite(wins)) is not None:
        yield f"{names[ahead]} is the favourite, and beats {names[1 - ahead]} in {wins[ahead]} of their fights."
    elif draws.exact:
        yield f"They are level: each wins {wins[0]} of the fights."
    else:
        yield f"It is too close to call: {names[0]} wins {wins[0]} of the fights, and {names[1]} {wins[1]}."
    if draws.value > (LEVEL if draws.exact else 0):
        yield f"{draws} of the fights are draws: {why}."


def _about_length(outcome: Outcome, spread: str = "") -> str:
    return f"A fight lasts {outcome.rounds:.2} rounds on average{spread}."


def _the_ending(outcome: Outcome, reasons: Reasons) -> Result:
    spread = ""
    if reasons.lengths:
        short, long = (int(reasons.lengths[each].value) for each in ("p5", "p95"))
        spread = _spread_in_words(short, long, int(outcome.variant.settings["round_limit"]))
    findings = [_about_length(outcome, spread)]
    if ends := [f"{name} has {each}" for name, each in zip(outcome.names, reasons.energies_left, strict=True) if each]:
        findings.append(f"After a win, {', and '.join([f'{ends[0]} energies left on average', *ends[1:]])}.")
    return Result("", findings, keys={"rounds_spread": reasons.lengths})


def _spread_in_words(short: int, long: int, limit: int) -> str:
    if long == limit:
        return f", and some reach the limit of {counted(limit, 'round')}"
    return f"; at least nine in ten last {counted(long, 'round') if short == long else f'{short:,} to {long:,}'}"


def _by_form(pairs: Sequence[FormPair], names: Sequence[str]) -> Result:
    return Result(
        "",
        answer=[_about_damage(pairs, names)],
        summaries=[_summary(pairs, names)] if len(pairs) > 1 else [],
        tables=[
            Table("island-fight-forms", [_tidy(pair) for pair in pairs]),
            Table("island-fight-damage", list(_damage_rows(pairs, names))),
        ],
        charts=[_damage_chart(pairs, names)],
        keys={"forms": [_as_json(pair) for pair in pairs]},
    )


def _about_damage(pairs: Sequence[FormPair], names: Sequence[str]) -> str:
    means = []
    for place in range(2):
        least, most = (f"{pick(each.mean_damage(place) for each in pairs):,.1f}" for pick in (min, max))
        means.append(least if least == most else f"{least} to {most}")
    by_form = ", depending on the forms" if any(" to " in mean for mean in means) else ""
    return f"On average a roll by {names[0]} deals {means[0]} damage, and one by {names[1]} {means[1]}{by_form}."


def _short(form: Form) -> str:
    return f"{form.transformation}+" if form.transformation else "base"


def _transforms(pairs: Sequence[FormPair], place: int) -> bool:
    return any(pair.forms[place].transformation for pair in pairs)


def _commonest(pairs: Sequence[FormPair]) -> list[FormPair]:
    return sorted(pairs, key=lambda pair: -pair.share)


def _summary(pairs: Sequence[FormPair], names: Sequence[str]) -> Table:
    shown = pairs if len(pairs) <= _MOST_ROWS else _commonest(pairs)[:_MOST_ROWS]
    rows: list[dict[str, Entry]] = [
        {
            **{f"{names[each]}'s form": _short(pair.forms[each]) for each in range(2) if _transforms(pairs, each)},
            "Comes up": Estimate.known(pair.share, is_rate=True),
            f"{names[0]} wins": pair.wins[0],
            **{f"{names[place]} deals": pair.mean_damage(place) for place in range(2)},
        }
        for pair in shown
    ]
    note = f"The {len(shown)} commonest of {len(pairs)} pairs of forms. The JSON and the CSV file have all."
    return Table("By form", rows, note if len(shown) < len(pairs) else "")


def _tidy(pair: FormPair) -> dict[str, Entry]:
    return {
        "form": pair.forms[0].label,
        "opponent_form": pair.forms[1].label,
        "share": pair.share,
        "strikes_first": pair.strikes_first,
        "win_rate": pair.wins[0],
        "opponent_win_rate": pair.wins[1],
        "damage": pair.mean_damage(0),
        "opponent_damage": pair.mean_damage(1),
    }


def _as_json(pair: FormPair) -> dict[str, Any]:
    chances = [each.tolist() for each in pair.damage]
    return {**_tidy(pair), "damage_chances": chances[0], "opponent_damage_chances": chances[1]}


def _damage_rows(pairs: Sequence[FormPair], names: Sequence[str]) -> Iterator[dict[str, Entry]]:
    for place, pair in itertools.product(range(2), pairs):
        who = {"attacker": names[place], "form": pair.forms[place].label, "against": pair.forms[1 - place].label}
        for damage in np.flatnonzero(pair.damage[place]):
            yield {**who, "damage": int(damage), "chance": float(pair.damage[place][damage])}


def _damage_chart(pairs: Sequence[FormPair], names: Sequence[str]) -> Lines:
    by_side = [_distinct_rolls(pairs, names, place) for place in range(2)]
    rolls = [roll for side in by_side for roll in list(side.items())[: _MOST_LINES // 2]]
    left_out = " Only the commonest forms are shown." if len(rolls) < sum(map(len, by_side)) else ""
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


def _distinct_rolls(pairs: Sequence[FormPair], names: Sequence[str], place: int) -> dict[str, Array]:
    """One fighter's rolls by label, the commonest first. A label names a form only if the roll depends on it."""

    def depends_on(whose: int) -> bool:
        return any(
            a.forms[1 - whose] is b.forms[1 - whose] and not _alike(a.damage[place], b.damage[place])
            for a, b in itertools.combinations(pairs, 2)
        )

    on_own, on_enemys = depends_on(place), depends_on(1 - place)
    rolls: dict[str, Array] = {}
    for pair in _commonest(pairs):
        own = f", {_short(pair.forms[place])} form" if on_own else ""
        enemys = f", against {_short(pair.forms[1 - place])}" if on_enemys else ""
        rolls.setdefault(names[place] + own + enemys, pair.damage[place])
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


def _the_edge(outcome: Outcome, reasons: Reasons) -> Result:
    edges, names = reasons.edges, outcome.names
    if not edges:
        return Result("", keys={"edge": []})
    rows: list[dict[str, Entry]] = [
        {
            "source": edge.source.kind,
            "fighter": edge.source.fighter,
            "slot": edge.source.slot,
            "difference": edge.gain,
            "significant": edge.is_clear,
        }
        for edge in edges
    ]
    heading = f"Points added to {names[0]}'s chance"
    summary: list[dict[str, Entry]] = [{"What": _label(each.source), heading: each.gain.scaled(100)} for each in edges]
    if not all(edge.is_clear for edge in edges):
        for row, edge in zip(summary, edges, strict=True):
            row[""] = "" if edge.is_clear else "no effect" if edge.gain.exact else "may be luck"
    note = "Each is set against the same fight without that one thing, so they need not add up."
    if any(edge.source.kind == FIRST_STRIKE for edge in edges):
        note += " Without the first strike, a coin says who starts."
    fights = f" Lines give the 95% interval of {reasons.games:,} fights." if reasons.games else ""
    return Result(
        "",
        answer=[_about_the_edge(edges, names[0], exact=not reasons.games)],
        summaries=[Table("Where the edge comes from", summary, note)],
        tables=[Table("island-fight-edge", rows)],
        charts=[
            Bars(
                name="island-fight-edge",
                title=f"{names[0]} against {names[1]}: where the edge comes from",
                caption=f"{note} {described(outcome.pair.corners)}{fights}",
                x_title=f"{heading} of winning",
                labels=[_label(edge.source) for edge in edges],
                values=[edge.gain.scaled(100) for edge in edges],
                reference=(0, "no effect"),
            )
        ],
        keys={"edge": rows},
    )


def _label(source: Source) -> str:
    """For a table or a chart."""
    if source.kind == FIRST_STRIKE:
        return f"{source.fighter or 'Who'} strikes first"
    if source.kind == CARDS:
        return "The cards"
    return f"{source.fighter}: {source.text}" if source.text else _phrase(source)


def _phrase(source: Source) -> str:
    """For within a sentence."""
    if source.kind == FIRST_STRIKE:
        return f"{source.fighter}'s first strike" if source.fighter else "who strikes first"
    if source.kind == CARDS:
        return "the play of cards"
    return f'{source.fighter}\'s "{source.text}"' if source.text else f"{source.fighter}'s ability {source.slot}"


def _about_the_edge(edges: Sequence[Edge], name: str, exact: bool) -> str:
    clear = [edge for edge in edges if edge.is_clear and abs(edge.gain.value) >= _LEAST_SHOWN]
    if not clear:
        how_much = "by less than 0.1 points" if exact else "too little to tell"
        return f"Taking away any one thing changes {name}'s chance {how_much}."
    helping, harming = ([edge for edge in clear if sign * edge.gain.value > 0][:1] for sign in (1, -1))
    parts = [f"{_phrase(edge.source)} adds {edge.gain.scaled(100)} points to {name}'s chance" for edge in helping]
    whence = "away" if helping else f"from {name}'s chance"
    parts += [f"{_phrase(edge.source)} takes {edge.gain.scaled(-100)} points {whence}" for edge in harming]
    return f"Why: {', and '.join(parts)}."


def _under_stand_ins(outcome: Outcome, reasons: Reasons) -> Result:
    if not (others := reasons.stand_ins):
        return Result("", keys={"stand_ins": []})
    ahead, leaders = favourite(outcome.wins), {favourite(each, len(others)) for each in others.values()}
    shown = ahead or 0
    figures = listed(f"{each[shown]} with {_STAND_IN_WORDS[name]}" for name, each in others.items())
    rows: list[dict[str, Entry]] = [
        {"name": name, "ability": OTHER_STAND_INS[name], "win_rate": each[0], "opponent_win_rate": each[1]}
        for name, each in others.items()
    ]
    sentence = f"{_how_far_it_holds(ahead, leaders, outcome.names)}: {outcome.names[shown]} wins {figures}."
    return Result("", [sentence], keys={"stand_ins": rows})


def _how_far_it_holds(ahead: int | None, leaders: set[int | None], names: Sequence[str]) -> str:
    others = "with other stand-ins for the assumed damage abilities"
    if leaders == {ahead}:
        return f"{'No favourite emerges' if ahead is None else f'{names[ahead]} stays the favourite'} {others}"
    if leaders - {ahead, None}:
        return f"The verdict changes {others}"
    return f"The lead is not always clear {others}"
