"""Who and what is meant by a name or a pronoun: the fighter, the enemy, a crew or a token."""

import itertools
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from islandsim.content.language.grammar.synonyms import NOUN, PLAIN
from islandsim.content.language.words import NAME, STOPS, Word, joined, spanned
from simcore.inputs.names import fold

_VERBS = {"lose", "roll", "reroll", "take", "skip", "miss", "gain", "get", "heal", "deal", "have", "be", "subtract"}
_VERBS |= {"attack", "strike", "dodge", "add", "cannot", "become"}
_OWNER = {"he": "you", "she": "you", "him": "you", "his": "your", "her": "your", "hers": "your"}
_COULD_BE_EITHER = re.compile(r"enemy [^.]*\bs?he (lose \S+ |take \S+ damage|roll \S+ less|skip )")
_BEFORE_A_CREW = {"against", "fighting", "facing", "fight", "face", "by", "from", "be", "attack", "attacking", "hit"}
_BEFORE_A_CREW |= {"of", "crew", "to", "in"}
_AFTER_AN_OBJECT = {"", ",", ":", *STOPS, "and", "or", "in", "for", "with", "each", "by", "to"}
_AFTER_AN_OBJECT |= {"be", "deal", "lose", "take"}
_COUNT = re.compile(r"[0-9]+\+?|a|more")
_PAYING = ("pay", "discard", "remove")
_AFTER_A_PRICE = {"to", "and", "before", "after", "when", "whenever", "at", "on", "during", ",", ":"}


def with_owner(words: list[Word], names: Sequence[list[str]], known: Collection[str]) -> list[Word]:
    """With `you` for any of the fighter's names, or for any part of the last that is no word of the game."""
    parts = [each for each in names[-1] if len(each) > 2 and not _is_of_the_game(each, known)]
    names = [*names, *(list(run) for run in itertools.pairwise(parts)), *([each] for each in parts)]
    for name in (*filter(None, names), ["this", "character"], ["this", "fighter"], ["your", "character"]):
        at = 0
        while at + len(name) <= len(words):
            *before, last = run = words[at : at + len(name)]
            following = words[at + len(name)].text if at + len(name) < len(words) else ""
            is_a_name = run[0].typed != run[0].typed.lower() or name[0] not in known or name[0] in ("this", "your")
            if [*(each.text for each in before), last.text.removesuffix("'s")] == name and is_a_name:
                is_owning = last.text.endswith("'s") or following == "'"
                if following != "haki":
                    words[at : at + len(name)] = [Word("your" if is_owning else "you", "", spanned(run))]
            at += 1
    return words


def _is_of_the_game(word: str, known: Collection[str]) -> bool:
    return word in PLAIN or word in known or word.removesuffix("s") in known


def nickname_in(words: Sequence[Word], known: Collection[str]) -> list[str]:
    """The one proper name that a card uses as it uses `he` or `she`, such as Whitebeard for Edward Newgate."""
    texts = {word.text for word in words}
    names = {
        word.text.removesuffix("'s")
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if before.text in (",", "when", "whenever", "if", "while", "time") and word.typed[0].isupper()
        if not _is_of_the_game(word.text.removesuffix("'s"), known)
        if word.text.endswith("'s") or (_is_inflected(after) and _is_of_the_game(after.text, known))
    }
    return list(names) if len(names) == 1 and texts & set(_OWNER) and not texts & {"you", "your"} else []


def with_pronouns(words: list[Word]) -> list[Word]:
    """`He` is the fighter, unless that is called `you`. `They` and `it` are the enemy, once one has been named."""
    is_addressed = any(fold(word.typed) in ("you", "your") for word in words)
    has_enemy = False
    for at, word in enumerate(words):
        following = words[at + 1].text if at + 1 < len(words) else ""
        text = word.text
        if text in _OWNER:
            text = "you" if text == "her" and following in _AFTER_AN_OBJECT else _OWNER[text]
            text = "enemy" if is_addressed and has_enemy else text
            if text == "you" and _COULD_BE_EITHER.search(joined([*words[:at], word, *words[at + 1 : at + 4]])):
                text = word.text
        elif has_enemy and _is_the_enemy(words[at - 1].text, text, following):
            text = "enemy"
        has_enemy |= text in ("enemy", "against", "whoever", "anyone")
        words[at] = replace(word, text=text)
    return words


def _is_the_enemy(before: str, pronoun: str, following: str) -> bool:
    """And not the dice, or the attack."""
    return {
        "they": following not in ("total", "show"),
        "it": following in ("lose", "roll", "skip", "must", "take", "get", "have", "cannot"),
        "them": before not in ("reroll", "roll", "cancel", "ignore", "of"),
    }.get(pronoun, pronoun in ("their", "its", "theirs"))


