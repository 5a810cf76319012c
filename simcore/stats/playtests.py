"""The playtest planner: how many real games it would take to notice a finding.

To notice it is to get a result that chance would give one time in twenty, and to get it in four playtests of five.
That is the sample size of a two-sided z-test at 5% with a power of 80%.
"""

import math
from typing import Any

from scipy.special import ndtri

from simcore.stats.estimates import CONFIDENCE, Estimate

POWER = 0.8
PLAYTEST_NOTE = (
    "A playtest of the length given would show the finding, beyond reasonable doubt, four times in five, "
    "if its players play as the bots do."
)
_SURE, _LIKELY = float(ndtri((1 + CONFIDENCE) / 2)), float(ndtri(POWER))
_FEWEST = 5  # below this, the normal approximation promises too much
LARGEST = 2000  # games, of any playtest
_REACH = {20: "an evening or two", 200: "a long playtest", LARGEST: "only a large public test"}

Plan = dict[str, Any] | None  # as the JSON key `playtest` has it


def scatter(figure: Estimate, games: int) -> float:
    """The standard deviation of one game, from an estimate on so many. Of exact figures, only a rate has one."""
    if figure.exact:
        return math.sqrt(figure.value * (1 - figure.value)) if figure.is_rate else math.nan
    return (figure.high - figure.low) / (2 * _SURE) * math.sqrt(games)


def games_to_notice(figure: Estimate, games: int, fair: float) -> int | None:
    """Gives the real games that would show a figure, from so many simulated ones, not to be `fair`; or else None."""
    spread = scatter(figure, games)
    if_fair = spread
    if figure.is_rate and 0 < figure.value < 1:  # a rate scatters more, the nearer it is to a half
        if_fair *= math.sqrt(fair * (1 - fair) / (figure.value * (1 - figure.value)))
    elif figure.is_rate:
        if_fair = math.sqrt(fair * (1 - fair))
    return _games(figure.value - fair, if_fair, spread)


def games_to_notice_rate(rate: float, fair: float) -> int | None:
    """The same for a chance, of which each game is one trial."""
    return games_to_notice(Estimate.known(rate, is_rate=True), 0, fair)


def games_to_tell_apart(before: Estimate, after: Estimate, games: int) -> int | None:
    """Gives the real games, of both versions together, that would show a difference. They cannot share their luck."""
    spread = math.sqrt(2) * math.hypot(scatter(before, games), scatter(after, games))
    return _games(after.value - before.value, spread, spread)


def _games(gap: float, spread_if_none: float, spread: float) -> int | None:
    if not gap or math.isnan(gap + spread):
        return None
    games = math.ceil(((_SURE * spread_if_none + _LIKELY * spread) / gap) ** 2)
    step = 10 ** max(0, len(str(games)) - 2)  # two digits are all that it is good for
    return max(_FEWEST, -(-games // step) * int(step))


def plan(games: int | None, finding: str) -> Plan:
    """For a study's main finding, which is worded to follow "to notice that"."""
    return None if games is None else {"games": games, "to_notice": finding}


def sentence(planned: Plan, game_word: str = "game") -> str:
    """`It would take about 40 real games to notice that Zoro wins more than a fair share.`"""
    if planned is None:
        return ""
    return f"It would take about {planned['games']:,} real {game_word}s to notice that {planned['to_notice']}."


def told(games: int | None, game_word: str = "game", of: str = "") -> str:
    """`It would take about 140 real games to notice (a long playtest).` `of` says which games count."""
    if games is None:
        return ""
    reach = next((words for most, words in _REACH.items() if games <= most), "more than any playtest")
    which = f", {of}," if of else ""
    return f"It would take about {games:,} real {game_word}s{which} to notice ({reach})."
