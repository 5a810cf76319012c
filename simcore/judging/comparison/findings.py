"""A comparison in words."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from simcore.inputs.settings import shown
from simcore.judging.comparison.evidence import Evidence
from simcore.judging.comparison.labels import heading_of, label_of
from simcore.judging.comparison.sides import Edit, Sides
from simcore.judging.moves import Move, Shift
from simcore.judging.wording import capitalised, figure, joined
from simcore.study import BOT, Gauge
from simcore.words import counted, listed

_LEADING, _FEW = 3, 4
_WORTH_TELLING = 1.1  # times the games


def the_change(sides: Sides[Any]) -> str:
    """`meat_points from 3 to 4, and adding Law`."""
    parts = [_told(edit, sides.after.readings) for edit in sides.edits]
    if sides.range:
        parts.insert(0, f"{sides.range.name} at {listed(map(shown, sides.range.values), 'or')}")
    parts = [listed(parts, most=_FEW)] if parts else []
    for verb, names in (("adding", sides.added), ("removing", sides.removed)):
        parts += [f"{verb} {listed(names, most=_FEW)}"] if names else []
    return "; ".join(parts) or "no change"


def _told(edit: Edit, readings: Mapping[str, str]) -> str:
    if reading := readings.get(f"{edit.setting}={shown(edit.after)}"):
        return f"ruling that {reading}"
    return f"{edit.setting} from {_value(edit.before)} to {_value(edit.after)}"


def _value(value: Any) -> str:
    return f'"{value}"' if isinstance(value, str) and " " in value else shown(value)


def effects(evidence: Evidence) -> Iterator[str]:
    """What really moved; or that nothing did, and in what sense."""
    if not evidence.differs:
        yield _no_difference(evidence)
        return
    told = leading(evidence)
    yield from only_for_yardsticks(evidence)
    for shift in told:
        yield joined(moved(evidence, shift), shift.holds(), playtest(evidence, shift.lead))
    if others := [shift for shift in evidence.shifts if shift not in told]:
        faint = sum(not any(move.can_be_felt for move in shift.moves) for shift in others)
        which = "but" if faint == len(others) else f"{faint:,} of them"
        unseen = f", {which} too little for any playtest to show" if faint else ""
        yield f"{counted(len(others), 'more metric')} moved{unseen}."
    if not told:
        yield _nothing_moved(evidence)
    yield from _largest_detail(evidence)
    if not told and not evidence.budget.exact:
        yield from _might_hide(evidence)


def only_for_yardsticks(evidence: Evidence) -> Iterator[str]:
    """If the largest news comes from bots that play too simply, what the others found must come before it."""
    gauges = [move.gauge for move in evidence.moves if move.gauge.standing >= 0]
    if gauges and evidence.shifts and evidence.shifts[0].lead.gauge.standing < 0:
        bots = listed(dict.fromkeys(gauge.cell[BOT] for gauge in gauges if BOT in gauge.cell))
        who = f"{bots} bots, the most credible here," if bots else "the most credible bots,"
        yield f"With {who} nothing clearly moved by enough for a playtest to show."


def leading(evidence: Evidence) -> list[Shift]:
    """Those that get a sentence of their own: any that a table could feel, or that are half as large as the first."""
    found = evidence.shifts
    return [each for each in found if each.lead.can_be_felt or 2 * each.lead.size >= found[0].lead.size][:_LEADING]


def moved(evidence: Evidence, shift: Shift) -> str:
    if not (swept := evidence.sides.range):
        return shift.sentence()
    lead = shift.lead
    along = evidence.along(lead.gauge)
    ends = sorted({0, along.index(lead), len(along) - 1})
    figures = listed(f"{along[end].after.brief(lead.decimals)} at {shown(swept.values[end])}" for end in ends)
    return (
        f"{called(lead.gauge)}: {figures}, against {lead.before.brief(lead.decimals)} before. "
        f"The largest change is {lead.amount()}, at {swept.name}={shown(swept.values[along.index(lead)])}."
    )


def playtest(evidence: Evidence, move: Move) -> str:
    return move.playtest(evidence.sides.study.game_word)


def _no_difference(evidence: Evidence) -> str:
    word = evidence.sides.study.game_word
    if evidence.sides.are_alike:
        return (
            "Nothing moved: both sides are the same game, so every figure differs by exactly 0. "
            "Give a change with --change NAME=VALUE, or a second scenario or sheet with --after FILE."
        )
    if evidence.budget.exact:
        return "Nothing moved: the exact odds are the same on both sides."
    if all(move.difference.exact for move in evidence.every_move):
        return f"Nothing moved: the change has no part in the {word}s compared, so every figure differs by exactly 0."
    return (
        f"Nothing moved: no {word} came out differently, of {evidence.games:,} on each side. "
        "The change never came into play, or made no difference when it did."
    )


def _nothing_moved(evidence: Evidence) -> str:
    if evidence.budget.exact:
        return "Nothing moved among the main figures."
    word = evidence.sides.study.game_word
    return f"Nothing clearly moved. Some {word}s came out differently, but the effect is too small to tell from chance."


def _largest_detail(evidence: Evidence) -> Iterator[str]:
    """Single pairs are worth a word. Other details repeat what leads, so they are told only if nothing does."""
    details = [shift for shift in evidence.details if shift.lead.gauge.square or not evidence.shifts]
    if details:
        lead = details[0].lead
        doubt = "" if evidence.shifts or evidence.budget.exact else "Check it with another --seed."
        yield f"The largest change in a detail is to {lead.told()}. {doubt or playtest(evidence, lead)}".strip()


def _might_hide(evidence: Evidence) -> Iterator[str]:
    """For each kind of figure, the largest change that these games could have missed."""
    bounds = []
    for kind in evidence.kinds.values():
        along = (move for each in kind for move in evidence.along(each.gauge))
        if unclear := [move for move in along if _reach(move) > 0]:
            widest = max(unclear, key=_reach)
            bounds.append(f"{_rounded_up(_reach(widest), widest.before.is_rate)} in {widest.gauge.words}")
    if bounds:
        yield f"The largest changes that could have been missed are {listed(bounds)}. A larger -n narrows these."


def _reach(move: Move) -> float:
    return max(-move.sure.low, move.sure.high)


def _rounded_up(amount: float, is_rate: bool) -> str:
    amount = min(100 * amount, 100) if is_rate else amount
    decimals = max(0, 1 - math.floor(math.log10(amount)))
    return f"{math.ceil(amount * 10**decimals) / 10**decimals:,.{decimals}f}" + (" points" if is_rate else "")


def peers(evidence: Evidence) -> list[Move]:
    """The leading figure and its like in the same cell, such as every character's wins at that table."""
    if not evidence.shifts:
        return []
    lead = evidence.shifts[0].lead.gauge
    return [move for move in evidence.kinds[lead.name[0]] if move.gauge.cell == lead.cell]


