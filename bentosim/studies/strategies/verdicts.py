"""What the strategies study measured at one size of table, and what may be concluded from it."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bentosim.bots.catalogue import LADDER
from simcore.stats.estimates import Estimate, verdict

SKILLED = LADDER[-1]
JUDGES = (SKILLED, "casual")  # the bots that are barred from each rule in turn
RARE = 0.01  # of all hands, or of all games
MORE, UNCLEAR, LESS = 1, 0, -1


@dataclass(frozen=True)
class Evidence:
    """Wins and losses are multiples of the fair share."""

    players: int
    styles: Sequence[str]  # skilled is always one
    wins: Mapping[tuple[str, str], Estimate]  # by the lone player, and by the bot in all other seats
    losses: Mapping[tuple[str, str], Estimate]  # by bot, and by the rule that it may not use
    unbarred: Mapping[str, Estimate]  # the wins that each bot's losses are counted from
    hands: Mapping[tuple[str, str], Estimate]  # by bot and action
    stalls: Mapping[tuple[str, str], Estimate]  # as the wins, where games were played
    judged: int  # how many figures of the whole run may lead to a verdict

    @property
    def rivals(self) -> list[str]:
        return [style for style in self.styles if style != SKILLED]

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(bot for bot, _ in self.hands))

    def sure(self, estimate: Estimate) -> Estimate:
        """With the interval that holds for all the run's verdicts at once."""
        return estimate.among(self.judged)

    def standing(self, lone: str, among: str) -> int:
        """Whether the lone player clearly wins more than a fair share, or clearly less."""
        return self._side(self.wins[lone, among], 1)

    def cost(self, bot: str, rule: str) -> int:
        """Whether doing without the rule clearly loses more than nothing, or clearly less."""
        return UNCLEAR if self.training_failed() else self._side(self.losses[bot, rule], 0)

    def training_failed(self) -> bool:
        """Untrained, an unbarred player wins just its share. If it wins less, nothing can be learnt from the bars."""
        return self._side(self.unbarred[SKILLED], 1) == LESS

    def is_rare(self, bot: str, action: str) -> bool:
        return self._side(self.hands[bot, action], RARE) == LESS

    def commonest_action(self, bot: str) -> str | None:
        shares = {action: self.sure(share) for (who, action), share in self.hands.items() if who == bot}
        first, *others = sorted(shares, key=lambda action: -shares[action].value)
        return first if all(shares[first].low > shares[other].high for other in others) else None

    def dominant(self) -> str | None:
        """The style that gains at a table of each other style, while each of them loses at a table of it."""
        return next((style for style in self.rivals if set(self._contests(style)) == {MORE}), None)

    def contenders(self) -> list[str]:
        """The styles that no result rules out from dominating."""
        return [style for style in self.rivals if LESS not in self._contests(style)]

    def against_skilled(self, standing: int) -> list[str]:
        """The styles with this standing at a skilled table, the best first."""
        found = [style for style in self.rivals if self.standing(style, SKILLED) == standing]
        return sorted(found, key=lambda style: -self.wins[style, SKILLED].value)

    def steps(self, standing: int) -> list[tuple[str, str]]:
        """Each rung of the ladder and the one below, where the higher has this standing among the lower."""
        return [(high, low) for low, high in itertools.pairwise(LADDER) if self.standing(high, low) == standing]

    def upsets(self) -> list[tuple[str, str]]:
        """Each rung that beats a table of a higher one."""
        return [(low, high) for low, high in itertools.combinations(LADDER, 2) if self.standing(low, high) == MORE]

    def stalling_tables(self) -> list[str]:
        """The bots among whom some lone player's games stall more than rarely."""
        often = (among for (_, among), stalled in self.stalls.items() if self._side(stalled, RARE) == MORE)
        return list(dict.fromkeys(often))

    def _contests(self, style: str) -> list[int]:
        others = [other for other in self.rivals if other != style]
        return [side for other in others for side in (self.standing(style, other), -self.standing(other, style))]

    def _side(self, estimate: Estimate, of: float) -> int:
        return verdict(estimate, of, among=self.judged).side
