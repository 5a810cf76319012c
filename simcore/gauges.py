"""Gauges: the figures of a study that a designer can name, compare, and set a target for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

BOT = "bot"  # the label of a cell that says who played
_LABEL_WORDS = {"players": "{} players", BOT: "{} bots", "rounds": "{} rounds", "among": "among {} bots"}


@dataclass(frozen=True, eq=False)
class Gauge:
    """One metric in one cell, such as `win_ratio.zoro` with 5 skilled players."""

    name: tuple[str, ...]  # the parts between its dots, kept apart because a fighter's name may hold one
    cell: Mapping[str, Any]  # as targets and JSON name it
    words: str  # as it stands in a sentence: "Zoro's wins in fair shares"
    sources: tuple[tuple[int, str], ...]  # it is the mean of these, each a cell's place in the study and a metric there
    is_detail: bool = False  # other gauges say the same or sum it up, so it does not lead an answer
    square: tuple[str, str] | None = None  # its row and column, if its kind can be drawn as a heatmap
    standing: int = 0  # how like real play its cell is. The highest leads an answer; below 0, nobody plays so
    only_games: str = ""  # if not every game counts towards it, which do: "with Zoro at the table"

    @property
    def metric(self) -> str:
        return ".".join(self.name)

    @property
    def where(self) -> str:
        """`5 players, skilled bots`; nothing, if the cell has no labels."""
        return ", ".join(_told(label, value) for label, value in self.cell.items())

    def placed(self, words: str) -> str:
        """The words, and then its cell in brackets if that has labels."""
        return f"{words} ({self.where})" if self.cell else words

    @property
    def in_full(self) -> str:
        """`Zoro's wins in fair shares (5 players, skilled bots)`."""
        return self.placed(self.words)

    def is_same_but_for_bots(self, other: "Gauge") -> bool:
        """The same metric at the same table, whoever plays."""
        return self.name == other.name and {**self.cell, BOT: None} == {**other.cell, BOT: None}

    def as_json(self) -> dict[str, Any]:
        return {"metric": self.metric, "cell": dict(self.cell)}


def _told(label: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"{'with' if value else 'without'} {label}"
    return _LABEL_WORDS.get(label, f"{label} {{}}").format(value)
