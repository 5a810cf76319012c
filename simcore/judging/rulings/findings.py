"""The audit of the rulings in words: which sentences of the rulebook to rewrite, and which to leave."""

import math
from collections.abc import Iterator, Sequence

from simcore.judging.moves import Move, Shift
from simcore.judging.rulings.effects import (
    MATTERS,
    NOT_EXERCISED,
    SLIGHT,
    UNDECIDED,
    Effect,
    at_most,
    can_lead,
    credible,
    furthest,
    matters,
    size,
)
from simcore.judging.wording import joined
from simcore.words import counted

VERDICT_WORDS = {MATTERS: "rewrite", UNDECIDED: "too close to call", SLIGHT: "leave", NOT_EXERCISED: "not exercised"}
_STANDS_OUT = 1.5  # a detail is worth its own words if it moves so many times as far as the lead


def findings(effects: Sequence[Effect], game_word: str) -> Iterator[str]:
    yield _answer(effects, game_word)
    for verdict, told in ((MATTERS, _to_rewrite), (UNDECIDED, _undecided), (SLIGHT, _slight)):
        yield from (told(effect, game_word) for effect in effects if effect.verdict == verdict)
    if idle := [effect for effect in effects if effect.verdict == NOT_EXERCISED]:
        yield _not_exercised(idle, game_word)


def _answer(effects: Sequence[Effect], game_word: str) -> str:
    """A ruling with several other readings goes by the weightiest verdict among them."""
    rulings: dict[str, Effect] = {}
    for effect in sorted(effects, key=lambda effect: list(VERDICT_WORDS).index(effect.verdict)):
        rulings.setdefault(effect.ruling.name, effect)
    rewrite, undecided, slight, idle = (
        [f"whether {effect.words}" for effect in rulings.values() if effect.verdict == each] for each in VERDICT_WORDS
    )
    of_all = counted(len(rulings), "unclear rule")
    if rewrite:
        sentences = [f"Rewrite {len(rewrite)} of the {of_all}: {'; '.join(rewrite)}."]
    else:
        sentences = [f"None of the {of_all} is shown to need rewriting here."]
    sentences += [f"Too close to call: {'; '.join(undecided)}."] if undecided else []
    sentences += [f"Too slight to matter: {'; '.join(slight)}."] if slight else []
    sentences += [f"Not exercised in these {game_word}s: {'; '.join(idle)}."] if idle else []
    return " ".join(sentences)


def _opening(effect: Effect, verdict: str) -> str:
    """`Rewrite the rule by which Jinbe takes a pile from each attacker. If instead Jinbe takes one pile in all,`"""
    return f"{verdict} the rule by which {effect.words_in_force}. If instead {effect.words},"


def _to_rewrite(effect: Effect, game_word: str) -> str:
    first = weightiest(effect)
    sentences = [f"{_opening(effect, 'Rewrite')} {_went(first)}, a change of {first.amount()}."]
    sentences.append(_holds(effect, first))
    sentences.append(first.playtest(game_word, "half under each reading"))
    detail = effect.detail
    if detail and first is not detail and matters(detail) and size(detail) > _STANDS_OUT * size(first):
        sentences.append(f"At its sharpest, {_went(detail, 'it takes')}.")
    return joined(*sentences)


def weightiest(effect: Effect) -> Move:
    """The lead, unless only a detail makes the ruling matter."""
    return next(filter(matters, effect.chosen), effect.lead)


def _holds(effect: Effect, move: Move) -> str:
    """The other bots at its table are known from the survey."""
    alike = [each for each in effect.survey if each.gauge.is_same_but_for_bots(move.gauge)]
    return Shift([move if each.gauge is move.gauge else each for each in alike]).holds(move)


def _undecided(effect: Effect, game_word: str) -> str:
    seen = max((move for move in effect.chosen if move.significant), key=size, default=None)
    found = f"{_went(seen)}, a change of {seen.amount()}." if seen else f"nothing clearly moves. {_bound(effect)}"
    return f"{_opening(effect, 'Look again at')} {found} More {game_word}s (-n) would tell whether it matters."


def _slight(effect: Effect, game_word: str) -> str:
    if not any(map(size, effect.survey)):
        does = f"some {game_word}s change, but none of the figures that this study judges by"
    elif effect.lead.significant:
        does = _went(effect.lead, "that only takes")
    else:
        does = f"some {game_word}s change, but nothing clearly moves"
    sentences = [f"{_opening(effect, 'Leave')} {does}.", _bound(effect)]
    elsewhere = max(filter(matters, effect.survey), key=size, default=None)
    if elsewhere and elsewhere.gauge.standing < 0:
        sentences.append(f"It tells only in less credible play, where {_went(elsewhere, 'it takes')}.")
    return joined(*sentences)


def _bound(effect: Effect) -> str:
    """How small its effect surely is, told by the gauge that leaves it most room."""
    survey = credible(effect.survey)
    loosest = max(survey, key=at_most)
    if math.isinf(at_most(loosest)):
        return f"Nothing is known yet of {loosest.gauge.in_full}."
    if not at_most(loosest):
        return ""
    lead = max(filter(can_lead, survey), key=at_most)
    if at_most(lead) and loosest.gauge.square and at_most(loosest) > _STANDS_OUT * at_most(lead):
        return f"Its effect is surely no more than {_room(lead)}, or at its sharpest {_room(loosest)}."
    return f"Its effect is surely no more than {_room(lead if at_most(lead) else loosest)}."


def _room(move: Move) -> str:
    """Rounded up, so that it stays a bound."""
    if move.before.is_rate:
        return f"{math.ceil(1000 * furthest(move)) / 10:.1f} points on {move.gauge.in_full}"
    return f"{math.ceil(100 * furthest(move)) / 100:.2f} on {move.gauge.in_full}"


def _not_exercised(idle: Sequence[Effect], game_word: str) -> str:
    seen = "the exact odds are the same" if idle[0].lead.before.exact else f"no {game_word} here goes differently"
    them = "it does" if len(idle) == 1 else "they do"
    readings = ", or if ".join(effect.words for effect in idle)
    return (
        f"If {readings}, {seen}. That does not show that {them} not matter: "
        "the point may never have come up with these players and settings."
    )


def _went(move: Move, verb: str = "that takes") -> str:
    return move.gauge.placed(f"{verb} {move.gauge.words} {move.from_to}")
