"""Commands for the user to paste, quoted for the shells of the system that they are on."""

import re
import shlex
import sys


def as_typed(*words: object) -> str:
    quote = _for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _for_windows(word: str) -> str:
    """In double quotes, the one kind that both cmd and PowerShell know. A backslash is special only before one."""
    if re.fullmatch(r"[\w+=:./\\-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
