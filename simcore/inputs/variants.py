"""A named variant, as `--variant` takes it: `Sleepy: brook.sleep=1, brook.meals=1`, or a file."""

from pathlib import Path
from typing import NamedTuple

from simcore.inputs import kinds
from simcore.inputs.errors import InputError
from simcore.inputs.settings import split_assignments
from simcore.words import quoted

_LONGEST_NAME = 40


class NamedVariant(NamedTuple):
    name: str
    changes: tuple[tuple[str, str], ...] = ()
    file: Path | None = None


def _is_file(text: str) -> bool:
    return "=" not in text


def _read(text: str) -> NamedVariant:
    if _is_file(text):
        file = kinds.FILE.read(text)
        if not file.suffix:
            raise InputError(f'{quoted(text)} is no file, and changes nothing. Write "NAME: SETTING=VALUE".')
        return NamedVariant(file.stem[:_LONGEST_NAME], file=file)
    name, colon, changes = text.partition(":")
    if not colon or "=" in name:
        name, changes = text[:_LONGEST_NAME], text
    if not 0 < len(name := name.strip()) <= _LONGEST_NAME:
        raise InputError(f"A variant needs a name of up to {_LONGEST_NAME} characters before its colon.")
    return NamedVariant(name, split_assignments(changes))


VARIANT = kinds.Kind('"NAME: SETTING=VALUE"', _read, minds_signs=True, may_be_path=_is_file)
