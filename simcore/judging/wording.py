"""The turns of phrase that comparing, tuning, auditing and checking share."""

from simcore.stats.estimates import Estimate


def joined(*sentences: str) -> str:
    """Those that are not empty."""
    return " ".join(filter(None, sentences))


def capitalised(words: str) -> str:
    """Only an article, since a name must stay as its owner spells it."""
    return f"T{words[1:]}" if words.startswith("the ") else words


def usual_decimals(estimate: Estimate) -> int:
    return 1 if estimate.is_rate else 2


def figure(estimate: Estimate) -> str:
    """`41.6% ±0.3`, `0.91 ±0.02`."""
    return format(estimate, f".{usual_decimals(estimate)}")
