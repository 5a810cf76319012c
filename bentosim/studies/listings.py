"""The listings that play no games: the settings, the pirates as they were read, and a sheet to start from."""

from collections.abc import Iterator
from pathlib import Path

from bentosim.setup.pirates import LEVERS, STRAW_HATS, Levers, heading_of, spoken
from bentosim.setup.variant import Variant, typed_changes
from simcore.inputs.settings import NUMBERS, RULINGS, OneOf, YesOrNo, shown
from simcore.listing import group_summary, settings_summary, settings_table
from simcore.result import Entry, Result, Table
from simcore.words import as_typed, counted, listed


def list_settings(variant: Variant) -> Result:
    """Every setting, with its value in this variant and the values that it may take."""
    settings = variant.settings
    everything = settings_table(settings)
    rules = [each for each in settings.declared.values() if each.group == NUMBERS]
    house_rules = [each for each in rules if isinstance(each.allowed, OneOf)]
    levers = [
        {"Setting": f"NAME.{name}", "May be": str(lever.allowed), "Meaning": lever.meaning}
        for name, lever in LEVERS.items()
    ]
    characters = [{"Character": spoken(name), "Has": _powers(variant, name)} for name in variant.characters]
    return Result(
        title="Bento Panic: settings",
        answer=[
            "Change any of these with --set NAME=VALUE, such as --set meat_points=4 --set brook.starts_ready=yes.",
            'A * is every character, and a sign makes a change: --set "*.grabs=+1".',
        ],
        summaries=[
            settings_summary(NUMBERS, settings, [each for each in rules if each not in house_rules]),
            settings_summary("House rules", settings, house_rules, "The first of each is the rulebook's."),
            group_summary(settings, RULINGS, "Points that the rulebook leaves open."),
            Table(
                "Powers and levers, for any character",
                levers,
                "A power works in a round of its owner's SPECIAL, unless it says otherwise.",
            ),
            Table("Characters", characters),
        ],
        tables=[everything],
        keys={"all_settings": everything.rows},
        settings={"command": "bento settings", **variant.as_json()},
    )


def _powers(variant: Variant, character: str) -> str:
    return ", ".join(f"{lever}={shown(value)}" for lever, value in variant.levers(character).items()) or "no powers"


_COMMAND = {"command": "bento pirates"}

# For each power: the thing that it counts, and what the SPECIAL does with so many.
_DEEDS = {
    "steal_hands": ("hand", "steals with {} at each side"),
    "look_hands": ("hand", "sends {} where the pirate looks: left, right or to the bag"),
    "lent_hands": ("hand", "lends {} to each neighbour who steals from someone else, and keeps the loot"),
    "shield": ("", "stops every STEAL at the pirate"),
    "grabs": ("GRAB", "makes {}"),
    "meals": ("meal", "eats {}"),
    "meals_per_attacker": ("meal", "eats {} for each neighbour who tried to STEAL"),
    "lone_favourites": ("", "counts lone tokens as favourites"),
    "piles_per_attacker": ("pile", "takes {} from each neighbour who tried to STEAL"),
    "piles_per_eater": ("pile", "boxes {} of each neighbour who EATs"),
    "tokens_per_grab": ("token", "takes {} from a neighbour for each of their GRABs"),
    "freeze": ("", "freezes each neighbour's nearer hand for the next round"),
    "piles_from_leader": ("pile", "takes {} from the rival with the most points"),
    "swap_piles": ("", "swaps a pile with a neighbour"),
    "points": ("point", "scores {}"),
}
_SLEEPERS = {1: "each neighbour's nearer hand", 2: "both hands of each neighbour"}
# Those that need the pirate to be able to go READY, but no use of the SPECIAL.
_HABITS = {
    "starts_ready": "Starts READY.",
    "ready_after_luffy": "Goes READY whenever Luffy attacks.",
    "keeps_plate": "If READY, goes inactive to keep the plate from Luffy.",
}


