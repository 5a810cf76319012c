"""The weighing bot's choice of hands. Each pair of actions appeals by the sum of its parts, and is chosen by chance,
with odds that grow by a factor of e for each point of appeal.
"""

from typing import Any

from bentosim.bots import options as part
from bentosim.bots.appraisal import appraise
from bentosim.bots.bot import Bot, Mind
from bentosim.bots.chance import draw, has_slipped, surprise
from bentosim.bots.options import ACTIONS_OF, FREE, OPEN_TO, OPTIONS, PARTS, PARTS_OF, RULED_OUT_BY, USE_SPECIAL
from bentosim.bots.sums import add_scaled, odds_of, weighed
from bentosim.bots.survey import survey
from bentosim.bots.weights import Weights
from bentosim.kernel.seats import action_of, at
from bentosim.kernel.table import BLOCK_LEFT, EAT, GRAB, RIGHT, STEAL_LEFT, Table, neighbour
from simcore.compiled.jit import inlined, shared
from simcore.compiled.streams import Stream

# Nobody at a real table keeps up a stand-off for ever. This is no weight, so that no training can unlearn it.
_PATIENCE, _RESTLESSNESS = 3.0, 4.0


@shared
def hands(table: Table, seat: int, bot: Bot, mind: Mind, luck: Stream) -> tuple[int, int, int]:
    if mind.surveyed_round != table.round_number:
        survey(table, mind)
    frozen = _frozen_action(table, seat)
    allowed = OPEN_TO[frozen] | int(mind.glances[seat].is_ready) << USE_SPECIAL
    allowed &= ~RULED_OUT_BY[bot.barred]

    appraise(table, mind, seat)
    _each_part(mind, bot.weights, False)
    mind.parts[GRAB] += _RESTLESSNESS * max(0.0, mind.weariness - _PATIENCE)
    slipped = has_slipped(bot, luck)
    parts, all_odds, heed = mind.parts, 0.0, 0.0 if slipped else 1.0
    for each in range(PARTS):
        parts[each] = odds_of(heed * parts[each])
    for option in range(OPTIONS):
        if allowed >> option & 1:
            all_odds += parts[PARTS_OF[option, 0]] * parts[PARTS_OF[option, 1]] * parts[PARTS_OF[option, 2]]
        mind.odds_so_far[option + 1] = all_odds
    chosen = draw(mind, OPTIONS, luck)
    if bot.is_learning and not slipped:
        _learn(mind, seat, chosen, allowed)

    first, second = ACTIONS_OF[chosen, 0], ACTIONS_OF[chosen, 1]
    if frozen != FREE:
        first = second = first + second - frozen if chosen != USE_SPECIAL else GRAB
    elif mind.glances[neighbour(table, seat, RIGHT)].ready_powers.freezing:
        first, second = second, first  # the earlier action is the safer one to have frozen
    return first, second, int(chosen == USE_SPECIAL)


@inlined
def _frozen_action(table: Table, seat: int) -> int:
    if at(table.frozen_left, seat):
        return action_of(table.left_hands, seat)
    return action_of(table.right_hands, seat) if at(table.frozen_right, seat) else FREE


@inlined
def _each_part(mind: Mind, weights: Weights, learning: bool) -> None:
    seen = mind.seen
    _part(mind, GRAB, weights.grab, seen.grab, learning)
    _part(mind, part.GRAB_AGAIN, weights.grab_again, seen.grab_again, learning)
    _part(mind, EAT, weights.eat, seen.eat, learning)
    _part(mind, part.EAT_AGAIN, weights.eat_again, seen.eat_again, learning)
    for side in range(2):
        _part(mind, STEAL_LEFT + side, weights.steal, seen.steal[side], learning)
        _part(mind, part.STEAL_AGAIN + side, weights.steal_again, seen.steal_again[side], learning)
        _part(mind, part.STEAL_AND_EAT + side, weights.steal_and_eat, seen.steal_and_eat[side], learning)
        _part(mind, BLOCK_LEFT + side, weights.block, seen.block[side], learning)
    _part(mind, part.STEAL_BOTH_WAYS, weights.steal_both_ways, seen.steal_both_ways, learning)
    _part(mind, part.BLOCK_AND_EAT, weights.block_and_eat, seen.block_and_eat, learning)
    _part(mind, part.SPECIAL, weights.special, seen.special, learning)
    mind.parts[part.NOTHING] = 0.0


@inlined
def _part(mind: Mind, which: int, weights: Any, seen: Any, learning: bool) -> None:
    """Works out a part's appeal; or in learning, adds what was seen to the lesson, by the part's credit."""
    if learning:
        add_scaled(weights, seen, mind.parts[which])
    else:
        mind.parts[which] = weighed(weights, seen)


@inlined
def _learn(mind: Mind, seat: int, chosen: int, allowed: int) -> None:
    """Each part gets the credit of the options that it is part of."""
    for each in range(PARTS):
        mind.parts[each] = 0.0
    for option in range(OPTIONS):
        if allowed >> option & 1:
            credit = surprise(mind, option, chosen, OPTIONS)
            for place in range(3):
                mind.parts[PARTS_OF[option, place]] += credit
    _each_part(mind, mind.lessons[seat], True)
