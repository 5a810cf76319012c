"""The name that a card gives its ability, as in `Plague Rounds: poison 1`."""

import itertools
import re
from collections.abc import Sequence

from islandsim.content.language.parser import EFFECT, QUALIFIER, roles_of, vocabulary
from islandsim.content.language.spelling import words_of
from islandsim.content.language.terms import Unclear

_TITLE = re.compile(r"(?:^|(?<=[.;/:!—–] )|(?<=/))\s*([^\s.;/:!—–(][^.;/:!—–(]*?)\s*(?:\([^()]*\)\s*)?([:!—–./]| - )")
_MOST_WORDS = 7
_OPENERS = "when whenever if once twice while against vs at on in after before until unless during each for from with"
_OPENERS += " without below over pay cost only discard sacrifice skip give lose play use reroll roll"
_GAME_WORDS = {"per", "round", "turn", "fight", "token", "energy", "wounded", "transformed", "poisoned", "knocked_out"}
_GAME_WORDS |= {"hurt", "hit", "miss", "enemy", "you", "card", "use", "die", "time"}
# What players call a throw, a moment or a state. As a heading, each could be a condition.
_JARGON = re.compile(
    r"(?i)(an? |the |all |any |no |small |large |low |high )?"
    r"(full house|snake eyes|box ?cars|yahtzee|flush|straight|run|sequence|(two )?pairs?|doubles?|triples?|quads?"
    r"|evens?|odds?|crit(ical)?s?( hit)?|fumble|bloodied|injured|dying|ko|low (hp|health)|opener|once|daily|reaction"
    r"|defending|attacking|(first|second|last|opening|final|next) (attack|roll|hit)|marines?)( of \w+)?"
    r"|(vs|versus)\b.*"
)


def without_titles(text: str, owner: str, is_card: bool) -> str:
    """With blanks in their place, so that every other word stays where it was typed."""
    for found in _TITLE.finditer(text):
        is_marked = found[2] not in "./"
        if not is_marked and (found.start() or f"{found[1].split()[-1]}." in owner):
            continue
        if re.search(r"(?i)\b(vs|v)\. $", text[: found.start(1)]) or not text[found.end() :].strip(" .!"):
            continue
        if is_card and is_marked and re.fullmatch(r"(?i)\S+ haki", found[1]):
            raise Unclear('Put the Haki that a card needs under "needs", and its name under "name".', found.span(1))
        if _is_title(found[1], is_marked) and not (is_card and re.search(r"(?i)\bhaki\b", found[1])):
            text = text[: found.start(1)] + " " * len(found[1]) + text[found.end(1) :]
    return text


def _is_title(text: str, is_marked: bool) -> bool:
    """Not if it might be a condition, a price or an effect, for none may be dropped."""
    words, known = words_of(text, vocabulary()), vocabulary()
    plain, roles = [word.text for word in words], roles_of(words)
    is_capital = all(each[0].isupper() or len(each) < 4 for each in re.findall(r"[^\W\d][\w'’-]*", text))
    is_strange = any(word.is_strange(known) for word in words)
    if not 0 < len(plain) <= _MOST_WORDS or _has_figures(plain) or _JARGON.fullmatch(text):
        return False
    if plain[0] in _OPENERS.split() and not (
        is_capital and is_strange and plain[0] in ("roll", "give", "lose", "play")
    ):
        return False
    is_short = len(plain) <= 3 and EFFECT not in roles
    if not is_marked:
        is_a_name = is_capital or (is_short and known.isdisjoint(plain))
        return is_a_name and is_strange and text[0].isupper() and EFFECT not in roles and QUALIFIER not in roles
    is_of_the_game = QUALIFIER in roles or not _GAME_WORDS.isdisjoint(plain)
    return (is_capital and is_strange) or ((is_capital or (is_short and is_strange)) and not is_of_the_game)


def _has_figures(plain: Sequence[str]) -> bool:
    """Such as `2 tokens`, `6s` or `5-6`, unlike `Gear 2`."""
    is_counted = any(one[0].isdigit() and other in vocabulary() for one, other in itertools.pairwise(plain))
    are_faces = all(not each.isalpha() or each in ("to", "or", "even", "odd") for each in plain)
    return is_counted or are_faces or any(re.fullmatch(r"\d+[s+]|per", each) for each in plain)
