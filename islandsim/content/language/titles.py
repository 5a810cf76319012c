"""The name that a card gives its ability, as in `Plague Rounds: poison 1`."""

import itertools
import re

from islandsim.content.language.parser import EFFECT, QUALIFIER, roles_of, vocabulary
from islandsim.content.language.spelling import words_of
from islandsim.content.language.terms import Unclear

_TITLE = re.compile(r"(?:^|(?<=[.;/:!—–] )|(?<=/))\s*([^\s.;/:!—–(][^.;/:!—–(]*?)\s*(?:\([^()]*\)\s*)?([:!—–./]| - )")
_OPENERS = "when whenever if once twice while against vs at on in after before until unless during each for from with"
_OPENERS += " without below over pay cost only discard sacrifice skip give lose play use reroll roll"
_GAME_WORDS = {"per", "round", "turn", "fight", "token", "energy", "wounded", "transformed", "poisoned", "knocked_out"}
_GAME_WORDS |= {"hurt", "hit", "miss", "enemy", "you", "card", "use", "die", "time"}


def without_titles(text: str, owner: str, is_card: bool) -> str:
    """With blanks in their place, so that every other word stays where it was typed."""
    for found in _TITLE.finditer(text):
        is_marked = found[2] not in "./"
        if not is_marked and (found.start() or f"{found[1].split()[-1]}." in owner):
            continue
        if text[found.end() :].strip(" .!") and _is_title(found[1], is_marked):
            if is_card and re.search(r"(?i)\bhaki\b", found[1]):
                raise Unclear('Put the Haki that a card needs under "needs", and its name under "name".', found.span(1))
            text = text[: found.start(1)] + " " * len(found[1]) + text[found.end(1) :]
    return text


def _is_title(text: str, is_marked: bool) -> bool:
    """Not if it might be a condition, a price or an effect, for none may be dropped."""
    words = words_of(text, vocabulary())
    plain, roles = [word.text for word in words], roles_of(words)
    is_capital = all(each[0].isupper() or len(each) < 4 for each in re.findall(r"[^\W\d][\w'’-]*", text))
    is_strange = any(each.isalpha() and each not in vocabulary() for each in plain)
    is_counted = any(re.match(r"\d", one) and other in vocabulary() for one, other in itertools.pairwise(plain))
    if not any(each.isalpha() and each not in ("to", "or", "even", "odd") for each in plain):
        return False
    if len(plain) > 7 or is_counted or "per" in plain or any(re.fullmatch(r"\d+[s+]", each) for each in plain):
        return False
    if plain[0] in _OPENERS.split() and not (
        is_capital and is_strange and len(plain) > 1 and plain[0] in ("roll", "give", "lose")
    ):
        return False
    if not is_marked:
        is_capital |= len(plain) <= 3 and vocabulary().isdisjoint(plain)
        return is_capital and is_strange and text[0].isupper() and EFFECT not in roles and QUALIFIER not in roles
    if is_capital and is_strange:
        return True
    return (
        not _GAME_WORDS.intersection(plain)
        and QUALIFIER not in roles
        and (is_capital or (len(plain) <= 3 and EFFECT not in roles))
    )
