"""A result as one JSON document."""

import io
import json
import math
from collections.abc import Mapping
from typing import Any

from simcore.result import Result
from simcore.stats.estimates import Estimate

FORMAT = 1


def as_bytes(whole: Mapping[str, Any]) -> bytes:
    """In ASCII, which every console and every reader of JSON takes alike."""
    content = io.BytesIO()
    text = io.TextIOWrapper(content, "ascii", newline="\n")
    json.dump(whole, text, indent=2, allow_nan=False)  # `dumps` would hold every word as an object of its own
    print(file=text, flush=True)
    return content.getvalue()


def document(result: Result) -> dict[str, Any]:
    common = {
        "format": FORMAT,
        "seed": result.seed,
        "settings": result.settings,
        "assumed": result.assumed,
        "partial": result.partial,
        "findings": result.findings,
    }
    return {key: _plain(value) for key, value in {**common, **result.keys}.items()}


def joint_document(
    results: Mapping[str, Result], partial: bool, keys: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Several studies that were run on one seed, each with its own document under its key."""
    parts = {key: document(result) for key, result in results.items()}
    return {
        "format": FORMAT,
        "seed": next(iter(parts.values()))["seed"],
        "settings": {key: part["settings"] for key, part in parts.items()},
        "assumed": list(dict.fromkeys(sentence for part in parts.values() for sentence in part["assumed"])),
        "partial": partial,
        **_plain(keys or {}),
        **parts,
    }


def _plain(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, Estimate):
        return {key: _plain(getattr(value, key)) for key in ("value", "low", "high", "exact")}
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(each) for each in value]
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return _plain(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value
