"""How large a roll can be, from the scripts alone, so that a fight that is too large is refused before any solving.

This counts what may be reached, and fights reach only a part. So the solving has limits of its own, in `duel.py`.
"""

import functools

from islandsim.abilities import ON_ENEMY_ROLL, ON_OWN_ROLL, Do, When
from islandsim.exact.memories import piles_up, times_of, unpacked
from islandsim.exact.scripted.plans import Watcher, plan_of, read
from islandsim.exact.scripted.roll_tree import effort_of
from islandsim.exact.scripted.steps import Choice


@functools.lru_cache(maxsize=1024)
def effort_of_rolls(attack: int, defence: int, boost_dice: int, own: bytes, enemys: bytes) -> int:
    """Of the widest roll that the abilities allow, once for each strength that may pile up on it."""
    steps, watchers, strengths = [], [], 1
    for side, (effects, kinds) in enumerate(((own, ON_OWN_ROLL), (enemys, ON_ENEMY_ROLL))):
        for place, effect in enumerate(unpacked(effects)):
            step, rule, option, woken_by = read(effect.tobytes())
            if effect.when == (When.OWN_DICE, When.ENEMY_DICE)[side]:
                watchers.append(Watcher(side, place, woken_by))
            if step.do not in kinds or step.do in (Do.FEWER_DICE, Do.ENEMY_LOSES_DICE):
                continue
            if piles_up(effect):
                step, strengths = (
                    step._replace(amount=step.amount * times_of(effect)),
                    strengths + times_of(effect) // 2,
                )
            is_offered = effect.is_choice and effect.when == When.ALWAYS
            steps.append(step._replace(choice=Choice(side, place, rule, option)) if is_offered else step)
    return strengths * effort_of(plan_of(attack, defence, (boost_dice, 0), steps, watchers))
