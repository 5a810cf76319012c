"""From text as it is printed to the few plain words in which the grammar is written.

`Kaido rolls two extra attack dice` becomes `you roll 2 more die`. Each word remembers where it was typed.
"""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from islandsim.content.language.terms import Place
from simcore.inputs.names import fold
from simcore.inputs.sheets.cells import folded_figures

NAME = "@"  # opens a word that is a crew's name, with `_` for each space
STOPS = (".", ";", "/")


@dataclass(frozen=True)
class Word:
    text: str
    typed: str
    place: Place


_PIECE = re.compile(
    r"""(?P<quoted>(?<=against\ )"[^"]+")
    | [rR][eE][-‐‑ ](?=[rR][oO][lL])\w+
    | \d*[dD]\d+(?:\+\d+)?(?!\w)
    | \d+(?:\+(?!\d)|\ \+(?![\ \d])|['’]?[sS]\b|st\b|nd\b|rd\b|th\b)?
    | (?P<to>(?<=\d)[-–](?=\d))
    | (?P<minus>(?<!\w)[-−–](?=\d))
    | (?P<plus>\+(?=\d|[dD]\d))
    | (?P<unsaid>(?<=\w)-(?=\w)|["“”*_'‘’](?!s\b))
    | [^\W\d_]+(?:['’][^\W\d_]+)?
    | \S""",
    re.VERBOSE,
)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SAME = {
    **{str(number): word for number, word in enumerate(f"{_NUMBERS} seventeen eighteen nineteen twenty".split())},
    **{f"{face}s": word for face, word in enumerate(["ones", "twos", "threes", "fours", "fives", "sixes"], start=1)},
    ",": ") ]",
    ".": "! •",
    ";": "|",
    ":": "( [ - – — = →",
    "a": "an",
    "ability": "abilities",
    "add": "added adding",
    "against": "vs versus",
    "and": "& +",
    "be": "is are was were been being",
    "cancel": "cancelled canceled",
    "damage": "dmg",
    "deal": "dealt dealing inflict inflicts inflicted inflicting cause causes",
    "defence": "defense def resistance",
    "die": "dice",
    "do": "does did",
    "each": "every",
    "enemy": "enemies opponent opponents foe foes target adversary attacker attackers defender opposing",
    "energy": "energies hp health life",
    "fight": "battle combat duel battles",
    "first": "1st opening",
    "gain": "gained gaining earn earns",
    "half": "½",
    "halve": "halved",
    "have": "has had having possess possesses",
    "heal": "healed recover recovers regain regains regenerate regenerates restore restores",
    "higher": "greater",
    "ignore": "ignored ignoring",
    "knocked_out": "ko ko'd kod koed ko'ed defeated eliminated killed beaten",
    "less": "fewer",
    "lose": "lost losing",
    "make": "made making",
    "marine": "marines navy",
    "miss": "misses missed missing",
    "more": "extra additional bonus further",
    "pay": "spend spends spending paying expend",
    "play": "played",
    "reduce": "reduced decrease decreases decreased lowers lowered",
    "increase": "increased raise raises raised boost boosts",
    "reroll": "rerolled rerolling rethrow rethrows",
    "roll": "rolled rolling throw throws thrown throwing",
    "second": "2nd",
    "show": "showing showed",
    "start": "begin begins beginning starting",
    "take": "taken taking took suffer suffers suffered suffering receive receives received receiving",
    "third": "3rd",
    "token": "charge charges marker markers",
    "transformed": "transform transforms",
    "use": "used using usable",
    "while": "whilst",
    "with": "w",
    "you": "yourself himself herself i me",
    "your": "my yours",
    "you be": "you're",
    "you have": "you've",
    "they be": "they're",
    "be not": "isn't aren't",
    "do not": "don't doesn't didn't",
    "have not": "hasn't haven't",
    "cannot": "can't",
    "": "the own also always immediately simply currently automatically additionally successfully will still just",
}
_PLAIN = {word: plain for plain, words in _SAME.items() for word in words.split()}

