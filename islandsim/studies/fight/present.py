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
    Edge,
    FormPair,
    Outcome,
    Reasons,
    Source,
)
from islandsim.studies.fight_words import (
    GUESSED_ABILITIES,
    OTHER_GUESSES,
    TOO_CLOSE,
    WHAT_WAS_TRIED,
    basis,
    percent,
    sentences,
    what_is_guessed,
    why_drawn,
)
from simcore.jit.records import Array
from simcore.result import Bars, Chart, Entry, Line, Lines, NextStep, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import LEVEL, Estimate
from simcore.words import counted

_MOST_FORMS = 9  # pairs of them, in a table
_MOST_LINES_TOGETHER, _MOST_LINES = 6, 12
_MOST_POINTS = 40
_NEARLY_EVEN = 0.1  # between the two chances
_LEAST_EDGE = 0.005  # a smaller one changes no whole percentage

Row = dict[str, Entry]


def present(outcome: Outcome) -> Result:
    """Who wins, followed by the reasons if there are any."""
    names, combatants, draws, rounds = outcome.names, outcome.pair.combatants, outcome.draws, outcome.rounds
    title = f"{names[0]} against {names[1]}"
    fighters: list[Row] = [
        {"name": combatant.name, "win_rate": rate} for combatant, rate in zip(combatants, outcome.wins, strict=True)
    ]
    doubts = sentences(what_is_guessed(outcome.variant, combatants))
    if 0 < outcome.draws.value < 1:
        doubts.insert(
            0, f"{percent(draws)} of the fights are draws: {why_drawn(outcome.draw_causes, outcome.variant)}."
        )
    result = Result(
        f"Adventure Island: {title}",
        answer=list(_answer(outcome)),
        table=_what_if(outcome),
        doubts=doubts,
        next_step=NextStep("replay", {"fighter": combatants[0].name, "opponent": combatants[1].name}),
        details=sentences(*_details(outcome), playtests.sentence(outcome.playtest, "fight"), described(combatants)),
        tables=[Table("island-fight", [{**row, "draw_rate": draws, "rounds": rounds} for row in fighters])],
        charts=[
            Bars(
                name="island-fight",
                title=title,
                caption=_basis(outcome),
                x_title="Share of fights",
                labels=[f"{names[0]} wins", f"{names[1]} wins", "Draw"],
                values=[*outcome.wins, draws],
                reference=(0.5, "half"),
            )
        ],
        assumed=assumptions(outcome.variant, combatants),
        keys={
            "games": outcome.games,
            "fighters": fighters,
            "draw_rate": draws,
            "rounds": rounds,
            "playtest": outcome.playtest,
        },
    )
    return _with_reasons(result, outcome, outcome.reasons) if outcome.reasons else result


def _answer(outcome: Outcome) -> Iterator[str]:
    names, wins, ahead = outcome.names, outcome.wins, outcome.ahead
    if not (wins[0].value or wins[1].value):
        yield f"Nobody wins: {why_drawn(outcome.draw_causes, outcome.variant)}."
        return
    if outcome.depends_on_a_guess:
        yield f"Who is ahead depends on {GUESSED_ABILITIES}."
    elif ahead is None:
        yield "It is too close to call." if outcome.games else "The fight is even."
    elif abs(wins[0].value - wins[1].value) < _NEARLY_EVEN:
        yield f"The fight is nearly even, with {names[ahead]} just ahead."
    else:
        yield f"{names[ahead]} is the favourite."
    opening = "As we guessed them, " if outcome.depends_on_a_guess else ""
    yield f"{opening}{names[0]} wins {percent(wins[0])} of the fights, and {names[1]} {percent(wins[1])}."
    if outcome.reasons and (edges := outcome.reasons.edges):
        clear = [edge for edge in edges if edge.is_clear and abs(edge.gain.value) >= _LEAST_EDGE]
        yield f"What counts most is {_phrase(clear[0].source)}." if clear else "No one thing clearly decides it."


def _what_if(outcome: Outcome) -> Table:
    chances, note = [("as it is", percent(outcome.wins[0]), "")], ""
    if reasons := outcome.reasons:
        chances += [
            (
                f"without {_phrase(edge.source)}",
                percent(edge.without),
                "" if edge.is_clear or edge.gain.exact else TOO_CLOSE,
            )
            for edge in reasons.edges
        ]
        chances += [
            (f"if the guessed damage abilities are {OTHER_GUESSES[guess]}", percent(wins[0]), "")
            for guess, wins in reasons.stand_ins.items()
        ]
    rows: list[Row] = [{"The fight": what, f"{outcome.names[0]} wins": chance} for what, chance, _ in chances]
    if any(mark for *_, mark in chances):
        rows = [{**row, "": mark} for row, (*_, mark) in zip(rows, chances, strict=True)]
        note = f"{TOO_CLOSE} too close to call whether it changes anything."
    return Table("", rows, note)


def _phrase(source: Source) -> str:
    if source.kind == FIRST_STRIKE:
        return f"{source.fighter}'s higher initiative" if source.fighter else "the gap in initiative"
    if source.kind == CARDS:
        return "the play of cards"
    return f'{source.fighter}\'s "{source.text}"' if source.text else f"{source.fighter}'s ability {source.slot}"


