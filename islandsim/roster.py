"""The roster: a row for each form of each fighter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from islandsim.abilities import MAX_DEFENCE, Ability, AnAbility, parse_ability
from islandsim.figures import UNKNOWN, Figure, name_in
from islandsim.kernel.records import MAX_DICE, MAX_ENERGIES, WEAKNESSES
from islandsim.phrases import HAKI, NONE, AName, SomeOf
from simcore.errors import InputError, notices
from simcore.names import fold
from simcore.settings import Setting, Settings, Whole
from simcore.sheets import Sheet, SheetRow, read_sheet
from simcore.words import listed

BUNDLED_ROSTER = Path(__file__).parent / "data" / "roster.csv"
FIGHTERS = "Fighters"
MAX_FIGHTERS = 1000


class _Threshold:
    def __str__(self) -> str:
        return "2+ to 6+"

    def read(self, text: str) -> int:
        if re.fullmatch(r"[2-6] ?\+?", text.strip()):
            return int(text.strip()[0])
        raise InputError(f"It must be from {self}. The base form has none.")


_TRANSFORMATION = Figure("transformation", _Threshold(), "The lowest roll that gives this form.")
_NEEDED = (
    Figure("initiative", Whole(0, 999), "The higher one attacks first."),
    Figure("attack", Whole(1, MAX_DICE), "The number of dice."),
    Figure("defence", Whole(1, MAX_DEFENCE), "The face that an enemy's die must reach."),
    Figure("energies", Whole(1, MAX_ENERGIES), "The damage that puts the fighter out."),
)
_OPTIONAL = (
    Figure("crew", AName(), "For cards that only one crew may play."),
    Figure("haki", SomeOf(HAKI), "For cards that need Haki."),
    Figure("ability 1", AnAbility(), "The first ability."),
    Figure("ability 2", AnAbility(), "The second ability."),
    Figure("weaknesses", SomeOf(WEAKNESSES, (NONE, UNKNOWN)), "With ?, one is drawn for each fight.", UNKNOWN),
)


def figures_of(is_base: bool) -> tuple[Figure, ...]:
    return (*_NEEDED, *_OPTIONAL) if is_base else (_TRANSFORMATION, *_NEEDED, *_OPTIONAL)


@dataclass(frozen=True)
class Form:
    """One card of a fighter, with the figures now in force."""

    label: str  # as settings name it: `Luffy` or `Luffy@3+`
    transformation: int  # 0 for the base form
    initiative: int
    attack: int
    defence: int
    energies: int
    crew: str
    haki: str
    weaknesses: str
    abilities: tuple[Ability, ...]

    @classmethod
    def of(cls, label: str, is_base: bool, settings: Settings) -> "Form":
        initiative, attack, defence, energies = (int(settings[f"{label}.{figure.key}"]) for figure in _NEEDED)
        crew, haki, first, second, weaknesses = (str(settings[f"{label}.{figure.key}"]) for figure in _OPTIONAL)
        number = 0 if is_base else int(settings[f"{label}.transformation"])
        abilities = parse_ability(first), parse_ability(second)
        return cls(label, number, initiative, attack, defence, energies, crew, haki, weaknesses, abilities)

    @property
    def most_dice(self) -> int:
        return self.attack + sum(ability.effects.get("more_dice", 0) for ability in self.abilities)


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    labels: Mapping[str, Sequence[str]]  # of each fighter's forms, the base form first; in order of name
    rows: Mapping[str, SheetRow]  # by label

    @classmethod
    def read(cls, path: Path) -> "Roster":
        needed = ["name", *(figure.column for figure in _NEEDED)]
        sheet = read_sheet(path, needed, ["transformation", *(figure.column for figure in _OPTIONAL), "notes"])
        labels: dict[str, list[str]] = {}
        rows: dict[str, SheetRow] = {}
        for _, forms in sorted(_rows_by_fighter(sheet).items()):
            name = name_in(forms[0])
            for number, row in sorted(forms.items()):
                label = f"{name}@{number}+" if number else name
                if label in rows:
                    raise row.error("name", f"Settings could not tell it from row {rows[label].number}. Rename one.")
                rows[label] = row
                labels.setdefault(name, []).append(label)
                _notice_blanks(row, forms[0])
        return cls(sheet, labels, rows)

    def settings(self) -> Iterator[Setting]:
        for label, row in self.rows.items():
            yield from (figure.setting(row, label, FIGHTERS) for figure in figures_of(label in self.labels))

    def forms(self, name: str, settings: Settings) -> list[Form]:
        """By rising transformation number."""
        forms = [Form.of(label, label == name, settings) for label in self.labels[name]]
        if len({form.transformation for form in forms}) < len(forms):
            raise InputError(f"Two forms of {name} would have the same transformation number. Each needs its own.")
        for form in forms:
            if form.most_dice > MAX_DICE:
                changed = any(f"{form.label}.{figure.key}" in settings.changes for figure in figures_of(True))
                place = "" if changed else f"{self.rows[form.label].place('attack')}: "
                raise InputError(
                    f"{place}{form.label} would roll {form.most_dice} dice, counting those that abilities add. "
                    f"The most is {MAX_DICE}."
                )
        return sorted(forms, key=lambda form: form.transformation)


def _rows_by_fighter(sheet: Sheet) -> dict[str, dict[int, SheetRow]]:
    """By folded name, then by transformation number."""
    fighters: dict[str, dict[int, SheetRow]] = {}
    for row in sheet.rows:
        forms = fighters.setdefault(fold(name_in(row)), {})
        number = int(_TRANSFORMATION.setting(row, "", FIGHTERS).default) if row["transformation"] else 0
        if number in forms:
            advice = "Give it another name, or a transformation number of its own."
            raise row.error("name", f"Row {forms[number].number} has the same name and form. {advice}")
        forms[number] = row
    if not 0 < len(fighters) <= MAX_FIGHTERS:
        raise InputError(f"{sheet.path} has {len(fighters):,} fighters. It must have from 1 to {MAX_FIGHTERS:,}.")
    for forms in fighters.values():
        if 0 not in forms:
            raise forms[min(forms)].error("name", "It has no base form: add a row with no transformation number.")
    return fighters


def _notice_blanks(row: SheetRow, base: SheetRow) -> None:
    if blank := [figure.column for figure in _OPTIONAL if base[figure.column] and not row[figure.column]]:
        notices.warning(
            f"{row.file}, row {row.number}: This form of {name_in(base)} has no {listed(blank, 'or')}, "
            'though the base form has. Forms inherit nothing; write "none" if that is meant.'
        )