_N, _FACE = r"([0-9]+)", r"[1-6][s+]?"
_NOUN = r"(?:damage|die|more|less|energy|token|defence|time|round|turn|attack|hit|miss|point|poison|armament)"
_FLAVOUR = "(?:burned|burnt|burning|bleeding|set on fire|set ablaze|frozen|stunned|paralysed|paralyzed|petrified|slowed|blinded|dazed|cursed|infected|weakened)"
# In order, each over the whole text. A word is followed by a space.
_COMPOUNDS = (
    (r"(knocked out|knock out|knockout|k \. o( \.(?= [^.]))?)", "knocked_out"),
    (r"sea (stone|prism)", "seastone"),
    (r"(conqueror|conquerors|supreme king|king) haki", "king haki"),
    (r"(hit|energy) point", "energy"),
    (r"point of (energy|damage|defence|poison)", r"\1"),
    (r"(damage|defence) (point|level|value|score)", r"\1"),
    (r"(other player|other fighter|enemy (fighter|character|player))", "enemy"),
    (r"your enemy", "enemy"),
    (r"(this|that) enemy", "enemy"),
    (r"against \.", "against"),
)
_REWORDINGS = (
    (r"your enemy", "enemy"),
    (r"(?:^|(?<=[.;:] ))to", ""),
    (r"make enemy lose several energy for each die :", ""),  # the rulebook goes on to say how many
    (r"(?<!enemy )(?:may|can) (?:choose to )?(?:lose|take) (\S+) (?:energy|damage)", r"pay \1 energy"),
    (r"you instead", "instead you"),
    (r"(?<!enemy )(?<!enemy you )(may|can|must)( choose to| be able to)?", ""),
    (r"enemy (must|have to|be forced to)", "enemy"),
    (r"(?:you )?(make|force|have) enemy( to)?(?= (?:reroll|roll|lose|skip|miss|take|subtract|discard) )", "enemy"),
    (rf"enemy (?:be|become) {_FLAVOUR} (?:and|:|,|so)(?: enemy)?(?: have to| must)?", "enemy"),
    (r"(?:^|(?<=[.;:,] ))(?:a |any )?(enemy (?:with|without|who|that|below|over|at) [^.,;:]*?|(?:wounded|poisoned|transformed) enemy|marine)(?<! who)(?<! that) (roll|take|lose|reroll|subtract|deal|skip|cannot)", r"against \1 , enemy \2"),
    (r"token token", "token"),
    (rf"by {_N} point", r"by \1"),
    (r"(first (?:enemy )?attack(?: make)?(?: against you| on you)?) (?:in |of )?(?:each |a )?fight", r"\1"),
    (r"(?<=enemy )lose (\S+) (die|defence|energy|attack die) and (\S+) (die|defence|energy|attack die)", r"lose \1 \2 and enemy lose \3 \4"),
    (r"a single|single", "1"),
    (r"a (?=[0-9]|d[36] |natural )(\S+)", r"\1"),
    (rf"(?:a )?(more|less) ([0-9]+|[0-9]*d[36])(?= {_NOUN} )", r"\2 \1"),
    (r"roll (d[36]|[0-9]d6) (?:and|,|\.|:|;) (?:you )?(deal|heal|enemy lose) (?:that (?:much|many) (damage|energy)|(damage|energy) equal to (?:result|roll|total))", r"\2 \1 \3\4"),
    (r"roll (?:a|1) die (?:and|,|\.|:|;) (?:you )?(deal|heal|enemy lose) (?:that (?:much|many) (damage|energy)|(damage|energy) equal to (?:result|roll))", r"\1 d6 \2\3"),
    (r"another ([0-9]+)", r"\1 more"),
    (r"another", "1 more"),
    (rf"a(?= (?:more|less) {_NOUN} )", "1"),
    (r"(attack die|die of attack)", "die"),
    (r"die (result|roll|face)(?! (?:a|[0-9]\S*|over|below) )", "die"),
    (r"(each|all|any|[0-9]+) of(?= (?:your|enemy|die|result) )", r"\1"),
    (rf"{_N} your (die|miss|hit|token|attack)", r"\1 \2"),
    (rf"{_N} (more|less) (?:of )?your", r"\1 \2"),
    (rf"{_N} (die|energy|token|damage) (more|less)(?! than )", r"\1 \3 \2"),
    (rf"{_N} or (?:more|higher|above|better|over)", r"\1+"),
    (rf"{_N} or (?:less|lower|below|under)", r"\1-"),
    (rf"{_N} (energy|damage|token)(?: left| remaining)? or (?:more|higher|above)", r"\1+ \2"),
    (rf"{_N} (energy|damage|token)(?: left| remaining)? or (?:less|lower|below)", r"\1- \2"),
    (rf"(?:at least|equal to or (?:above|higher than)) {_N}", r"\1+"),
    (rf"(?:at most|no more than|a maximum of) {_N}(?= (?:damage|energy) )", r"\1-"),
    (r"(less|lower) than(?= [0-9]| half )|under", "below"),
    (r"(more|higher) than(?= [0-9]| half )|above", "over"),
    (r"50 %", "half"),
    (rf"(?:(?<= [1-6] )|(?<= [1-6]s )|(?<=^[1-6]s ))[;/](?= {_FACE} (?!{_NOUN} ))", "or"),
    (r"each time(?: that)?|any time", "whenever"),
    (r"(as|so) long as|provided(?: that)?", "while"),
    (r"(?:for |on )?first time ((?:[^\s,.;:]+ ){0,7}?)(?:in |during )?(?:each|per|a) (?:round|turn)(?: that)?", r"1 time per round when \1"),
    (r"(?:for |on )?first time(?: (?:in |during )?(?:each|per|a) fight)?(?: ,)?(?: that)?(?= (?:you|your|enemy|a) )", "1 time per fight when"),
    (r"once(?= (?:per|a|each|in a|in each|during|/) (?:a |each )?(?:fight|round|turn|attack|game) )", "1 time"),
    (r"twice(?= (?:per|a|each|in a|in each|/) (?:fight|round|game) )", "2 time"),
    (r"thrice", "3 time"),
    (rf"{_N} (?:[x×] |time )?/ (fight|round|turn)", r"\1 time per \2"),
    (r", ,", ","),
)  # fmt: skip
_VERBS = {"lose", "roll", "reroll", "take", "skip", "miss", "gain", "get", "heal", "deal", "have", "be", "subtract"}
_VERBS |= {"attack", "strike", "dodge", "add", "cannot", "become"}
_OWNER = {"he": "you", "she": "you", "him": "you", "his": "your", "her": "your", "hers": "your"}
_COULD_BE_EITHER = re.compile(r"enemy [^.]*\bs?he (lose \S+ |take \S+ damage|roll \S+ less)")
_BEFORE_A_CREW = {"against", "fighting", "facing", "fight", "face", "by", "from", "be", "attack", "attacking", "hit"}
_BEFORE_A_CREW |= {"of", "crew", "to", "in"}
_AFTER_AN_OBJECT = {"", ",", ":", "and", "or", "in", "for", "with", "each", "by", "be", "deal", "lose", "take", *STOPS}


