"""A result as one JSON document."""

import io
import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from simcore.result import JointResult, Result, RowsOnDemand
from simcore.stats.estimates import Estimate

FORMAT = 1
_MOST_ROWS_TO_READ = 100_000  # nobody reads more by eye, and indenting them would nearly double the file


def document(answer: Result | JointResult) -> dict[str, Any]:
    """In plain lists, dictionaries and numbers."""
    return dict(_plain(_contents(answer), _plain_rows))


def as_bytes(answer: Result | JointResult) -> bytes:
    """In ASCII, which every console and every reader of JSON takes alike."""
    content, lengths = io.BytesIO(), []

    def left_for_later(rows: RowsOnDemand) -> RowsOnDemand:
        lengths.append(len(rows))
        return rows

    whole, text = _plain(_contents(answer), left_for_later), io.TextIOWrapper(content, "ascii", newline="\n")
    indent = 2 if sum(lengths) <= _MOST_ROWS_TO_READ else None
    # `dumps` would hold every word as an object of its own.
    json.dump(whole, text, indent=indent, allow_nan=False, default=_in_its_turn)
    print(file=text, flush=True)
    return content.getvalue()


def _contents(answer: Result | JointResult) -> dict[str, Any]:
    """Several studies that were run on one seed each have their own document, under their key."""
    if isinstance(answer, Result):
        return {
            "format": FORMAT,
            "seed": answer.seed,
            "settings": answer.settings,
            "assumed": answer.assumed,
            "partial": answer.partial,
            "findings": answer.findings,
            **answer.keys,
        }
    parts = {key: _contents(result) for key, result in answer.parts.items()}
    return {
        "format": FORMAT,
        "seed": next(iter(parts.values()))["seed"],
        "settings": {key: part["settings"] for key, part in parts.items()},
        "assumed": list(dict.fromkeys(sentence for part in parts.values() for sentence in part["assumed"])),
        "partial": answer.cover.partial,
        **answer.cover.keys,
        **parts,
    }


@dataclass(frozen=True, slots=True)
class _Row:
    rows: RowsOnDemand
    place: int


def _in_its_turn(waiting: RowsOnDemand | _Row) -> Any:
    """A long table is made plain row by row, as it is written."""
    if isinstance(waiting, RowsOnDemand):
        return [_Row(waiting, place) for place in range(len(waiting))]
    return _plain(waiting.rows.row_at(waiting.place), _plain_rows)


def _plain_rows(rows: RowsOnDemand) -> Any:
    return _plain(list(rows), _plain_rows)


def _plain(value: Any, of_rows: Callable[[RowsOnDemand], Any]) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Estimate):
        return {key: _plain(getattr(value, key), of_rows) for key in ("value", "low", "high", "exact")}
    if isinstance(value, Mapping):
        return {str(key): _plain(each, of_rows) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(each, of_rows) for each in value]
    if isinstance(value, RowsOnDemand):
        return of_rows(value)
    return _plain(value.tolist(), of_rows) if hasattr(value, "tolist") else value  # NumPy's numbers and arrays
