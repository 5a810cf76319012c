"""What the bots practise before they play one of the tracker study's tables."""

from bentosim.bots.player import Player
from bentosim.rules import MAX_TRACKER, RULEBOOK_TRACKER
from bentosim.setup.variant import Variant, tracker_setting
from bentosim.studies.tracker.grid import Group
from bentosim.training.curriculum import TRACKER_MET
from bentosim.training.trainer import Trainer

# A tracker counts down through all lower numbers, so a practice at one of these serves the starts below it.
_HIGH_STARTS = (2 * TRACKER_MET[-1], MAX_TRACKER)


def bot_for(trainer: Trainer, bot: Player, group: Group, start: int, variant: Variant) -> Player:
    """The bot, ready for that group's games from that start. Playing without SPECIALs is no reason to practise."""
    if bot.trust and start not in TRACKER_MET:
        high = min(each for each in _HIGH_STARTS if each >= start)
        variant = variant.changed([(tracker_setting(players), high) for players in RULEBOOK_TRACKER])
    learnt = group.condition.rules(variant) if trainer.practises([bot], variant) else variant
    return trainer.bot(bot, learnt, group.players)
