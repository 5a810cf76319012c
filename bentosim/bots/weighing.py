"""The weighing bot's choice of hands. Each pair of actions appeals by the sum of its parts, and is chosen by chance,
with odds that grow by a factor of e for each point of appeal.
"""

import functools
import math
import operator
from collections.abc import Iterator
from typing import Any

from bentosim.bots import options as part
from bentosim.bots.appraisal import appraise
from bentosim.bots.bot import PARTS, Bot, Mind, School, Seen
from bentosim.bots.chance import draw, has_slipped, surprise
from bentosim.bots.lanes import ABREAST, abreast, fields, most, set_lane
from bentosim.bots.options import ACTIONS_OF, FREE, OPEN_TO, OPTIONS, PART_NAMES, PARTS_OF, RULED_OUT_BY, USE_SPECIAL
from bentosim.bots.sums import add_lane_scaled, odds_of, weighed
from bentosim.bots.survey import survey
from bentosim.bots.weights import Weights
from bentosim.kernel.seats import action_of, at
from bentosim.kernel.table import GRAB, RIGHT, Table, neighbour
from simcore.compiled.bits import count_bits
from simcore.compiled.jit import inlined, shared
from simcore.compiled.streams import Stream
from simcore.compiled.vectors import vectorised

# Nobody at a real table keeps up a stand-off for ever. This is no weight, so that no training can unlearn it.
_PATIENCE, _RESTLESSNESS = 3.0, 4.0


@inlined
def take_seat(mind: Mind, seat: int, bot: Bot) -> None:
    _lay_out_weights(mind.weights[seat // ABREAST], seat % ABREAST, bot.weights)
    mind.ruled_out[seat] = RULED_OUT_BY[bot.barred]


@vectorised
def _lay_out_weights(laid_out: Seen, lane: int, weights: Weights) -> None:
    for _, rows, own in _parts(laid_out, weights):
        set_lane(rows, lane, own)


@shared
def hands(table: Table, seat: int, bot: Bot, mind: Mind, school: School | None, luck: Stream) -> tuple[int, int, int]:
    """The seats must be asked in order."""
    if mind.surveyed_round != table.round_number:
        survey(table, mind)
    lane, frozen = seat % ABREAST, _frozen_action(table, seat)
    if seat >= mind.seats_weighed:
        _weigh_seats(table, mind, seat - lane)
    slipped = has_slipped(bot, luck)
    if slipped:
        _level_odds(mind, lane)
    chosen = draw(mind, lane, OPTIONS, luck)
    if school is not None and bot.is_learning and not slipped:
        _learn(table, mind, school, seat, chosen)

    first, second = ACTIONS_OF[chosen, 0], ACTIONS_OF[chosen, 1]
    if frozen != FREE:
        first = second = first + second - frozen if chosen != USE_SPECIAL else GRAB
    elif at(mind.may_use_special & table.powers.freeze, neighbour(table, seat, RIGHT)):
        first, second = second, first  # the earlier action is the safer one to have frozen
    return first, second, int(chosen == USE_SPECIAL)


@inlined
def _frozen_action(table: Table, seat: int) -> int:
    if at(table.frozen_left, seat):
        return action_of(table.left_hands, seat)
    return action_of(table.right_hands, seat) if at(table.frozen_right, seat) else FREE


@shared
def _weigh_seats(table: Table, mind: Mind, first: int) -> None:
    mind.seats_weighed, mind.seen_is_kept = min(first + ABREAST, table.players), False
    for seat in range(first, mind.seats_weighed):
        allowed = OPEN_TO[_frozen_action(table, seat)] | at(mind.may_use_special, seat) << USE_SPECIAL
        mind.allowed[seat - first] = allowed & ~mind.ruled_out[seat]
    _add_up_odds(table, mind, first, mind.weights[first // ABREAST])


@vectorised
def _add_up_odds(table: Table, mind: Mind, first: int, weights: Seen) -> None:
    restlessness = _RESTLESSNESS * most(mind.weariness - _PATIENCE, 0.0)
    for which, heeded, seen in _parts(weights, appraise(table, mind, first)):
        appeal = weighed(heeded, seen)
        abreast(mind.parts, which * ABREAST)[:] = appeal + restlessness if which == GRAB else appeal
    abreast(mind.parts, part.NOTHING * ABREAST)[:] = 0.0
    mind.parts[:] = odds_of(mind.parts)
    all_odds = 0.0
    for option, parts in enumerate(PARTS_OF.tolist()):
        odds = [abreast(mind.parts, which * ABREAST) for which in parts if which != part.NOTHING]
        all_odds = all_odds + functools.reduce(operator.mul, odds) * (mind.allowed & 1 << option != 0)
        mind.odds_so_far[option + 1] = all_odds


def _parts(*records: Any) -> Iterator[tuple[Any, ...]]:
    """Each part's number, with its field in each record. `Weights` has one field for the two sides."""
    for name, which in PART_NAMES.items():
        for side in range(math.prod(Seen.dtype[name].shape)):
            yield which + side, *(each[name][side] if each.dtype[name].shape else each[name] for each in records)


@inlined
def _level_odds(mind: Mind, lane: int) -> None:
    for options in range(1, OPTIONS + 1):
        mind.odds_so_far[options, lane] = count_bits(mind.allowed[lane] & (1 << options) - 1)


@shared
def _learn(table: Table, mind: Mind, school: School, seat: int, chosen: int) -> None:
    """Each part gets the credit of the options that it is part of."""
    lane = seat % ABREAST
    for each in range(PARTS):
        school.credits[each] = 0.0
    for option in range(OPTIONS):
        if mind.allowed[lane] >> option & 1:
            credit = surprise(mind, lane, option, chosen, OPTIONS)
            for place in range(3):
                school.credits[PARTS_OF[option, place]] += credit
    if not mind.seen_is_kept:
        _keep_seen(table, mind, school, seat - lane)
        mind.seen_is_kept = True
    _add_to_lesson(school.lessons[seat], school, lane)


@vectorised
def _keep_seen(table: Table, mind: Mind, school: School, first: int) -> None:
    for row, seen in zip(fields(school.seen), fields(appraise(table, mind, first)), strict=True):
        row[:] = seen


@vectorised
def _add_to_lesson(lesson: Weights, school: School, lane: int) -> None:
    for which, weights, seen in _parts(lesson, school.seen):
        add_lane_scaled(weights, seen, lane, school.credits[which])
