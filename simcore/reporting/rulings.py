"""The chapter on unclear rules, which is the same for any game."""

from simcore.budget import Budget
from simcore.judging.moves import Move, Shift
from simcore.judging.rulings import audit
from simcore.judging.rulings.effects import MATTERS, Effect
from simcore.judging.rulings.findings import weightiest
from simcore.reporting.chapters import Draft
from simcore.reporting.leads import Lead
from simcore.study import Study, V


def rulings_draft(title: str, study: Study[V], variant: V, budget: Budget, assumes: str, untried: str = "") -> Draft:
    """`untried` says what a finding was not checked under, if that leaves it in doubt."""
    result = audit(study, variant, budget)
    effects = [effect for effect in result.effects if effect.verdict == MATTERS]
    leads = [_lead(effect, title, study.game_word, assumes, untried) for effect in effects]
    first = [min(leads, key=lambda lead: lead.rank)] if leads else []
    return Draft(result, first, title=f"{title}: which unclear rules matter", foremost=1 + len(effects))


def _lead(effect: Effect, title: str, game_word: str, assumes: str, untried: str) -> Lead:
    move = weightiest(effect)
    goes = move.gauge.placed(f"{move.gauge.words} goes {move.from_to}")
    sentence = (
        f"An unclear rule of {title} needs rewriting. Here, {effect.words_in_force}. If instead {effect.words}, {goes}."
    )
    bots = [*(each for each in effect.survey if _for_another_bot(each, move)), move]
    holds = f"{Shift(bots).holds(move)} {untried}".strip() or "Only one way of playing was tried."
    is_firm = not untried and all(each.direction == move.direction for each in bots)
    playtest = move.playtest(game_word, "half under each reading")
    return Lead(sentence, holds, assumes, "rulings", (), move.real_games, playtest, is_firm)


def _for_another_bot(other: Move, move: Move) -> bool:
    return other.gauge.is_same_but_for_bots(move.gauge) and other.gauge.cell != move.gauge.cell
