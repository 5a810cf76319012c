"""Fonts for names in any script: matplotlib's own first, then whichever installed ones have the missing letters."""

import contextlib
import functools
import logging
import warnings
from collections.abc import Iterator

from matplotlib import font_manager

from simcore.errors import notices
from simcore.words import listed

USUAL = "DejaVu Sans"


@functools.lru_cache(maxsize=16)
def families_for(letters: frozenset[str]) -> list[str]:
    families = [USUAL]
    missing = {letter for letter in letters if letter.isprintable()} - _letters_in(USUAL, letters)
    for family in _installed() if missing else ():
        if missing and (found := _letters_in(family, frozenset(missing))):
            families.append(family)
            missing -= found
    if missing:
        notices.warning(
            f"No installed font has the letters {listed(sorted(missing), most=8)}, so the charts show boxes "
            "in their place. The other files are not affected."
        )
    return families


@contextlib.contextmanager
def without_font_complaints() -> Iterator[None]:
    """Matplotlib warns of each missing letter and each font with no bold face. One notice of ours says enough."""
    log = logging.getLogger(font_manager.__name__)
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"Glyph \d+|Matplotlib currently does not support")
            yield
    finally:
        log.setLevel(level)


def _installed() -> list[str]:
    """Plain faces first. The "Last Resort" font claims every letter, and draws a box for each."""
    families = {font.name for font in font_manager.fontManager.ttflist if "lastresort" not in _squeezed(font.name)}
    return sorted(families, key=lambda name: ("sans" not in _squeezed(name), "mono" in _squeezed(name), name))


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()


def _letters_in(family: str, letters: frozenset[str]) -> set[str]:
    try:
        path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        font = font_manager.get_font(path)
        font.set_size(10, 72)  # fails for a font of fixed-size pictures, as drawing with it would
    except (OSError, RuntimeError, ValueError):
        return set()
    return {letter for letter in letters if font.get_char_index(ord(letter))}
