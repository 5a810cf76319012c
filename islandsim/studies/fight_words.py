"""The words that the studies of fights share: percentages, guesses, and which fighters there is room to show."""

from collections.abc import Collection, Sequence

from islandsim.abilities import Do, When
from islandsim.content.assumptions import OTHER_STAND_INS, assumptions_about_cards, stand_ins
from islandsim.content.conditions import described
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.studies.pairs import DrawCauses
from islandsim.studies.round_robin import Standings
from simcore.stats.estimates import Estimate
from simcore.words import ADDED, ADDED_NOTE

GUESS, TOO_CLOSE = "?", "~"
GUESSED_ABILITIES = "the damage abilities that we guessed"
OTHER_GUESSES = {"none": "absent", "weaker": "weaker", "stronger": "stronger"}  # for each of `OTHER_STAND_INS`
WHAT_WAS_TRIED = (
    f'In place of {GUESSED_ABILITIES}, we also tried none, "{OTHER_STAND_INS["weaker"]}" (weaker) and '
    f'"{OTHER_STAND_INS["stronger"]}" (stronger).'
)
MOST_ROWS = 12  # of fighters, in the one table
MOST_DRAWN = 40  # fighters or crews, in a picture
_LEAST_MARGIN = 0.02  # a smaller one seldom changes how a whole percentage reads


def percent(rate: Estimate) -> str:
    """`52%`, or `52% ±3` where luck could change the reading."""
    return format(rate, ".0") if rate.margin > _LEAST_MARGIN else rate.brief(0)


def ends(ranking: Sequence[str], most: int, wanted: Collection[str] = ()) -> list[str]:
    """At most so many names, in their order: the wanted ones, and the rest from the top and the bottom."""
    last = len(ranking) - 1
    places = sorted(range(len(ranking)), key=lambda place: (ranking[place] not in wanted, min(place, last - place)))
    return [ranking[place] for place in sorted(places[:most])]


def what_is_guessed(variant: Variant, combatants: Sequence[Combatant]) -> str:
    """One sentence on the guesses that these fighters' fights rest on, or nothing."""
    names = {combatant.name for combatant in combatants}
    guessed = {each.fighter for each in stand_ins(variant, combatants)}
    whose = []
    if len(guessed) == 1:
        whose.append(min(guessed))
    elif guessed == names:
        whose.append("both fighters" if len(names) == 2 else "every fighter")
    elif guessed:
        whose.append(f"{len(guessed):,} of the {len(names):,} fighters")
    if any(assumptions_about_cards(variant, combatants)):
        whose.append("the decks")
    return f"We guessed some figures of {', and of '.join(whose)}." if whose else ""


def basis(variant: Variant, combatants: Sequence[Combatant]) -> str:
    """What a picture rests on, for its caption."""
    return f"{described(combatants)} {what_is_guessed(variant, combatants)}".strip()


def marked(name: str, standings: Standings) -> str:
    return marked_if_added(name, standings) + GUESS * (name in _to_mark(standings))


def marked_if_added(name: str, standings: Standings) -> str:
    return name + ADDED * (name in standings.added)


def about_the_mark(standings: Standings) -> str:
    """What `marked` means, if it marks anyone."""
    return " ".join(
        sentences(ADDED_NOTE * bool(standings.added), f"{GUESS} rests on a guess." * bool(_to_mark(standings)))
    )


def _to_mark(standings: Standings) -> Collection[str]:
    """Those who rest on a guess, unless most do: readers skip a mark on every name, so `what_is_guessed` says it."""
    return standings.assumed if 2 * len(standings.assumed) <= len(standings.names) else ()


def why_drawn(causes: DrawCauses, variant: Variant) -> str:
    """The tally does not part the draws that end early, so all causes that these cards allow are named."""
    abilities = (each for forms in variant.fighters.values() for form in forms for each in form.abilities)
    rules = [rule for each in abilities for rule in each.rules]
    rules += [rule for card in variant.cards for rule in card.effect.rules]
    deeds = {(rule.when, effect.do) for rule in rules for effect in rule.effects}
    reasons = {
        "neither side can deal damage": causes.harmless,
        "healing outpaces the blows": causes.harmless and any(do in (Do.HEAL, Do.SURVIVE) for _, do in deeds),
        "both fall together": causes.harmless and (When.KNOCKED_OUT, Do.DEAL) in deeds,
        f"both still stand after round {variant.settings['round_limit']:,}": causes.out_of_rounds,
    }
    return ", or ".join(text for text, applies in reasons.items() if applies)


def sentences(*texts: str) -> list[str]:
    """Those that are not blank."""
    return [text for text in texts if text]
