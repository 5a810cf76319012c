"""Where the edge in a fight comes from: each thing is weighed against the same fight without it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from islandsim.conditions import described, told_apart
from islandsim.kernel.records import SLOTS
from islandsim.phrases import NONE
from islandsim.studies.fight.forms import Meeting
from islandsim.studies.fight.trials import Trials
from islandsim.studies.pairs import Pair
from simcore.result import Bars, Entry, Result, Table
from simcore.stats.estimates import Estimate, verdict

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