def _details(outcome: Outcome) -> Iterator[str]:
    yield f"A fight lasts {outcome.rounds.brief()} rounds on average."
    if not (reasons := outcome.reasons):
        return
    if reasons.lengths:
        short, long = (int(reasons.lengths[each].value) for each in ("p5", "p95"))
        if long == outcome.variant.settings["round_limit"]:
            yield f"Some reach the limit of {counted(long, 'round')}."
        else:
            yield f"Nine in ten last {f'{short:,} to ' if short < long else ''}{counted(long, 'round')}."
    for name, left in zip(outcome.names, reasons.energies_left, strict=True):
        if left:
            yield f"After a win, {name} has {left.brief()} energies left on average."


def _with_reasons(result: Result, outcome: Outcome, reasons: Reasons) -> Result:
    names, forms = outcome.names, reasons.forms
    edges: list[Row] = [
        {
            "source": edge.source.kind,
            "fighter": edge.source.fighter,
            "slot": edge.source.slot,
            "difference": edge.gain,
            "significant": edge.is_clear,
        }
        for edge in reasons.edges
    ]
    tables = [
        Table("island-fight-forms", [_tidy(pair) for pair in forms]),
        Table("island-fight-damage", list(_damage_rows(forms, names))),
    ]
    charts: list[Chart] = [_damage_chart(outcome, forms)]
    if edges:
        tables.append(Table("island-fight-edge", edges))
        charts.append(_edge_chart(outcome, reasons.edges))
    fighters = zip(result.keys["fighters"], reasons.energies_left, strict=True)
    fewer = f"Beyond who wins and the mean length, each figure rests on {reasons.games:,} fights."
    return replace(
        result,
        summaries=[_by_form(forms, names)],
        tables=[*result.tables, *tables],
        charts=[*result.charts, *charts],
        keys={
            **result.keys,
            "fighters": [{**row, "energies_left": left} for row, left in fighters],
            "rounds_spread": reasons.lengths,
            "forms": [_as_json(pair) for pair in forms],
            "edge": edges,
            "stand_ins": [
                {"name": name, "ability": OTHER_STAND_INS[name], "win_rate": wins[0], "opponent_win_rate": wins[1]}
                for name, wins in reasons.stand_ins.items()
            ],
            "side_games": reasons.games,
        },
        method=" ".join(
            sentences(fewer if reasons.games < outcome.games else "", WHAT_WAS_TRIED if reasons.stand_ins else "")
        ),
    )


def _basis(outcome: Outcome) -> str:
    luck = "Dark lines show how far luck could move a bar." if outcome.games else "These are exact odds."
    return f"{luck} {basis(outcome.variant, outcome.pair.combatants)}"


def _edge_chart(outcome: Outcome, edges: Sequence[Edge]) -> Bars:
    names = outcome.names
    return Bars(
        name="island-fight-edge",
        title=f"{names[0]} against {names[1]}: what decides the fight",
        caption=f"Each is set against the same fight without it, so they need not add up. {_basis(outcome)}",
        x_title=f"How much more often {names[0]} wins for it",
        labels=[_phrase(edge.source) for edge in edges],
        values=[edge.gain for edge in edges],
        reference=(0, "no effect"),
    )


def _short(form: Form) -> str:
    return f"{form.transformation}+" if form.transformation else "base"


def _transforms(pairs: Sequence[FormPair], place: int) -> bool:
    return any(pair.forms[place].transformation for pair in pairs)


def _commonest(pairs: Sequence[FormPair]) -> list[FormPair]:
    return sorted(pairs, key=lambda pair: -pair.share)


def _by_form(pairs: Sequence[FormPair], names: Sequence[str]) -> Table:
    shown = pairs if len(pairs) <= _MOST_FORMS else _commonest(pairs)[:_MOST_FORMS]
    rows: list[dict[str, Entry]] = [
        {
            **{f"{names[each]}'s form": _short(pair.forms[each]) for each in range(2) if _transforms(pairs, each)},
            "Comes up": percent(Estimate.known(pair.share, is_rate=True)),
            f"{names[0]} wins": percent(pair.wins[0]),
            **{f"{names[place]} deals": pair.mean_damage(place) for place in range(2)},
        }
        for pair in shown
    ]
    note = f"The {len(shown)} commonest of {len(pairs)} pairs of forms. The JSON and the CSV file have all."
    note = (note if len(shown) < len(pairs) else "") + _beyond_a_usual_roll(pairs)
    return Table("Wins, and the damage of an average roll", rows, note.strip())


def _beyond_a_usual_roll(pairs: Sequence[FormPair]) -> str:
    return "" if all(pair.is_plain for pair in pairs) else " The damage leaves out effects that come and go."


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


def _damage_chart(outcome: Outcome, pairs: Sequence[FormPair]) -> Lines:
    names = outcome.names
    by_side = [_distinct_rolls(pairs, names, place) for place in range(2)]
    rolls = [roll for side in by_side for roll in list(side.items())[: _MOST_LINES // 2]]
    left_out = " Only the commonest forms are shown." if len(rolls) < sum(map(len, by_side)) else ""
    return Lines(
        name="island-fight-damage",
        title=f"{names[0]} against {names[1]}: the damage of one roll",
        caption="The further right a line lies, the harder the roll hits. These are exact chances, with any rerolls "
        f"and dodges, and before any card.{_beyond_a_usual_roll(pairs)}{left_out} "
        f"{what_is_guessed(outcome.variant, outcome.pair.combatants)}".strip(),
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
    combatants = sorted({0, *possible, *(damage + 1 for damage in possible)})
    points = range(len(tail)) if len(tail) <= _MOST_POINTS else combatants
    return Line(label, list(points), [Estimate.known(float(tail[damage]), is_rate=True) for damage in points])
