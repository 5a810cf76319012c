"""What can I change?"""

from bentosim.cast import LEVERS, spoken
from bentosim.variant import Variant
from simcore.inputs.settings import NUMBERS, RULINGS, shown
from simcore.listing import group_summary, settings_table
from simcore.result import Result, Table


def list_settings(variant: Variant) -> Result:
    settings = variant.settings
    everything = settings_table(settings)
    levers = [
        {"Setting": f"NAME.{name}", "May be": str(lever.allowed), "Meaning": lever.meaning}
        for name, lever in LEVERS.items()
    ]
    characters = [{"Character": spoken(name), "Has": _powers(variant, name)} for name in variant.characters]
    return Result(
        title="Bento Panic: settings",
        findings=[
            "Change any of these with --set NAME=VALUE, such as --set meat_points=4 --set brook.starts_ready=yes."
        ],
        summaries=[
            group_summary(settings, NUMBERS),
            group_summary(settings, RULINGS, "Points that the rulebook leaves open."),
            Table("Powers and levers, for any character", levers, "A power works in a round of its owner's SPECIAL."),
            Table("Characters", characters),
        ],
        tables=[everything],
        keys={"all_settings": everything.rows},
        settings={"command": "bento settings", **variant.as_json()},
    )


def _powers(variant: Variant, character: str) -> str:
    return ", ".join(f"{lever}={shown(value)}" for lever, value in variant.levers(character).items()) or "no powers"
