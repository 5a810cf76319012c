"""TOML as designers save it. The errors leave it to the caller to name the file."""

import contextlib
import itertools
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from simcore.inputs.errors import InputError
from simcore.inputs.files import bytes_of, decoded

KeyPath = tuple[str, ...]

# `tomllib` takes memory with the square of a key's parts, and about 1 KB for each table.
MAX_KEY_PARTS = 16
MAX_NESTING = 8
MAX_TABLES = 100_000

# An open string runs to the end, so that no text is searched twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|#[^\n]*+|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_KEY_PARTS}}}")
_WITH_PLUS = re.compile(rf"{_STRING_OR_COMMENT.pattern}|(?<![\w.])(\+[0-9][\w.+-]*+)", re.DOTALL)
_PART = r"""(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')"""
_KEY = re.compile(rf"\s*{_PART}(?:\s*\.\s*{_PART})*\s*=")
_MENDS = {
    r"^\s*```": "Delete the lines that begin with ```.",
    r"[“”„‘’]": 'Use straight quotes, as in "text": a word processor has curled these.',
    r'"[^"]*\\': "In a path, write / for each \\, or put it in 'single quotes'.",
    r"[\u00a0\u200b\u3000\ufeff]": "The line holds an unusual space. Type it again.",
    r"^\s*[\w.-]*[^\w\s.=\"'\[#:-][^=]*=|^\s*[\w.-]+ +\w[^=]*=": 'Put such a name in quotes: "Luffy@3+.attack" = 6.',
}


def text_of(path: Path, kind: str, most_bytes: int) -> str:
    try:
        data = bytes_of(path)
    except OSError as error:
        raise InputError(f"This {kind} cannot be read: {error.strerror}.") from None
    if len(data) > most_bytes:
        raise InputError(f"A {kind} may have {most_bytes:,} bytes at most.")
    if not (reading := decoded(data)):
        raise InputError(f"This is not a {kind}, which is plain text in TOML. Save it as UTF-8.")
    return re.sub(r"(?<!\r)\r++\n", "\n", reading[0]).replace("\r", "\n")


def parsed(text: str, advice: str, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """`advice` is for a fault that is none of the usual slips."""
    _check_limits(text)
    try:
        document = tomllib.loads(text + "\n", parse_float=parse_float)
        repr(document)  # fails, as a later message would, on a number too large to be shown
        return document
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = "".join(text.split("\n")[int(found[1]) - 1 :][:1]) if found else ""
        mends = [mend for slip, mend in _MENDS.items() if re.search(slip, line[:500], re.ASCII)]
        if re.match("Cannot (overwrite|declare|redefine|mutate)", str(error)):
            mends = ["A key or a table may be given only once."]
        raise InputError(f"This is not TOML: {error}. {next(iter(mends), advice)}") from None
    except (ValueError, ArithmeticError):
        raise InputError("A number in it is far too large.") from None


def with_plus_as_text(text: str) -> str:
    """TOML reads a bare +1 as 1. In the text that this gives, it is "+1"."""
    return _WITH_PLUS.sub(lambda found: f'"{found[1].removesuffix(".0")}"' if found[1] else found[0], text)


def _check_limits(text: str) -> None:
    """Before the parser sees it, and in time that grows only with its length."""

    def masked(found: re.Match[str]) -> str:
        return "" if found[0].startswith("#") else "x" + "\n" * found[0].count("\n")

    bare = _STRING_OR_COMMENT.sub(masked, text)
    if found := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, found.start()) + 1
        raise InputError(
            f"The key at line {line} has more than {MAX_KEY_PARTS} parts, which is the limit. "
            "If the dots are part of a name, put that in quotes."
        )
    if sum(map(bare.count, ".[{")) > MAX_TABLES:
        raise InputError(f"It may have {MAX_TABLES:,} tables, lists and dots at most. Dots in quotes do not count.")
    depths = itertools.accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if max(depths, default=0) > MAX_NESTING:
        raise InputError(f"Its lists or tables are nested too deeply, or left open. The limit is {MAX_NESTING} deep.")


def flattened(table: Mapping[str, Any], within: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each value that is not itself a table, with the keys that lead to it."""
    waiting = [((*within, key), value) for key, value in reversed(list(table.items()))]
    while waiting:
        keys, value = waiting.pop()
        if isinstance(value, dict):
            waiting += [((*keys, key), each) for key, each in reversed(value.items())]
        else:
            yield keys, value


def line_of(keys: KeyPath, text: str) -> int | None:
    """Where a key or a table is first given. Within an inline table, that table's line."""
    table: KeyPath = ()
    for number, line in enumerate(text.split("\n"), start=1):
        with contextlib.suppress(ValueError):
            if line.lstrip().startswith("["):
                table = _only_path(line)
                if table[: len(keys)] == keys:
                    return number
            elif found := _KEY.match(line):
                given = table + _only_path(f"{found[0]}0")
                if given[: len(keys)] == keys[: len(given)]:
                    return number
    return None


def _only_path(line: str) -> KeyPath:
    _check_limits(line)  # it may lie within a string of several lines, which no limit has held
    keys: list[str] = []
    nest: Any = tomllib.loads(line)
    while isinstance(nest, dict) and nest:
        [(key, nest)] = nest.items()
        keys.append(key)
    return tuple(keys)