def spread(evidence: Evidence, side: str) -> Iterator[str]:
    """From the lowest to the highest of the leading figure's like, `before` or `after`: is the game more even?"""
    known = [move for move in peers(evidence) if not math.isnan(move.difference.value)]
    if len(known) > 2 and not (evidence.sides.range and side == "after"):
        lowest, *_, highest = sorted(known, key=lambda move: getattr(move, side).value)
        low, high = (f"{figure(getattr(move, side))} for {label_of(move, known)}" for move in (lowest, highest))
        yield f"{heading_of(known)}, {side} the change: from {low} to {high}."


def called(gauge: Gauge) -> str:
    return capitalised(gauge.in_full)


def one_sided(evidence: Evidence) -> Iterator[str]:
    """What could not be compared, because one side lacks it."""
    gauges = evidence.sides.gauges
    bot = evidence.best_bot
    if newcomers := [each for each in evidence.newcomers if each.gauge.cell.get(BOT) == bot]:
        figures = [each.gauge.placed(f"{each.gauge.words}, {figure(each.value)}") for each in newcomers]
        more = [f"and {len(figures) - _FEW:,} more"] if len(figures) > _FEW else []
        yield f'New on the "after" side, with nothing to set beside it: {"; ".join(figures[:_FEW] + more)}.'
    for side, left_out in (("before", gauges.only_before), ("after", () if newcomers else gauges.only_after)):
        if left_out:
            words = listed(dict.fromkeys(gauge.words for gauge in left_out), most=_FEW)
            yield f'Left out, since only the "{side}" side has it: {words}.'
    if gauges.trimmed:
        yield "To compare like with like, each average counts only the cases that both sides have."


def pairing(evidence: Evidence) -> str:
    if not (factor := evidence.unpaired_factor):
        return ""
    word = evidence.sides.study.game_word
    if factor < _WORTH_TELLING:
        return f"Both sides played the same luck, but the {word}s part ways so early that this saved few of them."
    saved = int(float(f"{evidence.games * (factor - 1):.2g}"))
    return (
        f"Both sides played the same luck. For the same margin on a typical figure, two separate runs would need "
        f"{factor:,.1f} times the {word}s: about {saved:,} more on each side."
    )


def caveats(evidence: Evidence) -> list[str]:
    sides = evidence.sides
    told = [each for side in (sides.before, *sides.afters) for each in sides.study.caveats(side)]
    if sides.study.options().get("retrain") and evidence.differs:
        told.append(
            "Each side's bots trained for equally long. Training has luck of its own, which the margins leave out: "
            "check a small change with another --seed."
        )
    alike: dict[str, str] = {}  # of those that differ only in a count, the "before" side's stands
    for sentence in told:
        alike.setdefault(re.sub(r"[\d,]", "", sentence), sentence)
    return list(alike.values())