def words_of(text: str, known: Collection[str], owner: str = "") -> list[Word]:
    """`known` are the grammar's words, and `owner` is the fighter's name."""
    words = list(_plain(_owned(list(_pieces(text)), owner, known), known))
    words = _with_subjects(_with_pronouns(_reworded(words, _COMPOUNDS)))
    return _with_crews(_with_plain_tokens(_reworded(words, _REWORDINGS), known), known)


def joined(words: Sequence[Word]) -> str:
    return "".join(f"{word.text} " for word in words)


def spanned(words: Sequence[Word]) -> Place:
    return min(word.place[0] for word in words), max(word.place[1] for word in words)


def _pieces(text: str) -> Iterator[Word]:
    for found in _PIECE.finditer(text):
        plain = folded_figures(found[0]).replace("’", "'")
        plain = re.sub(r"(?<=^re)\W(?=rol)| ", "", plain)
        if found.lastgroup == "quoted":
            plain = NAME + "_".join(found[0][1:-1].split())
        elif found.lastgroup:
            plain = found.lastgroup
        if plain and plain != "unsaid":
            yield Word(re.sub(r"(?<=\d)'s", "s", plain), found[0], found.span())


def _owned(words: list[Word], owner: str, known: Collection[str]) -> list[Word]:
    """With `you` for the fighter's name, or for any part of it that is no word of the game."""
    names = [[word.text for word in _pieces(name)] for name in (owner, re.sub(r"\(.*", "", owner))]
    parts = [each for each in names[1] if len(each) > 2 and _singular(_PLAIN.get(each, each), known) not in known]
    names += [list(run) for size in (2, 1) for run in zip(*(parts[at:] for at in range(size)), strict=False)]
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