def show_pirates(variant: Variant) -> Result:
    """Each character's powers in words, so that a designer can see how a sheet was read."""
    rows: list[dict[str, Entry]] = [
        {
            "name": name,
            **{lever: variant.settings[f"{name}.{lever}"] for lever in LEVERS},
            "in_words": in_words(variant.levers(name)),
        }
        for name in variant.characters
    ]
    own = [name for name in variant.characters if variant.levers(name) != STRAW_HATS.get(name)]
    changes = typed_changes(variant.settings)
    return Result(
        "Bento Panic: the pirates as they were understood",
        answer=[_source(variant), *([f"Shown with {listed(changes, most=8)}."] if changes else [])],
        summaries=[
            _summary("Your pirates", variant, own),
            _summary("As in the rulebook", variant, [name for name in variant.characters if name not in own]),
        ],
        tables=[Table("pirates", as_sheet(variant).rows)],
        keys={"pirates": rows},
        settings={**_COMMAND, **variant.as_json()},
    )


def in_words(levers: Levers) -> str:
    """What a character with these levers does, in a few sentences."""
    habits = [sentence for lever, sentence in _HABITS.items() if lever in levers]
    if "special" in levers:
        sentences = ["Has no SPECIAL, and so is never READY." if habits else "Has no SPECIAL."]
    else:
        sentences = [f"SPECIAL {'; '.join(_deeds(levers)) or 'does nothing'}.", *habits]
    if points := int(levers.get("bonus_points", 0)):
        sentences.append(f"Scores {counted(abs(points), 'point')} {'more' if points > 0 else 'less'}.")
    return " ".join(sentences)


def _deeds(levers: Levers) -> Iterator[str]:
    for power, (thing, deed) in _DEEDS.items():
        if power in levers:
            yield deed.format(counted(int(levers[power]), thing))
    if hands := int(levers.get("sleep", 0)):
        yield f"puts {_SLEEPERS[hands]} to sleep for the next round"
    if steps := int(levers.get("tracker_steps", 0)):
        yield f"moves the Luffy Tracker {told_steps(steps)}"


def told_steps(steps: int) -> str:
    """Which way is said too, since a designer may have meant the other sign."""
    return f"{counted(abs(steps), 'step')} {'away from' if steps > 0 else 'towards'} an attack"


def as_sheet(variant: Variant) -> Table:
    """The variant's characters as a sheet, which `--pirates` reads back unchanged."""
    return Table("Pirates", [_row(variant, name) for name in variant.characters])


def column_guide() -> Table:
    """What each column of a pirates sheet means and may hold."""
    rows = [
        {
            "Column": heading_of(name),
            "May be": str(lever.allowed),
            "Blank is": shown(lever.default),
            "Meaning": lever.meaning,
        }
        for name, lever in LEVERS.items()
    ]
    return Table("Powers", rows)


def exported(variant: Variant, file: Path) -> Result:
    """The message that follows writing the sheet to `file`."""
    findings = [
        f"Wrote {counted(len(variant.characters), 'pirate')} to {file}.",
        f"Edit them or add your own, then run: simulate bento characters --pirates {as_typed(file)}",
    ]
    in_sheet = {name for character in variant.characters for name in variant.changes_to(character)}
    if rules := [name for name in variant.settings.changes if name not in in_sheet]:
        findings.append(f"A sheet holds no rules, so give {listed(rules)} to --set again.")
    return Result(
        "Bento Panic: a sheet to start from",
        answer=findings,
        keys={"exported": {"pirates": str(file)}},
        settings={**_COMMAND, **variant.as_json()},
    )


def _source(variant: Variant) -> str:
    if (pirates := variant.pirates) is None:
        return "These are the rulebook's nine. To add your own, write a sheet to start from with --export FILE."
    news = pirates.news() or "leaves the rulebook's nine as they are"
    return f"{pirates.sheet} {news}. There are {len(variant.characters)} characters."


def _summary(heading: str, variant: Variant, names: list[str]) -> Table:
    return Table(heading, [{"Pirate": spoken(name), "Powers": in_words(variant.levers(name))} for name in names])


def _row(variant: Variant, name: str) -> dict[str, Entry]:
    cells: dict[str, Entry] = {}
    for lever, setting in LEVERS.items():
        value = variant.settings[f"{name}.{lever}"]
        is_blank = not value and not setting.default
        cells[heading_of(lever)] = "" if is_blank else shown(value) if isinstance(setting.allowed, YesOrNo) else value
    row = variant.pirates.rows.get(name) if variant.pirates else None
    return {"name": spoken(name), **cells, "notes": row["notes"] if row else ""}