def with_subjects(words: Sequence[Word]) -> list[Word]:
    """In `the enemy loses 2 energies and rolls 1 fewer die`, the enemy also rolls. With `and roll`, the owner does."""
    result: list[Word] = []
    verb = None  # of the enemy, in this clause
    for before, word in itertools.pairwise([Word(".", "", (0, 0)), *words]):
        if word.text in (*STOPS, "you"):
            verb = None
        elif word.text in _VERBS and before.text in ("and", "or", "but", "then", ",") and verb:
            agrees = _is_inflected(word) == _is_inflected(verb) or word.text == "cannot"
            if agrees and (before.text != "," or _is_inflected(word)):
                result.append(Word("enemy", "", word.place))
            else:
                verb = None
        elif word.text in _VERBS and (before.text == "enemy" or joined(result[-2:]) in ("enemy must ", "enemy to ")):
            clause = itertools.takewhile(lambda each: each.text not in (",", ":", "and", *STOPS), reversed(result))
            opener = {"when", "whenever", "if", "while", "unless", "after", "before", "time", "on", "of", "each", "a"}
            verb = None if any(each.text in opener for each in itertools.islice(clause, 1, 3)) else word
        result.append(word)
    return result


def _is_inflected(verb: Word) -> bool:
    return fold(verb.typed).endswith("s") and fold(verb.typed) != "miss"


def with_plain_tokens(words: list[Word], known: Collection[str]) -> list[Word]:
    """`3 Rage tokens` are 3 tokens, and so are `3 straw dolls` if a doll is spent. `Pay one` is to pay one of them."""
    name = _token_name(words, known)
    plain: list[Word] = []
    for word in words:
        if word.text.removesuffix("s") == name:
            is_described = len(plain) > 1 and plain[-1].is_strange(known) and _COUNT.fullmatch(plain[-2].text)
            word = Word("token", "", spanned([plain.pop(), word] if is_described else [word]))
        elif word.text in ("token", "counter") and (name or word.text == "token"):
            if plain and plain[-1].text == "token":
                continue
            word = replace(word, text="token")
        elif word.text in _AFTER_A_PRICE and re.search(rf"token .*({'|'.join(_PAYING)}|you have) \d+ $", joined(plain)):
            plain.append(Word("token", "", plain[-1].place))
        plain.append(word)
    return plain


def _token_name(words: Sequence[Word], known: Collection[str]) -> str | None:
    """Two kinds are left strange, since a fighter has only one heap."""
    singulars = [word.text.removesuffix("s") for word in words]
    names = {
        singulars[at]
        for at, word in enumerate(words[1:], start=1)
        if _COUNT.fullmatch(words[at - 1].text) and word.text not in ("poison", "more", "token")
        if (word.is_strange(known) or word.typed.istitle()) and set(singulars[at + 1 : at + 2]) & {"token", "counter"}
    } | {
        singulars[at]
        for at, word in enumerate(words[2:], start=2)
        if words[at - 2].text in _PAYING and word.is_strange(known) and singulars.count(singulars[at]) > 1
    }
    return names.pop() if len(names) == 1 else None


def with_crews(words: list[Word], known: Collection[str]) -> list[Word]:
    """Makes one word of each run of strange or capital words that stands where a crew may."""
    for at in range(len(words) - 1, 0, -1):
        before = next((each.text for each in reversed(words[:at]) if each.text not in ("a", "any")), "")
        if before not in _BEFORE_A_CREW or words[at].text.startswith(NAME):
            continue
        run = list(itertools.takewhile(lambda word: _may_be_in_a_name(word, known), words[at:]))
        while run and (run[-1].text in ("crew", "member", "enemy") or _is_counted(words, at + len(run) - 1)):
            run.pop()
        is_capital = bool(run) and not run[0].typed.islower()
        if any(word.is_strange(known) for word in run) and (is_capital or before == "against"):
            words[at : at + len(run)] = [Word(NAME + _as_typed(run), "", spanned(run))]
    return words


def _as_typed(name: Sequence[Word]) -> str:
    gaps = (before.place[1] < word.place[0] for before, word in itertools.pairwise(name))
    return name[0].typed + "".join("_" * gap + word.typed for gap, word in zip(gaps, name[1:], strict=True))


def _may_be_in_a_name(word: Word, known: Collection[str]) -> bool:
    is_capital = word.typed.istitle() and word.text not in ("a", "you", "enemy")
    return word.is_strange(known) or is_capital or word.typed.isdecimal()


def _is_counted(words: Sequence[Word], at: int) -> bool:
    return words[at].text.isdecimal() and bool(re.match(f"{NOUN} ", joined(words[at + 1 : at + 2])))
