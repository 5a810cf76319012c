"""Other stand-ins for the damage abilities that are only assumed, to see how far a finding depends on them."""

from dataclasses import replace

from islandsim.phrases import NONE
from islandsim.variant import Variant

# The weakest and the strongest that the rulebook shows on any card.
OTHER_STAND_INS = {"none": NONE, "weaker": "3 damage on 5+", "stronger": "3 damage on 3+"}


def assumed_damage_abilities(variant: Variant) -> list[str]:
    """The names of their settings."""
    return [
        setting
        for forms in variant.fighters.values()
        for form in forms
        for slot, ability in enumerate(form.abilities, start=1)
        if any(ability.damage) and variant.is_assumed(setting := f"{form.label}.ability{slot}")
    ]


def with_other_stand_ins(variant: Variant) -> dict[str, Variant]:
    """By the names of `OTHER_STAND_INS`. Empty if no damage ability is assumed."""
    settings = assumed_damage_abilities(variant)
    return {
        name: replace(variant, settings=variant.settings.changed((setting, phrase) for setting in settings))
        for name, phrase in OTHER_STAND_INS.items()
        if settings
    }