def _plain(words: Sequence[Word], known: Collection[str]) -> Iterator[Word]:
    for word in words:
        text = {"he's": "he be", "she's": "she be", "it's": "it be"}.get(word.text, word.text.removesuffix("'s"))
        for each in _PLAIN.get(text, text).split():
            yield replace(word, text=_singular(each, known), typed=each if each in _OWNER else word.typed)


def _singular(word: str, known: Collection[str]) -> str:
    return word[:-1] if word.endswith("s") and len(word) > 3 and word not in known and word[:-1] in known else word


def _reworded(words: list[Word], rewordings: Sequence[tuple[str, str]]) -> list[Word]:
    text = joined(words)
    for pattern, plain in rewordings:
        for found in reversed(list(re.finditer(rf"(?<!\S)(?:{pattern}) ", text))):
            start, end = (text.count(" ", 0, at) for at in found.span())
            old, new = words[start:end], found.expand(plain).split()
            kept = {word.text: word for word in old}
            words[start:end] = [kept.get(each) or Word(each, "", spanned(old)) for each in new]
        text = joined(words)
    return words


def _with_pronouns(words: list[Word]) -> list[Word]:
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


def _with_subjects(words: Sequence[Word]) -> list[Word]:
    """In `the enemy loses 2 energies and rolls 1 fewer die`, the enemy also rolls. With `and roll`, the owner does."""
    result: list[Word] = []
    verb = None  # of the enemy, in this clause
    for before, word in itertools.pairwise([Word(".", "", (0, 0)), *words]):
        if word.text in (*STOPS, "you"):
            verb = None
        elif word.text in _VERBS and before.text in ("and", "or", "but", "then", ",") and verb:
            if _is_inflected(word) == _is_inflected(verb) and (before.text != "," or _is_inflected(word)):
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


def _with_plain_tokens(words: list[Word], known: Collection[str]) -> list[Word]:
    """`3 Rage tokens` are 3 tokens. Two kinds are left strange, since a fighter has only one heap."""
    named = [
        at
        for at, (count, name, token) in enumerate(zip(words, words[1:], words[2:], strict=False), start=1)
        if re.fullmatch(r"[0-9]+\+?|a|more", count.text) and token.text in ("token", "counter")
        if (_is_strange(name, known) or name.typed.istitle()) and name.text not in ("poison", "more")
    ]
    if len({words[at].text for at in named}) == 1:
        for at in reversed(named):
            words[at : at + 2] = [Word("token", "", spanned(words[at : at + 2]))]
    return words


def _with_crews(words: list[Word], known: Collection[str]) -> list[Word]:
    """Makes one word of each run of strange or capital words that stands where a crew may."""
    for at in range(len(words) - 1, 0, -1):
        before = next((each.text for each in reversed(words[:at]) if each.text not in ("a", "any")), "")
        if before not in _BEFORE_A_CREW or words[at].text.startswith(NAME):
            continue
        run = list(itertools.takewhile(lambda word: _may_be_in_a_name(word, known), words[at:]))
        while run and (run[-1].text in ("crew", "member", "enemy") or _is_counted(words, at + len(run) - 1)):
            run.pop()
        is_capital = bool(run) and not run[0].typed.islower()
        if any(_is_strange(word, known) for word in run) and (is_capital or before == "against"):
            words[at : at + len(run)] = [Word(NAME + _as_typed(run), "", spanned(run))]
    return words


def _as_typed(name: Sequence[Word]) -> str:
    gaps = (before.place[1] < word.place[0] for before, word in itertools.pairwise(name))
    return name[0].typed + "".join("_" * gap + word.typed for gap, word in zip(gaps, name[1:], strict=True))


def _is_strange(word: Word, known: Collection[str]) -> bool:
    return word.text.isalpha() and word.text not in known


def _may_be_in_a_name(word: Word, known: Collection[str]) -> bool:
    is_capital = word.typed.istitle() and word.text not in ("a", "you", "enemy")
    return _is_strange(word, known) or is_capital or word.typed.isdecimal()


def _is_counted(words: Sequence[Word], at: int) -> bool:
    return words[at].text.isdecimal() and bool(re.match(f"{_NOUN} ", joined(words[at + 1 : at + 2])))
