"""Tells where in a scenario a refused value came from."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from simcli.scenario.entries import Entry
from simcli.scenario.reading import Scenario
from simcore.errors import InputError
from simcore.names import fold
from simcore.words import quoted


@contextlib.contextmanager
def blaming(scenario: Scenario, entries: Sequence[Entry]) -> Iterator[None]:
    """The games know nothing of scenarios. So an error that speaks of an entry is given its place here."""
    try:
        yield
    except InputError as error:
        fault = fold(re.split("Did you mean|Choose from", str(error))[0])
        spoken_of = [entry for entry in entries if _speaks_of(fault, entry)]
        if not spoken_of or str(error).startswith(str(scenario.path)):
            raise
        raise InputError(f"{scenario.where(spoken_of[0].keys)}: {error}") from None


def _speaks_of(fault: str, entry: Entry) -> bool:
    def holds(words: str) -> bool:
        return bool(re.search(rf"(?<![\w.]){re.escape(fold(words))}(?!\w|\.\w)", fault))

    texts = entry.value if isinstance(entry.value, tuple) else [str(entry.value)]
    parts = [part.strip() for text in texts for part in (text, *re.split(r"[,=]|(?<=\d)(?:-|\.\.)", text))]
    if holds(f"called {quoted(entry.name)}") or holds(f"--{entry.name.replace('_', '-')}"):
        return True
    if holds(entry.name):
        return any(map(holds, parts))
    is_option = "settings" not in map(fold, entry.keys)
    named = (part for part in parts if is_option and not part.isdecimal())
    return any(
        holds(words) for part in named for words in (quoted(part), f"{part} cannot be read", f"{part}: This bot")
    )
