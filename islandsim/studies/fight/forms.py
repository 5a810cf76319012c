"""Each pair of forms in a fight: how often it comes up, who wins it, and what the dice deal."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from islandsim.conditions import told_apart
from islandsim.exact.rolls import damage_chances
from islandsim.kernel.match import Match, prepare_match
from islandsim.kernel.pairing import duel_of
from islandsim.kernel.records import FACES
from islandsim.roster import Form
from islandsim.studies.fight.trials import Trials
from islandsim.studies.pairs import Pair
from simcore.jit.records import Array
from simcore.result import Entry, Line, Lines, Result, Table
from simcore.stats.estimates import LEVEL, Estimate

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
