"""How compare, tune, rulings and check write a figure, a difference and a doubt."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from simcore.judging.differences import Difference, by_bot
from simcore.judging.targets import Aim
from simcore.result import NextStep
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.study import BOT, Gauge, Study, V
from simcore.words import listed

TOO_CLOSE = "~"
_MOST_DECIMALS = 6
_MORE_GAMES = 4  # times as many, which halves every margin


def joined(*sentences: str) -> str:
    """The sentences that are not empty, as one paragraph."""
    return " ".join(filter(None, sentences))


def capitalised(words: str) -> str:
    """With a capital, if it starts with an article. A name stays as its owner spells it."""
    return words[0].upper() + words[1:] if words.startswith(("the ", "a ", "an ")) else words


def as_shown(gauge: Gauge, estimate: Estimate) -> Estimate:
    """A multiple of the fair win rate becomes that win rate. Any other figure stays as it is."""
    return estimate.scaled(gauge.fair, is_rate=True) if gauge.fair else estimate


def decimals_for(shown: Estimate, gap: float = 0.0) -> int:
    """The usual decimals of a figure, or as many as it takes for a `gap` in it to be seen."""
    usual = 1 if shown.is_rate or abs(shown.value) >= 10 else 2
    gap = abs(gap) * (100 if shown.is_rate else 1)
    return min(_MOST_DECIMALS, max(usual, math.ceil(-math.log10(gap)))) if 0 < gap < math.inf else usual


def figure(gauge: Gauge, estimate: Estimate, beside: Estimate | None = None) -> str:
    """`41.6%`, `11.3`. It has the decimals of the figure that it stands `beside`, if any."""
    return as_shown(gauge, estimate).brief(decimals_for(as_shown(gauge, beside or estimate)))


def before_and_after(diff: Difference) -> tuple[str, str]:
    """Both figures, written so that a real difference shows."""
    before, after = as_shown(diff.gauge, diff.before), as_shown(diff.gauge, diff.after)
    decimals = decimals_for(before, after.value - before.value if diff.significant else 0)
    return before.brief(decimals), after.brief(decimals)


def moves(diff: Difference) -> str:
    """`Brook's win rate would rise from 12.4% to 18.2%`."""
    before, after = before_and_after(diff)
    verb = {1: "rise", -1: "fall", 0: "go"}[diff.direction]
    return f"{diff.gauge.words} would {verb} from {before} to {after}"


def wanted(aim: Aim, is_rate: bool) -> str:
    """An aim's range, in the units in which its figure is shown."""
    if fair := aim.gauge.fair:
        return Aim(aim.gauge, round(aim.low * fair, 3), round(aim.high * fair, 3)).told(is_rate=True)
    return aim.told(is_rate)


def shared_labels(gauges: Sequence[Gauge]) -> dict[str, Any]:
    """The labels that the cells of all these gauges have in common."""
    labels = gauges[0].cell.items() if gauges else ()
    return {label: value for label, value in labels if all(each.cell.get(label) == value for each in gauges)}


def row_names(gauges: Sequence[Gauge]) -> tuple[list[str], str]:
    """A name for each gauge's row of a table; and a note of what all their cells share, which the names leave out."""
    shared = shared_labels(gauges)
    own = (replace(each, cell={key: each.cell[key] for key in each.cell if key not in shared}) for each in gauges)
    note = f"All with {replace(gauges[0], cell=shared).where}." if shared else ""
    return [capitalised(each.in_full) for each in own], note


def to_notice(diff: Difference, game_word: str) -> str:
    """How long a playtest would have to be to show a real difference."""
    if not diff.is_noticeable:
        return "No playtest would be long enough to notice."
    if diff.real_games is None:
        return ""
    return joined(f"A playtest would take about {diff.real_games:,} {game_word}s", diff.gauge.only_games, "to notice.")


def for_which_bots(main: Difference, others: Iterable[Difference]) -> str:
    """Whether the other bots show the same difference at the same table. Empty, if none was tried."""
    agree, unclear, disagree = map(listed, by_bot(main, others))
    if disagree:
        return f"With {disagree} bots it goes the other way."
    if unclear:
        return f"With {unclear} bots there is no clear change."
    return "" if agree == main.gauge.cell.get(BOT, "") else f"It holds for {agree} bots."


def general_doubts(
    study: Study[V], variants: Iterable[V], gauges: Sequence[Gauge], assumed: Sequence[str]
) -> list[str]:
    """The doubts that all verdicts on these variants share: guessed figures, or what the bots know."""
    guesses = ["Some of the cards' figures behind this are our guesses."] if assumed else []
    return list(dict.fromkeys([*guesses, *(each for variant in variants for each in study.doubts(variant, gauges))]))


def besides(doubts: Sequence[str], caveats: Iterable[str]) -> list[str]:
    """The caveats that are not told as doubts already."""
    return [each for each in caveats if each not in doubts]


def with_more_games(command: str, study: Study[V], budget: Budget) -> NextStep:
    """The same question again, with half the margins."""
    return NextStep(command, {"study": study.name, "games": _MORE_GAMES * (budget.games or study.default_games)})
